/**
 * Compiles `dist/sextant`, or the path given, from the source and the packed assets. Further arguments go to
 * `bun build`.
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const ROOT: string = join(import.meta.dirname, "..");
export const ENTRIES: string[] = [
  "src/main.ts",
  "src/parse-worker.ts",
  "src/index-worker.ts",
  "src/embed-worker.ts",
  "src/stat-worker.ts",
];

const FLAGS = [
  "--minify",
  "--splitting",
  // Bytecode halves the start-up time, and needs the ESM format.
  "--bytecode",
  "--format=esm",
  // Otherwise the binary would load `.env` and run `bunfig.toml`'s preload scripts from the indexed repository.
  "--no-compile-autoload-dotenv",
  "--no-compile-autoload-bunfig",
];

export function bunBuild(args: string[]): void {
  execFileSync(process.execPath, ["build", ...args], { cwd: ROOT, stdio: ["ignore", "ignore", "inherit"] });
}

export function compile(outfile: string, extra: string[] = [], entries: string[] = ENTRIES): void {
  bunBuild(["--compile", ...entries, "--asset", "src/assets", ...FLAGS, ...extra, "--outfile", outfile]);
}

if (import.meta.main) compile(process.argv[2] ?? "dist/sextant", process.argv.slice(3));
