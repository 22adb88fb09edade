/** Collects the figures, and prints their medians beside the targets as a Markdown table. */
import type { CorpusName } from "../corpus.ts";
import { median } from "../subject.ts";
import { FLOOR, SEXTANT } from "./contenders.ts";
import { COLBY, OPTAVE } from "./install.ts";

/** In the table's order, each with its decimal places. */
const MEASURES = {
  Files: 0,
  Symbols: 0,
  "Cold index, CPU s": 2,
  "Cold index, wall s": 2,
  "No-op update, CPU s": 3,
  "No-op update, wall s": 3,
  "One-file update, CPU s": 3,
  "One-file update, wall s": 3,
  "Spawn to `tools/list`, ms": 0,
  "Peak memory, MB": 0,
  "Index size, MB": 1,
  "Cold index, MB written": 1,
  "Bytes written for each one kept": 2,
  "Warm `read_symbol_body`, ms": 1,
  "Warm `list_outline`, ms": 1,
  "First `read_symbol_body` of a file, ms": 1,
  "First `list_outline` of a file, ms": 1,
  "One sweep, ms": 1,
  "`find_dependencies` beyond the sweep, ms": 1,
  "The same after 200 more calls, ms": 1,
  "`resolve_edit_target` beyond the sweep, ms": 1,
  "`search_code` beyond the sweep, ms": 1,
  "An edit to the next right answer, ms": 1,
  "The same for a server's first edit, ms": 1,
  "`find_dependencies`, ms": 1,
  "`resolve_edit_target`, ms": 1,
  "`search_code`, ms": 1,
  "`find_by_keyword`, ms": 1,
  "`find_symbol`, ms": 1,
  "`get_symbol`, ms": 1,
  "`find_text`, ms": 1,
  "`get_line_range`, ms": 1,
};

export type Measure = keyof typeof MEASURES;

interface Target {
  /** With none, the ratio is only shown. */
  most?: number;
  /** Makes it a ratio to the least of these contenders. */
  of?: string[];
}

export type Targets = Partial<Record<Measure, Target[]>>;

const PEERS = [COLBY.name, OPTAVE.name];
const DJANGO_COLD = [
  { most: 0.5, of: [COLBY.name] },
  { most: 1, of: [OPTAVE.name] },
  { most: 2.2, of: [FLOOR] },
];
const COLD = [{ most: 0.5, of: [COLBY.name] }, { of: [FLOOR] }];
const WRITES: Targets = { "Bytes written for each one kept": [{ most: 3 }] };
const APPLICATION: Targets = { ...WRITES, "Cold index, CPU s": COLD, "Cold index, wall s": COLD };

const DJANGO: Targets = {
  ...WRITES,
  "Cold index, CPU s": DJANGO_COLD,
  "Cold index, wall s": DJANGO_COLD,
  "No-op update, CPU s": [{ most: 0.2, of: PEERS }],
  "One-file update, CPU s": [{ most: 0.3, of: PEERS }],
  "Spawn to `tools/list`, ms": [{ most: 0.15, of: PEERS }],
  "Peak memory, MB": [{ most: 250 }],
  "Index size, MB": [{ most: 25 }],
  "Warm `read_symbol_body`, ms": [{ most: 5 }],
  "Warm `list_outline`, ms": [{ most: 5 }],
  "One sweep, ms": [{ most: 25 }],
  "`find_dependencies` beyond the sweep, ms": [{ most: 5 }],
  "An edit to the next right answer, ms": [{ most: 80 }],
};

export const TARGETS: Record<CorpusName | "folder", Targets> = {
  django: DJANGO,
  go: {
    ...APPLICATION,
    "`resolve_edit_target` beyond the sweep, ms": [{ most: 100 }],
    "`search_code` beyond the sweep, ms": [{ most: 100 }],
  },
  mealie: APPLICATION,
  "uptime-kuma": APPLICATION,
  memos: APPLICATION,
  folder: {
    ...Object.fromEntries(
      Object.entries(DJANGO).map(([measure, targets]) => [measure, targets.flatMap(({ of }) => (of ? { of } : []))]),
    ),
    ...WRITES,
  },
};

export class Results {
  readonly #figures: { measure: Measure; contender: string; value: number }[] = [];

  add(measure: Measure, contender: string, value: number): void {
    this.#figures.push({ measure, contender, value });
  }

  table(contenders: string[], targets: Targets): string {
    const rows = [
      ["Median", ...contenders, "Ratio", "Target", "Result"],
      ["---", ...contenders.map(() => "--:"), "---", "---", "---"],
    ];
    for (const [measure, places] of Object.entries(MEASURES) as [Measure, number][]) {
      if (this.#median(measure, SEXTANT) === undefined) continue;
      const cells = [measure, ...contenders.map((name) => this.#median(measure, name)?.toFixed(places) ?? "")];
      const [first = ["", "", ""], ...others] = (targets[measure] ?? []).flatMap((each) => this.#judge(measure, each));
      rows.push([...cells, ...first], ...others.map((verdict) => [...cells.map(() => ""), ...verdict]));
    }
    return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  }

  #median(measure: Measure, contender: string): number | undefined {
    const found = this.#figures.filter((figure) => figure.measure === measure && figure.contender === contender);
    return found.length > 0 ? median(found.map(({ value }) => value)) : undefined;
  }

  /** No row where a contender that the target names did not run. */
  #judge(measure: Measure, { most, of }: Target): string[][] {
    const others = of?.map((name) => this.#median(measure, name) ?? Number.NaN) ?? [1];
    const least = Math.min(...others);
    if (Number.isNaN(least)) return [];
    const value = this.#median(measure, SEXTANT)! / least;
    const ratio = of ? `${value.toFixed(2)} × ${of[others.indexOf(least)]}` : "";
    if (most === undefined) return [[ratio, "", ""]];
    return [[ratio, `≤ ${most}${of ? " ×" : ""}`, value <= most ? "met" : "**missed**"]];
  }
}
