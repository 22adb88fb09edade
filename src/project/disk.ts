/**
 * Small questions about paths on disk, shared within this folder.
 *
 * @module
 */

import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { codeOf } from "../base/errors.ts";

/** Clients pass paths from JSON config, where no shell has expanded the `~`. */
export function expandHome(path: string, home = homedir()): string {
  return /^~($|[/\\])/.test(path) ? join(home, path.slice(1)) : path;
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
}

/** An absolute path in the Unicode form that the disk has it in: `é` is one character as typed, and two from a Mac. */
export function asSpelledOnDisk(path: string): string {
  if (!/[\u0080-\uffff]/.test(path) || existsSync(path)) return path;
  const [folder, name] = [asSpelledOnDisk(dirname(path)), basename(path)];
  try {
    const names = readdirSync(folder);
    return join(
      folder,
      names.includes(name) ? name : (names.find((other) => other.normalize() === name.normalize()) ?? name),
    );
  } catch {
    return join(folder, name);
  }
}

/** As many as Linux follows; it also ends a cycle. */
const MAX_LINKS = 40;

/** Where an absolute path leads once its links are resolved, whether or not anything is there. */
export function realLocation(path: string): string {
  let links = 0;
  const follow = (current: string): string => {
    try {
      return realpathSync.native(current);
    } catch {
      if (dirname(current) === current) return current;
      const parent = follow(dirname(current));
      const located = join(parent, basename(current));
      const target = linkTarget(located);
      return target === undefined || ++links > MAX_LINKS ? located : follow(resolve(parent, target));
    }
  };
  return follow(path);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** `path` relative to `folder`, with `/`: "" for the folder itself, undefined if it lies outside. */
export function within(folder: string, path: string): string | undefined {
  const inner = relative(folder, path).replaceAll(sep, "/");
  return inner === ".." || inner.startsWith("../") || isAbsolute(inner) ? undefined : inner;
}

/** The folder and those above it, nearest first. */
export function upward(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...upward(parent)];
}

/** Anyone can make a folder of that name in a shared temporary folder, and plant an index there. */
export function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder);
  const user = process.getuid?.();
  return stats.isDirectory() && (user === undefined || (stats.uid === user && (stats.mode & 0o077) === 0));
}
