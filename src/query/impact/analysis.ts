/** Joins what changed with what depends on it, in one snapshot of the index. */

import { compareText, distinct } from "../../base/collections.ts";
import { isCallable } from "../../facts/facts.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isWorkingCode, purposesOf } from "../../languages/purposes.ts";
import { linkedPath } from "../../project/selection.ts";
import { allFiles, fileAt } from "../../store/catalog.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import type { Checked } from "../check/check.ts";
import { importersOfPackage } from "../graph/dependents.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";
import { noteProblem } from "../notes.ts";
import { generatedFiles } from "../search/files.ts";
import type { Target } from "../symbols/dependency-target.ts";
import { noteNoCalls } from "../uses/gaps.ts";
import type { FileChange } from "./changes.ts";
import { entriesAmong, type ReachedEntry } from "./entries.ts";
import { runsOnLoad } from "./loading.ts";
import { readersOf } from "./readers.ts";
import { Doubt, idOf, Steps } from "./steps.ts";
import { type Selection, selectTests, suiteOf, type TestFile } from "./tests.ts";
import { dependentsFrom, type Reached } from "./walk.ts";

export interface Entry {
  file: string;
  symbol?: string | undefined;
  line?: number | undefined;
}

export interface Impact {
  changed: (Entry & { state: string; renamedTo?: string | undefined })[];
  dependents: (Entry & { role: Reached["role"]; distance: number; possible: boolean })[];
  /** How many proven dependents lie past the depth. */
  beyond: number;
  entries: ReachedEntry[];
  /** The likeliest to run it first. */
  tests: TestFile[];
  /** Changed code that none of them is known to reach. Empty for a target, which is no change. */
  untested: Entry[];
}

/** What a reply needs beside the impact, which is its data. */
export interface Analysis {
  impact: Impact;
  /** Every test file, if code has changed and no test is known to reach any of it. */
  suite: string[] | undefined;
  /** Among the changed files and the dependents. */
  generated: Set<string>;
  /** For `testCommands`. */
  paths: string[];
}

const MAX_PROBLEMS = 3;

export function impactOfTarget(call: Call, graph: GraphView, target: Target, depth: number): Analysis {
  const steps = new Steps(graph);
  if (target.kind === "package") {
    const starts = importersOfPackage(graph, target.name).flatMap(({ path }) =>
      wholeFile(steps, fileAt(graph.db, path)!).map((item) => ({
        ...item,
        distance: item.symbol ? 2 : 1,
        doubt: item.symbol ? Doubt.slight : 0,
        role: item.symbol ? item.role : ("import" as const),
      })),
    );
    return analyse(call, graph, steps, starts, depth, [{ file: `pkg:${target.name}`, state: "target" }]);
  }
  if (target.kind === "file") {
    return analyse(call, graph, steps, wholeFile(steps, target.file), depth, [
      { file: target.file.path, state: "target" },
    ]);
  }
  const starts = target.symbols.flatMap(({ fileId, id, qualified }) => {
    const file = graph.file(fileId)!;
    const inside = steps
      .symbolsOf(file)
      .filter((other) => other.id === id || other.qualified.startsWith(`${qualified}.`));
    return inside.map((symbol) => start(file, symbol));
  });
  const changed = target.symbols.map(({ file, qualified, start: line }) => ({
    file,
    symbol: qualified,
    line,
    state: "target",
  }));
  return analyse(call, graph, steps, starts, depth, changed);
}

export function impactOfChanges(
  call: Call,
  graph: GraphView,
  changes: FileChange[],
  { faults, rerouted = [] }: Checked,
  depth: number,
): Analysis {
  const steps = new Steps(graph);
  let files: FileRow[] | undefined;
  const loads: Reached[] = [];
  const starts = changes.flatMap(({ path, topLevel, symbols, users, hasNewEffect }) => {
    const file = fileAt(graph.db, path);
    if (!file) return [];
    // Imports through a link lead to its target, so any user of that may be one of the link's.
    const linked = linkedPath(file.skip);
    if (linked !== undefined) {
      files ??= allFiles(graph.db);
      return filesAt(files, linked).flatMap((target) =>
        wholeFile(steps, target).map((item) => ({ ...item, doubt: Doubt.slight })),
      );
    }
    if (file.skip) return [start(file)];
    // A generator rewrites its tables and comments for any change, which its symbols explain.
    const isExplained = symbols.length > 0 && purposesOf(path, file.language).includes("generated");
    if (topLevel && !isExplained) return wholeFile(steps, file);
    const keys = new Set([...users, ...symbols.map(({ symbol }) => symbol.key)]);
    // Once a member is gone, its type inherits another or falls back on a default.
    const holders = new Set(
      symbols.flatMap(({ state, symbol }) =>
        state === "removed" ? symbol.qualified.slice(0, -symbol.name.length - 1) : [],
      ),
    );
    const affected = steps.symbolsOf(file).flatMap((symbol) => {
      if (keys.has(symbol.key)) return start(file, symbol);
      return holders.has(symbol.qualified) ? { ...start(file, symbol), doubt: Doubt.slight } : [];
    });
    if (languageNamed(file.language)?.data) return [start(file)];
    const isLoaded = steps.symbolsOf(file).some((symbol, _, all) => keys.has(symbol.key) && runsOnLoad(all, symbol));
    if (hasNewEffect && !isExplained) loads.push(start(file));
    else if (isLoaded || topLevel || symbols.length === 0) loads.push({ ...start(file), doubt: Doubt.fair });
    return [...affected, { ...start(file), spreads: false }];
  });
  loads.push(...readersOf(graph, call.workspace.root, steps, changes));
  // A changed route is tested by the requests that reach its handler.
  for (const handler of graph.served.handlersOf(rerouted)) loads.push(start(graph.file(handler.fileId)!, handler));
  const broken = faults.flatMap(({ file: path, line, isProven }): Reached | [] => {
    const file = fileAt(graph.db, path);
    return file
      ? {
          ...steps.placeAt(file, line),
          line,
          role: "use",
          distance: 1,
          doubt: isProven ? 0 : Doubt.slight,
          spreads: true,
        }
      : [];
  });

  const changed = changes.flatMap(({ path: file, state, symbols, topLevel, language }): Impact["changed"] => {
    if (state !== "changed" || symbols.length === 0 || languageNamed(language)?.data) return [{ file, state }];
    const entries = symbols.map(({ symbol, state, renamedTo }) => ({
      file,
      symbol: symbol.qualified,
      line: state === "removed" ? undefined : symbol.start,
      state,
      renamedTo,
    }));
    return topLevel ? [{ file, state: "top level changed" }, ...entries] : entries;
  });
  const { covered, ...analysis } = analyse(call, graph, steps, [...starts, ...broken], depth, changed, loads);
  const { impact, generated } = analysis;
  const code = changes.filter(({ path, language }) => isCode(path, language));
  const reachedFiles = new Set([...covered].map((id) => Number.parseInt(id, 10)));
  impact.untested = code.flatMap(({ path, symbols }): Entry[] => {
    const file = fileAt(graph.db, path);
    if (!file || generated.has(path) || !isWorkingCode(path, file.language)) return [];
    if (!reachedFiles.has(file.id)) return [{ file: path }];
    const keys = new Set(symbols.map(({ symbol }) => symbol.key));
    return steps
      .symbolsOf(file)
      .filter((symbol) => keys.has(symbol.key) && isCallable(symbol.kind) && !covered.has(idOf({ file, symbol })))
      .map(({ qualified, start: line }) => ({ file: path, symbol: qualified, line }));
  });
  const reachesCode = [...broken, ...loads].some(({ file }) => isCode(file.path, file.language));
  if ((code.length > 0 || reachesCode) && impact.tests.length === 0)
    analysis.suite = suiteOf(graph)
      .map(({ path }) => path)
      .sort(compareText);
  const listed = new Set(faults.map(({ file, line }) => `${file}:${line}`));
  impact.dependents = impact.dependents.filter(({ file, line }) => !listed.has(`${file}:${line}`));
  const unlinked = changes.filter(({ path, language }) => !linkingOf(language) || fileAt(graph.db, path)?.skip);
  if (unlinked.length > 0) {
    call.notes.add({ type: "changed-files", doubt: "unlinked", paths: unlinked.map(({ path }) => path) });
  }
  return analysis;
}

function isCode(path: string, language: string): boolean {
  return !!languageNamed(language) && !languageNamed(language)!.data && !purposesOf(path, language).includes("guide");
}

/** The file at a path, or those in the folder there. */
function filesAt(files: FileRow[], place: string): FileRow[] {
  return files.filter(({ path, skip }) => !skip && (!place || `${path}/`.startsWith(`${place}/`)));
}

function start(file: FileRow, symbol?: SymbolRow): Reached {
  return { file, symbol, line: symbol?.start, role: "use", distance: 0, doubt: 0, spreads: true };
}

function wholeFile(steps: Steps, file: FileRow): Reached[] {
  const symbols = linkingOf(file.language) ? steps.symbolsOf(file) : [];
  return [start(file), ...symbols.map((symbol) => start(file, symbol))];
}

function analyse(
  { workspace, notes }: Call,
  graph: GraphView,
  steps: Steps,
  starts: Reached[],
  depth: number,
  changed: Impact["changed"],
  /** Files whose loading has changed, and handlers whose routes have. They lead to tests, but their users are not listed. */
  loads: Reached[] = [],
): Analysis & Pick<Selection, "covered"> {
  const reached = dependentsFrom(
    steps,
    starts.filter(({ spreads }) => spreads),
  );
  // A file that imports a name and also uses it is listed for the use.
  const using = new Set(reached.flatMap(({ file, role, doubt }) => (role === "import" || doubt ? [] : file.id)));
  const others = reached.filter(
    ({ distance, role, file }) => distance > 0 && !(role === "import" && using.has(file.id)),
  );
  const dependents = others
    // A chain of guesses says little, except for choosing tests.
    .filter(({ distance, doubt }) => distance <= (doubt ? 1 : depth))
    .map(({ file, symbol, line, role, distance, doubt }) => ({
      file: file.path,
      symbol: symbol?.qualified,
      line,
      role,
      distance,
      possible: doubt > 0,
    }))
    .sort((a, b) => a.distance - b.distance || compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0));
  const { tests, covered } = selectTests(graph, workspace.root, steps, [...starts, ...loads]);
  const impact = {
    changed,
    dependents,
    beyond: others.filter(({ distance, doubt }) => !doubt && distance > depth).length,
    entries: entriesAmong(graph, reached),
    tests,
    untested: [],
  };
  const origins = starts.filter(({ distance }) => distance === 0);
  noteNoCalls(
    notes,
    origins.flatMap(({ symbol }) => symbol ?? []),
  );
  const troubled = distinct(origins, ({ file }) => file.id).filter(({ file }) => file.problem);
  for (const { file } of troubled.slice(0, MAX_PROBLEMS)) noteProblem(notes, file.path, file.problem);
  const files = allFiles(graph.db);
  const marked = generatedFiles(graph.db);
  const named = new Set([...changed, ...dependents].map(({ file }) => file));
  const generated = files.filter(
    ({ id, path, language }) =>
      named.has(path) &&
      (marked.has(id) || purposesOf(path, language).some((purpose) => purpose === "generated" || purpose === "lock")),
  );
  return {
    impact,
    covered,
    suite: undefined,
    generated: new Set(generated.map(({ path }) => path)),
    paths: files.map(({ path }) => path),
  };
}
