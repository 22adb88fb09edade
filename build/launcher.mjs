#!/usr/bin/env node
/** The npm package's `sextant`: runs the bundle with the Bun that npm installed beside it. */
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const isWindows = process.platform === "win32";

/** The file that a specifier names, unless it is missing or Bun's small placeholder. */
function program(specifier) {
  try {
    const path = createRequire(import.meta.url).resolve(specifier);
    return statSync(path).size > 1e6 ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Where Bun is if npm did not run its install script, which moves it. */
function platformProgram() {
  const platform = `${isWindows ? "windows" : process.platform}-${process.arch.replace("arm64", "aarch64")}`;
  const isMusl = process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
  return program(`@oven/bun-${platform}${isMusl ? "-musl" : ""}/bin/bun${isWindows ? ".exe" : ""}`);
}

function fail(problem) {
  console.error(`Cannot start Sextant: ${problem}`);
  process.exit(1);
}

const command = [
  program("../dist/runtime/bun.exe") ??
    program("bun/bin/bun.exe") ??
    platformProgram() ??
    fail("Bun is not installed beside it; install it again without --omit=optional"),
  // Otherwise Bun would load `.env` and run `bunfig.toml`'s preload scripts from the indexed repository.
  "--no-env-file",
  `--config=${isWindows ? "NUL" : "/dev/null"}`,
  "--no-install",
  fileURLToPath(new URL("../dist/package/main.js", import.meta.url)),
  ...process.argv.slice(2),
];

const child = spawn(command[0], command.slice(1), { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`${error.message}; install it again`));
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
