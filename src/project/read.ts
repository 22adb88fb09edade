/**
 * Reads one file safely, and judges it by its content.
 *
 * Stamp, hash and text come from a single open file, so they describe the same one. Whether the
 * path may be read at all is for the scanner or `resolveFile` to say.
 *
 * @module
 */

import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { SextantError } from "../base/errors.ts";
import { formatLimit, MAX_FILE_BYTES } from "../base/limits.ts";
import { sha256 } from "../base/runtime.ts";
import { hasSignature, isBinary, plainText, SNIFF_BYTES, sourceText } from "./decode.ts";
import { isMinified } from "./minified.ts";
import { isPrivateKey, SECRET_FILE } from "./secrets.ts";
import { isRacy, type Stamp, sameStamp } from "./stamp.ts";

export interface FileContent extends Stamp {
  /** Of the bytes: 22 base64url characters of SHA-256. */
  hash: string;
  /** With its secrets masked. Undefined for a binary file. */
  text: string | undefined;
  bytes: Uint8Array;
  /** It changed during this read or within the clock's grain of it, so the stamp cannot vouch for the hash. */
  racy: boolean;
}

// Without O_NONBLOCK, opening a FIFO waits for a writer.
export const OPEN_FLAGS: number = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export function readContent(root: string, path: string): FileContent {
  const content = readBytes(root, path);
  return { ...content, hash: hashOf(content.bytes), text: sourceText(content.bytes, path) };
}

export function hashOf(bytes: Uint8Array): string {
  return sha256(bytes).toString("base64url").slice(0, 22);
}

export function readBytes(root: string, path: string): Omit<FileContent, "hash" | "text"> {
  const readAt = Date.now();
  const fd = openSync(join(root, path), OPEN_FLAGS);
  try {
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new SextantError(`Cannot read "${path}": it is not a regular file; name a source file`);
    if (stats.size > MAX_FILE_BYTES) {
      throw new SextantError(
        `Cannot read "${path}": it is over the limit of ${formatLimit(MAX_FILE_BYTES)} for one file; use another tool for it`,
      );
    }
    const bytes = readUpTo(fd, stats.size);
    return {
      size: stats.size,
      mtimeMs: stats.mtimeMs,
      ctimeMs: stats.ctimeMs,
      ino: stats.ino,
      bytes,
      racy: isRacy(stats, readAt) || bytes.length !== stats.size || !sameStamp(stats, fstatSync(fd)),
    };
  } finally {
    closeSync(fd);
  }
}

/** Not `readFileSync`, which would follow a growing file past the limit. */
function readUpTo(fd: number, size: number): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(size);
  let length = 0;
  while (length < size) {
    const count = readSync(fd, bytes, length, size - length, null);
    if (count === 0) return bytes.subarray(0, length);
    length += count;
  }
  return bytes;
}

/** What can be told of a file of any size from its beginning. */
export function sniff(root: string, path: string): { size: number; isBinary: boolean; hasSignature: boolean } {
  const fd = openSync(join(root, path), OPEN_FLAGS);
  try {
    const head = readUpTo(fd, SNIFF_BYTES);
    return { size: fstatSync(fd).size, isBinary: isBinary(head), hasSignature: hasSignature(head) };
  } finally {
    closeSync(fd);
  }
}

/** The text of a file that git, too, passes over when it is absent, unreadable or a link. */
export function readOptional(path: string): string | undefined {
  try {
    return plainText(readBytes("", path).bytes);
  } catch {
    return undefined;
  }
}

/** Why a text file is left out for what it holds, if it is. */
export function contentSkip(text: string, mayHaveLongLines = false): string | undefined {
  if (isPrivateKey(text)) return SECRET_FILE;
  return !mayHaveLongLines && isMinified(text) ? "minified" : undefined;
}
