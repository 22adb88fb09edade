/** How one symbol or route reaches another: the shortest chains, or else where each side ends. */
import { isType, type Role } from "../../facts/facts.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { subjectsAmong } from "../graph/references.ts";
import { type Confidence, confidenceOf, GraphView } from "../graph/view.ts";
import { QueryError } from "../notes.ts";
import type { RouteName } from "../routes/route-name.ts";
import { membersServing } from "../routes/served.ts";
import { lineReader } from "../search/line-reader.ts";
import { clip } from "../search/preview.ts";
import { membersAmong } from "../symbols/definitions.ts";
import { missOf } from "../symbols/misses.ts";
import { lookUpSymbols, parseSymbolQuery, type SymbolQuery } from "../symbols/symbol-lookup.ts";
import { noteNoCalls, noteRunners } from "../uses/gaps.ts";
import { type Gap, gapBetween } from "./gap.ts";
import { Doubt, type Hop, Hops, type Stop } from "./hops.ts";
import { shortestChains } from "./search.ts";

const MAX_CHAINS = 3;

/** As in a stack trace: a symbol, and the line on which it goes on to the next. The last has its own first line. */
export interface Step {
  /** Null for a file's top level. */
  symbol: string | null;
  file: string;
  line: number;
  /** How it reaches the next, and how surely. Null for the last. */
  role: Role | null;
  confidence: Confidence | null;
  /** For a request, the route of the next. */
  route?: string | undefined;
  /** The request is a link, a form or a redirect, which runs only if someone follows it. */
  isLink?: boolean | undefined;
  code: string;
}

export interface Ends {
  hops: Hops;
  from: SymbolRow[];
  to: SymbolRow[];
}

export interface Trace {
  paths: Step[][];
  /** These two come where there is no path. */
  gap?: Gap;
  reverse?: Step[] | undefined;
}

export function trace(call: Call, from: string, to: string): Promise<Trace> {
  const { workspace, notes } = call;
  const find = parseEnds(call, from, to);
  return workspace.query(notes, (db) => {
    const ends = find(new GraphView(db));
    const paths = chainsBetween(ends, workspace.root);
    if (paths.length > 0) return { paths };
    noteNoCalls(notes, [...ends.from, ...ends.to]);
    noteRunners(notes, ends.hops.graph, ends.to);
    const [reverse] = chainsBetween({ ...ends, from: ends.to, to: ends.from }, workspace.root, Doubt.reference);
    const stops = stopsOf(ends);
    return { paths, gap: gapBetween(ends.hops, stops, hasTests(ends.hops, stops)), reverse };
  });
}

/** Checks both names at once, and gives what finds them in a snapshot. */
export function parseEnds(call: Call, from: string, to: string): (graph: GraphView) => Ends {
  const [first, last] = [parseSymbolQuery(call, from), parseSymbolQuery(call, to)];
  return (graph) => {
    const find = (query: SymbolQuery) => {
      const serving = query.route ? servingMembers(graph, query.route) : [];
      const symbols = serving.length > 0 ? serving : subjectsAmong(graph, lookUpSymbols(graph.db, query));
      if (symbols.length === 0) throw new QueryError(missOf(graph.db, query));
      return symbols;
    };
    return { hops: new Hops(graph), from: find(first), to: find(last) };
  };
}

/** Where a route's handler is a class, the members that serve the method. */
export function servingMembers({ served }: GraphView, name: RouteName): SymbolRow[] {
  return served.symbolsAt(served.named(name).flatMap((route) => membersServing(route, name.method)));
}

/** The shortest chains of the surest kind come first. A more doubtful one follows if it is shorter. */
export function chainsBetween(ends: Ends, root: string, most: number = Doubt.guess): Step[][] {
  const { hops } = ends;
  const stops = stopsOf(ends);
  const chains: Hop[][] = [];
  for (let doubt: number = Doubt.none; doubt <= most; doubt++) {
    if (doubt === Doubt.link && chains.length > 0) continue;
    // A guess that cuts a chain of calls short is nearly always wrong.
    if (doubt === Doubt.guess && chains[0]?.every((hop) => hop.doubt === Doubt.none)) break;
    const wanted = { limit: chains.length > 0 ? 1 : MAX_CHAINS, below: chains.at(-1)?.length ?? Infinity };
    const found = shortestChains(hops, stops, { doubt, hasTests: hasTests(hops, stops) }, wanted);
    // A shorter way round by a link says nothing new.
    chains.push(...found.filter((chain) => chains.length === 0 || chain.every((hop) => hop.doubt !== Doubt.link)));
  }
  const lineOf = lineReader(root);
  return chains.map((chain) => stepsOf(hops.graph, chain, lineOf));
}

/** A type stands for its members too, but for those that the other end names. */
function stopsOf({ hops, from, to }: Ends): Record<"from" | "to", Stop[]> {
  const withMembers = (own: SymbolRow[], others: SymbolRow[]) => {
    const taken = new Set(others.map(({ id }) => id));
    return [...own, ...membersAmong(hops.graph.db, own).filter(({ id }) => !taken.has(id))];
  };
  const stops = (symbols: SymbolRow[], hasName: (symbol: SymbolRow) => boolean) =>
    symbols
      .flatMap((symbol) => [hops.stopAt(symbol), ...(hasName(symbol) ? [hops.stopAt(symbol, true)] : [])])
      // A key that the index leaves out has no stop.
      .filter(Boolean);
  return {
    from: stops(withMembers(from, to), ({ kind }) => kind === "method"),
    to: stops(withMembers(to, from), ({ kind }) => isType(kind)),
  };
}

/** Tests count only if an end is in them, and not for having a namesake of one. */
function hasTests(hops: Hops, { from, to }: Record<"from" | "to", Stop[]>): boolean {
  return [from, to].some((stops) => stops.every((stop) => hops.isTest(stop)));
}

function stepsOf(graph: GraphView, chain: Hop[], lineOf: (file: string, line: number) => string): Step[] {
  const place = ({ file, symbol }: Stop, line: number) => ({
    symbol: symbol?.qualified ?? null,
    file: file.path,
    line,
  });
  const steps = chain.map(({ from, to, line, role, doubt, inferred }): Step => {
    const runners = role === "request" && to.symbol ? graph.served.runnersOf(to.symbol) : [];
    const routes = runners.flatMap(({ route }) => route ?? []);
    return {
      ...place(from, line),
      role,
      confidence: doubt === Doubt.guess ? "AMBIGUOUS" : confidenceOf(inferred),
      // An edge does not say which of its handler's routes it took.
      route: routes.length === 1 ? routes[0] : undefined,
      isLink: doubt === Doubt.link || undefined,
      code: role === "overrides" ? "" : clip(lineOf(from.file.path, line), 0),
    };
  });
  const { to } = chain.at(-1)!;
  return [...steps, { ...place(to, to.symbol!.start), role: null, confidence: null, code: "" }];
}
