/** Root-relative paths, as import resolution walks them. The root is "". */
import { posix } from "node:path";

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function childOf(folder: string, name: string): string {
  return folder && name ? `${folder}/${name}` : folder || name;
}

/** The folders that hold a path, nearest first and ending with the root. */
export function foldersAbove(path: string): string[] {
  const folder = parentOf(path);
  return folder ? [folder, ...foldersAbove(folder)] : [""];
}

/** A path, and what is left of it as each folder is dropped from its start. */
export function tailsOf(path: string): string[] {
  return path.split(/[/\\]/).map((_, at, names) => names.slice(at).join("/"));
}

/** Where a path written in `folder` leads, unless that is outside the project. */
export function followPath(folder: string, written: string): string | undefined {
  const path = posix.join(folder || ".", written.replaceAll("\\", "/")).replace(/\/$/, "");
  if (/^([/\\]|\w:)/.test(written) || /^\.\.(\/|$)/.test(path)) return undefined;
  return path === "." ? "" : path;
}

/** Those that share the most folders with `from` come first. Ties go by name, so that the order of indexing is moot. */
export function nearestFirst(paths: readonly string[], from: string): string[] {
  const folders = foldersAbove(from);
  const distance = (path: string): number =>
    folders.findIndex((folder) => !folder || `${path}/`.startsWith(`${folder}/`));
  return paths.toSorted().sort((a, b) => distance(a) - distance(b));
}

/** Whether a package manager wrote the file, so that its keys are records and no settings. */
export function isLockFile(path: string): boolean {
  return /(\.lock|[.-]lock\.\w+|(^|\/)npm-shrinkwrap\.json)$/i.test(path);
}
