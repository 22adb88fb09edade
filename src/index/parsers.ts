/** Decides whether jobs are worth workers, and keeps their results from piling up. */
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expectMuchWork } from "../base/runtime.ts";
import { hashOf, readBytes } from "../project/read.ts";
import { stampOf } from "../project/stamp.ts";
import type { Indexed, IndexJob, Job, ResultOf } from "./jobs.ts";
import type { Pool } from "./pool.ts";

/** A worker costs about as much to start as parsing this many bytes. */
const INLINE_BYTES = 400_000;
/** Each further one compiles all the rules again, and takes 50 MB. */
const BYTES_PER_WORKER = 3_000_000;
/** In less than this, the writing thread and the compilers keep a core busy by themselves. */
const ALL_CORES_BYTES = 20_000_000;
/** Enough queued work to keep a worker busy while the store commits, and no more. */
const WINDOW = { bytes: 1_000_000, jobs: 200 };
/** A file of this size can fill a worker's heap, so no other is parsed beside it. */
const SOLITARY_BYTES = 1_000_000;
const HASHES_PER_TURN = 500;
const MAX_BEGUN = 4;

/** Jobs that one update started before it asked for their results, as JSON. */
export type Begun = Map<string, Promise<Indexed>>;

export class Parsers {
  readonly #isolate: boolean;
  readonly #workers: number;
  #pool: Promise<Pool> | undefined;
  #loaded: Pool | undefined;

  /** With `isolate`, nothing is ever parsed on this thread. */
  constructor(isolate: boolean, workers: number) {
    this.#isolate = isolate;
    this.#workers = workers;
  }

  /** Starts a job that `run` is about to be given, if there is a pool to start it in. */
  begin(job: IndexJob, begun: Begun): void {
    if (!this.#loaded || begun.size >= MAX_BEGUN) return;
    // So few files do not repay a second worker.
    this.#loaded.size = 1;
    const same = unchanged(job);
    const result = same ? Promise.resolve(same) : this.#loaded.run(job);
    // It may never be asked for.
    result.catch(() => {});
    begun.set(JSON.stringify(job), result);
  }

  /** Yields the results as they arrive. */
  async *run<J extends Job>(jobs: readonly J[], begun?: Begun): AsyncGenerator<ResultOf<J>> {
    // After a checkout or in a new worktree most files are as they were, and a hash needs no worker or grammar.
    const differing: J[] = [];
    for (const [position, job] of jobs.entries()) {
      const result = (begun?.size ? await begun.get(JSON.stringify(job)) : undefined) ?? unchanged(job);
      if (result) yield result as ResultOf<J>;
      else differing.push(job);
      if ((position + 1) % HASHES_PER_TURN === 0) await setImmediate();
    }
    yield* this.#parse(differing);
  }

  async *#parse<J extends Job>(jobs: readonly J[]): AsyncGenerator<ResultOf<J>> {
    const bytes = jobs.reduce((sum, job) => sum + job.size, 0);
    let next = 0;
    if (!this.#isolate && jobs.length > 0 && bytes < INLINE_BYTES) {
      const { isBroken, runJob } = await import("./jobs.ts");
      while (next < jobs.length && !isBroken()) yield (await runJob(jobs[next++]!)) as ResultOf<J>;
    }
    if (next === jobs.length) return;

    expectMuchWork();
    this.#pool ??= import("./pool.ts").then(({ Pool }) => new Pool());
    const pool = await this.#pool;
    this.#loaded = pool;
    const cores = bytes < ALL_CORES_BYTES ? availableParallelism() - 1 : Infinity;
    const workers = Math.max(1, Math.min(this.#workers, cores, Math.ceil(bytes / BYTES_PER_WORKER)));
    pool.size = workers;
    const lanes = lanesFor(jobs, workers);
    const arrived: { job: J; settled: Promise<ResultOf<J>> }[] = [];
    let wake = (): void => {};
    const open = { bytes: 0, jobs: 0 };
    const hasRoomFor = (job: J): boolean =>
      Math.max(job.size, jobs[next - 1]!.size) < SOLITARY_BYTES &&
      open.bytes < WINDOW.bytes * workers &&
      open.jobs < WINDOW.jobs * workers;
    while (next < jobs.length || open.jobs > 0) {
      while (next < jobs.length && (open.jobs === 0 || hasRoomFor(jobs[next]!))) {
        const job = jobs[next++]!;
        open.bytes += job.size;
        open.jobs++;
        const settled = pool.run(job, lanes.get(extname(job.path)));
        const arrive = (): void => {
          arrived.push({ job, settled });
          wake();
        };
        settled.then(arrive, arrive);
      }
      if (arrived.length === 0) await new Promise<void>((resolve) => (wake = resolve));
      const { job, settled } = arrived.shift()!;
      open.bytes -= job.size;
      open.jobs--;
      yield await settled;
    }
    pool.shrink(this.#isolate ? 1 : 0);
  }

  async one<J extends Job>(job: J): Promise<ResultOf<J>> {
    const [result] = await Array.fromAsync(this.run([job]));
    return result!;
  }

  async close(): Promise<void> {
    (await this.#pool)?.close();
  }
}

/**
 * Gives each of a project's minor file types to one worker. A worker that meets a language has to compile its rules,
 * which costs as much as parsing a megabyte.
 */
function lanesFor(jobs: readonly Job[], workers: number): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { path, size } of jobs) sizes.set(extname(path), size + (sizes.get(extname(path)) ?? 0));
  const share = [...sizes.values()].reduce((sum, size) => sum + size, 0) / workers;
  const loads = new Array<number>(workers).fill(0);
  const lanes = new Map<string, number>();
  for (const [extension, size] of [...sizes].sort((a, b) => b[1] - a[1])) {
    const lane = loads.indexOf(Math.min(...loads));
    // More than the window holds would leave the other workers waiting.
    if (size > WINDOW.bytes * workers || loads[lane]! + size > share / 2) continue;
    loads[lane]! += size;
    lanes.set(extension, lane);
  }
  return lanes;
}

function unchanged(job: Job): Indexed | undefined {
  if (job.type !== "index" || !job.known) return undefined;
  try {
    const content = readBytes(job.root, job.path);
    if (hashOf(content.bytes) !== job.known) return undefined;
    return { state: "same", path: job.path, stamp: stampOf(content), racy: content.racy };
  } catch {
    // The job itself meets the same fault, and reports it.
    return undefined;
  }
}
