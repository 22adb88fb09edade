/** What really differs between runtimes. */
interface BunGlobal {
  gc(synchronously: boolean): void;
  zstdDecompressSync(bytes: Uint8Array): Buffer<ArrayBuffer>;
  CryptoHasher: { hash(algorithm: string, data: string | Uint8Array): Buffer };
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

/**
 * Frees this thread's garbage now. JavaScriptCore paces itself by the machine's memory, so a busy thread whose live
 * heap is 10 MB would otherwise grow to 150 MB.
 */
export function collectGarbage(): void {
  bun?.gc(true);
}

/**
 * Starts this process again without JavaScriptCore's top compiler tier, which only the environment can switch off.
 * In an indexing run every thread warms up once and then ends, and that tier spends a sixth of the CPU time on code
 * that never pays it back. Starting again costs about 10 ms. Returns where it does not apply.
 */
export function restartForShortRun(): void {
  if (!isCompiled || process.platform === "win32" || process.env.BUN_JSC_useFTLJIT !== undefined) return;
  process.execve?.(process.execPath, [process.execPath, ...process.argv.slice(2)], {
    ...process.env,
    BUN_JSC_useFTLJIT: "0",
  });
}

// Under Bun, loading `node:crypto` and `node:zlib` takes 25 ms, which every command would pay.

export function sha256(data: string | Uint8Array): Buffer {
  return (
    bun?.CryptoHasher.hash("sha256", data) ??
    process.getBuiltinModule("node:crypto").createHash("sha256").update(data).digest()
  );
}

export function unzstd(bytes: Uint8Array): Buffer<ArrayBuffer> {
  return (bun ?? process.getBuiltinModule("node:zlib")).zstdDecompressSync(bytes);
}
