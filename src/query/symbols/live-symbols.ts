/**
 * Finds named symbols as they are on disk now. The index only picks the files: spans come from the same read as the
 * text, so an edit between the two cannot yield another symbol's lines.
 *
 * @module
 */

import { join } from "node:path";
import type { SymbolFact } from "../../facts/facts.ts";
import type { Source, Workspace } from "../../index/workspace.ts";
import { languageNamed } from "../../languages/detect.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { QueryError } from "../notes.ts";
import { inPackages, isSettled } from "./beyond.ts";
import { matchKeys } from "./key-paths.ts";
import { matchSymbols, noSymbol, type SymbolQuery, suggestAmong } from "./symbol-lookup.ts";

export interface LiveSymbol {
  source: Source;
  symbol: SymbolFact;
  /** The name and version of the installed package that it is in. */
  release?: string;
}

/**
 * The file's own, or else what it imports from a package. No match is an error that suggests near names, unless the
 * name may be a route's, which only the index knows.
 */
export async function symbolsInFile(call: Call, file: string, query: SymbolQuery): Promise<LiveSymbol[]> {
  const source = await sourceAt(call.workspace, file);
  const { symbols } = source.outline;
  const keys = languageNamed(source.language)?.keyed ? matchKeys([symbols], query) : [];
  const matches = keys.length > 0 ? keys : matchSymbols(symbols, query);
  const imported = isSettled(matches, query) ? [] : await inPackages(call, query);
  if (imported.length > 0) return imported;
  if (matches.length > 0 || query.route) return matches.map((symbol) => ({ source, symbol }));
  throw new QueryError({ ...noSymbol(query, suggestAmong(symbols, query.name)), problem: source.outline.problem });
}

/** The rows' symbols in their files as they are now. Those that have just gone are left out. */
export async function reread(workspace: Workspace, rows: SymbolRow[]): Promise<LiveSymbol[]> {
  const found: LiveSymbol[] = [];
  for (const row of rows) {
    const source = await sourceAt(workspace, row.file);
    const symbol = source.outline.symbols.find(({ key, qualified }) => key === row.key && qualified === row.qualified);
    if (symbol) found.push({ source, symbol });
  }
  return found;
}

/** By its absolute path, since the CLI would try a relative one against the current folder first. */
function sourceAt(workspace: Workspace, path: string): Promise<Source> {
  return workspace.source(join(workspace.root, path));
}
