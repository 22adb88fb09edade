/**
 * Cuts a file into search documents: one per symbol, and others for the text between symbols.
 *
 * Every line belongs to one document. Small members, such as a one-line field or config key, stay in the
 * document around them, which keeps the index small; ranking finds them there by name.
 *
 * @module
 */
import { isCallable, isType, type SymbolFact } from "../extract/facts.ts";
import type { Lines } from "../extract/lines.ts";
import { termsOf } from "./terms.ts";

/** The text fields hold space-separated terms. */
export interface Chunk {
  /** The index of its symbol, or -1. */
  symbol: number;
  start: number;
  end: number;
  name: string;
  path: string;
  signature: string;
  doc: string;
  body: string;
}

export const CHUNK_LINES = 80;
/** A term in the first chunk of a file whose header says that a program wrote it. No text gives this term. */
export const GENERATED_MARK = "§generated";
const HEADER_LINES = 30;
const HEADER_CHARS = 3000;
const MIN_MEMBER_LINES = 3;
const MIN_KEY_LINES = 12;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?![a-z])|--|;;|%)/;

export function chunksOf(path: string, lines: Lines, symbols: SymbolFact[]): Chunk[] {
  const pathTerms = termsOf(path.replace(/(?<=[^/])\.\w+$/, ""));
  const chunks: Chunk[] = [];
  const open = (symbol: number, start: number): Chunk => {
    const name = termsOf(symbols[symbol]?.qualified ?? "");
    const chunk = { symbol, start, end: start, name, path: pathTerms, signature: "", doc: "", body: "" };
    chunks.push(chunk);
    return chunk;
  };

  const owners = new Int32Array(lines.count + 2).fill(-1);
  const filling = new Map<number, { chunk: Chunk; room: number }>();
  symbols.forEach((symbol, index) => {
    const first = commentStart(symbol, lines, owners);
    if (!hasDocument(symbol, symbols[symbol.parent], first < symbol.start)) return;
    owners.fill(index, first, symbol.end + 1);
    const chunk = open(index, symbol.start);
    chunk.signature = termsOf(symbol.signature);
    chunk.doc = termsOf(symbol.doc);
    filling.set(index, { chunk, room: CHUNK_LINES });
  });

  for (let first = 1; first <= lines.count; ) {
    const owner = owners[first]!;
    const current = filling.get(owner);
    const room = current?.room || CHUNK_LINES;
    let last = first;
    while (last < lines.count && last - first + 1 < room && owners[last + 1] === owner) last++;
    const terms = termsOf(lines.slice(first, last));
    if (terms) {
      const chunk = current?.room ? current.chunk : open(owner, first);
      chunk.body += terms;
      chunk.start = Math.min(chunk.start, first);
      chunk.end = Math.max(chunk.end, last);
      // Text between symbols is never joined across one: its span would say nothing.
      if (owner !== -1) filling.set(owner, { chunk, room: room - (last - first + 1) });
    }
    first = last + 1;
  }
  if (chunks[0] && hasGeneratedHeader(lines)) chunks[0].body += `${GENERATED_MARK} `;
  return chunks;
}

/** Only the comments before any code count, since a generator holds the same words in a string. */
function hasGeneratedHeader(lines: Lines): boolean {
  let header = "";
  for (let line = 1; line <= Math.min(lines.count, HEADER_LINES) && header.length < HEADER_CHARS; line++) {
    const text = lines.slice(line).slice(0, HEADER_CHARS);
    if (text.trim() !== "" && !COMMENT.test(text) && !/^\s*<[?!]/.test(text)) break;
    header += `${text} `;
  }
  return (
    /@generated\b|<auto-?generated/i.test(header) ||
    (/generated\b/i.test(header) && /\b(?:do not|don't) (?:edit|modify)\b/i.test(header))
  );
}

/** Whether a symbol is a document of its own. */
function hasDocument(symbol: SymbolFact, parent: SymbolFact | undefined, commented: boolean): boolean {
  const { kind } = symbol;
  if (isCallable(kind) || isType(kind) || kind === "module" || kind === "section" || kind === "table") return true;
  const length = symbol.end - symbol.start + 1;
  if (kind === "key" || kind === "rule") return length >= MIN_KEY_LINES;
  if (parent && isCallable(parent.kind)) return false;
  return length >= MIN_MEMBER_LINES || (!parent && commented);
}

/** The first line of the comment directly above a symbol, or else of the symbol. */
function commentStart(symbol: SymbolFact, lines: Lines, owners: Int32Array): number {
  let first = symbol.start;
  if (symbol.kind === "section") return first;
  while (first > 1 && owners[first - 1] === owners[symbol.start] && COMMENT.test(lines.slice(first - 1))) first--;
  return first;
}
