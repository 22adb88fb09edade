/** Every line that matches a pattern, in whichever reading of it was meant. */
import { SECRET_FILE } from "../../project/secrets.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Call } from "../call.ts";
import type { Note } from "../notes.ts";
import { needsDecoding } from "./blind-spots.ts";
import { type Reading, readingsOf, type TextPattern } from "./patterns.ts";
import { type PlacedLine, placeLines } from "./placed-lines.ts";
import { type Filters, scopeOf, splitPaths } from "./scope.ts";
import { CLUTTER, type FileLines, type Page, pageLength, tiersIn } from "./source-first.ts";
import { matcherFor, type Neighbours, scanText, type Tally, type TextScan } from "./text.ts";

export interface TextRequest extends TextPattern, Page {
  path?: Filters["path"];
  /** How many lines to give on each side of a match. */
  context?: number | undefined;
  /** The page is one of files. */
  filesOnly?: boolean | undefined;
}

export type FoundLine = PlacedLine & Partial<Neighbours>;

export interface FoundText extends Tally {
  /** Those on the page, or with `filesOnly` its files. */
  lines: FoundLine[];
  paths: string[];
  byFile: FileLines[];
  /** Whether every file that the index knows of was searched. */
  isComplete: boolean;
}

export async function findText({ workspace, notes }: Call, request: TextRequest): Promise<FoundText> {
  const { root } = workspace;
  const readings = readingsOf(request);
  const { hasFile = () => true } = scopeOf(root, request);
  const [all, tierOf] = await workspace.query(notes, (db) => [allFiles(db), tiersIn(db)] as const);
  // A skipped folder or link may hold what the path names.
  const { included } = splitPaths(root, request.path);
  const installed = included.length > 0 ? (await import("../packages/files.ts")).packageFiles(root, included, all) : [];
  const files = [...all, ...installed]
    .filter(
      ({ path, language, skip }) => hasFile(path, language) || (skip && included.some((named) => named.includes(path))),
    )
    .sort((a, b) => tierOf(a) - tierOf(b));
  const { offset = 0, limit, context, filesOnly } = request;
  // The scan holds no snapshot, because a long one would keep other processes from writing.
  const options = { offset, limit: filesOnly ? 0 : limit, context, needsDecoding: needsDecoding(request.pattern) };
  const scanWith = (reading: Reading) => scanText(root, files, matcherFor(reading), options);

  const [asked, ...others] = readings;
  let scan = await scanWith(asked!);
  let remark = dialectNote(asked!) ?? (scan.total > 0 ? doubtAbout(request) : undefined);
  for (const other of scan.total === 0 && !scan.stoppedIn ? others : []) {
    const found = await scanWith(other);
    if (found.total === 0) continue;
    // Another dialect is still what was asked for. Another flag is not, so its matches are only counted.
    const isAskedFor = Boolean(request.regex) === (other.dialect !== "plain");
    if (isAskedFor) scan = found;
    remark = isAskedFor
      ? dialectNote(other)
      : { type: request.regex ? "matches-as-plain" : "matches-as-regex", tally: found };
    break;
  }
  remark ??= caveat(scan, request);
  if (remark) notes.add(remark);

  const { total, stoppedIn, unseen, byFile } = scan;
  const secrets = files.flatMap(({ path, skip }) =>
    total === 0 && skip === SECRET_FILE ? { path, reason: skip } : [],
  );
  if (unseen.length + secrets.length > 0) notes.add({ type: "not-searched", spots: [...unseen, ...secrets] });
  const length = pageLength(
    filesOnly ? byFile.map(({ file }) => ({ file, lines: 1 })) : byFile,
    (file) => tierOf(file) === CLUTTER,
    request,
  );
  const paths = filesOnly ? byFile.slice(offset, offset + length).map(({ file }) => file.path) : [];
  const placed = await placeLines(workspace, scan.matches.slice(0, length));
  const lines = placed.map((line, at) => ({ ...line, ...scan.matches[at]!.neighbours }));
  return { total, files: scan.files, stoppedIn, lines, paths, byFile, isComplete: !stoppedIn && unseen.length === 0 };
}

function dialectNote({ dialect }: Reading): Note | undefined {
  return dialect === "basic" || dialect === "escaped" ? { type: `read-as-${dialect}` } : undefined;
}

/** Matches do not show that the pattern was understood, if grep would have read it otherwise. */
function doubtAbout({ pattern, regex }: TextPattern): Note | undefined {
  const isAmbiguous = regex && /[^|\\]\\\|[^\\]/.test(pattern) && !/(?<!\\)\|/.test(pattern);
  return isAmbiguous ? { type: "literal-bar" } : undefined;
}

function caveat(scan: TextScan, { pattern, regex }: TextPattern): Note | undefined {
  if (scan.stoppedIn) return { type: "search-stopped", path: scan.stoppedIn };
  if (scan.searched === 0 && scan.unseen.length === 0) return { type: "nothing-to-search" };
  return scan.total === 0 && regex && /\n|(?<!\\)\\n/.test(pattern) ? { type: "spans-lines" } : undefined;
}
