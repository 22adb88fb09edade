/** Chooses where a project's index is kept, and opens it. */
import { accessSync, constants, copyFileSync, existsSync, lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, SextantError } from "../errors.ts";
import { configuredIndexPath, homeIndexPath, projectIndexPath } from "../project/locations.ts";
import { readOptional } from "../project/read.ts";
import { Database } from "./database.ts";
import { readMeta } from "./meta.ts";
import { formatOf, mayHoldIndex, prepareSchema } from "./schema.ts";

export interface OpenOptions {
  inProject?: boolean | undefined;
  warn(message: string): void;
}

/** The index that `openIndex` would open, if it exists. */
export function hasIndex(root: string): boolean {
  const configured = configuredIndexPath();
  return (configured !== undefined && existsSync(configured)) || isOurs(root) || existsSync(homeIndexPath(root));
}

export async function openIndex(root: string, { inProject, warn }: OpenOptions): Promise<Database> {
  const configured = configuredIndexPath();
  if (configured && !inProject) {
    const db = await openConfigured(configured, root);
    if (typeof db !== "string") return db;
    warn(`Leaving "${configured}" alone: ${db}. Using the default index instead.`);
  }
  const home = homeIndexPath(root);
  return inProject || isOurs(root) || !makeWritable(home) ? openInProject(root) : Database.open(home);
}

/** The database, or why it is not to be used. */
async function openConfigured(path: string, root: string): Promise<Database | string> {
  if (!mayHoldIndex(path)) return "it is not a Sextant index";
  if (!makeWritable(path)) return "it cannot be written";
  const db = await Database.open(path);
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

async function openInProject(root: string): Promise<Database> {
  const path = projectIndexPath(root);
  const folder = dirname(path);
  const existing = lstatSync(folder, { throwIfNoEntry: false });
  if ((existing && !existing.isDirectory()) || !makeWritable(path)) {
    throw new SextantError(`Cannot keep an index in "${folder}": it is not a writable folder; set SEXTANT_HOME to one`);
  }
  const db = await Database.open(path);
  if (isOurs(root)) return db;
  const release = await db.lease();
  try {
    if (!isOurs(root)) {
      db.reset();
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

function makeWritable(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    accessSync(dirname(path), constants.W_OK);
    if (existsSync(path)) accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Copies a damaged index aside and empties it in place, since others may have it open. Returns what to tell the user. */
export async function rebuildCorrupt(db: Database, root: string): Promise<string> {
  const release = await db.lease();
  try {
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
