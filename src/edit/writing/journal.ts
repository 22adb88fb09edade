/** Keeps both versions of every file of an edit, from before the first write until the last has reached the disk. */
import {
  appendFileSync,
  closeSync,
  fstatSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { uptime } from "node:os";
import { dirname } from "node:path";
import { type Batch, flush } from "./files.ts";

const FORMAT = 1;
/** What is appended as the work goes on. JSON allows both. */
const [STEP, MENDING] = ["\n", " "];

/** The journal is there whole, or not at all. */
export async function writeJournal(path: string, root: string, batch: Batch): Promise<void> {
  discardDraft(path);
  const fd = openSync(draftOf(path), "wx", 0o600);
  try {
    const changes = batch.changes.map(({ before, after, ...paths }) => ({
      ...paths,
      before: before.toString("base64"),
      after: after.toString("base64"),
    }));
    writeFileSync(fd, JSON.stringify({ ...batch, changes, origin: origin(root, fstatSync(fd).ino) }));
    fsyncSync(fd);
    renameSync(draftOf(path), path);
  } finally {
    closeSync(fd);
    discardDraft(path);
  }
  await flush([dirname(path)]);
}

/** Undefined if it is damaged, or is not the very file that was written: no clone or archive can choose its inode. */
export function readJournal(path: string, root: string): Batch | undefined {
  const stats = lstatSync(path);
  if (!stats.isFile()) return undefined;
  const text = readFileSync(path, "utf8");
  try {
    const saved = JSON.parse(text);
    if (saved.origin !== origin(root, stats.ino)) return undefined;
    const marks = text.slice(text.trimEnd().length);
    // The marks are not flushed, so they say nothing once the machine has started again.
    const isAnyTorn = marks.includes(MENDING) || stats.mtimeMs < Date.now() - uptime() * 1000;
    for (const [index, change] of saved.changes.entries()) {
      change.mayBeTorn = isAnyTorn || marks.length === 2 * index + 1;
      for (const version of ["before", "after"]) change[version] = Buffer.from(change[version], "base64");
    }
    return saved;
  } catch {
    return undefined;
  }
}

/** For before and after each file's turn. It tells a torn file from one that someone has added to. */
export function markStep(path: string): void {
  appendFileSync(path, STEP);
}

/** For before files are written out of turn. */
export function markMending(path: string): void {
  try {
    appendFileSync(path, MENDING);
  } catch {
    // A full disk must not keep the files from being put back.
  }
}

function discardDraft(path: string): void {
  rmSync(draftOf(path), { force: true });
}

function draftOf(path: string): string {
  return `${path}.draft`;
}

function origin(root: string, inode: number): string {
  return JSON.stringify([FORMAT, root, inode]);
}
