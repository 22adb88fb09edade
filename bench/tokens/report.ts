/** Turns the token benchmark's measurements into Markdown tables. */
import { median } from "../subject.ts";

const TASKS_PER_SCHEMA = 20;
const KINDS = ["find", "reworded", "outline", "callers"] as const;

export interface Measurement {
  method: string;
  kind: (typeof KINDS)[number];
  project: string;
  /** The same for every method's try at one task. */
  task: string;
  tokens: number;
  schemaTokens: number;
  trips: number;
  missed: boolean;
}

/** Every method against the baseline, then one method against it in each project. */
export function tables(measurements: Measurement[], baseline: string, subject: string): string {
  const costs = (method: string, kind: string, project?: string) =>
    measurements
      .filter((one) => one.method === method && one.kind === kind && one.project === (project ?? one.project))
      .map(({ tokens, schemaTokens }) => tokens + schemaTokens / TASKS_PER_SCHEMA);
  const ratio = (method: string, kind: string, project?: string) =>
    (median(costs(method, kind, project)) / median(costs(baseline, kind, project))).toFixed(2);

  const byMethod = KINDS.flatMap((kind) => {
    const chosen = measurements.filter((one) => one.kind === kind);
    return [...Map.groupBy(chosen, ({ method }) => method)].map(([method, group]) => {
      const charged = costs(method, kind);
      const sizes = [median(group.map(({ tokens }) => tokens)), median(charged), sum(charged) / charged.length];
      const [tokens, withSchema, mean] = sizes.map((size) => Math.round(size).toLocaleString("en"));
      const misses = `${group.filter(({ missed }) => missed).length} of ${group.length}`;
      return [
        kind,
        method,
        tokens,
        withSchema,
        ratio(method, kind),
        mean,
        sum(group.map(({ trips }) => trips)),
        misses,
      ];
    });
  });
  const projects = [...new Set(measurements.map(({ project }) => project))];
  const byProject = projects.map((project) => [project, ...KINDS.map((kind) => ratio(subject, kind, project))]);
  return [
    table(["Task", "Method", "Tokens", "With schema", "Ratio", "Mean", "Calls", "Misses"], 2, byMethod),
    table(["Project", ...KINDS], 1, byProject),
  ].join("\n\n");
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The columns after the first `labels` hold numbers. */
function table(headings: string[], labels: number, rows: unknown[][]): string {
  const rule = `|${headings.map((_, column) => (column < labels ? "---" : "--:")).join("|")}|`;
  const [head, ...body] = [headings, ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return [head, rule, ...body].join("\n");
}
