/**
 * Scores chunks and files against a query's terms, by BM25 alone.
 *
 * The postings that score chunks also say which files hold a term, which gives file scores without a second index.
 *
 * @module
 */

import { compareText } from "../../base/collections.ts";
import { isUnspaced } from "../../index/terms/terms.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { fileCount, fileIdOf } from "../../store/search.ts";
import { type Postings, TermIndex } from "../../store/term-index.ts";
import type { Standings } from "./files.ts";
import type { Query } from "./query.ts";
import type { Scope } from "./scope.ts";
import { synonymsOf } from "./synonyms.ts";

export interface KeywordScores {
  chunks: Map<number, number>;
  files: Map<number, number>;
  /** The terms that were searched, each with its weight times its rarity. */
  worth: Map<string, number>;
  /** The same and their synonyms. */
  terms: Term[];
  /** The rarity of a term that one chunk holds. */
  highestRarity: number;
  chunkCount: number;
}

export interface Term {
  text: string;
  postings: Postings;
  frequency: number;
  rarity: number;
  worth: number;
  /** The index lacks it, and has longer terms that start with it. */
  isPrefix?: boolean;
  /** For a synonym, the query's own term. */
  standsFor?: string;
}

const MAX_LOOKUPS = 200;
const MAX_TERMS = 30;
/** Scoring rows is most of the cost. Past this many, commoner terms only reorder the best files so far. */
const ROW_BUDGET = 3000;
const LEADING_FILES = 60;
const MIN_PREFIX = 4;
/** What a synonym is worth beside the query's own term. */
const SYNONYM = 0.4;
/** BM25's k1 and b. */
const SATURATION = 1.2;
const BY_LENGTH = 0.75;

export function scoreKeywords(db: Database, query: Query, { hasFile }: Scope, standings: Standings): KeywordScores {
  const index = new TermIndex(db);
  const files = fileCount(db);
  const own = chooseTerms(index, query);
  const terms = [...own, ...synonymTerms(index, query, own)].sort((a, b) => b.worth - a.worth);
  const scores: KeywordScores = {
    chunks: new Map(),
    files: new Map(),
    worth: new Map(own.map(({ text, worth }) => [text, worth])),
    terms,
    highestRarity: rarityOf(index, 1),
    chunkCount: index.chunks,
  };
  // A term and its synonyms count once in a chunk, by the best of them.
  const credited = new Map(
    terms.flatMap(({ standsFor }) => (standsFor ? [[standsFor, new Map<number, number>()]] : [])),
  );
  let fileIds =
    hasFile && new Set(allFiles(db).flatMap(({ id, path, language }) => (hasFile(path, language) ? [id] : [])));
  let budget = ROW_BUDGET;
  for (const { text, postings, frequency, worth, standsFor } of terms) {
    const credits = credited.get(standsFor ?? text);
    const expected = frequency * (fileIds ? fileIds.size / files : 1);
    if (expected > budget && scores.files.size >= LEADING_FILES) {
      fileIds = new Set(bestStanding(scores.files, LEADING_FILES, standings, (id) => id));
      budget = Number.POSITIVE_INFINITY;
    }
    const inFiles = new Map<number, number>();
    postings.each((id, uses, length) => {
      const damping = SATURATION * (1 - BY_LENGTH + (BY_LENGTH * length) / index.averageLength);
      const strength = (uses * (SATURATION + 1)) / (uses + damping);
      const gain = worth * strength - (credits?.get(id) ?? 0);
      if (gain > 0) {
        add(scores.chunks, id, gain);
        credits?.set(id, worth * strength);
      }
      if (!standsFor) add(inFiles, fileIdOf(id), strength);
      budget--;
    }, fileIds);
    for (const [id, sum] of inFiles) add(scores.files, id, (worth * sum) / (sum + SATURATION));
  }
  return scores;
}

/** The terms that the index has, the most telling first. */
function chooseTerms(index: TermIndex, query: Query): Term[] {
  const terms: Term[] = [];
  for (const text of best(query.terms, MAX_LOOKUPS)) {
    // A lone Chinese or Japanese character is stored as the start of a pair.
    let postings = index.postings({ text, prefix: isUnspaced(text) && [...text].length === 1 });
    let frequency = postings.count();
    const isPrefix = frequency === 0 && query.form !== "report" && query.title.has(text) && text.length >= MIN_PREFIX;
    if (isPrefix) {
      postings = index.postings({ text, prefix: true });
      frequency = postings.count();
    }
    const rarity = rarityOf(index, frequency);
    if (frequency > 0)
      terms.push({ text, postings, frequency, rarity, isPrefix, worth: query.terms.get(text)! * rarity });
  }
  return terms.sort((a, b) => b.worth - a.worth).slice(0, MAX_TERMS);
}

/** A name is meant as it is spelt, and a report has words enough. */
function synonymTerms(index: TermIndex, { form, title, terms }: Query, own: Term[]): Term[] {
  return [...(form === "question" ? title : [])].flatMap((standsFor) => {
    const most = own.find(({ text }) => text === standsFor)?.rarity ?? Number.POSITIVE_INFINITY;
    return synonymsOf(standsFor).flatMap((text) => {
      if (terms.has(text)) return [];
      const postings = index.postings({ text, prefix: false });
      const frequency = postings.count();
      const rarity = rarityOf(index, frequency);
      const worth = SYNONYM * Math.min(most, rarity);
      return frequency > 0 ? [{ text, postings, frequency, rarity, worth, standsFor }] : [];
    });
  });
}

/** BM25's IDF, for a term that so many chunks hold. */
function rarityOf({ chunks }: TermIndex, frequency: number): number {
  return Math.log(1 + (chunks - frequency + 0.5) / (frequency + 0.5));
}

function add(sums: Map<number, number>, key: number, amount: number): void {
  sums.set(key, (sums.get(key) ?? 0) + amount);
}

/** The best keys once each score is multiplied by its file's standing, so that lesser files cannot take every place. */
export function bestStanding(
  scores: Map<number, number>,
  count: number,
  standings: Standings,
  fileOf: (key: number) => number,
): number[] {
  // A standing is at most 1, so a key further down than one that loses even at its full score cannot win.
  for (let taken = 2 * count; ; taken *= 4) {
    const leading = atLeastBest(scores, taken);
    const files = standings(leading.map(([key]) => fileOf(key)));
    const weighed = leading.map(([key, score]) => {
      const { factor, path } = files.get(fileOf(key))!;
      return { key, path, score: score * factor };
    });
    // Ties fall to the path, since ids and the order of postings depend on the index's history.
    weighed.sort((a, b) => b.score - a.score || compareText(a.path, b.path) || a.key - b.key);
    const chosen = weighed.slice(0, count);
    if (leading.length === scores.size || chosen.at(-1)!.score >= leading.at(-1)![1])
      return chosen.map(({ key }) => key);
  }
}

/** The keys with the highest values, highest first. */
export function best<Key>(values: Map<Key, number>, count: number): Key[] {
  return atLeastBest(values, count)
    .slice(0, count)
    .map(([key]) => key);
}

/** The same with their values, and with all that tie with the last. */
function atLeastBest<Key>(values: Map<Key, number>, count: number): [Key, number][] {
  const floor = Float64Array.from(values.values()).sort().at(-count) ?? Number.NEGATIVE_INFINITY;
  const leading: [Key, number][] = [];
  values.forEach((value, key) => {
    if (value >= floor) leading.push([key, value]);
  });
  return leading.sort((a, b) => b[1] - a[1]);
}
