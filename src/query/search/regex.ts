/**
 * Runs a user's regular expression over texts, and stops it when time is up, however it backtracks.
 *
 * V8 can interrupt a running expression, so `node:vm`'s timeout does it. Bun's engine cannot, not even by ending
 * a worker, so there the expression runs in a child process.
 *
 * @module
 */

import { spawn } from "node:child_process";
import { runInNewContext } from "node:vm";
import { codeOf, SextantError } from "../../base/errors.ts";
import { isBun, selfCommand } from "../../base/runtime.ts";
import { type Position, positionsIn } from "./line-matches.ts";
import type { Reading } from "./patterns.ts";

/** Where the system's libraries are not in their usual place, the binary cannot start without these. */
const LOADER_VARIABLE = /^(LD|DYLD|NIX_LD)(_|$)/;

/** The first match on each line, for each text that was finished in time. */
export async function matchLines(reading: Reading, texts: string[], timeoutMs: number): Promise<Position[][]> {
  return (isBun ? inChild : inContext)(reading, texts, timeoutMs);
}

function inContext(reading: Reading, texts: string[], timeout: number): Position[][] {
  const results: Position[][] = [];
  const work = () => {
    for (const text of texts) results.push(positionsIn(reading, text, (line, expression) => line.search(expression)));
  };
  try {
    runInNewContext("work()", { work }, { timeout });
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
  }
  return results;
}

async function inChild({ expression, wide }: Reading, texts: string[], timeout: number): Promise<Position[][]> {
  const expressions = [expression, wide ?? []].flat().map(({ source, flags }) => [source, flags]);
  const [program, ...leading] = selfCommand();
  const loader = Object.entries(process.env).filter(([name]) => LOADER_VARIABLE.test(name));
  const child = spawn(program!, [...leading, "--match-lines"], {
    // Bun ends the child if this process dies first.
    env: { ...Object.fromEntries(loader), BUN_FEATURE_FLAG_NO_ORPHANS: "1" },
    cwd: "/",
  });
  let [output, said] = ["", ""];
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    output += chunk;
  });
  child.stderr.on("data", (chunk) => {
    said += chunk;
  });
  // A child that ends before it has read everything is reported below.
  child.stdin.on("error", () => {}).end(JSON.stringify({ expressions, texts }));
  const timer = setTimeout(() => child.kill("SIGKILL"), timeout);
  const cause = await new Promise<string | undefined>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (status, signal) => {
      resolve(status === 0 || child.killed ? undefined : (signal ?? (said.trim().slice(0, 200) || `status ${status}`)));
    });
  });
  clearTimeout(timer);
  if (cause !== undefined && output === "") {
    throw new SextantError(`Cannot start the process that runs regular expressions (${cause}); search for plain text`);
  }
  if (cause !== undefined) {
    throw new SextantError(`Cannot run the regular expression (${cause}); simplify it, or search for plain text`);
  }
  // The first line says that it has started, and what follows the last line end is unfinished.
  const finished = output.split("\n").slice(1, -1);
  return finished.map((line) => JSON.parse(line) as Position[]);
}
