/**
 * One project, as tools and commands see it: files read from the disk, and an index that is brought up to date
 * before every query. Parsers and the store are loaded on first use.
 *
 * @module
 */
import type { Lines } from "../base/lines.ts";
import type { StampSource } from "../project/scan.ts";
import { workerCount } from "../project/settings.ts";
import type { Database } from "../store/database.ts";
import type { Meaning } from "./embedding/semantics.ts";
import type { SearchText } from "./embedding/texts.ts";
import type { Detail, Parsed } from "./jobs.ts";
import type { LiveIndex } from "./live-index.ts";
import type { IndexNotes } from "./notes.ts";
import { Parsers } from "./parsers.ts";
import { type Source, Sources } from "./sources.ts";
import type { Pending } from "./status.ts";
import type { Scan } from "./sweep.ts";
import type { UpdateOptions, UpdateReport } from "./update.ts";
import type { Watcher, WatchOptions } from "./watcher.ts";

export type { Source };

export interface WorkspaceOptions {
  /** For servers: always parse in workers, and embed in the background. */
  isolate?: boolean;
  workers?: number;
  /** Takes work off each sweep. */
  stamps?: StampSource | undefined;
  /** File arguments are relative to this folder first. */
  cwd?: string;
  inProject?: boolean;
  /** After this long, a query answers from what the index has. By default it waits. */
  patienceMs?: number;
  onWarning?(message: string): void;
  /** Hears of every update, whoever asked for it. */
  onProgress?(done: number, total: number): void;
  onScan?(scan: Scan): void;
}

export class Workspace {
  readonly root: string;
  readonly #options: WorkspaceOptions;
  readonly #parsers: Parsers;
  readonly #sources: Sources;
  #watcher: Promise<Watcher> | undefined;
  #index: Promise<LiveIndex> | undefined;

  constructor(root: string, options: WorkspaceOptions = {}) {
    this.root = root;
    this.#options = options;
    this.#parsers = new Parsers(options.isolate ?? false, options.workers ?? workerCount());
    this.#sources = new Sources(root, options.cwd, this.#parsers);
  }

  /** A user's file argument, as it is on the disk now. */
  text(file: string): { path: string; lines: Lines } {
    return this.#sources.text(file);
  }

  /** The same, parsed. It never waits for the store. */
  source(file: string): Promise<Source> {
    return this.#sources.source(file);
  }

  /** The facts of a text that is not on the disk, such as an earlier version of a file. */
  parse(path: string, text: string, language: string | undefined, detail?: Detail): Promise<Parsed> {
    return this.#sources.parse(path, text, language, detail);
  }

  /** Brings the index up to date, then runs `body` on one snapshot of it. What it lacks goes to `notes`. */
  async query<T>(notes: IndexNotes, body: (db: Database) => T): Promise<T> {
    return (await this.#live()).query(notes, body);
  }

  /** The same, with what a search query means to the project's embedder, if it has one. */
  async search<T>(notes: IndexNotes, query: SearchText, body: (db: Database, meaning: Meaning) => T): Promise<T> {
    return (await this.#live()).query(notes, body, query);
  }

  /** Runs `body` on the index as it is, if there is one. */
  async peek<T>(body: (db: Database) => T): Promise<T | undefined> {
    return (await this.#live()).connection.peek(body);
  }

  /** The same, but only if the index is current and can be read at once. */
  async ifCurrent<T>(body: (db: Database) => T): Promise<T | undefined> {
    return (await import("./status.ts")).ifCurrent(await this.#live(), body);
  }

  async update(options: UpdateOptions = {}): Promise<UpdateReport> {
    return (await this.#live()).update(options);
  }

  /** Updates the index now, and then whenever the disk changes. A second call leaves the first watcher as it is. */
  async watch(options: WatchOptions = {}): Promise<void> {
    const { onWarning: warn = () => {} } = this.#options;
    this.#watcher ??= Promise.all([import("./watcher.ts"), this.#live()]).then(([{ watchIndex }, index]) =>
      watchIndex(index, options, warn),
    );
    await (await this.#watcher).ready;
  }

  async unwatch(): Promise<void> {
    const watcher = this.#watcher;
    this.#watcher = undefined;
    (await watcher)?.close();
  }

  /** How far the index is behind the disk. */
  async pending(): Promise<Pending> {
    return (await import("./status.ts")).pending(await this.#live());
  }

  /** Why a root-relative path is not in the index; undefined if it counts. */
  async whyExcluded(path: string): Promise<string | undefined> {
    return (await import("./status.ts")).whyExcluded(await this.#live(), path);
  }

  async close(): Promise<void> {
    await this.#parsers.close();
    await this.unwatch();
    await (await this.#index)?.close();
  }

  #live(): Promise<LiveIndex> {
    const {
      stamps,
      inProject,
      isolate = false,
      patienceMs,
      onProgress,
      onScan,
      workers = workerCount(),
      onWarning: warn = () => {},
    } = this.#options;
    const options = { stamps, inProject, inServer: isolate, patienceMs, workers, warn, onProgress, onScan };
    this.#index ??= import("./live-index.ts").then(({ LiveIndex }) => new LiveIndex(this.root, this.#parsers, options));
    return this.#index;
  }
}
