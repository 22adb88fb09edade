/**
 * Cuts a file into search documents: one per symbol, and others for the text between symbols.
 *
 * Every line belongs to one document. Small members, such as a one-line field or config key, stay in the
 * document around them, which keeps the index small; ranking finds them there by name.
 *
 * @module
 */

import type { Lines } from "../../base/lines.ts";
import { UNDECODED } from "../../base/placeholders.ts";
import { isCallable, isType, type SymbolFact } from "../../facts/facts.ts";
import { packRows } from "../../store/packed-rows.ts";
import { ROWS_PER_FILE } from "../../store/rows.ts";
import type { Documents } from "../../store/writer.ts";
import { TermCounter } from "./term-counter.ts";
import { hasTerms } from "./terms.ts";

interface Chunk {
  /** The index of its symbol, or -1. */
  symbol: number;
  start: number;
  end: number;
  /** The first part of a symbol, which holds its signature and doc. */
  leads: boolean;
  /** Pairs of offsets into the text. */
  body: number[];
}

/** What one use of a term counts for in each part of a document. */
const WEIGHT = { name: 8, path: 5, signature: 2, doc: 2, body: 1 };
export const CHUNK_LINES = 80;
/** A term in the first chunk of a file whose header says that a program wrote it. No text gives this term. */
export const GENERATED_MARK = "§generated";
/** The same for a file with bytes that are not valid UTF-8. */
export const UNDECODED_MARK = "§undecoded";
const HEADER_LINES = 30;
const HEADER_CHARS = 3000;
const MIN_MEMBER_LINES = 3;
const MIN_KEY_LINES = 12;
const COMMENT = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?![a-z])|--|;;|%)/;

const counter = new TermCounter();

export function documentsOf(path: string, lines: Lines, symbols: SymbolFact[]): Documents {
  const chunks = chunksOf(lines, symbols).slice(0, ROWS_PER_FILE);
  const pathText = path.replace(/(?<=[^/])\.\w+$/, "");
  const count = (text: string, weight: number): void => counter.count(text, weight, 0, text.length);
  counter.begin();
  const places: number[] = [];
  if (chunks.length > 0 && hasGeneratedHeader(lines)) counter.mark(GENERATED_MARK);
  if (chunks.length > 0 && lines.text.includes(UNDECODED)) counter.mark(UNDECODED_MARK);
  for (let index = 0; index < chunks.length; index++) {
    const { symbol, start, end, leads, body } = chunks[index]!;
    places.push(symbol, start, end);
    count(pathText, WEIGHT.path);
    if (symbol >= 0) count(symbols[symbol]!.qualified, WEIGHT.name);
    if (leads) {
      count(symbols[symbol]!.signature, WEIGHT.signature);
      count(symbols[symbol]!.doc, WEIGHT.doc);
    }
    for (let at = 0; at < body.length; at += 2) counter.count(lines.text, WEIGHT.body, body[at]!, body[at + 1]!);
    counter.endChunk();
  }
  return { chunks: packRows("nnn", places), terms: counter.finish() };
}

export function chunksOf(lines: Lines, symbols: SymbolFact[]): Chunk[] {
  const chunks: Chunk[] = [];
  const open = (symbol: number, start: number, leads: boolean): Chunk => {
    const chunk = { symbol, start, end: start, leads, body: [] };
    chunks.push(chunk);
    return chunk;
  };

  const owners = new Int32Array(lines.count + 2).fill(-1);
  const filling = new Map<number, { chunk: Chunk; room: number }>();
  symbols.forEach((symbol, index) => {
    // Lines such as `--colour: red` look like comments, and each of those symbols would walk over all before it.
    if (!hasDocument(symbol, symbols[symbol.parent], true)) return;
    const first = commentStart(symbol, lines, owners);
    if (!hasDocument(symbol, symbols[symbol.parent], first < symbol.start)) return;
    owners.fill(index, first, symbol.end + 1);
    filling.set(index, { chunk: open(index, symbol.start, true), room: CHUNK_LINES });
  });

  for (let first = 1; first <= lines.count; ) {
    const owner = owners[first]!;
    const current = filling.get(owner);
    const room = current?.room || CHUNK_LINES;
    let last = first;
    while (last < lines.count && last - first + 1 < room && owners[last + 1] === owner) last++;
    if (hasTerms(lines.slice(first, last))) {
      const chunk = current?.room ? current.chunk : open(owner, first, false);
      chunk.body.push(lines.startOf(first), lines.startOf(last + 1));
      chunk.start = Math.min(chunk.start, first);
      chunk.end = Math.max(chunk.end, last);
      // Text between symbols is never joined across one: its span would say nothing.
      if (owner !== -1) filling.set(owner, { chunk, room: room - (last - first + 1) });
    }
    first = last + 1;
  }
  return chunks;
}

/** Only the comments before any code count, since a generator holds the same words in a string. */
export function hasGeneratedHeader(lines: Lines): boolean {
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
