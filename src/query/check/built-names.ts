/** The lines that build a template's name as they run, and so may have meant one that is gone. */
import { parentOf } from "../../base/folders.ts";
import { baseName } from "../../facts/keys.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { linesWithWords } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { isInert } from "./removals.ts";

const TEMPLATE = /(?:^|\/)(?:views|templates)\/(.+\/[^/]+)$/i;
const RENDERS = /render|include|extends|partial|template|view/i;
/** What is written of a name, up to a part that is put in or added. */
const BUILT = /["'`]\/?([\w/.-]+?)(?:[#$]?\{|\$\w|%[s(]|["']\s*(?:[+~.]\s*[\w$@(]|\|add:))/g;

export function builtNames(comparison: Comparison, holders: (words: string[]) => string[]): Fault[] {
  const gone = [...comparison.changes.values()].flatMap(({ path, state }) => {
    const name = state === "removed" ? TEMPLATE.exec(path)?.[1] : undefined;
    return name ? { path, name: plain(name), folder: baseName(parentOf(path)) } : [];
  });
  const folders = [...new Set(gone.map(({ folder }) => folder))];
  return (gone.length > 0 ? [...new Set(holders(folders))] : []).flatMap((file) => {
    const language = comparison.after.files.get(file)?.language;
    if (language === undefined || isInert(file, language)) return [];
    const lines = comparison.linesOf(file);
    return linesWithWords(lines.text, folders).flatMap(({ line }): Fault | [] => {
      const text = lines.slice(line);
      if (!RENDERS.test(text) || isCommentLine(text, language)) return [];
      const starts = [...text.matchAll(BUILT)].map(([, start]) => plain(start!)).filter((start) => start.includes("/"));
      const { path } = gone.find(({ name }) => starts.some((start) => name.startsWith(start))) ?? {};
      if (!path) return [];
      return { kind: "mention", file, line, subject: path, successor: comparison.movedTo(path), isProven: false };
    });
  });
}

/** Dots may stand for slashes, and a partial is named without its underscore. */
function plain(name: string): string {
  return name.replace(/[/.]_?/g, "/");
}
