/** Which of the places that may run a change are tests that a runner can be given, the likeliest first. */

import { compareText } from "../../base/collections.ts";
import { frameworks } from "../../languages/frameworks.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { allFiles, symbolsNamed } from "../../store/catalog.ts";
import type { FileRow } from "../../store/rows.ts";
import type { GraphView } from "../graph/view.ts";
import { TEST_MODULES } from "../search/inline-tests.ts";
import { inlineTests } from "./inline-tests.ts";
import { type Run, runsFrom } from "./runs.ts";
import { idOf, type Steps } from "./steps.ts";
import type { Reached } from "./walk.ts";

export interface TestFile {
  file: string;
  distance: number;
  possible: boolean;
}

export interface Selection {
  tests: TestFile[];
  /** By `idOf`: the places that one of them reaches. */
  covered: Set<string>;
}

/** What a path that names the change makes up for, in `Run.cost`. */
const KINSHIP_WORTH = 6;
/** The best way to a test of one change cuts short the guesses for another, so what is left over gets more turns. */
const TURNS = 3;

/** The test files, and those with a module of inline tests. */
export function suiteOf(graph: GraphView): FileRow[] {
  const modules = TEST_MODULES.flatMap((name) => symbolsNamed(graph.db, name)).filter(
    ({ kind, name, start, end }) => kind === "module" && TEST_MODULES.includes(name) && end > start,
  );
  const holders = new Set(modules.map(({ fileId }) => fileId));
  return allFiles(graph.db).filter((file) => holders.has(file.id) || isTestFile(file));
}

function isTestFile({ path, language, skip }: FileRow): boolean {
  return !skip && purposesOf(path, language).includes("test");
}

export function selectTests(graph: GraphView, root: string, steps: Steps, starts: Reached[]): Selection {
  const testsAt = testFinder(graph, root, steps);
  const covered = new Set<string>();
  let runs: Run[] = [];
  for (let turn = 0, left = starts; turn < TURNS && left.length > 0; turn++) {
    const found = runsFrom(steps, left, (run) => testsAt(run).length > 0, root);
    if (found.inTests.length === 0) break;
    runs = runs.concat(found.inTests);
    for (const id of found.covered) covered.add(id);
    left = left.filter((start) => start.spreads && !covered.has(idOf(start)));
  }

  const ways = runs.flatMap((run) =>
    testsAt(run).map((path) => {
      const isBeyond = Number(path !== run.file.path);
      return { ...run, path, distance: run.distance + isBeyond, cost: run.cost + 2 * isBeyond };
    }),
  );
  const byFile = Map.groupBy(ways, ({ path }) => path);
  const kinshipOf = kinship(starts, [...byFile.keys()]);
  const ranked = [...byFile].map(([file, own]) => {
    const least = (measure: "doubt" | "cost" | "distance") =>
      own.reduce((best, way) => Math.min(best, way[measure]), own[0]![measure]);
    const score = least("cost") - KINSHIP_WORTH * kinshipOf(file) - Math.log2(new Set(own.map(idOf)).size) / 2;
    return { score, test: { file, distance: least("distance"), possible: least("doubt") > 0 } };
  });
  ranked.sort((a, b) => a.score - b.score || compareText(a.test.file, b.test.file));
  return { tests: ranked.map(({ test }) => test), covered };
}

/** The test files that run a place with no step between: its own, or those that a framework loads it for. */
function testFinder(graph: GraphView, root: string, steps: Steps): (run: Run) => string[] {
  const isInlineTest = inlineTests(root);
  const isTest = new Map<number, boolean>();
  let suite: string[] | undefined;
  return ({ file, symbol, isLoad }) => {
    if (!isTest.has(file.id)) isTest.set(file.id, isTestFile(file));
    if (isTest.get(file.id) || (symbol && isInlineTest(symbol, steps.symbolsOf(file)))) return [file.path];
    return (isLoad ? frameworks : []).flatMap((framework) => {
      const loads = framework.loadsFor?.(file.path);
      if (!loads) return [];
      suite ??= suiteOf(graph).map(({ path }) => path);
      return suite.filter(loads);
    });
  };
}

/** From 0 to 1: how well a test's path names the changed code, by words that few of the other tests' paths have. */
function kinship(starts: Reached[], paths: string[]): (path: string) => number {
  const changed = new Set(starts.flatMap(({ file, symbol }) => [file.path, symbol?.qualified ?? ""]));
  const wanted = new Set([...changed].flatMap(wordsIn));
  const shared = new Map(paths.map((path) => [path, [...new Set(wordsIn(path))].filter((word) => wanted.has(word))]));
  const holders = Map.groupBy([...shared.values()].flat(), (word) => word);
  const rarity = (word: string) => Math.log(paths.length / holders.get(word)!.length) / Math.log(paths.length + 1);
  return (path) =>
    Math.min(
      1,
      shared.get(path)!.reduce((sum, word) => sum + rarity(word), 0),
    );
}

function wordsIn(text: string): string[] {
  return (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+/gu) ?? []).map((word) =>
    word.toLowerCase().replace(/s$/, ""),
  );
}
