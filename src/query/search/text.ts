/**
 * Finds the lines that match a string or a regular expression, in files on the disk.
 *
 * The index says which files count and which symbols enclose a line; the text is never taken from it.
 *
 * @module
 */

import { setImmediate as nextTurn } from "node:timers/promises";
import { MAX_TEXT_SEARCH_MS } from "../../base/limits.ts";
import { Lines } from "../../base/lines.ts";
import { UNDECODED } from "../../base/placeholders.ts";
import { currentText } from "../../project/recent-texts.ts";
import type { FileRow } from "../../store/rows.ts";
import type { Window } from "../call.ts";
import { type BlindSpot, isBulky, undecodable, unreadable, whyUnread } from "./blind-spots.ts";
import { bulkyText } from "./bulky.ts";
import { type Position, UNDECIDED } from "./line-matches.ts";
import type { Reading } from "./patterns.ts";
import { clip, indentOf } from "./preview.ts";
import { checkLength } from "./query.ts";
import { matchLines } from "./regex.ts";
import type { FileLines } from "./source-first.ts";
import { linesWithWords, standsAlone } from "./words.ts";

/** The lines beside a match, with their indentation and its own. Each goes with one match only. */
export interface Neighbours {
  before: string[];
  indent: string;
  after: string[];
}

export interface TextMatch {
  file: FileRow;
  line: number;
  /** Trimmed, and cut around the match if it is long. */
  text: string;
  neighbours?: Neighbours;
}

export interface Tally {
  /** Matching lines and the files that have them, in and out of the window. */
  total: number;
  files: number;
  /** The file in which the time ran out. Those after it were not searched. */
  stoppedIn?: string | undefined;
}

export interface TextScan extends Tally {
  /** The matching lines in the window that was asked for, by file and line. */
  matches: TextMatch[];
  /** In the same order, in and out of the window. */
  byFile: FileLines[];
  /** What else may hold a match. */
  unseen: BlindSpot[];
  /** How many files were read. */
  searched: number;
}

export interface ScanOptions extends Window {
  timeoutMs?: number;
  /** How many lines to give on each side of a match. */
  context?: number | undefined;
  /** What is sought is not all ASCII. */
  needsDecoding?: boolean;
  /** Every match has one of these. */
  words?: string[];
}

/** The first match on each line, for each text that was finished in time. */
export type Matcher = (texts: string[], timeoutMs: number) => Position[][] | Promise<Position[][]>;

const GAVE_UP = "the expression backtracks too much on some lines; simplify it";
const BATCH_CHARS = 8_000_000;
/** A scan lets the thread answer other calls this often. */
const SLICE_MS = 10;
/** Further scans wait, since each holds a batch and perhaps a process. Their time limit starts with their turn. */
const MAX_SCANS = 4;

let scans = 0;
const waitingScans: (() => void)[] = [];

export function matcherFor(reading: Reading): Matcher {
  const { dialect, expression, isWord } = reading;
  if (dialect !== "plain") return (texts, timeoutMs) => matchLines(reading, texts, timeoutMs);
  const everywhere = new RegExp(expression, `${expression.flags}g`);
  return (texts) => texts.map((text) => literalPositions(everywhere, text, isWord));
}

/** Finds any of some words, where no letter, digit or `_` touches it. */
export function wordMatcher(words: string[]): Matcher {
  for (const word of words) checkLength(word);
  const sought = [...new Set(words)];
  return (texts) => texts.map((text) => linesWithWords(text, sought).map(({ line, column }) => [line, column]));
}

/** A string may run over several lines, and is then reported at its first. */
function literalPositions(expression: RegExp, text: string, isWord = false): Position[] {
  const positions: Position[] = [];
  let lines: Lines | undefined;
  for (let match = expression.exec(text); match; match = expression.exec(text)) {
    if (isWord && !standsAlone(text, match.index, expression.lastIndex)) {
      expression.lastIndex = match.index + String.fromCodePoint(text.codePointAt(match.index)!).length;
      continue;
    }
    lines ??= new Lines(text);
    const line = lines.lineAt(match.index);
    positions.push([line, match.index - lines.startOf(line)]);
    expression.lastIndex = lines.startOf(line + 1);
  }
  return positions;
}

/** `files` are rows of the index, skipped ones too. The indexed ones come first, then those too bulky for it. */
export async function scanText(
  root: string,
  files: FileRow[],
  matcher: Matcher,
  options: ScanOptions = {},
): Promise<TextScan> {
  if (++scans > MAX_SCANS) await new Promise<void>((resolve) => waitingScans.push(resolve));
  try {
    return await scanNow(root, files, matcher, options);
  } finally {
    scans--;
    waitingScans.shift()?.();
  }
}

async function scanNow(root: string, files: FileRow[], matcher: Matcher, options: ScanOptions): Promise<TextScan> {
  const { offset = 0, limit = Number.POSITIVE_INFINITY, timeoutMs = MAX_TEXT_SEARCH_MS } = options;
  const scan: TextScan = { matches: [], byFile: [], total: 0, files: 0, unseen: unreadable(root, files), searched: 0 };
  const readable = [...files.filter(({ skip }) => !skip), ...files.filter(isBulky)];
  const deadline = Date.now() + timeoutMs;
  for await (const batch of batches(root, readable, options.words, scan.unseen)) {
    const remaining = deadline - Date.now();
    const results = remaining > 0 ? await matcher(batch.texts, remaining) : [];
    scan.searched += results.length;
    if (options.needsDecoding) {
      const suspects = batch.files.flatMap(({ path }, index) => (batch.texts[index]!.includes(UNDECODED) ? path : []));
      scan.unseen.push(...undecodable(root, suspects));
    }
    results.forEach((found, index) => {
      const positions = found.filter(([, column]) => column !== UNDECIDED);
      if (positions.length < found.length) scan.unseen.push({ path: batch.files[index]!.path, reason: GAVE_UP });
      const shown = positions.slice(Math.max(0, offset - scan.total)).slice(0, limit - scan.matches.length);
      scan.total += positions.length;
      const file = batch.files[index]!;
      if (positions.length > 0) scan.files = scan.byFile.push({ file, lines: positions.length });
      if (shown.length === 0) return;
      for (const match of matchesAt(file, new Lines(batch.texts[index]!), shown, options.context))
        scan.matches.push(match);
    });
    const unfinished = batch.files[results.length];
    if (unfinished) return { ...scan, stoppedIn: unfinished.path };
  }
  return scan;
}

function matchesAt(file: FileRow, lines: Lines, positions: Position[], context = 0): TextMatch[] {
  const run = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, at) => lines.slice(first + at)).map(
      (text) => indentOf(text) + clip(text, 0),
    );
  let given = 0;
  return positions.map(([line, column], at) => {
    const match = { file, line, text: clip(lines.slice(line), column) };
    if (context === 0) return match;
    const before = run(Math.max(given + 1, line - context), line - 1);
    given = Math.min(line + context, (positions[at + 1]?.[0] ?? lines.count + 1) - 1);
    return { ...match, neighbours: { before, indent: indentOf(lines.slice(line)), after: run(line + 1, given) } };
  });
}

async function* batches(
  root: string,
  files: FileRow[],
  words: string[] | undefined,
  unseen: BlindSpot[],
): AsyncGenerator<{ files: FileRow[]; texts: string[] }> {
  let batch = { files: [] as FileRow[], texts: [] as string[] };
  let size = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const file of files) {
    if (performance.now() > sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + SLICE_MS;
    }
    const text = file.skip ? bulkyText(root, file.path, words) : currentText(root, file.path);
    if (text === undefined) unseen.push(...whyUnread(root, file.path));
    if (!text) continue;
    batch.files.push(file);
    batch.texts.push(text);
    size += text.length;
    if (size < BATCH_CHARS) continue;
    yield batch;
    [batch, size] = [{ files: [], texts: [] }, 0];
  }
  if (size > 0) yield batch;
}
