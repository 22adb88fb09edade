/** Indents new source as its place is. It may come flush left, indented, or with only its first line stripped. */
import { type Document, indentOf } from "./document.ts";
import { isDecorator, type Piece, type Row } from "./piece.ts";
import type { Target } from "./target.ts";

/** A line that stands level with the one that opened its block. */
const LEVEL = /^\s*([)\]}{]|<\/|(end|else|fi|done|esac|where|rescue|ensure)\b)/;
const DEFAULT_STEP = 4;

/** The ways in which the source may be meant, the likeliest first. */
export function fittings(piece: Piece, target: Target): Piece[] {
  const { document, symbol, indent } = target;
  const old = document.slice(symbol.start, symbol.end).split("\n");
  const step = stepOf(document, indent, old);
  const rows = inStyleOf(piece, step, old, indent);
  const first = indentOf(rows[0]!.text);
  const rest = rows.slice(1).filter(isIndentable);
  if (first !== "" || rest.length === 0) return [shifted(rows, first, indent)];

  // What stands in the first column whatever surrounds it, such as `#ifdef`, says nothing of the rest.
  const telling = rest.filter(
    ({ text, isComment }) => /^\s/.test(text) || !(isComment || /^#\s*[a-z]|^\w+:$/.test(text)),
  );
  const least = leastOf(telling.map(({ text }) => text));
  const flush = shifted(rows, "", indent);
  if (least === "") return [flush];
  const leastAt = rows.findIndex((row, at) => at > 0 && isIndentable(row) && indentOf(row.text) === least);
  const stripped = (base: string): Piece =>
    shifted(rows.with(0, { ...rows[0]!, text: base + rows[0]!.text }), base, indent);
  const opener = rows[0]!;
  if (opener.isComment) {
    const head = rows.find(({ trailing }) => trailing >= 0);
    return [stripped(indentOf(head?.text ?? ""))];
  }
  const isSameHead = opener.text === old[0]!.trimStart() && old.length > 1;
  const oldLeast = leastOf(old.slice(1).filter((line) => line.trim() !== ""));
  if (isSameHead && least === oldLeast) return [stripped(indent), flush];
  if (isSameHead && indent + least === oldLeast) return [flush, stripped(indent)];

  const closes = LEVEL.test(rows[leastAt]!.text);
  const isLevel =
    closes ||
    (isDecorator(opener) && !/\sdo$|[{:]$/.test(opener.text)) ||
    (leastAt > 2 && rows[leastAt - 1]!.text.trim() === "");
  if (isLevel) return [stripped(least), flush];
  if (!least.startsWith(indent)) return [flush];
  return least.length >= indent.length + step.length ? [stripped(indent), flush] : [flush, stripped(indent)];
}

function isIndentable({ text, isLiteral }: Row): boolean {
  return !isLiteral && text.trim() !== "";
}

function leastOf(lines: string[]): string {
  return lines
    .map(indentOf)
    .reduce((least, indent) => (indent.length < least.length ? indent : least), indentOf(lines[0] ?? ""));
}

/** A line that lacks the indentation `from` stays where it is. */
function shifted(piece: Piece, from: string, to: string): Piece {
  return piece.map((row) =>
    isIndentable(row) && row.text.startsWith(from) ? { ...row, text: to + row.text.slice(from.length) } : row,
  );
}

/** One level of indentation, as the symbol has it, or else the file. */
function stepOf(document: Document, indent: string, old: string[]): string {
  if (indent.startsWith("\t")) return "\t";
  const own = commonStep(old);
  return (indent === "" || own !== "\t" ? own : undefined) ?? commonStep(document.code.text.split("\n")) ?? "";
}

function commonStep(lines: string[]): string | undefined {
  const counts = new Map<string, number>();
  let previous: string | undefined;
  for (const line of lines) {
    if (/^\s*(\*|$)/.test(line)) continue;
    const indent = indentOf(line);
    const step = previous !== undefined && indent.startsWith(previous) ? indent.slice(previous.length) : "";
    if (step !== "") counts.set(step[0] === "\t" ? "\t" : step, (counts.get(step[0] === "\t" ? "\t" : step) ?? 0) + 1);
    previous = indent;
  }
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a.length - b.length)[0]?.[0];
}

/** Turns tabs into spaces or the reverse, unless the symbol itself has lines of that kind. */
function inStyleOf(piece: Piece, step: string, old: string[], indent: string): Piece {
  const foreign = step === "\t" ? /^ {2,}/ : /^\t+/;
  const lines = piece.filter(isIndentable).map(({ text }) => text);
  if ((step === "" && indent === "") || old.some((line) => foreign.test(line))) return piece;
  const width = commonStep(lines)?.length ?? (indentOf(lines[0] ?? "").length || DEFAULT_STEP);
  const convert = (run: string): string =>
    step === "\t"
      ? "\t".repeat(Math.floor(run.length / width)) + " ".repeat(run.length % width)
      : (step || indent).repeat(run.length);
  return piece.map((row) => (isIndentable(row) ? { ...row, text: row.text.replace(foreign, convert) } : row));
}
