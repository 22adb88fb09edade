/** Finds members by their qualified names, since a Go method or a C++ `A::f` is not nested in its type. */
import type { Database } from "./database.ts";
import { SELECT_SYMBOLS, type SymbolRow, type SymbolTuple, symbolRow } from "./rows.ts";

/** The direct members of every symbol with one of these qualified names. */
export function membersOf(db: Database, owners: string[]): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS}
    WHERE length(s.qualified) > length(s.name)
      AND substr(s.qualified, 1, length(s.qualified) - length(s.name) - 1) IN (SELECT value FROM json_each(?))
    ORDER BY f.path, s.id`;
  return db.all<SymbolTuple>(sql, JSON.stringify(owners)).map(symbolRow);
}
