/**
 * The steps that change the project's files.
 *
 * A file is overwritten in place. A new file renamed over it could never be torn, but it would lose the hard links,
 * the owner, the access lists and the labels of the old one, and a kill would leave it lying in the project.
 *
 * @module
 */
import {
  closeSync,
  constants,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  writeSync,
} from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { codeOf } from "../../base/errors.ts";
import { isMissing, realLocation } from "../../project/disk.ts";
import { readBytes } from "../../project/read.ts";

/** One file's part in an edit. `to` is `path` unless it moves. */
export interface Change {
  path: string;
  to: string;
  before: Buffer;
  after: Buffer;
  /** Its writing may have been cut short. */
  mayBeTorn?: boolean;
}

export interface Batch {
  changes: Change[];
  /** The folders that the moves make, and those that they may leave empty. Inner ones come first. */
  made: string[];
  left: string[];
  /** Empty files in the folders that are made. They are written first. */
  markers: string[];
}

/** Few enough for any limit on open files, and enough for the file system to commit them together. */
const FLUSHED_AT_ONCE = 64;

/** Whether a path of the project is what it seems: no part of it is a link or `..`. */
export function isDirect(root: string, path: string): boolean {
  const [real, named] = [realLocation(join(root, path)), join(realLocation(root), path)];
  const isPlain = path.split(/[/\\]/).every((name) => !/^(\.{0,2}|\.git)$/i.test(name));
  return isPlain && (real === named || (isRespelling(real, named) && !exists(root, path)));
}

/** Whether a file system that ignores case would take the two for one file of one folder. */
function isRespelling(a: string, b: string): boolean {
  const fold = (path: string): string => basename(path).normalize().toLowerCase();
  return a !== b && dirname(a) === dirname(b) && fold(a) === fold(b);
}

/** Whether anything has this very name, even where case is ignored. */
export function exists(root: string, path: string): boolean {
  try {
    return readdirSync(dirname(join(root, path))).includes(basename(path));
  } catch (error) {
    if (isMissing(error)) return false;
    throw error;
  }
}

/** Whether moving `from` to `to` would replace something. */
export function isTaken(root: string, from: string, to: string): boolean {
  if (isRespelling(from, to)) return exists(root, to);
  return lstatSync(join(root, to), { throwIfNoEntry: false }) !== undefined;
}

/** Undefined unless it is a regular file that can be read. */
export function bytesAt(root: string, path: string): Buffer | undefined {
  try {
    return readBytes(root, path).bytes as Buffer;
  } catch {
    return undefined;
  }
}

/** It never empties the file first, so putting the old bytes back needs no new room. */
export function overwrite(root: string, path: string, bytes: Buffer): void {
  const fd = openSync(join(root, path), constants.O_WRONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let done = 0; done < bytes.length; ) done += writeSync(fd, bytes, done, bytes.length - done, done);
    ftruncateSync(fd, bytes.length);
  } finally {
    closeSync(fd);
  }
}

export function move(root: string, from: string, to: string): void {
  mkdirSync(dirname(join(root, to)), { recursive: true });
  renameSync(join(root, from), join(root, to));
}

export function createEmpty(root: string, path: string): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  closeSync(openSync(join(root, path), "wx"));
}

export function removeIfEmpty(root: string, folders: string[]): void {
  for (const folder of folders) {
    try {
      rmdirSync(join(root, folder));
    } catch {
      // It holds something, or is gone.
    }
  }
}

/** Waits until the files of a batch, and the folders of those that move, would outlast a power cut. */
export function flushBatch(root: string, { changes, made }: Batch): Promise<void> {
  const paths = changes.flatMap(({ path, to }) => (path === to ? path : [path, to, dirname(path), dirname(to)]));
  return flush([...new Set([...paths, ...made.map(dirname)])].map((path) => join(root, path)));
}

export async function flush(paths: string[]): Promise<void> {
  for (let at = 0; at < paths.length; at += FLUSHED_AT_ONCE) {
    await Promise.all(paths.slice(at, at + FLUSHED_AT_ONCE).map(flushOne));
  }
}

async function flushOne(path: string): Promise<void> {
  // Windows flushes only what is open for writing, and no folder.
  const access = process.platform === "win32" ? constants.O_RDWR : constants.O_RDONLY;
  const file = await open(path, access | constants.O_NONBLOCK).catch(() => undefined);
  try {
    await file?.sync();
  } catch (error) {
    // Other errors say that this file system cannot flush.
    if (["EIO", "ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "")) throw error;
  } finally {
    await file?.close();
  }
}
