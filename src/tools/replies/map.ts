/** The map of a project: under 3 KB, or more in proportion to a budget that is above the default. */

import { compareText } from "../../base/collections.ts";
import { count, number, printable } from "../../base/format.ts";
import type { CentralFile } from "../../query/map/central.ts";
import type { Folder } from "../../query/map/folders.ts";
import { mapProject, type ProjectMap } from "../../query/map/map.ts";
import type { TestRun } from "../../query/map/tests.ts";
import type { Context, Rendered } from "../answer.ts";
import type { Room } from "../room.ts";
import { DEFAULT_BUDGET } from "../tokens.ts";

/** The most that each part may take by default. Central files get what is left of the whole. */
const BYTES = {
  whole: 2800,
  frameworks: 130,
  entries: 260,
  run: 200,
  routes: 280,
  declaring: 130,
  tests: 300,
  folders: 680,
};
const MAX_LANGUAGES = 4;
const MAX_CENTRAL = 15;

export function mapReply(context: Context, room: Room): Promise<Rendered> {
  return mapProject(context, (map) => renderMap(map, room));
}

function renderMap(map: ProjectMap, room: Room): Rendered {
  if (map.files === 0) return { text: "", data: { files: 0, folders: [], central: [] } };
  const scale = Math.max(1, room.tokens / DEFAULT_BUDGET);
  const lines: string[] = [];
  let left = BYTES.whole * scale;
  const pay = (text: string): boolean => {
    const fits = Buffer.byteLength(text) < left && room.take(text);
    if (fits) left -= Buffer.byteLength(text) + 1;
    return fits;
  };
  const say = (line: string | false | undefined): unknown =>
    line && pay(printable(line)) && lines.push(printable(line));
  /** As many as fit, and a count of the rest. */
  const list = (items: string[], bytes: number, separator = ", "): string => {
    const shown = leading(items, (item) => item + separator, bytes * scale);
    return shown.join(separator) + (shown.length < items.length ? ` and ${items.length - shown.length} more` : "");
  };
  const sayList = (title: string, items: string[], bytes: number, separator?: string): unknown =>
    say(items.length > 0 && `${title}: ${list(items, bytes, separator)}`);
  /** Returns the items that are shown. */
  const section = <T>(
    title: string,
    items: Iterable<T>,
    rowOf: (item: T) => string,
    most = Number.POSITIVE_INFINITY,
  ): T[] => {
    const shown: T[] = [];
    for (const item of items) {
      if (!pay(shown.length === 0 ? `\n${title}\n${rowOf(item)}` : rowOf(item))) break;
      if (shown.push(item) >= most) break;
    }
    if (shown.length > 0) lines.push(`\n${title}`);
    return shown;
  };

  const { central: allCentral, ...facts } = map;
  const { routes } = map;
  const languages = map.languages.slice(0, MAX_LANGUAGES).map(({ language, files }) => `${language} ${files}`);
  const run = map.runByFrameworks.map(({ kind, files, place }) => `${kind} (${filesAt(files, place)})`);
  const groups = routes.groups.map(({ prefix, routes }) => `${prefix} ${routes}`);
  say(map.about);
  say(`Files: ${map.files} (source without tests: ${languages.join(", ")})`);
  sayList("Frameworks", map.frameworks, BYTES.frameworks);
  sayList("Entry points", map.entries, BYTES.entries);
  sayList("Also run", run, BYTES.run);
  sayList(`Routes (${number(routes.total)}, in ${list(routes.declaredIn, BYTES.declaring)})`, groups, BYTES.routes);
  sayList("Tests", map.tests.map(testRow), BYTES.tests, "; ");

  const folderTitle = "Main folders, with their file counts:";
  const folders = section(folderTitle, leading(map.folders, folderRow, BYTES.folders * scale), folderRow);
  lines.push(...folders.sort((a, b) => compareText(a.path, b.path)).map(folderRow));
  const central = section("Central files, with their most used symbols:", allCentral, fileRow, MAX_CENTRAL * scale);
  lines.push(...central.map(fileRow));
  return { text: lines.join("\n"), data: { ...facts, folders, central } };
}

/** The first item, and those after it that fit. */
function leading<T>(items: T[], textOf: (item: T) => string, bytes: number): T[] {
  let used = 0;
  return items.filter((item, at) => {
    used += Buffer.byteLength(textOf(item));
    return at === 0 || used <= bytes;
  });
}

function filesAt(files: number, place: string): string {
  return files === 1 && /[^/]$/.test(place) ? place : count(files, "file") + (place && ` in ${place}`);
}

function testRow({ command, files, place, alike }: TestRun): string {
  const where = filesAt(files, place);
  if (!command) return `${where}, whose runner is not known`;
  return `\`${command}\` (${where}${alike > 0 ? `, and likewise in ${count(alike, "other folder")}` : ""})`;
}

function folderRow({ path, files, holds }: Folder): string {
  return printable(`${path} ${files}${holds ? ` (${holds})` : ""}`);
}

function fileRow({ file, symbols }: CentralFile): string {
  const isSaid = symbols.length === 1 && `/${file}`.includes(`/${symbols[0]}.`) && /^[A-Z]/.test(symbols[0]!);
  return printable(symbols.length > 0 && !isSaid ? `${file}: ${symbols.join(", ")}` : file);
}
