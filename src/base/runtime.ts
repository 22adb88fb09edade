/** What really differs between runtimes. */
interface BunGlobal {
  unsafe: { setJITPolicy(scale: number): void };
  zstdDecompressSync(bytes: Uint8Array): Buffer<ArrayBuffer>;
  CryptoHasher: { new (algorithm: string): Hasher; hash(algorithm: string, data: string | Uint8Array): Buffer };
}

export interface Hasher {
  update(data: string | Uint8Array): Hasher;
  digest(encoding: "hex"): string;
}

const bun = (globalThis as { Bun?: BunGlobal }).Bun;

export const isBun: boolean = bun !== undefined;

/** Whether this is the single binary, whose modules live in a virtual folder (`~BUN` on Windows). */
export const isCompiled: boolean = /^file:\/\/\/(\$bunfs|B:\/(~|%7E)BUN)\//i.test(import.meta.url);

/** The program and leading arguments that start this Sextant again, from any folder. */
export function selfCommand(): string[] {
  if (isCompiled) return [process.execPath];
  // Plain Bun would load `.env` and run `bunfig.toml`'s preload scripts from the indexed repository.
  const nothing = process.platform === "win32" ? "NUL" : "/dev/null";
  const flags = isBun ? ["--no-env-file", `--config=${nothing}`, "--no-install"] : ["run", "-A"];
  return [process.execPath, ...flags, process.argv[1]!];
}

/** How far the heap may grow before what has survived is collected too. */
const OLD_GROWTH = { factor: 1.25, bytes: 20_000_000 };

/**
 * Frees a thread's garbage between pieces of work, when next to nothing new is alive and collecting is cheap.
 * JavaScriptCore paces itself by the machine's memory, so a busy thread whose live heap is 10 MB would otherwise grow
 * to 150 MB.
 */
export class Collector {
  readonly #period: number;
  #work = 0;
  /** The heap's size after the last full collection. */
  #settled: number | undefined;

  /** It collects after each `period` of work. */
  constructor(period: number) {
    this.#period = period;
  }

  afterWork(amount: number): void {
    this.#work += amount;
    if (!bun || this.#work < this.#period) return;
    this.#work = 0;
    const jsc = process.getBuiltinModule("bun:jsc") as Record<"edenGC" | "fullGC", () => number>;
    const size = jsc.edenGC();
    this.#settled ??= size;
    if (size > this.#settled * OLD_GROWTH.factor + OLD_GROWTH.bytes) this.#settled = jsc.fullGC();
  }
}

type Signature = { args: string[]; returns: string };

/** Functions of Linux's C library, which is loaded already. Throws under Deno, and on other systems. */
export function systemCalls<Name extends string>(
  signatures: Record<Name, Signature>,
): Record<Name, (...args: (number | Uint8Array)[]) => number> {
  const ffi = process.getBuiltinModule("bun:ffi") as { dlopen(library: string, symbols: object): { symbols: never } };
  // musl answers to this name too.
  return ffi.dlopen("libc.so.6", signatures).symbols;
}

/** How much longer than usual code must run before it is compiled, in a command that may have little to do. */
const RELUCTANCE = 12;

/** JavaScriptCore compiles for a long life. In a command that has little to do, that was a third of the CPU time. */
export function expectLittleWork(): void {
  bun?.unsafe.setJITPolicy(RELUCTANCE);
}

export function expectMuchWork(): void {
  bun?.unsafe.setJITPolicy(1);
}

/** JavaScriptCore's settings for an indexing command, in which every thread warms up once and then ends. */
const SHORT_RUN = {
  // Much of a language's rules runs too seldom to repay even the lower tiers.
  thresholdForJITAfterWarmUp: 1500,
  thresholdForOptimizeAfterWarmUp: 3000,
  thresholdForOptimizeAfterLongWarmUp: 3000,
  thresholdForOptimizeSoon: 3000,
  // The top tiers repay their cost only for the hottest code of a large project.
  thresholdForFTLOptimizeAfterWarmUp: 5_000_000,
  thresholdForFTLOptimizeSoon: 100_000,
  thresholdForOMGOptimizeAfterWarmUp: 300_000,
  // A rare branch then costs a few exits from optimised code, instead of another compilation.
  osrExitCountForReoptimization: 1000,
  osrExitCountForReoptimizationFromLoop: 50,
  // Memory that a collection frees is needed again at once.
  decommitUnusedMarkedBlockPages: 0,
  // The cores are busy already, so a collector's own threads only add hand-overs.
  useConcurrentGC: 0,
  numberOfGCMarkers: 1,
  useWarmUpMarkedBlocks: 0,
};

/**
 * Starts this process again with those settings, which only the environment can give. It returns where that does not
 * apply, and where the engine has been given any setting already. Bun exits on a name that its engine lacks, and these
 * are known only on Linux.
 */
export function restartForShortRun(): void {
  const env = shortRunEnvironment();
  if (env) process.execve?.(process.execPath, [process.argv0, ...process.argv.slice(2)], env);
}

/** For a run of a few files. The parser and SQLite would reach their top tier just as it ends, at a quarter of its cost. */
const BRIEF_RUN = { ...SHORT_RUN, thresholdForOMGOptimizeAfterWarmUp: 3_000_000 };

/** For a child that is to start with those settings. Undefined where they do not apply. */
export function shortRunEnvironment(isBrief = false): NodeJS.ProcessEnv | undefined {
  const isTuned = Object.keys(process.env).some((name) => name.startsWith("BUN_JSC_"));
  if (!isCompiled || process.platform !== "linux" || isTuned) return undefined;
  const settings = Object.entries(isBrief ? BRIEF_RUN : SHORT_RUN).map(([name, value]) => [
    `BUN_JSC_${name}`,
    String(value),
  ]);
  return { ...process.env, ...Object.fromEntries(settings) };
}

// Under Bun, loading `node:crypto` and `node:zlib` takes 25 ms, which every command would pay.

export function sha256(data: string | Uint8Array): Buffer {
  return (
    bun?.CryptoHasher.hash("sha256", data) ??
    process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest()
  );
}

export function createHash(algorithm: "sha1" | "sha256"): Hasher {
  return bun ? new bun.CryptoHasher(algorithm) : process.getBuiltinModule("node:crypto").createHash(algorithm);
}

export function unzstd(bytes: Uint8Array): Buffer<ArrayBuffer> {
  return (bun ?? process.getBuiltinModule("node:zlib")).zstdDecompressSync(bytes);
}
