/** Brings an index up to date with the disk, in short transactions that each leave it true. */
import { EXTRACTOR_VERSION } from "../extract/facts.ts";
import { manifestKey } from "../graph/keys.ts";
import { recordCode } from "../graph/record.ts";
import { LARGE_FILE_BYTES } from "../project/limits.ts";
import type { Choices } from "../project/settings.ts";
import type { Database } from "../store/database.ts";
import { addChanges, clearGraph, forgetManifest, hasLinkWork } from "../store/links.ts";
import { writeMeta } from "../store/meta.ts";
import { addTerms, type FileTerms } from "../store/segments.ts";
import { distrustAllFiles, noteChange, removeFile, restampFile, skipped, writeFile } from "../store/writer.ts";
import type { EmbedOptions } from "./embed.ts";
import type { Indexed, IndexJob } from "./jobs.ts";
import { type Sweep, type Sweeper, storedChoices } from "./sweep.ts";

export interface UpdateOptions extends EmbedOptions {
  /** Return only once embeddings are done too, and fail if they cannot be. */
  awaitEmbeddings?: boolean;
  /** Extract every file again. */
  force?: boolean;
  /** Only drop the files that no longer count. */
  pruneOnly?: boolean;
  /** Forget the stored choices first. */
  reset?: boolean;
  /** The keys given are stored. */
  choices?: Choices;
  onProgress?(done: number, total: number): void;
  onFile?(file: {
    path: string;
    language: string;
    symbols: number;
    skip?: string;
    problem?: string;
    failed?: boolean;
  }): void;
}

export interface UpdateReport {
  /** In the index now, and not skipped. */
  files: number;
  symbols: number;
  updated: number;
  unchanged: number;
  skipped: number;
  /** Files with a syntax error or a failed parse, and those that cannot be read. */
  errors: number;
  pruned: number;
  indexPath: string;
  /** Where embeddings were waited for: the embedder, and how many texts it was given. */
  embedder?: string;
  embedded?: number;
}

export interface Changes {
  updated: number;
  pruned: number;
}

export interface Indexer {
  root: string;
  db: Database;
  sweeper: Pick<Sweeper, "sweep" | "known">;
  parsers: { run(jobs: readonly IndexJob[]): AsyncIterable<Indexed> };
}

/** About 100 ms of writing, after which readers get their turn. */
const ROWS_PER_TRANSACTION = 6000;

export async function update(indexer: Indexer, options: UpdateOptions): Promise<Changes> {
  const { db, sweeper } = indexer;
  const stored = storedChoices(db);
  const given = Object.entries(options.choices ?? {}).filter(([, value]) => value !== undefined);
  const choices: Choices = { ...(options.reset ? {} : stored), ...Object.fromEntries(given) };
  const rechosen = JSON.stringify(choices) !== JSON.stringify(stored);

  let sweep = await sweeper.sweep(db, choices);
  const isCurrent =
    sweep.changed.length + sweep.removed.length + sweep.manifests.length === 0 && !sweep.outdated && !hasLinkWork(db);
  if (isCurrent && !rechosen && !options.force) return { updated: 0, pruned: 0 };

  const immediate = db.tryLease();
  const release = immediate ?? (await db.lease());
  try {
    if (rechosen) db.write(() => writeMeta(db, "choices", JSON.stringify(choices)));
    // Whoever held the lease may have done the work already.
    if (!immediate || sweeper.known(db) !== sweep.known) sweep = await sweeper.sweep(db);
    if (sweep.outdated || options.force) {
      const { outdated, settings } = sweep;
      db.write(() => {
        distrustAllFiles(db);
        if (outdated) clearGraph(db);
        writeMeta(db, "extractor", String(EXTRACTOR_VERSION));
        writeMeta(db, "extensions", JSON.stringify(settings.extensions));
      });
      if (sweep.known.size > 0) sweep = await sweeper.sweep(db);
    }
    const changes = await apply(indexer, sweep, options);
    await link(indexer, sweep.manifests);
    return changes;
  } finally {
    release();
  }
}

async function apply({ root, db, parsers }: Indexer, sweep: Sweep, options: UpdateOptions): Promise<Changes> {
  const { known, settings } = sweep;
  const changes = { updated: 0, pruned: 0 };
  let batch: Indexed[] = [];
  let rows = 0;
  const terms = new Map<number, FileTerms>();

  const store = (result: Indexed): void => {
    const row = known.get(result.path);
    if (result.state === "new") {
      const { path, language, symbols, skip, problem } = result.record;
      const id = writeFile(db, row?.id, result.record);
      if (result.record.documents?.terms.chunks) terms.set(id, result.record.documents.terms);
      recordCode(db, id, path, result.record.code, row?.language !== language);
      if (!skip) changes.updated++;
      else if (row && !row.skip) changes.pruned++;
      options.onFile?.({ path, language, symbols: symbols.length, skip, problem, failed: result.failed });
    } else if (row && result.state === "same") restampFile(db, row.id, result.stamp, result.racy);
    else if (row) {
      recordCode(db, row.id, row.path, undefined, true);
      removeFile(db, row.id);
      if (!row.skip) changes.pruned++;
    }
  };
  const commit = (): void => {
    if (batch.length === 0) return;
    db.write(() => {
      for (const result of batch) store(result);
      addTerms(db, terms);
      noteChange(db);
    });
    batch = [];
    terms.clear();
    rows = 0;
  };
  const add = (result: Indexed): void => {
    batch.push(result);
    rows +=
      result.state === "new" ? 2 + result.record.symbols.length + (result.record.documents?.terms.chunks ?? 0) : 20;
    if (rows >= ROWS_PER_TRANSACTION) commit();
  };

  for (const { path } of sweep.removed) add({ state: "gone", path });
  const jobs: IndexJob[] = [];
  for (const { path, skip, ...stamp } of sweep.changed) {
    const row = known.get(path);
    if (skip) add({ state: "new", path, record: skipped(path, skip), failed: false });
    else if (!options.pruneOnly) {
      const hash = row?.extractor === EXTRACTOR_VERSION ? row.hash : undefined;
      jobs.push({ type: "index", root, path, size: stamp.size, stamp, extensions: settings.extensions, known: hash });
    }
  }
  jobs.sort((a, b) => Number(a.size >= LARGE_FILE_BYTES) - Number(b.size >= LARGE_FILE_BYTES));

  let done = 0;
  for await (const result of parsers.run(jobs)) {
    add(result);
    options.onProgress?.(++done, jobs.length);
  }
  commit();
  return changes;
}

async function link({ root, db, sweeper }: Indexer, changedManifests: string[]): Promise<void> {
  if (changedManifests.length > 0) {
    db.write(() => {
      for (const path of changedManifests) forgetManifest(db, path);
      addChanges(db, changedManifests.map(manifestKey));
    });
  }
  if (hasLinkWork(db)) await (await import("../graph/linker.ts")).linkPending(db, root, sweeper.known(db));
}
