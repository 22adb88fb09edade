/** Compiles `dist/sextant`, or the path given, from the source and the packed assets. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";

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
const ENTRIES = ["src/main.ts", "src/parse-worker.ts", "src/index-worker.ts", "src/embed-worker.ts"];

execFileSync(
  process.execPath,
  ["build", "--compile", ...ENTRIES, "--asset", "src/assets", ...FLAGS, "--outfile", process.argv[2] ?? "dist/sextant"],
  {
    cwd: join(import.meta.dirname, ".."),
    stdio: ["ignore", "ignore", "inherit"],
  },
);
