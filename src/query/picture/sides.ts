/** Tells a project's own code from what stands beside it, and would hide its shape. */
import { baseName } from "../../facts/keys.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isMigration, isTranslation, purposesOf } from "../../languages/purposes.ts";
import type { FileRow } from "../../store/rows.ts";
import type { GraphView } from "../graph/view.ts";
import { generatedFiles } from "../search/files.ts";
import type { FilePair } from "./file-pairs.ts";

export const TESTS = "Tests";
const GENERATED = "Generated and vendored";
const LOOSE = "Scripts and other files";

const LOOSE_FOLDER = /^(?:\.[^/]+|scripts?|docs?|dev|docker|extra|tools|bin|contrib|hack|deploy|ci|public|static)\//i;
/** A folder with such a name is part of the program if that uses this many of its files. */
const MIN_USED = 3;
const NESTED_SCRIPT = /\/scripts?\//;
const CONFIG = /^\.|\.d\.ts$|\.(?:config|conf|setup)\.\w+$|^(?:setup|conftest|noxfile|gulpfile|gruntfile)\./i;

/** By path, the name of the group in which each secondary file goes. */
export function sidesOf({ db }: GraphView, files: FileRow[], pairs: FilePair[]): Map<string, string> {
  const generated = generatedFiles(db);
  const sides = new Map<string, string>();
  for (const { id, path, language } of files) {
    const purposes = purposesOf(path, language);
    if (purposes.includes("test") || purposes.includes("support")) sides.set(path, TESTS);
    else if (generated.has(id) || purposes.includes("generated") || purposes.includes("vendored"))
      sides.set(path, GENERATED);
    else if (purposes.length > 0 || isMigration(path) || isTranslation(path)) sides.set(path, LOOSE);
  }

  const [used, using] = [new Set<string>(), new Set<string>()];
  const languages = new Map(files.map(({ path, language }) => [path, language]));
  const needed = new Map<string, Set<string>>();
  const top = (path: string) => path.slice(0, path.indexOf("/") + 1) || path;
  for (const { from, to, request } of pairs) {
    if (sides.has(from) || sides.has(to)) continue;
    using.add(from);
    used.add(to);
    const isCounted = !request && !LOOSE_FOLDER.test(from) && !languageNamed(languages.get(from) ?? "")?.data;
    if (isCounted && LOOSE_FOLDER.test(to)) needed.set(top(to), (needed.get(top(to)) ?? new Set<string>()).add(to));
  }
  for (const { path, language, size } of files) {
    if (sides.has(path)) continue;
    const { linking, data } = languageNamed(language) ?? {};
    const isCode = linking !== undefined && linking.calls !== false && linking.family !== "shell" && !data;
    const isAlone = !used.has(path) && !using.has(path);
    const isTool =
      (LOOSE_FOLDER.test(path) && (needed.get(top(path))?.size ?? 0) < MIN_USED) ||
      ((CONFIG.test(baseName(path)) || NESTED_SCRIPT.test(path)) && !used.has(path));
    if (
      isTool ||
      (data && !path.includes("/") && !using.has(path)) ||
      (isAlone && (!isCode || size === 0 || !path.includes("/")))
    )
      sides.set(path, LOOSE);
  }
  return sides;
}
