/** Answers what the languages' rules ask about a project's manifests and layout. */

import { remember } from "../../base/collections.ts";
import { foldersAbove, parentOf } from "../../base/folders.ts";
import { baseName } from "../../facts/keys.ts";
import type { Surroundings } from "../../facts/liveness.ts";
import { isWorkingCode } from "../../languages/purposes.ts";
import type { Source } from "./sources.ts";

export function surroundingsOf(sources: Source[]): Surroundings {
  const texts = new Map(sources.map(({ file, lines }) => [file.path, lines.text]));
  const folders = Map.groupBy(texts.keys(), parentOf);
  const working = sources.filter(({ file }) => isWorkingCode(file.path, file.language));
  const paths = new Map(sources.map(({ file }) => [file.id, file.path]));
  const targets = working.flatMap(({ file, imports }) =>
    imports.flatMap(({ target = 0, set }) =>
      parentOf(paths.get(target) ?? "") === parentOf(file.path) && paths.has(target) ? [] : [set?.files ?? target],
    ),
  );
  const imported = new Set([...new Set(targets)].flat().map((id) => paths.get(id)));
  const answers = new Map<string, unknown>();
  const once = <T>(key: string, compute: () => T): T => remember(answers, key, compute) as T;
  const inFolder = (folder: string, name: RegExp): string | undefined =>
    once(`${folder}\n${name}`, () => folders.get(folder)?.find((path) => name.test(baseName(path))));
  return {
    has: (path) => texts.has(path),
    read: (path) => texts.get(path) ?? "",
    nearest: (path, name) => foldersAbove(path).flatMap((folder) => inFolder(folder, name) ?? [])[0],
    some: (path, text) =>
      once(`${path} ${text}`, () =>
        working.some(({ file, lines }) => path.test(file.path) && (text?.test(lines.text) ?? true)),
      ),
    isImported: (path) => imported.has(path),
    cached: once,
  };
}
