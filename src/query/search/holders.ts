/** Narrows a search for whole words to the files that the index says may hold them. */

import { termsOfWord, wordsOf } from "../../index/terms/terms.ts";
import { allFiles, filesOrUnread } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { FileRow } from "../../store/rows.ts";
import { TermIndex } from "../../store/term-index.ts";

/** The paths of the indexed ones among `filesThatMayHold`. */
export function holdersOf(db: Database, words: string[]): string[] {
  return filesThatMayHold(db, words).flatMap(({ path, skip }) => (skip ? [] : path));
}

/** By path. It misses none, since every line of an indexed file is in a chunk. */
export function filesThatMayHold(db: Database, names: string[]): FileRow[] {
  const index = new TermIndex(db);
  const ids = new Set<number>();
  for (const name of new Set(names)) {
    const terms = wordsOf(name).flatMap((word) => termsOfWord(word)[0] ?? []);
    // An operator, or a single letter, gives no term.
    if (terms.length === 0) return allFiles(db);
    const holders = terms.map((text) => index.postings({ text, prefix: false }).files());
    for (const id of holders.reduce((a, b) => a.intersection(b))) ids.add(id);
  }
  return filesOrUnread(db, [...ids]);
}
