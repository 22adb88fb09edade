/** Finds classes and functions in Composer's `vendor`, by the autoload rules that it records there. */
import { childOf, foldersAbove, followPath } from "../../src/base/folders.ts";
import { type Fields, fieldsOf, readJson, stringOf, stringsOf } from "../../src/extract/imports/manifests.ts";
import type { Disk, Installed, Release } from "../../src/facts/installed.ts";

interface Package extends Release {
  folder: string;
  autoload: Fields;
}

export const installed: Installed = {
  place: /(^|\/)vendor\//,
  resolve({ module, name, style }, from, disk) {
    const packages = packagesAbove(from, disk);
    for (const full of style === "file" ? [] : [module, name].filter(Boolean)) {
      const files = packages.flatMap((each) =>
        style === "class" ? classFiles(each, full, disk) : eagerFiles(each, full, disk),
      );
      if (files.length > 0) return { files, members: [full] };
    }
    return { package: module.split("\\").slice(0, -1).slice(0, 2).join("\\") || module };
  },
  releaseOf: (path, disk) => packagesAbove(path, disk).find(({ folder }) => path.startsWith(`${folder}/`)),
  isStandard: (module) => !module.includes("\\"),
};

function packagesAbove(path: string, disk: Disk): Package[] {
  return foldersAbove(path).flatMap((above) => {
    const vendor = childOf(above, "vendor");
    return [readJson(disk, `${vendor}/composer/installed.json`)?.packages ?? []].flat().map((entry) => {
      const { name, version, autoload } = fieldsOf(entry);
      return { name: `${name}`, version: stringOf(version), folder: `${vendor}/${name}`, autoload: fieldsOf(autoload) };
    });
  });
}

function classFiles({ folder, autoload }: Package, full: string, disk: Disk): string[] {
  const mapped = (standard: string, rest: (prefix: string) => string): string[] =>
    Object.entries(fieldsOf(autoload[standard]))
      .filter(([prefix]) => full.startsWith(prefix))
      .flatMap(([prefix, roots]) => stringsOf(roots).map((root) => `${root || "."}/${rest(prefix)}.php`));
  // A class map has no rule, but its folders mostly follow the end of the name.
  const tails = full.split("\\").map((_, start, parts) => parts.slice(start).join("/"));
  const listed = stringsOf(autoload.classmap).flatMap((root) => tails.map((tail) => `${root}/${tail}.php`));
  return [...mapped("psr-4", (prefix) => full.slice(prefix.length)), ...mapped("psr-0", () => full), ...listed]
    .flatMap((path) => followPath(folder, path) ?? [])
    .filter((path) => disk.has(path));
}

/** Functions and constants are in the files that Composer always loads. */
function eagerFiles({ folder, autoload }: Package, full: string, disk: Disk): string[] {
  const cut = full.lastIndexOf("\\");
  const words = [full.slice(0, Math.max(0, cut)), ` ${full.slice(cut + 1)}`];
  return stringsOf(autoload.files)
    .flatMap((path) => followPath(folder, path) ?? [])
    .filter((path) => words.every((word) => disk.read(path)?.includes(word)));
}
