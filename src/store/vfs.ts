/**
 * Gives WASM SQLite real files, through `node:fs`.
 *
 * Each connection gets a VFS of its own, which reaches only one database, its journal and its scratch files. So every
 * call knows whose lock it depends on, and no name inside a planted file can lead to another path. Knows no SQL.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import * as fs from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../base/errors.ts";
import { heartbeat, isReadOnlyError, Level, Locks } from "./locks.ts";
import { Code, type Sqlite } from "./sqlite.ts";
import type { Callback } from "./wasm-host.ts";
import { WriteBuffer } from "./write-buffer.ts";

/** The names that SQLite sees. */
export const DATABASE_NAME = "database";
const JOURNAL_NAME = `${DATABASE_NAME}-journal`;

const Open = { readOnly: 0x1, readWrite: 0x2, create: 0x4, mainDatabase: 0x100 } as const;
const POWERSAFE_OVERWRITE = 0x1000;
const CHANGE_COUNTER_OFFSET = 24;
/** The size of `sqlite3_vfs`, and the offset of its name. */
const VfsStruct = { size: 88, name: 16 } as const;
/** The members of `sqlite3_io_methods`, in order, with their parameters. */
const IO_METHODS = [
  ["xClose", "i"],
  ["xRead", "iiij"],
  ["xWrite", "iiij"],
  ["xTruncate", "ij"],
  ["xSync", "ii"],
  ["xFileSize", "ii"],
  ["xLock", "ii"],
  ["xUnlock", "ii"],
  ["xCheckReservedLock", "ii"],
  ["xFileControl", "iii"],
  ["xSectorSize", "i"],
  ["xDeviceCharacteristics", "i"],
] as const;
/** The members of `sqlite3_vfs` that are ours, with their parameters and the word at which each stands. */
const VFS_METHODS = [
  ["xOpen", "iiiii", 6],
  ["xDelete", "iii", 7],
  ["xAccess", "iiii", 8],
  ["xFullPathname", "iiii", 9],
  ["xRandomness", "iii", 14],
  ["xGetLastError", "iii", 17],
] as const;

interface OpenFile {
  vfs: Vfs;
  fd: number;
  /** A new journal's name must reach the disk before the database changes. */
  needsFolderSync: boolean;
}

/** By the addresses that SQLite passes. */
const systems = new Map<number, Vfs>();
const files = new Map<number, OpenFile>();
let installed: ReturnType<typeof install> | undefined;

export class Vfs {
  readonly name: string;
  readonly journal: string;
  readonly locks: Locks;
  readonly writes: WriteBuffer = new WriteBuffer(() => this.locks.confirm());
  readonly fd: number;
  readonly readOnly: boolean;
  /** The exception behind the last result code, which says more than the code does. */
  failure: unknown;
  readonly #sqlite: Sqlite;
  readonly #path: string;
  readonly #pointer: number;
  readonly #inode: bigint;
  /** The change counter when a transaction without flags began. SQLite also reads the header before any has. */
  #version: number | undefined;

  constructor(sqlite: Sqlite, path: string) {
    this.#sqlite = sqlite;
    this.#path = path;
    this.journal = `${path}-journal`;
    this.locks = new Locks(path);
    try {
      [this.fd, this.readOnly] = openDatabase(path, this.locks.readOnly);
    } catch (error) {
      this.locks.close();
      throw error;
    }
    this.#inode = fs.fstatSync(this.fd, { bigint: true }).ino;

    installed ??= install(sqlite);
    const pointer = sqlite.allocate(VfsStruct.size + 32);
    this.#pointer = pointer;
    this.name = `sextant-${pointer}`;
    sqlite.heap().copyWithin(pointer, installed.template, installed.template + VfsStruct.size);
    sqlite.heap().set(new TextEncoder().encode(`${this.name}\0`), pointer + VfsStruct.size);
    sqlite.view().setUint32(pointer + VfsStruct.name, pointer + VfsStruct.size, true);
    // As the default, since that is where SQLite seeds the checksums of its journals.
    sqlite.c.sqlite3_vfs_register(pointer, 1);
    systems.set(pointer, this);
  }

  /** Makes a connection wait for locks, and keep its own alive through a long statement that reads no file. */
  attach(connection: number): void {
    this.#sqlite.c.sqlite3_busy_handler(connection, installed!.onBusy, this.#pointer);
    this.#sqlite.c.sqlite3_progress_handler(connection, 100_000, installed!.onProgress, 0);
  }

  lock(level: number): boolean {
    if (level !== Level.shared) return this.locks.lock(level);
    // Locks and the journal go by path, so going on with an unlinked file would damage its successor.
    if (fs.lstatSync(this.#path, { bigint: true, throwIfNoEntry: false })?.ino !== this.#inode) {
      throw new Error("it was deleted or replaced while open");
    }
    if (!this.locks.readOnly) return this.locks.lock(level);
    this.#version = this.#readVersion();
    return this.locks.lock(level) && this.#version === this.#readVersion();
  }

  unlock(level: number): void {
    if (level === Level.none) this.writes.recover();
    this.locks.unlock(level);
  }

  /** Throws unless what was just read belongs to the transaction's snapshot. */
  checkRead(): void {
    this.locks.check();
    // With no flag we cannot hold a writer off, but can notice one: a commit writes the header first.
    if (this.#version !== undefined && this.#version !== this.#readVersion()) {
      throw Object.assign(new Error("another process changed it during a read"), { code: "EBUSY" });
    }
  }

  /** For a sort that outgrows memory. It loses its name at once, so nothing is left of it. */
  openScratch(): number {
    const path = `${this.#path}-sort`;
    fs.rmSync(path, { force: true });
    const fd = fs.openSync(path, "wx+", 0o600);
    fs.rmSync(path, { force: true });
    return fd;
  }

  close(): void {
    systems.delete(this.#pointer);
    this.#sqlite.c.sqlite3_vfs_unregister(this.#pointer);
    this.#sqlite.c.sqlite3_free(this.#pointer);
    this.locks.close();
    fs.closeSync(this.fd);
  }

  #readVersion(): number {
    const counter = Buffer.alloc(4);
    fs.readSync(this.fd, counter, 0, 4, CHANGE_COUNTER_OFFSET);
    return counter.readUInt32BE();
  }
}

export function resultCodeOf(error: unknown): number {
  const code = codeOf(error);
  return code === "ENOSPC" || code === "EDQUOT" ? Code.full : Code.io;
}

function openDatabase(path: string, readOnly: boolean): [fd: number, readOnly: boolean] {
  try {
    if (!readOnly) return [openPlainFile(path, fs.constants.O_RDWR | fs.constants.O_CREAT), false];
  } catch (error) {
    if (!isReadOnlyError(error) || !fs.existsSync(path)) throw error;
  }
  return [openPlainFile(path, fs.constants.O_RDONLY), true];
}

/** The path may lie in an untrusted repository, where a link could aim our writes at any of the user's files. */
function openPlainFile(path: string, flags: number): number {
  // Windows has no O_NOFOLLOW, and opening a pipe would hang.
  if (fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new Error(`"${path}" is a link or not a plain file`);
  }
  return fs.openSync(path, flags | (fs.constants.O_NOFOLLOW ?? 0), 0o600);
}

function syncFolder(path: string): void {
  let fd: number | undefined;
  try {
    fd = fs.openSync(dirname(path), "r");
    fs.fsyncSync(fd);
  } catch {
    // Windows and some file systems cannot, and native SQLite lets that pass too.
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

/** An exception must never unwind through SQLite's C frames, which would leave its state half changed. */
function guarded(vfs: Vfs, body: () => number | void): number {
  try {
    return body() ?? Code.ok;
  } catch (error) {
    vfs.failure ??= error;
    return resultCodeOf(error);
  }
}

function onFile<Args extends unknown[]>(body: (file: OpenFile, ...args: Args) => number | void, flushes = true) {
  return (pointer: number, ...args: Args): number => {
    const file = files.get(pointer);
    if (!file) return Code.io;
    return guarded(file.vfs, () => {
      if (flushes) file.vfs.writes.flush();
      return body(file, ...args);
    });
  };
}

function onVfs<Args extends unknown[]>(body: (vfs: Vfs, ...args: Args) => number | void) {
  return (pointer: number, ...args: Args): number => {
    const vfs = systems.get(pointer);
    if (!vfs) return Code.io;
    return guarded(vfs, () => {
      vfs.writes.flush();
      return body(vfs, ...args);
    });
  };
}

/** For what must happen even if the last writes fail. */
function flushing(vfs: Vfs, always: () => void): void {
  try {
    vfs.writes.flush();
  } finally {
    always();
  }
}

function fileMethods(sqlite: Sqlite) {
  const close = onFile(({ vfs, fd }) => flushing(vfs, () => fd === vfs.fd || fs.closeSync(fd)), false);
  return {
    xClose(pointer: number) {
      const code = close(pointer);
      files.delete(pointer);
      return code;
    },
    xRead: onFile(({ vfs, fd }, buffer: number, size: number, offset: bigint) => {
      const target = sqlite.heap().subarray(buffer, buffer + size);
      let done = 0;
      while (done < size) {
        const count = fs.readSync(fd, target, done, size - done, Number(offset) + done);
        if (count === 0) break;
        done += count;
      }
      vfs.checkRead();
      target.fill(0, done);
      return done < size ? Code.shortRead : Code.ok;
    }),
    xWrite: onFile(({ vfs, fd }, buffer: number, size: number, offset: bigint) => {
      vfs.writes.add(fd, sqlite.heap().subarray(buffer, buffer + size), Number(offset));
    }, false),
    xTruncate: onFile(({ vfs, fd }, size: bigint) => {
      vfs.locks.confirm();
      fs.ftruncateSync(fd, Number(size));
    }),
    xSync: onFile((file, _flags: number) => {
      fs.fdatasyncSync(file.fd);
      if (file.needsFolderSync) syncFolder(file.vfs.journal);
      file.needsFolderSync = false;
    }),
    xFileSize: onFile(({ fd }, out: number) => sqlite.view().setBigInt64(out, BigInt(fs.fstatSync(fd).size), true)),
    xLock: onFile(({ vfs }, level: number) => (vfs.lock(level) ? Code.ok : Code.busy)),
    xUnlock: onFile(({ vfs }, level: number) => flushing(vfs, () => vfs.unlock(level)), false),
    xCheckReservedLock: onFile(({ vfs }, out: number) => sqlite.view().setInt32(out, +vfs.locks.hasWriter(), true)),
    xFileControl: () => Code.notFound,
    xSectorSize: () => 4096,
    xDeviceCharacteristics: () => POWERSAFE_OVERWRITE,
  };
}

function vfsMethods(sqlite: Sqlite, methods: number) {
  const isJournal = (name: number) => sqlite.cString(name) === JOURNAL_NAME;
  return {
    xOpen: onVfs((vfs, name: number, file: number, flags: number, outFlags: number) => {
      // SQLite closes any file that has methods, even after a failed open.
      sqlite.view().setUint32(file, 0, true);
      const create = (flags & Open.create) !== 0;
      let granted = flags;
      if (flags & Open.mainDatabase && sqlite.cString(name) === DATABASE_NAME) {
        if (vfs.readOnly) granted = (flags & ~(Open.readWrite | Open.create)) | Open.readOnly;
        files.set(file, { vfs, fd: vfs.fd, needsFolderSync: false });
      } else if (isJournal(name)) {
        if (create) vfs.locks.confirm();
        const { O_RDONLY, O_RDWR, O_CREAT } = fs.constants;
        try {
          const fd = openPlainFile(vfs.journal, flags & Open.readOnly ? O_RDONLY : O_RDWR | (create ? O_CREAT : 0));
          files.set(file, { vfs, fd, needsFolderSync: create });
        } catch (error) {
          // A writer may roll back just as a reader looks at its journal. SQLite expects this code then.
          if (codeOf(error) === "ENOENT" && !create) return Code.cannotOpen;
          throw error;
        }
      } else if (name === 0) {
        files.set(file, { vfs, fd: vfs.openScratch(), needsFolderSync: false });
      } else {
        return Code.cannotOpen;
      }
      sqlite.view().setUint32(file, methods, true);
      if (outFlags) sqlite.view().setInt32(outFlags, granted, true);
      return Code.ok;
    }),
    xDelete: onVfs((vfs, name: number, _sync: number) => {
      if (!isJournal(name)) return;
      // Once our lock is gone, the journal may be another writer's.
      vfs.locks.confirm();
      try {
        fs.unlinkSync(vfs.journal);
      } catch (error) {
        if (codeOf(error) !== "ENOENT") throw error;
      }
    }),
    xAccess: onVfs((vfs, name: number, _flags: number, out: number) => {
      const exists = isJournal(name) && fs.lstatSync(vfs.journal, { throwIfNoEntry: false }) !== undefined;
      sqlite.view().setInt32(out, +exists, true);
    }),
    xFullPathname: onVfs((_vfs, name: number, size: number, out: number) => {
      const end = sqlite.heap().indexOf(0, name) + 1;
      if (end - name > size) return Code.cannotOpen;
      sqlite.heap().copyWithin(out, name, end);
      return Code.ok;
    }),
    xRandomness(_vfs: number, size: number, out: number) {
      sqlite.heap().set(crypto.getRandomValues(new Uint8Array(size)), out);
      return size;
    },
    xGetLastError: () => 0,
  };
}

/** Builds the method tables, once per thread. */
function install(sqlite: Sqlite): { template: number; onBusy: number; onProgress: number } {
  const io = sqlite.allocate(IO_METHODS.length * 4 + 4);
  const template = sqlite.allocate(VfsStruct.size);
  // Starting from the default VFS borrows its clock.
  const fallback = sqlite.c.sqlite3_vfs_find(0);
  sqlite.heap().copyWithin(template, fallback, fallback + VfsStruct.size);

  const [onFiles, onSystem] = [fileMethods(sqlite), vfsMethods(sqlite, io)];
  const wait = onVfs((vfs, attempt: number) => (vfs.locks.wait(attempt) ? Code.ok : Code.busy));
  const beat = (): number => {
    heartbeat();
    return 0;
  };
  const [onBusy, onProgress, ...methods] = sqlite.host.pointersTo([
    ["ii", (pointer: number, attempt: number) => +(wait(pointer, attempt) === Code.ok)],
    ["i", beat],
    ...IO_METHODS.map(([name, parameters]): Callback => [parameters, onFiles[name]]),
    ...VFS_METHODS.map(([name, parameters]): Callback => [parameters, onSystem[name]]),
  ]);
  const words = new Uint32Array(sqlite.heap().buffer);
  // Each starts with its version. The VFS goes on with the size of an open file, and the longest path.
  words.set([1, ...methods.splice(0, IO_METHODS.length)], io / 4);
  words.set([2, 8, 512], template / 4);
  for (const [index, [, , word]] of VFS_METHODS.entries()) words[template / 4 + word] = methods[index]!;
  return { template, onBusy: onBusy!, onProgress: onProgress! };
}
