/** Tells an interrupted edit's work in a file from what someone did to the file afterwards. */
import { type ArrayChange, diffArrays } from "diff";
import type { Replacement } from "../plan.ts";
import type { Change } from "./files.ts";

/** A write that is cut short ends at a multiple of this. */
const SECTOR_BYTES = 512;
const PAGE_BYTES = 4096;
const SEAM_BYTES = 16;
/** The time to compare two versions grows with the square of their difference. */
const MAX_DIFFERING_WORDS = 3000;

/** The version that `bytes` were made from. They are their own if the edit alone left them, even torn. */
export function baseOf(change: Change, bytes: Buffer): Buffer {
  const { before, after, mayBeTorn } = change;
  if (bytes.equals(before) || bytes.equals(after) || (mayBeTorn && isTorn(change, bytes))) return bytes;
  const distanceFrom = (version: Buffer): number =>
    runsBetween(version, bytes)?.reduce((sum, run) => sum + (run.added || run.removed ? run.count : 0), 0) ??
    Number.POSITIVE_INFINITY;
  const tears = mayBeTorn ? tearsIn(change, bytes) : [];
  // No change of anyone's begins just where a page ends.
  const cutShort = tears.find(
    ({ length }) => length % PAGE_BYTES === 0 && length > 0 && length < after.length && bytes[length] !== after[length],
  );
  const versions = cutShort ? [before, cutShort] : [before, after, ...tears];
  const distances = versions.map(distanceFrom);
  // Where there is no telling, an empty base makes the two sides clash, so the file is left and named.
  const least = Math.min(...distances);
  if (least === Number.POSITIVE_INFINITY) return before.equals(after) ? before : Buffer.alloc(0);
  return versions[distances.indexOf(least)]!;
}

/** What both `ours` and `theirs` did to `base`. Undefined where they touch the same words. */
export function merge(base: Buffer, ours: Buffer, theirs: Buffer): Buffer | undefined {
  if (base.equals(theirs)) return ours;
  if (base.equals(ours)) return theirs;
  const isAddedTo = base.length > 0 && theirs.subarray(0, base.length).equals(base);
  if (isAddedTo) return Buffer.concat([ours, theirs.subarray(base.length)]);
  const [ourParts, theirParts] = [differences(base, ours), differences(base, theirs)];
  if (!ourParts || !theirParts) return undefined;
  const pieces: Buffer[] = [];
  let last: Replacement = { start: -1, end: 0, text: "" };
  for (const part of [...ourParts, ...theirParts].sort((a, b) => a.start - b.start || a.end - b.end)) {
    const isSamePlace = part.start === last.start && part.end === last.end;
    if (isSamePlace && part.text === last.text) continue;
    if (isSamePlace || part.start < last.end) return undefined;
    pieces.push(base.subarray(last.end, part.start), Buffer.from(part.text, "latin1"));
    last = part;
  }
  return Buffer.concat([...pieces, base.subarray(last.end)]);
}

/** A file is written first, and cut to its new length next. */
function overlaid(over: Buffer, under: Buffer): Buffer {
  return Buffer.concat([over, under.subarray(over.length)]);
}

/** The torn versions whose tear is still in `bytes`, with everything on one side of it. */
function tearsIn({ before, after }: Change, bytes: Buffer): Buffer[] {
  let [head, tail] = [0, 0];
  while (head < after.length && bytes[head] === after[head]) head++;
  while (tail < before.length && bytes.at(-1 - tail) === before.at(-1 - tail)) tail++;
  const sectors = [Math.floor(head / SECTOR_BYTES), Math.ceil((before.length - tail) / SECTOR_BYTES)];
  return [after.length, ...sectors.map((count) => count * SECTOR_BYTES)].flatMap((written) => {
    const torn = overlaid(after.subarray(0, written), before);
    const end = torn.subarray(Math.max(0, written - SEAM_BYTES));
    return bytes.subarray(0, torn.length).equals(torn) || bytes.subarray(-end.length).equals(end) ? [torn] : [];
  });
}

/** After a power cut, any sector may be of either version. */
function isTorn({ before, after }: Change, bytes: Buffer): boolean {
  const [least, most] = [Math.min(before.length, after.length), Math.max(before.length, after.length)];
  const isCutShort = bytes.length % SECTOR_BYTES === 0 && bytes.length > least && bytes.length < most;
  if (bytes.length !== least && bytes.length !== most && !isCutShort) return false;
  const layers = [overlaid(before, after), overlaid(after, before)];
  for (let at = 0; at < bytes.length; at += SECTOR_BYTES) {
    const sector = bytes.subarray(at, at + SECTOR_BYTES);
    if (!layers.some((layer) => layer.subarray(at, at + sector.length).equals(sector))) return false;
  }
  return true;
}

/** By words, on bytes read as Latin-1, so that any encoding survives. */
function runsBetween(from: Buffer, to: Buffer): ArrayChange<string>[] | undefined {
  const wordsOf = (bytes: Buffer): string[] => bytes.toString("latin1").match(/(?:[\w\x80-\xff]\0?)+|[\s\S]/g) ?? [];
  return diffArrays(wordsOf(from), wordsOf(to), { maxEditLength: MAX_DIFFERING_WORDS });
}

function differences(from: Buffer, to: Buffer): Replacement[] | undefined {
  const runs = runsBetween(from, to);
  if (!runs) return undefined;
  const parts: Replacement[] = [];
  let at = 0;
  for (const { value, added, removed } of runs) {
    const text = value.join("");
    if ((added || removed) && parts.at(-1)?.end !== at) parts.push({ start: at, end: at, text: "" });
    if (added) parts.at(-1)!.text += text;
    else at += text.length;
    if (removed) parts.at(-1)!.end = at;
  }
  return parts;
}
