/** The lines that still spell a removed name, where the graph cannot say what it means. None is ever a finding. */

import type { Site } from "../../facts/facts.ts";
import { isCommentLine, isLoadedByTag } from "../../languages/conventions.ts";
import { languageNamed } from "../../languages/detect.ts";
import { lackOf, namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { linkingOf } from "../graph/view.ts";
import { startsOf, wordFinder } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { isInert, type Removal, TRANSLATIONS } from "./removals.ts";
import type { RouteChange } from "./routes.ts";
import { filesSpelling } from "./spelling-files.ts";

/** A view, a translation, a setting or a permission often shares a route's dotted name. */
const NAMES_OTHER = /(view\w*|render\w*|include\w*|extends|make|trans\w*|__|\bt|lang|config|can\w*|permission\w*)\W*$/i;

/** Made of several words, so that a text is unlikely to mean something else by it. */
export function isDistinctive(word: string): boolean {
  return /[\p{Ll}\d]\p{Lu}|[\p{L}\d][_.-]\p{L}/u.test(word);
}

export function mentionsOfRemoved(
  comparison: Comparison,
  removals: Removal[],
  holders: (words: string[]) => string[],
  actions: Set<string>,
): Fault[] {
  const byWord = Map.groupBy(removals, ({ word }) => word);
  if (byWord.size === 0) return [];
  const { after, now, changes } = comparison;
  const sought = [...byWord.keys()];
  const linesWithSought = wordFinder(sought);
  const found = [...new Set([...holders(sought), ...changes.keys()])].flatMap((path) => {
    const file = after.files.get(path);
    if (!file || isInert(path, file.language) || changes.get(path)?.unread) return [];
    const lines = linesWithSought(comparison.linesOf(path).text);
    return lines.length > 0 ? { file, lines } : [];
  });
  const rules = new Set(
    [...changes.values()].flatMap(({ symbols }) =>
      symbols.flatMap(({ symbol }) => (symbol.kind === "rule" ? symbol.qualified : [])),
    ),
  );
  const stillDefined = new Set(
    found.flatMap(({ file, lines }) =>
      lines
        .flatMap(({ words }) => words)
        .filter((word) =>
          now
            .get(file.id)
            ?.named(word)
            .some(({ key }) => key),
        ),
    ),
  );

  return found.flatMap(({ file: { id, path, language }, lines }) => {
    const unit = now.begin(id);
    const r = new Resolver(now);
    const sites = Map.groupBy(unit?.code.sites ?? [], (site) => `${site.line} ${namedBy(site).name}`);
    const mayMean = (
      line: number,
      text: string,
      { word, subject, home, isMember, spellings, isMoved, isModule, lostBy }: Removal,
    ): boolean => {
      const isTelling = isDistinctive(word) && (lostBy === path || !stillDefined.has(word));
      const isKin = isMember && linkingOf(home)?.family === unit?.linking.family && !actions.has(subject);
      const isSpelledOut = spellings?.some((spelling) => text.includes(spelling));
      if (isModule)
        return !isCommentLine(text, language) && startsOf(word, text).some((at) => isLoadedByTag(text.slice(0, at)));
      const usesRule = rules.has(subject) && linkingOf(language)?.usesRule;
      if (usesRule) return usesRule.test(text);
      if (isMoved && !isSpelledOut) return false;
      const here = sites.get(`${line} ${word}`);
      if (here) return here.some((site) => isOpen(r, site, isTelling, isKin));
      if (isCommentLine(text, language) || /^\s*"""/.test(text)) return false;
      // Another language's text for a key is no use of it.
      if (TRANSLATIONS.test(path) && /^\s*["']?([^"':=]+)["']?\s*[:=]/.exec(text)?.[1]?.trim() === word) return false;
      if (isSpelledOut) return true;
      if (isMember && subject !== word && text.includes(subject)) return true;
      if (unit && unit.linking.calls !== false)
        return isTelling && startsOf(word, text).some((at) => isQuotedOrSelected(text.slice(0, at), isMember));
      return isTelling || (language === home && !languageNamed(home)?.data && !stillDefined.has(word));
    };
    return lines.flatMap(({ line, words }): Fault | [] => {
      const text = comparison.linesOf(path).slice(line);
      const removal = words.flatMap((word) => byWord.get(word)!).find((one) => mayMean(line, text, one));
      if (!removal) return [];
      return {
        kind: "mention",
        file: path,
        line,
        subject: removal.subject,
        successor: removal.successor,
        isProven: false,
      };
    });
  });
}

/** Whether a string after this text is a route's name, as in `login_view = "auth.login"`. */
export function namesRoute(before: string): boolean {
  return /(_view|_URL|\bendpoint|url_name|view_name|routeIs|[rR]oute_?[nN]ame)\b\W*(\b(not|in)\b\W*)*(["'][\w.:-]+["'],\s*)*$/.test(
    before,
  );
}

/** The settings and comparisons that spell a name which no route has any more. */
export function mentionsOfRoutes(
  comparison: Comparison,
  { before, after }: RouteChange,
  holders: (words: string[]) => string[],
): Fault[] {
  const kept = new Set(after.map(({ name }) => name));
  const lost = [...new Set(before.flatMap(({ name }) => (name && !kept.has(name) ? name : [])))];
  return filesSpelling(lost, comparison, holders).flatMap(({ file, found }) => {
    return found.flatMap(({ line, text, words }): Fault | [] => {
      const isNamed = (word: string) => (at: number) =>
        /^(["'])\1$/.test(`${text[at - 1]}${text[at + word.length]}`) &&
        (namesRoute(text.slice(0, at - 1)) || (/\w[.:]\w/.test(word) && !NAMES_OTHER.test(text.slice(0, at - 1))));
      const subject = words.find((word) => startsOf(word, text).some(isNamed(word)));
      return subject ? { kind: "route", file, line, subject, isProven: false } : [];
    });
  });
}

/** A common name counts only where it is called on a value of unknown type, in the removed member's own family. */
export function isOpen(r: Resolver, site: Site, isTelling: boolean, isKin: boolean): boolean {
  r.startSite(site.build);
  const lack = lackOf(r, namedBy(site));
  if (!lack) return false;
  if (site.role !== "call") return isTelling && (lack.sought === "name" || r.meanings(namedBy(site)).length === 0);
  return (isTelling || (isKin && lack.doubt === "receiver")) && referentsAt(r, site).guess !== "";
}

/** `before` is a line up to the word. */
function isQuotedOrSelected(before: string, isMember: boolean): boolean {
  if (before.endsWith(":") || (isMember && /(\.|->)$/.test(before))) return true;
  // A template's context may supply any name.
  if (/\{[{%][^}]*$/.test(before)) return true;
  return ['"', "'", "`"].some((quote) => before.split(quote).length % 2 === 0);
}
