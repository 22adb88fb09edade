/** Starts a parse worker. Bundling moves modules to the binary's root, so this must stay beside the worker's file. */
import { Worker } from "node:worker_threads";

export function startParseWorker(): Worker {
  return new Worker(new URL("./parse-worker.ts", import.meta.url));
}
