/** Where symbols are used: by the edges into them, through what they implement, and by their names alone. */

import { compareText, distinct } from "../../base/collections.ts";
import { parentOf } from "../../base/folders.ts";
import { isCallable, isType, ROLES, type Role } from "../../facts/facts.ts";
import { guessKeys } from "../../facts/keys.ts";
import { unpackCode } from "../../facts/unpack.ts";
import { languageNamed } from "../../languages/detect.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import { usersOf } from "../../store/edges.ts";
import { edgesAndGuessesOf, edgesOf, packedCode } from "../../store/links.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { constructedBy, implementedBy, isConstructor, silentImplementations } from "./implementations.ts";
import { twinsBeside } from "./twins.ts";
import { CONFIDENCES, type Confidence, confidenceOf, type GraphView, linkingOf } from "./view.ts";

export interface Use {
  file: FileRow;
  line: number;
  /** The key of the symbol that holds it, or 0. */
  owner: number;
  role: Role;
  confidence: Confidence;
  /** Which of the symbols asked about, or the base that many of them share. Unknown for a call that only has the name. */
  target?: SymbolRow;
  /** The base method or the subclass that the code names instead. */
  via?: SymbolRow | undefined;
}

/** Edges into `symbol` count as uses of `target`. */
interface Route {
  symbol: SymbolRow;
  target: SymbolRow;
  how: "itself" | "class" | "subclass" | "base";
}

/** A line that may mean more of the symbols asked about is listed once, or the list would grow with their square. */
const MAX_TARGETS = 5;

/**
 * The matches that a question about uses means: not a config key, a heading or a block of tests that shares a name with
 * code, and not the constructors that bear a class's name, whose calls are the class's.
 */
export function subjectsAmong(graph: GraphView, symbols: SymbolRow[]): SymbolRow[] {
  const namesakes = new Set(
    symbols.flatMap(({ kind, qualified, name }) => (isType(kind) ? `${qualified}.${name}` : [])),
  );
  const code = symbols.filter(
    (symbol) =>
      symbol.kind !== "section" &&
      !languageNamed(symbol.language)?.data &&
      !(namesakes.has(symbol.qualified) && isConstructor(graph, symbol)),
  );
  return code.length > 0 ? code : symbols;
}

/** Overloads share this, and count as one symbol. */
export function addressOf({ file, qualified }: SymbolRow): string {
  return `${file}#${qualified}`;
}

/** Calls first, then the other roles; within each, the surest first. */
export function provenUses(graph: GraphView, symbols: SymbolRow[]): Use[] {
  return ordered([
    ...usesBy(graph, [...ownRoutes(graph, symbols), ...baseRoutes(graph, symbols)]),
    ...silentOverrides(graph, symbols),
  ]);
}

/** The part of those that names the symbols themselves, or a constructor's classes. */
export function ownUses(graph: GraphView, symbols: SymbolRow[]): Use[] {
  return ordered(usesBy(graph, ownRoutes(graph, symbols)));
}

/** The part that names one of a method's `basesOf`. Each has that base for its target. */
export function dispatchedUses(graph: GraphView, bases: SymbolRow[]): Use[] {
  return ordered(
    usesBy(
      graph,
      bases.map((base) => ({ symbol: base, target: base, how: "base" })),
    ),
  );
}

/** The methods through which a call may be dispatched to a symbol. */
export function basesOf(graph: GraphView, symbol: SymbolRow): SymbolRow[] {
  return symbol.kind === "method" && constructedBy(graph, symbol).length === 0 ? implementedBy(graph, symbol) : [];
}

/** The part that implements one of the symbols without saying so. Where many are alike, one in its own folder stands for them. */
export function silentOverrides(graph: GraphView, symbols: SymbolRow[]): Use[] {
  const methods = symbols.filter(({ kind }) => kind === "method");
  return [...Map.groupBy(methods, (method) => silentImplementations(graph, method))].flatMap(([found, contracts]) => {
    const byFolder = Map.groupBy(contracts, ({ file }) => parentOf(file));
    return found.flatMap(({ fileId, file: path, start, key }) => {
      const file = graph.file(fileId)!;
      const targets =
        contracts.length > MAX_TARGETS ? (byFolder.get(parentOf(path)) ?? contracts).slice(0, 1) : contracts;
      return targets.map(
        (target): Use => ({ file, line: start, owner: key, role: "overrides", confidence: "INFERRED", target }),
      );
    });
  });
}

/** Calls of the symbols' names, in their language family, whose callee is unknown. */
function nameOnlyCalls(graph: GraphView, symbols: SymbolRow[]): Use[] {
  const callable = symbols.filter(({ kind }) => isCallable(kind) || /^(class|struct|macro)$/.test(kind));
  const uses = [...Map.groupBy(callable, ({ name, language }) => guessKeys(name, linkingOf(language)).at(-1)!)].flatMap(
    ([hash, named]) => {
      const families = new Set(named.map(({ language }) => linkingOf(language)?.family));
      return usersOf(graph.db, -hash).flatMap((user) => {
        const file = graph.file(user);
        if (!file || !families.has(linkingOf(file.language)?.family)) return [];
        return edgesOf(graph.db, user, (target, key) => target === 0 && key === hash).map(
          ({ line, owner }): Use => ({ file, line, owner, role: "call", confidence: "AMBIGUOUS" }),
        );
      });
    },
  );
  return uses.sort(compareUses);
}

/**
 * The part of those that may run the symbols. A framework makes the object for a handler that it looks up, so only the
 * code of its class, of its bases and of the files that use that class can call one.
 */
export function plausibleCalls(graph: GraphView, symbols: SymbolRow[]): Use[] {
  const { actions = [], others = [] } = Object.groupBy(symbols, (symbol) =>
    graph.served.isLookedUp(symbol) ? "actions" : "others",
  );
  const related = new Set(actions.map(({ fileId }) => fileId));
  const users = [...related].flatMap((id) =>
    usersOf(graph.db, id).filter((user) =>
      graph.edges(user).some(({ file, role }) => file === id && role !== "request"),
    ),
  );
  for (const id of related) for (const { file, role } of graph.edges(id)) if (role === "extends") related.add(file);
  for (const user of users) related.add(user);
  const names = new Set(others.map(({ name }) => name));
  const near = nameOnlyCalls(
    graph,
    actions.filter(({ name }) => !names.has(name)),
  ).filter(({ file }) => related.has(file.id));
  return [...nameOnlyCalls(graph, others), ...near].sort(compareUses);
}

/** Requests that may mean the symbols' routes, or as well another's. */
export function guessedRequests(graph: GraphView, symbols: SymbolRow[]): Use[] {
  const handlers = symbols.filter((symbol) => graph.served.runnersOf(symbol).some(({ route }) => route));
  const targets = new Map(handlers.map((symbol) => [`${symbol.fileId} ${symbol.key}`, symbol]));
  const users = new Set([...new Set(handlers.map(({ fileId }) => fileId))].flatMap((id) => usersOf(graph.db, id)));
  const uses = [...users].flatMap((user) =>
    edgesAndGuessesOf(graph.db, user, (file, key) => targets.has(`${file} ${key}`)).flatMap((edge): Use[] => {
      const { line, owner, role, isGuess } = edge;
      const file = isGuess && graph.file(user);
      const target = targets.get(`${edge.file} ${edge.key}`)!;
      return file ? [{ file, line, owner, role, confidence: "AMBIGUOUS", target }] : [];
    }),
  );
  return uses.sort(compareUses);
}

/** The definitions that take the symbols' place in other builds, as under `#ifdef`, `cfg` or build tags. */
export function twinsOf(graph: GraphView, symbols: SymbolRow[]): SymbolRow[] {
  const asked = new Set(symbols.map(({ id }) => id));
  const conditional = symbols.filter(({ language }) => linkingOf(language)?.inOrdinaryBuild);
  return [...Map.groupBy(conditional, ({ name }) => name)].flatMap(([name, named]) => {
    const found = new Set(named.flatMap((symbol) => twinsBeside(graph, symbol)).map(({ id }) => id));
    return found.size === 0 ? [] : symbolsNamed(graph.db, name).filter(({ id }) => found.has(id) && !asked.has(id));
  });
}

/** Edges lead to one build's definition, so its uses may be its twins' too, but for those in a file that only it is in. */
export function usesOfTwins(graph: GraphView, twins: SymbolRow[], symbols: SymbolRow[]): Use[] {
  return provenUses(graph, twins)
    .filter(({ file, target }) => file.id !== target!.fileId || symbols.some(({ fileId }) => fileId === file.id))
    .map(({ file, line, owner, role }) => ({ file, line, owner, role, confidence: "AMBIGUOUS" }));
}

function ownRoutes(graph: GraphView, symbols: SymbolRow[]): Route[] {
  return symbols.flatMap((target): Route[] => {
    const classes = target.kind === "method" ? constructedBy(graph, target) : [];
    return [
      { symbol: target, target, how: "itself" },
      ...classes.map((symbol, i): Route => ({ symbol, target, how: i === 0 ? "class" : "subclass" })),
    ];
  });
}

function baseRoutes(graph: GraphView, symbols: SymbolRow[]): Route[] {
  const shares = [...Map.groupBy(symbols, (symbol) => basesOf(graph, symbol))].flatMap(([bases, heirs]) =>
    bases.map((base) => ({ base, heirs })),
  );
  return [...Map.groupBy(shares, ({ base }) => base.id).values()].flatMap((all) => {
    const symbol = all[0]!.base;
    const isCrowded = all.reduce((sum, { heirs }) => sum + heirs.length, 0) > MAX_TARGETS;
    const targets = isCrowded ? [symbol] : all.flatMap(({ heirs }) => heirs);
    return targets.map((target): Route => ({ symbol, target, how: "base" }));
  });
}

function usesBy(graph: GraphView, routes: Route[]): Use[] {
  const byFile = new Map(
    [...Map.groupBy(routes, ({ symbol }) => symbol.fileId)].map(([id, inFile]) => [
      id,
      Map.groupBy(inFile, ({ symbol }) => symbol.key),
    ]),
  );
  const users = new Set([...byFile.keys()].flatMap((id) => usersOf(graph.db, id)));
  return [...users].flatMap((user) => usesIn(graph, user, byFile));
}

function usesIn(graph: GraphView, user: number, routes: Map<number, Map<number, Route[]>>): Use[] {
  const edges = edgesOf(graph.db, user, (file, key) => routes.get(file)?.has(key) === true);
  const file = edges.length > 0 && graph.file(user);
  if (!file) return [];
  let superCalls: Set<string> | undefined;
  return edges.flatMap(({ line, owner, role, inferred, file: targetFile, key }) => {
    const candidates = routes.get(targetFile)!.get(key)!;
    // Where the base method is itself asked about, its uses are listed once, as its own.
    const direct = candidates.filter(({ how }) => how === "itself");
    return (direct.length > 0 ? direct : candidates).flatMap(({ symbol, target, how }): Use[] => {
      if (how !== "itself" && role !== "call" && !(how === "base" && role === "use")) return [];
      // A call on `super` runs the base method and no override of it. Only overrides are worth the unpacking.
      if (how === "base" && graph.symbol(user, owner)?.name === symbol.name) {
        superCalls ??= superCallsIn(graph, user);
        if (superCalls.has(`${line} ${symbol.name}`)) return [];
      }
      const via = how === "base" || how === "subclass" ? symbol : undefined;
      return [{ file, line, owner, role, confidence: confidenceOf(inferred || via !== undefined), target, via }];
    });
  });
}

export function superCallsIn(graph: GraphView, file: number): Set<string> {
  const { sites } = unpackCode(packedCode(graph.db, file)!, file, true);
  return new Set(
    sites.flatMap(({ expr, line, role }) => {
      const callee = role === "call" ? expr.of : expr;
      return callee?.of?.op === "super" ? `${line} ${callee.name}` : [];
    }),
  );
}

function ordered(uses: Use[]): Use[] {
  return distinct(uses.sort(compareUses), ({ file, line, role, target }) =>
    [file.id, line, role, addressOf(target!)].join(" "),
  );
}

function compareUses(a: Use, b: Use): number {
  return (
    Number(a.role !== "call") - Number(b.role !== "call") ||
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    Number(a.via !== undefined) - Number(b.via !== undefined) ||
    compareText(a.file.path, b.file.path) ||
    a.line - b.line ||
    ROLES.indexOf(a.role) - ROLES.indexOf(b.role)
  );
}
