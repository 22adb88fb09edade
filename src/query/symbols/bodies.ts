/** Chooses the symbols whose source is to be read: by name, or by line. */

import { SextantError, UsageError } from "../../base/errors.ts";
import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { Call } from "../call.ts";
import { type Note, QueryError } from "../notes.ts";
import { inPackages } from "./beyond.ts";
import { type LiveSymbol, reread, symbolsInFile } from "./live-symbols.ts";
import type { Indexed } from "./misses.ts";
import { noSymbol, parseSymbolQuery, type SymbolQuery } from "./symbol-lookup.ts";

/** With more distinct matches than this, a list to choose from is cheaper than their bodies. */
const MAX_MATCHES = 5;

type Located = SymbolFact & { file: string };

export interface BodyRequest {
  names: string[];
  file?: string | undefined;
  line?: number | undefined;
}

export interface Bodies {
  symbols: LiveSymbol[];
  /** The names that match too much to be read. */
  crowded: { name: string; candidates: Located[] }[];
  /** The names that have no match at the line, and so were looked up without it. */
  offLine: string[];
}

/** Some clients fill in every optional argument, and a shell may repeat one. */
export function distinctNames(names: string[]): string[] {
  return [...new Set(names)].filter((name) => name.trim() !== "");
}

/** It finds something, or throws. */
export async function findBodies(call: Call, { names, file, line }: BodyRequest): Promise<Bodies> {
  if (names.length === 0) return { symbols: [await symbolAt(call, file, line)], crowded: [], offLine: [] };
  const found: Bodies = { symbols: [], crowded: [], offLine: [] };
  const misses: Note[] = [];
  // One wrong name must not cost the others their answers.
  const record = (error: unknown): [] => {
    if (!(error instanceof SextantError) || names.length === 1) throw error;
    misses.push({ type: "failed", error });
    return [];
  };
  const queries = names.flatMap((name) => {
    try {
      return parseSymbolQuery(call, name, file);
    } catch (error) {
      return record(error);
    }
  });
  const indexed = await lookUpAll(
    call,
    queries.filter((query) => query.file === undefined),
  );

  async function read(query: SymbolQuery): Promise<LiveSymbol[]> {
    const inFile = query.file === undefined ? [] : await symbolsInFile(call, query.file, query);
    const among = (all: LiveSymbol[]): LiveSymbol[] => {
      const located = all.map((entry) => ({ ...entry.symbol, file: entry.source.path, entry }));
      return choose(located, query, line, found).map(({ entry }) => entry);
    };
    if (inFile.length > 0) return among(inFile);
    const { rows, leads, miss } = indexed.get(query) ?? (await lookUpAll(call, [query])).get(query)!;
    const imported = await inPackages(call, query, leads, miss);
    if (imported.length > 0) return among(imported);
    const chosen = choose(rows, query, line, found);
    const live = await reread(call.workspace, chosen);
    if (chosen.length > 0 && live.length === 0) throw new QueryError(noSymbol(query, []));
    return live;
  }
  for (const query of queries) found.symbols.push(...(await read(query).catch(record)));

  if (found.symbols.length + found.crowded.length === 0) throw new QueryError(...misses);
  for (const miss of misses) call.notes.add(miss);
  return { ...found, symbols: outermost(found.symbols) };
}

/** After one sweep of the project, and none if there is nothing to look up. */
async function lookUpAll(call: Call, queries: SymbolQuery[]): Promise<Map<SymbolQuery, Indexed>> {
  if (queries.length === 0) return new Map();
  const { lookUpOrMiss } = await import("./misses.ts");
  return call.workspace.query(call.notes, (db) => new Map(queries.map((query) => [query, lookUpOrMiss(db, query)])));
}

async function symbolAt({ workspace }: Call, file: string | undefined, line: number | undefined): Promise<LiveSymbol> {
  if (!file || line === undefined) {
    throw new UsageError("Cannot tell which symbol to read; give name, names, or both file and line");
  }
  const source = await workspace.source(file);
  const { path, lines, outline } = source;
  const around = outline.symbols.filter((symbol) => covers(symbol, line));
  // A line such as `self.x = 1` declares a field, but whoever asks about it wants the function that runs it.
  const symbol = around.findLast(({ kind }) => isCallable(kind)) ?? around.at(-1);
  if (symbol) return { source, symbol };
  const problems: Note[] = outline.problem ? [{ type: "problem", path, problem: outline.problem }] : [];
  throw new QueryError({ type: "no-symbol-at", path, line, lines: lines.count }, ...problems);
}

/** The matches to read: the one at `line`, else all, unless there are so many that they are listed instead. */
function choose<T extends Located>(all: T[], query: SymbolQuery, line: number | undefined, found: Bodies): T[] {
  let matches = all;
  if (line !== undefined && all.length > 1) {
    const around = all.filter((symbol) => covers(symbol, line));
    const starting = around.filter((symbol) => symbol.start === line);
    const best = starting.length > 0 ? starting : around;
    if (best.length === 0) found.offLine.push(query.name);
    else matches = [...new Map(best.map((symbol) => [symbol.file, symbol])).values()];
  }
  if (new Set(matches.map(({ file, qualified }) => `${file}#${qualified}`)).size <= MAX_MATCHES) return matches;
  found.crowded.push({ name: query.name, candidates: matches });
  return [];
}

function covers({ start, end }: SymbolFact, line: number): boolean {
  return start <= line && line <= end;
}

/** Without repeats, and without a constructor that only shares the name of the class around it. */
function outermost(all: LiveSymbol[]): LiveSymbol[] {
  const place = (path: string, symbol: SymbolFact) => `${path}:${symbol.start}-${symbol.end}`;
  const places = new Set(all.map(({ source, symbol }) => place(source.path, symbol)));
  const seen = new Set<string>();
  return all.filter(({ source, symbol }) => {
    const own = place(source.path, symbol);
    const parent = source.outline.symbols[symbol.parent];
    const outer = parent?.name === symbol.name ? place(source.path, parent) : own;
    if (seen.has(own) || (outer !== own && places.has(outer))) return false;
    seen.add(own);
    return true;
  });
}
