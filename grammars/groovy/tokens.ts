/** Splits Groovy into tokens and pairs its brackets. */
import type { Range } from "../../src/extract/node.ts";

export interface Token extends Range {
  kind: "word" | "string" | "mark";
  text: string;
  startsLine: boolean;
  /** The index of the token that closes this one; its own, unless it opens a bracket. */
  close: number;
}

export interface Tokens {
  tokens: Token[];
  comments: Range[];
  /** The offset of the first bracket, string or comment that has no partner or no end. */
  fault: number | undefined;
}

const WORD = /[\p{L}\p{N}_$]+/uy;
const SLASHY = /\/(?:[^/\\\n]|\\.){1,500}\//y;
const OPENERS = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);
const MAX_NESTING = 20;

export function tokenize(text: string): Tokens {
  const tokens: Token[] = [];
  const comments: Range[] = [];
  const open: Token[] = [];
  let fault: number | undefined;
  let startsLine = true;

  const past = (closer: string, from: number): number => {
    const found = text.indexOf(closer, from);
    if (found < 0 && closer !== "\n") fault ??= from;
    return found < 0 ? text.length : found + closer.length;
  };

  const stringEnd = (start: number, depth: number): number => {
    const quote = text[start]!;
    const closer = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
    let braces = 0;
    let at = start + closer.length;
    for (; at < text.length; at++) {
      const char = text[at];
      if (char === "\\") at += text[at + 1] === "\r" ? 2 : 1;
      else if (braces === 0 && text.startsWith(closer, at)) return at + closer.length;
      else if (char === "\n" && closer === quote && braces === 0) break;
      else if (char === "{" && quote === '"' && (braces > 0 || text[at - 1] === "$")) braces++;
      else if (braces > 0 && char === "}") braces--;
      else if (braces > 0 && char === "/" && /[(~]/.test(text[at - 1]!)) at = (matchEnd(SLASHY, at) ?? at + 1) - 1;
      else if (braces > 0 && (char === '"' || char === "'") && depth < MAX_NESTING) at = stringEnd(at, depth + 1) - 1;
    }
    fault ??= start;
    return Math.min(at, text.length);
  };

  const matchEnd = (pattern: RegExp, at: number): number | undefined => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : undefined;
  };

  for (let start = 0, end = 0; start < text.length; start = end) {
    const char = text[start]!;
    end = start + 1;
    if (char === "\n") startsLine = true;
    if (char <= " " || char === "\ufeff") continue;
    if (char === "\\" && /[\r\n]/.test(text[end] ?? "")) {
      end = past("\n", start);
      continue;
    }
    const two = text.slice(start, start + 2);
    if (two === "//" || two === "/*" || (two === "#!" && start === 0)) {
      end = past(two === "/*" ? "*/" : "\n", start + 2);
      if (text[end - 1] === "\n") end--;
      comments.push({ start, end });
      continue;
    }

    // A slash divides after a value, and starts a string anywhere else.
    const last = tokens.at(-1);
    const followsValue = last && (last.kind === "mark" ? OPENERS.has(last.text) : !/^(return|case)$/.test(last.text));
    let literal = char === "/" && !followsValue ? matchEnd(SLASHY, start) : undefined;
    if (char === '"' || char === "'") literal = stringEnd(start, 0);
    else if (two === "$/") literal = past("/$", start + 2);
    const word = literal ? undefined : matchEnd(WORD, start);
    end = literal ?? word ?? end;
    const kind = literal ? "string" : word ? "word" : "mark";
    const token: Token = { kind, text: text.slice(start, end), start, end, startsLine, close: tokens.length };
    startsLine = false;

    if (kind === "mark" && "([{".includes(char)) open.push(token);
    else if (kind === "mark" && OPENERS.has(char)) {
      // A brace ends whatever was left open in its block.
      while (char === "}" && open.length > 0 && open.at(-1)!.text !== "{") {
        const { start: unclosed } = open.pop()!;
        fault ??= unclosed;
      }
      if (open.at(-1)?.text === OPENERS.get(char)) open.pop()!.close = tokens.length;
      else fault ??= start;
    }
    tokens.push(token);
  }
  for (const token of open) if (token.text === "{") token.close = tokens.length;
  return { tokens, comments, fault: fault ?? open.at(-1)?.start };
}
