/** Writes a batch under a journal, and takes it back if any step fails. */
import { rmSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { codeOf, messageOf, SextantError } from "../../base/errors.ts";
import { Refusal } from "../plan.ts";
import {
  type Batch,
  bytesAt,
  type Change,
  createEmpty,
  flushBatch,
  isDirect,
  isTaken,
  move,
  overwrite,
  removeIfEmpty,
} from "./files.ts";
import { markMending, markStep, writeJournal } from "./journal.ts";
import type { EditLock } from "./lock.ts";
import { settle } from "./recovery.ts";
import { changedMeanwhile } from "./vetting.ts";

const SIGNALS = isMainThread ? ["SIGINT", "SIGTERM", "SIGHUP"] : [];

export async function writeAll(root: string, batch: Batch, lock: EditLock): Promise<void> {
  // It is over in moments, and a command then ends by itself.
  const ignore = (): void => {};
  for (const signal of SIGNALS) process.on(signal, ignore);
  let begun = 0;
  let place = `the journal "${lock.journal}"`;
  try {
    lock.confirm();
    await writeJournal(lock.journal, root, batch);
    for (const path of batch.markers) {
      place = `"${path}"`;
      createEmpty(root, path);
    }
    for (const change of batch.changes) {
      place = `"${change.to}"`;
      const needsWriting = check(root, change);
      markStep(lock.journal);
      begun++;
      if (needsWriting) overwriteOrRestore(root, change);
      markStep(lock.journal);
      if (change.to !== change.path) move(root, change.path, change.to);
    }
    place = "the files";
    await flushBatch(root, batch);
    removeIfEmpty(root, batch.left);
    rmSync(lock.journal);
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : `Cannot write ${place}: ${causeOf(error)}`;
    if (begun > 0) markMending(lock.journal);
    await takeBack(root, { ...batch, changes: batch.changes.slice(0, begun) }, cause);
    rmSync(lock.journal, { force: true });
    throw new Refusal(`${cause}. Nothing was changed`, { cause: error });
  } finally {
    for (const signal of SIGNALS) process.off(signal, ignore);
  }
}

/** A last look. Returns whether the bytes need writing, which they do not after those of a hard link to the file. */
function check(root: string, { path, to, before, after }: Change): boolean {
  const bytes = isDirect(root, path) ? bytesAt(root, path) : undefined;
  if (!bytes?.equals(before) && !bytes?.equals(after)) throw changedMeanwhile(path);
  if (to !== path && (!isDirect(root, to) || isTaken(root, path, to))) throw changedMeanwhile(to);
  return !bytes.equals(after);
}

function overwriteOrRestore(root: string, change: Change): void {
  const { path, before, after } = change;
  try {
    overwrite(root, path, after);
  } catch (error) {
    change.mayBeTorn = true;
    if (!bytesAt(root, path)?.equals(before)) overwrite(root, path, before);
    throw error;
  }
}

async function takeBack(root: string, begun: Batch, cause: string): Promise<void> {
  let problem: string;
  try {
    const { unsettled } = await settle(root, begun, "undone");
    if (unsettled.length === 0) return;
    problem = `"${unsettled[0]!.path}" changed meanwhile`;
  } catch (error) {
    problem = causeOf(error);
  }
  throw new SextantError(`${cause}. What was written could not all be taken back: ${problem}`);
}

function causeOf(error: unknown): string {
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
  return isFull ? `there is no room (${codeOf(error)}); free some, and try again` : messageOf(error);
}
