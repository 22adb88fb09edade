/**
 * Times a server's warm look-up in a large generated project, at rest and after an edit.
 *
 * Usage: bun bench/look-up.ts [files]
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StressProject } from "./stress-project.ts";
import { BINARY, median } from "./subject.ts";

const FILES_PER_FOLDER = 30;
const WARM_UPS = 20;
const ROUNDS = 40;
/** An agent thinks between its calls. */
const PAUSE_MS = 100;

const files = Number(process.argv[2] ?? 30_000);
const project = new StressProject(0, 0);
const client = new Client({ name: "sextant-bench", version: "0" });

function write(file: number, name: string): void {
  const folder = join(project.root, `p${Math.floor(file / FILES_PER_FOLDER)}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `m${file}.py`), `def ${name}():\n    pass\n`);
}

/** The median time of looking up the name that each round gives. */
async function timed(rounds: number, nameFor: (file: number) => string): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await sleep(PAUSE_MS);
    const name = nameFor(Math.floor((round * files) / rounds));
    const startedAt = performance.now();
    const { content } = await client.callTool({ name: "read_symbol_body", arguments: { name } });
    times.push(performance.now() - startedAt);
    if (!JSON.stringify(content).includes(`def ${name}()`)) throw new Error(`${name}: ${JSON.stringify(content)}`);
  }
  return Number(median(times).toFixed(1));
}

try {
  for (let file = 0; file < files; file++) write(file, `first_${file}`);
  project.run("index");
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["serve", project.root], env: project.env }));
  await timed(WARM_UPS, (file) => `first_${file}`);
  const atRestMs = await timed(ROUNDS, (file) => `first_${file}`);
  const afterEditMs = await timed(ROUNDS, (file) => {
    write(file, `second_${file}`);
    return `second_${file}`;
  });
  console.log(JSON.stringify({ files, atRestMs, afterEditMs }));
} finally {
  await client.close();
  project.delete();
}
