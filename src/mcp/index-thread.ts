/**
 * The main thread's handle on an index worker: starts it on demand, and again after a crash.
 *
 * @module
 */

import { SextantError } from "../base/errors.ts";
import { Thread } from "../base/thread.ts";
import type { FileRoutes, FileVersion } from "../query/call.ts";
import { startIndexWorker } from "../threads.ts";
import type { Reply } from "../tools/answer.ts";

export type IndexJob =
  | { type: "call"; tool: string; args: unknown; served?: string[] }
  | { type: "routes"; file: FileVersion }
  | { type: "update" }
  | { type: "close" };

export type IndexNotice = { type: "progress"; done: number; total: number } | { type: "warning"; message: string };

/** A caller's hold on its wait. */
export interface Waiting {
  /** Ends the wait. Indexing goes on, since the next call needs it too. */
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/** How long a worker gets to release its locks. Stopping it sooner is safe, as any crash is, but slows the next one. */
const CLOSE_MS = 1000;
/** A worker that no call keeps busy may still be following an edit, or embedding. */
const GLANCE_MS = 250;

export class IndexThread {
  readonly #root: string;
  readonly #warn: (message: string) => void;
  readonly #waiting = new Set<Waiting>();
  readonly #watch: boolean | undefined;
  #isOverdue = false;
  #thread: Thread<IndexJob, Reply, IndexNotice> | undefined;

  constructor(root: string, warn: (message: string) => void, watch?: boolean) {
    this.#watch = watch;
    this.#root = root;
    this.#warn = warn;
  }

  get started(): boolean {
    return this.#thread !== undefined;
  }

  async run(job: IndexJob, { signal, onProgress }: Waiting = {}): Promise<Reply> {
    signal?.throwIfAborted();
    this.#thread ??= this.#start();
    const cancelled = Promise.withResolvers<never>();
    const cancel = (): void => cancelled.reject(signal?.reason);
    const waiting = { onProgress };
    signal?.addEventListener("abort", cancel);
    this.#waiting.add(waiting);
    try {
      return await Promise.race([this.#thread.ask(job), cancelled.promise]);
    } finally {
      this.#waiting.delete(waiting);
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** For a file tool, so it starts no worker, and gives up on one that is busy. */
  routesIn(file: FileVersion): Promise<FileRoutes | undefined> {
    const thread = this.#thread;
    if (!thread || this.#waiting.size > 0 || this.#isOverdue) return Promise.resolve(undefined);
    return new Promise((done) => {
      const timer = setTimeout(() => {
        this.#isOverdue = true;
        done(undefined);
      }, GLANCE_MS);
      const settle = (reply?: Reply): void => {
        clearTimeout(timer);
        this.#isOverdue = false;
        done(reply?.data as FileRoutes | undefined);
      };
      thread.ask({ type: "routes", file }).then(settle, () => settle());
    });
  }

  async close(): Promise<void> {
    const thread = this.#thread;
    if (!thread) return;
    await new Promise((done) => {
      setTimeout(done, CLOSE_MS).unref();
      thread.ask({ type: "close" }).then(done, done);
    });
    thread.stop();
  }

  #start(): Thread<IndexJob, Reply, IndexNotice> {
    return new Thread(startIndexWorker(this.#root, this.#watch), {
      onNotice: (notice) => {
        if (notice.type === "warning") this.#warn(notice.message);
        else for (const { onProgress } of this.#waiting) onProgress?.(notice.done, notice.total);
      },
      onStop: (cause) => {
        this.#thread = undefined;
        return new SextantError(`The index worker stopped (${cause}); try again, which starts a new one`);
      },
    });
  }
}
