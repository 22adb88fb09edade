/**
 * The names that a file offers to texts in which no link is made, as a component offers its selector to templates.
 *
 * These rules read text, and only `check` and `rename` ask them, so what they find costs an index nothing and is never proven.
 *
 * @module
 */
import { isType, type SymbolFact } from "./facts.ts";

interface Text {
  path: string;
  text: string;
}

export type OfferRule = (file: Text & { symbols: SymbolFact[] }) => Offer[];

/** The project's files that may have a word. */
export type TextsWith = (word: string) => Text[];

export interface Offer {
  /** It is withdrawn when the changed files make fewer offers with this id. */
  id: string;
  /** The id of another, whose withdrawal says enough. */
  partOf?: string;
  /** A symbol's qualified name, or a phrase. */
  subject: string;
  /** What its uses spell. */
  words: string[] | ((textsWith: TextsWith) => string[]);
  isUse(spot: Spot, textsWith: TextsWith): boolean;
}

/** Where one of those words stands alone. */
export interface Spot extends Text {
  word: string;
  start: number;
  /** Some lines' worth of the text on each side. */
  before: string;
  after: string;
}

export function isScript(path: string): boolean {
  return /\.([cm]?[jt]sx?|vue|svelte|astro)$/.test(path);
}

/** The class or other type that each member is in. */
export function membersIn(symbols: SymbolFact[]): [member: SymbolFact, owner: SymbolFact][] {
  return symbols.flatMap((member) => {
    const owner = symbols[member.parent];
    return owner && isType(owner.kind) ? [[member, owner]] : [];
  });
}
