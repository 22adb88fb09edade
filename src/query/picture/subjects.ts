/** What a picture holds: a folder's files, or the neighbours of a file, a package or symbols. */

import { allFiles } from "../../store/catalog.ts";
import { fileLinks } from "../../store/file-links.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { calleesOf } from "../graph/callees.ts";
import { dependenciesOf, dependentsOf, importersOfPackage } from "../graph/dependents.ts";
import { addressOf, provenUses } from "../graph/references.ts";
import { distinct, type GraphView, linkingOf } from "../graph/view.ts";
import type { Target } from "../symbols/dependency-target.ts";
import type { Step } from "../trace/trace.ts";
import { linksInCycles } from "./cycles.ts";
import { grouped, type Leaf } from "./grouping.ts";
import type { Link, Picture } from "./picture.ts";

interface Pair {
  from: Leaf;
  to: Leaf;
  cyclic?: boolean | undefined;
  request?: boolean | undefined;
}

/** `prefix` is empty for the whole project, and otherwise ends with a slash. */
export function folderPicture(graph: GraphView, title: string, prefix: string): Picture {
  const inside = ({ path }: Leaf) => path.startsWith(prefix);
  const files = allFiles(graph.db).filter((file) => !file.skip && inside(file));
  const code = files.filter(({ language }) => linkingOf(language));
  const leaves = (code.length > 0 ? code : files).map(({ path }) => ({ path }));
  const pairs = filePairs(graph).filter(({ from, to }) => inside(from) && inside(to));
  return pictureOf(title, "imports", leaves, pairs);
}

export function neighbourhood(graph: GraphView, title: string, target: Target): Picture {
  if (target.kind === "symbol") return aroundSymbols(graph, title, target.symbols);
  if (target.kind === "file") return aroundFile(graph, target.file);
  const to = { path: `pkg:${target.name}`, focus: true };
  const pairs = importersOfPackage(graph, target.name).map(({ path }) => ({ from: { path }, to }));
  return pictureOf(title, "imports", [to], pairs);
}

/** A picture cannot mark a guess, so it leaves out the chains that hold one. */
export function chainPicture(title: string, chains: Step[][]): Picture {
  const leafOf = ({ file, symbol }: Step): Leaf => ({ path: file, symbol: symbol ?? "" });
  const proven = chains.filter((steps) => steps.every(({ confidence }) => confidence !== "AMBIGUOUS"));
  const ends = proven.flatMap((steps) => [steps[0]!, steps.at(-1)!]).map((step) => ({ ...leafOf(step), focus: true }));
  const pairs = proven.flatMap((steps) =>
    steps.slice(0, -1).map((step, at) => {
      return { from: leafOf(step), to: leafOf(steps[at + 1]!), request: step.role === "request" || undefined };
    }),
  );
  return pictureOf(title, "uses", ends, pairs);
}

function aroundFile(graph: GraphView, file: FileRow): Picture {
  const centre = { path: file.path, focus: true };
  const direct: Pair[] = [
    ...dependentsOf(graph, file).links.map(({ path }) => ({ from: { path }, to: centre })),
    ...dependenciesOf(graph, file).links.map(({ path }) => ({ from: centre, to: { path } })),
  ];
  const near = new Set(direct.flatMap(({ from, to }) => [from.path, to.path]));
  const cyclic = filePairs(graph).filter(({ from, to, cyclic }) => cyclic && near.has(from.path) && near.has(to.path));
  const own = cyclic.filter(({ from, to }) => from.path === file.path || to.path === file.path);
  // Where the file is in a cycle, the imports between its neighbours show how that closes.
  return pictureOf(file.path, "imports", [centre], [...(own.length > 0 ? cyclic : []), ...direct]);
}

function aroundSymbols(graph: GraphView, title: string, symbols: SymbolRow[]): Picture {
  const leafOf = ({ file, qualified }: SymbolRow): Leaf => ({ path: file, symbol: qualified });
  const callers = provenUses(graph, symbols)
    .filter(({ role }) => role !== "import")
    .map(({ file, owner, target, role }) => ({
      from: { path: file.path, symbol: graph.symbol(file.id, owner)?.qualified ?? "" },
      to: leafOf(target!),
      request: role === "request" || undefined,
    }));
  // Source lines serve only to guess callees by name, and guesses are not drawn.
  const callees = calleesOf(graph, symbols, () => "")
    .callees.filter(({ confidence }) => confidence !== "AMBIGUOUS")
    .map(({ user, symbol, role }) => ({
      from: leafOf(user),
      to: leafOf(symbol),
      request: role === "request" || undefined,
    }));
  const centres = distinct(symbols, addressOf).map((symbol) => ({ ...leafOf(symbol), focus: true }));
  return pictureOf(title, "uses", centres, [...callers, ...callees]);
}

function filePairs(graph: GraphView): Pair[] {
  const links = fileLinks(graph.db).map(([from, to, imported]) => ({ from, to, imported }));
  // Files that share a scope use each other freely, which is no import cycle.
  const cyclic = linksInCycles(links.filter(({ imported }) => imported));
  return links.flatMap((link) => {
    const [from, to] = [graph.file(link.from), graph.file(link.to)];
    return from && to
      ? { from: { path: from.path }, to: { path: to.path }, cyclic: cyclic.has(link) || undefined }
      : [];
  });
}

/** Of equal leaves or pairs, the first counts. */
function pictureOf(title: string, relation: Picture["relation"], given: Leaf[], pairs: Pair[]): Picture {
  const identity = ({ path, symbol }: Leaf) => `${path}\0${symbol ?? ""}`;
  const leaves = distinct([...given, ...pairs.flatMap(({ from, to }) => [from, to])], identity);
  const positions = new Map(leaves.map((leaf, at) => [identity(leaf), at]));
  const place = (leaf: Leaf) => positions.get(identity(leaf))!;
  const links = pairs.map(({ from, to, ...marks }): Link => ({ from: place(from), to: place(to), ...marks }));
  const unique = distinct(links, ({ from, to }) => `${from} ${to}`).filter(({ from, to }) => from !== to);
  return grouped(title, relation, leaves, unique);
}
