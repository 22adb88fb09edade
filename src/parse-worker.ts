/** A parse worker: runs jobs one at a time, and answers them in order. An entry point of the binary. */
import { adoptModules } from "./assets.ts";
import { Collector } from "./base/runtime.ts";
import { answerJobsInTurn } from "./base/thread.ts";
import { isBroken, runJob } from "./index/jobs.ts";
import type { Answer, Request } from "./index/pool.ts";

/** The WASM heap never shrinks, so a worker that has parsed this large a file is better replaced. */
const LARGE_BYTES = 2 * 1024 * 1024;

const BYTES_PER_COLLECTION = 200_000;

const collector = new Collector(BYTES_PER_COLLECTION);

async function parse({ job, modules }: Request): Promise<Answer> {
  adoptModules(modules);
  const result = await runJob(job);
  return { result, spent: isBroken() || job.size > LARGE_BYTES };
}

answerJobsInTurn(parse, ({ job }: Request) => collector.afterWork(job.size));
