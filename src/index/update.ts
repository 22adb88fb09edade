/** Brings an index up to date with the disk, in short transactions that each leave it true. */

import { setImmediate } from "node:timers/promises";
import { LARGE_FILE_BYTES } from "../base/limits.ts";
import { EXTRACTOR_VERSION } from "../facts/facts.ts";
import { manifestKey } from "../facts/keys.ts";
import type { ScannedFile } from "../project/scan.ts";
import type { Choices, Settings } from "../project/settings.ts";
import { stampOf } from "../project/stamp.ts";
import { buildTrees, isDown, LINK_TREES, NAME_TREES } from "../store/bulk.ts";
import type { Database } from "../store/database.ts";
import { addChanges, forgetManifest } from "../store/links.ts";
import { writeMeta } from "../store/meta.ts";
import { markIfRouted } from "../store/routing.ts";
import type { FileRow } from "../store/rows.ts";
import { distrustAllFiles, eraseFacts, skipped } from "../store/writer.ts";
import type { Batch, Changes, FileEvent } from "./batch.ts";
import type { EmbedOptions } from "./embedding/embed.ts";
import type { Indexed, IndexJob } from "./jobs.ts";
import type { Begun } from "./parsers.ts";
import { startRetries } from "./retries.ts";
import { type OnEdit, type Sweep, type Sweeper, storedChoices } from "./sweep.ts";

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
  onFile?(file: FileEvent): void;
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

export interface Indexer {
  root: string;
  db: Database;
  sweeper: Sweeper;
  /** The sweeper's own, or one that holds some files back. */
  sweep(choices?: Choices, onEdit?: OnEdit): Promise<Sweep>;
  parsers: {
    run(jobs: readonly IndexJob[], begun?: Begun): AsyncIterable<Indexed>;
    begin(job: IndexJob, begun: Begun): void;
  };
}

export async function update(indexer: Indexer, options: UpdateOptions): Promise<Changes> {
  const { root, db, sweeper, parsers } = indexer;
  const choices = newChoices(db, options);
  if (options.reset || options.choices?.embed) {
    (await import("./embedding/stored-endpoint.ts")).chooseWithMode(db, options.choices?.embed, options.reset);
  }
  if (options.force) sweeper.forgetListings();
  // An edited file is parsed while the rest of the sweep goes on.
  const begun: Begun = new Map();
  let sweep = await indexer.sweep(choices, (file, row, settings) => {
    if (!options.pruneOnly && file.size < LARGE_FILE_BYTES) parsers.begin(jobFor(root, file, row, settings), begun);
  });
  const work = sweep.changed.length + sweep.removed.length + sweep.manifests.length + sweep.retries.length;
  const isCurrent = work === 0 && !sweep.outdated && !sweep.unlinked;
  if (isCurrent && !choices && !options.force) return { updated: 0, pruned: 0 };

  const immediate = db.tryLease();
  const release = immediate ?? (await db.lease());
  try {
    if (choices) db.write(() => writeMeta(db, "choices", JSON.stringify(choices)));
    // Whoever held the lease may have done the work already.
    if (!immediate || sweeper.known(db) !== sweep.known) sweep = await indexer.sweep();
    if (sweep.outdated || options.force) {
      const { outdated, settings } = sweep;
      if (sweep.known.size > 0) (await import("./embedding/stored-endpoint.ts")).keepEndpoint(db);
      if (outdated && sweep.known.size > 0) eraseFacts(db);
      db.write(() => {
        distrustAllFiles(db);
        writeMeta(db, "extractor", String(EXTRACTOR_VERSION));
        writeMeta(db, "extensions", JSON.stringify(settings.extensions));
      });
      if (sweep.known.size > 0) sweep = await indexer.sweep();
    } else if (sweep.retries.length > 0) {
      db.write(() => startRetries(db, sweep.retries, sweep.known));
      sweep = await indexer.sweep();
    }
    const batch = await gather(indexer, sweep, begun, options);
    await finish(indexer, sweep, batch);
    markIfRouted(db);
    const listings = sweeper.scanner.save();
    if (listings) db.write(() => writeMeta(db, "listings", listings));
    return batch.changes;
  } catch (error) {
    sweeper.forgetFiles();
    throw error;
  } finally {
    release();
  }
}

/** The choices to store, if they differ from those that are. */
function newChoices(db: Database, { choices = {}, reset }: UpdateOptions): Choices | undefined {
  const given = Object.entries(choices).filter(([, value]) => value !== undefined);
  if (given.length === 0 && !reset) return undefined;
  const stored = storedChoices(db);
  const chosen: Choices = { ...(reset ? {} : stored), ...Object.fromEntries(given) };
  return JSON.stringify(chosen) === JSON.stringify(stored) ? undefined : chosen;
}

/** The last of the batch is left to commit. */
async function gather(
  { root, db, sweeper, parsers }: Indexer,
  sweep: Sweep,
  begun: Begun,
  options: UpdateOptions,
): Promise<Batch> {
  const { known, settings } = sweep;
  // It brings in every framework, which an update with nothing to do has no use for.
  const { Batch } = await import("./batch.ts");
  const batch = new Batch(db, sweeper, known, options.onFile);
  for (const { path } of sweep.removed) batch.add({ state: "gone", path });
  const jobs: IndexJob[] = [];
  for (const file of sweep.changed) {
    const { path, skip } = file;
    if (skip) batch.add({ state: "new", path, record: skipped(path, skip), failed: false });
    else if (!options.pruneOnly) jobs.push(jobFor(root, file, known.get(path), settings));
  }
  jobs.sort((a, b) => Number(a.size >= LARGE_FILE_BYTES) - Number(b.size >= LARGE_FILE_BYTES));

  let done = 0;
  for await (const result of parsers.run(jobs, begun)) {
    batch.add(result);
    options.onProgress?.(++done, jobs.length);
  }
  return batch;
}

function jobFor(root: string, file: ScannedFile, row: FileRow | undefined, { extensions }: Settings): IndexJob {
  const known = row?.extractor === EXTRACTOR_VERSION ? row.hash : undefined;
  return { type: "index", root, path: file.path, size: file.size, stamp: stampOf(file), extensions, known };
}

/** Linking starts in the batch's last transaction, so that a small edit waits for the disk only once. */
async function finish({ root, db, sweeper }: Indexer, { manifests, unlinked }: Sweep, batch: Batch): Promise<void> {
  if (!batch.changesFacts && !unlinked && manifests.length === 0) return batch.commit();
  if (isDown(db, NAME_TREES)) {
    batch.commit();
    buildTrees(db, NAME_TREES);
  }
  const { Linker } = await import("./linking/linker.ts");
  const linker = db.write(() => {
    batch.commit();
    for (const path of manifests) forgetManifest(db, path);
    addChanges(db, manifests.map(manifestKey));
    const started = new Linker(db, root, sweeper.known(db));
    started.step();
    return started;
  });
  while (!linker.isDone) {
    await setImmediate();
    linker.step();
  }
  buildTrees(db, LINK_TREES);
}
