/** What a language's folder says about giving a definition another name. */
import type { Range, SymbolFact, Token } from "./facts.ts";

export interface Naming {
  /** A whole name, where that is more than letters, digits and `_`. */
  name?: RegExp;
  /** Apart by spaces. */
  keywords: string;
  /** What else is wrong with a name for this symbol, such as a case that changes what it is. */
  whyUnfit?(symbol: SymbolFact, name: string): string | undefined;
  /** The signature of a definition that the language or its library calls by name. */
  protocol?: RegExp;
  /** The same for a member of a type that has a library's base. */
  inherited?: RegExp;
  /** In a member's text up to its body: it says that it overrides. */
  override?: RegExp;
  /** A type can stand in for another without saying so. */
  isDuckTyped?: boolean;
  /** In this file, a field can implement a method. */
  isUniform?(path: string): boolean;
  /** A constructor takes its type's fields as named arguments. This is the type of the node around one. */
  namedArgument?: RegExp;
  /** If a token is both a key and its value: how to write it once the two differ. */
  longhand?(token: Token, file: { path: string; text: string }): Longhand | undefined;
  /** If a token is one half of a key with its value: their range, and how they are written short when they are alike. */
  shorthand?(token: Token, file: { path: string; text: string }): Shorthand | undefined;
  /** Whether a token that is no use repeats what the name means at the top of its file, as a list of exports does. */
  repeatsOwn?(token: Token, text: string): boolean;
  /** The text of a comment's line up to a type that the facts read there, as far as its namespace. */
  beforeDocumentedType?: RegExp;
  /** Whether a parameter is a field of the type around it, as `this.size` is. */
  namesOwnField?(token: Token): boolean;
  /** Whether a token that the grammar takes for a variable may be a field's name too. */
  mayBeKey?(token: Token, text: string): boolean;
  /** If a token declares a name for the symbol around it: which other tokens there mean that, and the sigil that they have. */
  declares?(token: Token, text: string): { sigil: string; isUse(other: Token): boolean } | undefined;
  /** How else code spells a symbol if it is called `name`. Each name gives the same forms, in the same order. */
  forms?(name: string, subject: { symbol: SymbolFact; path: string; text: string }): Form[];
  /** Whether something other than the project's code may go by a definition's name: a column, a JSON key, a library. */
  isExposed?(definition: Exposure): boolean;
  /** What a framework derives from such a symbol's name, and how to spell that out. */
  conventionFor?(symbol: SymbolFact): string | undefined;
  /** A method whose result lists what a template may use, so that its keys change with their values. */
  exportingHook?: string;
  /** Files that give the same here describe one module, as a script and its declarations do. */
  moduleOf?(path: string): string;
  /** The stem of the file in which a type must stand. */
  stemFor?(name: string, path: string): string | undefined;
}

export interface Form {
  /** Empty if this name has no such form. */
  text: string;
  /** What the text on each side must be, where that is more than the end of a word. */
  before?: RegExp;
  after?: RegExp;
  mayBeIn?(path: string, text: string): boolean;
  /** It is only ever a use, so it changes where one is proven. Other forms are listed. */
  follows?: boolean;
  /** A library looks the symbol up by it, so `check` lists it too, once that is gone. */
  isLookedUp?: boolean;
}

interface Exposure {
  symbol: SymbolFact;
  /** Its text up to its body, with its annotations. */
  head: string;
  owner: SymbolFact | undefined;
  ownerHead: string;
  /** The project is proven to use it. */
  isUsed: boolean;
  /** Of its file. */
  text: string;
}

export interface Longhand extends Range {
  write(key: string, value: string): string;
}

export interface Shorthand extends Range {
  halves: string[];
  write(name: string): string;
}

/** A keyword of JPQL or DQL, perhaps at the end of the string before, or a comma in its list of entities. */
const BEFORE_ENTITY =
  /(?<!(^|\n)[ \t]*(\/\/|\/?\*).*)\b(from( +[\w.\\]+( +as)? +\w+ *,)*|join|update|instance of|treat\([\w.]+ as)(\s|["']\s*[+.]\s*["'])+(\w+[.:\\]+)*$/i;

/** How a query names a class that is mapped to a table. `text` is that of the class's file. */
export function inQueries(name: string, text: string): Form[] {
  const isMapped = /(@|#\[)[\w.\\]*(Entity|MappedSuperclass)\b/.test(text);
  return isMapped ? [{ text: name, before: BEFORE_ENTITY, isLookedUp: true }] : [];
}

export function asPair({ start, end }: Range): Longhand {
  return { start, end, write: (key, value) => `${key}: ${value}` };
}

/** `type` matches the node `key: value`. */
export function pairAround({ nodes: [, pair] }: Token, text: string, type: RegExp): Shorthand | undefined {
  if (!pair || !type.test(pair.type)) return undefined;
  return { start: pair.start, end: pair.end, halves: text.slice(pair.start, pair.end).split(": "), write: String };
}

/** For languages in which a name's first letter says what kind of thing it is. */
export function unlessSameCase({ name }: SymbolFact, other: string, reason: string): string | undefined {
  return /^\p{Lu}/u.test(name) === /^\p{Lu}/u.test(other) ? undefined : reason;
}
