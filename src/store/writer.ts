/** Writes files and their facts. A file's hash and its rows always go into the same transaction. */
import { EXTRACTOR_VERSION, type SymbolFact } from "../facts/facts.ts";
import type { PackedCode } from "../facts/links.ts";
import type { Stamp } from "../project/scan.ts";
import type { Database } from "./database.ts";
import { clearGraph } from "./links.ts";
import { readMeta, writeMeta } from "./meta.ts";
import { type PackedRows, packRows } from "./packed-rows.ts";
import { type FileRow, ROWS_PER_FILE, rowRange } from "./rows.ts";
import { dropTerms, type FileTerms } from "./segments.ts";
import { detachVectors } from "./vectors.ts";

/** A file's search documents. */
export interface Documents {
  /** Each chunk's symbol by its index, or -1, and its first and last line. */
  chunks: PackedRows;
  terms: FileTerms;
}

export interface FileRecord extends Omit<FileRow, "id"> {
  symbols?: PackedRows | undefined;
  documents?: Documents | undefined;
  code?: PackedCode | undefined;
}

/** The record of a file that is left out. No real file has its stamp, so it is read as soon as it counts again. */
export function skipped(path: string, skip: string | undefined): FileRecord {
  const stamp = { size: -1, mtimeMs: 0, ctimeMs: 0, ino: 0, racy: false, hash: "", extractor: EXTRACTOR_VERSION };
  return { path, language: "", ...stamp, skip, problem: undefined };
}

export function packSymbols(symbols: SymbolFact[]): PackedRows {
  const cells: (number | string)[] = [];
  for (const { key, parent, name, qualified, kind, start, end, signature, doc } of symbols.slice(0, ROWS_PER_FILE)) {
    cells.push(key, parent, name, qualified, kind, start, end, signature, doc);
  }
  return packRows("nntttnntt", cells);
}

/** Adds a file, or replaces the one with this `id`. Returns its id. The caller adds its terms, with those of others. */
export function writeFile(db: Database, id: number | undefined, file: FileRecord): number {
  if (id !== undefined) clearRows(db, id);
  const fileId = id ?? (db.value<number | null>("SELECT max(id) FROM files") ?? 0) + 1;
  db.run(
    "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    ...[fileId, file.path, file.language, file.size, file.mtimeMs, file.ctimeMs, Number(file.racy), file.hash],
    ...[file.extractor, file.skip ?? null, file.problem ?? null, file.ino],
  );
  const [first] = rowRange(fileId);
  if (file.symbols) db.insertAll("INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", first, file.symbols);
  if (file.documents) db.insertAll("INSERT INTO chunks VALUES (?, ?, ?, ?)", first, file.documents.chunks);
  return fileId;
}

/** For a file that was touched but holds the same bytes. */
export function restampFile(db: Database, id: number, { size, mtimeMs, ctimeMs, ino }: Stamp, racy: boolean): void {
  db.run(
    "UPDATE files SET size = ?, mtime = ?, ctime = ?, inode = ?, racy = ? WHERE id = ?",
    size,
    mtimeMs,
    ctimeMs,
    ino,
    Number(racy),
    id,
  );
}

export function noteProblem(db: Database, id: number, problem: string): void {
  db.run("UPDATE files SET problem = ? WHERE id = ?", problem, id);
  noteChange(db);
}

export function removeFile(db: Database, id: number): void {
  clearRows(db, id);
  db.run("DELETE FROM files WHERE id = ?", id);
}

/** Makes the next sweep extract every file again. Until then the old symbols keep answering. */
export function distrustAllFiles(db: Database): void {
  db.run("UPDATE files SET extractor = 0");
  noteChange(db);
}

/**
 * Drops all that came from the files' text, and leaves none of it in the file's free space: an earlier extractor may
 * have stored a secret that this one masks. Settings and vectors stay.
 */
export function eraseFacts(db: Database): void {
  db.write(() => {
    clearGraph(db);
    for (const table of ["symbols", "chunks", "segments", "segment_files", "postings"]) db.run(`DELETE FROM ${table}`);
    distrustAllFiles(db);
  });
  db.exec("VACUUM");
}

/** Makes the next sweep extract this file again. */
export function distrustFile(db: Database, id: number): void {
  db.run("UPDATE files SET extractor = 0 WHERE id = ?", id);
  noteChange(db);
}

/** Tells every connection that its copy of `files` is out of date. Returns the generations before and after. */
export function noteChange(db: Database): [before: string | undefined, after: string] {
  const before = readMeta(db, "generation");
  // From the clock, so that an index which was emptied and rebuilt never repeats a generation.
  const after = String(Math.max(Date.now(), Number(before ?? 0) + 1));
  writeMeta(db, "generation", after);
  writeMeta(db, "indexed", String(Date.now()));
  return [before, after];
}

function clearRows(db: Database, id: number): void {
  detachVectors(db, id);
  const range = rowRange(id);
  dropTerms(db, id);
  db.run("DELETE FROM chunks WHERE id BETWEEN ? AND ?", ...range);
  db.run("DELETE FROM symbols WHERE id BETWEEN ? AND ?", ...range);
}
