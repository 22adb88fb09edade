/** The graph's tables, as queries read them. */

import type { ImportRow, ImportSet } from "../facts/links.ts";
import type { Database } from "./database.ts";
import { rowRange, SELECT_SYMBOLS, type SymbolRow, type SymbolTuple, symbolRow } from "./rows.ts";

export interface StoredImport extends ImportRow {
  file: number;
}

type ImportTuple = [number, number, string, number | null, string | null, ImportRow["state"]];
const SELECT_IMPORTS = "SELECT file, line, module, target, package, state FROM imports";

function storedImport([file, line, module, target, name, state]: ImportTuple): StoredImport {
  return { file, line, module, target: target ?? undefined, package: name ?? undefined, state };
}

/** A package has a row for each of its files, unless `sets` are given. */
export function importsOf(db: Database, file: number, sets?: Map<number, ImportSet>): StoredImport[] {
  const rows = db.all<ImportTuple>(`${SELECT_IMPORTS} WHERE file = ? ORDER BY position`, file).map(storedImport);
  return rows.flatMap((row) => {
    if (!row.target || row.target > 0) return row;
    const set = sets?.get(row.target);
    return set
      ? { ...row, target: set.files[0], set }
      : importsOf(db, row.target).map(({ target }) => ({ ...row, target }));
  });
}

/** By their ids. */
export function importSets(db: Database): Map<number, ImportSet> {
  const rows = db.all<[number, number]>("SELECT file, target FROM imports WHERE file < 0 ORDER BY file, position");
  const groups = [...Map.groupBy(rows, ([id]) => id)];
  return new Map(groups.map(([id, own]) => [id, { id, files: own.map(([, target]) => target) }]));
}

export function importsOfFile(db: Database, target: number): StoredImport[] {
  const rows = db.all<ImportTuple>(`${SELECT_IMPORTS} WHERE target = ?`, target).map(storedImport);
  return rows.flatMap((row) => (row.file > 0 ? row : importsOfFile(db, row.file).map((user) => ({ ...user, target }))));
}

/** The files that import a file or a set, and the sets, by their negative ids, that hold a file. */
export function importersOf(db: Database, target: number): number[] {
  return [...new Set(db.all<[number]>("SELECT file FROM imports WHERE target = ?", target).map(([id]) => id))];
}

/** The imports of a package or of a part of it, such as `lodash/fp` or `os.path`. */
export function importsOfPackage(db: Database, name: string): StoredImport[] {
  const within = (column: string) =>
    `(${column} = ?1 OR (substr(${column}, 1, length(?1)) = ?1 AND substr(${column}, length(?1) + 1, 1) IN ('/', '.', ':', '\\')))`;
  const sql = `${SELECT_IMPORTS} WHERE package IS NOT NULL AND (${within("package")} OR ${within("module")})`;
  return db.all<ImportTuple>(sql, name).map(storedImport);
}

export function packageNames(db: Database): string[] {
  return db.all<[string]>("SELECT DISTINCT package FROM imports WHERE package IS NOT NULL").map(([name]) => name);
}

/** The files with edges into a file; for a negated `hash32`, those that call that name without knowing what it is. */
export function usersOf(db: Database, target: number): number[] {
  return db.all<[number]>("SELECT file FROM uses WHERE target = ?", target).map(([id]) => id);
}

export function qualifiedNames(db: Database, file: number): Map<number, string> {
  const sql = "SELECT key, qualified FROM symbols WHERE id BETWEEN ? AND ?";
  return new Map(db.all<[number, string]>(sql, ...rowRange(file)));
}

export function symbolWithKey(db: Database, file: number, key: number): SymbolRow | undefined {
  const tuple = db.get<SymbolTuple>(
    `${SELECT_SYMBOLS} WHERE s.id BETWEEN ? AND ? AND s.key = ?`,
    ...rowRange(file),
    key,
  );
  return tuple && symbolRow(tuple);
}

export function symbolsQualified(db: Database, name: string, qualified: string): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS} WHERE s.name = ? AND s.qualified = ? ORDER BY f.path, s.id`;
  return db.all<SymbolTuple>(sql, name, qualified).map(symbolRow);
}

/** Whether two files publish under one key, as those of one package do. */
export function shareScope(db: Database, a: number, b: number): boolean {
  const sql =
    "SELECT 1 FROM published a CROSS JOIN published b ON b.key = a.key WHERE a.file = ? AND b.file = ? LIMIT 1";
  return db.value(sql, a, b) !== undefined;
}

export interface ImportTally {
  /** Those that lead to the project's files, to a package, and nowhere. */
  project: number;
  packages: number;
  unresolved: number;
}

/** By language. An import counts once, however many files or names it brings in. */
export function importTallies(db: Database): Record<string, ImportTally> {
  const sql = `
    SELECT f.language, sum(NOT i.failed AND NOT i.outside), sum(NOT i.failed AND i.outside), sum(i.failed)
    FROM (
      SELECT file, max(state = 'unresolved') AS failed, max(package IS NOT NULL) AS outside
      FROM imports WHERE state != 'implied' GROUP BY file, line, module
    ) i JOIN files f ON f.id = i.file
    GROUP BY f.language ORDER BY f.language`;
  const rows = db.all<[string, number, number, number]>(sql);
  return Object.fromEntries(
    rows.map(([language, project, packages, unresolved]) => [language, { project, packages, unresolved }]),
  );
}
