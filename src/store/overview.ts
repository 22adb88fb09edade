/** Reads how strongly each file is tied to the others, and to packages. */
import type { Database } from "./database.ts";

const LINKS = `
  SELECT file, target FROM uses WHERE target > 0 AND target != file
  UNION SELECT file, target FROM imports WHERE target != file`;

/** By file id: how many other files use or import it, or how many it uses or imports. */
export function linkCounts(db: Database, direction: "in" | "out"): Map<number, number> {
  const column = direction === "in" ? "target" : "file";
  return new Map(db.all<[number, number]>(`SELECT ${column}, count(*) FROM (${LINKS}) GROUP BY 1`));
}

/** Each module of a package that is imported, with the ids of the files that import it. */
export function outsideImports(db: Database): { module: string; files: number[] }[] {
  const sql = "SELECT module, json_group_array(DISTINCT file) FROM imports WHERE package IS NOT NULL GROUP BY module";
  return db.all<[string, string]>(sql).map(([module, files]) => ({ module, files: JSON.parse(files) }));
}
