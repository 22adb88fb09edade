/** Gathers what the workers found, and stores it in transactions that each leave the index true. */

import { Collector } from "../base/runtime.ts";
import { takeDownTrees } from "../store/bulk.ts";
import type { Database } from "../store/database.ts";
import { hasLinks } from "../store/links.ts";
import { rowCount } from "../store/packed-rows.ts";
import type { FileRow } from "../store/rows.ts";
import { addTerms, type FileTerms } from "../store/segments.ts";
import { noteChange, removeFile, restampFile, writeFile } from "../store/writer.ts";
import type { Indexed } from "./jobs.ts";
import { recordCode, recordSkip } from "./linking/record.ts";
import type { Sweeper } from "./sweep.ts";

export interface FileEvent {
  path: string;
  language: string;
  symbols: number;
  skip?: string;
  problem?: string;
  failed?: boolean;
}

export interface Changes {
  updated: number;
  pruned: number;
}

/** About 100 ms of writing, after which readers get their turn. */
const ROWS_PER_TRANSACTION = 8000;
/** A long update's transactions grow to this, so that their segments are too large to be merged and written again. */
const MAX_ROWS_PER_TRANSACTION = 40_000;

export class Batch {
  readonly changes: Changes = { updated: 0, pruned: 0 };
  /** False while files have only been given new stamps. */
  changesFacts = false;
  readonly #db: Database;
  readonly #sweeper: Sweeper;
  readonly #known: ReadonlyMap<string, FileRow>;
  readonly #onFile: ((file: FileEvent) => void) | undefined;
  readonly #collector = new Collector(ROWS_PER_TRANSACTION);
  #results: Indexed[] = [];
  #rows = 0;
  #storedRows = 0;

  constructor(db: Database, sweeper: Sweeper, known: ReadonlyMap<string, FileRow>, onFile?: (file: FileEvent) => void) {
    this.#db = db;
    this.#sweeper = sweeper;
    this.#known = known;
    this.#onFile = onFile;
  }

  add(result: Indexed): void {
    this.#results.push(result);
    this.changesFacts ||= result.state !== "same";
    this.#rows +=
      result.state === "new" ? 2 + rowCount(result.record.symbols) + rowCount(result.record.documents?.chunks) : 20;
    if (this.#rows < Math.min(ROWS_PER_TRANSACTION + this.#storedRows / 2, MAX_ROWS_PER_TRANSACTION)) return;
    const rows = this.#rows;
    this.#db.write(() => {
      if (this.changesFacts && !hasLinks(this.#db)) takeDownTrees(this.#db);
      this.commit();
    });
    this.#collector.afterWork(rows);
  }

  commit(): void {
    const results = this.#results;
    if (results.length === 0) return;
    this.#results = [];
    this.#storedRows += this.#rows;
    this.#rows = 0;
    const rows = new Map<string, FileRow | undefined>();
    const terms = new Map<number, FileTerms>();
    const generations = this.#db.write(() => {
      for (const result of results) rows.set(result.path, this.#store(result, terms));
      addTerms(this.#db, terms);
      return noteChange(this.#db);
    });
    this.#sweeper.absorb(generations, rows);
  }

  /** Returns the file's row as it now stands. */
  #store(result: Indexed, terms: Map<number, FileTerms>): FileRow | undefined {
    const db = this.#db;
    const row = this.#known.get(result.path);
    if (result.state === "new") {
      const { symbols, documents, code, ...file } = result.record;
      const { path, language, skip, problem } = file;
      const id = writeFile(db, row?.id, result.record);
      if (documents?.terms.chunks) terms.set(id, documents.terms);
      recordCode(db, id, path, code, row?.language !== language);
      recordSkip(db, row?.skip, skip);
      if (!skip) this.changes.updated++;
      else if (row && !row.skip) this.changes.pruned++;
      this.#onFile?.({ path, language, symbols: rowCount(symbols), skip, problem, failed: result.failed });
      return { id, ...file };
    }
    if (!row) return undefined;
    if (result.state === "same") {
      restampFile(db, row.id, result.stamp, result.racy);
      return { ...row, ...result.stamp, racy: result.racy };
    }
    recordCode(db, row.id, row.path, undefined, true);
    recordSkip(db, row.skip, undefined);
    removeFile(db, row.id);
    if (!row.skip) this.changes.pruned++;
    return undefined;
  }
}
