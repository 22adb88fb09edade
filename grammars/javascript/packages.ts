/** Finds the source behind a package's entry points, which usually name build output. */

import { fieldsOf, readJson, stringOf, stringsOf } from "../../src/extract/imports/manifests.ts";
import { findFile, findFileOrIndex, findIndex, type Search } from "./files.ts";
import { below, firstOf, join } from "./paths.ts";
import { bestMatch, conditionalTargets } from "./patterns.ts";
import { configAt, configsIn } from "./tsconfig.ts";
import type { Package } from "./workspaces.ts";

const OUTPUT_FOLDER = /^(\.?dist([.-].*)?|lib|build|out|esm?|cjs|umd|types)$/;
const OUTPUT_EXTENSION = /(\.(esm?|cjs|umd|min|module|modern))*(\.d\.[cm]?ts|\.[cm]?jsx?)$/;
/** Folders for a format, as in `dist/esm/index.js`, which the source does not have. */
const FORMAT_FOLDER =
  /^(f?esm?\d*|[cm]js|umd|commonjs|module|main|types|typings|dts|modern|legacy|node|browser|dev|prod|development|production|lib|src)$/;

/** A path as `require` takes it: a file, a folder with a manifest, or a folder with an index. */
export function findModule(search: Search, path: string): string | undefined {
  return findFile(search, path) ?? findInFolder(search, path);
}

export function findInFolder(search: Search, folder: string): string | undefined {
  const { project } = search;
  const manifest =
    folder === "" || project.hasFolder(folder) ? readJson(project, join(folder, "package.json")) : undefined;
  if (!manifest) return findIndex(search, folder);
  return mainEntry(search, { folder, manifest }) ?? exportedEntry(search, { folder, manifest }, "");
}

/** What `name/subpath` gives. */
export function findEntry(search: Search, owner: Package, subpath: string): string | undefined {
  const { folder, manifest } = owner;
  const versioned =
    search.typed && manifest.exports === undefined && findTarget(search, folder, versionedTargets(owner, subpath));
  if (versioned) return versioned;
  if (subpath === "") {
    return exportedEntry(search, owner, "") ?? mainEntry(search, owner) ?? findIndex(search, join(folder, "src"));
  }
  if (manifest.exports !== undefined && manifest.exports !== null) {
    const isListed = conditionalTargets(bestMatch(fieldsOf(manifest.exports), `./${subpath}`)?.value, []).length > 0;
    if (!isListed) return undefined;
    const exported = exportedEntry(search, owner, subpath);
    if (exported) return exported;
  }
  const path = join(folder, subpath);
  return (
    sourceOf(search, folder, path) ?? findModule(search, path) ?? findFileOrIndex(search, join(folder, "src", subpath))
  );
}

/** By `typesVersions`, as a recent compiler reads it: a range with an upper bound is for older ones. */
export function versionedTargets({ manifest }: Package, subpath: string): string[] {
  const [, paths] = Object.entries(fieldsOf(manifest.typesVersions)).find(([range]) => !range.includes("<")) ?? [];
  const entry = stringOf(manifest.types) ?? stringOf(manifest.typings) ?? stringOf(manifest.main) ?? "index";
  const match = bestMatch(fieldsOf(paths), subpath || join(entry));
  return match ? stringsOf(match.value).map(match.fill) : [];
}

function exportedEntry(search: Search, owner: Package, subpath: string): string | undefined {
  return findTarget(search, owner.folder, exportedTargets(search, owner, subpath));
}

export function exportedTargets(search: Search, { manifest }: Package, subpath: string): string[] {
  const { exports } = manifest;
  const hasSubpaths = Object.keys(fieldsOf(exports)).some((key) => key.startsWith("."));
  const match = bestMatch(hasSubpaths ? fieldsOf(exports) : { ".": exports }, subpath ? `./${subpath}` : ".");
  return match ? conditionalTargets(match.value, search.conditions).map(match.fill) : [];
}

function mainEntry(search: Search, { folder, manifest }: Package): string | undefined {
  const code = search.conditions.includes("require") ? ["main", "module"] : ["module", "main"];
  const fields = search.typed ? ["source", "types", "typings", ...code] : ["source", ...code, "types", "typings"];
  const targets = fields.flatMap((field) => stringOf(manifest[field]) ?? []);
  return findTarget(search, folder, targets) ?? findIndex(search, folder);
}

/** The first target that leads to a file. Source wins over output that was committed beside it. */
export function findTarget(search: Search, folder: string, targets: string[]): string | undefined {
  return firstOf(targets, (target) => {
    const path = join(folder, target);
    return sourceOf(search, folder, path) ?? findFileOrIndex(search, path);
  });
}

/** The file that the package in `folder` builds `path` from, by its tsconfig or else by convention. */
export function sourceOf(search: Search, folder: string, path: string): string | undefined {
  const { project } = search;
  const stem = path.replace(OUTPUT_EXTENSION, "");
  const build = configAt(project, join(folder, "tsconfig.build.json"));
  const configured = [...(build ? [build] : []), ...configsIn(project, folder)].flatMap(({ outDirs, rootDir }) =>
    outDirs
      .flatMap((outDir) => (outDir === folder ? [] : (below(outDir, stem) ?? [])))
      .flatMap((rest) =>
        (rootDir === undefined ? [join(folder, "src"), folder] : [rootDir]).map((root) => join(root, rest)),
      ),
  );
  return firstOf([...configured, ...conventional(folder, stem)], (source) => findFileOrIndex(search, source));
}

function conventional(folder: string, stem: string): string[] {
  const [first = "", ...rest] = below(folder, stem)?.split("/") ?? [];
  if (!OUTPUT_FOLDER.test(first)) return [];
  const tails = [rest];
  for (let i = 0; i < rest.length - 1 && FORMAT_FOLDER.test(rest[i]!); i++) tails.push(rest.slice(i + 1));
  return ["src", "source"].flatMap((root) => tails.map((tail) => join(folder, root, ...tail)));
}
