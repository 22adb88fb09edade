/** A project's main folders. */

import { compareText } from "../../base/collections.ts";
import { type SurveyedFile, tally } from "./survey.ts";

/** A folder with more than this share of the working code is shown by its subfolders too. */
const LARGE_FOLDER = 0.15;
/** A subfolder is left out unless it has this share of the working code, or twice that of the files. */
const SMALL_FOLDER = 0.02;
const MIN_FILES = 3;
/** In bytes of working code, so that large folders of tests and docs are on the map too. */
const FILE_WEIGHT = 200;
/** A folder without working code is said to hold what this share of its files are. */
const MOSTLY = 0.8;
const LABELLED = ["generated", "vendored", "translations"];
const MAX_LEADING = 12;

export interface Folder {
  path: string;
  files: number;
  /** "generated", "vendored" or "translations". */
  holds?: string;
}

/** The root's own folders, unless they are hidden or nearly empty, and then those with the most code. */
export function foldersOf(files: SurveyedFile[], code: Set<SurveyedFile>): Folder[] {
  const found: { folder: Folder; weight: number; leads: boolean }[] = [];
  const codeIn = (group: SurveyedFile[]) => group.reduce((bytes, file) => bytes + (code.has(file) ? file.size : 0), 0);
  const allCode = codeIn(files);
  const visit = (prefix: string, inside: SurveyedFile[], isTop: boolean): void => {
    const groups = Map.groupBy(inside, ({ path }) => path.slice(0, path.indexOf("/", prefix.length) + 1));
    for (const [path, group] of groups) {
      const bytes = codeIn(group);
      if (path === "" || (bytes === 0 && /(^|\/)\.[^/]*\/$/.test(path))) continue;
      const isLarge = bytes > allCode * LARGE_FOLDER;
      const below = new Set(group.map((file) => file.path.slice(0, file.path.indexOf("/", path.length) + 1)));
      // A chain such as `src/main/java/` is shown by its end.
      const isLink = isLarge && below.size === 1 && !below.has("");
      const isSmall =
        group.length < MIN_FILES || (bytes < allCode * SMALL_FOLDER && group.length < files.length * SMALL_FOLDER * 2);
      if (!isLink && (isTop || !isSmall)) {
        const [purpose, most] = tally(group, ({ purpose = "" }) => purpose)[0]!;
        const holds = LABELLED.includes(purpose) && most.length >= group.length * MOSTLY && bytes === 0 && purpose;
        const folder = { path, files: group.length, ...(holds && { holds }) };
        const leads = isTop && !path.startsWith(".") && (bytes > 0 || group.length > files.length / 100);
        found.push({ folder, weight: bytes + group.length * FILE_WEIGHT, leads });
      }
      if (isLarge) visit(path, group, isTop && isLink);
    }
  };
  visit("", files, true);
  found.sort((a, b) => b.weight - a.weight || compareText(a.folder.path, b.folder.path));
  const leading = new Set(found.filter(({ leads }) => leads).slice(0, MAX_LEADING));
  return [...new Set([...leading, ...found])].map(({ folder }) => folder);
}
