/** A parse worker: runs jobs one at a time, and answers them in order. An entry point of the binary. */
import { parentPort } from "node:worker_threads";
import { adoptModules } from "./assets.ts";
import { isBroken, runJob } from "./indexer/jobs.ts";
import type { Answer, Request } from "./indexer/pool.ts";
import { collectGarbage } from "./runtime.ts";

/** The WASM heap never shrinks, so a worker that has parsed this large a file is better replaced. */
const LARGE_BYTES = 2 * 1024 * 1024;

const BYTES_PER_COLLECTION = 400_000;

let parsed = 0;
let queue = Promise.resolve();

parentPort?.on("message", ({ job, modules }: Request) => {
  adoptModules(modules);
  queue = queue.then(async () => {
    const result = await runJob(job);
    parentPort?.postMessage({ result, spent: isBroken() || job.size > LARGE_BYTES } satisfies Answer);
    parsed += job.size;
    if (parsed < BYTES_PER_COLLECTION) return;
    parsed = 0;
    collectGarbage();
  });
});
