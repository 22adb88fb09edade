/**
 * Reads a pattern as the person who typed it meant it.
 *
 * JavaScript's engine runs it, but people write for grep and ripgrep. What only they know is translated. Where the
 * dialects disagree, or a flag may be missing, there are several readings, and the later ones are tried on a miss.
 *
 * @module
 */

import { messageOf, UsageError } from "../../base/errors.ts";
import { QueryError } from "../notes.ts";
import { checkLength } from "./query.ts";

export interface TextPattern {
  pattern: string;
  regex?: boolean | undefined;
  ignoreCase?: boolean | undefined;
  /** No letter, digit or `_` may touch a match. */
  word?: boolean | undefined;
}

type Dialect =
  | "plain"
  | "regex"
  /** grep's default, in which `\|` and `\(` are operators and `|` and `(` are not. */
  | "basic"
  /** `\<` and `\>` as the characters themselves. */
  | "escaped";

export interface Reading {
  dialect: Dialect;
  expression: RegExp;
  /** For lines with other scripts, where `\w` and `\b` must know more letters than JavaScript's do. */
  wide?: RegExp | undefined;
  /** For plain text, whose bounds are quicker to check than to match. */
  isWord?: boolean;
}

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  ascii: "\\x00-\\x7f",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-\\/:-@\\[-`\\{-~",
  space: "\\s",
  upper: "A-Z",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};
const WIDE_WORD = "\\p{L}\\p{N}\\p{M}_";
const WIDE_CLASSES: Record<string, string> = {
  alnum: "\\p{L}\\p{N}",
  alpha: "\\p{L}",
  lower: "\\p{Ll}",
  upper: "\\p{Lu}",
  word: WIDE_WORD,
};
const OTHER_SPELLINGS: Record<string, string> = {
  "\\A": "^",
  "\\z": "$",
  "\\Z": "$",
  "\\h": "[ \\t]",
  "\\e": "\\x1b",
  "(?P<": "(?<",
  "[[:<:]]": "\\<",
  "[[:>:]]": "\\>",
  "\\b{start}": "\\<",
  "\\b{end}": "\\>",
};

/** A quoted run, a set, an escape, or what else needs translating. */
const TOKEN =
  /\\Q.*?(?:\\E|$)|\[\[:[<>]:\]\]|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\[xpPb]\{[\w=]+\}|\\[pP]\w|\\.|\(\?P<|\{,\d+\}|./gs;
const LEADING_FLAGS = /^\(\?([imsu]+)\)/;
const SPECIAL = /[\\^$.*+?()[\]{}|]/;

/** The first is what the flags ask for. */
export function readingsOf({ pattern, regex, ignoreCase = false, word }: TextPattern): Reading[] {
  checkLength(pattern);
  if (pattern === "") throw new UsageError("The pattern is empty; give the text to find");
  const others: Dialect[] = [];
  if (!regex && SPECIAL.test(pattern.replaceAll(/\.(?![*+?])/g, ""))) others.push("regex");
  if (/\\[|(){}+?]/.test(pattern)) others.push("basic");
  if (regex && /\\[<>]/.test(pattern)) others.push("escaped");
  if (regex && SPECIAL.test(pattern)) others.push("plain");

  const readings: Reading[] = [];
  for (const dialect of [regex ? "regex" : "plain", ...others] as const) {
    try {
      const reading = read(pattern, dialect, ignoreCase);
      readings.push(word ? asWord(reading) : reading);
    } catch (error) {
      if (readings.length > 0 || (dialect === "regex" && others[0] === "basic")) continue;
      throw new QueryError({ type: "bad-pattern", cause: messageOf(error) });
    }
  }
  return readings;
}

function read(pattern: string, dialect: Dialect, ignoreCase: boolean): Reading {
  if (dialect === "plain") {
    const forms = new Set([pattern, pattern.normalize("NFC"), pattern.normalize("NFD")]);
    const source = [...forms].map((form) => literal(form).replace(/\r?\n/g, "\\r?\\n")).join("|");
    return { dialect, expression: compile(source, ignoreCase) };
  }
  // Other engines spell flags inside the pattern. It sees one line at a time, so only `i` changes anything.
  const [flags = "", letters = ""] = LEADING_FLAGS.exec(pattern) ?? [];
  const anyCase = ignoreCase || letters.includes("i");
  const tokens = pattern.slice(flags.length).match(TOKEN) ?? [];
  const source = (isWide: boolean): string =>
    tokens.map((token, at) => translate(dialect === "basic" ? fromBasic(token, at) : token, dialect, isWide)).join("");
  const [narrow, wide] = [source(false), source(true)];
  return { dialect, expression: compile(narrow, anyCase), wide: wide === narrow ? undefined : compile(wide, anyCase) };
}

function asWord(reading: Reading): Reading {
  const { dialect, expression, wide = expression } = reading;
  if (dialect === "plain") return { ...reading, isWord: true };
  const between = ({ source, flags }: RegExp, letters: string) =>
    new RegExp(`(?<![${letters}])(?:${source})(?![${letters}])`, flags);
  const letters = wide.unicode ? WIDE_WORD : "\\w\\u00c0-\\u1fff";
  return { dialect, expression: between(expression, "\\w"), wide: between(wide, letters) };
}

function fromBasic(token: string, position: number): string {
  if (/^\\[|(){}+?]$/.test(token)) return token[1]!;
  return /^[|(){}+?]$/.test(token) || (token === "*" && position === 0) ? `\\${token}` : token;
}

function translate(given: string, dialect: Dialect, isWide: boolean): string {
  const token = OTHER_SPELLINGS[given] ?? given;
  if (token.startsWith("\\Q")) return literal(token.slice(2).replace(/\\E$/, ""));
  if (token.length > 1 && token[0] === "[") return translateSet(token, isWide);
  if (token.startsWith("{,")) return `{0${token.slice(1)}`;
  if (token[0] !== "\\") return token;
  const word = isWide ? `[${WIDE_WORD}]` : "\\w";
  if (dialect !== "escaped" && token === "\\<") return isWide ? `(?<!${word})(?=${word})` : "\\b(?=\\w)";
  if (dialect !== "escaped" && token === "\\>") return isWide ? `(?<=${word})(?!${word})` : "\\b(?!\\w)";
  if (isWide && token === "\\b") return `(?:(?<!${word})(?=${word})|(?<=${word})(?!${word}))`;
  if (isWide && /^\\w$/i.test(token)) return token === "\\w" ? word : `[^${WIDE_WORD}]`;
  return translateEscape(token);
}

function translateSet(set: string, isWide: boolean): string {
  // To JavaScript these are whole sets, and to grep the start of one that holds `]`.
  if (/^\[\^?\]$/.test(set)) return set;
  if (/^\[:\w+:\]$/.test(set) && POSIX_CLASSES[set.slice(2, -2)]) return translateSet(`[${set}]`, isWide);
  const body = set.slice(1, -1).replace(/\[:(\w+):\]|\\[xpP]\{[\w=]+\}|\\[pP]\w|\\.|\]/g, (part, name?: string) => {
    if (name === undefined) {
      if (part === "]") return "\\]";
      return isWide && part === "\\w" ? WIDE_WORD : part === "\\-" ? part : translateEscape(part);
    }
    const members = (isWide && WIDE_CLASSES[name]) || POSIX_CLASSES[name];
    if (!members) throw new Error(`There is no character class [:${name}:]`);
    return members;
  });
  return `[${body}]`;
}

function translateEscape(escaped: string): string {
  if (escaped.startsWith("\\x{")) return `\\u${escaped.slice(2)}`;
  const [, letter, short, long] = /^\\([pP])(?:(\w)|\{(\w+)\})$/.exec(escaped) ?? [];
  if (letter) return isValid(`\\p{${short ?? long}}`) ? `\\${letter}{${short ?? long}}` : `\\${letter}{Script=${long}}`;
  // An escape that JavaScript lacks would quietly stand for its letter.
  if (/^\\[aCEFGHiIjJKlLmMNoOqRTUVXyY]$/.test(escaped)) throw new Error(`The escape ${escaped} is not supported`);
  return /^\\[^\w/]$/.test(escaped) && !SPECIAL.test(escaped[1]!) ? escaped[1]! : escaped;
}

function literal(text: string): string {
  return text.replace(new RegExp(SPECIAL, "g"), "\\$&");
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

/** Unicode mode refuses harmless things that people write, such as a lone `{`. */
function compile(source: string, ignoreCase: boolean): RegExp {
  const flags = ignoreCase ? "i" : "";
  const strict = source.replace(
    /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|([{}\]])/gs,
    (whole, lone?: string) => (lone ? `\\${lone}` : whole),
  );
  return isValid(strict) ? new RegExp(strict, `${flags}u`) : new RegExp(source, flags);
}
