/** The lines that ask for a translation which is gone. The index has only a few of a file's keys, so it is read whole. */

import type { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import { languageNamed } from "../../languages/detect.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { TRANSLATIONS } from "./removals.ts";
import { filesSpelling } from "./spelling-files.ts";

const LOCALE = /^[a-z]{2}([-_][A-Za-z]{2,4})?$/;
const ENGLISH = /(^|[/.])en([-_]US)?([/.]|$)/;
/** A key that is given to a function such as `t`, or that is piped into one. */
const ASKED =
  /(?<!\w)(?:tc?|translate|trans(?:_choice)?|__|lang)!?[( ]\s*(?::(\w+)|"([^"]+)"|['`]([^'`]+))|["']([\w.-]+)["']\s*\|\s*(?:trans|t\b)/g;
const DOTTED = /["'`]([\w-]+(?:\.[\w-]+)+)["'`]/g;

interface Key {
  /** As code spells it. */
  name: string;
  locale: string;
}

export function lostTranslations(comparison: Comparison, holders: (words: string[]) => string[]): Fault[] {
  const lost = [...lostKeys(comparison)];
  const byWord = Map.groupBy(lost, lastOf);
  const isCode = (_: string, language: string): boolean => !languageNamed(language)?.data;
  return filesSpelling([...byWord.keys()], comparison, holders, isCode).flatMap(({ file, found }) => {
    return found.flatMap(({ line, text, words }): Fault | [] => {
      const keys = words.flatMap((word) => byWord.get(word)!);
      const subject = keys.find((key) => asksFor(key, text, file));
      return subject ? { kind: "mention", file, line, subject, isProven: false } : [];
    });
  });
}

function lastOf(key: string): string {
  return (
    key
      .split(".")
      .findLast((part) => part.trim())
      ?.trim() ?? key
  );
}

function asksFor(key: string, text: string, file: string): boolean {
  if ([...text.matchAll(DOTTED)].some(([, name]) => name === key)) return true;
  return [...text.matchAll(ASKED)].some((match) => {
    const spelled = match.slice(1).find(Boolean)!;
    if (spelled === key) return true;
    const written = spelled.replace(/^\w+:/, "");
    const tail = written.replace(/^\./, "");
    const hasScope = /\bscope\b/.test(text);
    if (!hasScope && tail === written) return written === key;
    // The rest is given beside it, or comes from the file's path.
    const above = key.endsWith(`.${tail}`) ? key.slice(0, -tail.length - 1).split(".") : [];
    const needed = hasScope || !/\.\w+\.\w+$/.test(file) ? above.slice(0, Math.max(1, above.length - 1)) : above;
    return above.length > 0 && needed.every((part) => (hasScope ? text : file).includes(part));
  });
}

/** English is taken for the language that the others fall back on. */
function lostKeys(comparison: Comparison): Set<string> {
  const lost = new Set<string>();
  const homes = new Set<string>();
  for (const { path, language, before, after, unread } of comparison.changes.values()) {
    const home = TRANSLATIONS.exec(path)?.[0];
    if (home === undefined || !before || unread || after?.outline.problem) continue;
    const kept = new Set(
      (after ? keysIn(path, language, after.lines) : []).map(({ name, locale }) => `${locale} ${name}`),
    );
    for (const { name, locale } of keysIn(path, language, before.lines)) {
      if (kept.has(`${locale} ${name}`)) continue;
      lost.add(name);
      homes.add(home);
    }
  }
  for (const { path, language } of lost.size > 0 ? comparison.after.files.values() : []) {
    if (!homes.has(TRANSLATIONS.exec(path)?.[0] ?? "/")) continue;
    const lines = comparison.linesOf(path);
    const mayBeEnglish = ENGLISH.test(path) || /^(\{\s*)?\s*["']?en["']?:/m.test(lines.text);
    for (const { name, locale } of mayBeEnglish ? keysIn(path, language, lines) : [])
      if (ENGLISH.test(locale)) lost.delete(name);
  }
  return lost;
}

/** The locale is the top key or is in the path. Code that returns its keys has its file's name before them. */
function keysIn(path: string, language: string, lines: Lines): Key[] {
  const { data, scan, settingKeys } = languageNamed(language) ?? {};
  const symbols = (data ? scan : settingKeys)?.(lines, path, true).symbols ?? [];
  const isByLocale = symbols.every(({ parent, name }) => parent >= 0 || LOCALE.test(name));
  const chains: string[][] = [];
  return symbols.flatMap(({ name, parent }) => {
    chains.push([...(chains[parent] ?? (data ? [] : [baseName(path).replace(/\..*/, "")])), name]);
    const [locale, ...keys] = isByLocale && data ? chains.at(-1)! : [path, ...chains.at(-1)!];
    return keys.length > 0 ? { name: keys.join("."), locale: locale! } : [];
  });
}
