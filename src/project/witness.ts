/**
 * Spares a server's scans their system calls: an entry that was watched before its stamp was read, and has raised no
 * event since, still has that stamp. Whatever it cannot vouch for, the scan stats as ever.
 *
 * Each file has a watch of its own, since a write through another hard link tells the folder nothing.
 *
 * @module
 */
import { lstatSync, statSync } from "node:fs";
import { EventQueue, mountTable, raisesEvents, spareWatches } from "./inotify.ts";
import type { Entry } from "./listings.ts";
import type { StampSource } from "./scan.ts";
import { isRacy, type Stamp, sameStamp, stampOf } from "./stamp.ts";

/** Fewer entries are swept in about 5 ms. */
const MIN_ENTRIES = 3000;
/** A project may grow by this many entries before the user's share of watches is looked at again. */
const HEADROOM = 500;
/** A memory mapping raises its event only once it is closed, so no stamp is trusted for longer than this. */
const TRUST_MS = 60_000;
const RETRY_MS = 300_000;

interface Watch {
  id: number;
  path: string;
  isFolder: boolean;
  /** Its folder's. Once another folder has taken that one's place, this path leads elsewhere too. */
  above: Watch | undefined;
  /** Undefined after an event. */
  stamp: Stamp | undefined;
  /** The last scan that asked for it. */
  scan: number;
}

export class Witness implements StampSource {
  readonly #root: string;
  readonly #fallback: StampSource | undefined;
  readonly #byPath = new Map<string, Watch>();
  /** Hard links share a number. */
  readonly #byId = new Map<number, Watch[]>();
  #queue: EventQueue | undefined;
  #top: Watch | undefined;
  #surroundings = "";
  #scan = 0;
  #asked = 0;
  #used = 0;
  #allowance = 0;
  #hasClaimed = false;
  #trusts = false;
  #checkedAt = 0;
  #retryAt = 0;

  /** `fallback` serves while nothing is watched. */
  constructor(root: string, fallback?: StampSource) {
    this.#root = root;
    this.#fallback = fallback;
  }

  begin(): void {
    try {
      if (this.#queue && this.#surroundings !== this.#readSurroundings()) this.#release();
      if (this.#asked >= MIN_ENTRIES && this.#asked > this.#allowance && Date.now() >= this.#retryAt) this.#claim();
      this.#trusts = Math.abs(Date.now() - this.#checkedAt) < TRUST_MS;
      if (!this.#queue?.drain((id, name) => this.#hear(id, name))) this.#trusts = false;
    } catch {
      this.#retreat();
    }
    this.#scan++;
    this.#asked = this.#used = 0;
    if (!this.#trusts) this.#checkedAt = 0;
    if (!this.#queue) this.#fallback?.begin();
  }

  stampOf(entry: Entry): Stamp | undefined {
    this.#asked++;
    if (!this.#queue) return this.#fallback?.stampOf(entry);
    const above = entry.parent!.parent ? this.#byPath.get(entry.parent!.absolute) : this.#top;
    if (!above) return undefined;
    let watch = this.#byPath.get(entry.absolute);
    const isSound = watch?.stamp && watch.above === above && watch.isFolder === entry.isFolder;
    if (!isSound || !(this.#trusts || isSame(watch!.stamp!, readStamp(entry))))
      watch = this.#renew(entry, above, watch);
    if (!watch) return undefined;
    watch.scan = this.#scan;
    this.#used++;
    return watch.stamp;
  }

  end(): void {
    this.#checkedAt ||= Date.now();
    if (this.#used < this.#byPath.size) {
      for (const watch of this.#byPath.values()) if (watch.scan !== this.#scan) this.#drop(watch);
    }
    // Servers that start together all saw the same watches free.
    if (this.#hasClaimed && spareWatches() < 0) this.#retreat();
    this.#hasClaimed = false;
  }

  close(): void {
    this.#release();
    this.#fallback?.close();
  }

  /** What can change all paths at once, and raise no event. */
  #readSurroundings(): string {
    const { dev, ino, birthtimeMs } = statSync(this.#root);
    return `${dev} ${ino} ${birthtimeMs}\n${mountTable()}`;
  }

  /** Throws if the project cannot be watched. */
  #claim(): void {
    this.#allowance = this.#asked + HEADROOM;
    this.#hasClaimed = true;
    if (spareWatches() < this.#allowance - this.#byId.size) throw new Error("Too few watches are free");
    if (this.#queue) return;
    this.#surroundings = this.#readSurroundings();
    if (!raisesEvents(this.#root, mountTable())) throw new Error("A file system may raise no events");
    this.#queue = new EventQueue();
    const id = this.#queue.watch(`${this.#root}/`, true);
    if (id === undefined) throw new Error("The root cannot be watched");
    this.#top = {
      id,
      path: this.#root.replace(/\/$/, ""),
      isFolder: true,
      above: undefined,
      stamp: undefined,
      scan: 0,
    };
    this.#byId.set(id, [this.#top]);
  }

  #hear(id: number, name: string): void {
    for (const watch of this.#byId.get(id) ?? []) {
      watch.stamp = undefined;
      // A folder's own place and permissions decide where the paths below it lead, and no file there hears of them.
      if (watch.isFolder && !name) this.#trusts = false;
      // A folder that is deleted while in use says nothing itself.
      const inner = name && this.#byPath.get(`${watch.path}/${name}`);
      if (inner) inner.stamp = undefined;
    }
  }

  /** Watches an entry, and then reads its stamp, so that no change falls between the two. */
  #renew(entry: Entry, above: Watch, last: Watch | undefined): Watch | undefined {
    const { absolute: path, isFolder } = entry;
    const id = last || this.#byId.size < this.#allowance ? this.#queue!.watch(path, isFolder) : undefined;
    let watch = last;
    if (!last || last.id !== id || last.above !== above || last.isFolder !== isFolder) {
      watch = id === undefined ? undefined : { id, path, isFolder, above, stamp: undefined, scan: 0 };
      if (watch) this.#byId.set(watch.id, [...(this.#byId.get(watch.id) ?? []), watch]);
      if (last) this.#drop(last);
      if (watch) this.#byPath.set(path, watch);
    }
    const stamp = watch && readStamp(entry);
    // After lost events only its stamp can show that a path leads to the same inode.
    if (watch) watch.stamp = stamp && !isRacy(stamp, Date.now()) ? stamp : undefined;
    return watch;
  }

  #drop(watch: Watch): void {
    this.#byPath.delete(watch.path);
    const others = this.#byId.get(watch.id)!.filter((other) => other !== watch);
    if (others.length > 0) this.#byId.set(watch.id, others);
    else {
      this.#byId.delete(watch.id);
      this.#queue!.unwatch(watch.id);
    }
  }

  #retreat(): void {
    this.#release();
    this.#retryAt = Date.now() + RETRY_MS;
  }

  #release(): void {
    this.#queue?.close();
    this.#queue = undefined;
    this.#byPath.clear();
    this.#byId.clear();
    this.#allowance = 0;
    this.#hasClaimed = false;
  }
}

/** Undefined unless the entry is what it was listed as: a folder, or a regular file. */
function readStamp({ absolute, isFolder }: Entry): Stamp | undefined {
  try {
    const stats = lstatSync(absolute);
    return (isFolder ? stats.isDirectory() : stats.isFile()) ? stampOf(stats) : undefined;
  } catch {
    // The scan meets the same fault, and knows what it means.
    return undefined;
  }
}

function isSame(stamp: Stamp, now: Stamp | undefined): boolean {
  return now !== undefined && sameStamp(stamp, now);
}
