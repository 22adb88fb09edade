/** The files of installed packages that a text search is pointed at. No search meets them otherwise. */
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import picomatch from "picomatch";
import { UsageError } from "../../base/errors.ts";
import { languageNamed, languageNames, PLAIN_TEXT } from "../../languages/detect.ts";
import { realLocation, within } from "../../project/disk.ts";
import { isSecret, SECRET_FILE } from "../../project/secrets.ts";
import type { FileRow } from "../../store/rows.ts";
import { diskAt } from "./disk.ts";

const MAX_FILES = 20_000;
const UNSTAMPED = { size: 0, mtimeMs: 0, ctimeMs: 0, ino: 0, racy: false, hash: "", extractor: 0, problem: undefined };

/** Those under the paths or globs given that the index lacks, as rows with ids of their own. */
export function packageFiles(root: string, given: string[], indexed: FileRow[]): FileRow[] {
  const starts = given
    .map((path) => (existsSync(resolve(root, path)) ? path : picomatch.scan(path).base))
    .flatMap((path) => within(root, realLocation(resolve(root, path))) ?? [])
    .filter((path) => languageNames().some((name) => languageNamed(name)?.linking?.installed?.place.test(`${path}/`)));
  if (starts.length === 0) return [];
  const disk = diskAt(root);
  const paths = new Set(starts.filter(disk.has));
  // As in the project, links are not followed.
  const isPlain = (path: string): boolean => disk.realPath(path) === path && !/(^|\/)\.git(\/|$)/i.test(path);
  const folders = new Set(starts);
  for (const folder of folders) {
    if (!isPlain(folder)) continue;
    for (const path of disk.list(folder)) paths.add(path);
    for (const path of disk.folders(folder)) folders.add(path);
    if (paths.size > MAX_FILES) {
      throw new UsageError(`Cannot search over ${MAX_FILES} files of installed packages; give one package's folder`);
    }
  }
  for (const { path } of indexed) paths.delete(path);
  return [...paths].sort().flatMap((path, at) => {
    if (!isPlain(path) || !disk.has(path)) return [];
    const skip = isSecret(join(root, path).replaceAll("\\", "/")) ? SECRET_FILE : undefined;
    return { ...UNSTAMPED, id: -1 - at, path, language: PLAIN_TEXT, skip };
  });
}
