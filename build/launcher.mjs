#!/usr/bin/env node
/** The npm package's `sextant`: runs the bundle with the Bun that npm installed beside it. */
import { spawn } from "node:child_process";
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const isWindows = process.platform === "win32";

/** Bun's install script moves the program out of its platform's package, but npm may not have run that script. */
function findBun() {
  const require = createRequire(createRequire(import.meta.url).resolve("bun/package.json"));
  const platform = `${isWindows ? "windows" : process.platform}-${process.arch.replace("arm64", "aarch64")}`;
  const isMusl = () => process.platform === "linux" && !process.report.getReport().header.glibcVersionRuntime;
  const program = (specifier) => {
    try {
      const path = require.resolve(specifier);
      // A small file is the placeholder.
      return statSync(path).size > 1e6 ? path : undefined;
    } catch {
      return undefined;
    }
  };
  return (
    program("./bin/bun.exe") ??
    program(`@oven/bun-${platform}${isMusl() ? "-musl" : ""}/bin/bun${isWindows ? ".exe" : ""}`) ??
    fail("its runtime is not installed; install it again without --omit=optional")
  );
}

function fail(problem) {
  console.error(`Cannot start Sextant: ${problem}`);
  process.exit(1);
}

const command = [
  findBun(),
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
