/** What runs as a file is loaded, with no call from whoever loads it. */

import { parentOf } from "../../base/folders.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import { languageNamed } from "../../languages/detect.ts";
import { allFiles } from "../../store/catalog.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import type { GraphView } from "../graph/view.ts";

/** Lines further into a definition are not read. */
const MAX_DECORATORS = 4;

/** A constant's value does, and in some languages a class's body or a function such as Go's `init`. */
export function runsOnLoad(outline: SymbolRow[], symbol: SymbolRow): boolean {
  const { onLoad, runsClassBodies } = languageNamed(symbol.language)?.tests ?? {};
  if (symbol.kind === "function" && onLoad?.test(symbol.name)) return true;
  for (let outer: SymbolRow | undefined = symbol; outer; outer = outline[outer.parent]) {
    if (isCallable(outer.kind) || outer.kind === "component" || (isType(outer.kind) && !runsClassBodies)) return false;
  }
  return true;
}

/** Whether a use on a line of a definition is its decorator, which is applied as the file loads. */
export function decoratesOnLoad(
  outline: SymbolRow[],
  { file, language, start, parent }: SymbolRow,
  line: number | undefined,
  lineOf: (file: string, line: number) => string,
): boolean {
  if (!line || line >= start + MAX_DECORATORS || !languageNamed(language)?.tests?.runsClassBodies) return false;
  return (parent < 0 || runsOnLoad(outline, outline[parent]!)) && /^\s*@[\w.]+\s*(\(|$)/.test(lineOf(file, line));
}

/** The files that cannot be loaded without this one, though they do not import it. Those of a folder share the list. */
export function loadedWith(graph: GraphView, { path, language }: FileRow): FileRow[] {
  const loads = languageNamed(language)?.tests?.loadsWith?.(path);
  if (!loads) return [];
  const files = graph.once(`files ${language}`, () =>
    allFiles(graph.db).filter((file) => !file.skip && file.language === language),
  );
  return graph.once(`loaded ${language} ${parentOf(path)}`, () => files.filter((other) => loads(other.path)));
}
