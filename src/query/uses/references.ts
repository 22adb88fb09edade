/** Merges the graph's uses of a name with the text's mentions of it, a row for each line. */

import { compareText, remember } from "../../base/collections.ts";
import { ROLES } from "../../facts/facts.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { guessedRequests, provenUses, subjectsAmong, type Use } from "../graph/references.ts";
import { GraphView } from "../graph/view.ts";
import { QueryError } from "../notes.ts";
import { filesThatMayHold } from "../search/holders.ts";
import { lineReader } from "../search/line-reader.ts";
import { type PlacedLine, placeLines } from "../search/placed-lines.ts";
import { clip } from "../search/preview.ts";
import { CLUTTER, type FileLines, type Page, pageLength, tiersIn } from "../search/source-first.ts";
import type { TextMatch } from "../search/text.ts";
import { missOf } from "../symbols/misses.ts";
import { lookUpSymbols, parseSymbolQuery, type SymbolQuery } from "../symbols/symbol-lookup.ts";
import { noteNoCalls, noteRunners, noteTwins } from "./gaps.ts";
import { findMentions } from "./mentions.ts";

/** So many mentions, in files with no proven use, are those of a common name's namesakes. */
const MANY_MENTIONS = 50;

export interface ReferenceRequest extends Page {
  name: string;
  file?: string | undefined;
  role?: string | undefined;
}

export interface References {
  query: SymbolQuery;
  definitions: SymbolRow[];
  /** Of every role: how many lines there are, in how many files, and how many have each role. */
  lines: number;
  files: number;
  counts: Record<string, number>;
  /** Which files have lines with the role that was asked for, and those lines that are on the page. */
  wanted: FileLines[];
  rows: (PlacedLine & { uses: Use[] })[];
}

interface Row {
  file: FileRow;
  line: number;
  /** Empty for a mention. */
  uses: Use[];
  /** Absent where the line does not have the name, as with an alias. */
  text?: string;
}

export async function findReferences(call: Call, request: ReferenceRequest): Promise<References> {
  const { workspace, notes } = call;
  const query = parseSymbolQuery(call, request.name, request.file);
  const { symbols, miss, words, uses, files, tierOf } = await workspace.query(notes, (db) => {
    const graph = new GraphView(db);
    const symbols = subjectsAmong(graph, lookUpSymbols(db, query));
    const miss = symbols.length === 0 ? missOf(db, query) : undefined;
    if (miss && query.file !== undefined) throw new QueryError(miss);
    noteNoCalls(notes, symbols);
    noteTwins(notes, graph, symbols, "mentions");
    noteRunners(notes, graph, symbols);
    // A library's function or a local variable is no symbol, but it has mentions.
    const words = miss ? [query.name] : symbols.map(({ name }) => name);
    const uses = [...provenUses(graph, symbols), ...guessedRequests(graph, symbols)];
    return { symbols, miss, words, uses, files: filesThatMayHold(db, words), tierOf: tiersIn(db) };
  });
  const { matches } = await findMentions(call, files, words, symbols);
  if (miss && matches.length === 0) throw new QueryError(miss);
  if (miss) notes.add(miss);

  const { role, offset = 0 } = request;
  const proven = new Set(uses.map(({ file }) => file.id));
  const isClutter = (file: FileRow) => tierOf(file) === CLUTTER;
  // Files with a proven use come first, so that mentions cannot push them off the page.
  const rank = (file: FileRow) => (isClutter(file) ? 4 : 0) + (proven.has(file.id) ? 0 : 2) + tierOf(file);
  const all = merge(uses, matches).sort(
    (a, b) => rank(a.file) - rank(b.file) || compareText(a.file.path, b.file.path) || a.line - b.line,
  );
  const wanted = all.filter((row) => !role || rolesOf(row).includes(role));
  const byFile = [...Map.groupBy(wanted, ({ file }) => file.id).values()].map((rows) => ({
    file: rows[0]!.file,
    lines: rows.length,
  }));
  const isUnsure = (file: FileRow) => isClutter(file) || !proven.has(file.id);
  const namesakes = role ? 0 : all.filter(({ file }) => isUnsure(file) && !isClutter(file)).length;
  const length = Math.min(
    pageLength(byFile, isClutter, request),
    pageLength(byFile, (file) => namesakes > MANY_MENTIONS && isUnsure(file), request),
  );
  const lineOf = lineReader(workspace.root);
  const window = wanted
    .slice(offset, offset + length)
    .map((row) => ({ ...row, text: row.text ?? clip(lineOf(row.file.path, row.line), 0) }));
  const tierOfSymbol = ({ fileId: id, file: path, language }: SymbolRow) =>
    tierOf({ id, path, language, skip: undefined });
  return {
    query,
    definitions: symbols.toSorted((a, b) => tierOfSymbol(a) - tierOfSymbol(b)),
    lines: all.length,
    files: new Set(all.map(({ file }) => file.id)).size,
    counts: countRoles(all),
    wanted: byFile,
    rows: (await placeLines(workspace, window)).map((placed, at) => ({ ...placed, uses: window[at]!.uses })),
  };
}

function merge(uses: Use[], matches: TextMatch[]): Row[] {
  const rows = new Map<string, Row>(matches.map((match) => [`${match.file.id} ${match.line}`, { ...match, uses: [] }]));
  for (const use of uses) {
    const key = `${use.file.id} ${use.line}`;
    remember(rows, key, () => ({ file: use.file, line: use.line, uses: [] })).uses.push(use);
  }
  return [...rows.values()];
}

export function rolesOf({ uses }: { uses: Use[] }): string[] {
  return uses.length === 0 ? ["mention"] : [...new Set(uses.map(({ role }) => role))];
}

function countRoles(rows: Row[]): Record<string, number> {
  const byRole = Map.groupBy(rows.flatMap(rolesOf), (role) => role);
  return Object.fromEntries(
    [...ROLES, "mention"].filter((role) => byRole.has(role)).map((role) => [role, byRole.get(role)!.length]),
  );
}
