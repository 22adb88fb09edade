/** The root as it is on the disk, for one look-up. Whatever a link leads out of it to is absent. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { remember } from "../../base/collections.ts";
import { childOf } from "../../base/folders.ts";
import type { Disk } from "../../facts/installed.ts";
import { realLocation, within } from "../../project/disk.ts";
import { readManifest } from "../../store/manifests.ts";

export function diskAt(root: string): Disk {
  const answers = new Map<string, unknown>();
  const cached = <T>(key: string, compute: () => T): T => remember(answers, key, compute) as T;
  const real = (path: string): string | undefined =>
    cached(`real ${path}`, () => {
      const location = join(root, path);
      const isThere = within(root, location) !== undefined && existsSync(location);
      return isThere ? within(root, realLocation(location)) : undefined;
    });
  const is = (kind: "isFile" | "isDirectory", path: string): boolean =>
    real(path) !== undefined && statSync(join(root, path), { throwIfNoEntry: false })?.[kind]() === true;
  const entries = (kind: "isFile" | "isDirectory", folder: string): string[] =>
    cached(`${kind} ${folder}`, () => {
      try {
        return (is("isDirectory", folder) ? readdirSync(join(root, folder), { withFileTypes: true }) : [])
          .filter((entry) => (entry.isSymbolicLink() ? is(kind, childOf(folder, entry.name)) : entry[kind]()))
          .map(({ name }) => childOf(folder, name))
          .sort();
      } catch {
        // A folder that may not be listed holds nothing to show.
        return [];
      }
    });
  return {
    name: basename(root),
    has: (path) => is("isFile", path),
    hasFolder: (path) => is("isDirectory", path),
    list: (folder) => entries("isFile", folder),
    folders: (folder) => entries("isDirectory", folder),
    realPath: (path) => real(path) ?? path,
    read: (path) => cached(`text ${path}`, () => readManifest(root, path) ?? undefined),
    named: () => [],
    endingWith: () => [],
    declaring: () => [],
    packageOf: () => undefined,
    cached,
    shared: cached,
  };
}
