/**
 * The bytes of the search index. Knows no SQL.
 *
 * A term's postings in one file are three numbers for each chunk that holds it, last chunk first: the chunk's position
 * in the file, the term's weighted frequency there, and the chunk's length in terms. In a segment, a term's entry lists such
 * runs for many files, each after its file's id and its size in bytes. Every number is an unsigned LEB128.
 *
 * FTS5 is not used: it would split every text a second time, on the one thread that writes, and score it row by row.
 *
 * @module
 */

import { ByteReader, ByteWriter, sizeOfNumber, withRoom } from "../base/bytes.ts";

/** Terms, and an entry for each in the same order. Every entry starts with its size in bytes. */
export interface PackedTerms {
  /** Separated by spaces. */
  terms: string;
  bytes: Uint8Array;
}

/** A block is closed once it holds this many bytes: a lookup reads one block whole. */
const BLOCK_BYTES = 1800;
/** The words of a run in `SegmentBuilder`. */
const Run = { file: 0, source: 1, start: 2, end: 3, next: 4, words: 5 } as const;

/** Inverts the terms of many files, or joins segments, without copying a posting until the end. */
export class SegmentBuilder {
  readonly #sources: Uint8Array[] = [];
  /** Each term's newest run, which links to those before it. No run starts at 0. */
  readonly #newest = new Map<string, number>();
  #runs: Int32Array = new Int32Array(1 << 12);
  #used: number = Run.words;

  addFile(file: number, { terms, bytes }: PackedTerms): void {
    const reader = new ByteReader(bytes);
    this.#sources.push(bytes);
    for (const term of terms ? terms.split(" ") : []) {
      const end = reader.end();
      this.#newest.set(term, this.#link(this.#newest.get(term) ?? 0, file, reader.at, end));
      reader.at = end;
    }
  }

  addBlock({ terms, bytes }: PackedTerms, dropped: ReadonlySet<number>): void {
    const reader = new ByteReader(bytes);
    this.#sources.push(bytes);
    for (const term of terms.split(" ")) {
      let newest = this.#newest.get(term) ?? 0;
      for (const entryEnd = reader.end(); reader.at < entryEnd; ) {
        const file = reader.number();
        const end = reader.end();
        if (!dropped.has(file)) newest = this.#link(newest, file, reader.at, end);
        reader.at = end;
      }
      if (newest) this.#newest.set(term, newest);
    }
  }

  /** In the order of the terms' UTF-16 code units. */
  blocks(visit: (last: string, block: PackedTerms) => void): void {
    const sorted = [...this.#newest.keys()].sort();
    const out = new ByteWriter();
    for (let first = 0, next = 0, letters = 0; next < sorted.length; ) {
      const term = sorted[next++]!;
      this.#write(this.#newest.get(term)!, out);
      letters += term.length + 1;
      if (out.length + letters < BLOCK_BYTES && next < sorted.length) continue;
      visit(term, { terms: sorted.slice(first, next).join(" "), bytes: out.take() });
      first = next;
      letters = 0;
    }
  }

  #write(newest: number, out: ByteWriter): void {
    const runs = this.#runs;
    let size = 0;
    for (let run = newest; run; run = runs[run + Run.next]!) {
      const length = runs[run + Run.end]! - runs[run + Run.start]!;
      size += sizeOfNumber(runs[run]!) + sizeOfNumber(length) + length;
    }
    out.number(size);
    for (let run = newest; run; run = runs[run + Run.next]!) {
      const start = runs[run + Run.start]!;
      const end = runs[run + Run.end]!;
      out.number(runs[run]!);
      out.number(end - start);
      out.copy(this.#sources[runs[run + Run.source]!]!, start, end);
    }
  }

  #link(next: number, file: number, start: number, end: number): number {
    const run = this.#used;
    this.#used += Run.words;
    this.#runs = withRoom(this.#runs, this.#used);
    const runs = this.#runs;
    runs[run + Run.file] = file;
    runs[run + Run.source] = this.#sources.length - 1;
    runs[run + Run.start] = start;
    runs[run + Run.end] = end;
    runs[run + Run.next] = next;
    return run;
  }
}
