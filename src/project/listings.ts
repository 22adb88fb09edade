/**
 * What a scanner remembers of each folder: its entries, and the verdict on each.
 *
 * Nothing remembered goes unchecked: opening a folder stats it, and rereads its ignore files.
 *
 * @module
 */
import { type Dirent, lstatSync, readdirSync, type Stats } from "node:fs";
import { codeOf, messageOf } from "../errors.ts";
import { isMissing } from "./disk.ts";
import { addsRules, descend, type IgnoreRules, readAdditions } from "./ignore-rules.ts";
import { type Exclusion, folderSkip, type NameJudge } from "./selection.ts";
import { isCoarse, isRacy, type Stamp, sameStamp, stampOf } from "./stamp.ts";

/** A name in a folder, and what is remembered about it. */
export interface Entry {
  path: string;
  absolute: string;
  isFolder: boolean;
  exclusion: Exclusion | undefined;
  /** The folder that it is in. */
  parent: Entry | undefined;
  listing: Listing | undefined;
  /** For `StatAhead`. */
  place: number;
}

export interface Listing {
  /** Undefined when the folder's stamp cannot vouch for its entries. */
  stamp: Stamp | undefined;
  /** Undefined until this process has opened the folder. */
  stats: Pick<Stats, "dev" | "ino" | "birthtimeMs"> | undefined;
  isTop: boolean;
  /** The folder's own ignore files, serialised, or empty. While they stay the same, so does every verdict below. */
  rulesKey: string;
  /** Compiled only when a name has to be judged. */
  rules: IgnoreRules | undefined;
  entries: Entry[];
}

/** All that is remembered; replaced when anything that it was derived from changes. */
export interface Tree {
  key: string;
  judge: NameJudge;
  rootRules(): IgnoreRules;
  top: Entry;
  /** How many folders had to be listed since the tree was last saved. */
  listed: number;
}

/** A folder's current listing, or why it is skipped; undefined if it is gone. `stamp` is its own, if just read. */
export function openFolder(tree: Tree, folder: Entry, stamp?: Stamp): Listing | string | undefined {
  try {
    const known = folder.listing;
    if (stamp && known?.stats && holds(folder, known, stamp)) return known;
    const stats = lstatSync(folder.absolute);
    if (!stats.isDirectory()) return undefined;
    // A stat costs a quarter of a listing, and folders are many.
    if (!known || !holds(folder, known, stats)) return listFolder(tree, folder, stats);
    known.stats ??= stats;
    return known;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return failure("folder", folder, error);
  }
}

function holds({ absolute }: Entry, { stamp, rulesKey, isTop }: Listing, now: Stamp): boolean {
  if (!stamp || !sameStamp(stamp, now)) return false;
  return !rulesKey || rulesKey === JSON.stringify(readAdditions(`${absolute}/`, isTop));
}

/** The rules inside a folder that has been opened. */
export function rulesIn(tree: Tree, { absolute, parent, listing }: Entry): IgnoreRules {
  const { rulesKey } = listing!;
  listing!.rules ??= parent
    ? descend(rulesIn(tree, parent), `${absolute}/`, rulesKey ? JSON.parse(rulesKey) : undefined)
    : tree.rootRules();
  return listing!.rules;
}

export function entryIn(parent: Entry, name: string, isFolder: boolean): Entry {
  const path = parent.parent ? `${parent.path}/${name}` : name;
  const absolute = parent.parent ? `${parent.absolute}/${name}` : parent.absolute + name;
  return { path, absolute, isFolder, exclusion: undefined, parent, listing: undefined, place: 0 };
}

function listFolder(tree: Tree, folder: Entry, stats: Stats): Listing | string {
  // File systems with whole-second times (FAT, many network mounts) may not stamp folders at all.
  const stamp = isCoarse(stats) || isRacy(stats, Date.now()) ? undefined : stampOf(stats);
  const dirents = readdirSync(folder.absolute, { withFileTypes: true }).sort(byName);
  const isRoot = folder === tree.top;
  const skip = isRoot ? undefined : folderSkip(folder.absolute, dirents);
  if (skip) return skip;

  // The root's own ignore files are part of the tree's rules already.
  const hasRules = !isRoot && dirents.some(({ name }) => addsRules(name));
  const isTop = hasRules && dirents.some(({ name }) => name === ".git");
  const rulesKey = hasRules ? JSON.stringify(readAdditions(`${folder.absolute}/`, isTop)) : "";
  const known = folder.listing?.rulesKey === rulesKey ? folder.listing : undefined;
  const previous = known && new Map(known.entries.map((entry) => [entry.path, entry]));
  const listing: Listing = { stamp: undefined, stats, isTop, rulesKey, rules: known?.rules, entries: [] };
  folder.listing = listing;
  for (const dirent of dirents) {
    const entry = entryIn(folder, dirent.name, dirent.isDirectory());
    const before = previous?.get(entry.path);
    if (before?.isFolder === entry.isFolder) listing.entries.push(before);
    else {
      entry.exclusion = tree.judge(rulesIn(tree, folder), entry.path, entry.isFolder);
      listing.entries.push(entry);
    }
  }
  listing.stamp = stamp;
  if (stamp) tree.listed++;
  return listing;
}

/** The skip reason for a system error; none for something deleted since it was listed. */
export function failure(kind: "file" | "folder", entry: Entry, error: unknown): string | undefined {
  if (!isMissing(error)) return `unreadable ${kind} (${codeOf(error) ?? messageOf(error)})`;
  // A listing replaces the bytes that it cannot decode, so that name leads nowhere.
  return entry.path.includes("\uFFFD") ? "name is not valid UTF-8" : undefined;
}

/** By code unit: a locale's order would differ between machines. */
function byName(a: Dirent, b: Dirent): number {
  return a.name < b.name ? -1 : 1;
}
