/**
 * Finds symbols by name alone: exact, then by prefix, by parts, and by substring.
 *
 * @module
 */
import { compareText } from "../../base/collections.ts";
import { isCallable, isType, type Kind } from "../../facts/facts.ts";
import { partsOf, stem } from "../../index/terms/terms.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { type NameRow, namesHolding } from "../../store/search.ts";
import { standing } from "./paths.ts";
import type { Scope } from "./scope.ts";

const MAX_PARTS = 12;

/** The ids of the symbols that match, best first. */
export function rankNames(db: Database, given: string, scope: Scope): number[] {
  const text = given.trim().replace(/(?<=\S)(?:::|#)(?=\S)/g, ".");
  const parts = partsOf(text);
  const tierOf = tiers(text, parts);
  const asked = new Set(parts.map(stem));
  const standings = new Map<string, number>();

  const rows = new Map<number, NameRow>(symbolsNamed(db, given.trim()).map((row) => [row.id, row]));
  const pieces = (parts.length > 0 ? parts.map(rootOf) : [text]).slice(0, MAX_PARTS);
  for (const row of namesHolding(db, pieces)) rows.set(row.id, row);

  const matches = [...rows.values()].flatMap((row) => {
    if ((scope.kind && row.kind !== scope.kind) || scope.hasFile?.(row.file, row.language) === false) return [];
    const tier = row.name === given.trim() ? 0 : tierOf(row);
    if (tier === -1) return [];
    if (!standings.has(row.file)) standings.set(row.file, standing(row.file, row.language, asked));
    const major = isType(row.kind as Kind) || isCallable(row.kind as Kind);
    return [{ row, tier, weight: standings.get(row.file)! * (major ? 1 : 0.7) }];
  });
  matches.sort(
    (a, b) =>
      a.tier - b.tier ||
      b.weight - a.weight ||
      a.row.name.length - b.row.name.length ||
      compareText(a.row.file, b.row.file) ||
      a.row.id - b.row.id,
  );
  return matches.map(({ row }) => row.id);
}

/** How closely a name matches, from 0 for exactly; -1 if it does not. */
function tiers(text: string, parts: string[]): (row: NameRow) => number {
  const joined = parts.join("");
  const stems = parts.map(stem);
  const holdsAll = (own: string[]) =>
    parts.every((part, index) => own.some((other) => other.startsWith(part) || stem(other) === stems[index]));
  return ({ name, qualified }) => {
    if (`.${qualified}`.endsWith(`.${text}`)) return 0;
    if (joined === "") return name.includes(text) ? 4 : -1;
    const own = partsOf(name);
    const ownJoined = own.join("");
    if (ownJoined === joined) return 1;
    if (ownJoined.startsWith(joined)) return 2;
    if (holdsAll(own)) return 3;
    if (ownJoined.includes(joined)) return 4;
    // "cart total" finds `Cart.total`, but "cart" does not list every member of `Cart`.
    const inOwn = parts.some((part) => ownJoined.includes(rootOf(part)));
    return parts.length > 1 && inOwn && holdsAll(partsOf(qualified)) ? 5 : -1;
  };
}

/** What a word and its other forms start with: `entr` for "entries". */
function rootOf(part: string): string {
  const stemmed = stem(part);
  let length = 0;
  while (length < stemmed.length && stemmed[length] === part[length]) length++;
  return part.slice(0, length > 3 && stemmed[length - 1] === "i" ? length - 1 : length);
}
