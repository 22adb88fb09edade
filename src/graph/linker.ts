/** Links the files that are waiting for it, and those whose lookups an edit has touched. */
import { setImmediate } from "node:timers/promises";
import type { Database } from "../store/database.ts";
import { expandChanges, unlinkedFiles, writeLinks } from "../store/links.ts";
import type { FileRow } from "../store/rows.ts";
import { linkFile } from "./link-file.ts";
import { Units } from "./units.ts";

const TRANSACTION_MS = 150;

/** The caller holds the indexing lease. Returns how many files were linked. */
export async function linkPending(db: Database, root: string, files: ReadonlyMap<string, FileRow>): Promise<number> {
  db.write(() => expandChanges(db));
  const waiting = unlinkedFiles(db);
  const units = new Units(db, root, files);
  for (let next = 0; next < waiting.length; await setImmediate()) {
    db.write(() => {
      for (const stop = performance.now() + TRANSACTION_MS; next < waiting.length && performance.now() < stop; ) {
        const id = waiting[next++]!;
        const unit = units.begin(id);
        writeLinks(db, id, unit && linkFile(units, unit));
      }
    });
  }
  return waiting.length;
}
