/** Starts workers. Bundling moves modules to the binary's root, so this must stay beside the workers' files. */
import { Worker } from "node:worker_threads";

export function startParseWorker(): Worker {
  return new Worker(new URL("./parse-worker.ts", import.meta.url));
}

export function startStatWorker(): Worker {
  return new Worker(new URL("./stat-worker.ts", import.meta.url));
}

export function startEmbedWorker(folder: string): Worker {
  return new Worker(new URL("./embed-worker.ts", import.meta.url), { workerData: { folder } });
}

export function startIndexWorker(root: string, watch: boolean | undefined): Worker {
  return new Worker(new URL("./index-worker.ts", import.meta.url), { workerData: { root, watch } });
}
