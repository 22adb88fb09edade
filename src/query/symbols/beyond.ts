/** Decides when a name means what a package exports, and not something of the project's. */
import type { SymbolFact } from "../../facts/facts.ts";
import type { Call } from "../call.ts";
import { type Note, QueryError } from "../notes.ts";
import type { Lead } from "../packages/leads.ts";
import type { LiveSymbol } from "./live-symbols.ts";
import type { SymbolQuery } from "./symbol-lookup.ts";

/** The project's own symbol wins a tie. A key, a heading or a name in another case is no tie. */
export function isSettled(own: SymbolFact[], { name, route, isFile }: SymbolQuery): boolean {
  const isCode = ({ kind }: SymbolFact): boolean => kind !== "key" && kind !== "section" && kind !== "rule";
  return Boolean(route?.isSure || isFile) || own.some((symbol) => isCode(symbol) && name.endsWith(symbol.name));
}

/**
 * What the name is in installed packages; without `leads`, by the imports of the query's file. If that is nothing and
 * the project has nothing either, as its `miss` says, it throws.
 */
export async function inPackages(call: Call, query: SymbolQuery, leads?: Lead[], miss?: Note): Promise<LiveSymbol[]> {
  if (leads?.length !== 0) {
    const { followLeads, leadsInFile } = await import("../packages/imported.ts");
    const all = leads ?? (await leadsInFile(call.workspace, query.file!, query.name));
    const { symbols, misses } = await followLeads(call, query, all);
    if (symbols.length > 0) return symbols;
    if (miss && misses.length > 0) throw new QueryError(...misses);
    for (const each of misses) call.notes.add(each);
  }
  if (miss) throw new QueryError(miss);
  return [];
}
