/** How many blank lines a file keeps between neighbours. */
import { isCallable, isType, type SymbolFact } from "../../facts/facts.ts";
import type { Document } from "./document.ts";
import type { Target } from "./target.ts";

/** Between the target and what is put before (-1) or after (1) it. Files set blocks further apart than single lines. */
export function gapBeside({ document, symbol, indent, top }: Target, side: 1 | -1, isBlock: boolean): number {
  const wantsBlock = isBlock || isBlockLike(symbol);
  const edge = side === 1 ? symbol.end + 0.5 : symbol.start - 0.5;
  const latest = new Map<number, SymbolFact>();
  let best: { gap: number; cost: number } | undefined;
  for (const next of document.symbols) {
    if (next.kind === "component") continue;
    const previous = latest.get(next.parent);
    latest.set(next.parent, next);
    const gap = previous && gapBetween(document, previous, next);
    if (gap === undefined || (isBlockLike(previous!) || isBlockLike(next)) !== wantsBlock) continue;
    if (document.indentOf(next.start) !== indent) continue;
    const distance = Math.max(0, previous!.end - edge, edge - next.start);
    const cost = distance + (next.parent === symbol.parent ? 0 : document.count);
    if (!best || cost < best.cost) best = { gap, cost };
  }
  // A blank line between single lines ends a group, which the new one joins.
  if (!wantsBlock) return best && isCallable(symbol.kind) ? best.gap : 0;
  return best?.gap ?? (symbol.kind === "key" ? 0 : Math.min(2, Math.max(1, document.blanksFrom(top, -1))));
}

function isBlockLike({ start, end, kind }: SymbolFact): boolean {
  return end > start || isCallable(kind) || (isType(kind) && kind !== "type") || kind === "section";
}

/** Undefined if there is code between them. */
function gapBetween(document: Document, previous: SymbolFact, next: SymbolFact): number | undefined {
  if (next.start <= previous.end) return undefined;
  const gap = document.blanksFrom(previous.end, 1);
  for (let line = previous.end + gap + 1; line < next.start; line++)
    if (document.code.indent(line) >= 0) return undefined;
  return gap;
}

/** The first and last line to take out with some lines, so that one gap is left: at the edge of a block, the edge's. */
export function withGap(document: Document, first: number, last: number): [number, number] {
  const [above, below] = [document.blanksFrom(first, -1), document.blanksFrom(last, 1)];
  const [previous, next] = [first - above - 1, last + below + 1];
  const depth = document.indent(first);
  const isLast =
    next > document.count || document.indent(next) < depth || /^\s*(<\/|[)\]}])/.test(document.slice(next));
  const isFirst = previous < 1 || document.indent(previous) < depth || /^<script\b.*>$/.test(document.slice(previous));
  return isLast || (!isFirst && below > above) ? [first - above, last] : [first, last + below];
}
