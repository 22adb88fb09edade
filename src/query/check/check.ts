/** What the changes since a commit broke, in the project on the disk. */

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { remember } from "../../base/collections.ts";
import { childOf, parentOf } from "../../base/folders.ts";
import { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import type { Route } from "../../facts/routing.ts";
import { currentText } from "../../project/recent-texts.ts";
import { allFiles } from "../../store/catalog.ts";
import { routingFiles } from "../../store/routing.ts";
import type { FileRow } from "../../store/rows.ts";
import { storedFacts } from "../../store/stored-facts.ts";
import type { Call } from "../call.ts";
import { GraphView } from "../graph/view.ts";
import { changesSince, type FileChange } from "../impact/changes.ts";
import { baselineOf } from "../impact/git.ts";
import { type BlindSpot, isBulky, unindexed } from "../search/blind-spots.ts";
import { bulkyText } from "../search/bulky.ts";
import { holdersOf } from "../search/holders.ts";
import { clip } from "../search/preview.ts";
import { linesWithWords } from "../search/words.ts";
import { nameAround } from "../symbols/around.ts";
import { affectedFiles } from "./affected.ts";
import { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { judge } from "./judge.ts";
import { removalsIn } from "./removals.ts";
import { stagedChanges } from "./staged.ts";

export type PlacedFault = Fault & {
  /** The qualified name of the symbol around the line. */
  symbol: string | undefined;
  code: string;
};

export interface Checked {
  /** How many files differ. */
  changed: number;
  faults: PlacedFault[];
  unchecked: BlindSpot[];
  rerouted?: Route[];
}

export function nothingChanged(): Checked {
  return { changed: 0, faults: [], unchecked: [] };
}

/** What a build makes need not be on the disk. */
const BUILT = /(^|\/)([$.+]|_*generated|(gen|dist|build|out|target)(\/|$))|\.gen\b/;

export interface CheckRequest {
  base?: string | undefined;
  /** Judge what git would commit, and not the disk. */
  staged?: boolean | undefined;
}

export async function check(call: Call, { base, staged }: CheckRequest): Promise<Checked> {
  const { workspace, notes } = call;
  const { commit } = await baselineOf(workspace.root, base);
  // What differs on the disk is no part of a commit, so nothing is noted about it.
  const onDisk = await changesSince(staged ? { ...call, notes: { add() {} } } : call, commit);
  const changes = staged ? await stagedChanges(workspace, commit) : onDisk;
  if (changes.length === 0) return nothingChanged();
  return workspace.query(notes, (db) =>
    checkChanges(new GraphView(db), workspace.root, changes, staged ? { onDisk } : {}),
  );
}

interface Known {
  /** How the index differs from the earlier version of the changes. Without it, the index has their later version. */
  onDisk?: FileChange[] | undefined;
  hasSameRoutes?: boolean;
}

export function checkChanges(
  graph: GraphView,
  root: string,
  changes: FileChange[],
  { onDisk, hasSameRoutes }: Known = {},
): Checked {
  const { db } = graph;
  const files = new Map(allFiles(db).map((file) => [file.path, file]));
  const texts = new Map(onDisk?.map(({ path, before }) => [path, before?.lines ?? new Lines("")]));
  const read = (path: string): Lines =>
    remember(texts, path, () => new Lines((!files.get(path)?.skip && currentText(root, path)) || ""));
  const stored = storedFacts(db, root, files);
  const detour = onDisk && new Comparison(stored, onDisk, read);
  const comparison = new Comparison(detour?.before ?? stored, changes, read);
  const unlike = [...(detour?.changes.keys() ?? [])];
  const { faults, unchecked, rerouted } = judge(comparison, {
    affected: [...affectedFiles(graph, comparison), ...unlike, ...(detour ? affectedFiles(graph, detour) : [])],
    holders: (words) => graph.once(`holders ${words}`, () => holdersOf(db, words)).concat(unlike),
    routing: hasSameRoutes ? undefined : () => routingFiles(db),
    mayExist: (path) => mayExist(root, path, (name) => !detour?.changes.has(name) || comparison.after.files.has(name)),
  });

  const placed = faults.map((fault) => {
    const { file, line } = fault;
    const version = comparison.changes.get(file)?.after ?? detour?.changes.get(file)?.before;
    const symbols = version?.outline.symbols ?? graph.outline(files.get(file)?.id ?? 0);
    return { ...fault, symbol: nameAround(symbols, line), code: clip(comparison.linesOf(file).slice(line), 0) };
  });
  const hidden = unindexed(db).filter(({ path }) => !comparison.changes.has(path));
  const words = hidden.length > 0 ? soughtWords(comparison) : [];
  const mayHoldUse = ({ path }: BlindSpot): boolean => words.length > 0 && mayHold(root, files.get(path)!, words);
  return { changed: changes.length, faults: placed, unchecked: [...unchecked, ...hidden.filter(mayHoldUse)], rerouted };
}

/** The names by which a file that is not indexed would use what is gone or takes other arguments. */
function soughtWords(comparison: Comparison): string[] {
  const resigned = [...comparison.changes.values()].flatMap(({ symbols }) =>
    symbols.flatMap(({ state, symbol }) => (state === "signature changed" ? symbol.name : [])),
  );
  return [...removalsIn(comparison).map(({ word }) => word), ...resigned];
}

function mayHold(root: string, file: FileRow, words: string[]): boolean {
  const text = isBulky(file) || !file.skip ? bulkyText(root, file.path, words) : undefined;
  return text === undefined || linesWithWords(text, words).length > 0;
}

function mayExist(root: string, path: string, counts: (path: string) => boolean): boolean {
  if (BUILT.test(path)) return true;
  const stem = baseName(path).replace(/(?<=.)\.\w+$/, "");
  try {
    return readdirSync(join(root, parentOf(path))).some(
      (name) => (name === stem || name.startsWith(`${stem}.`)) && counts(childOf(parentOf(path), name)),
    );
  } catch {
    return false;
  }
}
