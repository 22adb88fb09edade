/**
 * Soaks a watching server in calls and edits, and checks its memory, its answers and its idle CPU time. Linux only.
 * It fails on a wrong answer, on memory that grows by over 15% from the third fifth of the run to the last, or on over
 * 0.5% of a core when idle.
 *
 * Usage: bun bench/soak.ts [calls]
 */
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, median } from "./subject.ts";

const FILES = 30;
const SAMPLES = 100;
/** From the third fifth of the run to the last, by when the compilers have warmed up. */
const MAX_GROWTH = 1.15;
const IDLE_SECONDS = 10;
const MAX_IDLE_SHARE = 0.005;

export interface Soak {
  wrong: string[];
  /** The median resident size in each fifth of the run. */
  residentMb: number[];
  idleCpuMs: number;
}

export async function soak(calls: number, idleSeconds: number): Promise<Soak> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sextant-soak-")));
  const root = join(scratch, "project");
  mkdirSync(root);
  writeFileSync(join(root, "base.py"), "def shared(value):\n    return value\n");
  const write = (index: number, name: string): string => {
    const file = `m${index % FILES}.py`;
    writeFileSync(join(root, file), `from base import shared\n\ndef ${name}(value):\n    return shared(value)\n`);
    return file;
  };
  for (let index = 0; index < FILES; index++) write(index, `first_${index}`);

  const client = new Client({ name: "soak", version: "0" });
  const env = { HOME: join(scratch, "home") };
  const transport = new StdioClientTransport({ command: BINARY, args: ["serve", "--watch", root], env });
  try {
    await client.connect(transport);
    const proc = (name: string): string => readFileSync(`/proc/${transport.pid}/${name}`, "utf8");
    const wrong: string[] = [];
    const fifths: number[][] = [[], [], [], [], []];
    for (let done = 0, edit = 0; done < calls; edit++) {
      const name = `step_${edit}`;
      const file = write(edit, name);
      const round: [string, Record<string, unknown>][] = [
        ["get_symbol", { name }],
        ["read_symbol_body", { name, file }],
        ["list_outline", { file }],
        ["search_code", { query: name }],
        ["find_dependencies", { target: "shared", limit: FILES }],
        ["find_references", { name }],
        ["find_text", { pattern: name }],
        ["get_line_range", { file, start: 1, end: 4 }],
        ["find_by_keyword", { query: name }],
        ["read_symbol_body", { name }],
      ];
      for (const [tool, args] of round) {
        const { content, isError } = await client.callTool({ name: tool, arguments: args });
        if (isError || !JSON.stringify(content).includes(name)) wrong.push(`${tool}: ${JSON.stringify(content)}`);
        if (done < calls && done % Math.ceil(calls / SAMPLES) === 0) {
          fifths[Math.floor((5 * done) / calls)]!.push(Number(/VmRSS:\s*(\d+)/.exec(proc("status"))![1]) / 1000);
        }
        done++;
      }
    }
    const cpuMs = (): number => {
      const fields = proc("stat").split(") ")[1]!.split(" ");
      return (Number(fields[11]) + Number(fields[12])) * 10;
    };
    // The runtime goes on collecting garbage for a while after the last call.
    await sleep(idleSeconds * 2500);
    const before = cpuMs();
    await sleep(idleSeconds * 1000);
    return { wrong, residentMb: fifths.map((sizes) => Math.round(median(sizes))), idleCpuMs: cpuMs() - before };
  } finally {
    await client.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

if (import.meta.main) {
  const calls = Number(process.argv[2] ?? 10_000);
  const { wrong, residentMb, idleCpuMs } = await soak(calls, IDLE_SECONDS);
  console.log(`${calls} calls, ${wrong.length} wrong`, ...wrong.slice(0, 3));
  console.log(`Resident MB by fifth: ${residentMb.join(", ")}`);
  console.log(`Idle: ${idleCpuMs} ms of CPU in ${IDLE_SECONDS} s`);
  const isFlat = residentMb[4]! <= residentMb[2]! * MAX_GROWTH;
  if (wrong.length > 0 || !isFlat || idleCpuMs > IDLE_SECONDS * 1000 * MAX_IDLE_SHARE) process.exit(1);
}
