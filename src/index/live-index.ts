/** A project's index, brought up to date before each query. Joins the store, the updates and the embedder. */
import { messageOf } from "../base/errors.ts";
import type { StampSource } from "../project/scan.ts";
import { symbolCount } from "../store/catalog.ts";
import type { Database } from "../store/database.ts";
import type { OpenOptions } from "../store/open.ts";
import type { Changes } from "./batch.ts";
import { Connection } from "./connection.ts";
import { ChosenSemantics } from "./embedding/chosen.ts";
import type { Meaning, Semantics } from "./embedding/semantics.ts";
import type { SearchText } from "./embedding/texts.ts";
import { LargeFiles } from "./large-files.ts";
import type { IndexNotes } from "./notes.ts";
import type { Parsers } from "./parsers.ts";
import { Sweeper, storedChoices } from "./sweep.ts";
import { type UpdateOptions, type UpdateReport, update } from "./update.ts";
import { UpdateQueue } from "./update-queue.ts";

export interface LiveOptions extends OpenOptions {
  inServer: boolean;
  patienceMs: number | undefined;
  workers: number;
  stamps: StampSource | undefined;
  onProgress?: UpdateOptions["onProgress"];
  onScan?: Sweeper["onScan"];
}

export class LiveIndex {
  readonly root: string;
  readonly connection: Connection;
  readonly sweeper: Sweeper;
  readonly #parsers: Parsers;
  readonly #options: LiveOptions;
  readonly #queue: UpdateQueue;
  readonly #large: LargeFiles | undefined;
  readonly #semantics: ChosenSemantics;

  constructor(root: string, parsers: Parsers, options: LiveOptions) {
    const { stamps, inServer, warn, workers } = options;
    this.root = root;
    this.connection = new Connection(root, options, () => this.#queue.ended());
    this.sweeper = new Sweeper(root, stamps);
    this.sweeper.onScan = options.onScan;
    this.#parsers = parsers;
    this.#options = options;
    this.#queue = new UpdateQueue(
      (db, given) => this.#runUpdate(db, given),
      () => void this.#indexLargeFiles().catch((error) => warn(messageOf(error))),
    );
    this.#large = inServer ? new LargeFiles() : undefined;
    this.#semantics = new ChosenSemantics(root, inServer ? 1 : workers, warn);
  }

  /** With a `search`, `body` also gets what that query means to the project's embedder. */
  query<T>(notes: IndexNotes, body: (db: Database, meaning: Meaning) => T, search?: SearchText): Promise<T> {
    const { inServer, patienceMs } = this.#options;
    return this.connection.use(async (db) => {
      const isFresh = await this.#queue.refresh(db, patienceMs);
      const semantics = search || inServer ? await this.#currentSemantics(db) : undefined;
      if (inServer && isFresh) semantics?.continueInBackground(db);
      if (!isFresh) notes.add({ type: "building", progress: this.#queue.progress });
      else if (this.#large?.paths.length) notes.add({ type: "large-files", paths: this.#large.paths });
      // That the index is being built says enough of its vectors.
      const meaning = search && (await semantics?.meaningOf(db, search, inServer, isFresh ? notes : undefined));
      return db.read(() => body(db, meaning ?? { embedder: "none" }));
    });
  }

  update(options: UpdateOptions, awaitsLargeFiles: boolean = !options.pruneOnly): Promise<UpdateReport> {
    return this.connection.use(async (db) => {
      const changes = await this.#queue.add(db, options);
      if (awaitsLargeFiles && this.#large?.paths.length) {
        const setAside = this.#large.paths;
        await this.#indexLargeFiles();
        const known = this.sweeper.known(db);
        changes.updated += setAside.filter((path) => known.has(path) && !known.get(path)?.skip).length;
      }
      const { updated, pruned } = changes;
      const rows = [...this.sweeper.known(db).values()];
      const files = rows.filter(({ skip }) => !skip).length;
      const errors = rows.filter(({ problem, skip }) => problem ?? skip?.startsWith("unreadable")).length;
      const counts = { updated, unchanged: files - updated, skipped: rows.length - files, errors, pruned };
      const semantics = await this.#currentSemantics(db);
      if (this.#options.inServer) semantics?.continueInBackground(db);
      const vectors = options.awaitEmbeddings ? await semantics?.complete(db, options) : undefined;
      return { files, symbols: symbolCount(db), ...counts, indexPath: db.path, ...vectors };
    });
  }

  async close(): Promise<void> {
    this.#options.stamps?.close();
    await this.#large?.close();
    await this.#semantics.close();
    await this.connection.close();
  }

  #currentSemantics(db: Database): Promise<Semantics | undefined> {
    return this.#semantics.current(db, (this.sweeper.choices ?? storedChoices(db)).embed);
  }

  #runUpdate(db: Database, given: UpdateOptions): Promise<Changes> {
    const { root, sweeper } = this;
    const indexer = { root, db, sweeper, sweep: sweeper.sweep.bind(sweeper, db), parsers: this.#parsers };
    const onProgress = (done: number, total: number): void => {
      given.onProgress?.(done, total);
      this.#options.onProgress?.(done, total);
    };
    const options = { ...given, onProgress };
    return this.#large?.update(indexer, options) ?? update(indexer, options);
  }

  async #indexLargeFiles(): Promise<void> {
    await this.#large?.catchUp(() => this.update({}, false));
  }
}
