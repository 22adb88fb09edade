/** Rust's module tree: which file a path leads to, through the `mod` declarations of each file on the way. */

import { childOf, foldersAbove, followPath, parentOf } from "../../src/base/folders.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { dependenciesOf, dependsOn, packageNamed, packageOf } from "./cargo.ts";
import { inOrdinaryBuild } from "./conditions.ts";
import { closed } from "./strictness.ts";

/** A module: a file, and the inline modules that lead to it there. */
interface Place {
  file: string;
  inner: string[];
}

export const linking: Linking = {
  closed,
  family: "rust",
  folderEntries: ["mod"],
  anchor: /^(crate|self|super)::/,
  builtIns: /^(std|core|alloc|String|str|bool|char|[iu](8|16|32|64|128|size)|f(16|32|64|128))$/,
  resolveImport,
  sees,
  sharesPrivate,
  inOrdinaryBuild,
  extensions: true,
  operators: { index: "index" },
  libraryMembers: new Map([["std::sync::mpsc.Receiver", "Receiver"]]),
  delegate: "Target",
  library: "rust/library.rs",
};

/** The styles of a file that a macro includes. */
export const BESIDE = "file";
export const IN_PACKAGE = "package file";

const BUILT_IN = /^(std|core|alloc|proc_macro|test)$/;
const MAX_NESTING = 64;

/** An `impl` block or a macro counts within its package and in those that depend on it, and a test's only in tests. */
function sees(from: string, path: string, project: Project): boolean {
  const [user, owner] = [packageOf(from, project), packageOf(path, project)];
  if (from === path || !user || !owner) return true;
  const isBeside = (file: string): boolean => isBesideSource(file, owner);
  return user.folder === owner.folder
    ? isBeside(from) || !isBeside(path)
    : !isBeside(path) && dependsOn(user, owner, project);
}

/** What is private never leaves its crate, and a package's tests and examples are crates of their own. */
function sharesPrivate(from: string, path: string, project: Project): boolean {
  const [user, owner] = [packageOf(from, project), packageOf(path, project)];
  return (
    !user || !owner || (user.folder === owner.folder && isBesideSource(from, owner) === isBesideSource(path, owner))
  );
}

function isBesideSource(file: string, { folder, library }: { folder: string; library: string }): boolean {
  return /^\/?(tests|examples|benches)\//.test(file.slice(folder.length)) && file !== library;
}

function resolveImport({ module, name, style }: Import, from: string, project: Project): Resolution {
  if (style === BESIDE || style === IN_PACKAGE) {
    const start = style === BESIDE ? parentOf(from) : packageOf(from, project)?.folder;
    const file = start === undefined ? undefined : followPath(start, style === BESIDE ? module : `.${module}`);
    return file !== undefined && project.has(file) ? { files: [file] } : undefined;
  }
  const names = module.replaceAll("r#", "").split("::");
  if (style === "mod") {
    const file = moduleFile(from, names, name, project);
    return file ? at({ file, inner: [] }, project) : undefined;
  }
  const first = names[0]!;
  if (first === "self" || first === "super") return walk({ file: from, inner: [] }, names, project);
  const root = (): Place => ({ file: rootOf(from, project), inner: [] });
  if (first === "crate") return walk(root(), names.slice(1), project);

  const outside = (crate: string): Resolution => ({ package: crate, builtin: names.at(-1)!.replace(/^Index/, "Hash") });
  if (BUILT_IN.test(first)) return outside(first);
  const owner = packageOf(from, project);
  const listed = owner && (dependenciesOf(owner, project).get(first) ?? (owner.crate === first ? owner : undefined));
  const crate = owner ? listed : packageNamed(first, from, project);
  if (typeof crate === "string") return outside(first);
  if (crate) {
    return project.has(crate.library) ? walk({ file: crate.library, inner: [] }, names.slice(1), project) : undefined;
  }
  // A macro may have declared the module, and the 2015 edition starts paths at the root.
  const start = [{ file: from, inner: [] }, root()].find((place) => childPlace(place, first, project));
  if (start) return walk(start, names, project);
  return owner ? undefined : outside(first);
}

function at({ file, inner }: Place, project: Project): Resolution {
  const submodule = (name: string): Resolution => {
    const child = childPlace({ file, inner: [] }, name, project);
    return child && at(child, project);
  };
  return { files: [file], members: inner, submodule, submoduleFolders: () => [folderOf(file, project)] };
}

/** Follows a path through files for as long as it can. The names left over are members of the last. */
function walk(start: Place, names: string[], project: Project): Resolution {
  let place: Place | undefined = start;
  for (const name of names) {
    const file: string = place.file;
    const inner: string[] = place.inner;
    if (name === "super") place = inner.length > 0 ? { file, inner: inner.slice(0, -1) } : parentPlace(file, project);
    else if (name !== "self") place = childPlace(place, name, project) ?? { file, inner: [...inner, name] };
    if (!place) return undefined;
  }
  return at(place, project);
}

/** A `mod` declaration: its path among inline modules, and the file that an attribute gives it. */
interface Declared {
  names: string[];
  written: string;
}

/** A file's declarations by their last name, and under "" those that an attribute gives a file. */
function declaredIn(file: string, project: Project): Map<string, Declared[]> {
  return project.cached(`modules ${file}`, () => {
    const all = [...(project.packageOf(file) ?? "").matchAll(/^(.*?)=(.*)$/gm)].map(([, path = "", written = ""]) => ({
      names: path.replaceAll("r#", "").split("::"),
      written,
    }));
    const placed = all.filter(({ written }) => written);
    return Map.groupBy(all, ({ names }) => names.at(-1)!).set("", placed);
  });
}

function declarationOf(names: string[], file: string, project: Project): Declared | undefined {
  const alike = declaredIn(file, project).get(names.at(-1)!);
  return alike?.find((item) => item.names.join() === names.join());
}

function childPlace({ file, inner }: Place, name: string, project: Project): Place | undefined {
  if (!/^[\p{Ll}_]/u.test(name)) return undefined;
  const names = [...inner, name];
  const declared = declarationOf(names, file, project);
  const child = moduleFile(file, names, declared?.written ?? "", project);
  // With no declaration, a neighbour of a crate's root may be another root.
  return child && (declared || !isRoot(child, project)) ? { file: child, inner: [] } : undefined;
}

function moduleFile(from: string, names: string[], written: string, project: Project): string | undefined {
  const beside = parentOf(from);
  const own = folderOf(from, project);
  if (written) {
    const file = followPath(names.length > 1 ? childOf(own, names.slice(0, -1).join("/")) : beside, written);
    return file && project.has(file) ? file : undefined;
  }
  // A file that `#[path]` names keeps its modules beside it, as a root does.
  const isDeclared = own !== beside && declarationOf(names, from, project);
  return (isDeclared ? [own, beside] : [own])
    .map((folder) => childOf(folder, names.join("/")))
    .flatMap((path) => [`${path}.rs`, `${path}/mod.rs`])
    .find((path) => path !== from && project.has(path));
}

/** Where a file keeps its modules. */
function folderOf(file: string, project: Project): string {
  return isRoot(file, project) || /(^|\/)mod\.rs$/i.test(file) ? parentOf(file) : file.replace(/\.rs$/i, "");
}

function isRoot(file: string, project: Project): boolean {
  const owner = packageOf(file, project);
  if (!owner) return /(^|\/)(lib|main)\.rs$/.test(file);
  const path = file.slice(owner.folder ? owner.folder.length + 1 : 0);
  const usual = /^(build|src\/main|(src\/bin|tests|examples|benches)\/(?!mod\.rs)[^/]+(\/main)?)\.rs$/;
  return owner.roots.includes(file) || usual.test(path);
}

/** The module that declares a file; failing that, the one that the layout suggests. */
function parentPlace(file: string, project: Project): Place | undefined {
  return project.cached(`parent ${file}`, () => {
    const owner = packageOf(file, project);
    if (isRoot(file, project)) {
      // A manifest can name one root for a folder of tests, whose other files are then its modules.
      const name = file.slice(file.lastIndexOf("/") + 1, -".rs".length);
      const declares = (root: string): boolean =>
        root !== file && parentOf(root) === parentOf(file) && declarationOf([name], root, project) !== undefined;
      const parent = owner?.roots.find(declares);
      return parent ? { file: parent, inner: [] } : undefined;
    }
    const folders = foldersAbove(file).filter((folder) => folder.length >= (owner?.folder.length ?? 0));
    const usual = folders
      .flatMap((folder) => [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => childOf(folder, name))])
      .concat(owner?.roots ?? [])
      .filter((path) => path !== file && project.has(path));
    const stem = /([^/]*?)(\/mod)?\.rs$/i.exec(file)?.[1] ?? "";
    const among = (candidates: string[]): Place | undefined => {
      for (const parent of candidates) {
        const found = [stem, "mod", ""]
          .flatMap((name) => declaredIn(parent, project).get(name) ?? [])
          .find(({ names, written }) => moduleFile(parent, names, written, project) === file);
        if (found) return { file: parent, inner: found.names.slice(0, -1) };
      }
      return undefined;
    };
    const neighbours = (): string[] =>
      folders.slice(0, 3).flatMap((folder) =>
        project
          .list(folder)
          .filter((path) => path.endsWith(".rs"))
          .sort(),
      );
    return among(usual) ?? among(neighbours()) ?? (usual[0] ? { file: usual[0], inner: [] } : undefined);
  });
}

function rootOf(file: string, project: Project): string {
  let root = file;
  // `#[path]` can make a ring of files.
  for (let left = MAX_NESTING; left > 0; left--) {
    const parent = parentPlace(root, project);
    if (!parent) break;
    root = parent.file;
  }
  return root;
}
