/** The map of a project, within a budget of tokens. */

import { type CentralFile, type Folder, mapProject, type ProjectMap } from "../../query/context/map.ts";
import { compareText } from "../../query/graph/view.ts";
import type { Context, Rendered } from "../answer.ts";
import type { Room } from "../room.ts";

const MAX_LANGUAGES = 5;
const MAX_FOLDERS = 40;
/** The share of the budget that folders leave for files. */
const FOR_FILES = 0.7;

export function mapReply(context: Context, room: Room): Promise<Rendered> {
  return mapProject(context, (map) => renderMap(map, room));
}

function renderMap(map: ProjectMap, room: Room): Rendered {
  const { files } = map;
  if (files === 0) return { text: "", data: { files, folders: [], central: [] } };
  const languages = map.languages.slice(0, MAX_LANGUAGES).map(({ language, files }) => `${language} ${files}`);
  const lines = [`Files: ${files} (${languages.join(", ")})`];
  room.spend(lines[0]!);

  const folderTitle = (shown: number) => `\nFolders (${shown} of ${map.folders.length}), with their file counts:`;
  const [first, ...others] = map.folders.slice(0, MAX_FOLDERS);
  const hasFolders = first && room.take(`${folderTitle(MAX_FOLDERS)}\n${folderRow(first)}`);
  const folders = hasFolders ? [first, ...room.fill(others, folderRow, { keep: FOR_FILES })] : [];
  folders.sort((a, b) => compareText(a.path, b.path));
  if (hasFolders) lines.push(folderTitle(folders.length), ...folders.map(folderRow));

  const fileTitle = (shown: number) => `\nCentral files (${shown} of ${map.working}), with their most used symbols:`;
  const central = room.fill(map.central, (file, at) => (at === 0 ? `${fileTitle(map.working)}\n` : "") + fileRow(file));
  if (central.length > 0) lines.push(fileTitle(central.length), ...central.map(fileRow));
  return { text: lines.join("\n"), data: { files, folders, central } };
}

function folderRow({ path, files }: Folder): string {
  return `${path} ${files}`;
}

function fileRow({ file, symbols }: CentralFile): string {
  return symbols.length > 0 ? `${file}: ${symbols.join(", ")}` : file;
}
