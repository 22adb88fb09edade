/** What the rules for unused code share between languages. */
import type { SymbolFact } from "../facts/facts.ts";

export const AT_ANNOTATION: RegExp = /@(?:\w+[.:])*(\w+)/g;

export function unlessPrivate(_: SymbolFact, head: string): boolean {
  return !/\bprivate\b/.test(head);
}

/** The property that an accessor such as `getTotal` stands for. */
export function propertyOf({ name }: SymbolFact): string[] {
  return /^(?:get|set|is|has)([A-Z]\w*)/.exec(name)?.slice(1) ?? [];
}
