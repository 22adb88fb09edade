/** The texts that an edit may lead to, the likeliest first. Which of them is right, a parse decides. */
import { isCallable, type Range, type SymbolFact } from "../../facts/facts.ts";
import type { Replacement } from "../plan.ts";
import { isDirective } from "./doc-comments.ts";
import type { Parse } from "./document.ts";
import { fittings } from "./indentation.ts";
import { endedWith, leadOf, type Piece, pieceOf, separatorOf, textOf } from "./piece.ts";
import { gapBeside, withGap } from "./spacing.ts";
import type { Target } from "./target.ts";

export interface Draft {
  /** What is put in, or taken out. */
  main: Replacement;
  /** A separator that is gained or lost further up. */
  separator?: Replacement | undefined;
  /** What became of the comment above. */
  doc?: "kept" | "replaced" | "deleted" | undefined;
}

const COMMENTS = /^(\s*(\/\/.*|#\s.*|\/\*[\s\S]*?\*\/)\n)+/;

export async function* replacements(target: Target, source: string, parse: Parse): AsyncGenerator<Draft> {
  const { document, symbol, span, before, after, isShared, sharers } = target;
  const code = source.replace(COMMENTS, "").trim();
  const written = (start: number, end: number): string => document.quote(start, end).trim();
  const [head, tail] = [
    written(document.startOf(symbol.start), span.start),
    written(span.end, document.endOf(symbol.end)),
  ];
  const hasEnds = (code.startsWith(before) || code.startsWith(head)) && (code.endsWith(after) || code.endsWith(tail));
  // `read` shows whole lines, so the source may be those, or the symbol alone.
  const isLines = !isShared || hasEnds;
  const opening = /^[^\s(]+/.exec(before)?.[0];
  const mayBeLines = isLines || (opening ? code.startsWith(opening) : sharers.length > 0);
  for (const asLines of isLines ? [true, false] : [false, true]) {
    if (asLines ? !mayBeLines : !isShared && before === "") continue;
    for (const piece of await fitted(target, source, asLines, parse)) {
      if (asLines) yield* overLines(target, piece);
      else yield { main: { ...span, text: textOf(/^[,;]/.test(after) ? endedWith(piece, "") : piece).trimStart() } };
    }
  }
}

function* overLines(target: Target, given: Piece): Generator<Draft> {
  const { document, symbol, top } = target;
  const closer = document.pastLiterals(symbol.end);
  const hasHeredoc = given.some(({ text }) => text.trim() === document.slice(closer).trim());
  const end = document.endOf(hasHeredoc || !given.some(({ text }) => text.includes("<<")) ? closer : symbol.end);

  const old = top < symbol.start ? document.slice(top, symbol.start - 1).split("\n") : [];
  const lead = leadOf(given);
  // Comments that `read` shows among the decorators are no new doc.
  const shown = new Set(
    document
      .slice(symbol.start, symbol.end)
      .split("\n")
      .map((line) => line.trim()),
  );
  const isNew = (text: string): boolean => lead[0]!.isComment || !shown.has(text.trim());
  const bringsDoc = lead.some(({ text, isComment }) => isComment && !isDirective(text) && isNew(text));
  const brought = new Set(lead.map(({ text }) => text.trim()));
  const kept = old.filter((line) => (isDirective(line) ? !brought.has(line.trim()) : !bringsDoc));
  const doc = old.every(isDirective) ? undefined : bringsDoc ? "replaced" : "kept";

  const [had, has] = [separatorAfter(target, symbol), separatorOf(given)];
  const closesList = symbol.kind === "key" && has === "," && /^\s*[}\]]/.test(document.code.text.slice(end));
  const endings = had === has ? [has] : (had === "," && has === "") || closesList ? [had, has] : [has, had];
  for (const ending of endings) {
    const rows = endedWith(given, ending).map(({ text }) => text);
    const text = rows.toSpliced(bringsDoc ? lead.length : 0, 0, ...kept).join("\n");
    yield { main: { start: document.startOf(top), end, text }, doc };
  }
}

export async function* insertions(target: Target, source: string, side: 1 | -1, parse: Parse): AsyncGenerator<Draft> {
  const { symbol, parent, span, sharers, isShared } = target;
  const isWalledIn =
    parent && sharers.includes(parent) && (side === 1 ? parent.end === symbol.end : parent.start === symbol.start);
  const runsOn = ({ start, end }: SymbolFact): boolean => (side === 1 ? end > symbol.end : start < symbol.start);
  const mustShare = isWalledIn || sharers.some((other) => other.parent === symbol.parent && runsOn(other));
  for (const piece of await fitted(target, source, !isShared, parse)) {
    if (!mustShare) yield* onOwnLines(target, piece, side);
    if (!isShared || !standsAlone(target)) continue;
    // The target's own separator then follows whichever of the two is last.
    const isListed = /^,/.test(target.after) || /,$/.test(target.before);
    for (const joint of isListed ? [", "] : [" ", "; ", ", "]) {
      const text = textOf(joint === " " ? piece : endedWith(piece, "")).trimStart();
      const at = side === 1 ? span.end : span.start;
      yield { main: { start: at, end: at, text: side === 1 ? joint + text : text + joint } };
    }
  }
}

function* onOwnLines(target: Target, piece: Piece, side: 1 | -1): Generator<Draft> {
  const { document, symbol, top } = target;
  const last = document.pastLiterals(symbol.end);
  const gap = gapBeside(target, side, piece.filter(({ trailing }) => trailing >= 0).length > 1);
  const [edge, far] = side === 1 ? [last, neighbour(target, 1)] : [top, neighbour(target, -1)];
  const farGap = far ? Math.max(0, gap - document.blanksFrom(edge, side)) : 0;
  const put = (rows: Piece): Replacement => {
    const [near, away] = ["\n".repeat(gap + 1), "\n".repeat(farGap)];
    const at = side === 1 ? document.endOf(last) : document.startOf(top);
    return { start: at, end: at, text: side === 1 ? near + textOf(rows) + away : away + textOf(rows) + near };
  };

  const own = separatorAfter(target, symbol);
  const previous = neighbour(target, -1);
  const asGiven: Draft = { main: put(piece) };
  const ending = { start: document.codeEndOf(symbol.end) - own.length, end: document.codeEndOf(symbol.end), text: "," };
  const listed: Draft =
    side === -1 || own === ","
      ? { main: put(endedWith(piece, ",")) }
      : { main: put(endedWith(piece, own)), separator: ending };
  const isListed = own === "," || (previous !== undefined && separatorAfter(target, previous) === ",");
  if (isListed) yield* [listed, asGiven];
  else yield* symbol.kind === "key" || symbol.kind === "field" || !previous ? [asGiven, listed] : [asGiven];
}

export function* deletions(target: Target): Generator<Draft> {
  const { document, symbol, span, top, before, after, isShared } = target;
  const doc = top < symbol.start ? "deleted" : undefined;
  if (!isShared) {
    const [first, last] = withGap(document, top, document.pastLiterals(symbol.end));
    const isUnended = last === document.count && !document.text.endsWith("\n") && first > 1;
    const main = { start: document.startOf(first) - Number(isUnended), end: document.startOf(last + 1), text: "" };
    const [own, previous] = [separatorAfter(target, symbol), neighbour(target, -1)];
    if (previous && own !== "," && separatorAfter(target, previous) === ",") {
      const end = document.codeEndOf(previous.end);
      yield { main, separator: { start: end - 1, end, text: own }, doc };
    }
    yield { main, doc };
    if (before === "") return;
  }
  if (!standsAlone(target)) return;
  const following = /^\s*,\s*|^[ \t]*;?[ \t]*/.exec(document.code.text.slice(span.end))![0];
  const preceding = before.endsWith(",") && !after.startsWith(",");
  const start = preceding ? document.code.text.lastIndexOf(",", span.start) : span.start;
  const end = preceding
    ? span.end
    : span.end + indentedOnly(document.text.slice(span.end, span.end + following.length));
  const isLineEnd = end >= document.endOf(symbol.end) && !preceding && !after.startsWith(",");
  yield { main: { start: isLineEnd ? document.quote(0, start).trimEnd().length : start, end, text: "" } };
}

/** The length of some punctuation and space, up to a comment in it. */
function indentedOnly(text: string): number {
  return /^[\s,;]*/.exec(text)![0].length;
}

/** Whether the span is all of the symbol and nothing else: not a name in a pattern, nor a handler that is an argument. */
function standsAlone({ document, symbol, parent, span, sharers, before }: Target): boolean {
  const overlaps = ({ start, end }: Range): boolean => start < span.end && span.start < end;
  if (sharers.some((other) => other.parent === symbol.parent && overlaps(document.spanOf(other)))) return false;
  if (isCallable(symbol.kind) && symbol.offsets && !symbol.offsets.name && /[(,]$/.test(before)) return false;
  const isOnlyName =
    document.quote(span.start, span.end).replace(/^\W+|\W+$/g, "") === symbol.name.replace(/^\W+|\W+$/g, "");
  return !isOnlyName || parent?.kind === "enum";
}

async function fitted(target: Target, source: string, asLines: boolean, parse: Parse): Promise<Piece[]> {
  const piece = await pieceOf(source, target, asLines, parse);
  const { document, symbol, span, before, indent } = target;
  // In prose, indentation is markup.
  if (symbol.kind === "section" && indent === "") return [piece];
  // The dash of a list's item indents the key beside it.
  const isBesideDash = !asLines && /^[- ]+$/.test(before);
  return fittings(
    piece,
    isBesideDash ? { ...target, indent: " ".repeat(span.start - document.startOf(symbol.start)) } : target,
  );
}

/** A comma inside the span is data, as in a tuple or a plain string. */
function separatorAfter({ document }: Target, symbol: SymbolFact): string {
  const end = document.codeEndOf(symbol.end);
  const last = symbol.kind === "section" ? "" : document.text[end - 1];
  return (last === ";" && symbol.kind !== "key") || (last === "," && document.spanOf(symbol).end < end) ? last : "";
}

/** The sibling before (-1) or after (1), if no code stands between the two. */
function neighbour({ document, symbol }: Target, side: 1 | -1): SymbolFact | undefined {
  const siblings = document.siblingsOf(symbol);
  const other =
    side === 1 ? siblings.find(({ start }) => start > symbol.end) : siblings.findLast(({ end }) => end < symbol.start);
  if (!other) return undefined;
  const [above, below] = side === 1 ? [symbol, other] : [other, symbol];
  return document.code.quote(document.endOf(above.end), document.startOf(below.start)).trim() === ""
    ? other
    : undefined;
}
