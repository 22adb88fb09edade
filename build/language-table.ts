/**
 * Generates the table in docs/languages.md from the language folders. Run it to rewrite that table.
 *
 * @module
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { languages } from "../grammars/index.ts";
import type { Language } from "../src/extract/language.ts";

export const LANGUAGES_PAGE: string = join(import.meta.dirname, "../docs/languages.md");

function row({ name, extensions, syntax, scan, linking }: Language): string {
  const gives = [syntax ?? scan, linking, linking && linking.calls !== false].map((given) => (given ? "yes" : "no"));
  return `| ${[name, extensions.map((ending) => `\`${ending}\``).join(" "), ...gives].join(" | ")} |\n`;
}

export function withLanguageTable(page: string): string {
  const rows = languages.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map(row);
  const table = `| Language | Extensions | Symbols | Imports | Calls |\n|---|---|---|---|---|\n${rows.join("")}`;
  const existing = /^\| Language \| Extensions .*\n(\|.*\n)*/m;
  if (!existing.test(page)) throw new Error('The page has no table that starts with "| Language | Extensions |".');
  return page.replace(existing, () => table);
}

if (import.meta.main) writeFileSync(LANGUAGES_PAGE, withLanguageTable(readFileSync(LANGUAGES_PAGE, "utf8")));
