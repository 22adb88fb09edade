/** Looks for damage in an index, without mending it. */
import type { Database } from "./database.ts";

/** SQLite's first complaint about the file's pages, if it has one. */
export function damageIn(db: Database): string | undefined {
  const verdict = db.value<string>("PRAGMA quick_check(1)");
  return verdict === "ok" ? undefined : verdict?.replace(/\s+/g, " ");
}
