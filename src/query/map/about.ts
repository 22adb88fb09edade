/** What a project says that it is, in its README or its manifest. */

import { cut } from "../../base/format.ts";
import { stringOf } from "../../extract/imports/manifests.ts";
import type { Survey } from "./survey.ts";

const MAX_CHARS = 220;
const MIN_LETTER_BYTES = 15;
/** How much of a README is read, and how many of its sections and paragraphs may introduce the project. */
const README_CHARS = 16_000;
const OPENING = 4;

const README = /^(\.github\/|docs\/)?readme(\.(md|markdown|mdx|rst|txt|adoc))?$/i;
/** `package.json` is last, since in a project of another language it often serves only the assets. */
const DESCRIBED = [
  ["composer.json"],
  ["pyproject.toml", "project"],
  ["pyproject.toml", "tool", "poetry"],
  ["Cargo.toml", "package"],
  ["package.json"],
] as const;

const INTRODUCTION = /^[^.:]{1,70}\b(is|are) (an?|the) /;
/** Quotes, lists, tables, code, directives and the addresses of links. */
const NOT_PROSE = /^\s*([>|]|[-*+] |\d+\. |\.\. |:\w+:|\[[^\]]+\]:)/;

/** A README's own introduction comes first, since a manifest often keeps the words of its template. */
export function aboutOf(survey: Survey): string | undefined {
  const [readme] = [...survey.files.keys()].filter((path) => README.test(path)).sort((a, b) => a.length - b.length);
  const start = readme ? survey.textOf(readme).slice(0, README_CHARS).replaceAll("\r", "") : "";
  const opening = paragraphsOf(start.split(/^(?=#+ )/m, OPENING).join("")).slice(0, OPENING);
  const title = plain(/^# ([^\n[]+)/m.exec(start)?.[1] ?? "");
  const described = DESCRIBED.map(([path, ...keys]) => stringOf(survey.fieldsAt(path, ...keys).description)?.trim());
  const about =
    opening.find((text, at) => INTRODUCTION.test(text) || (at === 0 && /^An? /.test(text))) ??
    described.find(Boolean) ??
    opening[0] ??
    title;
  return shortened(about.replace(/[\s\p{Cc}]+/gu, " ")) || undefined;
}

function paragraphsOf(readme: string): string[] {
  return readme
    .replace(/<!--.*?-->|```.*?```|<(table|h\d)\b.*?<\/\1>|^#[^\n]*|^[^\n]*\n[-=~]{3,}$/gms, "\n")
    .split(/\n\s*\n|\n(?=[-*] )|<br ?\/?>|<\/p>/)
    .filter((block) => !NOT_PROSE.test(block))
    .flatMap((block) => {
      const marked = block.replace(/!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])?/g, "");
      const link = /\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])?|<a\b[^>]*>(.*?)<\/a>/gs;
      // A row of links or badges has hardly a word of its own.
      const isProse = Buffer.byteLength(plain(marked.replace(link, "")).replace(/\P{L}/gu, "")) >= MIN_LETTER_BYTES;
      return isProse ? plain(marked.replace(link, "$1$2")) : [];
    });
}

function plain(text: string): string {
  return text
    .replace(/<(?!https?:)[^>]*>|&\w+;|[*`]|\b_|_\b/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Whole sentences, if the first fits. */
function shortened(text: string): string {
  if (text.length <= MAX_CHARS) return text;
  const start = cut(text, MAX_CHARS);
  return /^.*([.!?](?= )|。)/.exec(start)?.[0] ?? `${start.replace(/ \S*$/, "")}…`;
}
