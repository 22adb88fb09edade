/** A text that is being edited, with what a parse says of it. Its lines end in LF, and it is not masked. */
import { Lines } from "../../base/lines.ts";
import type { Outline, Range, SymbolFact } from "../../facts/facts.ts";
import type { Layout } from "../../facts/layout.ts";

/** It gives a whole outline, with offsets and the layout. */
export type Parse = (text: string) => Promise<Outline & { layout?: Layout | undefined }>;

export class Document extends Lines {
  readonly symbols: SymbolFact[];
  readonly problem: string | undefined;
  readonly layout: Layout;
  /** The text with spaces for its comments. */
  readonly code: Lines;

  constructor(text: string, { symbols, problem, layout }: Awaited<ReturnType<Parse>>) {
    super(text);
    this.symbols = symbols;
    this.problem = problem;
    this.layout = layout!;
    let code = "";
    for (const { start, end } of this.layout.comments.sort((a, b) => a.start - b.start)) {
      if (start >= code.length) code += text.slice(code.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
    }
    this.code = new Lines(code + text.slice(code.length));
  }

  /** Before its line end. */
  endOf(line: number): number {
    return this.startOf(line) + this.slice(line).length;
  }

  /** After the last code on a line. */
  codeEndOf(line: number): number {
    return this.startOf(line) + this.code.slice(line).trimEnd().length;
  }

  indentOf(line: number): string {
    return indentOf(this.slice(line));
  }

  isBlank(line: number): boolean {
    return line >= 1 && line <= this.count && this.indent(line) < 0;
  }

  /** Whether a line holds a comment, or a part of one, and nothing else. */
  isComment(line: number): boolean {
    return line >= 1 && this.indent(line) >= 0 && this.code.indent(line) < 0;
  }

  /** How many blank lines stand above (-1) or below (1) a line. */
  blanksFrom(line: number, step: 1 | -1): number {
    let count = 0;
    while (this.isBlank(line + (count + 1) * step)) count++;
    return count;
  }

  /** The last line of a heredoc that a line opens; otherwise that line. */
  pastLiterals(line: number): number {
    const end = this.endOf(line);
    const open = this.layout.literals.find((literal) => literal.start <= end && literal.end > end + 1);
    const last = open ? this.lastLine(open.start, open.end) : line;
    return last > line ? this.pastLiterals(last) : line;
  }

  siblingsOf(symbol: SymbolFact): SymbolFact[] {
    return this.symbols.filter(({ parent, kind }) => parent === symbol.parent && kind !== "component");
  }

  /** To the character where that is known, and otherwise its lines. */
  spanOf(symbol: SymbolFact): Range {
    const { start: first, end: last, offsets, key } = symbol;
    const known = offsets?.span ?? this.layout.spans.get(key);
    const start = known && this.lineAt(known.start) === first ? known.start : this.startOf(first);
    const isEndKnown = known && known.end > known.start && this.lastLine(known.start, known.end) === last;
    const end = isEndKnown ? Math.min(known.end, this.endOf(last)) : this.endOf(last);
    const text = this.text.slice(start, end);
    return { start: end - text.trimStart().length, end: start + text.trimEnd().length };
  }
}

export function indentOf(line: string): string {
  return /^[ \t]*/.exec(line)![0];
}
