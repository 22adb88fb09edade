/** Finds the paths that differ between a commit and the disk, in a repository and in those inside it. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareText } from "../../base/collections.ts";
import { SextantError } from "../../base/errors.ts";
import { childOf, foldersAbove } from "../../base/folders.ts";
import { realLocation } from "../../project/disk.ts";
import type { ScannedFile } from "../../project/scan.ts";
import type { Conversion } from "./blobs.ts";
import { DiskFile } from "./checkout.ts";
import {
  commitOf,
  configOf,
  conversionsOf,
  type GitConfig,
  ignoredAmong,
  isRepositoryTop,
  Mode,
  type Staged,
  type Stored,
  stagedIn,
  treeOf,
} from "./git.ts";

/** Paths here are relative to the root. */
export interface Edit {
  path: string;
  state: "added" | "changed" | "removed";
  /** Where the earlier version is kept, if it was a regular file. */
  before?: { repository: string; id: string } | undefined;
  conversion?: Conversion | undefined;
  /** The content is as it was. */
  onlyMode?: boolean;
}

export interface Edits {
  edits: Edit[];
  /** Among the edits, but perhaps only touched. */
  unsure: string[];
  /** Changed, though git is told to overlook them. */
  overlooked: string[];
  /** As the commit has them on the disk, but not in git's index. */
  onlyStaged: string[];
  /** They count, but git ignores them, so they have no earlier version. */
  ignored: string[];
  unreadable: string[];
  /** How many changed files the user's rules leave out. */
  excluded: number;
}

export interface Survey {
  root: string;
  files: ScannedFile[];
  /** Those that the scan entered. */
  repositories: string[];
  /** The only paths to compare. */
  only?: string[];
  counts(path: string, isFolder?: boolean): boolean;
}

/** A repository's side of the comparison. Its maps go by paths relative to its folder. */
interface Repository {
  folder: string;
  absolute: string;
  config: GitConfig;
  tree: Map<string, Stored>;
  staged: Map<string, Staged>;
}

export async function editsSince(survey: Survey, commit: string | undefined): Promise<Edits> {
  const finder = new EditFinder(survey);
  if (survey.only?.length !== 0) await finder.search("", commit);
  finder.found.edits.sort((a, b) => compareText(a.path, b.path));
  return finder.found;
}

class EditFinder {
  readonly found: Edits = {
    edits: [],
    unsure: [],
    overlooked: [],
    onlyStaged: [],
    ignored: [],
    unreadable: [],
    excluded: 0,
  };
  readonly #survey: Survey;
  readonly #scanned: Map<string, ScannedFile>;
  /** The scanned files and inner repositories, by the folder of the nearest repository above them. */
  readonly #files: Map<string, string[]>;
  readonly #inner: Map<string, string[]>;
  /** What an outer repository tracks is its own, wherever it lies. */
  readonly #claimed = new Set<string>();

  constructor(survey: Survey) {
    this.#survey = survey;
    this.#scanned = new Map(survey.files.map((file) => [file.path, file]));
    const tops = new Set(survey.repositories);
    const ownerOf = (path: string) => (tops.size > 0 && foldersAbove(path).find((above) => tops.has(above))) || "";
    this.#files = Map.groupBy(this.#scanned.keys(), ownerOf);
    this.#inner = Map.groupBy(tops, ownerOf);
    this.found.unreadable = survey.files.flatMap(({ path, skip }) => (isUnreachable(skip) ? path : []));
  }

  async search(folder: string, commit: string | undefined): Promise<void> {
    const absolute = join(this.#survey.root, folder);
    const [config, tree, staged] = await Promise.all([
      configOf(absolute),
      treeOf(absolute, commit, this.#survey.only),
      stagedIn(absolute, undefined, this.#survey.only),
    ]);
    const repository = { folder, absolute, config, tree, staged };
    await this.#compareTracked(repository);
    await this.#addUntracked(repository, this.#files.get(folder) ?? []);

    const inner = new Set(this.#inner.get(folder)?.map((path) => relativeTo(folder, path)));
    for (const entries of [tree, staged])
      for (const [name, { mode }] of entries) if (mode === Mode.submodule) inner.add(name);
    for (const name of inner) await this.#searchInner(repository, name);
  }

  async #compareTracked(repository: Repository): Promise<void> {
    const { folder, absolute, config, tree, staged } = repository;
    const spellingOf = this.#speller(repository);
    const pending: { name: string; edit: Edit; file: DiskFile; stored: Stored; isHidden: boolean }[] = [];
    for (const name of new Set([...tree.keys(), ...staged.keys()])) {
      const [stored, entry] = [fileEntry(tree.get(name)), fileEntry(staged.get(name))];
      const path = entry ? spellingOf(childOf(folder, name)) : childOf(folder, name);
      if ((!stored && !entry) || this.#claimed.has(path)) continue;
      this.#claimed.add(path);
      const isScanned = this.#scanned.has(path);
      if (isUnreachable(this.#scanned.get(path)?.skip)) continue;
      let file: DiskFile | undefined;
      try {
        // Dropped from git's index and ignored, it has left the project.
        file = entry || isScanned ? DiskFile.at(join(this.#survey.root, path), entry, isScanned) : undefined;
      } catch {
        continue;
      }

      const before = stored && stored.mode !== Mode.link ? { repository: absolute, id: stored.id } : undefined;
      const edit: Edit = { path, state: stored ? "changed" : "added", before };
      if (!file && entry?.skipsWorktree) {
        if (entry.id !== stored?.id || entry.mode !== stored.mode) this.#add(edit);
      } else if (!file) {
        if (stored) this.#add({ ...edit, state: "removed" });
        else this.found.onlyStaged.push(path);
      } else if (!stored) this.#add(edit);
      else if (!file.isPlainly(stored.id)) {
        pending.push({ name, edit, file, stored, isHidden: entry?.skipsWorktree === true && entry.id === stored.id });
      } else if (file.mode(stored, config) !== stored.mode) this.#add({ ...edit, onlyMode: true });
      else if (entry?.id !== stored.id || entry.mode !== stored.mode) this.found.onlyStaged.push(path);
    }

    const conversions = await conversionsOf(
      absolute,
      pending.map(({ name }) => name),
      config,
    );
    for (const [at, { edit, file, stored, isHidden }] of pending.entries()) {
      const conversion = conversions[at]!;
      const likeness = file.likeness(stored.id, conversion);
      if (likeness === "same" && file.mode(stored, config) === stored.mode) continue;
      if (isHidden) this.found.overlooked.push(edit.path);
      else if (this.#add({ ...edit, conversion, onlyMode: likeness === "same" }) && likeness === "unknown") {
        this.found.unsure.push(edit.path);
      }
    }
  }

  /** Gives a tracked path as the disk spells it, where git is set to take the two for one name. */
  #speller({ folder, config, staged }: Repository): (path: string) => string {
    const fold = (path: string): string => {
      const composed = config.precomposeUnicode ? path.normalize("NFC") : path;
      return config.ignoreCase ? composed.toLowerCase() : composed;
    };
    let untracked: Map<string, string> | undefined;
    return (path) => {
      if (this.#scanned.has(path)) return path;
      untracked ??= new Map(
        this.#files
          .get(folder)
          ?.flatMap((other) => (staged.has(relativeTo(folder, other)) ? [] : [[fold(other), other]])),
      );
      return untracked.get(fold(path)) ?? path;
    };
  }

  async #addUntracked({ folder, absolute }: Repository, paths: string[]): Promise<void> {
    const isFile = (path: string) => !path.endsWith("/") && this.#scanned.get(path)!.skip !== "not a regular file";
    const isReachable = (path: string) => !isUnreachable(this.#scanned.get(path)!.skip);
    const untracked = paths.filter((path) => !this.#claimed.has(path) && isFile(path) && isReachable(path));
    // A `.sextantignore` can let in what git ignores, and the root itself may be ignored.
    const ignored = await ignoredAmong(
      absolute,
      untracked.map((path) => relativeTo(folder, path)),
    );
    for (const path of untracked) {
      if (ignored.has(relativeTo(folder, path))) this.found.ignored.push(path);
      else this.#add({ path, state: "added" });
    }
  }

  /** A submodule is compared with the commit that the outer one names for it, and a nested clone with its own HEAD. */
  async #searchInner(outer: Repository, name: string): Promise<void> {
    const path = childOf(outer.folder, name);
    const absolute = join(outer.absolute, name);
    const [was, is] = [outer.tree, outer.staged].map((entries) => {
      const entry = entries.get(name);
      return entry?.mode === Mode.submodule ? entry.id : undefined;
    });
    const count = this.found.edits.length;
    let head = is;
    if (existsSync(join(absolute, ".git")) && realLocation(absolute) === absolute) {
      try {
        if (await isRepositoryTop(absolute)) {
          head = await commitOf(absolute, "HEAD");
          await this.search(path, (was && (await commitOf(absolute, was))) ?? head);
        } else if (is) this.found.unreadable.push(`${path}/`);
        else await this.#addUntracked(outer, this.#files.get(path) ?? []);
      } catch (error) {
        if (!(error instanceof SextantError)) throw error;
        this.found.unreadable.push(`${path}/`);
      }
    } else if (is && !existsSync(absolute) && !outer.staged.get(name)?.skipsWorktree) head = undefined;

    if (was && (!is || !head)) this.#add({ path, state: "removed" }, true);
    else if (is && !was) this.#add({ path, state: "added" }, true);
    else if (is && (head !== was || is !== was) && this.found.edits.length === count)
      this.#add({ path, state: "changed" }, true);
  }

  /** Returns whether it counts. */
  #add(edit: Edit, isFolder = false): boolean {
    const counts = this.#scanned.has(edit.path) || this.#survey.counts(edit.path, isFolder);
    if (counts) this.found.edits.push(edit);
    else this.found.excluded++;
    return counts;
  }
}

function fileEntry<T extends Stored>(entry: T | undefined): T | undefined {
  return entry?.mode === Mode.submodule ? undefined : entry;
}

function relativeTo(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path;
}

function isUnreachable(skip: string | undefined): boolean {
  return skip !== undefined && /^(unreadable|name is not valid)/.test(skip);
}
