/** The English by which Rails and Laravel get from one name to another. */
import { snake } from "../../base/cases.ts";

const UNCOUNTABLE = /(^|_)(equipment|information|rice|money|species|series|fish|sheep|jeans|police)$|news$/;

/** The endings of a singular and of its plural, after what comes before them. The first that fits counts. */
const ENDINGS: readonly [before: string, singular: string, plural: string][] = [
  ["", "person", "people"],
  ["", "child", "children"],
  ["", "man", "men"],
  ["movie|zombie|database|shoe", "", "s"],
  ["quiz", "", "zes"],
  ["matr", "ix", "ices"],
  ["vert|ind", "ex", "ices"],
  ["analy|diagno|parenthe|progno|synop|the|cri", "sis", "ses"],
  ["alias|status|bus|buffalo|tomato|x|ch|ss|sh", "", "es"],
  ["[^aeiouy]|qu", "y", "ies"],
  ["[lr]", "f", "ves"],
  ["kni|wi|\\bli", "fe", "ves"],
  ["[ti]", "um", "a"],
];

export function singular(word: string): string {
  if (UNCOUNTABLE.test(word) || /(ss|sis|status|alias|bus)$/.test(word)) return word;
  return withEnding(word, 2, 1) ?? word.replace(/s$/, "");
}

export function plural(word: string): string {
  if (UNCOUNTABLE.test(word) || /([ti]a|people|children)$/.test(word)) return word;
  return withEnding(word, 1, 2) ?? word.replace(/s?$/, "s");
}

function withEnding(word: string, from: 1 | 2, to: 1 | 2): string | undefined {
  const rule = ENDINGS.find((row) => word.endsWith(row[from]) && new RegExp(`(${row[0]})${row[from]}$`).test(word));
  return rule && word.slice(0, word.length - rule[from].length) + rule[to];
}

/** `Admin::APIKey` as `admin/api_key`. */
export function underscored(constant: string): string {
  return snake(constant.replaceAll("::", "/"));
}
