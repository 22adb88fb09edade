/** Tells when a project has nothing of the kind that a query asks for, so that every hit is a guess. */
import { isUnspaced, partsOf, termsOfWord } from "../../index/terms/terms.ts";
import type { Database } from "../../store/database.ts";
import { fileIdOf } from "../../store/search.ts";
import { TermIndex } from "../../store/term-index.ts";
import type { Standings } from "./files.ts";
import type { Holding } from "./holdings.ts";
import type { KeywordScores, Term } from "./keywords.ts";
import type { Query } from "./query.ts";
import { synonymsOf } from "./synonyms.ts";

export interface Miss {
  /** The query's words that no file has, as they were written. */
  lacking: string[];
  /** Those that only docs, data, tests and the like have. */
  outsideCode: string[];
}

interface Word {
  text: string;
  whole: string;
  /** For a name of several parts, which may also stand apart. */
  parts: string[];
}

/** A logistic regression: above 0 is a miss. */
const WEIGHT = {
  bias: 3.1,
  /** Of the most words that one piece of code has. */
  logTogether: -4.1,
  logWords: -3.3,
  /** How much of the code has each word. */
  familiar: -7.9,
  /** A large project has most words somewhere. */
  logChunks: 0.84,
  // Words that the code lacks. A verb or an adverb may only be another way to put it.
  firstIsForeign: 1.1,
  foreignNoun: 2.3,
  foreignName: 1.7,
  /** A task tells of what is not there yet. */
  task: -2,
};
const INFLECTED = /(?:ed|ing|ly|es)$/;
/** So many words in one place are no accident. */
const CONVINCING_WORDS = 4;
/** A term in more files than this is taken to be in code half of the time. */
const MAX_FILES_WEIGHED = 60;

/** `holdings` are those of the candidates, by chunk. A report says too much for its words to tell. */
export function missOf(
  query: Query,
  { terms, chunkCount }: KeywordScores,
  holdings: Map<number, Holding>,
  standings: Standings,
): Miss | undefined {
  const words = wordsIn(query);
  if (query.form === "report" || words.length === 0) return undefined;
  const own = new Map(terms.flatMap((term) => (term.standsFor ? [] : [[term.text, term]])));
  const files = standings([...holdings.keys()].map(fileIdOf));
  let together = 0;
  for (const [id, holding] of holdings) {
    const found = words.filter((word) => isHeld(word, holding));
    if (found.length === words.length) return undefined;
    // "redis" is not there because "redirect" is.
    const spelt = found.filter(({ whole }) => !own.get(whole)?.isPrefix);
    if (files.get(fileIdOf(id))!.factor === 1) together = Math.max(together, spelt.length);
  }
  if (together >= CONVINCING_WORDS) return undefined;

  const counts = words.map(({ text, whole }) => {
    const term = own.get(whole)?.isPrefix ? undefined : own.get(whole);
    return { text, isKnown: !!term, inCode: term ? chunksOfCode(term, standings) : 0 };
  });
  const foreign = counts.filter(({ inCode }) => inCode === 0);
  const logChunks = Math.log(chunkCount + 2);
  const odds =
    WEIGHT.bias +
    WEIGHT.logTogether * Math.log(1 + together) +
    WEIGHT.logWords * Math.log(words.length) +
    (WEIGHT.familiar * counts.reduce((sum, { inCode }) => sum + Math.log(1 + inCode), 0)) / logChunks / words.length +
    WEIGHT.logChunks * logChunks +
    WEIGHT.firstIsForeign * Number(foreign[0] === counts[0] && synonymsOf(words[0]!.whole).length === 0) +
    WEIGHT.foreignNoun * Number(foreign.some(({ text }) => !INFLECTED.test(text))) +
    WEIGHT.foreignName * Number(foreign.some(({ text }) => /.\p{Lu}/u.test(text))) +
    WEIGHT.task * Number(query.isTask);
  const lacking = foreign.filter(({ isKnown }) => !isKnown).map(({ text }) => text);
  const outsideCode = foreign.filter(({ isKnown }) => isKnown).map(({ text }) => text);
  return odds > 0 || (query.form === "identifier" && lacking.length > 0) ? { lacking, outsideCode } : undefined;
}

/** For a search of names, which guesses nothing: the words that no word of the project starts with, if there are any. */
export function unknownWords(db: Database, query: Query): Miss | undefined {
  const index = new TermIndex(db);
  const lacking = wordsIn(query).filter(
    ({ whole }) => index.postings({ text: whole, prefix: true }).files().size === 0,
  );
  return lacking.length > 0 ? { lacking: lacking.map(({ text }) => text), outsideCode: [] } : undefined;
}

/** Whether a document has every word of the query. */
export function completeness(query: Query): (holding: Holding | undefined) => boolean {
  const words = wordsIn(query);
  return (holding) => !!holding && words.every((word) => isHeld(word, holding));
}

function isHeld({ whole, parts }: Word, { terms }: Holding): boolean {
  return terms.has(whole) || (parts.length > 0 && parts.every((part) => terms.has(part)));
}

function wordsIn(query: Query): Word[] {
  const texts = query.words.flatMap((word) => (isUnspaced(word) ? partsOf(word) : word));
  const words = texts.flatMap((text) => {
    const [whole, ...parts] = termsOfWord(text);
    return whole ? [{ text, whole, parts: parts.length > 1 ? parts : [] }] : [];
  });
  return [...new Map(words.map((word) => [word.whole, word])).values()];
}

function chunksOfCode({ postings, frequency }: Term, standings: Standings): number {
  const ids = postings.files();
  if (ids.size > MAX_FILES_WEIGHED) return frequency / 2;
  const files = standings(ids);
  let count = 0;
  postings.each(() => count++, new Set([...ids].filter((id) => files.get(id)!.factor === 1)));
  return count;
}
