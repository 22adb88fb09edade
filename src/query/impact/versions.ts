/** Which symbols differ between two versions of a file. */

import type { Lines } from "../../base/lines.ts";
import { isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { Parsed } from "../../index/jobs.ts";
import { renameFinder } from "./renames.ts";

export interface Version {
  lines: Lines;
  outline: Parsed;
}

interface SymbolChange {
  /** As it is now, or as it was if it is removed. */
  symbol: SymbolFact;
  state: "added" | "changed" | "signature changed" | "removed";
  renamedTo?: string | undefined;
}

export interface Difference {
  symbols: SymbolChange[];
  /** Text outside every symbol and the header differs, which may affect the whole file. */
  topLevel: boolean;
  /** The keys of symbols that use a name whose import differs. */
  users: number[];
  /** The header has a new line that the rest does not need, so it is there for what it does as the file loads. */
  hasNewEffect?: boolean;
}

const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** An import that binds no name, though its path may spell one that the file uses. */
const BARE_IMPORT = /^\s*(import\s*('|"\.|".*";)|(import\s+)?_\s+")/;

export function compareVersions(before: Version, after: Version): Difference {
  const [old, now] = [partsOf(before), partsOf(after)];
  const [oldByName, nowByName] = [before, after].map(({ outline }) =>
    Map.groupBy(outline.symbols, ({ qualified }) => qualified),
  );
  const symbols: SymbolChange[] = [];
  for (const [name, group] of nowByName!) {
    const earlier = oldByName!.get(name) ?? [];
    // Losing an overload changes what calls of the others mean.
    const changed = group.filter(
      (symbol) => earlier.length > group.length || !earlier.some((other) => old.text(other) === now.text(symbol)),
    );
    for (const symbol of changed) {
      const resigned = isCallable(symbol.kind) && !earlier.some(({ signature }) => signature === symbol.signature);
      symbols.push({ symbol, state: earlier.length === 0 ? "added" : resigned ? "signature changed" : "changed" });
    }
  }

  const added = symbols.flatMap(({ symbol, state }) => (state === "added" ? symbol : []));
  const successorOf = renameFinder(added, after, before);
  for (const [name, [symbol]] of oldByName!) {
    const parent = before.outline.symbols[symbol!.parent];
    // What was inside a function had no outside users, and a removed type speaks for its members.
    if (nowByName!.has(name) || (parent && (isCallable(parent.kind) || !nowByName!.has(parent.qualified)))) continue;
    symbols.push({
      symbol: symbol!,
      state: "removed",
      renamedTo: successorOf(symbol!)?.qualified,
    });
  }

  const differing = [...new Set(old.header).symmetricDifference(new Set(now.header))];
  const names = new Set(differing.flatMap((line) => line.match(WORD) ?? []));
  const usesOne = (symbol: SymbolFact) =>
    now
      .text(symbol)
      .match(WORD)
      ?.some((word) => names.has(word));
  // A header line that was taken away may have been a re-export, or an import for its side effects.
  const kept = new Set(now.header.flatMap((line) => line.match(WORD) ?? []));
  const usedBefore = new Set(before.outline.symbols.flatMap((symbol) => old.text(symbol).match(WORD) ?? []));
  const lostExport = old.header.some((line) => {
    const words = line.match(WORD) ?? [];
    return words.some((word) => !kept.has(word)) && !words.some((word) => !kept.has(word) && usedBefore.has(word));
  });
  const earlierWords = new Set(old.header.flatMap((line) => line.match(WORD) ?? []));
  const used = new Set(after.outline.symbols.flatMap((symbol) => now.text(symbol).match(WORD) ?? []));
  const hasNewEffect = [...new Set(now.header).difference(new Set(old.header))].some((line) => {
    const fresh = line.match(WORD)?.filter((word) => !earlierWords.has(word)) ?? [];
    return BARE_IMPORT.test(line) || (fresh.length > 0 && !fresh.some((word) => used.has(word)));
  });
  // A value may be worked out from those before it, or get its number from its place.
  const [oldOrder, order] = [oldByName!, nowByName!].map((byName) =>
    [...byName.keys()]
      .flatMap((name) => {
        const versions = [oldByName!, nowByName!].map((side) => side.get(name)?.[0]?.kind);
        return versions.every((kind) => kind === "constant" || kind === "variable") ? name : [];
      })
      .join(),
  );
  return {
    symbols,
    topLevel:
      oldOrder !== order || old.rest !== now.rest || lostExport || (differing.length > 0 && symbols.length === 0),
    hasNewEffect,
    users: names.size > 0 ? after.outline.symbols.filter(usesOne).map(({ key }) => key) : [],
  };
}

/** Gives each line that is not blank to its innermost symbols, else to the header, else to the rest. */
function partsOf({ lines, outline }: Version): { text(symbol: SymbolFact): string; header: string[]; rest: string } {
  const { symbols } = outline;
  const children = Map.groupBy(symbols, ({ parent }) => parent);
  const own = (start: number, end: number, inner: SymbolFact[] = [], keepsBlanks = false): number[] => {
    const taken = new Uint8Array(Math.max(0, end - start + 1));
    for (const child of inner) taken.fill(1, Math.max(0, child.start - start), Math.max(0, child.end - start + 1));
    return [...taken.keys()].flatMap((at) =>
      taken[at] || (!keepsBlanks && lines.indent(start + at) < 0) ? [] : start + at,
    );
  };
  const read = (numbers: number[]) => numbers.map((line) => lines.slice(line).trimEnd());
  const texts = new Map(
    symbols.map((symbol, i) => [
      symbol,
      // A blank line may be part of a string.
      read(own(symbol.start, symbol.end, children.get(i), !children.has(i))).join("\n") || symbol.signature,
    ]),
  );
  const { header = [], rest = [] } = Object.groupBy(own(1, lines.count, symbols), (line) =>
    outline.header.some(([first, last]) => line >= first && line <= last) ? "header" : "rest",
  );
  return { text: (symbol) => texts.get(symbol)!, header: read(header), rest: read(rest).join("\n") };
}
