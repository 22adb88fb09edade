/** Measures the binary on a copy of a folder, and prints a Markdown table. docs/benchmarks.md gives the method. */
import { appendFileSync, existsSync, statSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { wholeNumber } from "../src/cli/arguments.ts";
import { messageOf } from "../src/errors.ts";
import { timeStart, timeTools } from "./serving.ts";
import { BINARY, type Cost, type ExportedSymbol, median, Subject } from "./subject.ts";

const CALLS_PER_TOOL = 20;
/** A file that changed just before it was indexed is hashed again by every update, which is not the steady state. */
const SETTLE_MS = 3000;

function row(measure: string, value: string): void {
  console.log(`| ${measure} | ${value} |`);
}

function medianOf(costs: Cost[], key: Exclude<keyof Cost, "stdout">): number {
  return median(costs.map((cost) => cost[key]));
}

function costRow(measure: string, costs: Cost[]): void {
  const seconds = [medianOf(costs, "wallSeconds"), medianOf(costs, "cpuSeconds")];
  row(`${measure}, wall / CPU s`, seconds.map((value) => value.toFixed(2)).join(" / "));
}

/** A benchmark that did other work than it says would be worse than none. */
function update(subject: Subject, expected: number): Cost {
  const cost = subject.run("update", subject.root, "--json");
  const { updated } = JSON.parse(cost.stdout);
  if (updated !== expected) throw new Error(`An update parsed ${updated} files instead of ${expected}`);
  return cost;
}

function survey(subject: Subject): { sourceFiles: number; sourceMb: number; samples: ExportedSymbol[] } {
  const lines = subject.run("export", subject.root).stdout.split("\n").filter(Boolean);
  const records = lines.map((line) => JSON.parse(line));
  const source = records.filter(({ type, language }) => type === "file" && language !== "text");
  const sourceMb = source.reduce((sum, { file }) => sum + statSync(join(subject.root, file)).size, 0) / 1e6;
  const functions = records.filter(({ kind }) => kind === "function" || kind === "method");
  if (functions.length < 2) throw new Error("The folder has too few functions to measure; name a code project");
  const size = Math.min(functions.length, CALLS_PER_TOOL + 1);
  const samples = Array.from({ length: size }, (_, at) => functions[Math.floor((at * functions.length) / size)]);
  return { sourceFiles: source.length, sourceMb, samples };
}

async function measure(subject: Subject, runs: number): Promise<void> {
  const repeat = (body: () => Cost) => Array.from({ length: runs }, body);
  await sleep(SETTLE_MS);
  const cold = repeat(() => {
    subject.deleteIndex();
    return subject.run("index", subject.root, "--json");
  });
  const { indexPath, files, symbols } = JSON.parse(cold[0]!.stdout);
  const { sourceFiles, sourceMb, samples } = survey(subject);

  console.log("| Measure | Median |\n|---|---|");
  row("Files / symbols indexed", `${files} / ${symbols}`);
  row("Source, files / MB", `${sourceFiles} / ${sourceMb.toFixed(2)}`);
  costRow("Cold index", cold);
  row("Cold index, CPU s per MB of source", (medianOf(cold, "cpuSeconds") / sourceMb).toFixed(2));
  row("Cold index, peak memory, MB", medianOf(cold, "peakMb").toFixed(0));
  row("Index size, MB", (statSync(indexPath).size / 1e6).toFixed(1));
  const idle = repeat(() => update(subject, 0));
  costRow("No-op update", idle);

  const starts: number[] = [];
  while (starts.length < runs) starts.push(await timeStart(subject));
  row("Spawn to `tools/list`, ms", median(starts).toFixed(0));
  for (const [tool, ms] of Object.entries(await timeTools(subject, samples))) row(`\`${tool}\`, ms`, ms.toFixed(1));

  const edited = join(subject.root, samples[samples.length >> 1]!.file);
  const edits = repeat(() => {
    appendFileSync(edited, "\n");
    return update(subject, 1);
  });
  costRow("One-file update", edits);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { runs: { type: "string" }, workers: { type: "string" } },
    allowPositionals: true,
  });
  const [folder] = positionals;
  if (positionals.length !== 1 || !statSync(folder!, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error("Name one folder: npm run bench -- FOLDER [--runs N] [--workers N]");
  }
  if (!existsSync(BINARY)) throw new Error(`There is no binary at ${BINARY}; run "npm run build", or set SEXTANT`);
  const runs = wholeNumber("runs", values.runs) ?? 5;
  const workers = wholeNumber("workers", values.workers) ?? 2;
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]!.toFixed(1)}`;
  console.log(`${machine}; ${workers} workers, ${runs} runs\n`);
  const subject = new Subject(folder!, workers);
  try {
    await measure(subject, runs);
  } finally {
    subject.delete();
  }
}

await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
