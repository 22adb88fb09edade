/**
 * The one ranking behind `search_code` and `resolve_edit_target`.
 *
 * Keyword scores pick the candidates and are scaled so that the best is 1. Evidence from the file, its path and
 * the names in the query is added, and the sum is multiplied by the file's standing. See docs/search.md.
 *
 * @module
 */

import { isCallable, isType } from "../../facts/facts.ts";
import { CHUNK_LINES } from "../../index/terms/chunks.ts";
import { termsOf } from "../../index/terms/terms.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { type ChunkRow, chunksWithIds, fileIdOf, membersOf } from "../../store/search.ts";
import { fileBoosts, fileEvidence, standingsFor } from "./files.ts";
import { functionsAt } from "./frames.ts";
import { byScore, type Hit, hitAt } from "./hits.ts";
import { holdingsOf } from "./holdings.ts";
import { inlineTestsAmong } from "./inline-tests.ts";
import { bestStanding, scoreKeywords } from "./keywords.ts";
import { literalUses } from "./literals.ts";
import { completeness, type Miss, missOf } from "./miss.ts";
import { asksForTests, nameShare, SECONDARY } from "./paths.ts";
import type { Query } from "./query.ts";
import { rerank } from "./rerank.ts";
import { routeHandlers } from "./routes.ts";
import type { Scope } from "./scope.ts";
import { convincingCount } from "./verdict.ts";

export interface Ranking<T> {
  /** Best first. */
  hits: T[];
  /** How much each searched term says. */
  worth: Map<string, number>;
  /** Set if the project seems to have nothing of the kind, so that the hits are guesses. */
  miss: Miss | undefined;
  /** How many hits are enough, if the first few stand far above the rest. */
  convincing?: number | undefined;
}

export interface ScoredSymbol {
  row: SymbolRow;
  score: number;
}

/** The chunks nearest to the query in meaning, nearest first. */
type Nearest = [id: number, cosine: number][];

const CANDIDATES = 300;
const MIN_NEIGHBOURS = 50;
/** Most candidates are of another kind than the one asked for. */
const CANDIDATES_FOR_KIND = 3000;
const CHUNKS_OPENED = 12;
/** A name with more definitions than this says nothing, unless it is the whole query. */
const MAX_DEFINITIONS = 200;

// The most that each signal adds.
const SYMBOL_NAME = 0.3;
const MEMBER_NAME = 0.3;
const DEFINITION = { identifier: 2, question: 0.4, report: 0.15 };
const FRAME = 3;
/** Beside keywords, which weigh 1. */
const MEANING = { identifier: 0.2, question: 0.5, report: 0.2 };
/** A vector stands for one definition, so it says more about a described symbol than about a topic. */
const MEANING_OF_DESCRIPTION = 1;

// Multipliers.
const NAMED_WITH_OWNER = 2;
const DEEPER = 0.95;
const REPEAT = 0.5;
const OUTER_FRAME = 0.5;
const NOT_FUNCTION = { identifier: 1, question: 0.8, report: 0.6 };
/** A description or a report is of one symbol, so its file says less than it does about a topic. */
const FILE_FOR_SYMBOL = { identifier: 1, question: 0.5, report: 0.5 };

/** Places in any text, spread over files. */
export function rankPlaces(db: Database, query: Query, scope: Scope, nearest: Nearest = []): Ranking<Hit> {
  const { hits, worth, miss } = rank(db, query, scope, scope.kind ? "symbols" : "places", nearest);
  const repeats = new Map<number, number>();
  for (const hit of hits) {
    const factor = repeats.get(hit.fileId) ?? 1;
    hit.score *= factor;
    repeats.set(hit.fileId, factor * REPEAT);
  }
  hits.sort(byScore);
  return { hits, worth, miss };
}

/** Symbols, with functions first unless the query is a name. */
export function scoreSymbols(
  db: Database,
  query: Query,
  scope: Scope,
  nearest: Nearest = [],
): Ranking<ScoredSymbol> & { withPlaces: Hit[] } {
  const ranking = rank(db, query, scope, "symbols", nearest);
  const hits = ranking.hits.filter(({ symbol }) => symbol);
  const scored = hits.map(({ symbol, score }) => ({ row: symbol!, score }));
  return {
    ...ranking,
    hits: scored,
    withPlaces: ranking.hits,
    convincing: ranking.miss ? undefined : convincingCount(query, hits),
  };
}

function rank(db: Database, query: Query, scope: Scope, wanted: "places" | "symbols", nearest: Nearest): Ranking<Hit> {
  const standings = standingsFor(db, query);
  const keywords = scoreKeywords(db, query, scope, standings);
  const ids = bestStanding(keywords.chunks, scope.kind ? CANDIDATES_FOR_KIND : CANDIDATES, standings, fileIdOf);
  const described = wanted === "symbols" && query.form === "question";
  const scores = fused(ids, keywords.chunks, nearest, described ? MEANING_OF_DESCRIPTION : MEANING[query.form]);
  const chunks = chunksWithIds(db, [...scores.keys()])
    .map((chunk) => ({ ...chunk, chunk: chunk.id, keywords: scores.get(chunk.id)!, score: scores.get(chunk.id)! }))
    .sort(byScore);

  // A long symbol is one hit, at its best part.
  const places: Hit[] = [];
  const symbols = new Map<number, Hit>();
  for (const chunk of chunks) {
    const { symbol } = chunk;
    if (!symbol) places.push(chunk);
    else if (symbols.has(symbol.id)) continue;
    else symbols.set(symbol.id, symbol.end - symbol.start < CHUNK_LINES ? hitAt(symbol, chunk.score, chunk) : chunk);
  }
  const evidence = fileEvidence([...places, ...symbols.values()].sort(byScore));

  if (wanted === "symbols") {
    const holders = chunks.filter(({ symbol }) => !symbol || !isCallable(symbol.kind));
    for (const chunk of holders.slice(0, CHUNKS_OPENED * (scope.kind ? 10 : 1))) {
      for (const hit of memberHits(db, chunk, keywords.worth)) {
        if (!symbols.has(hit.symbol!.id)) symbols.set(hit.symbol!.id, hit);
      }
    }
  }
  const handlers = routeHandlers(db, query).filter(([{ file, language }]) => scope.hasFile?.(file, language) ?? true);
  const leads = [...framed(db, query, scope), ...handlers];
  for (const entry of [...definitions(db, query, scope), ...leads]) {
    const [symbol, boost] = entry;
    const known = symbols.get(symbol.id);
    const hit = known && query.form !== "identifier" ? known : hitAt(symbol, known?.score ?? 0, known);
    hit.score += boost;
    if (leads.includes(entry)) hit.lead = boost;
    symbols.set(symbol.id, hit);
  }
  const named = namedAmong(query, [...symbols.values()]);
  const isDefinition = named.some(({ symbol }) => isCallable(symbol!.kind) || isType(symbol!.kind));
  // The name of a function that is spelt like a key, such as `cart.total`, is no key.
  const mayBeLiteral = !isDefinition || query.text === query.text.toUpperCase();
  for (const use of mayBeLiteral ? literalUses(db, query, scope, standings) : []) {
    const known = use.symbol ? symbols.get(use.symbol.id) : places.find(({ chunk }) => chunk === use.chunk);
    (known ?? use).lead = use.score;
    if (known) known.score += use.score;
    else if (use.symbol) symbols.set(use.symbol.id, use);
    else places.push(use);
  }

  const hits = [...places, ...symbols.values()].filter(({ symbol }) => !scope.kind || symbol?.kind === scope.kind);
  if (query.form !== "report") {
    for (const hit of hits) if (hit.symbol) hit.score += SYMBOL_NAME * nameShare(hit.symbol.name, query);
  }
  const boosts = fileBoosts(db, query, hits, evidence, keywords);
  const factors = standings(boosts.keys());
  const fileWeight = wanted === "symbols" ? FILE_FOR_SYMBOL[query.form] : 1;
  const inlineTests = new Set(asksForTests(query.title) ? [] : inlineTestsAmong(db, scope.root, hits));
  for (const hit of hits) {
    hit.standing = factors.get(hit.fileId)!.factor * (inlineTests.has(hit) ? SECONDARY : 1);
    hit.score = (hit.score + fileWeight * boosts.get(hit.fileId)!) * hit.standing;
  }
  if (wanted === "symbols") {
    for (const hit of hits) if (hit.symbol && !isCallable(hit.symbol.kind)) hit.score *= NOT_FUNCTION[query.form];
  }
  const holdings = holdingsOf(keywords, query.form === "report" ? [] : [...scores.keys()]);
  if (described) rerank(scope.root, query, keywords, holdings, hits);
  const isComplete = completeness(query);
  for (const hit of hits) hit.isCertain = hit.lead !== undefined || isComplete(holdings.get(hit.chunk ?? -1));
  for (const hit of named) hit.isCertain = true;
  const miss = hits.some(({ isCertain }) => isCertain) ? undefined : missOf(query, keywords, holdings, standings);
  return { hits: hits.sort(byScore), worth: keywords.worth, miss };
}

/** The hits whose qualified name ends as an identifier is written. */
function namedAmong({ form, names }: Query, hits: Hit[]): Hit[] {
  const ending = `.${names.map(({ word }) => word).join(".")}`;
  return form === "identifier" ? hits.filter(({ symbol }) => `.${symbol?.qualified}`.endsWith(ending)) : [];
}

/** Keyword scores and cosines, each scaled so that its best is 1, in a weighted sum that is scaled again. */
function fused(ids: number[], keywords: Map<number, number>, nearest: Nearest, weight: number): Map<number, number> {
  const top = Math.max(0, ...ids.map((id) => keywords.get(id)!)) || 1;
  const scores = new Map(ids.map((id) => [id, keywords.get(id)! / top]));
  // Everything is a little like everything else, so likeness counts from that of the last neighbour.
  const floor = nearest.length > MIN_NEIGHBOURS ? nearest.at(-1)![1] : 0;
  for (const [id, cosine] of nearest) {
    if (cosine > floor)
      scores.set(id, (keywords.get(id) ?? 0) / top + (weight * (cosine - floor)) / (nearest[0]![1] - floor));
  }
  const most = Math.max(...scores.values());
  return new Map([...scores].map(([id, score]) => [id, score / most]));
}

/** Small members have no document: each is scored by the share of the query that its declaration holds. */
function memberHits(db: Database, chunk: ChunkRow, worth: Map<string, number>): Hit[] {
  const total = [...worth.values()].reduce((sum, value) => sum + value, 0);
  const shareOf = (text: string) =>
    [...new Set(termsOf(text).split(" "))].reduce((sum, term) => sum + (worth.get(term) ?? 0), 0) / total;
  return membersOf(db, chunk).flatMap((member) => {
    const own = `${member.name} ${member.signature} ${member.doc}`;
    if (shareOf(own) === 0) return [];
    const keywords = shareOf(`${member.qualified} ${own}`);
    return [hitAt(member, keywords + MEMBER_NAME * shareOf(member.name), { keywords })];
  });
}

/** The symbols that the query names, each with its boost. */
function definitions(db: Database, query: Query, scope: Scope): [SymbolRow, number][] {
  const boosts = new Map<number, [SymbolRow, number]>();
  const bare = query.form === "identifier";
  for (const name of query.names) {
    // People leave out the mark of a private name. `#` is only syntax, whereas `_` makes another name.
    const exact = [name.word, `#${name.word}`];
    let named = (bare ? [...exact, `_${name.word}`] : exact)
      .flatMap((spelling) => symbolsNamed(db, spelling))
      .filter(({ file, language }) => scope.hasFile?.(file, language) ?? true);
    const owned = named.filter(({ qualified }) =>
      exact.some((own) => `.${qualified}`.endsWith(`.${name.owner}.${own}`)),
    );
    if (owned.length > 0) named = owned;
    else if (!bare && named.length > MAX_DEFINITIONS) continue;
    const spread = bare ? 1 : Math.sqrt(new Set(named.map(({ fileId }) => fileId)).size);
    const central = bare ? name === query.names.at(-1) : name.inTitle;
    for (const symbol of named) {
      const major = isType(symbol.kind) || isCallable(symbol.kind) || symbol.parent === -1;
      const doubts = [!exact.includes(symbol.name), !central, !major].filter(Boolean).length;
      // Among namesakes, the less nested one is more often meant.
      const nesting = DEEPER ** (symbol.qualified.split(".").length - 1);
      const boost =
        (nesting * (owned.length > 0 ? NAMED_WITH_OWNER : 1) * DEFINITION[query.form]) / spread / 2 ** doubts;
      if (boost > (boosts.get(symbol.id)?.[1] ?? 0)) boosts.set(symbol.id, [symbol, boost]);
    }
  }
  return [...boosts.values()];
}

/** The functions that the query's stack frames are in, each with its boost. */
function framed(db: Database, query: Query, scope: Scope): [SymbolRow, number][] {
  return functionsAt(db, query.frames)
    .filter(({ file, language }) => scope.hasFile?.(file, language) ?? true)
    .map((symbol, depth) => [symbol, FRAME * OUTER_FRAME ** depth]);
}
