/**
 * Lists the project's files with their stamps, without reading them.
 *
 * Every scan stats each folder and file, and lists only the folders that have changed.
 *
 * @module
 */

import { lstatSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { SextantError } from "../base/errors.ts";
import { number } from "../base/format.ts";
import { MAX_FILES } from "../base/limits.ts";
import { within } from "./disk.ts";
import { findGitTop, gitExcludes, indexFileOf } from "./git.ts";
import { GitIndexes } from "./git-index.ts";
import { addsRules, asFolder, descend, readAncestry, rulesAtRoot } from "./ignore-rules.ts";
import { type Entry, exclusionOf, failure, type Listing, openFolder, rulesIn, type Tree } from "./listings.ts";
import { mayNotStampFolders, restoreListings, saveListings } from "./saved-listings.ts";
import { type Exclusion, kindSkip, LINK, nameJudge, ownPaths, sizeSkip } from "./selection.ts";
import type { Settings } from "./settings.ts";
import type { Stamp } from "./stamp.ts";
import { explainLinks } from "./symlinks.ts";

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

/** Knows some stamps sooner than a scan could read them. */
export interface StampSource {
  begin(): void;
  /** As of some time since `begin`, and only if the entry is what it was listed as: a folder, or a regular file. */
  stampOf(entry: Entry): Stamp | undefined;
  /** The scan has asked for every entry. */
  end?(): void;
  close(): void;
}

interface ScanHooks {
  /** Gives what an earlier scanner's `save` returned. It is asked only when nothing is remembered. */
  saved?(): string | undefined;
  /** Hears of each result as it is found. */
  onFile?(file: ScannedFile): void;
}

/** Listing fewer folders than this again is cheaper than saving them all. */
const WORTH_SAVING = 50;

export class Scanner {
  readonly #root: string;
  readonly #stamps: StampSource | undefined;
  readonly #indexes = new GitIndexes();
  #tree: Tree | undefined;
  #entered: Entry[] = [];

  constructor(root: string, stamps?: StampSource) {
    this.#root = root;
    this.#stamps = stamps;
  }

  /** Depth first, by name. What ignore rules, `include` or `exclude` leave out is not listed at all. */
  scan(settings: Settings, { saved, onFile }: ScanHooks = {}): ScannedFile[] {
    this.#stamps?.begin();
    const tree = this.#currentTree(settings);
    if (!tree.top.listing) restoreListings(tree, saved?.() ?? "");
    const found: ScannedFile[] = [];
    const entered: Entry[] = [];
    const links: ScannedFile[] = [];
    const add = (file: ScannedFile): void => {
      if (found.push(file) > MAX_FILES) throw this.#tooManyFiles();
      if (file.skip === LINK) links.push(file);
      else onFile?.(file);
    };
    const visit = (folder: Entry, listing: Listing): void => {
      entered.push(folder);
      for (const entry of listing.entries) {
        const exclusion = entry.exclusion && exclusionOf(tree, entry);
        if (exclusion?.listed === false) continue;
        const stamp = this.#stamps?.stampOf(entry);
        if (entry.isFolder) {
          const inner = openFolder(tree, entry, stamp);
          if (typeof inner === "object") visit(entry, inner);
          else if (inner) add(unstamped(`${entry.path}/`, inner));
        } else {
          const file = stampFile(entry, exclusion, settings, stamp);
          if (file) add(file);
        }
      }
    };
    visit(tree.top, this.#openRoot(tree));
    this.#stamps?.end?.();
    explainLinks(this.#root, links, found, entered);
    for (const link of links) onFile?.(link);
    this.#entered = entered;
    return found;
  }

  /** The listings, if enough of them are new to be worth keeping. */
  save(): string | undefined {
    if (!this.#tree || this.#tree.listed < WORTH_SAVING) return undefined;
    this.#tree.listed = 0;
    return saveListings(this.#tree);
  }

  forget(): void {
    this.#tree = undefined;
  }

  /** The tops of the repositories below the root that the last scan entered, root-relative and outermost first. */
  repositories(): string[] {
    return this.#entered.flatMap(({ path, listing }) => (listing!.isTop ? path : []));
  }

  /** The folders that the last scan entered, and those outside them that hold its ignore files and git's indexes. */
  folders(): Folder[] {
    const tree = this.#tree;
    const entered = this.#entered.map(({ absolute, listing }): Folder => {
      const { stats, entries, partial } = listing!;
      const counting = new Set(
        entries.flatMap((entry) => (tree && exclusionOf(tree, entry) ? [] : basename(entry.path))),
      );
      const listed = new Set(entries.map(({ path }) => basename(path)));
      // A log is written all day; files that steer the scan count even when they are ignored.
      const matters = (name: string, isWrite: boolean): boolean =>
        counting.has(name) ||
        (!partial && !(isWrite && listed.has(name))) ||
        (name !== ".git" && (addsRules(name) || name === ".sextant.json"));
      return { path: resolve(absolute), identity: `${stats?.ino} ${stats?.birthtimeMs}`, matters };
    });
    const above = readAncestry(this.#root).map(([folder]) => resolve(folder));
    const top = findGitTop(this.#root);
    const tops = [top ?? [], this.repositories().map((path) => resolve(this.#root, path))].flat();
    const steering = [...gitExcludes(asFolder(top ?? this.#root)).files, ...tops.map(indexFileOf)];
    const names = new Set(steering.map((file) => basename(file)));
    const outside = new Set([...above, ...steering.map((file) => resolve(dirname(file)))]);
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
    let { entries, partial } = this.#openRoot(tree);
    let rules = rulesIn(tree, tree.top);
    let current = "";
    for (const name of target.split("/")) {
      current = current === "" ? name : `${current}/${name}`;
      const isLast = current === target;
      const entry = entries.find((candidate) => candidate.path === current);
      const isFolder = entry?.isFolder ?? (!isLast || path.endsWith("/"));
      const exclusion = entry ? exclusionOf(tree, entry) : (partial?.others ?? tree.judge(rules, current, isFolder));
      if (exclusion) return exclusion.reason;

      const inner = entry && (isFolder ? openFolder(tree, entry) : stampFile(entry, undefined, settings)?.skip);
      if (typeof inner === "string") {
        const reason = (inner === LINK && this.scan(settings).find((file) => file.path === current)?.skip) || inner;
        return isLast ? reason : `inside ${current}/: ${reason}`;
      }
      if (inner) [rules, entries, partial] = [rulesIn(tree, entry!), inner.entries, inner.partial];
      else if (isFolder) [rules, entries] = [descend(rules, `${asFolder(this.#root)}${current}/`, undefined), []];
    }
    return undefined;
  }

  #currentTree(settings: Settings): Tree {
    const root = this.#root;
    this.#indexes.expire();
    const ancestry = readAncestry(root);
    const own = ownPaths(root);
    const key = JSON.stringify([ancestry, own, settings.include, settings.exclude]);
    if (this.#tree?.key !== key) {
      const top = { path: "", absolute: asFolder(root), isFolder: true, exclusion: undefined };
      this.#tree = {
        key,
        gitTop: ancestry[0]![0],
        indexes: this.#indexes,
        top: { ...top, ifTracked: undefined, parent: undefined, listing: undefined, place: 0 },
        judge: nameJudge(root, settings, own),
        rootRules: () => rulesAtRoot(root, ancestry),
        listed: 0,
        distrustsStamps: mayNotStampFolders(root),
      };
    }
    return this.#tree;
  }

  /** An empty list here would read as "every file was deleted". */
  #openRoot(tree: Tree): Listing {
    const listing = openFolder(tree, tree.top);
    if (typeof listing === "object") return listing;
    throw new SextantError(
      `Cannot scan "${this.#root}": ${listing ?? "it no longer exists"}; check the project's path and its permissions`,
    );
  }

  #tooManyFiles(): SextantError {
    return new SextantError(
      `Cannot index "${this.#root}": it is over the limit of ${number(MAX_FILES)} files; index a subfolder, or leave some out with --exclude or .sextantignore`,
    );
  }
}

/** Undefined if the file is gone. `stamp` is its own, if it was just found to be a regular file. */
function stampFile(
  entry: Entry,
  exclusion: Exclusion | undefined,
  settings: Settings,
  stamp?: Stamp,
): ScannedFile | undefined {
  try {
    const stats = stamp ? undefined : lstatSync(entry.absolute);
    const { size, mtimeMs, ctimeMs, ino } = stamp ?? stats!;
    const file: ScannedFile = { path: entry.path, size, mtimeMs, ctimeMs, ino };
    const skip = exclusion?.reason ?? (stats && kindSkip(stats)) ?? sizeSkip(size, settings);
    if (skip) file.skip = skip;
    return file;
  } catch (error) {
    const skip = failure("file", entry, error);
    return skip ? unstamped(entry.path, skip) : undefined;
  }
}

function unstamped(path: string, skip: string): ScannedFile {
  return { path, size: 0, mtimeMs: 0, ctimeMs: 0, ino: 0, skip };
}
