/** Finds whole words in a text. Compiling an expression for their boundaries would take longer than most searches. */

import { Lines } from "../../base/lines.ts";
import type { Form } from "../../facts/naming.ts";

/** These bound words as the index does, so that it can tell which files to search. */
const STARTS_IN_WORD = /^[\p{L}\p{N}\p{M}_]/u;
const ENDS_IN_WORD = /[\p{L}\p{N}_]\p{M}*$/u;
/** Code units enough for a character and its marks. */
const CHARACTER_UNITS = 12;
/** Searching a text for so many costs about as much as splitting it. */
const FEW_WORDS = 64;

export interface WordLine {
  line: number;
  /** Where the last of `words` first stands. */
  column: number;
  words: string[];
}

/** Whether no letter, digit or `_` touches a span of a text. */
export function standsAlone(text: string, start: number, end: number): boolean {
  // The classes of all scripts take milliseconds to compile, and most words have ASCII on both sides.
  const sides = (text[start - 1] ?? "") + (text[end] ?? "");
  if (!/[\u0080-\uffff]/.test(sides)) return !/\w/.test(sides);
  const before = text.slice(Math.max(0, start - CHARACTER_UNITS), start);
  return !ENDS_IN_WORD.test(before) && !STARTS_IN_WORD.test(text.slice(end, end + 2));
}

/** Where a word stands alone. */
export function startsOf(word: string, text: string): number[] {
  const starts: number[] = [];
  for (let at = word ? text.indexOf(word) : -1; at !== -1; at = text.indexOf(word, at + 1)) {
    if (standsAlone(text, at, at + word.length)) starts.push(at);
  }
  return starts;
}

/** `linesWithWords` for many texts, in a time that does not grow with the number of words. */
export function wordFinder(words: string[]): (text: string) => WordLine[] {
  if (words.length <= FEW_WORDS) return (text) => linesWithWords(text, words);
  // Wherever a word stands alone, each of its runs is a whole run of the text.
  const longestRun = (word: string): string => word.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
  const byRun = Map.groupBy(words.keys(), (at) => longestRun(words[at]!));
  return (text) => {
    const likely = ["", ...new Set(text.match(/\w+/g))].flatMap((run) => byRun.get(run) ?? []);
    return linesWithWords(
      text,
      likely.sort((a, b) => a - b).map((at) => words[at]!),
    );
  };
}

/** The lines that have some of the words, in order. */
export function linesWithWords(text: string, words: string[]): WordLine[] {
  const found = new Map<number, WordLine>();
  let lines: Lines | undefined;
  for (const word of words.filter(Boolean)) {
    for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
      if (!standsAlone(text, at, at + word.length)) continue;
      lines ??= new Lines(text);
      const line = lines.lineAt(at);
      found.set(line, { line, column: at - lines.startOf(line), words: [...(found.get(line)?.words ?? []), word] });
      at = lines.startOf(line + 1) - 1;
    }
  }
  return [...found.values()].sort((a, b) => a.line - b.line);
}

/** How much text on each side a form's context may span. */
const REACH = 200;
const [STARTS_WORD, ENDS_WORD] = [/(?<![\p{L}\p{N}_])$/u, /^(?![\p{L}\p{N}_])/u];

export function startsOfForm(form: Form, { path, text }: { path: string; text: string }): number[] {
  const { before = STARTS_WORD, after = ENDS_WORD } = form;
  const starts: number[] = [];
  for (let at = text.indexOf(form.text); at !== -1 && form.text; at = text.indexOf(form.text, at + 1)) {
    const end = at + form.text.length;
    if (after.test(text.slice(end, end + REACH)) && before.test(text.slice(Math.max(0, at - REACH), at)))
      starts.push(at);
  }
  return starts.length > 0 && form.mayBeIn?.(path, text) === false ? [] : starts;
}
