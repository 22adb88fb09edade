/** Where a file spells some words, as plain data that can leave a worker. */
import type { Declaration, Facts, Token } from "./facts.ts";
import { keptSites } from "./pack.ts";

/** A use that needs no resolver: of a local variable, or of a member of a value about which nothing is known. */
interface PlainUse {
  start: number;
  /** For a local variable: a number for it in this file, and the line that binds it. */
  local?: { id: number; line: number } | undefined;
}

export interface Spellings {
  tokens: Token[];
  /** The packed sites that spell a word: each one's position among them, and its name's offset. */
  sites: { position: number; start: number }[];
  plainUses: PlainUse[];
  /** The lines that bind a word to a local variable or an import, where it is also used. */
  bindings: number[];
}

/** The facts were extracted with offsets, and have been packed. */
export function spellingsOf({ code, tokens = [] }: Facts, words: string[], text: string): Spellings {
  const kept = new Map(code && keptSites(code).map((site, position) => [site, position]));
  const locals = new Map<Declaration, number>();
  const spellings: Spellings = { tokens, sites: [], plainUses: [], bindings: [] };
  for (const site of code?.sites ?? []) {
    const { name, expr } = site;
    const word = name && words.find((one) => text.slice(name.start, name.end).includes(one));
    if (!word) continue;
    // A name may come with those of its modules.
    const start = text.endsWith(word, name.end) ? name.end - word.length : name.start;
    const position = kept.get(site);
    if (position !== undefined) spellings.sites.push({ position, start });
    const named = site.role === "call" ? expr.of : expr;
    const [declaration] = named?.op === "local" ? named.declarations : [];
    if (declaration && !locals.has(declaration)) locals.set(declaration, locals.size);
    const local = declaration && { id: locals.get(declaration)!, line: declaration.line };
    if (position === undefined || (local && declaration.key === 0 && declaration.form !== "alias"))
      spellings.plainUses.push({ start, local });
  }
  return { ...spellings, bindings: [...locals.keys()].flatMap(({ key, line }) => (key === 0 ? line : [])) };
}
