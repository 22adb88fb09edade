/** Lets one process at a time edit a checkout. */
import { existsSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf } from "../../base/errors.ts";
import { isPrivate } from "../../project/disk.ts";
import { findGitTop } from "../../project/git.ts";
import { journalPaths } from "../../project/journals.ts";
import { Locks, lockFolder } from "../../store/locks.ts";
import { makeWritable } from "../../store/open.ts";
import { Refusal } from "../plan.ts";
import { removeIfEmpty } from "./files.ts";

export interface EditLock {
  /** Where the holder keeps its journal. */
  journal: string;
  /** Throws if another process has taken this one for dead. */
  confirm(): void;
  release(): void;
}

const PATIENCE_MS = 60_000;
const POLL_MS = 15;

/**
 * It is taken in every place that can hold a journal, so that a command in a sandbox and a server outside it meet in
 * one of them. It is named after the checkout, since projects in one may overlap.
 */
export async function lockProject(root: string): Promise<EditLock> {
  const journals = journalPaths(root).filter((path) => makeWritable(path) && isPrivate(dirname(path)));
  if (journals.length === 0) {
    throw new Refusal(
      `Cannot keep a journal in "${dirname(journalPaths(root)[0]!)}": it is not a private folder that can be written; free some room, or set SEXTANT_HOME`,
    );
  }
  const name = basename(journalPaths(findGitTop(root) ?? root)[0]!, ".journal");
  const held = new Map<string, Locks>();
  const release = (): void => {
    for (const locks of held.values()) locks.close();
    removeIfEmpty("", [...held.keys()].map(lockFolder));
  };
  try {
    for (const folder of new Set(journals.map(dirname))) {
      keepOutOfGit(folder);
      const locks = await takeLease(join(folder, name));
      held.set(join(folder, name), locks);
    }
  } catch (error) {
    release();
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot lock the project for the edit: ${messageOf(error)}; free some room, or set SEXTANT_HOME`);
  }
  const confirm = (): void => {
    for (const locks of held.values()) locks.confirm();
  };
  return { journal: journals[0]!, confirm, release };
}

/** The home folder may be a repository, or SEXTANT_HOME inside one. */
function keepOutOfGit(folder: string): void {
  const path = join(folder, ".gitignore");
  if (!existsSync(path)) writeFileSync(path, "*\n");
}

async function takeLease(path: string): Promise<Locks> {
  for (const since = Date.now(); Date.now() - since < PATIENCE_MS; await sleep(POLL_MS)) {
    try {
      const locks = new Locks(path);
      if (locks.tryLease()) return locks;
      locks.close();
    } catch (error) {
      // The last holder has just removed the folder.
      if (codeOf(error) !== "ENOENT") throw error;
    }
  }
  throw new Refusal("Cannot edit: another Sextant process has been editing this project for a minute; try again");
}
