/** The code that reads a changed file of data by its path, which no import records. */
import { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { languageNamed } from "../../languages/detect.ts";
import { currentText } from "../../project/recent-texts.ts";
import { isInert } from "../check/removals.ts";
import type { GraphView } from "../graph/view.ts";
import { filesThatMayHold } from "../search/holders.ts";
import { wordFinder } from "../search/words.ts";
import type { FileChange } from "./changes.ts";
import { Doubt, type Steps } from "./steps.ts";
import type { Reached } from "./walk.ts";

/** A file's name at the end of a string, with the folders that are written before it. */
const PATH = /[\w@./-]+(?=["'`<])/g;

export function readersOf(graph: GraphView, root: string, steps: Steps, changes: FileChange[]): Reached[] {
  const data = changes.filter(
    ({ path, language }) => (languageNamed(language) ?? { data: true }).data && /[^/]\.\w+$/.test(path),
  );
  const byName = Map.groupBy(data, ({ path }) => baseName(path));
  const linesWithNames = wordFinder([...byName.keys()]);
  const means = (written: string): boolean =>
    !!byName.get(baseName(written))?.some(({ path }) => `/${path}`.endsWith(`/${written.replace(/^(.*\.\/|\/)/, "")}`));
  return filesThatMayHold(graph.db, [...byName.keys()]).flatMap((file) => {
    if (file.skip || isInert(file.path, file.language)) return [];
    const lines = new Lines(currentText(root, file.path) || "");
    return linesWithNames(lines.text).flatMap(({ line }): Reached | [] => {
      const text = lines.slice(line);
      if (isCommentLine(text, file.language) || !text.match(PATH)?.some(means)) return [];
      return { ...steps.placeAt(file, line), line, role: "use", distance: 1, doubt: Doubt.slight, spreads: true };
    });
  });
}
