/**
 * Where the journal of an edit is kept while it is being written. Any command can tell from it that an edit is
 * half-done; only `src/edit` reads or writes one.
 *
 * @module
 */
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isPrivate } from "./disk.ts";
import { homeIndexPath, temporaryIndexPath } from "./locations.ts";

export const HALF_EDITED =
  "A rename or edit by Sextant is half-done: it was interrupted, unless it is being written right now. Run it again: any rename or edit first completes or undoes it.";

/** In order of preference: a sandbox may not let a command write in the home folder. */
export function journalPaths(root: string): string[] {
  return [homeIndexPath(root), temporaryIndexPath(root)].map((index) =>
    join(dirname(index), "edits", `${basename(index, ".db")}.journal`),
  );
}

/** One in a folder that others can open may have been planted, and does not count. */
export function unfinishedJournals(root: string): string[] {
  return journalPaths(root).filter((path) => existsSync(path) && isPrivate(dirname(path)));
}

export function isHalfEdited(root: string): boolean {
  return unfinishedJournals(root).length > 0;
}
