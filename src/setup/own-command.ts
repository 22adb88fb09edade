/** How another program starts this copy of Sextant. */
import { realpathSync } from "node:fs";
import { basename } from "node:path";

/** The program and its leading arguments, with absolute paths: desktop clients do not get the shell's PATH. */
export function ownCommand(): string[] {
  const isCompiled = /\/(\$bunfs|~BUN|%7EBUN)\//i.test(import.meta.url);
  if (isCompiled) return [process.execPath];
  if ("Deno" in globalThis && !/^deno/i.test(basename(process.execPath))) return [process.execPath];
  const script = realpathSync(process.argv[1]!);
  if ("Deno" in globalThis) return [process.execPath, "run", "-A", script];
  // Bun would otherwise load the `.env` and run the `bunfig.toml` of whichever project it is started in.
  const isolated = ["--no-env-file", `--config=${process.platform === "win32" ? "NUL" : "/dev/null"}`];
  return [process.execPath, ...("Bun" in globalThis ? isolated : []), script];
}
