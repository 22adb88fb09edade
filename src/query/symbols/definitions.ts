/** Where a name is defined. */
import { isCallable, type Kind, type SymbolFact } from "../../facts/facts.ts";
import { fileWithId } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { membersOf } from "../../store/members.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { inPackages } from "./beyond.ts";
import { type LiveSymbol, symbolsInFile } from "./live-symbols.ts";
import { lookUpSymbols, parseSymbolQuery } from "./symbol-lookup.ts";

export interface Definition {
  symbol: SymbolFact;
  file: string;
  language: string;
  /** Why its file's symbols may be incomplete. */
  problem: string | undefined;
  release?: string | undefined;
}

/** At least one, or it throws. With a file, the disk alone answers. */
export async function findDefinitions(call: Call, name: string, inFile?: string): Promise<Definition[]> {
  const { workspace, notes } = call;
  const query = parseSymbolQuery(call, name, inFile);
  const live = query.file === undefined ? [] : await symbolsInFile(call, query.file, query);
  if (live.length > 0) return live.map(definitionOf);
  const { lookUpOrMiss } = await import("./misses.ts");
  const { own, leads, miss } = await workspace.query(notes, (db) => {
    const indexed = lookUpOrMiss(db, query);
    const own = indexed.rows.map((symbol) => {
      const { file, language, fileId } = symbol;
      return { symbol, file, language, problem: fileWithId(db, fileId)?.problem };
    });
    return { ...indexed, own };
  });
  const imported = await inPackages(call, query, leads, miss);
  return imported.length > 0 ? imported.map(definitionOf) : own;
}

function definitionOf({ source, symbol, release }: LiveSymbol): Definition {
  return { symbol, file: source.path, language: source.language, problem: source.outline.problem, release };
}

/** A name's definitions and their members, of one kind if that is given. */
export async function findWithMembers(
  call: Call,
  name: string,
  kind?: Kind,
): Promise<{ definitions: SymbolRow[]; members: SymbolRow[] }> {
  const { workspace, notes } = call;
  const query = parseSymbolQuery(call, name);
  const ofKind = (row: SymbolRow) => kind === undefined || row.kind === kind;
  const { missOf } = await import("./misses.ts");
  return workspace.query(notes, (db) => {
    const exact = lookUpSymbols(db, query);
    const [definitions, members] = [exact.filter(ofKind), membersAmong(db, exact).filter(ofKind)];
    if (exact.length === 0) notes.add(missOf(db, query));
    else if (kind && definitions.length + members.length === 0) {
      notes.add({ type: "other-kinds", kind, kinds: [...new Set(exact.map((row) => row.kind))] });
    }
    return { definitions, members };
  });
}

/** Those nested in an owner, and those that name it from outside, as a Go method does. */
export function membersAmong(db: Database, exact: SymbolRow[]): SymbolRow[] {
  const owners = exact.filter(({ kind }) => !isCallable(kind));
  if (owners.length === 0) return [];
  const known = new Set(exact.map(({ id }) => id));
  const languages = new Set(owners.map(({ language }) => language));
  const files = new Set(owners.map(({ fileId }) => fileId));
  return membersOf(db, [...new Set(owners.map(({ qualified }) => qualified))]).filter(
    (row) => !known.has(row.id) && (files.has(row.fileId) || (row.parent === -1 && languages.has(row.language))),
  );
}
