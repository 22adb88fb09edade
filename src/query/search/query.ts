/**
 * Reads a query: a bare identifier, a question, or a pasted report. Nothing in it is an operator.
 *
 * @module
 */

import { UsageError } from "../../base/errors.ts";
import { number } from "../../base/format.ts";
import { MAX_QUERY_CHARS } from "../../base/limits.ts";
import { partsOf, stem, termsOfWord, wordsOf } from "../../index/terms/terms.ts";
import { type RouteName, routeNamesIn } from "../routes/route-name.ts";
import { type Frame, splitFrames } from "./frames.ts";

export interface Query {
  text: string;
  form: "identifier" | "question" | "report";
  /** It asks for a change or tells of a fault, and so does not describe the code. */
  isTask: boolean;
  /** Each term's weight. */
  terms: Map<string, number>;
  /** The terms of the line that says what is wanted: a report's first, or else the whole query. */
  title: Set<string>;
  /** The words of that line as they are written, without those that carry no subject. */
  words: string[];
  /** Words that may be the name of a definition. */
  names: Name[];
  /** Stack frames, innermost first, if the query says little else: a fix is seldom where the failure shows. */
  frames: Frame[];
  /** What may be routes. */
  routes: RouteName[];
}

interface Name {
  word: string;
  /** What stands before it in `Owner.word`, or "". */
  owner: string;
  inTitle: boolean;
}

const MAX_QUESTION_CHARS = 200;
const MAX_NAMES = 40;
/** Room for a heading, an error message and a sentence or two. */
const BARE_TRACE_CHARS = 300;
const IN_TITLE = 2;
const CODE_SHAPED = 1;
const MAX_FOR_REPEATS = 2;
const PATH_OF_NAMES = /[\p{L}_$][\p{L}\p{N}\p{M}_$]*(?:(?:\.|::|#|->)[\p{L}_$][\p{L}\p{N}\p{M}_$]*)*/gu;
const JOINER = /\.|::|#|->/;
const CHANGE_TYPES = "fix|bugfix|hotfix|bug|feat|feature|chore|refactor|perf|style|build|ci|docs|revert|wip";
const CHANGE_TYPE = new RegExp(`^(?:(?:${CHANGE_TYPES})(?:\\(([^()\\n]*)\\))?!?:\\s|\\[(?:${CHANGE_TYPES})\\]:?)`, "i");
const CHORE = /^(?:fix(?:e[sd])? (?:an? |the )?(?:bug|issue|problem|regression)s?|refactor) +(?=\S)/i;
const TICKET = /(?<=\s)\(?#\d+\b\)?/g;
const TASK =
  /\b(?:(?:bug|hot)?fix(?:es|ed|ing)?|bugs?|broken|breaks|crash(?:es)?|wrong(?:ly)?|incorrect(?:ly)?|should(?:n't)?|regression|does(?: not|n't)|no longer)\b|^(?:implement|improve|don't|do not|avoid|support)\b/i;
/** But not "fixed", as in "fixed width". */
const FIXING = /^(?:fix|fixes|fixing|bugfix|hotfix)$/i;

/** English words that carry grammar and no subject. */
const STOP_WORDS = new Set(
  `a an the this that these those some such each both other same own any all few more most
   i me my we us our you your he him his she her it its itself they them their
   am is are was were be been being do does did doing have has had having can could will would shall should may might
   don doesn didn isn aren wasn won ve ll
   what which who whom whose when where why how there here
   and or but nor so if then than because as while until not no only also just very too again
   of in on at to for from by with into onto about over under through during between against off out up down
   rather instead either neither still already else otherwise whoever whatever something someone anything without`.split(
    /\s+/,
  ),
);

export function checkLength(text: string): void {
  if (text.length <= MAX_QUERY_CHARS) return;
  const [length, limit] = [text.length, MAX_QUERY_CHARS].map(number);
  throw new UsageError(`The query has ${length} characters, over the limit of ${limit}; keep its most telling part`);
}

export function checkQuery(text: string): void {
  checkLength(text);
  if (text.trim() === "") throw new UsageError("The query is empty; give a name or a few words");
}

export function parseQuery(given: string): Query {
  checkQuery(given);
  const text = withoutChore(given.trim());
  const form = formOf(text);
  const titleText = form === "report" ? text.split("\n", 1)[0]!.slice(0, MAX_QUESTION_CHARS) : text;
  const titleWords = wordsOf(titleText);
  const title = new Set(contentTerms(titleWords));
  const { frames, rest } = splitFrames(text);
  const bareTrace = rest.length <= BARE_TRACE_CHARS;
  // Frames repeat the folders and plumbing that every failure passes through, which would drown the reporter's words.
  const said = bareTrace ? text : rest;
  const terms = form === "report" ? reportTerms(said, title) : new Map([...title].map((term) => [term, 1]));
  for (const term of joinedTerms(titleWords)) if (!terms.has(term)) terms.set(term, 1);
  const names = namesIn(text, titleText.length, form);
  const words = contentWords(titleWords);
  const isTask = text !== given.trim() || (words.length > 1 && TASK.test(titleText));
  return {
    text,
    form,
    isTask,
    terms,
    title,
    words,
    names,
    frames: bareTrace ? frames : [],
    routes: routeNamesIn(text),
  };
}

/** Drops what a task says of its own kind, and keeps the scope: "fix(cart): wrong total" gives "cart wrong total". */
function withoutChore(text: string): string {
  const rest = text.replace(CHANGE_TYPE, "$1 ").trim().replace(CHORE, "").replace(TICKET, "").trim();
  return wordsOf(rest).length > 0 ? rest : text;
}

function formOf(text: string): Query["form"] {
  if (text.length > MAX_QUESTION_CHARS || text.includes("\n")) return "report";
  return /\s/.test(text) || text.match(PATH_OF_NAMES)?.length !== 1 ? "question" : "identifier";
}

function contentWords(words: string[]): string[] {
  const content = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()) && !FIXING.test(word));
  return content.length > 0 ? content : words;
}

function contentTerms(words: string[]): string[] {
  return contentWords(words).flatMap(termsOfWord);
}

/** "work queue" may be written `workqueue` or `WorkQueue`. */
function joinedTerms(words: string[]): string[] {
  const plain = words.map((word) => partsOf(word).join(""));
  return plain.slice(1).flatMap((second, index) => {
    const first = plain[index]!;
    return first && second && !STOP_WORDS.has(first) && !STOP_WORDS.has(second) ? [stem(first + second)] : [];
  });
}

function reportTerms(text: string, title: Set<string>): Map<string, number> {
  const words = wordsOf(text);
  const repeats = new Map<string, number>();
  for (const term of contentTerms(words)) repeats.set(term, (repeats.get(term) ?? 0) + 1);
  const code = new Set(words.filter(isCodeShaped).map((word) => termsOfWord(word)[0]));
  const weights = new Map<string, number>();
  for (const [term, count] of repeats) {
    const forRepeats = Math.min(MAX_FOR_REPEATS, Math.floor(Math.log2(count)));
    const weight = 1 + (title.has(term) ? IN_TITLE : 0) + (code.has(term) ? CODE_SHAPED : 0) + forRepeats;
    weights.set(term, weight);
  }
  return weights;
}

function isCodeShaped(word: string): boolean {
  return /_|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(word);
}

function namesIn(text: string, titleLength: number, form: Query["form"]): Name[] {
  const names = new Map<string, Name>();
  for (const { 0: path, index } of text.matchAll(PATH_OF_NAMES)) {
    const words = path.split(JOINER);
    const marked = form === "identifier" || words.length > 1 || /[(`]/.test(text[index + path.length] ?? "");
    words.forEach((word, position) => {
      const capitalized = /^\p{Lu}/u.test(word) && !STOP_WORDS.has(word.toLowerCase());
      if (!marked && !capitalized && !isCodeShaped(word)) return;
      const owner = words[position - 1] ?? "";
      if (!names.has(`${owner}.${word}`)) names.set(`${owner}.${word}`, { word, owner, inTitle: index < titleLength });
    });
  }
  return [...names.values()].slice(0, MAX_NAMES);
}
