/**
 * Linux's queue of file events, where it can be relied on, and how many watches there are to spare.
 *
 * `fs.watch` will not do: it hands events over later, and leaves out the closing of a file, which is all that a write
 * through a memory mapping raises. The queue itself holds a change's event by the time its system call returns.
 *
 * @module
 */
import { closeSync, constants, readdirSync, readFileSync, readlinkSync, readSync, statfsSync } from "node:fs";
import { codeOf } from "../base/errors.ts";
import { systemCalls } from "../base/runtime.ts";
import { within } from "./disk.ts";

/** From inotify(7). */
const IN = {
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  MOVED_FROM: 0x40,
  MOVED_TO: 0x80,
  CREATE: 0x100,
  DELETE: 0x200,
  DELETE_SELF: 0x400,
  MOVE_SELF: 0x800,
  DONT_FOLLOW: 0x2000000,
  CLOEXEC: 0x80000,
};
const OF_EITHER = IN.ATTRIB | IN.DELETE_SELF | IN.MOVE_SELF | IN.DONT_FOLLOW;
const OF_FILE = OF_EITHER | IN.MODIFY | IN.CLOSE_WRITE;
const OF_FOLDER = OF_EITHER | IN.CREATE | IN.DELETE | IN.MOVED_FROM | IN.MOVED_TO;
const HEADER_BYTES = 16;
/** What an event has for its watch once the queue is full. */
const OVERFLOW = -1;

/** ext2 to ext4, XFS, Btrfs, F2FS, tmpfs and overlays. Others can change without this kernel's knowledge. */
const LOCAL_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x01021994, 0x794c7630]);

const SIGNATURES = {
  inotify_init1: { args: ["i32"], returns: "i32" },
  inotify_add_watch: { args: ["i32", "ptr", "u32"], returns: "i32" },
  inotify_rm_watch: { args: ["i32", "i32"], returns: "i32" },
};

export class EventQueue {
  readonly #calls = systemCalls(SIGNATURES);
  readonly #buffer = Buffer.alloc(64 * 1024);
  readonly #fd = this.#calls.inotify_init1(constants.O_NONBLOCK | IN.CLOEXEC);

  /** Throws where the system gives none. */
  constructor() {
    if (this.#fd < 0) throw new Error("The system has no queue of file events to spare");
  }

  /** The watch's number, which is the same for as long as the path leads to the same inode; undefined if refused. */
  watch(path: string, isFolder: boolean): number | undefined {
    const id = this.#calls.inotify_add_watch(this.#fd, Buffer.from(`${path}\0`), isFolder ? OF_FOLDER : OF_FILE);
    return id < 0 ? undefined : id;
  }

  unwatch(id: number): void {
    this.#calls.inotify_rm_watch(this.#fd, id);
  }

  /** Hands over every event so far, with a name if it is about an entry of a folder. False if some were lost. */
  drain(hear: (id: number, name: string) => void): boolean {
    const buffer = this.#buffer;
    let isWhole = true;
    for (let length = this.#read(); length > 0; length = this.#read()) {
      for (let at = 0; at < length; ) {
        const id = buffer.readInt32LE(at);
        const start = at + HEADER_BYTES;
        at = start + buffer.readUInt32LE(start - 4);
        if (id === OVERFLOW) isWhole = false;
        else hear(id, at > start ? buffer.toString("utf8", start, buffer.indexOf(0, start)) : "");
      }
    }
    return isWhole;
  }

  close(): void {
    closeSync(this.#fd);
  }

  #read(): number {
    try {
      return readSync(this.#fd, this.#buffer);
    } catch (error) {
      if (codeOf(error) === "EAGAIN") return 0;
      throw error;
    }
  }
}

export function mountTable(): string {
  return readFileSync("/proc/self/mountinfo", "utf8");
}

/** Whether the root, and all that is mounted in it, raises an event for each write. */
export function raisesEvents(root: string, mounts: string): boolean {
  const unescaped = (field: string): string =>
    field.replace(/\\(\d{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
  const points = mounts.split("\n").flatMap((line) => (line ? unescaped(line.split(" ")[4]!) : []));
  const inner = points.filter((point) => within(root, point));
  return [root, ...inner].every((path) => LOCAL_SYSTEMS.has(statfsSync(path).type >>> 0));
}

/** How many more watches would still leave half of the user's limit free, whoever holds the rest. */
export function spareWatches(): number {
  let held = 0;
  for (const pid of readdirSync("/proc").filter(Number)) {
    for (const fd of unlessGone(() => readdirSync(`/proc/${pid}/fd`)) ?? []) {
      if (unlessGone(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) !== "anon_inode:inotify") continue;
      held += unlessGone(() => readFileSync(`/proc/${pid}/fdinfo/${fd}`, "latin1").match(/^inotify/gm))?.length ?? 0;
    }
  }
  return Number(readFileSync("/proc/sys/fs/inotify/max_user_watches", "utf8")) / 2 - held;
}

/** Processes end, and other users' are closed to us. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
