/** Imports that lead to none of the project's files, which is what those of a deleted file become. */
import type { Database } from "./database.ts";

export function looseImports(db: Database, containing: string): { file: number; line: number; module: string }[] {
  const sql = `
    SELECT DISTINCT file, line, module FROM imports
    WHERE target IS NULL AND (state = 'unresolved' OR package IS NOT NULL) AND instr(module, ?) > 0`;
  return db.all<[number, number, string]>(sql, containing).map(([file, line, module]) => ({ file, line, module }));
}
