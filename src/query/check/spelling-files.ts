/** Finds the lines that spell some words, for the rules that judge a change by text. */
import type { Lines } from "../../base/lines.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { wordFinder } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import { isInert } from "./removals.ts";

interface SpellingFile {
  file: string;
  lines: Lines;
  /** Less comments. */
  found: { line: number; text: string; words: string[] }[];
}

/** In the later version. Files that can break nothing, and those that `counts` refuses, are not read. */
export function filesSpelling(
  words: string[],
  comparison: Comparison,
  holders: (words: string[]) => string[],
  counts: (file: string, language: string) => boolean = () => true,
): SpellingFile[] {
  const linesWithWords = wordFinder(words);
  return (words.length > 0 ? [...new Set(holders(words))] : []).flatMap((file) => {
    const language = comparison.after.files.get(file)?.language;
    if (!language || isInert(file, language) || !counts(file, language)) return [];
    const lines = comparison.linesOf(file);
    const found = linesWithWords(lines.text)
      .map(({ line, words }) => ({ line, text: lines.slice(line), words }))
      .filter(({ text }) => !isCommentLine(text, language));
    return { file, lines, found };
  });
}
