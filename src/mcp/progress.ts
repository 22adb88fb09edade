/** Turns the indexer's counts into one call's progress notifications. */
import type { Progress } from "@modelcontextprotocol/sdk/types.js";

/** Linking, and waiting for another process, give no counts; a client that hears nothing may time the call out. */
const SILENCE_MS = 1000;

export class ProgressReporter {
  readonly #send: (progress: Progress) => void;
  readonly #timer = setInterval(() => {
    if (!this.#hasNews) this.#report(0, 0, "Waiting for the index");
    this.#hasNews = false;
  }, SILENCE_MS);
  #last = 0;
  #hasNews = false;

  constructor(send: (progress: Progress) => void) {
    this.#send = send;
  }

  filesRead(done: number, total: number): void {
    this.#report(done, total, `Indexing: ${done} of ${total} files read`);
    this.#hasNews = true;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** The protocol wants each value above the last, also when a second update starts its count again. */
  #report(done: number, total: number, message: string): void {
    this.#last = Math.max(done, this.#last + 1);
    this.#send({ progress: this.#last, ...(total >= this.#last && { total }), message });
  }
}
