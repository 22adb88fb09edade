/** Says where the lines of a search are that its reply does not show. */
import { few } from "../../base/format.ts";
import type { FileLines } from "../../query/search/source-first.ts";
import type { Context } from "../answer.ts";
import { notePage } from "../paging.ts";

const MAX_FOLDERS = 6;
const MAX_DEPTH = 6;

interface Rest {
  path: string;
  lines: number;
}

/** `byFile` counts the entries of the whole list, in its order. */
export function noteRest(context: Context, byFile: FileLines[], shown: number, offset = 0, noun = "lines"): void {
  const rest: Rest[] = [];
  let total = 0;
  for (const { file, lines } of byFile) {
    total += lines;
    const left = Math.min(lines, total - offset - shown);
    if (left > 0) rest.push({ path: file.path, lines: left });
  }
  notePage(context, { offset, noun }, shown, total);
  if (rest.length > 1 || (rest[0]?.lines ?? 0) > shown)
    context.notes.lead(`The rest: ${few(byFolder(rest), MAX_FOLDERS)}.`);
}

/** The deepest folders that are few enough to list, the fullest first. One with a single file goes by that file. */
function byFolder(files: Rest[]): string[] {
  for (let depth = MAX_DEPTH; ; depth--) {
    const groups = Map.groupBy(files, ({ path }) => path.split("/").slice(0, -1).slice(0, depth).join("/") || ".");
    if (groups.size > MAX_FOLDERS && depth > 1) continue;
    return [...groups]
      .map(([folder, group]) => ({
        place: group.length > 1 ? `${folder}/` : group[0]!.path,
        lines: group.reduce((sum, { lines }) => sum + lines, 0),
      }))
      .sort((a, b) => b.lines - a.lines)
      .map(({ place, lines }) => `${lines} in ${place}`);
  }
}
