/**
 * Scores look-ups in installed packages. Each is timed as a whole command, and every fifth as a new server's first.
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
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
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
const served: number[] = [];
let right = 0;
let ties = 0;

function read(...args: string[]): { found: Found[]; said: string; ms: number } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(BINARY, ["read", "--json", ...args], { cwd: root, encoding: "utf8" });
  return { found: status === 0 ? JSON.parse(stdout) : [], said: stderr.trim(), ms: performance.now() - start };
}

/** The server has opened the index, and has parsed nothing. */
async function firstCall(name: string): Promise<number> {
  const client = new Client({ name: "bench", version: "0" });
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["serve"], cwd: root, env }));
  await client.callTool({ name: "update_project", arguments: {} });
  const start = performance.now();
  await client.callTool({ name: "read_symbol_body", arguments: { name } });
  const ms = performance.now() - start;
  await client.close();
  return ms;
}

spawnSync(BINARY, ["update"], { cwd: root });
for (const { file, name, places } of cases) {
  let reply = read(name);
  if (reply.found.length > 0 && !reply.found[0]!.package) {
    ties++;
    reply = read(name, "--file", file);
  } else if (times.length % 5 === 0) served.push(await firstCall(name));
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
console.log(`server: median ${Math.round(median(served))} ms of ${served.length} first calls`);
console.log(`command: median ${Math.round(median(times))} ms, slowest ${Math.round(Math.max(...times))} ms`);
