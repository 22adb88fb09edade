/** Reads how strongly each file is tied to the others, and to packages. */
import type { Database } from "./database.ts";

/** But for those that the import of a whole package stands for. */
const LINKS = `
  SELECT file, target FROM uses u WHERE target > 0 AND target != file AND NOT EXISTS (
    SELECT 1 FROM imports s CROSS JOIN imports i ON i.target = s.file AND i.file = u.file
    WHERE s.target = u.target AND s.file < 0)
  UNION SELECT file, target FROM imports WHERE file > 0 AND target > 0 AND target != file`;
/** Those, as a file's id and a number of links. */
const THROUGH_SETS = {
  in: `SELECT s.target, n FROM (SELECT target, count(DISTINCT file) AS n FROM imports WHERE target < 0 GROUP BY 1) i
    JOIN imports s ON s.file = i.target`,
  out: `SELECT i.file, n FROM (SELECT DISTINCT file, target FROM imports WHERE target < 0) i
    JOIN (SELECT file, count(*) AS n FROM imports WHERE file < 0 GROUP BY 1) s ON s.file = i.target`,
};

/** By file id: how many other files use or import it, or how many it uses or imports. */
export function linkCounts(db: Database, direction: "in" | "out"): Map<number, number> {
  const column = direction === "in" ? "target" : "file";
  const counted = `SELECT ${column} AS id, 1 AS n FROM (${LINKS}) UNION ALL ${THROUGH_SETS[direction]}`;
  return new Map(db.all<[number, number]>(`SELECT id, sum(n) FROM (${counted}) GROUP BY 1`));
}

/** Each module of a package that is imported, with the ids of the files that import it. */
export function outsideImports(db: Database): { module: string; files: number[] }[] {
  const sql = "SELECT module, json_group_array(DISTINCT file) FROM imports WHERE package IS NOT NULL GROUP BY module";
  return db.all<[string, string]>(sql).map(([module, files]) => ({ module, files: JSON.parse(files) }));
}
