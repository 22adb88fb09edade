/**
 * Lists the project's files with their stamps, without reading them.
 *
 * A server scans before every query, so a scanner remembers each folder's listing and verdicts.
 * Nothing remembered goes unchecked: every scan stats each folder and file, and rereads each ignore file.
 *
 * @module
 */

import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { codeOf, messageOf, SextantError } from "../errors.ts";
import { isMissing, within } from "./disk.ts";
import { findGitTop, gitExcludes } from "./git.ts";
import {
  addsRules,
  asFolder,
  descend,
  type IgnoreRules,
  readAdditions,
  readAncestry,
  rulesAtRoot,
} from "./ignore-rules.ts";
import { MAX_FILES } from "./limits.ts";
import { type Exclusion, fileSkip, folderSkip, type NameJudge, nameJudge, ownPaths } from "./selection.ts";
import type { Settings } from "./settings.ts";
import { isCoarse, isRacy, type Stamp, sameStamp } from "./stamp.ts";

export type { Stamp };

export interface ScannedFile extends Stamp {
  /** Relative to the root, with `/`. A skipped folder's ends with one. */
  path: string;
  /** Why it is not to be read. */
  skip?: string;
}

/** A folder in which a change can change the scan. */
export interface Folder {
  /** Absolute. */
  path: string;
  /** Differs when another folder has taken its place. */
  identity: string;
  /** Whether a write to this entry matters, or else its coming or going. */
  matters(name: string, isWrite: boolean): boolean;
}

/** A name in a folder, and what is remembered about it. */
interface Entry {
  path: string;
  absolute: string;
  isFolder: boolean;
  exclusion: Exclusion | undefined;
  listing?: Listing;
}

interface Listing {
  /** Undefined when the folder's stamp cannot vouch for its entries. */
  stamp: Stamp | undefined;
  identity: string;
  isTop: boolean;
  hasRules: boolean;
  /** The folder's own ignore files, serialised. While they stay the same, so does every verdict below. */
  rulesKey: string;
  rules: IgnoreRules;
  entries: Entry[];
}

/** All that is remembered; replaced when anything that it was derived from changes. */
interface Tree {
  key: string;
  judge: NameJudge;
  rules: IgnoreRules;
  top: Entry;
}

export class Scanner {
  readonly #root: string;
  #tree: Tree | undefined;
  #entered: Entry[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  /** Depth first, by name. What ignore rules, `include` or `exclude` leave out is not listed at all. */
  scan(settings: Settings): ScannedFile[] {
    const tree = this.#currentTree(settings);
    const found: ScannedFile[] = [];
    const entered: Entry[] = [];
    const visit = (folder: Entry, listing: Listing): void => {
      entered.push(folder);
      for (const entry of listing.entries) {
        if (entry.exclusion?.listed === false) continue;
        if (entry.isFolder) {
          const inner = openFolder(tree, entry, listing.rules);
          if (typeof inner === "object") visit(entry, inner);
          else if (inner) found.push(unstamped(`${entry.path}/`, inner));
        } else {
          const file = stampFile(entry, settings);
          if (file) found.push(file);
        }
        if (found.length > MAX_FILES) throw this.#tooManyFiles();
      }
    };
    visit(tree.top, this.#openRoot(tree));
    this.#entered = entered;
    return found;
  }

  /** The folders that the last scan entered, and those outside them that hold its ignore files. */
  folders(): Folder[] {
    const entered = this.#entered.map(({ absolute, listing }): Folder => {
      const { identity, entries } = listing!;
      const ignored = new Set(entries.flatMap(({ path, exclusion }) => (exclusion ? basename(path) : [])));
      // A log is written all day; files that steer the scan count even when they are ignored.
      const matters = (name: string, isWrite: boolean): boolean =>
        !isWrite || !ignored.has(name) || (name !== ".git" && (addsRules(name) || name === ".sextant.json"));
      return { path: resolve(absolute), identity, matters };
    });
    const above = readAncestry(this.#root).map(([folder]) => resolve(folder));
    const excludes = gitExcludes(asFolder(findGitTop(this.#root) ?? this.#root)).files;
    const names = new Set(excludes.map((file) => basename(file)));
    const outside = new Set([...above, ...excludes.map((file) => resolve(dirname(file)))]);
    for (const { path } of entered) outside.delete(path);
    const matters = (name: string): boolean => addsRules(name) || names.has(name);
    return [...entered, ...[...outside].map((path) => ({ path, identity: "", matters }))];
  }

  /** Why a root-relative path does not count. One that does not exist is judged by its name. */
  whyExcluded(path: string, settings: Settings): string | undefined {
    const target = within(this.#root, resolve(this.#root, path));
    if (target === undefined) return "outside the project";
    if (target === "") return undefined;
    const tree = this.#currentTree(settings);
    let { rules, entries } = this.#openRoot(tree);
    let current = "";
    for (const name of target.split("/")) {
      current = current === "" ? name : `${current}/${name}`;
      const isLast = current === target;
      const entry = entries.find((candidate) => candidate.path === current);
      const isFolder = entry?.isFolder ?? (!isLast || path.endsWith("/"));
      const exclusion = entry ? entry.exclusion : tree.judge(rules, current, isFolder);
      if (exclusion) return exclusion.reason;

      const inner = entry && (isFolder ? openFolder(tree, entry, rules) : stampFile(entry, settings)?.skip);
      if (typeof inner === "string") return isLast ? inner : `inside ${current}/: ${inner}`;
      if (inner) ({ rules, entries } = inner);
      else if (isFolder) [rules, entries] = [descend(rules, `${asFolder(this.#root)}${current}/`, undefined), []];
    }
    return undefined;
  }

  #currentTree(settings: Settings): Tree {
    const root = this.#root;
    const ancestry = readAncestry(root);
    const own = ownPaths(root);
    const key = JSON.stringify([ancestry, own, settings.include, settings.exclude]);
    if (this.#tree?.key !== key) {
      const top = { path: "", absolute: asFolder(root), isFolder: true, exclusion: undefined };
      this.#tree = { key, top, judge: nameJudge(root, settings, own), rules: rulesAtRoot(root, ancestry) };
    }
    return this.#tree;
  }

  /** An empty list here would read as "every file was deleted". */
  #openRoot(tree: Tree): Listing {
    const listing = openFolder(tree, tree.top, tree.rules);
    if (typeof listing === "object") return listing;
    throw new SextantError(
      `Cannot scan "${this.#root}": ${listing ?? "it no longer exists"}; check the project's path and its permissions`,
    );
  }

  #tooManyFiles(): SextantError {
    return new SextantError(
      `Cannot index "${this.#root}": it is over the limit of ${MAX_FILES.toLocaleString("en-US")} files; index a subfolder, or leave some out with --exclude or .sextantignore`,
    );
  }
}

/** A folder's current listing, or why it is skipped; undefined if it is gone. */
function openFolder(tree: Tree, folder: Entry, outer: IgnoreRules): Listing | string | undefined {
  try {
    const stats = lstatSync(folder.absolute);
    if (!stats.isDirectory()) return undefined;
    const known = folder.listing;
    // A stat costs a quarter of a listing, and folders are many.
    if (known?.stamp && sameStamp(known.stamp, stats)) {
      if (!known.hasRules) return known;
      if (known.rulesKey === JSON.stringify(readAdditions(`${folder.absolute}/`, known.isTop))) return known;
    }
    return listFolder(tree, folder, outer, stats);
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return failure("folder", folder, error);
  }
}

function listFolder(tree: Tree, folder: Entry, outer: IgnoreRules, stats: Stats): Listing | string {
  const { size, mtimeMs, ctimeMs } = stats;
  // File systems with whole-second times (FAT, many network mounts) may not stamp folders at all.
  const stamp = isCoarse(stats) || isRacy(stats, Date.now()) ? undefined : { size, mtimeMs, ctimeMs };
  const dirents = readdirSync(folder.absolute, { withFileTypes: true }).sort(byName);
  const isRoot = folder === tree.top;
  const skip = isRoot ? undefined : folderSkip(folder.absolute, dirents);
  if (skip) return skip;

  // The root's own ignore files are part of the tree's rules already.
  const base = isRoot ? folder.absolute : `${folder.absolute}/`;
  const hasRules = !isRoot && dirents.some(({ name }) => addsRules(name));
  const isTop = hasRules && dirents.some(({ name }) => name === ".git");
  const additions = hasRules ? readAdditions(base, isTop) : undefined;
  const rulesKey = additions ? JSON.stringify(additions) : "";
  const known = folder.listing?.rulesKey === rulesKey ? folder.listing : undefined;
  const rules = known?.rules ?? (isRoot ? outer : descend(outer, base, additions));

  const previous = new Map(known?.entries.map((entry) => [entry.path, entry]));
  const entries = dirents.map((dirent): Entry => {
    const path = isRoot ? dirent.name : `${folder.path}/${dirent.name}`;
    const isFolder = dirent.isDirectory();
    const entry = previous.get(path);
    if (entry?.isFolder === isFolder) return entry;
    return { path, absolute: base + dirent.name, isFolder, exclusion: tree.judge(rules, path, isFolder) };
  });
  folder.listing = { stamp, identity: `${stats.ino} ${stats.birthtimeMs}`, isTop, hasRules, rulesKey, rules, entries };
  return folder.listing;
}

/** Undefined if the file is gone. */
function stampFile(entry: Entry, settings: Settings): ScannedFile | undefined {
  try {
    const stats = lstatSync(entry.absolute);
    const file: ScannedFile = { path: entry.path, size: stats.size, mtimeMs: stats.mtimeMs, ctimeMs: stats.ctimeMs };
    const skip = entry.exclusion?.reason ?? fileSkip(stats, settings);
    if (skip) file.skip = skip;
    return file;
  } catch (error) {
    const skip = failure("file", entry, error);
    return skip ? unstamped(entry.path, skip) : undefined;
  }
}

/** The skip reason for a system error; none for something deleted since it was listed. */
function failure(kind: "file" | "folder", entry: Entry, error: unknown): string | undefined {
  if (!isMissing(error)) return `unreadable ${kind} (${codeOf(error) ?? messageOf(error)})`;
  // A listing replaces the bytes that it cannot decode, so that name leads nowhere.
  return entry.path.includes("\uFFFD") ? "name is not valid UTF-8" : undefined;
}

function unstamped(path: string, skip: string): ScannedFile {
  return { path, size: 0, mtimeMs: 0, ctimeMs: 0, skip };
}

/** By code unit: a locale's order would differ between machines. */
function byName(a: Dirent, b: Dirent): number {
  return a.name < b.name ? -1 : 1;
}
