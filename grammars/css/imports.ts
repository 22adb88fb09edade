/** Resolves `@import`, `@use` and `@forward`: partials, index files, load paths and packages. */

import { childOf, foldersAbove, parentOf } from "../../src/base/folders.ts";
import { endingWith, firstFile, resolveUrl } from "../../src/extract/imports/files.ts";
import { fieldsOf, readJson } from "../../src/extract/imports/manifests.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";

export const linking: Linking = {
  family: "css",
  folderEntries: ["index"],
  anchor: /^[@~]\//,
  calls: false,
  usesRule: /@extend\b|:extend\(|@apply\b|\b(animation(-name)?|composes|list-style[\w-]*):|^\s*[.#][^{,]*;/,
  resolveImport,
};

function resolveImport({ module }: Import, from: string, project: Project): Resolution {
  if (module.startsWith("sass:")) return { package: module };
  if (/^([a-z]+:\/)?\//i.test(module)) return resolveUrl(module, from, project);
  const above = foldersAbove(from);
  const find = (folders: string[], path: string): Resolution => {
    for (const folder of folders) {
      for (const spelling of spellings(path, from)) {
        const file = firstFile([folder], spelling, project);
        if (file && file !== from) return { files: [file] };
      }
    }
    return undefined;
  };

  const aliased = /^(?:~?@|~)\/(.*)/.exec(module)?.[1];
  if (aliased) {
    return find(
      above.flatMap((folder) => [childOf(folder, "src"), folder]),
      aliased,
    );
  }
  const path = module.replace(/^(~|pkg:)/, "").replace(/[?#].*/s, "");
  const name = /^(@[^/]+\/)?[^/]*/.exec(path)![0];
  if (/^(~|pkg:)/.test(module)) return { package: name };
  const local = find([parentOf(from)], path) ?? resolveUrl(path, from, project);
  if (local || path.startsWith(".")) return local;
  if (above.some((folder) => declares(project, folder, name))) return { package: name };

  // Load paths are set in build scripts, so the folders above are tried, and then a file that alone fits.
  const loaded = find(above, path);
  if (loaded) return loaded;
  const fitting = spellings(path, from).flatMap((spelling) => endingWith(spelling, from, project));
  return fitting.length === 1 ? { files: fitting } : undefined;
}

function spellings(path: string, from: string): string[] {
  if (/\.(css|less)$/i.test(path)) return [path];
  if (/\.less$/i.test(from)) return [`${path}.less`, path];
  const partial = childOf(parentOf(path), `_${path.slice(path.lastIndexOf("/") + 1)}`);
  if (/\.s[ac]ss$/i.test(path)) return [path, partial];
  const stems = [path, partial, `${path}/_index`, `${path}/index`];
  return stems.flatMap((stem) => [".scss", ".sass", ".css"].map((extension) => stem + extension));
}

function declares(project: Project, folder: string, name: string): boolean {
  const manifest = readJson(project, childOf(folder, "package.json")) ?? {};
  const lists = [manifest.dependencies, manifest.devDependencies, manifest.peerDependencies];
  return lists.some((list) => Object.hasOwn(fieldsOf(list), name));
}
