/**
 * What a file's path says about a hit in it: whether the query names the file, and whether it is the project's
 * own working code.
 *
 * @module
 */

import { baseName } from "../../facts/keys.ts";
import { partsOf, stem } from "../../index/terms/terms.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isMigration, isTranslation, type Purpose, purposesOf } from "../../languages/purposes.ts";
import type { Query } from "./query.ts";

export const SECONDARY = 0.4;
const NOT_CODE = 0.6;
/** A message stands in dozens of them, so each says little. */
const TRANSLATED = 0.15;
/** It repeats the names of its source, many times over, and is never the place to edit. */
const GENERATED = 0.2;

const termsOf = (words: string): string[] => words.split(" ").map(stem);
const TEST_TERMS = termsOf("test spec fixture mock");

/** The terms with which a query asks for files that are seldom what is wanted. */
const ASKING: Record<Purpose, string[]> = {
  test: TEST_TERMS,
  support: TEST_TERMS,
  example: termsOf("example sample demo benchmark bench"),
  vendored: termsOf("vendor vendored"),
  generated: termsOf("generated protobuf"),
  // Sextant's guides are full of words such as "symbol" and "callers".
  guide: termsOf("sextant skill"),
  // "Lock" alone is more often about threads.
  lock: termsOf("lockfile"),
};

const MIGRATION_TERMS = termsOf("migration schema column");
const TRANSLATION_TERMS = termsOf("translation locale localization i18n l10n");

export function asksForTests(asked: ReadonlySet<string>): boolean {
  return TEST_TERMS.some((term) => asked.has(term));
}

/** 1 for working code and for what the query asks for, and less for the rest. */
export function standing(path: string, language: string, asked: ReadonlySet<string>, generated = false): number {
  const definition = languageNamed(language);
  const purposes = purposesOf(path, language);
  if (generated) purposes.push("generated");
  if (isTranslation(path)) return TRANSLATION_TERMS.some((term) => asked.has(term)) ? SECONDARY : TRANSLATED;
  const unasked = purposes.filter((purpose) => !ASKING[purpose].some((term) => asked.has(term)));
  const byPurpose = unasked.includes("generated") ? GENERATED : unasked.length > 0 ? SECONDARY : 1;
  const isPast = isMigration(path) && !MIGRATION_TERMS.some((term) => asked.has(term));
  return Math.min(byPurpose, isPast ? SECONDARY : 1) * (definition && !definition.data ? 1 : NOT_CODE);
}

/** From 0 to 1: how much of the file's name the query holds. */
export function fileMatch(path: string, query: Query): number {
  return nameShare(baseName(path).replace(/(?<=.)\..*/, ""), query);
}

/** From 0 to 1: how well the query names one of the two nearest folders. */
export function folderMatch(path: string, query: Query): number {
  const folders = path.split("/").slice(-3, -1);
  return Math.max(0, ...folders.map((folder) => nameShare(folder, query)));
}

/** From 0 to 1: how many of a name's parts the query holds. */
export function nameShare(name: string, query: Query): number {
  const parts = partsOf(name);
  if (parts.length === 0) return 0;
  if (parts.length > 1 && query.terms.has(stem(parts.join("")))) return 1;
  return parts.reduce((sum, part) => sum + termMatch(stem(part), query.title), 0) / parts.length;
}

/** A prefix counts in part, because file names abbreviate. */
function termMatch(term: string, terms: Set<string>): number {
  if (terms.has(term)) return 1;
  for (const other of terms) {
    if (Math.min(term.length, other.length) >= 3 && (other.startsWith(term) || term.startsWith(other))) return 0.7;
  }
  return 0;
}
