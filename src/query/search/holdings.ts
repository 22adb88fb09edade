/** How much of a query a text holds, in the query's own words or in others that mean the same. */
import { fileIdOf } from "../../store/search.ts";
import type { KeywordScores } from "./keywords.ts";
import type { Query } from "./query.ts";

/** A term of the query, with the terms that may stand for it. */
export interface Notion {
  term: string;
  /** Its share of the rarity of them all. */
  share: number;
  /** Each with its share, which is never above the term's own. */
  synonyms: Map<string, number>;
  /** The term and its synonyms. */
  spellings: string[];
}

/** What a document has of the query's terms and their synonyms, and how many terms it has in all. */
export interface Holding {
  terms: Set<string>;
  length: number;
}

export function notionsOf({ title }: Query, { terms, highestRarity }: KeywordScores): Notion[] {
  const rarityOf = (term: string): number => terms.find(({ text }) => text === term)?.rarity ?? highestRarity;
  const total = [...title].reduce((sum, term) => sum + rarityOf(term), 0);
  return [...title].map((term) => {
    const others = terms.filter(({ standsFor }) => standsFor === term);
    const own = rarityOf(term);
    const synonyms = new Map(others.map(({ text, rarity }) => [text, Math.min(own, rarity) / total]));
    return { term, share: own / total, synonyms, spellings: [term, ...synonyms.keys()] };
  });
}

/** By chunk. */
export function holdingsOf({ terms }: KeywordScores, chunkIds: number[]): Map<number, Holding> {
  const holdings = new Map(chunkIds.map((id) => [id, { terms: new Set<string>(), length: 0 }]));
  const files = new Set(chunkIds.map(fileIdOf));
  for (const { text, postings } of terms) {
    postings.each((id, _uses, length) => {
      const holding = holdings.get(id);
      if (!holding) return;
      holding.terms.add(text);
      holding.length = length;
    }, files);
  }
  return holdings;
}

/** From 0 to 1: the share of the query that is among the terms. */
export function shareHeld(notions: Notion[], terms: ReadonlySet<string>): number {
  return notions.reduce((sum, { term, share }) => sum + (terms.has(term) ? share : 0), 0);
}

/** The share that is there only in other words. */
export function shareReworded(notions: Notion[], terms: ReadonlySet<string>): number {
  let sum = 0;
  for (const { term, synonyms } of notions) {
    if (terms.has(term)) continue;
    let most = 0;
    for (const [other, share] of synonyms) if (share > most && terms.has(other)) most = share;
    sum += most;
  }
  return sum;
}
