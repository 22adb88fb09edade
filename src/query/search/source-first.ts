/** The order of a search's lines: source, then tests, docs and config, then what nobody edits by hand. */
import { languageNamed } from "../../languages/detect.ts";
import { isTranslation, type Purpose, purposesOf } from "../../languages/purposes.ts";
import type { Database } from "../../store/database.ts";
import type { FileRow } from "../../store/rows.ts";
import type { Window } from "../call.ts";
import { generatedFiles } from "./files.ts";

const SOURCE = 0;
const SUPPORTING = 1;
/** Translations, generated and vendored code, lock files, and files too bulky for the index. */
export const CLUTTER = 2;

const CLUTTER_PURPOSES: Purpose[] = ["generated", "vendored", "lock"];
/** The messages that code is written against, which lead from a screen's words to their key. */
const ENGLISH = /(?:^|[/._])en(?:[_-]US)?(?:\.\w+$|\/)|\/values\/strings\.xml$/i;
/** So few lines cost less than a second call. */
const FEW_LINES = 10;

/** Lower tiers come first. */
type TierOf = (file: Pick<FileRow, "id" | "path" | "language" | "skip">) => number;

export interface Page extends Window {
  /** End the page where the clutter begins, if there is much of it. */
  skipsClutter?: boolean | undefined;
}

/** How many of a search's lines one file has. */
export interface FileLines {
  file: FileRow;
  lines: number;
}

/** The result may be used after the snapshot has ended. */
export function tiersIn(db: Database): TierOf {
  const generated = generatedFiles(db);
  const tierOf: TierOf = ({ id, path, language, skip }) => {
    const purposes = purposesOf(path, language);
    if (skip || generated.has(id) || purposes.some((purpose) => CLUTTER_PURPOSES.includes(purpose))) return CLUTTER;
    if (isTranslation(path)) return ENGLISH.test(path) ? SUPPORTING : CLUTTER;
    const definition = languageNamed(language);
    return purposes.length === 0 && definition && !definition.data ? SOURCE : SUPPORTING;
  };
  const known = new Map<number, number>();
  return (file) => known.get(file.id) ?? known.set(file.id, tierOf(file)).get(file.id)!;
}

/** How many lines a page may have. `byFile` is in the order of the lines, which has the clutter last. */
export function pageLength(byFile: FileLines[], isClutter: (file: FileRow) => boolean, page: Page): number {
  const { offset = 0, limit = Number.POSITIVE_INFINITY, skipsClutter } = page;
  let [wanted, clutter] = [0, 0];
  for (const { file, lines } of byFile) {
    if (isClutter(file)) clutter += lines;
    else wanted += lines;
  }
  return skipsClutter && clutter > FEW_LINES && offset < wanted ? Math.min(limit, wanted - offset) : limit;
}
