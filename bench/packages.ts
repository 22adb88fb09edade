/**
 * Scores look-ups in installed packages, and times each as a new process with nothing parsed.
 *
 *     bun bench/packages.ts ROOT CASES
 *
 * CASES is what `oracles/imported.mjs` or `oracles/imported.py` printed for ROOT. Where the project has a symbol of
 * the same name, which wins, the name is asked again with the file that imports it.
 *
 * @module
 */
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BINARY, median } from "./subject.ts";

interface Case {
  file: string;
  name: string;
  places: { file: string; line: number }[];
}

interface Found {
  file: string;
  start: number;
  end: number;
  package?: string;
}

const [root, path] = process.argv.slice(2);
if (!root || !path) throw new Error("Give a project whose packages are installed, and a file of cases");
const cases = readFileSync(path, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line) as Case);
const times: number[] = [];
let right = 0;
let ties = 0;

function read(...args: string[]): { found: Found[]; said: string; ms: number } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(BINARY, ["read", "--json", ...args], { cwd: root, encoding: "utf8" });
  return { found: status === 0 ? JSON.parse(stdout) : [], said: stderr.trim(), ms: performance.now() - start };
}

spawnSync(BINARY, ["update"], { cwd: root });
for (const { file, name, places } of cases) {
  let reply = read(name);
  if (reply.found.length > 0 && !reply.found[0]!.package) {
    ties++;
    reply = read(name, "--file", file);
  }
  times.push(reply.ms);
  const holds = (found: Found): boolean =>
    places.some(({ file, line }) => file === found.file && found.start <= line && line <= found.end);
  if (reply.found.some(holds)) right++;
  else {
    const [wanted, given] = [places[0]!, reply.found[0]];
    console.log(`${name} in ${file}\n  is ${wanted.file}:${wanted.line}`);
    console.log(`  gave ${given ? `${given.file}:${given.start}` : reply.said}`);
  }
}
console.log(`${right} of ${cases.length} right, ${ties} asked with their file`);
console.log(`median ${Math.round(median(times))} ms, slowest ${Math.round(Math.max(...times))} ms`);
