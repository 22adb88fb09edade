/** Judges whether a plan may be written, and turns it into bytes. Writes nothing. */
import { existsSync, lstatSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersAbove } from "../../base/folders.ts";
import { realLocation, within } from "../../project/disk.ts";
import { linkedPath } from "../../project/selection.ts";
import type { Call } from "../../query/call.ts";
import { troubledFiles } from "../../store/catalog.ts";
import { isWritable } from "../../store/open.ts";
import { type FileEdit, Refusal } from "../plan.ts";
import { editedBytes } from "./bytes.ts";
import { type Batch, bytesAt, type Change, isDirect, isTaken } from "./files.ts";

export async function vet(call: Call, edits: FileEdit[]): Promise<Batch> {
  const { root } = call.workspace;
  const changes = edits.map(changeOf).filter(({ path, to, before, after }) => path !== to || !before.equals(after));
  const byFile = new Map<string, Change>();
  for (const change of changes) {
    const problem = (await whyOffLimits(call, change.path)) ?? whyUnwritable(root, change, byFile);
    if (problem) throw new Refusal(`Cannot edit "${change.path}": ${problem}`);
  }

  const moves = changes.filter(({ path, to }) => path !== to);
  const links = moves.length > 0 ? await linksByTarget(call) : new Map<string, string>();
  const targets = new Set<string>();
  for (const { path, to } of moves) {
    const problem =
      (await whyOffLimits(call, to)) ??
      (targets.has(to) ? "another file moves there too; choose another path" : undefined) ??
      whyImmovable(root, path, to, links.get(path));
    if (problem) throw new Refusal(`Cannot move "${path}" to "${to}": ${problem}`);
    targets.add(to);
  }
  // A shell that stands in a folder, or a link that leads to it, still needs it.
  const isNeeded = (folder: string): boolean => links.has(folder) || join(root, folder) === call.cwd;
  return {
    changes,
    markers: [...new Set(edits.flatMap(({ markers = [] }) => markers))].filter(
      (path) => !targets.has(path) && !existsSync(join(root, dirname(path))),
    ),
    made: foldersOf([...targets]).filter((folder) => !existsSync(join(root, folder))),
    left: foldersOf(moves.map(({ path }) => path)).filter((folder) => !isNeeded(folder)),
  };
}

export function changedMeanwhile(path: string): Refusal {
  return new Refusal(`Cannot edit "${path}": ${CHANGED}`);
}

const CHANGED = "it changed while the edit was being planned; try again";

function changeOf(edit: FileEdit): Change {
  const { path, bytes } = edit.original;
  return { path, to: edit.movedTo ?? path, before: Buffer.from(bytes), after: editedBytes(edit) };
}

async function whyOffLimits({ workspace }: Call, path: string): Promise<string | undefined> {
  const { root } = workspace;
  if (path.includes("\0")) return "the path holds a NUL character; remove it";
  const real = within(realLocation(root), realLocation(join(root, path)));
  if (real === undefined || path.startsWith("/")) return `that is outside the project root, ${root}`;
  if (!isDirect(root, path)) {
    return real === path ? "Sextant never writes there" : `that leads to "${real}"; name that path instead`;
  }
  const reason = await workspace.whyExcluded(path);
  return reason && `Sextant writes only files that it indexes, and that is left out (${reason}); do it by hand`;
}

/** `byFile` gathers the changes by the file's identity, which hard links share. */
function whyUnwritable(root: string, change: Change, byFile: Map<string, Change>): string | undefined {
  const absolute = join(root, change.path);
  if (!bytesAt(root, change.path)?.equals(change.before)) return CHANGED;
  const { dev, ino, mode, nlink } = lstatSync(absolute, { bigint: true });
  // The superuser could write it all the same.
  if ((mode & 0o222n) === 0n || !isWritable(absolute)) return "it is read-only; make it writable first";
  const identity = nlink > 1n ? `${dev} ${ino}` : absolute;
  const twin = byFile.get(identity);
  byFile.set(identity, change);
  if (!twin || twin.after.equals(change.after)) return undefined;
  return `it is the same file as "${twin.path}", which needs another change; make one of them a copy`;
}

function whyImmovable(root: string, from: string, to: string, link: string | undefined): string | undefined {
  if (link) return `the symbolic link "${link}" would lead nowhere; remove the link first`;
  for (const path of [from, to]) {
    const folder = foldersAbove(path).find((above) => existsSync(join(root, above)))!;
    if (!statSync(join(root, folder)).isDirectory()) return `"${folder}" is a file; choose another path`;
    if (!isWritable(join(root, folder))) return `the folder "${folder || "."}" is read-only; make it writable first`;
  }
  if (to.split("/").some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES)) return "the name is too long; shorten it";
  return isTaken(root, from, to) ? "that exists already; choose another path" : undefined;
}

const MAX_NAME_BYTES = 255;

async function linksByTarget({ workspace }: Call): Promise<Map<string, string>> {
  const skipped = (await workspace.peek(troubledFiles)) ?? [];
  return new Map(skipped.flatMap(({ path, skip }) => (linkedPath(skip) ? [[linkedPath(skip)!, path]] : [])));
}

/** Without the root, and inner ones first. */
function foldersOf(paths: string[]): string[] {
  return [...new Set(paths.flatMap(foldersAbove))].filter(Boolean).sort((a, b) => b.length - a.length);
}
