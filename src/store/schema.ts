/** Creates an index's tables, and brings an older index to the current format in place. */
import { closeSync, openSync, readSync } from "node:fs";
import { asset } from "../assets.ts";
import { codeOf, SextantError } from "../base/errors.ts";
import { type Database, DatabaseError } from "./database.ts";
import { writeMeta } from "./meta.ts";
import { FIRST_FORMAT, MIGRATIONS } from "./migrations.ts";

/** "SXTN", in the header of every index. */
const APPLICATION_ID = 0x5358544e;

export const FORMAT_VERSION: number = FIRST_FORMAT + MIGRATIONS.length;

export function formatOf(db: Database): number {
  const version = db.value<number>("PRAGMA user_version") ?? 0;
  if (version > FORMAT_VERSION) throw newerIndex(db);
  return version;
}

export function newerIndex(db: Database): SextantError {
  return new SextantError(`Cannot use the index "${db.path}": a newer Sextant wrote it; upgrade this one`);
}

export function prepareSchema(db: Database, root: string): void {
  if (formatOf(db) === FORMAT_VERSION) return;
  db.write(() => {
    // Another process may have done it while this one waited for the lock.
    const version = formatOf(db);
    if (version === 0) {
      db.exec(asset("schema.sql").toString());
      writeMeta(db, "root", root);
    } else if (version < FIRST_FORMAT) {
      throw new SextantError(
        `Cannot use the index "${db.path}": no release of Sextant reads its format, ${version}; delete it and index again`,
      );
    } else for (const step of MIGRATIONS.slice(version - FIRST_FORMAT)) db.exec(step);
    db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}`);
  });
}

/** The statement that creates a table or an index. */
export function definitionOf(name: string): string {
  return new RegExp(`^CREATE (TABLE|INDEX) ${name} [^;]+`, "m").exec(asset("schema.sql").toString())![0];
}

/** Whether the index has all its tables and passes SQLite's own check. */
export function isSound(db: Database): boolean {
  const tables =
    asset("schema.sql")
      .toString()
      .match(/(?<=^CREATE TABLE )\w+/gm) ?? [];
  try {
    return db.read(
      () =>
        tables.every((name) => db.value("SELECT 1 FROM sqlite_schema WHERE name = ?", name)) &&
        db.value("PRAGMA integrity_check(1)") === "ok",
    );
  } catch (error) {
    if (error instanceof DatabaseError && error.reason === "busy") throw error;
    return false;
  }
}

/** Whether a file is missing, empty or an index. Reads the header itself, so that a stranger's file is never locked. */
export function mayHoldIndex(path: string): boolean {
  let fd: number;
  try {
    fd = openSync(path, "r");
  } catch (error) {
    return codeOf(error) === "ENOENT";
  }
  try {
    const header = Buffer.alloc(72);
    return readSync(fd, header, 0, header.length, 0) === 0 || header.readUInt32BE(68) === APPLICATION_ID;
  } catch {
    return false;
  } finally {
    closeSync(fd);
  }
}
