/** The lines that build a template's name as they run, and so may have meant one that is gone. */

import { parentOf } from "../../base/folders.ts";
import { baseName } from "../../facts/keys.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { filesSpelling } from "./spelling-files.ts";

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
  return filesSpelling(folders, comparison, holders).flatMap(({ file, found }) => {
    return found.flatMap(({ line, text }): Fault | [] => {
      if (!RENDERS.test(text)) return [];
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
