/** How a server on stdio ends once its client has stopped asking. */
import { setTimeout as sleep } from "node:timers/promises";

const PROBE_MS = 200;

/** The calls under way, which still deserve their answers. */
export class OpenCalls {
  readonly #calls = new Set<Promise<unknown>>();

  add<T>(call: Promise<T>): Promise<T> {
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  /** Resolves once every answer is written. If the client is dead, stdout has an error before that. */
  async drain(): Promise<void> {
    // A request reaches its handler, and an answer reaches stdout, some promises later.
    await sleep(0);
    // A client that has only closed stdin still wants its answers, and only a write shows whether it is dead instead.
    // JSON allows spaces before the next message.
    const probe = setInterval(() => process.stdout.write(" "), PROBE_MS);
    await Promise.allSettled(this.#calls);
    clearInterval(probe);
    await sleep(0);
    await new Promise((done) => process.stdout.write("", done));
  }
}
