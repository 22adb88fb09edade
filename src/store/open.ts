/** Chooses where a project's index is kept, and opens it. */
import { accessSync, constants, copyFileSync, existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, SextantError } from "../base/errors.ts";
import { isPrivate } from "../project/disk.ts";
import { siblingFolders } from "../project/git.ts";
import { configuredIndexPath, homeIndexPath, projectIndexPath, temporaryIndexPath } from "../project/locations.ts";
import { readOptional } from "../project/read.ts";
import { Database } from "./database.ts";
import { lockFolder } from "./locks.ts";
import { readMeta } from "./meta.ts";
import { formatOf, isSound, mayHoldIndex, prepareSchema } from "./schema.ts";
import type { Donor } from "./seed.ts";

export interface OpenOptions {
  inProject?: boolean | undefined;
  warn(message: string): void;
}

/** The index that `openIndex` would open, if it exists. */
export function hasIndex(root: string): boolean {
  const configured = configuredIndexPath();
  return (
    (configured !== undefined && existsSync(configured)) ||
    isOurs(root) ||
    existsSync(homeIndexPath(root)) ||
    hasTemporaryIndex(root)
  );
}

function hasTemporaryIndex(root: string): boolean {
  const path = temporaryIndexPath(root);
  return existsSync(path) && isPrivate(dirname(path)) && !isWritable(dirname(homeIndexPath(root)));
}

export async function openIndex(root: string, { inProject, warn }: OpenOptions): Promise<Database> {
  const configured = configuredIndexPath();
  if (configured && !inProject) {
    const db = openConfigured(configured, root);
    if (typeof db !== "string") return db;
    warn(`Leaving "${configured}" alone: ${db}. Using the default index instead.`);
  }
  if ((inProject || isOurs(root)) && makeRoomInProject(root)) return openInProject(root);
  if (inProject) {
    throw new SextantError(
      `Cannot keep an index in "${dirname(projectIndexPath(root))}": it is not a writable folder of plain files; delete it, or leave out --in-project`,
    );
  }
  const home = homeIndexPath(root);
  if (makeWritable(home)) return openSeeded(home, root);
  if (makeRoomInProject(root)) return openInProject(root);
  const temporary = temporaryIndexPath(root);
  if (makeWritable(temporary) && isPrivate(dirname(temporary))) return openSeeded(temporary, root);
  throw new SextantError(
    `Cannot keep an index in "${dirname(home)}", the project or "${dirname(temporary)}": none is a folder of your own that can be written; set SEXTANT_HOME to one`,
  );
}

async function openSeeded(path: string, root: string): Promise<Database> {
  await seedIfMissing(path, root);
  return Database.open(path);
}

/**
 * A new index starts from one that the project has in another place, or else from another
 * worktree's. Returns whether this call made it.
 */
async function seedIfMissing(path: string, root: string): Promise<boolean> {
  if (existsSync(path)) return false;
  const indexesOf = (folder: string): Donor[] =>
    [...(isOurs(folder) ? [projectIndexPath(folder)] : []), homeIndexPath(folder)]
      .filter((index) => existsSync(index))
      .map((index) => ({ path: index, root: folder }));
  const changedAt = (donor: Donor): number => lstatSync(donor.path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const siblings = siblingFolders(root).flatMap(indexesOf);
  const donors = [...indexesOf(root), ...siblings.sort((a, b) => changedAt(b) - changedAt(a))];
  return donors.length > 0 && (await import("./seed.ts")).seedIndex(path, root, donors);
}

/** The database, or why it is not to be used. */
function openConfigured(path: string, root: string): Database | string {
  if (!mayHoldIndex(path)) return "it is not a Sextant index";
  if (!makeWritable(path)) return "it cannot be written";
  const db = Database.open(path);
  let owner: string | undefined;
  try {
    owner = formatOf(db) > 0 ? readMeta(db, "root") : undefined;
  } catch {
    // Damaged or too new: using it says which, and what to do.
    return db;
  }
  if (owner === undefined || owner === root) return db;
  db.close();
  return `it is the index of ${owner}`;
}

/** The repository may have put links where the index and its companions go. */
function makeRoomInProject(root: string): boolean {
  const path = projectIndexPath(root);
  const isAbsentOr = (kind: "isFile" | "isDirectory") => (place: string) =>
    lstatSync(place, { throwIfNoEntry: false })?.[kind]() ?? true;
  return (
    [dirname(path), lockFolder(path)].every(isAbsentOr("isDirectory")) &&
    [path, `${path}-journal`].every(isAbsentOr("isFile")) &&
    makeWritable(path)
  );
}

async function openInProject(root: string): Promise<Database> {
  const path = projectIndexPath(root);
  const folder = dirname(path);
  const isSeeded = await seedIfMissing(path, root);
  const db = Database.open(path);
  if (isOurs(root)) return db;
  const release = await db.lease();
  try {
    if (!isOurs(root)) {
      if (!isSeeded) db.reset();
      prepareSchema(db, root);
      replaceFile(join(folder, ".gitignore"), "*\n");
      replaceFile(originPath(root), origin(root) ?? "");
    }
  } finally {
    release();
  }
  return db;
}

/**
 * An index inside a project may have come with the repository. We note the identity that the file system gave ours,
 * which a clone or a copy cannot reproduce.
 */
function isOurs(root: string): boolean {
  const identity = origin(root);
  return identity !== undefined && readOptional(originPath(root)) === identity;
}

function origin(root: string): string | undefined {
  const path = projectIndexPath(root);
  if (!lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? JSON.stringify([root, stats.uid, stats.ino, Math.floor(stats.birthtimeMs)]) : undefined;
}

function originPath(root: string): string {
  return join(dirname(projectIndexPath(root)), "origin");
}

/** Never writes through a link that stands at the path. */
function replaceFile(path: string, content: string): void {
  rmSync(path, { force: true, recursive: true });
  writeFileSync(path, content, { flag: "wx" });
}

export function makeWritable(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  } catch {
    return false;
  }
  return isWritable(dirname(path)) && (!existsSync(path) || isWritable(path));
}

export function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Copies a damaged index aside and empties it in place, since others may have it open. Returns what to tell the user. */
export async function rebuildCorrupt(db: Database, root: string): Promise<string> {
  const release = await db.lease();
  try {
    if (isSound(db)) return `The index "${db.path}" was damaged, and another process has rebuilt it.`;
    const copy = `${db.path}.corrupt`;
    let kept = `a copy is at "${copy}"`;
    try {
      rmSync(copy, { force: true });
      copyFileSync(db.path, copy, constants.COPYFILE_EXCL);
    } catch (error) {
      kept = `no copy could be kept: ${messageOf(error)}`;
    }
    db.reset();
    prepareSchema(db, root);
    return `The index "${db.path}" was damaged and is being rebuilt; ${kept}.`;
  } finally {
    release();
  }
}
