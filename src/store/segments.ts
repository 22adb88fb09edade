/**
 * Writes the search index.
 *
 * The files of one transaction make one segment, which is never changed: a file that is replaced is only noted as
 * dropped from it. Segments of a like size are merged, which leaves the dropped files out.
 *
 * @module
 */
import type { Database } from "./database.ts";
import { type PackedTerms, SegmentBuilder } from "./postings.ts";

/** A file's terms, with how many chunks hold them and those chunks' lengths in all. */
export interface FileTerms extends PackedTerms {
  chunks: number;
  length: number;
}

export interface Segment {
  id: number;
  bytes: number;
  chunks: number;
  length: number;
  dropped: Set<number>;
  /** The length that it had when it was written. */
  written: number;
}

const MERGED_AT_ONCE = 8;
const SMALL_BYTES = 16_000;
/** Larger segments are left as they are, which bounds the time and memory of one merge. */
const MAX_MERGED_BYTES = 1_000_000;

export function segmentsOf(db: Database): Segment[] {
  return db
    .all<[number, number, number, number, number, string]>(
      "SELECT id, bytes, chunks, length, written, dropped FROM segments",
    )
    .map(([id, bytes, chunks, length, written, dropped]) => {
      return { id, bytes, chunks, length, written, dropped: new Set(dropped.split(" ").slice(1).map(Number)) };
    });
}

/** Sorts as JavaScript's strings do, which SQLite's UTF-8 text does not. */
export function blockKey(term: string): Uint8Array {
  return Buffer.from(term, "utf16le").swap16();
}

export function dropTerms(db: Database, file: number): void {
  const row = db.get<[number, number, number]>(
    "SELECT segment, chunks, length FROM segment_files WHERE file = ?",
    file,
  );
  if (!row) return;
  db.run("DELETE FROM segment_files WHERE file = ?", file);
  db.run(
    "UPDATE segments SET chunks = chunks - ?2, length = length - ?3, dropped = dropped || ' ' || ?4 WHERE id = ?1",
    ...row,
    file,
  );
}

/** Adds files, by id, whose earlier terms have been dropped. */
export function addTerms(db: Database, files: ReadonlyMap<number, FileTerms>): void {
  const id = nextId(db);
  const builder = new SegmentBuilder();
  for (const [file, terms] of files) {
    builder.addFile(file, terms);
    db.run("INSERT INTO segment_files VALUES (?, ?, ?, ?)", file, id, terms.chunks, terms.length);
  }
  writeSegment(db, id, builder, [...files.values()]);
  for (let due = dueForMerge(segmentsOf(db)); due; due = dueForMerge(segmentsOf(db))) merge(db, due);
}

function dueForMerge(segments: Segment[]): Segment[] | undefined {
  const spent = segments.find(({ chunks, length, written }) => chunks === 0 || length * 2 < written);
  if (spent) return [spent];
  const tiers = Map.groupBy(
    segments.filter(({ bytes }) => bytes < MAX_MERGED_BYTES),
    ({ bytes }) => Math.max(0, Math.ceil(Math.log(bytes / SMALL_BYTES) / Math.log(MERGED_AT_ONCE))),
  );
  return [...tiers.values()].find((tier) => tier.length >= MERGED_AT_ONCE);
}

function merge(db: Database, parts: Segment[]): void {
  const merged = nextId(db);
  const builder = new SegmentBuilder();
  for (const { id, chunks, dropped } of parts) {
    if (chunks > 0) {
      db.each<[string, Uint8Array]>("SELECT terms, bytes FROM postings WHERE segment = ?", [id], ([terms, bytes]) =>
        builder.addBlock({ terms, bytes }, dropped),
      );
    }
    db.run("DELETE FROM postings WHERE segment = ?", id);
    db.run("DELETE FROM segments WHERE id = ?", id);
    db.run("UPDATE segment_files SET segment = ? WHERE segment = ?", merged, id);
  }
  writeSegment(db, merged, builder, parts);
}

function writeSegment(
  db: Database,
  id: number,
  builder: SegmentBuilder,
  parts: { chunks: number; length: number }[],
): void {
  const chunks = parts.reduce((sum, part) => sum + part.chunks, 0);
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (chunks === 0) return;
  let size = 0;
  builder.blocks((last, { terms, bytes }) => {
    db.run("INSERT INTO postings VALUES (?, ?, ?, ?)", id, blockKey(last), terms, bytes);
    size += terms.length + bytes.length;
  });
  db.run("INSERT INTO segments VALUES (?1, ?2, ?3, ?4, ?4, '')", id, size, chunks, length);
}

function nextId(db: Database): number {
  return (db.value<number | null>("SELECT max(id) FROM segments") ?? 0) + 1;
}
