/** A place that a search found, and the order of such places. */
import { compareText } from "../../base/collections.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { ChunkRow } from "../../store/search.ts";

export interface Hit extends Omit<ChunkRow, "id"> {
  score: number;
  /** The document that matched best, if any did. */
  chunk?: number | undefined;
  /** That document's own score, from 0 to 1. */
  keywords?: number | undefined;
  /** What its score was multiplied by, if it is not working code. */
  standing?: number;
  /** What its score gained because a route, a frame, a message or a key in the query leads to it. */
  lead?: number;
  /** It has a lead, or every word of the query. */
  isCertain?: boolean;
}

export function hitAt(symbol: SymbolRow, score: number, { chunk, keywords }: Partial<Hit> = {}): Hit {
  const { fileId, file, language, start, end } = symbol;
  return { fileId, file, language, start, end, symbol, score, chunk, keywords };
}

/** Ties fall to the path, so that the order does not depend on the order of indexing. */
export function byScore(a: Hit, b: Hit): number {
  return b.score - a.score || compareText(a.file, b.file) || a.start - b.start;
}
