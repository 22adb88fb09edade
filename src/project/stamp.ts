/**
 * What `stat` says about a file, and when that is enough to know that it is unchanged.
 *
 * @module
 */

export interface Stamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  /** Renaming a folder changes no time below it, so only this tells apart two files that were written in one tick. */
  ino: number;
}

const COARSE_GRAIN_MS = 2000;
const FINE_GRAIN_MS = 50;

export function sameStamp(a: Stamp, b: Stamp): boolean {
  return a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.ino === b.ino;
}

export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stamp): Stamp {
  return { size, mtimeMs, ctimeMs, ino };
}

/** Judged by ctime, since archives and `touch` set whole-second mtimes on any file system. */
export function isCoarse(stamp: Stamp): boolean {
  return stamp.ctimeMs % 1000 === 0;
}

/** Whether a write just after `readAt` could have left this very stamp. */
export function isRacy(stamp: Stamp, readAt: number): boolean {
  // FAT keeps a fine creation time as ctime, beside a coarse mtime, so each has its own grain.
  return [stamp.mtimeMs, stamp.ctimeMs].some(
    (time) => Math.abs(readAt - time) <= (time % 1000 === 0 ? COARSE_GRAIN_MS : FINE_GRAIN_MS),
  );
}
