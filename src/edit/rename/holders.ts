/** The files that spell a name, and each place where they do. */
import { Lines } from "../../base/lines.ts";
import { MASK } from "../../base/placeholders.ts";
import type { SymbolFact, Token } from "../../facts/facts.ts";
import type { Parsed } from "../../index/jobs.ts";
import { maskSecrets } from "../../project/masking/mask.ts";
import { startsOf } from "../../query/search/words.ts";
import type { Original } from "../plan.ts";

export interface Holder {
  original: Original;
  language: string;
  lines: Lines;
  /** Undefined for a file that cannot use the name as code does, which is not parsed. */
  parsed: Parsed | undefined;
  isGenerated: boolean;
  /** Its lines as they may be shown. */
  masked(): Lines;
  occurrences: Occurrence[];
}

/** A definition, as `file key`. One without a symbol is `file @line`. */
export type Id = string;

export interface Occurrence {
  start: number;
  line: number;
  /** Undefined where no grammar reads the text. */
  token: Token | undefined;
  /** The symbol whose name this is. */
  defines?: SymbolFact | undefined;
  /** The definitions whose name it repeats, so that it must change with them. */
  follows: Set<Id>;
  /** What else is known of it: it means something `other`, or it is a use of something `unknown`. */
  verdict?: "other" | "unknown" | undefined;
  /** The local variable that it means. */
  local?: { id: number; line: number } | undefined;
  /** Where a token is both a key and its value: whose meaning each part has. */
  asKey: Set<Id>;
  /** It exports what it names, so it is no mere shorthand. */
  isExport?: boolean;
  /** It brings the name into its file, which has imported these too. */
  importedBeside?: Set<string>;
}

export function holderOf(
  original: Original,
  word: string,
  { language, parsed, isGenerated }: Pick<Holder, "language" | "parsed" | "isGenerated">,
): Holder {
  const { text } = original;
  const lines = new Lines(text);
  const tokens = new Map(parsed?.spellings?.tokens.map((token) => [token.start, token]));
  const occurrences = startsOf(word, text).map((start): Occurrence => {
    return { start, line: lines.lineAt(start), token: tokens.get(start), follows: new Set(), asKey: new Set() };
  });
  const byStart = new Map(occurrences.map((occurrence) => [occurrence.start, occurrence]));
  for (const symbol of parsed?.symbols ?? []) {
    const { offsets, name, start, kind } = symbol;
    const isNamed = wordOf(name) === word && kind !== "component";
    const at = offsets?.name ? offsets.name.start + (isNamed ? name.lastIndexOf(word) : 0) : -1;
    // A scanner gives no offsets.
    const own = offsets ? byStart.get(at) : isNamed && occurrences.find(({ line }) => line >= start);
    if (own && isNamed) own.defines = symbol;
    else if (own && !name.includes(".")) own.verdict = "other";
  }
  for (const { start, local } of parsed?.spellings?.plainUses ?? []) {
    Object.assign(byStart.get(start) ?? {}, { local, verdict: local ? "other" : "unknown" });
  }
  let shown: Lines | undefined;
  const masked = (): Lines => (shown ??= new Lines(maskSecrets(text, original.path)));
  return { original, language, lines, parsed, isGenerated, masked, occurrences };
}

/** The symbols are those of a text that is not masked, and a route or a key may put a secret in a qualified name. */
export function shownName({ lines, masked }: Holder, qualified: string): string {
  const { text } = masked();
  if (text === lines.text) return qualified;
  return qualified.replace(/[\p{L}\p{N}_]+/gu, (word) =>
    !text.includes(word) && lines.text.includes(word) ? MASK : word,
  );
}

/** How code spells a name that the facts give with its arity, as a setter, or with the names of its modules. */
export function wordOf(name: string): string {
  return name.replace(/[/`]\d+$|(?<=[\w\u00c0-\uffff])=$/, "").replace(/^.*(?:\.|::|\\)(?=.)/, "");
}

export function isInString({ token }: Occurrence): boolean {
  return token?.nodes.slice(0, 1).some(({ type }) => /string|heredoc|symbol|atom|sigil|jsx_text/.test(type)) ?? false;
}

/** Nothing has said what it means. */
export function isUnclaimed({ defines, follows, asKey, verdict, token }: Occurrence): boolean {
  return !defines && follows.size + asKey.size === 0 && !verdict && !token?.isComment;
}
