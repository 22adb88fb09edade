/** What a picture holds: a folder's files, or the neighbours of a file, a package or symbols. */

import { distinct } from "../../base/collections.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";
import { allFiles } from "../../store/catalog.ts";
import { importsOf } from "../../store/edges.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { calleesOf } from "../graph/callees.ts";
import { importersOfPackage } from "../graph/dependents.ts";
import { addressOf, provenUses } from "../graph/references.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";
import type { Target } from "../symbols/dependency-target.ts";
import type { Step } from "../trace/trace.ts";
import { shortestCycle } from "./cycles.ts";
import { type FilePair, filePairs } from "./file-pairs.ts";
import { grouped, type Leaf } from "./grouping.ts";
import { type Link, type Picture, WAYS, wayOf } from "./picture.ts";
import { sidesOf, TESTS } from "./sides.ts";

interface Pair extends Omit<Link, "from" | "to"> {
  from: SymbolLeaf;
  to: SymbolLeaf;
}

type SymbolLeaf = Leaf & { row?: SymbolRow | undefined };

/** Each costs a search of the graph. */
const MAX_COUNTED_SYMBOLS = 300;

/** `prefix` is empty for the whole project, and otherwise ends with a slash. */
export function folderPicture(graph: GraphView, title: string, prefix: string): Picture {
  const all = filePairs(graph);
  const linked = new Set(all.flatMap(({ from, to }) => [from, to]));
  const files = allFiles(graph.db).filter(({ skip, path }) => !skip && path.startsWith(prefix));
  const code = files.filter(({ path, language }) => linkingOf(language) || linked.has(path));
  const shown = code.length > 0 ? code : files;
  const sides = sidesOf(graph, shown, all);
  // A folder of tests is drawn as if they were the code.
  const hasOwn = sides.size < shown.length;
  const leaves = shown.map(({ path }) => ({ path, side: hasOwn ? sides.get(path) : undefined }));
  const pairs = all.filter(({ from, to }) => from.startsWith(prefix) && to.startsWith(prefix));
  return ofFiles(title, leaves, pairs, all);
}

export function neighbourhood(graph: GraphView, title: string, target: Target): Picture {
  if (target.kind === "symbol") return aroundSymbols(graph, title, target.symbols);
  if (target.kind === "file") return aroundFile(graph, target.file);
  const to = `pkg:${target.name}`;
  const pairs = importersOfPackage(graph, target.name).map(({ path }) => ({ from: path, to }));
  return ofFiles(title, [{ path: to, focus: true }], pairs, [...filePairs(graph), ...pairs]);
}

/** A picture cannot mark a guess, so it leaves out the chains that hold one. */
export function chainPicture(title: string, chains: Step[][]): Picture {
  const leafOf = ({ file, symbol }: Step): Leaf => ({ path: file, symbol: symbol ?? "", beyond: null });
  const proven = chains.filter((steps) => steps.every(({ confidence }) => confidence !== "AMBIGUOUS"));
  const ends = proven.flatMap((steps) => [steps[0]!, steps.at(-1)!]).map((step) => ({ ...leafOf(step), focus: true }));
  const pairs = proven.flatMap((steps) =>
    steps.slice(0, -1).map((step, at) => {
      return { from: leafOf(step), to: leafOf(steps[at + 1]!), request: step.role === "request" || undefined };
    }),
  );
  return grouped({ title, relation: "uses", ...numbered(ends, pairs) });
}

function aroundFile(graph: GraphView, { id, path }: FileRow): Picture {
  const packages = [...new Set(importsOf(graph.db, id).flatMap((row) => row.package ?? []))];
  const all = [...filePairs(graph), ...packages.map((name): FilePair => ({ from: path, to: `pkg:${name}` }))];
  const cycle = shortestCycle(
    all.filter(({ cyclic }) => cyclic),
    path,
  );
  const next = new Map(cycle.slice(1).map((to, at) => [cycle[at]!, to]));
  const pairs = all.filter(({ from, to, cyclic }) => from === path || to === path || (cyclic && next.get(from) === to));
  // Every file of the cycle is in view from the start.
  const centres = [path, ...cycle].map((file) => ({ path: file, focus: file === path || undefined, isPinned: true }));
  const used = packages.map((name) => {
    const beyond = WAYS.map((way) => (way === "in" ? importersOfPackage(graph, name).length - 1 : 0));
    return { path: `pkg:${name}`, beyond };
  });
  return ofFiles(path, [...centres, ...used], pairs, all);
}

/** `all` are the project's pairs, of which the picture's are some. */
function ofFiles(title: string, given: Leaf[], pairs: FilePair[], all: FilePair[]): Picture {
  const leafOf = (path: string): Leaf => ({ path, side: isTestOrSupport(path) ? TESTS : undefined });
  const known = new Map(given.map((leaf) => [leaf.path, leaf]));
  const joined = pairs.map(({ from, to, ...marks }) => {
    return { ...marks, from: known.get(from) ?? leafOf(from), to: known.get(to) ?? leafOf(to) };
  });
  const { leaves, links } = numbered(given, joined);
  const byPath = new Map(leaves.map((leaf) => [leaf.path, leaf]));
  const drawn = new Set(pairs);
  const outside = all.filter((pair) => !drawn.has(pair));
  for (const pair of outside) {
    for (const end of ["from", "to"] as const) {
      const leaf = byPath.get(pair[end]);
      if (!leaf) continue;
      leaf.beyond ??= WAYS.map(() => 0);
      leaf.beyond[wayOf(pair, end)]!++;
    }
  }
  const onward = outside.filter(({ cyclic }) => cyclic);
  const hasCycles = onward.some(({ from, to }) => byPath.has(from) || byPath.has(to));
  const cycles = hasCycles ? onward.map(({ from, to }): [string, string] => [from, to]) : undefined;
  return grouped({ title, relation: "imports", leaves, links, cycles });
}

function aroundSymbols(graph: GraphView, title: string, symbols: SymbolRow[]): Picture {
  const centres = distinct(symbols, addressOf).map((symbol) => ({ ...symbolLeaf(symbol), focus: true }));
  const { leaves, links } = numbered<SymbolLeaf>(centres, pairsAround(graph, symbols));
  const drawn = leaves.map(() => WAYS.map(() => 0));
  for (const link of links) for (const end of ["from", "to"] as const) drawn[link[end]]![wayOf(link, end)]!++;
  for (const [at, leaf] of leaves.entries()) {
    if (leaf.focus) continue;
    const own =
      leaf.row && at < MAX_COUNTED_SYMBOLS ? numbered([leaf], pairsAround(graph, [leaf.row])).links : undefined;
    const counts = WAYS.map(() => 0);
    for (const link of own ?? []) counts[wayOf(link, link.from === 0 ? "from" : "to")]!++;
    leaf.beyond = own ? counts.map((count, way) => Math.max(0, count - drawn[at]![way]!)) : null;
  }
  return grouped({ title, relation: "uses", leaves, links });
}

function symbolLeaf(row: SymbolRow): SymbolLeaf {
  return { path: row.file, symbol: row.qualified, row, side: isTestOrSupport(row.file) ? TESTS : undefined };
}

function pairsAround(graph: GraphView, symbols: SymbolRow[]): Pair[] {
  const callers = provenUses(graph, symbols)
    .filter(({ role }) => role !== "import")
    .map(({ file: { id, path }, owner, target, role }) => {
      const user = graph.symbol(id, owner);
      const from = user ? symbolLeaf(user) : { path, symbol: "", side: isTestOrSupport(path) ? TESTS : undefined };
      return { from, to: symbolLeaf(target!), request: role === "request" || undefined };
    });
  // Source lines serve only to guess callees by name, and guesses are not drawn.
  const callees = calleesOf(graph, symbols, () => "")
    .callees.filter(({ confidence }) => confidence !== "AMBIGUOUS")
    .map(({ user, symbol, role }) => {
      return { from: symbolLeaf(user), to: symbolLeaf(symbol), request: role === "request" || undefined };
    });
  return [...callers, ...callees];
}

/** Of equal leaves or pairs, the first counts. */
function numbered<L extends Leaf>(
  given: L[],
  pairs: (Omit<Pair, "from" | "to"> & { from: L; to: L })[],
): { leaves: L[]; links: Link[] } {
  const identity = ({ path, symbol }: Leaf) => `${path}\0${symbol ?? ""}`;
  const leaves = distinct([...given, ...pairs.flatMap(({ from, to }) => [from, to])], identity);
  const positions = new Map(leaves.map((leaf, at) => [identity(leaf), at]));
  const place = (leaf: Leaf) => positions.get(identity(leaf))!;
  const links = pairs.map(({ from, to, ...marks }): Link => ({ from: place(from), to: place(to), ...marks }));
  return {
    leaves,
    links: distinct(links, ({ from, to, request }) => `${from} ${to} ${request}`).filter(({ from, to }) => from !== to),
  };
}
