/**
 * Which code may run changed code, and how likely it is to. Proven steps are followed to the end, and guesses while they
 * are nearly as good as the best way to a test.
 *
 * @module
 */
import { remember } from "../../base/collections.ts";
import { lineReader } from "../search/line-reader.ts";
import { decoratesOnLoad, runsOnLoad } from "./loading.ts";
import { Doubt, type Fan, idOf, type Place, type Step, type Steps } from "./steps.ts";
import type { Reached } from "./walk.ts";

export interface Run extends Place {
  distance: number;
  doubt: number;
  /** Grows with each step, by how much may go another way there. */
  cost: number;
  /** Each step so far was a plain call, so the change runs when this does. A callback is only handed on. */
  isCalled: boolean;
  /** It is a file's top level, and the change runs as the file loads. */
  isLoad: boolean;
  spreads: boolean;
}

export interface Runs {
  /** Those that are in tests, the cheapest first. */
  inTests: Run[];
  /** By `idOf`: the places that lead to one of those. */
  covered: Set<string>;
}

const COSTS = { call: 1, request: 1, use: 2, extends: 2, overrides: 6, import: 2, holds: 2 };
const DISPATCH_COST = 2;
/** How much more a guess may cost than the best way to any test. */
const MARGIN = 5;

export function runsFrom(steps: Steps, starts: Reached[], isInTest: (run: Run) => boolean, root: string): Runs {
  const inTests: Run[] = [];
  /** By `idOf`: the places from which each was reached, in the groups that took a fan together. */
  const sources = new Map<string, Set<Run[]>>();
  const leastDoubt = new Map<string, number>();
  const byCost: Run[][] = [];
  const lineOf = lineReader(root);
  const stateOf = (run: Run): string => `${idOf(run)} ${run.isCalled} ${run.isLoad} ${run.spreads}`;
  const isPlausible = ({ doubt, cost }: Run): boolean =>
    doubt === 0 || (doubt < Doubt.wild && cost <= (inTests[0]?.cost ?? cost) + MARGIN);
  const isNew = (run: Run): boolean => run.doubt < (leastDoubt.get(stateOf(run)) ?? Number.POSITIVE_INFINITY);
  const arrive = (run: Run, from?: Run[]): void => {
    if (!isPlausible(run)) return;
    if (from) remember(sources, idOf(run), () => new Set()).add(from);
    byCost[run.cost] ??= [];
    if (isNew(run)) byCost[run.cost]!.push(run);
  };
  /** The runs are alike in all that a step depends on. */
  const take = (fan: Fan, group: Run[]): void => {
    const from = group[0]!;
    for (const step of fan) {
      const run = after(from, step);
      arrive(run, group);
      if (!step.symbol || !from.isCalled) continue;
      const outline = steps.symbolsOf(step.file);
      if (
        (run.isCalled && runsOnLoad(outline, step.symbol)) ||
        decoratesOnLoad(outline, step.symbol, step.line, lineOf)
      ) {
        arrive({ ...run, symbol: undefined, isCalled: true, isLoad: true }, group);
      }
    }
  };
  for (const start of starts) {
    const run = {
      ...start,
      cost: start.distance + start.doubt,
      isCalled: true,
      isLoad: !start.symbol && start.spreads,
    };
    arrive(run);
    if (start.symbol?.kind === "function" && runsOnLoad(steps.symbolsOf(start.file), start.symbol)) {
      arrive({ ...run, symbol: undefined, isLoad: true }, [run]);
    }
  }
  for (let cost = 0; cost < byCost.length; cost++) {
    const level = (byCost[cost] ?? []).filter(
      (run) => isPlausible(run) && isNew(run) && leastDoubt.set(stateOf(run), run.doubt),
    );
    for (const run of level) if (isInTest(run)) inTests.push(run);
    const spreading = level.filter(({ spreads }) => spreads);
    const takers = new Map<Fan, Run[]>();
    for (const [at, fans] of steps.from(spreading).entries()) {
      for (const fan of fans) if (fan.length > 0) remember(takers, fan, () => []).push(spreading[at]!);
    }
    for (const [fan, runs] of takers) {
      const groups = Map.groupBy(runs, ({ doubt, isCalled, isLoad }) => `${doubt} ${isCalled} ${isLoad}`);
      for (const group of groups.values()) take(fan, group);
    }
  }
  const covered = new Set(inTests.map(idOf));
  const seen = new Set<Run[]>();
  for (const id of covered) {
    for (const group of sources.get(id) ?? []) {
      if (!seen.has(group)) for (const run of group) covered.add(idOf(run));
      seen.add(group);
    }
  }
  return { inTests, covered };
}

function after(from: Run, step: Step): Run {
  const { file, symbol, role, spreads, isDispatched } = step;
  const doubt = step.doubt + doubtOfRunning(from, step);
  const isCalled = from.isCalled && role === "call" && !isDispatched;
  return {
    file,
    symbol,
    spreads,
    distance: from.distance + 1,
    doubt: from.doubt + doubt,
    cost: from.cost + COSTS[role] + doubt + (isDispatched ? DISPATCH_COST : 0),
    isCalled,
    isLoad: !symbol && (isCalled || from.isLoad),
  };
}

/** A step may be proven, and still not be taken when the code runs. */
function doubtOfRunning(from: Run, { isLink, symbol }: Step): number {
  // Tests follow a redirect more often than a link in a page.
  if (isLink) return symbol?.kind === "component" ? Doubt.wild : Doubt.grave;
  // What a top level only mentions, as a table of routes does its views, is nothing to most of those that import it.
  return from.symbol || from.isLoad ? 0 : Doubt.grave;
}
