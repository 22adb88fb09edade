/** Ranked symbols as a page of JSON entries. */
import type { Window } from "../../query/call.ts";
import { searchSymbols } from "../../query/search/ranked.ts";
import type { Filters } from "../../query/search/scope.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Context } from "../answer.ts";
import { pageJson } from "../paging.ts";

type SymbolEntry = Pick<SymbolRow, "name" | "kind" | "file" | "start" | "end" | "signature">;

export function symbolEntry({ qualified, kind, file, start, end, signature }: SymbolRow): SymbolEntry {
  return { name: qualified, kind, file, start, end, signature };
}

/** Without a `limit` or an `offset`, fewer than `most` are sent if the first are clearly right, or all are guesses. */
export async function pageSymbols(
  context: Context,
  text: string,
  request: Filters & Window,
  most: number,
): Promise<(SymbolEntry & { confidence?: "AMBIGUOUS" })[]> {
  const { symbols, areGuesses, enough } = await searchSymbols(context, text, request);
  const { offset, limit = offset ? most : (enough ?? most) } = request;
  const entries = symbols.map((row) => ({
    ...symbolEntry(row),
    ...(areGuesses && { confidence: "AMBIGUOUS" as const }),
  }));
  return symbols.length === 0 ? [] : pageJson(context, entries, { offset, limit, isRanking: true });
}
