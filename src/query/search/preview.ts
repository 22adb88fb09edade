/** Shows one line of a hit, from the disk. */
import { remember } from "../../base/collections.ts";
import { Lines } from "../../base/lines.ts";
import { termsOf } from "../../index/terms/terms.ts";
import { currentText } from "../../project/recent-texts.ts";
import type { Hit } from "./hits.ts";

const MAX_LINE_CHARS = 160;
const LEAD_CHARS = 50;
const MAX_INDENT_CHARS = 40;

/** A line without its indentation; a long one is cut around the column. */
export function clip(line: string, column: number): string {
  const trimmed = line.trim();
  if (trimmed.length <= MAX_LINE_CHARS) return trimmed;
  const at = column - (line.length - line.trimStart().length);
  const from = Math.max(0, Math.min(at - LEAD_CHARS, trimmed.length - MAX_LINE_CHARS));
  const to = from + MAX_LINE_CHARS;
  // A cut must not leave half of a surrogate pair.
  const kept = trimmed.slice(from, to).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return `${from > 0 ? "…" : ""}${kept}${to < trimmed.length ? "…" : ""}`;
}

/** What `clip` takes from the start of a line that is not blank. */
export function indentOf(line: string): string {
  return line.slice(0, Math.min(MAX_INDENT_CHARS, Math.max(0, line.search(/\S/))));
}

/** Gives the line of a hit that holds the most of the query, and the earliest among equals. */
export function previewer(root: string, worth: Map<string, number>): (hit: Hit) => string {
  const files = new Map<string, Lines>();
  return ({ file, start, end }) => {
    const lines = remember(files, file, () => new Lines(currentText(root, file) ?? ""));
    let chosen = { text: "", score: -1, term: "" };
    for (let line = start; line <= Math.min(end, lines.count); line++) {
      const text = lines.slice(line);
      if (text.trim() === "") continue;
      const held = new Set(termsOf(text).split(" "));
      const found = [...worth].filter(([term]) => held.has(term));
      const score = found.reduce((sum, [, value]) => sum + value, 0);
      if (score > chosen.score) chosen = { text, score, term: found[0]?.[0] ?? "" };
    }
    return clip(chosen.text, chosen.text.toLowerCase().indexOf(chosen.term));
  };
}
