/** Shows changes as a patch that `git apply` takes, unless that would show a secret. */
import { deflateSync } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { formatPatch, type StructuredPatchHunk, structuredPatch } from "diff";
import { childOf } from "../../base/folders.ts";
import { MASK } from "../../base/placeholders.ts";
import { createHash } from "../../base/runtime.ts";
import { plainText, sourceText } from "../../project/decode.ts";
import { within } from "../../project/disk.ts";
import { findGitTop, objectIdBytes } from "../../project/git.ts";
import type { Notes } from "../../query/notes.ts";
import type { Batch, Change } from "./files.ts";

interface Body {
  hunks?: StructuredPatchHunk[];
  binary?: string;
  /** Something is hidden, in a way that makes git refuse the whole patch. */
  isMasked?: boolean;
}

const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_PER_LINE = 52;

/** Paths start at the top of the repository: git silently skips a patch's other paths, wherever it is run. */
export function diffOf(root: string, { changes, markers }: Batch, notes: Notes): string {
  const top = findGitTop(root);
  const prefix = top ? within(top, root)! : "";
  const algorithm = top && objectIdBytes(top) > 20 ? "sha256" : "sha1";
  const masked: string[] = [];
  const patches = changes.map((change) => {
    const { hunks = [], binary = "", isMasked } = bodyOf(change, algorithm);
    if (isMasked) masked.push(change.path);
    const header = {
      oldFileName: `a/${childOf(prefix, change.path)}`,
      newFileName: `b/${childOf(prefix, change.to)}`,
      oldHeader: undefined,
      newHeader: undefined,
      isGit: true,
      isRename: change.path !== change.to,
    };
    return formatPatch({ ...header, hunks }) + binary;
  });
  if (masked.length > 0) notes.add({ type: "diff-masked", paths: masked });
  const created = markers.map((path) => {
    const names = { oldFileName: "/dev/null", newFileName: `b/${childOf(prefix, path)}` };
    return formatPatch({
      ...names,
      oldHeader: undefined,
      newHeader: undefined,
      isGit: true,
      isCreate: true,
      hunks: [],
    });
  });
  return [...patches, ...created].join("");
}

function bodyOf({ path, before, after }: Change, algorithm: "sha1" | "sha256"): Body {
  if (before.equals(after)) return {};
  const [plain, shown] = [plainText(before) ?? "", sourceText(before, path) ?? ""];
  const isWide = getBOMEncoding(before)?.startsWith("utf-16");
  const [old, edited] = [before.toString(), after.toString()];
  // To git, a file with no LF is one line.
  if (isWide || (plain !== shown && !old.endsWith(plain))) {
    const idOf = (bytes: Buffer): string =>
      createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    if (plain !== shown) return { binary: "index 0000000..0000000\nBinary files differ\n", isMasked: true };
    return { binary: `index ${idOf(before)}..${idOf(after)}\nGIT binary patch\n${literal(after)}\n` };
  }

  const shownLines = shown.split("\n");
  const hidden = new Map(
    plain.split("\n").flatMap((line, at) => (line === shownLines[at] ? [] : [[line, shownLines[at]!] as const])),
  );
  const hiddenAs = (line: string): string | undefined => hidden.get(line.slice(1).replace(/^\ufeff/, ""));
  const hunksWith = (context: number): StructuredPatchHunk[] =>
    structuredPatch("", "", old, edited, undefined, undefined, { context }).hunks;
  const isClean = (hunks: StructuredPatchHunk[]): boolean => !hunks.some(({ lines }) => lines.some(hiddenAs));
  const wide = hunksWith(3);
  if (isClean(wide)) return { hunks: wide };
  // Git asks for a line of context.
  const narrow = hunksWith(1);
  if (isClean(narrow)) return { hunks: narrow };
  // A secret on a changed line may no longer look like one, so no new line is shown then.
  const changesSecret = narrow.some(({ lines }) => lines.some((line) => line[0] === "-" && hiddenAs(line)));
  const mask = (line: string): string =>
    line[0] + (changesSecret && line[0] === "+" ? MASK : (hiddenAs(line) ?? line.slice(1)));
  return { hunks: narrow.map((hunk) => ({ ...hunk, lines: hunk.lines.map(mask) })), isMasked: true };
}

/** A whole file as git packs it: deflated, in lines of base 85 that each begin with their length as a letter. */
function literal(bytes: Buffer): string {
  const packed = deflateSync(bytes);
  let text = `literal ${bytes.length}\n`;
  for (let at = 0; at < packed.length; at += BYTES_PER_LINE) {
    const line = packed.subarray(at, at + BYTES_PER_LINE);
    const padded = Buffer.concat([line], Math.ceil(line.length / 4) * 4);
    text += BASE85[9 + line.length];
    for (let word = 0; word < padded.length; word += 4) {
      for (let power = 4; power >= 0; power--) text += BASE85[Math.floor(padded.readUInt32BE(word) / 85 ** power) % 85];
    }
    text += "\n";
  }
  return text;
}
