/** New source, line by line, with what a parse in the target's place says of each. */
import { opensDecorator } from "../../base/decorators.ts";
import { Document, type Parse } from "./document.ts";
import type { Target } from "./target.ts";

export interface Row {
  text: string;
  /** It starts inside a string, so its indentation is data. */
  isLiteral: boolean;
  isComment: boolean;
  /** How many characters follow its code; -1 if it has none. */
  trailing: number;
}

export type Piece = Row[];

const HEREDOC = /<<[-~]? ?(['"]?)(\w+)\1.*\n(?:.*\n)*?[ \t]*\2$/.source;
const QUOTED =
  /@"\n[\s\S]*?\n"@|"""[\s\S]*?"""|'''[\s\S]*?'''|<!\[CDATA\[[\s\S]*?\]\]>|"(?:\\[\s\S]|[^"\\])*"|(?<!\w)'[^']*'/
    .source;
/** YAML's strings are indented as its structure is. */
const BLOCK_SCALAR = /[:-] +[|>][-+\d]* *$/m;

export async function pieceOf(
  source: string,
  { document, symbol, span, indent }: Target,
  asLines: boolean,
  parse: Parse,
): Promise<Piece> {
  const head = asLines ? document.quote(0, document.startOf(symbol.start)) + indent : document.quote(0, span.start);
  const text = head + source.trimStart() + document.text.slice(asLines ? document.endOf(symbol.end) : span.end);
  const probe = new Document(text, await parse(text));
  const rows = source.split("\n");
  const literals = [...probe.layout.literals];
  const written = probe.code.quote(head.length, head.length + source.trimStart().length);
  // Scanners do not tell where their strings are.
  if (!symbol.offsets && !BLOCK_SCALAR.test(written)) {
    for (const { index, 0: literal } of written.matchAll(new RegExp(`${HEREDOC}|${QUOTED}`, "gm"))) {
      literals.push({ start: head.length + index, end: head.length + index + literal.length });
    }
  }
  const inLiterals = new Set<number>();
  for (const { start, end } of literals) {
    for (let line = probe.lineAt(start) + 1; line <= probe.lineAt(end - 1); line++) inLiterals.add(line);
  }
  const codes = written.split("\n");
  return rows.map((row, at) => {
    const code = codes[at]!;
    const hasCode = code.trim() !== "";
    const trailing = hasCode ? code.length - code.trimEnd().length : -1;
    return {
      text: row,
      isLiteral: at > 0 && inLiterals.has(symbol.start + at),
      isComment: !hasCode && row.trim() !== "",
      trailing,
    };
  });
}

export function textOf(piece: Piece): string {
  return piece.map(({ text }) => text).join("\n");
}

/** The comma or semicolon that ends its code, if any. */
export function separatorOf(piece: Piece): string {
  const last = piece.findLast(({ trailing }) => trailing >= 0);
  return last ? (/[,;]$/.exec(last.text.slice(0, last.text.length - last.trailing))?.[0] ?? "") : "";
}

/** With `separator` in place of its own. */
export function endedWith(piece: Piece, separator: string): Piece {
  const at = piece.findLastIndex(({ trailing }) => trailing >= 0);
  const last = piece[at];
  if (!last) return piece;
  const end = last.text.length - last.trailing;
  return piece.with(at, {
    ...last,
    text: last.text.slice(0, end).replace(/[,;]$/, "") + separator + last.text.slice(end),
  });
}

export function isDecorator({ text }: Row): boolean {
  return opensDecorator(text.trimStart());
}

/** Its lines up to the last comment that comes before the definition, which decorators may precede. */
export function leadOf(piece: Piece): Piece {
  const head = piece.findIndex((row) => row.trailing >= 0 && !isDecorator(row));
  const above = head === -1 ? piece : piece.slice(0, head);
  return piece.slice(0, above.findLastIndex(({ isComment }) => isComment) + 1);
}
