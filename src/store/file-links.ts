/** The imports between the project's files, in one read. */
import type { Database } from "./database.ts";

export interface FileImport {
  file: number;
  line: number;
  module: string;
  /** Negative for an `ImportSet`. */
  target: number;
  /** False where the two only share a scope. */
  isResolved: boolean;
}

/** Each file's in their order. */
export function importRows(db: Database): FileImport[] {
  const sql =
    "SELECT file, line, module, target, state = 'resolved' FROM imports WHERE file > 0 AND target != file ORDER BY file, position";
  return db.all<[number, number, string, number, number]>(sql).map(([file, line, module, target, resolved]) => {
    return { file, line, module, target, isResolved: resolved === 1 };
  });
}
