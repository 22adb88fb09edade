/** The names that a change took out of the project, as a text would spell them. */
import type { SymbolFact } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import { languageNamed } from "../../languages/detect.ts";
import { purposesOf } from "../../languages/purposes.ts";
import type { FileChange } from "../impact/changes.ts";
import { wordFinder } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";

export interface Removal {
  word: string;
  subject: string;
  successor: string | undefined;
  /** The language that it was written in. */
  home: string;
  isMember: boolean;
  /** How a string names it together with its file, as in `shop.cart.Total` or `carts#show`. */
  spellings?: string[];
  /** Another file declares it now, so only its `spellings` are stale. */
  isMoved?: boolean;
  /** It is the stem of a removed file, by which only a template's tag would load that. */
  isModule?: boolean;
  /** The file that lost it, unless it moved to a type which that file names: there, no namesake is meant. */
  lostBy?: string | undefined;
}

export const TRANSLATIONS: RegExp = /^(.*\/)?(locales?|i18n|lang|translations|messages)\//;
const PROSE = /^(markdown|mdx|rst|asciidoc|latex|org|gettext|diff)$/;

/** Nothing that such a file says can break, or be broken. */
export function isInert(path: string, language: string): boolean {
  return (
    PROSE.test(language) || purposesOf(path, language).some((purpose) => purpose === "lock" || purpose === "guide")
  );
}

export function removalsIn(comparison: Comparison): Removal[] {
  const changes = [...comparison.changes.values()];
  const moved = new Set(changes.flatMap(addedBy).map(({ qualified }) => qualified));
  const added = Map.groupBy(changes.flatMap(addedBy), ({ name }) => name);
  const fileNames = new Set(changes.flatMap(({ state, path }) => (state === "added" ? baseName(path) : [])));
  return changes.flatMap((change): Removal[] => {
    const { path, language: home, state, symbols } = change;
    if (isInert(path, home)) return [];
    const stem = baseName(path).replace(/\..*/, "");
    const kept = new Set(change.after?.outline.symbols.map(({ name }) => name));
    const isInherited = ({ qualified }: SymbolFact): boolean =>
      change.after?.lines.text.includes(qualified.split(".").at(-2) ?? "") ?? true;
    const isData = languageNamed(home)?.data;
    const lost = isData && state === "removed" ? [] : symbols.filter(({ state }) => state === "removed");
    const fallingBack =
      isData && lost.length > 0
        ? withFallbacks(
            comparison,
            path,
            lost.map(({ symbol }) => symbol.name),
          )
        : undefined;
    const inside = lost.flatMap(({ symbol, renamedTo }) => {
      const { name, qualified, kind } = symbol;
      if (kind === "section" || kind === "component") return [];
      const isMoved = moved.has(qualified);
      if (
        isMoved &&
        (isData || name !== qualified || fileNames.has(baseName(path)) || change.after?.lines.text.includes(name))
      )
        return [];
      if (fallingBack?.has(name)) return [];
      // Code names a config's key by its whole path.
      return {
        word: isData ? qualified : name,
        subject: qualified,
        successor: renamedTo,
        home,
        isMember: name !== qualified,
        isMoved,
        lostBy: added.get(name)?.some(isInherited) || kept.has(name) ? undefined : path,
        spellings: isData
          ? []
          : [`.${stem}.${name}"`, `.${stem}.${name}'`, `${stem.replace(/_controller$/, "")}#${name}`],
      };
    });
    // An import may name a TypeScript file by the JavaScript that it becomes.
    const heirs = [baseName(path), baseName(path).replace(/js(x?)$/, "ts$1")];
    if (state !== "removed" || heirs.some((name) => fileNames.has(name))) return inside;
    const file = { subject: path, successor: comparison.movedTo(path), home, isMember: false };
    const isLibrary = /tags\/[^/]+$/.test(path);
    return [
      ...inside,
      { ...file, word: baseName(path) },
      ...(isLibrary ? [{ ...file, word: stem, isModule: true }] : []),
    ];
  });
}

function addedBy({ state, symbols, after }: FileChange): SymbolFact[] {
  if (state === "added") return after?.outline.symbols ?? [];
  return symbols.flatMap((change) => (change.state === "added" ? change.symbol : []));
}

/** Of the keys that one language's translations lose, those that are then found in the English ones. */
function withFallbacks(comparison: Comparison, path: string, keys: string[]): Set<string> {
  const home = TRANSLATIONS.exec(path)?.[0];
  if (home === undefined) return new Set();
  const others = [...comparison.after.files.keys()].filter((other) => other !== path && other.startsWith(home));
  const fallback = others.filter((other) => /(^|[/.])en([-_]US)?[/.]/.test(other.slice(home.length)));
  const linesWithKeys = wordFinder(keys);
  return new Set(
    fallback.flatMap((other) => linesWithKeys(comparison.linesOf(other).text).flatMap(({ words }) => words)),
  );
}
