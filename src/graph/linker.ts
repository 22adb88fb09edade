/** Links the files that are waiting for it, and those whose lookups an edit has touched. */
import { setImmediate } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { expectMuchWork } from "../runtime.ts";
import { type Database, DatabaseError } from "../store/database.ts";
import { expandChanges, type Links, unlinkedFiles, writeLinks } from "../store/links.ts";
import type { FileRow } from "../store/rows.ts";
import { noteProblem } from "../store/writer.ts";
import { linkFile } from "./link-file.ts";
import { type Unit, Units } from "./units.ts";

const TRANSACTION_MS = 150;
const MANY_FILES = 30;

/** The caller holds the indexing lease. */
export async function linkPending(db: Database, root: string, files: ReadonlyMap<string, FileRow>): Promise<void> {
  const units = new Units(db, root, files);
  let waiting: number[] | undefined;
  for (let next = 0; next !== waiting?.length; await setImmediate()) {
    db.write(() => {
      if (!waiting) {
        expandChanges(db);
        waiting = unlinkedFiles(db);
        if (waiting.length > MANY_FILES) expectMuchWork();
      }
      for (const stop = performance.now() + TRANSACTION_MS; next < waiting.length && performance.now() < stop; ) {
        const id = waiting[next++]!;
        const unit = units.begin(id);
        writeLinks(db, id, unit && linkAlone(db, units, unit));
      }
    });
  }
}

/** A file that the resolver fails on is reported and has no edges, instead of failing every update from then on. */
function linkAlone(db: Database, units: Units, unit: Unit): Links {
  try {
    return linkFile(units, unit);
  } catch (error) {
    if (error instanceof DatabaseError) throw error;
    noteProblem(db, unit.id, `its imports and calls could not be resolved (${messageOf(error).slice(0, 100)})`);
    return { imports: [], edges: [], lookups: [...units.lookups] };
  }
}
