/** Where a symbol stands among its neighbours: its lines, its doc comment, and what shares its lines. */
import type { Range, SymbolFact } from "../../facts/facts.ts";
import { docStart } from "./doc-comments.ts";
import type { Document } from "./document.ts";

export interface Target {
  document: Document;
  symbol: SymbolFact;
  parent: SymbolFact | undefined;
  span: Range;
  /** The first line of its doc comment, or else its own. */
  top: number;
  indent: string;
  /** What stands before and after the span on its lines, less comments. */
  before: string;
  after: string;
  /** The symbols that go with it. */
  own: Set<SymbolFact>;
  /** The others that have text on its first or last line. */
  sharers: SymbolFact[];
  /** Whether its lines hold more than it, with its keywords and its separator. */
  isShared: boolean;
}

const KEYWORDS = /^[\p{L}\p{N}_\s*&<>[\].?@$-]*$/u;
const SEPARATOR = /^[,;.]*$/;

export function targetOf(document: Document, symbol: SymbolFact): Target {
  const { symbols, code } = document;
  const { start: first, end: last } = symbol;
  const span = document.spanOf(symbol);
  const [from, to] = [document.startOf(first), document.endOf(last)];
  const before = code.quote(from, span.start).trim();
  const after = code.quote(span.end, to).trim();

  const ancestors = new Set<SymbolFact>();
  for (let outer = symbols[symbol.parent]; outer; outer = symbols[outer.parent]) ancestors.add(outer);
  const own = new Set([symbol]);
  const sharers: SymbolFact[] = [];
  for (const other of symbols) {
    if (other.end < first || other.start > last || other === symbol || other.kind === "component") continue;
    const { start, end } = document.spanOf(other);
    const isInside = start >= span.start && end <= span.end && end - start < span.end - span.start;
    if (ancestors.has(other)) {
      if ((other.start === first && before !== "") || (other.end === last && !SEPARATOR.test(after)))
        sharers.push(other);
    } else if (isInside || own.has(symbols[other.parent]!) || symbol.kind === "component") own.add(other);
    else if (other.start >= first || other.end <= last) sharers.push(other);
  }
  // A scanner's span may hold only a part of its symbol, so it takes a bracket to show that the rest is another's.
  const hasOtherCode = symbol.offsets
    ? !KEYWORDS.test(before) || /^<|>$/.test(before) || !SEPARATOR.test(after)
    : /[{[,]$/.test(before) || /^,?\s*[}\]]|^,./.test(after);
  const isShared = sharers.length > 0 || hasOtherCode;
  const top = docStart(document, first);
  const parent = symbols[symbol.parent];
  return {
    document,
    symbol,
    parent,
    span,
    top,
    indent: document.indentOf(first),
    before,
    after,
    own,
    sharers,
    isShared,
  };
}
