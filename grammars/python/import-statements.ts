/** Finds import statements in Python's text, to the character. */
import type { Range } from "../../src/facts/facts.ts";

/** Its range takes in its alias. */
export interface Item extends Range {
  name: string;
  alias: string | undefined;
}

export interface Statement extends Range {
  /** What follows `from`. */
  module: (Range & { name: string }) | undefined;
  items: Item[];
}

const PROSE =
  /#.*|(\b[rR]?[fFtT][rR]?)?("""|''')(?:\\[\s\S]|(?!\2)[^\\])*\2|(\b[rR]?[fFtT][rR]?)?(["'])(?:\\[\s\S]|(?!\4)[^\\\n])*\4/g;
const GAP = String.raw`(?:[ \t]|\\\r?\n)`;
const STATEMENT = new RegExp(
  String.raw`(?<![\w.])(?:from${GAP}*(?<module>[\p{L}\p{N}_.]+?)${GAP}*(?<!\w))?import\b${GAP}*(?<items>\([^)]*\)|(?:\\\r?\n|[^\r\n;])*[^\s;])`,
  "dgu",
);
const ITEM = /([\p{L}\p{N}_.*]+)(?:[\s\\]+as[\s\\]+([\p{L}\p{N}_]+))?/gu;

/** The text with its comments and strings blank, but for the fields of f-strings. */
export function withoutProse(text: string): string {
  const blank = (part: string): string => part.replace(/[^\r\n]/g, " ");
  return text.replace(PROSE, (prose, long, _, short) =>
    long || short ? prose.replace(/\{\{|(\{[^{}]*\})|[^{]+/g, (part, field) => field ?? blank(part)) : blank(prose),
  );
}

/** `code` is without prose. */
export function statementsIn(code: string): Statement[] {
  return [...code.matchAll(STATEMENT)].map(({ 0: whole, index, groups, indices }) => {
    const [start = 0, end = 0] = indices!.groups!.module ?? [];
    const [offset] = indices!.groups!.items!;
    const items = [...groups!.items!.matchAll(ITEM)].map(({ 0: item, 1: name = "", 2: alias, index: at }) => ({
      name,
      alias,
      start: offset + at,
      end: offset + at + item.length,
    }));
    return {
      start: index,
      end: index + whole.length,
      module: end ? { name: groups!.module!, start, end } : undefined,
      items,
    };
  });
}
