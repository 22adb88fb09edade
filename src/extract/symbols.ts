/** Collects a file's symbols: their spans, qualified names, signatures, docs and stable keys. */
import { cut } from "../base/format.ts";
import { hash32 } from "../base/hash.ts";
import type { Lines } from "../base/lines.ts";
import { isCallable, isType, type Kind, type SymbolFact } from "../facts/facts.ts";
import { Surveyed } from "./layout.ts";
import type { Range } from "./node.ts";

const MAX_SIGNATURE = 200;
const MAX_NAME = 200;
const MAX_DOC = 600;

/** A symbol while its file is being read. */
export interface Draft extends Omit<SymbolFact, "parent"> {
  parent: Draft | undefined;
  offset: number;
  /** What the names inside it are qualified by. */
  prefix: string;
  /** The type or function that owns the calls inside it. */
  owner: Draft | undefined;
}

export interface SymbolSpec {
  name: string;
  kind: Kind;
  span: Range;
  /** The declaration's head, or the signature itself. */
  head: Range | string;
  parent?: Draft | undefined;
  /** The type that qualifies it, where it is declared outside that type. */
  qualifier?: string | undefined;
  /** By default, the comment above. */
  doc?: string | undefined;
  aliases?: string[] | undefined;
  folded?: SymbolFact["folded"] | undefined;
}

export class SymbolTable {
  readonly #lines: Lines;
  readonly #comments: Range[];
  readonly #drafts: Draft[] = [];
  readonly #keys = new Set<number>();
  readonly #ordinals = new Map<string, number>();

  constructor(lines: Lines, comments: Range[] = []) {
    this.#lines = lines;
    this.#comments = comments;
  }

  add({ name: written, kind, span, head, parent, qualifier, doc, aliases, folded }: SymbolSpec): Draft {
    const name = clip(/\s/.test(written) ? written.trim().replace(/\s+/g, " ") : written, MAX_NAME);
    const outer = qualifier ? `${parent?.prefix ?? ""}${qualifier}.` : (parent?.prefix ?? "");
    const qualified = kind === "key" && parent ? pathTo(parent, name) : outer + name;
    // A key must be the same in a whole outline, which has namesakes under other parents that the index lacks.
    const place = parent && (kind === "key" || kind === "section") ? parent.key : "";
    const owns = isType(kind) || isCallable(kind);
    const draft: Draft = {
      name,
      qualified,
      kind,
      start: this.#lines.lineAt(span.start),
      end: this.#lines.lastLine(span.start, span.end),
      signature: oneLine(typeof head === "string" ? head : this.#code(head)),
      doc: clip(doc ?? this.commentAbove(span.start), MAX_DOC),
      key: this.#key(`${kind}${place} ${qualified}`),
      parent,
      offset: span.start,
      prefix: owns ? `${qualified}.` : outer,
      owner: parent?.owner,
    };
    if (aliases) draft.aliases = aliases;
    if (folded) draft.folded = folded;
    if (owns) draft.owner = draft;
    this.#drafts.push(draft);
    this.place(draft, span.end);
    return draft;
  }

  /** Notes where a symbol ends to the character, if that is wanted. */
  place({ key, offset }: Draft, end: number): void {
    if (this.#lines instanceof Surveyed) this.#lines.layout.spans.set(key, { start: offset, end });
  }

  /** Keeps clear of the keys that another part of the file has taken. */
  avoid(others: SymbolFact[]): void {
    for (const { key } of others) this.#keys.add(key);
  }

  finish(): SymbolFact[] {
    if (this.#lines instanceof Surveyed)
      for (const comment of this.#comments) this.#lines.layout.comments.push(comment);
    const drafts = this.#drafts.sort((a, b) => a.offset - b.offset);
    const positions = new Map<Draft | undefined, number>();
    return drafts.map((draft, index) => {
      const { name, qualified, kind, start, end, signature, doc, key, aliases, folded } = draft;
      positions.set(draft, index);
      const parent = positions.get(draft.parent) ?? -1;
      const symbol: SymbolFact = { name, qualified, kind, start, end, signature, doc, key, parent };
      if (aliases) symbol.aliases = aliases;
      if (folded) symbol.folded = folded;
      return symbol;
    });
  }

  /** The text of the comments that stand on their own lines directly above an offset. */
  commentAbove(offset: number): string {
    const { text } = this.#lines;
    let doc = "";
    for (let i = this.#firstCommentFrom(offset) - 1, next = offset; i >= 0; i--) {
      const { start, end } = this.#comments[i]!;
      if (next - end > 200 || !/^[ \t\r]*\n?[ \t]*$/.test(text.slice(text[end - 1] === "\n" ? end - 1 : end, next)))
        break;
      const lineStart = this.#lines.startOf(this.#lines.lineAt(start));
      if (start - lineStart > 200 || text.slice(lineStart, start).trim() !== "") break;
      doc = `${text.slice(start, end).trimEnd()}\n${doc}`;
      next = start;
    }
    return doc && cleanComment(doc);
  }

  #key(identity: string): number {
    const ordinal = this.#ordinals.get(identity) ?? 0;
    this.#ordinals.set(identity, ordinal + 1);
    let key = hash32(identity, ordinal);
    while (key === 0 || this.#keys.has(key)) key = hash32(identity, key + 1);
    this.#keys.add(key);
    return key;
  }

  /** A range's text without the comments in it. */
  #code({ start, end: whole }: Range): string {
    const end = Math.min(whole, start + MAX_SIGNATURE * 20);
    let code = "";
    let from = start;
    for (let i = this.#firstCommentFrom(start); (this.#comments[i]?.start ?? end) < end; i++) {
      code += `${this.#lines.quote(from, this.#comments[i]!.start)} `;
      from = this.#comments[i]!.end;
    }
    return code + this.#lines.quote(from, end);
  }

  #firstCommentFrom(offset: number): number {
    let low = 0;
    for (let high = this.#comments.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.#comments[middle]!.start < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function pathTo(parent: Draft, name: string): string {
  return name[0] === "[" && /^\[\d+\]$/.test(name) ? parent.qualified + name : `${parent.qualified}.${name}`;
}

function oneLine(head: string): string {
  let line = head.trim();
  if (/\s\s|[\n\t]/.test(line)) {
    line = line
      .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
      .replace(/([(<[])\n|,?\n([)>\]])/g, "$1$2")
      .replaceAll("\n", " ");
  }
  return clip(line.replace(/ ?(=>|[:{;=])$/, ""), MAX_SIGNATURE);
}

/** Cuts text to at most `length` characters, never inside a surrogate pair, and marks the cut. */
function clip(text: string, length: number): string {
  return text.length <= length ? text : `${cut(text, length - 1)}…`;
}

/** A comment or doc string as prose: no markers, no indentation. */
function cleanComment(comment: string): string {
  return comment
    .slice(0, MAX_DOC * 4)
    .replace(/^[ \t]*(\/\*[*!]*|\/\/[/!]*|\*+(?!\/)|#+'?|--+ ?[|^]?|;+|%+|\(\*+|\{-\|?)?[ \t]*/gm, "")
    .replace(/[ \t]*(\*+\/|\*\)|-\})?\r?$/gm, "")
    .trim();
}
