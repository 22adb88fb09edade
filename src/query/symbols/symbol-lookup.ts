/**
 * Turns a name into symbols: `verify`, `Auth.verify`, `Auth::verify`, `Auth#verify` or
 * `src/auth.ts#Auth.verify`. A route stands for its handler.
 *
 * Only the closest class of match is returned: exact case before any case, and within each a whole qualified name
 * before the end of one. A bare name is the exception: it means every symbol so called, top-level ones first.
 *
 * @module
 */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { distance } from "fastest-levenshtein";
import { compareText } from "../../base/collections.ts";
import { UsageError } from "../../base/errors.ts";
import { echo } from "../../base/format.ts";
import { MAX_QUERY_CHARS } from "../../base/limits.ts";
import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { Route } from "../../facts/routing.ts";
import { languageNamed } from "../../languages/detect.ts";
import { resolveFile } from "../../project/paths.ts";
import { fileAt, symbolNames, symbolsIn, symbolsNamed, symbolsNamedIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import type { NoSymbol } from "../notes.ts";
import { parseRouteName, type RouteName } from "../routes/route-name.ts";
import { Served } from "../routes/served.ts";
import { lookUpKeys } from "./key-paths.ts";

export interface SymbolQuery {
  name: string;
  root: string;
  /** Relative to the root. */
  file?: string | undefined;
  /** Given as `path#Qualified`, so a bare name means the top-level symbol if there is one. */
  qualified?: boolean;
  /** The name is also a file's, which is what was meant if no symbol has it. */
  isFile?: boolean;
  /** The name may be a route's. */
  route?: RouteName | undefined;
}

type Named = Pick<SymbolFact, "name" | "qualified" | "kind">;

const JOINER = /::?|[.#]/g;
const MAX_PARTS = 32;
const MAX_SUGGESTIONS = 5;

/** Splits off a `path#`, and checks the file, so that a wrong one gets the file tools' errors. */
export function parseSymbolQuery({ workspace, cwd }: Call, given: string, file?: string): SymbolQuery {
  const name = given.trim();
  if (name === "") throw new UsageError("Cannot look up an empty name; give one such as Class.method");
  if (name.length > MAX_QUERY_CHARS) {
    throw new UsageError(`Cannot look up a name of over ${MAX_QUERY_CHARS} characters; shorten it`);
  }
  const inFile = file ? resolveFile(workspace.root, file, cwd) : undefined;
  const route = parseRouteName(name);
  if (route?.isSure) return { name, root: workspace.root, file: inFile, route };
  let failure: unknown;
  for (const { index } of [...name.matchAll(/(?<=.)#(?=.)/g)].slice(0, MAX_PARTS)) {
    const path = name.slice(0, index);
    try {
      return {
        name: name.slice(index + 1),
        root: workspace.root,
        file: resolveFile(workspace.root, path, cwd),
        qualified: true,
      };
    } catch (error) {
      // `Auth#verify` and `a.Auth#verify` are names, unless there is such a file.
      if (!inFile && (namesFile(name) || isFile(resolve(workspace.root, path)))) failure ??= error;
    }
  }
  if (failure) throw failure;
  const isProjects = !inFile && isProjectFile(workspace.root, name, cwd);
  return { name, root: workspace.root, file: inFile, isFile: isProjects, route: isProjects ? undefined : route };
}

function isProjectFile(root: string, name: string, cwd: string | undefined): boolean {
  if (!/[./]/.test(name) || ![root, cwd ?? root].some((base) => isFile(resolve(base, name)))) return false;
  try {
    return Boolean(resolveFile(root, name, cwd));
  } catch {
    return false;
  }
}

/** Whether looking a name up takes the index, and not just one file. */
export function needsIndex(name: string, file: string | undefined): boolean {
  return parseRouteName(name) !== undefined || !(file || namesFile(name));
}

/** Whether a name is sure to start with a `path#`. */
function namesFile(name: string): boolean {
  return /^[^\s/]*\/[^\s#]*#./.test(name.trim());
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The symbols that a query's name means, among those given. */
export function matchSymbols<T extends Named>(symbols: readonly T[], query: SymbolQuery): T[] {
  const { name } = query;
  for (const fold of [(text: string) => text, (text: string) => text.toLowerCase()]) {
    const simple = fold(name);
    const wanted = dotted(simple);
    const whole: T[] = [];
    const ends: T[] = [];
    for (const symbol of symbols) {
      const qualified = fold(dotted(symbol.qualified));
      if (qualified === wanted) whole.push(symbol);
      else if (fold(symbol.name) === simple || endsWithParts(symbol, qualified, wanted)) ends.push(symbol);
    }
    if (whole.length > 0 && (query.qualified || wanted.includes("."))) return whole;
    const isData = ({ kind }: Named): number => Number(kind === "key" || kind === "section");
    if (whole.length + ends.length > 0) return [...whole, ...ends].sort((a, b) => isData(a) - isData(b));
  }
  return [];
}

/** A symbol's own name may hold a dot, as a heading's does, and a part of that name is no match. */
function endsWithParts(symbol: Named, qualified: string, wanted: string): boolean {
  return wanted.length >= dotted(symbol.name).length && qualified.endsWith(`.${wanted}`);
}

/** A `#` that starts a part belongs to it, as in the private `Auth.#token`. */
function dotted(name: string): string {
  return name
    .replace(/::|(?<=\w):(?=\w)/g, ".")
    .replace(/(?<=[^.])#(?=.)/g, (_, at: number, text: string) => (text[at - 1] === "#" ? "#" : "."));
}

/** The simple names that a name could end in, longest first. */
function tails(name: string): string[] {
  const joiners = [...name.matchAll(JOINER)].slice(-MAX_PARTS);
  return [...new Set([name, ...joiners.map((joiner) => name.slice(joiner.index + joiner[0].length))])].filter(Boolean);
}

/** The symbols that a query means. */
export function lookUpSymbols(db: Database, query: SymbolQuery): SymbolRow[] {
  const { route, file } = query;
  if (!route) return lookUpName(db, query);
  const served = Served.of(db);
  const handlersOf = (routes: Route[]): SymbolRow[] => {
    const isInFile = (each: Route) => each.filePath === file || served.handlersOf([each])[0]?.file === file;
    return served.handlersOf(file === undefined ? routes : routes.filter(isInFile), route.method);
  };
  // An inline handler is named as its site spells the route, which may lack a prefix.
  const named = lookUpName(db, query);
  const spelled = handlersOf(served.spelled(route));
  if (file !== undefined && named.length > 0) return named;
  if (spelled.length > 0) return spelled;
  const inline = named.filter(({ kind }) => isCallable(kind));
  return [inline, handlersOf(served.named(route))].find(({ length }) => length > 0) ?? named;
}

/** Keys that the index leaves out are looked for unless code has the name. */
function lookUpName(db: Database, query: SymbolQuery): SymbolRow[] {
  const indexed = lookUpIndexed(db, query);
  if (indexed.some(({ language }) => !languageNamed(language)?.data && !languageNamed(language)?.keyed)) return indexed;
  const keys = lookUpKeys(db, query);
  if (keys.length === 0) return indexed;
  // A key keeps its row where it has one, which tells its members.
  const rows = new Map(indexed.map((row) => [`${row.fileId} ${row.key}`, row]));
  const others = indexed.filter(({ language }) => !languageNamed(language)?.keyed);
  return [...others, ...keys.map((key) => rows.get(`${key.fileId} ${key.key}`) ?? key)];
}

function lookUpIndexed(db: Database, query: SymbolQuery): SymbolRow[] {
  // Reading a large file's every symbol costs more than the rest of most calls.
  const named = query.file === undefined ? [] : matchSymbols(symbolsNamedIn(db, query.file, tails(query.name)), query);
  if (named.length > 0) return named;
  const candidates = candidatesFor(db, query);
  const matches = matchSymbols(candidates, query);
  if (matches.some(({ kind }) => kind !== "key")) return matches;
  // A key's path may spell the name of code, which it must not hide.
  const code = candidates.filter(({ kind }) => kind !== "key");
  const ends = matchSymbols(code, query);
  if (ends.length > 0 && dotted(query.name).includes(".")) return [...ends, ...matches];
  const inModule = matchWithNamespace(db, code, query.name);
  return [...(inModule.length > 0 ? inModule : matchWithModule(code, query.name)), ...matches];
}

/** Nor have they a namespace part, but that is how many languages name things: `Plug.Conn.halt`, `net::Socket`. */
function matchWithNamespace(db: Database, candidates: SymbolRow[], name: string): SymbolRow[] {
  const wanted = dotted(name);
  const fitting = candidates.filter(({ qualified }) => wanted.endsWith(`.${qualified}`));
  return [...Map.groupBy(fitting, ({ fileId }) => fileId)].flatMap(([fileId, symbols]) => {
    const all = symbolsIn(db, fileId);
    return symbols.filter((symbol) => {
      const modules: string[] = [];
      for (let outer = all[symbol.parent]; outer; outer = all[outer.parent]) {
        if (outer.kind === "module") modules.unshift(outer.name);
      }
      // A module may also be declared by one line at the top of its file.
      const declared = modules.join(".") || all.find(({ kind }) => kind === "module")?.name;
      return declared !== undefined && `.${dotted(declared)}.${symbol.qualified}`.endsWith(`.${wanted}`);
    });
  });
}

/** Qualified names have no module part, but tracebacks and imports do: `auth.service.verify`. */
function matchWithModule(candidates: SymbolRow[], name: string): SymbolRow[] {
  const wanted = dotted(name);
  return candidates.filter(({ qualified, file }) => {
    if (!wanted.endsWith(`.${qualified}`)) return false;
    const module = `/${wanted.slice(0, -qualified.length - 1).replaceAll(".", "/")}`;
    const stem = `/${file.replace(/\.[^./]*$/, "")}`;
    // Either may be the longer: the root can lie above the top package, or be that package.
    const places = [stem, stem.slice(0, stem.lastIndexOf("/"))];
    return places.some((place) => place !== "" && (place.endsWith(module) || module.endsWith(place)));
  });
}

function candidatesFor(db: Database, query: SymbolQuery): SymbolRow[] {
  if (query.file === undefined) return tails(query.name).flatMap((tail) => symbolsNamed(db, tail));
  const file = fileAt(db, query.file);
  return file ? symbolsIn(db, file.id) : [];
}

/** What a query that matched nothing may have meant. */
export function suggestSymbols(db: Database, query: SymbolQuery): string[] {
  const candidates = candidatesFor(db, query);
  if (query.file !== undefined || candidates.length > 0) return suggestAmong(candidates, query.name);
  const near = nearest(symbolNames(db), tails(query.name).at(-1) ?? query.name);
  if (!dotted(query.name).includes(".")) return near;
  return suggestAmong(
    near.flatMap((name) => symbolsNamed(db, name)),
    query.name,
  );
}

/** The qualified names nearest to `name` among the symbols given. */
export function suggestAmong(symbols: readonly Named[], name: string): string[] {
  const tail = echo(tails(name).at(-1) ?? name);
  const near = new Set(nearest([...new Set(symbols.map((symbol) => symbol.name))], tail));
  const owner = (qualified: string, simple: string) => echo(qualified.slice(0, -simple.length)).toLowerCase();
  const wantedOwner = owner(dotted(name), tail);
  const scored = symbols
    .filter((symbol) => near.has(symbol.name))
    .map(({ name: simple, qualified }) => ({
      qualified,
      nameCost: distance(simple, tail),
      ownerCost: distance(owner(qualified, simple), wantedOwner),
    }))
    .sort(
      (a, b) => Math.sign(a.ownerCost) - Math.sign(b.ownerCost) || a.nameCost - b.nameCost || a.ownerCost - b.ownerCost,
    );
  return [...new Set(scored.map(({ qualified }) => qualified))].slice(0, MAX_SUGGESTIONS);
}

/** Misspellings first, then names that hold the wanted one or are most of it. */
export function nearest(names: string[], given: string): string[] {
  const wanted = echo(given).toLowerCase();
  const tolerance = Math.max(wanted.length > 3 ? 2 : 1, Math.floor(wanted.length / 3));
  const scored: { name: string; cost: number }[] = [];
  for (const name of names) {
    const lower = name.toLowerCase();
    const gap = Math.abs(lower.length - wanted.length);
    const holds = wanted.length >= 3 && (lower.includes(wanted) || (gap < lower.length && wanted.includes(lower)));
    if (!holds && gap > tolerance) continue;
    const cost = holds ? gap : distance(lower, wanted);
    if (holds || cost <= tolerance) scored.push({ name, cost });
  }
  return scored
    .sort((a, b) => a.cost - b.cost || compareText(a.name, b.name))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ name }) => name);
}

export function noSymbol({ name, file, isFile }: SymbolQuery, near: string[]): NoSymbol {
  return { type: "no-symbol", name, file, isFile, near };
}
