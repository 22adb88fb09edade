/** The searches that rank: symbols by a part of their name or by a description, and places in any text. */
import { few } from "../../base/format.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { symbolsWithIds } from "../../store/search.ts";
import type { Call } from "../call.ts";
import { GraphView } from "../graph/view.ts";
import type { Sought } from "../notes.ts";
import { routesMatching } from "../routes/listing.ts";
import { parseRouteName } from "../routes/route-name.ts";
import { nameOf } from "../routes/served.ts";
import { undecodableFor, unindexed } from "./blind-spots.ts";
import type { Hit } from "./hits.ts";
import { type Miss, unknownWords } from "./miss.ts";
import { rankNames } from "./names.ts";
import { previewer } from "./preview.ts";
import { checkQuery, parseQuery } from "./query.ts";
import { rankPlaces, scoreSymbols } from "./rank.ts";
import { type Filters, type Scope, scopeOf } from "./scope.ts";

const MAX_GUESSES = 3;

export async function searchNames(
  call: Call,
  text: string,
  filters: Filters,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; symbols: (SymbolRow & { route?: string | undefined })[] }> {
  checkQuery(text);
  const scope = scopeOf(call.workspace.root, filters);
  return call.workspace.query(call.notes, (db) => {
    const routes = routesByHandler(db, text, scope);
    const ids = routes.size > 0 ? [...routes.keys()] : rankNames(db, text, scope);
    const miss = ids.length === 0 ? unknownWords(db, parseQuery(text)) : undefined;
    noteCoverage(call, db, { text, scope, sought: "name", miss }, ids.length);
    const symbols = symbolsWithIds(db, ids.slice(offset, offset + limit));
    return { total: ids.length, symbols: symbols.map((symbol) => ({ ...symbol, route: routes.get(symbol.id) })) };
  });
}

/** For a text that is a route or a part of one: the routes that have it, by their handler's id. */
function routesByHandler(db: Database, text: string, { kind, hasFile = () => true }: Scope): Map<number, string> {
  const listed = parseRouteName(text) ? routesMatching(new GraphView(db), text.trim()) : [];
  const wanted = listed.filter(
    ({ handler }) => handler && (kind ?? handler.kind) === handler.kind && hasFile(handler.file, handler.language),
  );
  const groups = [...Map.groupBy(wanted, ({ handler }) => handler!.id)];
  return new Map(groups.map(([id, group]) => [id, few(group.map(({ route }) => nameOf(route)))]));
}

/** `enough` is set if the first few are clearly right, or if all are guesses. */
export async function searchSymbols(
  call: Call,
  text: string,
  filters: Filters,
): Promise<{ symbols: SymbolRow[]; areGuesses: boolean; enough: number | undefined }> {
  const query = parseQuery(text);
  const scope = scopeOf(call.workspace.root, filters);
  return call.workspace.search(call.notes, query, (db, { nearest }) => {
    const { hits, miss, convincing } = scoreSymbols(db, query, scope, nearest?.(db, scope));
    noteCoverage(call, db, { text, scope, sought: "symbol", miss }, hits.length);
    return { symbols: hits.map(({ row }) => row), areGuesses: !!miss, enough: miss ? MAX_GUESSES : convincing };
  });
}

/** `preview` reads a hit's file. */
export async function searchPlaces(
  call: Call,
  text: string,
  filters: Filters,
): Promise<{ hits: Hit[]; miss: Miss | undefined; embedder: string; preview(hit: Hit): string }> {
  const query = parseQuery(text);
  const scope = scopeOf(call.workspace.root, filters);
  return call.workspace.search(call.notes, query, (db, { embedder, nearest }) => {
    const { hits, worth, miss } = rankPlaces(db, query, scope, nearest?.(db, scope));
    noteCoverage(call, db, { text, scope, sought: "text", miss }, hits.length);
    return { hits, miss, embedder, preview: previewer(scope.root, worth) };
  });
}

/** Notes why nothing was found, or nothing but guesses, and the files in which the words may stand in another encoding. */
export function noteCoverage(
  { notes }: Call,
  db: Database,
  { text, scope, sought, miss }: { text: string; scope: Scope; sought: Sought; miss?: Miss | undefined },
  found: number,
): void {
  if (miss) notes.add({ type: "words-lacking", ...miss, hasGuesses: found > 0 });
  if (found === 0) {
    const { hasFile = () => true } = scope;
    const files = allFiles(db).filter(({ skip }) => !skip);
    const isFiltered = !files.some(({ path, language }) => hasFile(path, language));
    const cause = files.length === 0 ? "no-files" : isFiltered ? "filter" : undefined;
    notes.add({ type: "no-match", sought, cause, unindexed: unindexed(db).filter(({ path }) => hasFile(path, "")) });
  }
  const spots = undecodableFor(db, scope.root, text);
  if (spots.length > 0) notes.add({ type: "not-decoded", spots });
}
