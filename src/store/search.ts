/** Reads the search documents, and finds symbols by a part of their name. */
import type { Database } from "./database.ts";
import { edgesOf } from "./links.ts";
import { ROWS_PER_FILE, rowRange, SELECT_SYMBOLS, type SymbolRow, type SymbolTuple, symbolRow } from "./rows.ts";

export interface ChunkRow {
  id: number;
  fileId: number;
  file: string;
  language: string;
  start: number;
  end: number;
  symbol: SymbolRow | undefined;
}

/** No name is longer, and SQLite refuses very long patterns. */
const MAX_PIECE = 200;
const LIST = "(SELECT value FROM json_each(?))";

export function fileIdOf(rowId: number): number {
  return Math.floor(rowId / ROWS_PER_FILE);
}

export function fileCount(db: Database): number {
  return db.value<number>("SELECT count(*) FROM files") ?? 0;
}

export function filePaths(db: Database): [id: number, path: string][] {
  return db.all("SELECT id, path FROM files WHERE skip IS NULL");
}

export function pathsWithIds(db: Database, ids: number[]): [id: number, path: string, language: string][] {
  return db.all(`SELECT id, path, language FROM files WHERE id IN ${LIST}`, JSON.stringify(ids));
}

/** How many other files call or refer to something in each file. */
export function userCounts(db: Database, fileIds: number[]): [id: number, count: number][] {
  const sql = `SELECT target, count(*) FROM uses WHERE target IN ${LIST} AND file != target GROUP BY target`;
  return db.all(sql, JSON.stringify(fileIds));
}

/** The other files that a file calls or refers to. */
export function filesUsedBy(db: Database, id: number): Set<number> {
  return new Set(edgesOf(db, id, (file) => file !== 0 && file !== id).map(({ file }) => file));
}

export function chunksWithIds(db: Database, ids: number[]): ChunkRow[] {
  const rows = db.all<[number, number, number, number, string, string]>(
    `SELECT c.id, c.symbol, c.first_line, c.last_line, f.path, f.language
     FROM chunks c JOIN files f ON f.id = c.id >> 20 WHERE c.id IN ${LIST}`,
    JSON.stringify(ids),
  );
  const symbolId = (id: number, position: number) => (position < 0 ? -1 : rowRange(fileIdOf(id))[0] + position);
  const wanted = rows.map(([id, position]) => symbolId(id, position));
  const symbols = new Map(symbolsWithIds(db, wanted).map((symbol) => [symbol.id, symbol]));
  return rows.map(([id, position, start, end, file, language]) => {
    return { id, fileId: fileIdOf(id), file, language, start, end, symbol: symbols.get(symbolId(id, position)) };
  });
}

/** In the order of the ids. */
export function symbolsWithIds(db: Database, ids: number[]): SymbolRow[] {
  const sql = `${SELECT_SYMBOLS} JOIN json_each(?) wanted ON wanted.value = s.id ORDER BY wanted.key`;
  return db.all<SymbolTuple>(sql, JSON.stringify(ids)).map(symbolRow);
}

/** The symbols that start in a chunk's lines and are not documents of their own. */
export function membersOf(db: Database, chunk: ChunkRow): SymbolRow[] {
  const range = rowRange(chunk.fileId);
  return db
    .all<SymbolTuple>(
      `${SELECT_SYMBOLS} WHERE s.id BETWEEN ?1 AND ?2 AND s.first_line BETWEEN ?3 AND ?4
       AND s.id - ?1 NOT IN (SELECT symbol FROM chunks WHERE id BETWEEN ?1 AND ?2)`,
      ...range,
      chunk.start,
      chunk.end,
    )
    .map(symbolRow);
}

export interface NameRow {
  id: number;
  name: string;
  qualified: string;
  kind: string;
  file: string;
  language: string;
}

/** At least the symbols whose qualified name holds every piece, and all that are not ASCII, whose case SQLite cannot fold. */
export function namesHolding(db: Database, pieces: string[]): NameRow[] {
  return db
    .all<[number, string, string, string, string, string]>(
      `SELECT s.id, s.name, s.qualified, s.kind, f.path, f.language FROM symbols s JOIN files f ON f.id = s.id >> 20
       WHERE ${pieces.map(() => "s.qualified LIKE ?").join(" AND ")}
         OR length(s.qualified) != octet_length(s.qualified)`,
      // A `_` or `%` in a piece only lets more rows through.
      ...pieces.map((piece) => `%${piece.slice(0, MAX_PIECE)}%`),
    )
    .map(([id, name, qualified, kind, file, language]) => ({ id, name, qualified, kind, file, language }));
}
