/** Brings an index up to date with the disk, in short transactions that each leave it true. */
import { EXTRACTOR_VERSION } from "../extract/facts.ts";
import { manifestKey } from "../graph/keys.ts";
import { LARGE_FILE_BYTES } from "../project/limits.ts";
import type { Choices } from "../project/settings.ts";
import type { Database } from "../store/database.ts";
import { addChanges, clearGraph, forgetManifest, hasLinkWork } from "../store/links.ts";
import { writeMeta } from "../store/meta.ts";
import { distrustAllFiles, skipped } from "../store/writer.ts";
import { Batch, type Changes, type FileEvent } from "./batch.ts";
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
  sweep(choices?: Choices): Promise<Sweep>;
  parsers: { run(jobs: readonly IndexJob[]): AsyncIterable<Indexed> };
}

export async function update(indexer: Indexer, options: UpdateOptions): Promise<Changes> {
  const { db, sweeper } = indexer;
  const stored = storedChoices(db);
  const given = Object.entries(options.choices ?? {}).filter(([, value]) => value !== undefined);
  const choices: Choices = { ...(options.reset ? {} : stored), ...Object.fromEntries(given) };
  const rechosen = JSON.stringify(choices) !== JSON.stringify(stored);

  if (options.force) sweeper.forgetListings();
  let sweep = await indexer.sweep(choices);
  const isCurrent =
    sweep.changed.length + sweep.removed.length + sweep.manifests.length === 0 && !sweep.outdated && !sweep.unlinked;
  if (isCurrent && !rechosen && !options.force) return { updated: 0, pruned: 0 };

  const immediate = db.tryLease();
  const release = immediate ?? (await db.lease());
  try {
    if (rechosen) db.write(() => writeMeta(db, "choices", JSON.stringify(choices)));
    // Whoever held the lease may have done the work already.
    if (!immediate || sweeper.known(db) !== sweep.known) sweep = await indexer.sweep();
    if (sweep.outdated || options.force) {
      const { outdated, settings } = sweep;
      db.write(() => {
        distrustAllFiles(db);
        if (outdated) clearGraph(db);
        writeMeta(db, "extractor", String(EXTRACTOR_VERSION));
        writeMeta(db, "extensions", JSON.stringify(settings.extensions));
      });
      if (sweep.known.size > 0) sweep = await indexer.sweep();
    }
    const changes = await apply(indexer, sweep, options);
    await link(indexer, sweep.manifests);
    const listings = sweeper.scanner.save();
    if (listings) db.write(() => writeMeta(db, "listings", listings));
    return changes;
  } finally {
    release();
  }
}

async function apply({ root, db, sweeper, parsers }: Indexer, sweep: Sweep, options: UpdateOptions): Promise<Changes> {
  const { known, settings } = sweep;
  const batch = new Batch(db, sweeper, known, options.onFile);
  for (const { path } of sweep.removed) batch.add({ state: "gone", path });
  const jobs: IndexJob[] = [];
  for (const { path, skip, ...stamp } of sweep.changed) {
    const row = known.get(path);
    if (skip) batch.add({ state: "new", path, record: skipped(path, skip), failed: false });
    else if (!options.pruneOnly) {
      const hash = row?.extractor === EXTRACTOR_VERSION ? row.hash : undefined;
      jobs.push({ type: "index", root, path, size: stamp.size, stamp, extensions: settings.extensions, known: hash });
    }
  }
  jobs.sort((a, b) => Number(a.size >= LARGE_FILE_BYTES) - Number(b.size >= LARGE_FILE_BYTES));

  let done = 0;
  for await (const result of parsers.run(jobs)) {
    batch.add(result);
    options.onProgress?.(++done, jobs.length);
  }
  batch.commit();
  return batch.changes;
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
