/**
 * Finishes or undoes an edit that was interrupted, going by its journal and by what each file holds now.
 *
 * It is undone, unless it was written whole or people have built only on the part that was. Either way the files that
 * they changed are left alone, except where they changed some of each kind: those are merged.
 *
 * @module
 */
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { unfinishedJournals } from "../../project/journals.ts";
import type { Notes } from "../../query/notes.ts";
import { Refusal } from "../plan.ts";
import {
  type Batch,
  bytesAt,
  type Change,
  exists,
  flushBatch,
  isDirect,
  isTaken,
  move,
  overwrite,
  removeIfEmpty,
} from "./files.ts";
import { markMending, readJournal } from "./journal.ts";

type Outcome = "completed" | "undone";

/** How a file of the edit stands now. */
interface Found {
  change: Change;
  /** Its path. */
  at: string;
  bytes: Buffer;
  /** What the edit left there. It differs from `bytes` if someone has changed the file since. */
  base: Buffer;
}

interface Settled {
  outcome: Outcome;
  /** The files that someone has changed since. */
  kept: string[];
  /** Those that could not be brought to the outcome. */
  unsettled: Change[];
}

export async function recover(root: string, notes: Notes): Promise<void> {
  for (const journal of unfinishedJournals(root)) {
    try {
      const batch = readJournal(journal, root);
      if (!batch) {
        renameSync(journal, `${journal}.untrusted`);
        notes.add({ type: "journal-untrusted", path: `${journal}.untrusted` });
        continue;
      }
      markMending(journal);
      const { outcome, kept, unsettled } = await settle(root, batch);
      notes.add({ type: "edit-recovered", outcome, files: batch.changes.length, kept });
      if (unsettled.length > 0) {
        const paths = unsettled.map(({ path }) => path);
        notes.add({ type: "edit-unrecovered", paths, copies: keepCopies(journal, unsettled) });
      }
      rmSync(journal);
    } catch (error) {
      throw new Refusal(
        `Cannot recover the interrupted edit in "${journal}": ${messageOf(error)}; mend that and try again, or delete that file to keep the project as it is`,
      );
    }
  }
}

/** Brings every file of a batch to one outcome. It can be interrupted, and run again. */
export async function settle(root: string, batch: Batch, wanted?: Outcome): Promise<Settled> {
  const merging = await import("./merging.ts");
  const files = batch.changes.map((change) => find(root, change, merging.baseOf));
  const found = files.filter((file) => file !== undefined);
  const outcome = wanted ?? outcomeFor(found);
  const unsettled = batch.changes.filter((_, index) => !files[index]);
  const kept: string[] = [];
  for (const { change, at, bytes, base } of found) {
    const [path, version] = outcome === "completed" ? [change.to, change.after] : [change.path, change.before];
    const merged = merging.merge(base, version, bytes);
    const now = bytesAt(root, at);
    const isSettled = merged && (now?.equals(merged) || now?.equals(bytes));
    const isFree = at === path || (isDirect(root, path) && !isTaken(root, at, path));
    if (isSettled && !now!.equals(merged)) overwrite(root, at, merged);
    if (isFree && at !== path) move(root, at, path);
    if (!isSettled || !isFree) unsettled.push(change);
    else if (!bytes.equals(base)) kept.push(path);
  }
  for (const path of outcome === "undone" ? batch.markers : []) {
    if (isDirect(root, path) && bytesAt(root, path)?.length === 0) rmSync(join(root, path));
  }
  await flushBatch(root, batch);
  const folders = outcome === "completed" ? batch.left : batch.made;
  removeIfEmpty(
    root,
    folders.filter((folder) => isDirect(root, folder)),
  );
  return { outcome, kept, unsettled };
}

function find(root: string, change: Change, baseOf: (change: Change, bytes: Buffer) => Buffer): Found | undefined {
  const places = change.path === change.to ? [change.path] : [change.path, change.to].filter((at) => exists(root, at));
  const candidates = places.flatMap((at) => {
    const bytes = isDirect(root, at) && bytesAt(root, at);
    return bytes ? { change, at, bytes, base: baseOf(change, bytes) } : [];
  });
  // Someone has put a file at its other path, so only one that is untouched is surely ours.
  return places.length > 1 ? candidates.find(({ bytes, base }) => bytes.equals(base)) : candidates[0];
}

function outcomeFor(found: Found[]): Outcome {
  const isDone = ({ change, at, base }: Found): boolean => at === change.to && base.equals(change.after);
  const firstUndone = found.findIndex((file) => !isDone(file));
  if (firstUndone === -1) return "completed";
  const isBuiltOn = ({ bytes, base }: Found): boolean => !bytes.equals(base);
  // Files are written in order, so one that is done after one that is not shows that someone has begun to undo it.
  const rest = found.slice(firstUndone);
  return found.some(isBuiltOn) && !rest.some((file) => isBuiltOn(file) || isDone(file)) ? "completed" : "undone";
}

/** Returns their folder. */
function keepCopies(journal: string, changes: Change[]): string {
  const folder = mkdtempSync(join(dirname(journal), "before-"));
  for (const { path, before } of changes.filter(({ path }) => isDirect(folder, path))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), before, { mode: 0o600 });
  }
  return folder;
}
