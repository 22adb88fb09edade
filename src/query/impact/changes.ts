/** Says which files differ from a commit, and which of their symbols. Bytes decide the first, and text only the second. */

import { Lines } from "../../base/lines.ts";
import type { Workspace } from "../../index/workspace.ts";
import { detectLanguage, PLAIN_TEXT } from "../../languages/detect.ts";
import { plainText, sourceText } from "../../project/decode.ts";
import { contentSkip } from "../../project/read.ts";
import type { Settings } from "../../project/settings.ts";
import type { Call } from "../call.ts";
import type { ChangeDoubt } from "../notes.ts";
import { asRaw } from "./blobs.ts";
import type { Edit } from "./edits.ts";
import { compareVersions, type Difference, type Version } from "./versions.ts";
import { WorkingTree } from "./working-tree.ts";

export interface FileChange extends Difference, Pick<Edit, "path" | "state"> {
  language: string;
  /** Undefined where there is no such version, or it is not text that can be parsed. */
  before?: Version | undefined;
  after?: Version | undefined;
  /** Why a version that exists was not parsed. */
  unread?: string | undefined;
}

/** One side of a file's change. */
export interface Side {
  bytes: Uint8Array;
  text: string;
}

const WHOLE_FILE: Difference = { symbols: [], topLevel: true, users: [] };
const NO_VERSION: Version = { lines: new Lines(""), outline: { symbols: [], header: [] } };
const LINE_END = /\r\n?|\n/;

export async function changesSince(call: Call, commit: string | undefined): Promise<FileChange[]> {
  const { workspace, notes } = call;
  const tree = await WorkingTree.since(workspace, commit);
  const { edits, unsure, overlooked, onlyStaged, ignored, unreadable, excluded } = tree.found;
  const old = await tree.earlierBytes(edits);
  const changes: FileChange[] = [];
  const lineEnds: string[] = [];
  for (const edit of edits) {
    const [before, after] = [old.get(edit.path), tree.currentBytes(edit)].map((bytes) => sideOf(edit.path, bytes));
    if (before && after && differsInLineEnds(before.bytes, after.bytes)) lineEnds.push(edit.path);
    else changes.push(await changeOf(workspace, tree.settings, edit, before, after));
  }

  const lacking = edits.flatMap(({ path }) => (old.has(path) && !old.get(path) ? path : []));
  const doubts = { lineEnds, unreadable, lacking, ignored, onlyStaged, overlooked, unsure };
  for (const [doubt, paths] of Object.entries(doubts) as [ChangeDoubt, string[]][]) {
    if (paths.length > 0) notes.add({ type: "changed-files", doubt, paths });
  }
  if (excluded > 0) notes.add({ type: "excluded", files: excluded });
  return changes;
}

export function sideOf(path: string, bytes: Uint8Array | undefined): Side | undefined {
  const text = bytes && sourceText(bytes, path);
  return text === undefined ? undefined : { bytes: bytes!, text };
}

/** For comparing, with nothing lost. The bytes of UTF-16, whose BOM starts above 0xfd, do not split into its lines. */
function unmasked(bytes: Uint8Array): string {
  return (bytes[0]! > 0xfd && plainText(bytes)) || asRaw(bytes);
}

function differsInLineEnds(before: Uint8Array, after: Uint8Array): boolean {
  const [old, now] = [unmasked(before), unmasked(after)];
  return old !== now && old.replaceAll("\r\n", "\n") === now.replaceAll("\r\n", "\n");
}

export async function changeOf(
  workspace: Workspace,
  { extensions, maxFileSize }: Settings,
  { path, state, onlyMode }: Edit,
  before: Side | undefined,
  after: Side | undefined,
): Promise<FileChange> {
  const latest = after ?? before;
  const detected = latest || onlyMode ? detectLanguage(path, extensions, latest?.text ?? "") : undefined;
  const language = detected?.name ?? PLAIN_TEXT;
  const whyUnread = (side: Side | undefined): string | undefined => {
    if (!side) return "it is binary, secret, a link or too large to read";
    return side.bytes.length >= maxFileSize ? "it is too large to index" : contentSkip(side.text, detected?.longLines);
  };
  const versionOf = async (side: Side | undefined): Promise<Version | undefined> => {
    if (!side || contentSkip(side.text, detected?.longLines) || (side === after && whyUnread(side))) return undefined;
    const outline = language === PLAIN_TEXT ? NO_VERSION.outline : await workspace.parse(path, side.text, language);
    return { lines: new Lines(side.text), outline };
  };
  const [old, now] = [await versionOf(before), await versionOf(after)];
  const unread =
    state !== "removed" && !now ? whyUnread(after) : state !== "added" && !old ? whyUnread(before) : undefined;
  const versions = { path, state, language, before: old, after: now, unread: onlyMode ? undefined : unread };
  if (!old || (!now && state !== "removed")) return { ...versions, ...WHOLE_FILE };
  const difference = compareVersions(old, now ?? NO_VERSION);
  return { ...versions, ...difference, topLevel: difference.topLevel || (!!after && hidesAnEdit(before!, after)) };
}

/** Whether some edit does not show in the text, as one to a masked secret or to a byte that is not UTF-8. */
function hidesAnEdit(before: Side, after: Side): boolean {
  if (before.text === after.text) return true;

  const [oldTexts, oldBytes] = [before.text, unmasked(before.bytes)].map((whole) => new Set(whole.split(LINE_END)));
  const bytes = unmasked(after.bytes).split(LINE_END);
  return after.text.split(LINE_END).some((line, at) => oldTexts!.has(line) && !oldBytes!.has(bytes[at] ?? ""));
}
