/**
 * Scores `trace` on random pairs that a compiler's calls connect in two to six hops.
 *
 *     npx bun bench/trace.ts FOLDER TRUTH.json [PAIRS] [SEED]
 *
 * The truth file comes from `bench/oracles`. A proven call is false if the compiler has no such call on that line, and
 * unjudged if the compiler could not resolve a call there. Other hops are counted by role, and listed to be read.
 *
 * @module
 */
import { readFileSync } from "node:fs";
import { median, Subject } from "./subject.ts";

interface Site {
  from: string;
  to: string;
  line: number;
}

interface Step {
  symbol: string | null;
  file: string;
  line: number;
  role: string;
  confidence: string;
}

const [folder, truthFile, wanted = "100", seed = "1"] = process.argv.slice(2);
if (!folder || !truthFile) throw new Error("Usage: npx bun bench/trace.ts FOLDER TRUTH.json [PAIRS] [SEED]");
const truth: { calls: Site[]; unresolved: Site[] } = JSON.parse(readFileSync(truthFile, "utf8"));
const callsFrom = Map.groupBy(truth.calls, ({ from }) => from);
const unjudged = new Set(truth.unresolved.map(({ from, line }) => `${from} ${line}`));

function pairsFrom(from: string): { from: string; to: string; hops: number }[] {
  const distances = new Map([[from, 0]]);
  for (const [at, hops] of distances) {
    for (const { to } of hops < 6 ? (callsFrom.get(at) ?? []) : []) if (!distances.has(to)) distances.set(to, hops + 1);
  }
  return [...distances].flatMap(([to, hops]) => (hops >= 2 ? { from, to, hops } : []));
}

const pairs = [...callsFrom.keys()].filter((from) => !from.endsWith("#")).flatMap(pairsFrom);
const subject = new Subject(folder, 1);
const tally: Record<string, number> = { pairs: 0, found: 0, proven: 0, longer: 0, false: 0 };
const count = (what: string) => (tally[what] = (tally[what] ?? 0) + 1);
const addressOf = ({ file, symbol }: Step) => `${file}#${symbol ?? ""}`;
const times: number[] = [];
let state = Number(seed);
try {
  subject.run("index");
  while (times.length < Number(wanted) && pairs.length > 0) {
    state = (state * 48271) % 2147483647;
    const { from, to, hops } = pairs.splice(state % pairs.length, 1)[0]!;
    const start = performance.now();
    const { paths }: { paths: Step[][] } = JSON.parse(subject.run("trace", from, to, "--json").stdout);
    times.push(performance.now() - start);
    count("pairs");
    if (paths[0]) count("found");
    if (paths[0]?.every(({ confidence }) => confidence !== "AMBIGUOUS")) count("proven");
    else console.log(`${paths[0] ? "unproven" : "missed"}\t${from} -> ${to}`);
    if (paths[0] && paths[0].length - 1 > hops) count("longer");
    for (const path of paths) for (let at = 1; at < path.length; at++) judge(path[at - 1]!, path[at]!);
  }
} finally {
  subject.delete();
}
console.log(JSON.stringify({ ...tally, medianMs: Math.round(median(times)) }));

function judge(step: Step, next: Step): void {
  const [from, to] = [addressOf(step), addressOf(next)];
  const isTrue = callsFrom.get(from)?.some((call) => call.to === to && call.line === step.line);
  const asCall = isTrue ? "true" : unjudged.has(`${from} ${step.line}`) ? "unjudged" : "false";
  const verdict = step.confidence === "AMBIGUOUS" ? "guess" : step.role === "call" ? asCall : step.role;
  count(verdict);
  if (verdict !== "true") console.log(`${verdict}\t${from}:${step.line} -> ${to}`);
}
