/** Finds the functions whose documentation a task repeats. The order of words tells apart what the words alone do not. */
import { isCallable } from "../../facts/facts.ts";
import { wordsOf } from "../../index/terms/terms.ts";
import type { SymbolRow } from "../../store/rows.ts";

const AMONG = 20;
const MIN_PAIRS = 4;
/** The share of the task's pairs of neighbouring words that a doc must have. */
const QUOTED = 0.75;
/** A sentence that more functions share is a formula, and means none of them. */
const MAX_QUOTED = 3;

export function quotedBy(task: string, ranked: SymbolRow[]): SymbolRow[] {
  const wanted = pairsOf(task);
  if (wanted.size < MIN_PAIRS) return [];
  const leaders = ranked.slice(0, AMONG).filter(({ kind, doc }) => isCallable(kind) && doc !== "");
  const shares = leaders.map(({ doc }) => wanted.intersection(pairsOf(doc)).size / wanted.size);
  const best = Math.max(QUOTED, ...shares);
  const quoted = leaders.filter((_, at) => shares[at] === best);
  return quoted.length <= MAX_QUOTED ? quoted : [];
}

function pairsOf(text: string): Set<string> {
  const words = wordsOf(text.toLowerCase());
  return new Set(words.slice(1).map((word, at) => `${words[at]} ${word}`));
}
