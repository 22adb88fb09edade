/** Generates the table in docs/languages.md from the language folders. reference.ts writes it. */
import { join } from "node:path";
import type { Language } from "../src/extract/language.ts";
import { languages } from "../src/languages/registry.ts";
import { code, withTable } from "./markdown-table.ts";

export const LANGUAGES_PAGE: string = join(import.meta.dirname, "../docs/languages.md");

const LEVELS: string[] = ["Symbols, imports and calls", "Symbols and imports", "Symbols"];

function level({ linking }: Language): string {
  if (!linking) return LEVELS[2]!;
  return LEVELS[linking.calls === false ? 1 : 0]!;
}

function entry({ name, extensions }: Language): string {
  return [`**${name}**`, ...extensions.map(code)].join(" ");
}

export function withLanguageTable(page: string): string {
  const sorted = languages.filter(({ syntax, scan }) => syntax ?? scan).sort((a, b) => (a.name < b.name ? -1 : 1));
  const rows = LEVELS.map((gives) => {
    const members = sorted.filter((language) => level(language) === gives);
    return [gives, members.map(entry).join(", ")];
  });
  return withTable(page, ["Extracted", "Languages and their extensions"], rows);
}
