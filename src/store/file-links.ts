/** The whole graph between files, in one read. */
import type { Database } from "./database.ts";

/** Each pair of file ids once, with 1 where an import joins them and 0 where they only share a scope. */
export function fileLinks(db: Database): [from: number, to: number, imported: number][] {
  return db.all<[number, number, number]>(
    "SELECT file, target, max(state = 'resolved') FROM imports WHERE target != file GROUP BY file, target",
  );
}
