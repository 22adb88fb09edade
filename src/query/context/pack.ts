/** Packs the code that a task needs into a budget: bodies, then likely lines, then signatures. See docs/context.md. */

import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { hitAt } from "../search/hits.ts";
import type { Step } from "../trace/trace.ts";
import type { Candidates } from "./candidates.ts";
import { type LikelyLine, likelyLines, type Section } from "./likely-lines.ts";
import type { Neighbours, Place } from "./neighbours.ts";
import { type Page, symbolOn } from "./pages.ts";

const MAX_DEFINITIONS = 3;
const MAX_LISTED = 6;
const MAX_GUESSES = 3;
/** Below this budget, a report's bodies leave some room for excerpts, which reach more places. */
const ALL_BODIES = 2800;

// Shares of the budget.
const FOR_SIGNATURES = 0.12;
const FOR_LATER_BODY = 0.35;
/** What a cut body leaves for the bodies after it. */
const AFTER_CUT = 0.5;
/** For all the symbols that a task names, if it says little else, and for each if it says more. */
const FOR_NAMES = 0.8;
const FOR_NAME_IN_PASSING = 0.12;

/**
 * Excerpts stop at `chars` for each token of the budget, and the `leaders` among the hits get a line each whatever
 * their chance. A question is about a symbol, so it needs fewer lines than a task does, and more names.
 */
const EXCERPTS = {
  question: { chars: 0.6, leaders: 8 },
  task: { chars: 1.28, leaders: 3 },
  report: { chars: 4, leaders: 3 },
};
/** A line must bring this much of the whole chance for each whole reply that its characters would fill. */
const MIN_YIELD = 0.1;
/** A heading is shared by the lines under it. */
const HEADING_SHARE = 0.15;
/** Each line that a section shows makes its next one a little less telling, and a line beside one reads better. */
const AGAIN = 0.97;
const BESIDE = 1.2;
const MAX_WEIGHED = 600;

export type Heading = { type: "lost" | "others" | "guesses" } | { type: keyof Neighbours | "members"; of: string };

/** What the context is packed onto. It knows what each piece costs, and refuses what does not fit. */
export interface Sheet {
  /** In tokens. */
  readonly budget: number;
  /** The characters that it holds. */
  readonly size: number;
  /** Whether it shows any of those lines. */
  overlaps(place: Pick<Place, "file" | "start" | "end">): boolean;
  /** Adds a symbol's source, unless that costs over `most` of the budget or leaves under `keep` of it. */
  whole(page: Page, symbol: SymbolFact, shares: { most: number; keep: number }): boolean;
  /** Adds as much of it as leaves `keep`. */
  part(page: Page, symbol: SymbolFact, keep: number): boolean;
  /** About how many characters a line adds, and its heading if that is new. */
  price(line: LikelyLine): { line: number; heading: number };
  line(line: LikelyLine): boolean;
  /** Adds a chain of calls if all of it fits, or says that there is none. */
  chain(steps: Step[]): void;
  /** Adds the signatures that are new and that fit. */
  list(heading: Heading, places: Place[], limit: number): void;
}

export function packContext(candidates: Candidates, sheet: Sheet): void {
  const { verdict, query, subjects, rows, around, chain } = candidates;
  if (chain) sheet.chain(chain);
  const addNeighbours = () => {
    for (const [{ qualified }, lists] of around) {
      for (const [type, places] of Object.entries(lists) as [keyof Neighbours, Place[]][]) {
        sheet.list({ type, of: qualified }, places, type === "tests" ? MAX_LISTED / 2 : MAX_LISTED);
      }
    }
  };

  // What a task asks to add is missing as a matter of course.
  if (verdict === "miss" && query.isTask) addLines(candidates, sheet, { ...EXCERPTS.question, leaders: MAX_GUESSES });
  else if (verdict === "miss") sheet.list({ type: "guesses" }, rows.slice(0, MAX_GUESSES), MAX_GUESSES);
  else if (verdict === "open") {
    const isAllNames = subjects.length * 2 >= query.words.length;
    const most = isAllNames ? FOR_NAMES / subjects.length : FOR_NAME_IN_PASSING;
    addBodies(candidates, sheet, subjects, ({ kind }) => (isAllNames || isCallable(kind) ? most : 0));
    const isReport = query.form === "report";
    if (isReport) addBodies(candidates, sheet, rows, reportShare, Math.max(0, 1 - sheet.budget / ALL_BODIES));
    addNeighbours();
    addLines(candidates, sheet, EXCERPTS[isReport ? "report" : query.isTask ? "task" : "question"]);
  } else {
    addDefinitions(candidates, sheet);
    // One without its body is the first thing to read next.
    sheet.list({ type: "lost" }, subjects.slice(0, MAX_DEFINITIONS), MAX_DEFINITIONS);
    addNeighbours();
    sheet.list({ type: "others" }, subjects, MAX_LISTED);
  }
}

/** Only the first is ever cut. */
function addDefinitions({ subjects, pages }: Candidates, sheet: Sheet): void {
  let shown = 0;
  for (const { page, symbol } of unshown(pages, sheet, subjects.slice(0, MAX_DEFINITIONS * 2))) {
    const added =
      sheet.whole(page, symbol, { most: shown === 0 ? 1 : FOR_LATER_BODY, keep: FOR_SIGNATURES }) ||
      (shown === 0 && sheet.part(page, symbol, subjects.length === 1 ? FOR_SIGNATURES : AFTER_CUT));
    if (added && ++shown === MAX_DEFINITIONS) return;
  }
}

/** A type's members compete on their own, so it gets less room than a function. */
function reportShare({ kind }: SymbolFact, position: number): number {
  return (position === 0 ? 1 : FOR_LATER_BODY) * (isCallable(kind) ? 1 : FOR_LATER_BODY);
}

function addBodies(
  { pages }: Candidates,
  sheet: Sheet,
  rows: SymbolRow[],
  shareOf: (symbol: SymbolFact, position: number) => number,
  keep = FOR_SIGNATURES,
): void {
  let position = 0;
  for (const { page, symbol } of unshown(pages, sheet, rows)) {
    sheet.whole(page, symbol, { most: shareOf(symbol, position++), keep });
  }
}

/** Each is judged when it is taken, so one that lies in a body that was just added is passed over. */
function* unshown(
  pages: Map<string, Page>,
  sheet: Sheet,
  rows: SymbolRow[],
): Generator<{ page: Page; symbol: SymbolFact }> {
  for (const row of rows) {
    const page = pages.get(row.file);
    const symbol = page && symbolOn(page, row);
    if (symbol && !sheet.overlaps({ ...symbol, file: page.path })) yield { page, symbol };
  }
}

/** Takes the line with the most chance for its size, again and again. */
function addLines(
  { hits, pages, worth, subjects }: Candidates,
  sheet: Sheet,
  { chars, leaders }: typeof EXCERPTS.task,
): void {
  const isNew = ({ section, line }: LikelyLine) => !sheet.overlaps({ file: section.page.path, start: line, end: line });
  const all = likelyLines(hits, pages, worth).filter(isNew);
  const left = all.slice(0, MAX_WEIGHED);
  const factors = new Map<Section, number>();
  const shown = new Map<Section, Set<number>>();
  const add = (entry: LikelyLine): boolean => {
    const { section, line } = entry;
    if (!sheet.line(entry)) return false;
    factors.set(section, (factors.get(section) ?? 1) * AGAIN);
    shown.set(section, (shown.get(section) ?? new Set<number>()).add(line));
    return true;
  };
  const gainOf = (entry: LikelyLine): number => {
    const { section, line, chance } = entry;
    const lines = shown.get(section);
    if (lines?.has(line)) return 0;
    const price = sheet.price(entry);
    const place = lines?.has(line - 1) || lines?.has(line + 1) ? BESIDE : 1;
    return (chance * (factors.get(section) ?? 1) * place) / (price.line + HEADING_SHARE * price.heading);
  };

  for (const { file, start, end, symbol } of [...subjects.map((row) => hitAt(row, 0)), ...hits.slice(0, leaders)]) {
    const own = all.find(({ section, line }) => section.page.path === file && start <= line && line <= end);
    // A line with none of the task's words says less of a symbol than its first line does.
    if (own && (own.term || !symbol)) add(own);
    else
      for (const { page, symbol: live } of unshown(pages, sheet, symbol ? [symbol] : [])) {
        const section = { page, name: live.qualified, start: live.start, end: live.end };
        add({ section, line: live.start, chance: 0, term: "" });
      }
  }
  const limit = sheet.budget * chars;
  while (left.length > 0) {
    const gains = left.map(gainOf);
    const gain = Math.max(...gains);
    const [best] = left.splice(gains.indexOf(gain), 1) as [LikelyLine];
    const { line, heading } = sheet.price(best);
    if (gain * limit < MIN_YIELD || sheet.size + line + heading > limit || !add(best)) return;
  }
}
