/**
 * Counts the tokens that an agent spends on three kinds of task, with Sextant and without it:
 * `npx bun bench/tokens/run.ts <tools folder> <project>...`. docs/tokens.md gives the method.
 *
 * Each project needs its truth file from bench/oracles beside it, as `<project>.json`. The tools folder receives the
 * tokenizer, the peer, the peer's replies (which later runs reuse) and a transcript of every exchange.
 *
 * @module
 */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { realLocation, within } from "../../src/project/disk.ts";
import { OFFLINE } from "../peers/contenders.ts";
import { BINARY, Subject } from "../subject.ts";
import { type Measurement, tables } from "./report.ts";
import { codegraph, codegraphOptIn, connect, type Server, type Strategy, sextant } from "./servers.ts";
import { type Exchange, ripgrep, wholeFiles } from "./shell.ts";
import { answers, drawTasks, type Task } from "./tasks.ts";

const PACKAGES = ["@colbymchenry/codegraph@1.6.1", "gpt-tokenizer@4.1.2"];

/** One method's exchanges for each task of a project. */
interface Run {
  method: string;
  schema: string;
  exchanges: Exchange[][];
}

const [tools, ...projects] = process.argv.slice(2).map((path) => resolve(path));
if (
  !tools ||
  projects.length === 0 ||
  within(realLocation(join(import.meta.dirname, "../..")), realLocation(tools)) !== undefined
) {
  console.error("Usage: bun bench/tokens/run.ts <tools folder outside the checkout> <project>...");
  process.exit(2);
}
const peer = join(tools, `node_modules/@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`);
if (!existsSync(peer)) {
  mkdirSync(tools, { recursive: true });
  const flags = ["--prefix", tools, "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact"];
  execFileSync("npm", ["install", ...flags, ...PACKAGES], { stdio: ["ignore", "ignore", "inherit"] });
}
const { countTokens }: { countTokens(text: string): number } = createRequire(join(tools, "package.json"))(
  "gpt-tokenizer/encoding/o200k_base",
);

async function play(method: string, server: Server, strategy: Strategy, tasks: Task[], root: string): Promise<Run> {
  try {
    const exchanges: Exchange[][] = [];
    for (const task of tasks) exchanges.push(await strategy(server, task, root));
    return { method, schema: server.schema, exchanges };
  } finally {
    await server.close();
  }
}

async function peerRuns({ root, env: { HOME } }: Subject, tasks: Task[]): Promise<Run[]> {
  const key = createHash("sha256").update(JSON.stringify([PACKAGES, OFFLINE, tasks, `${codegraph}${codegraphOptIn}`]));
  const saved = join(tools!, `peer-${key.digest("hex").slice(0, 16)}.json`);
  if (existsSync(saved)) return JSON.parse(readFileSync(saved, "utf8"));
  const env = { ...OFFLINE, HOME: HOME!, PATH: process.env.PATH ?? "" };
  execFileSync(peer, ["init", "-y", "."], { cwd: root, env, stdio: "ignore" });
  const serve = (extra = {}) => connect(peer, ["serve", "--mcp"], root, { ...env, ...extra });
  const optIn = { CODEGRAPH_MCP_TOOLS: "search,node" };
  const runs = [
    await play("codegraph", await serve(), codegraph, tasks, root),
    await play("codegraph, opt-in tools", await serve(optIn), codegraphOptIn, tasks, root),
  ];
  writeFileSync(saved, JSON.stringify(runs));
  return runs;
}

async function measure(project: string): Promise<Measurement[]> {
  const subject = new Subject(project, 1);
  try {
    const { root, env } = subject;
    const tasks = drawTasks(root, `${project}.json`);
    subject.run("index", root);
    const serve = (...flags: string[]) => connect(BINARY, ["serve", root, ...flags], root, env);
    const runs: Run[] = [
      await play("Sextant", await serve(), sextant, tasks, root),
      await play("Sextant, core", await serve("--tools", "core"), sextant, tasks, root),
      { method: "whole files", schema: "", exchanges: tasks.map((task) => wholeFiles(root, task)) },
      { method: "ripgrep", schema: "", exchanges: tasks.map((task) => ripgrep(root, task, false)) },
      { method: "ripgrep, lean", schema: "", exchanges: tasks.map((task) => ripgrep(root, task, true)) },
      ...(await peerRuns(subject, tasks)),
    ];
    const transcript: object[] = [];
    const measurements = runs.flatMap(({ method, schema, exchanges }) => {
      const schemaTokens = countTokens(schema);
      if (schema)
        console.error(`${basename(project)}, ${tasks.length} tasks: ${method}: schema of ${schemaTokens} tokens`);
      return tasks.map((task, i): Measurement => {
        const own = exchanges[i]!;
        const text = own.map(({ reply }) => reply).join("\n");
        const measurement: Measurement = {
          method,
          kind: task.kind === "find" && task.isReworded ? "reworded" : task.kind,
          project: basename(project),
          task: `${basename(project)} ${i}`,
          tokens: own.reduce((sum, { request, reply }) => sum + countTokens(request) + countTokens(reply), 0),
          schemaTokens,
          trips: own.length,
          missed: method !== "whole files" && !answers(root, task, text, method.startsWith("codegraph")),
        };
        transcript.push({ ...measurement, asked: task, exchanges: own });
        return measurement;
      });
    });
    writeFileSync(join(tools!, `transcript-${basename(project)}.json`), JSON.stringify(transcript, null, 1));
    return measurements;
  } finally {
    subject.delete();
  }
}

const measurements: Measurement[] = [];
for (const project of projects) measurements.push(...(await measure(project)));
console.log(tables(measurements, "ripgrep", "Sextant"));
