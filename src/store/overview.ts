/** Reads how strongly each file is tied to the others. */
import type { Database } from "./database.ts";

const LINKS = `
  SELECT file, target FROM uses WHERE target > 0 AND target != file
  UNION SELECT file, target FROM imports WHERE target != file`;

/** By file id: how many other files use or import it, or how many it uses or imports. */
export function linkCounts(db: Database, direction: "in" | "out"): Map<number, number> {
  const column = direction === "in" ? "target" : "file";
  return new Map(db.all<[number, number]>(`SELECT ${column}, count(*) FROM (${LINKS}) GROUP BY 1`));
}
