/**
 * Has a second thread stat a large project's entries from the far end, while a scan starts from the near one.
 *
 * The scan never waits: it takes a stamp only if the thread has read it since this scan began, and else stats the entry
 * itself. So a slow or dead thread costs time, and nothing else.
 *
 * On two cores it takes a quarter off a warm query at 3,000 files, and two fifths at 30,000.
 *
 * @module
 */
import { lstatSync } from "node:fs";
import type { Worker } from "node:worker_threads";
import { Thread } from "../base/thread.ts";
import type { Entry } from "./listings.ts";
import type { StampSource } from "./scan.ts";
import type { Stamp } from "./stamp.ts";

/** What the two threads share. */
export interface Board {
  paths: string[];
  /** The number of the scan under way, and the place that it has reached. */
  progress: Int32Array;
  /** For each path, the number of the scan for which it was read: negative for a folder. */
  read: Int32Array;
  stamps: Float64Array;
}

/** A new board, or the number of the scan that has begun. */
export type StatJob = Board | number;

const Progress = { scan: 0, place: 1 } as const;
const STAMP_WORDS = 4;
/** Fewer entries than this take about 5 ms, which is not worth a thread. */
const MIN_ENTRIES = 1000;
/** The thread is given the entries again once this share of them is new. */
const MAX_UNKNOWN = 0.05;

export class StatAhead implements StampSource {
  readonly #start: () => Worker;
  #thread: Thread<StatJob, void> | undefined;
  #board: Board | undefined;
  #entries: Entry[] = [];
  /** What the scan under way has asked for, in order. */
  #asked: Entry[] = [];
  #unknown = 0;
  #scan = 0;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  begin(): void {
    if (this.#asked.length >= MIN_ENTRIES && this.#unknown > this.#asked.length * MAX_UNKNOWN) this.#share(this.#asked);
    this.#asked = [];
    this.#unknown = 0;
    this.#scan++;
    if (!this.#board) return;
    Atomics.store(this.#board.progress, Progress.place, -1);
    Atomics.store(this.#board.progress, Progress.scan, this.#scan);
    this.#send(this.#scan);
  }

  stampOf(entry: Entry): Stamp | undefined {
    this.#asked.push(entry);
    const { place } = entry;
    if (!this.#board || this.#entries[place] !== entry) {
      this.#unknown++;
      return undefined;
    }
    const { progress, read, stamps } = this.#board;
    Atomics.store(progress, Progress.place, place);
    if (Atomics.load(read, place) !== (entry.isFolder ? -this.#scan : this.#scan)) return undefined;
    const at = place * STAMP_WORDS;
    return { size: stamps[at]!, mtimeMs: stamps[at + 1]!, ctimeMs: stamps[at + 2]!, ino: stamps[at + 3]! };
  }

  close(): void {
    this.#thread?.stop();
  }

  /** The results come through the board, so the answer says nothing. */
  #send(job: StatJob): void {
    this.#thread?.ask(job).catch(() => {});
  }

  #share(entries: Entry[]): void {
    for (const [place, entry] of entries.entries()) entry.place = place;
    this.#entries = entries;
    this.#board = {
      paths: entries.map(({ absolute }) => absolute),
      progress: new Int32Array(new SharedArrayBuffer(8)),
      read: new Int32Array(new SharedArrayBuffer(4 * entries.length)),
      stamps: new Float64Array(new SharedArrayBuffer(8 * STAMP_WORDS * entries.length)),
    };
    const onStop = (cause: string): Error => {
      this.#thread = undefined;
      return new Error(cause);
    };
    try {
      this.#thread ??= new Thread(this.#start(), { onStop });
    } catch {
      // The system has no thread to spare, so the scan does it all.
      return;
    }
    this.#thread.keepProcessAlive(false);
    this.#send(this.#board);
  }
}

/** The thread's side. It stops where it meets the scan. */
export function readAhead({ paths, progress, read, stamps }: Board, scan: number): void {
  for (let place = paths.length - 1; place > Atomics.load(progress, Progress.place); place--) {
    if (Atomics.load(progress, Progress.scan) !== scan) return;
    try {
      const stats = lstatSync(paths[place]!);
      const at = place * STAMP_WORDS;
      stamps[at] = stats.size;
      stamps[at + 1] = stats.mtimeMs;
      stamps[at + 2] = stats.ctimeMs;
      stamps[at + 3] = stats.ino;
      Atomics.store(read, place, stats.isFile() ? scan : stats.isDirectory() ? -scan : 0);
    } catch {
      // The scan meets the same fault, and knows what it means.
    }
  }
}
