/** What the hooks remember of one conversation: a private folder with its state and its uncommitted files' texts. */
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { SextantError } from "../../base/errors.ts";
import { sha256 } from "../../base/runtime.ts";
import { isPrivate } from "../../project/disk.ts";
import { homeIndexPath, sextantHome, temporaryIndexPath } from "../../project/locations.ts";
import { readOptional } from "../../project/read.ts";
import type { Snapshot, Texts } from "../../query/check/snapshots.ts";
import { Locks } from "../../store/locks.ts";
import { makeWritable } from "../../store/open.ts";
import type { Position } from "./history.ts";

export interface Memory {
  position: Position;
  /** What the snapshots differ from. Undefined before the first commit. */
  commit: string | undefined;
  start: Snapshot;
  /** As the last hook found the files. */
  last: Snapshot;
  /** Every file's stamp at that time. Without them, all files are compared. */
  stamps?: Record<string, string> | undefined;
  /** The digest of the routes at that time, if it is known. */
  routes?: string | undefined;
  /** States just before something broke. The start need not have had what was broken. */
  marks: Snapshot[];
  /** The identities of what the agent has been told after an edit, and at a stop. */
  told: string[];
  objected: string[];
}

const KEPT_MS = 7 * 86_400_000;
const FOLDER = "conversations";
const STATE = "state.json";
/** Holds the root, once the agent has edited a file there. */
const EDITED = "edited";
/** The home may be a folder that holds other things, so only the names that we give count. */
const NAME = /^[0-9a-f]{16}-[0-9a-f]{16}$/;
const TEXT_NAME = /^[0-9a-f]+$/;
const RETRY_MS = 15;
/** By then the hook has long given up. */
const PATIENCE_MS = 30_000;

export class Conversation implements Texts {
  readonly #folder: string;
  readonly #locks: Locks;

  /** Waits for the conversation's other hooks, which a client may run side by side. Call `close` to let them in. */
  static async open(root: string, id: string): Promise<Conversation> {
    const conversation = new Conversation(root, id);
    for (const deadline = Date.now() + PATIENCE_MS; !conversation.#locks.tryLease(); await setTimeout(RETRY_MS)) {
      if (Date.now() < deadline) continue;
      conversation.close();
      throw new SextantError("an earlier hook is still at work");
    }
    return conversation;
  }

  private constructor(root: string, id: string) {
    const [home, temporary] = [homeIndexPath(root), temporaryIndexPath(root)];
    const isAtHome = makeWritable(home);
    if (!isAtHome && !(makeWritable(temporary) && isPrivate(dirname(temporary)))) {
      throw new SextantError(`"${dirname(home)}" cannot be written; set SEXTANT_HOME to a folder that can`);
    }
    const name = prefixFor(home) + suffixFor(id);
    this.#folder = join(dirname(isAtHome ? home : temporary), FOLDER, name);
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    this.#locks = new Locks(join(this.#folder, STATE));
  }

  close(): void {
    this.#locks.close();
  }

  /** A state that a crash has cut short counts as none. */
  recall(): Memory | undefined {
    try {
      return JSON.parse(this.get(STATE)!);
    } catch {
      return undefined;
    }
  }

  remember(memory: Memory): void {
    this.set(STATE, JSON.stringify(memory));
  }

  noteEdit(root: string): void {
    if (!this.has(EDITED)) this.set(EDITED, root);
  }

  /** Deletes the texts that `memory` no longer needs, and the conversations that ended long ago. */
  tidy({ start, last, marks }: Memory): void {
    const needed = new Set([start, last, ...marks].flat().map(([, hash]) => hash));
    for (const name of readdirSync(this.#folder)) {
      if (TEXT_NAME.test(name) && !needed.has(name)) rmSync(join(this.#folder, name));
    }
    forget(dirname(this.#folder), (folder) => {
      return Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > KEPT_MS;
    });
  }

  has(hash: string): boolean {
    return existsSync(join(this.#folder, hash));
  }

  get(hash: string): string | undefined {
    return this.has(hash) ? readFileSync(join(this.#folder, hash), "utf8") : undefined;
  }

  set(hash: string, text: string): void {
    const draft = join(this.#folder, "draft.tmp");
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, join(this.#folder, hash));
  }
}

/** Deletes the conversations of the project whose index this is. */
export function forgetConversations(index: string): void {
  forget(join(dirname(index), FOLDER), (folder) => basename(folder).startsWith(prefixFor(index)));
}

/** The roots, still on the disk, in which a conversation has edited a file. One without an id is not told from others. */
export function projectsEditedIn(id: string): string[] {
  if (id === "") return [];
  const temporary = dirname(temporaryIndexPath(""));
  const homes = [sextantHome(), ...(existsSync(temporary) && isPrivate(temporary) ? [temporary] : [])];
  const suffix = suffixFor(id);
  return homes
    .flatMap((home) => foldersIn(join(home, FOLDER)))
    .flatMap((folder) => (folder.endsWith(suffix) && readOptional(join(folder, EDITED))) || [])
    .filter((root) => existsSync(root));
}

function suffixFor(id: string): string {
  return sha256(id).toString("hex", 0, 8);
}

function prefixFor(index: string): string {
  return `${basename(index, ".db")}-`;
}

function forget(all: string, isDue: (folder: string) => boolean): void {
  for (const folder of foldersIn(all).filter(isDue)) rmSync(folder, { recursive: true, force: true });
}

function foldersIn(all: string): string[] {
  return (existsSync(all) ? readdirSync(all) : []).flatMap((name) => (NAME.test(name) ? join(all, name) : []));
}
