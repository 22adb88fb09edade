/**
 * Reorders the hits that answer a question by what BM25 cannot see: how much of the query each holds, in which
 * words, and how close together.
 *
 * Each signal, times its weight, is added to the logarithm of the score.
 *
 * @module
 */
import { isCallable } from "../../facts/facts.ts";
import { CHUNK_LINES } from "../../index/terms/chunks.ts";
import { partsOf, stem, termsOf } from "../../index/terms/terms.ts";
import { byScore, type Hit } from "./hits.ts";
import { type Holding, type Notion, notionsOf, shareHeld, shareReworded } from "./holdings.ts";
import type { KeywordScores } from "./keywords.ts";
import { lineReader } from "./line-reader.ts";
import { folderMatch } from "./paths.ts";
import type { Query } from "./query.ts";

/** A description restates one function. A task names a feature, and its fix is likelier where there is more code. */
const WEIGHTS = {
  /** The document's own keyword score, without its file's. */
  keywords: { description: 0.7, task: 0 },
  /** Where a route or a message leads, the words need not stand. */
  lead: { description: 2.5, task: 1 },
  held: { description: 0.3, task: 0.7 },
  heldInAnyWords: { description: 0.95, task: 0.3 },
  reworded: { description: 0.4, task: 0.15 },
  together: { description: 1.05, task: 0.8 },
  name: { description: 0, task: 0.3 },
  /** The query has every part of a name that has several. */
  wholeName: { description: 0.3, task: 0.1 },
  rewordedName: { description: 0.6, task: 0.2 },
  /** A part of the name starts or ends with a word, as `sendmsg` does. */
  compoundName: { description: 0.55, task: 0.5 },
  /** The name starts with another word for the query's first. */
  verb: { description: 0.4, task: 0 },
  summary: { description: 0.7, task: 0 },
  owner: { description: 0.4, task: 0.5 },
  folder: { description: 0.25, task: 0.35 },
  /** A long text holds much of any query. */
  logTerms: { description: -0.16, task: 0 },
  documented: { description: -0.22, task: -0.15 },
  logLines: { description: 0, task: 0.1 },
  tiny: { description: -0.6, task: 0 },
  callable: { description: 0.5, task: 0 },
  /** A test restates its subject as a description does. */
  logStanding: { description: 0.7, task: 0.2 },
};
type Signals = Partial<Record<keyof typeof WEIGHTS, number>>;

const WEIGHED = 100;
/** Only these are read from the disk. */
const LEADERS = 10;
const PASSAGE_LINES = 3;
/** Below these, the lines of a type are its members'. */
const HEAD_LINES = 30;
const MAX_LINE_CHARS = 300;
/** What another word counts for beside the query's own. */
const REWORDED = 0.7;
/** The signals stretch the gaps between scores. This keeps them comparable with those of other rankings. */
const FLATTENING = 0.6;
const FULL_LEAD = 2;
const MIN_IN_COMPOUND = 4;
const TINY_LINES = 2;
/** Past these, size says no more. */
const MIN_TERMS = 20;
const MAX_LINES = 200;

/** Changes the scores, and the order. */
export function rerank(
  root: string,
  query: Query,
  keywords: KeywordScores,
  holdings: Map<number, Holding>,
  hits: Hit[],
): void {
  const notions = notionsOf(query, keywords);
  const apply = (hit: Hit, signals: Signals): void => {
    let sum = 0;
    for (const name of Object.keys(signals) as (keyof Signals)[]) {
      sum += signals[name]! * WEIGHTS[name][query.isTask ? "task" : "description"];
    }
    hit.score *= Math.exp(sum);
  };
  const weighed = hits.sort(byScore).slice(0, WEIGHED);
  for (const hit of weighed) apply(hit, indexSignals(hit, query, notions, holdings.get(hit.chunk ?? -1)));
  const lineOf = lineReader(root);
  const leaders = weighed.sort(byScore).slice(0, LEADERS);
  for (const hit of leaders.sort((a, b) => a.fileId - b.fileId)) {
    apply(hit, { together: bestPassage(hit, notions, (line) => lineOf(hit.file, line)) });
  }
  for (const hit of hits) hit.score **= FLATTENING;
}

function indexSignals(hit: Hit, query: Query, notions: Notion[], holding: Holding | undefined): Signals {
  const { file, symbol } = hit;
  const { name = "", qualified = "", signature = "", doc = "" } = symbol ?? {};
  const { start, end } = symbol ?? hit;
  const terms = holding?.terms ?? termSet(`${file} ${qualified} ${signature} ${doc}`);
  const parts = partsOf(name).map(stem);
  const named = share(parts, (part) => query.title.has(part));
  const lines = end - start + 1;
  return {
    keywords: hit.keywords ?? 0,
    lead: Math.min(1, (hit.lead ?? 0) / FULL_LEAD),
    held: share(notions, ({ term }) => terms.has(term)),
    heldInAnyWords: share(notions, ({ spellings }) => spellings.some((term) => terms.has(term))),
    reworded: shareReworded(notions, terms),
    name: named,
    wholeName: Number(named === 1 && parts.length > 1),
    rewordedName: share(parts, (part) => notions.some(({ synonyms }) => synonyms.has(part))),
    compoundName: share(
      parts,
      (part) => !query.title.has(part) && notions.some((notion) => isCompoundOf(part, notion)),
    ),
    verb: Number(notions[0]?.synonyms.has(parts[0] ?? "") ?? false),
    summary: doc ? shareInAnyWords(notions, termSet(doc.split(/\.\s/, 1)[0]!)) : 0,
    owner: shareHeld(notions, termSet(`${file} ${qualified.slice(0, -name.length)}`)),
    folder: folderMatch(file, query),
    logTerms: Math.log(Math.max(holding?.length ?? 0, MIN_TERMS) / MIN_TERMS),
    documented: Number(doc !== ""),
    logLines: Math.log(Math.min(lines, MAX_LINES)),
    tiny: Number(lines <= TINY_LINES && named < 1),
    callable: Number(isFunction(hit)),
    logStanding: Math.log(hit.standing ?? 1),
  };
}

/** The greatest share of the query that a few lines in a row hold. */
function bestPassage(hit: Hit, notions: Notion[], lineAt: (line: number) => string): number {
  const { start, end, symbol } = hit;
  const last = Math.min(end, start + (symbol && !isFunction(hit) ? HEAD_LINES : CHUNK_LINES));
  const lines: string[] = [];
  let most = 0;
  for (let line = start; line <= last; line++) {
    lines.push(termsOf(lineAt(line).slice(0, MAX_LINE_CHARS)));
    most = Math.max(most, shareInAnyWords(notions, new Set(lines.slice(-PASSAGE_LINES).join("").split(" "))));
  }
  return most;
}

function shareInAnyWords(notions: Notion[], terms: ReadonlySet<string>): number {
  return shareHeld(notions, terms) + REWORDED * shareReworded(notions, terms);
}

function isCompoundOf(part: string, { spellings }: Notion): boolean {
  const isAtEnd = (term: string) => term.length >= MIN_IN_COMPOUND && (part.startsWith(term) || part.endsWith(term));
  return part.length > MIN_IN_COMPOUND && !spellings.includes(part) && spellings.some(isAtEnd);
}

function isFunction({ symbol }: Hit): boolean {
  return symbol !== undefined && isCallable(symbol.kind);
}

function termSet(text: string): Set<string> {
  return new Set(termsOf(text).split(" "));
}

function share<T>(items: T[], counts: (item: T) => boolean): number {
  return items.filter(counts).length / (items.length || 1);
}
