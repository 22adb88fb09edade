/** Turns the token benchmark's measurements into a Markdown table. */
import { median } from "../subject.ts";
import type { Task } from "./tasks.ts";

const TASKS_PER_SCHEMA = 20;

export interface Measurement {
  method: string;
  kind: Task["kind"];
  /** The same for every method's try at one task. */
  task: string;
  tokens: number;
  schemaTokens: number;
  trips: number;
  missed: boolean;
}

export function table(measurements: Measurement[], reference: string): string {
  const ours = new Map(measurements.filter(({ method }) => method === reference).map((one) => [one.task, one]));
  const charged = ({ tokens, schemaTokens }: Measurement) => tokens + schemaTokens / TASKS_PER_SCHEMA;
  const lines = [
    "| Task | Method | Tokens | With schema | Ratio | Ratio with schema | Round trips | Misses |",
    "|---|---|--:|--:|--:|--:|--:|--:|",
  ];
  for (const kind of ["find", "outline", "callers", "all"]) {
    const chosen = measurements.filter((one) => kind === "all" || one.kind === kind);
    for (const [method, group] of Map.groupBy(chosen, (one) => one.method)) {
      const costs = [({ tokens }: Measurement) => tokens, charged];
      const cells = [
        kind,
        method,
        ...costs.map((cost) => Math.round(median(group.map(cost))).toLocaleString("en")),
        ...costs.map((cost) => median(group.map((one) => cost(one) / cost(ours.get(one.task)!))).toFixed(2)),
        group.reduce((sum, { trips }) => sum + trips, 0),
        `${group.filter(({ missed }) => missed).length} of ${group.length}`,
      ];
      lines.push(`| ${cells.join(" | ")} |`);
    }
  }
  return lines.join("\n");
}
