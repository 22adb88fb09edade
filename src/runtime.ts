/** What really differs between runtimes. */
interface BunGlobal {
  gc(synchronously: boolean): void;
}

const bun = (globalThis as { Bun?: BunGlobal }).Bun;

export const isBun: boolean = bun !== undefined;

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
  const isCompiled = import.meta.url.includes("$bunfs");
  if (!isCompiled || process.env.BUN_JSC_useFTLJIT !== undefined) return;
  process.execve?.(process.execPath, [process.execPath, ...process.argv.slice(2)], {
    ...process.env,
    BUN_JSC_useFTLJIT: "0",
  });
}
