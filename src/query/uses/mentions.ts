/** What the graph cannot prove: the lines on which a name stands as a whole word. */

import { opensDecorator } from "../../base/decorators.ts";
import type { SymbolFact } from "../../facts/facts.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { needsDecoding } from "../search/blind-spots.ts";
import { scanText, type TextMatch, wordMatcher } from "../search/text.ts";

export interface Mentions {
  matches: TextMatch[];
  /** False if the time ran out, or some file could not be searched. */
  isComplete: boolean;
}

/**
 * Every line with one of the words, but for the line on which each of `definitions` is named. Call it outside a
 * snapshot, because a long one would keep other processes from writing.
 */
export async function findMentions(
  { workspace, notes }: Call,
  files: FileRow[],
  words: string[],
  definitions: SymbolRow[],
): Promise<Mentions> {
  const options = { words, needsDecoding: words.some(needsDecoding) };
  const { matches, stoppedIn, unseen } = await scanText(workspace.root, files, wordMatcher(words), options);
  if (stoppedIn) notes.add({ type: "mentions-stopped", path: stoppedIn });
  if (unseen.length > 0) notes.add({ type: "not-searched", spots: unseen });

  const byFile = Map.groupBy(matches, ({ file }) => file.id);
  const heads = new Set(definitions.map((symbol) => headOf(symbol, byFile.get(symbol.fileId) ?? [])));
  return { matches: matches.filter((match) => !heads.has(match)), isComplete: !stoppedIn && unseen.length === 0 };
}

/** Of the lines in its file that have a symbol's name, the one that defines it. */
function headOf<T extends Omit<TextMatch, "file">>({ start, end }: SymbolFact, mentions: T[]): T | undefined {
  const inside = mentions.filter(({ line }) => line >= start && line <= end);
  // A span starts at its decorators, which may use the name too.
  return inside.find(({ text }) => !opensDecorator(text)) ?? inside[0];
}
