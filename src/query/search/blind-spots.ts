/** What a search could not look at. An answer of "nothing" is a claim, and must name these. */

import { isUtf8 } from "node:buffer";
import { codeOf } from "../../base/errors.ts";
import { formatLimit, MAX_FILE_BYTES } from "../../base/limits.ts";
import { UNDECODED_MARK } from "../../index/terms/chunks.ts";
import { detectLanguage } from "../../languages/detect.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { isMissing } from "../../project/disk.ts";
import { readBytes, sniff } from "../../project/read.ts";
import { hiddenByLink } from "../../project/selection.ts";
import { filesWithIds, troubledFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { readMeta } from "../../store/meta.ts";
import type { FileRow } from "../../store/rows.ts";
import { TermIndex } from "../../store/term-index.ts";

export interface BlindSpot {
  path: string;
  reason: string;
}

/** Left out of the index for its bulk alone, so a text search still reads it. */
export function isBulky({ skip }: FileRow): boolean {
  return skip === "minified" || skip?.startsWith("larger than") === true;
}

/** The skipped files and folders that may hold the project's text, and that nothing reads. */
export function unreadable(root: string, files: FileRow[]): BlindSpot[] {
  return files.flatMap(({ path, skip = "" }) => {
    if (/^(unreadable|name is not)/.test(skip) || hiddenByLink(skip)) return { path, reason: skip };
    return skip === "binary file" && mayBeText(root, path) ? { path, reason: HAS_NULS } : [];
  });
}

/** The same for a look-up in the index, which also lacks large source files and those that failed to parse. */
export function unindexed(db: Database): BlindSpot[] {
  const files = troubledFiles(db);
  const unparsed = files.flatMap((file) => {
    const { path, skip, problem } = file;
    // A file that calls itself minified is a copy of some source, and a bulky fixture is a test's data.
    const isLacking = isBulky(file) && !/[.-]min\.\w+$/.test(path) && !purposesOf(path).includes("support");
    const reason = isLacking ? skip : problem?.match(/^(parsing took|the parser).*/)?.[0];
    return reason && isSource(path) ? { path, reason } : [];
  });
  return [...unparsed, ...unreadable(readMeta(db, "root") ?? "", files)];
}

/** Why a file that should have given text did not. Empty if it is gone, or was never text. */
export function whyUnread(root: string, path: string): BlindSpot[] {
  try {
    const { size, isBinary } = sniff(root, path);
    if (isBinary) return mayBeText(root, path) ? [{ path, reason: HAS_NULS }] : [];
    return size > MAX_FILE_BYTES ? [{ path, reason: `over the limit of ${formatLimit(MAX_FILE_BYTES)}` }] : [];
  } catch (error) {
    return isMissing(error) ? [] : [{ path, reason: `unreadable file (${codeOf(error)})` }];
  }
}

/** Whether words that are not ASCII could be in an undecodable file, unseen. */
export function needsDecoding(words: string): boolean {
  return /[\u0080-\uffff]/.test(words);
}

/** Of files whose text has the replacement character, those that do not really hold it. */
export function undecodable(root: string, paths: string[]): BlindSpot[] {
  return paths.flatMap((path) => {
    try {
      return isUtf8(readBytes(root, path).bytes) ? [] : { path, reason: NOT_UTF8 };
    } catch {
      return [];
    }
  });
}

/** The indexed files in which a query's words may stand in another encoding. */
export function undecodableFor(db: Database, root: string, query: string): BlindSpot[] {
  if (!needsDecoding(query)) return [];
  const ids = new TermIndex(db).postings({ text: UNDECODED_MARK, prefix: false }).files();
  return undecodable(
    root,
    filesWithIds(db, [...ids]).map(({ path }) => path),
  );
}

const NOT_UTF8 = "not valid UTF-8, so only its ASCII can be found; convert it";
const HAS_NULS = "it has NUL bytes; if it is UTF-16, save it with a BOM or as UTF-8";

/** Of a binary file: it is named as source is, and does not start as an image, an archive or a program does. */
function mayBeText(root: string, path: string): boolean {
  try {
    return isSource(path) && !sniff(root, path).hasSignature;
  } catch {
    return true;
  }
}

function isSource(path: string): boolean {
  const language = detectLanguage(path, {});
  return language !== undefined && !language.describe;
}
