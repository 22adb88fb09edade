/**
 * One connection to a SQLite file that other threads and processes may share: statements, transactions, the
 * indexing lease, and errors that a user can act on.
 *
 * Knows nothing of the schema. Statements are synchronous, and so is waiting for a lock.
 *
 * @module
 */
import { resolve } from "node:path";
import { codeOf, messageOf, SextantError } from "../base/errors.ts";
import { heartbeat, isReadOnlyError, LockLostError } from "./locks.ts";
import type { PackedRows } from "./packed-rows.ts";
import { Code, loadSqlite, type Sqlite, type SqlValue } from "./sqlite.ts";
import { DATABASE_NAME, resultCodeOf, Vfs } from "./vfs.ts";

export type { SqlValue };

const REMEDIES = {
  busy: "Another process is using it; try again.",
  corrupt: "Delete it and index again.",
  full: "Free some disk space and try again.",
  readonly: "Make it and its folder writable.",
  io: "Check the file and its folder, then run the command again.",
  other: "If this persists, delete it and index again.",
};
type Reason = keyof typeof REMEDIES;

const REASONS: Record<number, Reason> = {
  [Code.busy]: "busy",
  [Code.corrupt]: "corrupt",
  [Code.notADatabase]: "corrupt",
  // The VFS refuses only files that it never makes, so the header asks for a write-ahead log.
  [Code.cannotOpen]: "corrupt",
  [Code.full]: "full",
  [Code.readonly]: "readonly",
  [Code.perm]: "readonly",
  [Code.io]: "io",
};

export class DatabaseError extends SextantError {
  readonly reason: Reason;

  constructor(path: string, reason: Reason, cause: string) {
    super(
      path === IN_MEMORY
        ? `Cannot read the SQLite file: ${cause}.`
        : `Cannot use the database "${path}": ${cause}. ${REMEDIES[reason]}`,
    );
    this.reason = reason;
  }
}

const IN_MEMORY = ":memory:";
const READ_WRITE_CREATE = 0x6;
const FREE_ON_CLOSE_READ_ONLY = 0x5;
const RESET_DATABASE = 1009;
const MAX_STATEMENTS = 512;
// A writer that spills its cache takes the exclusive lock early, and shuts readers out until it commits.
const SETTINGS = "PRAGMA cache_spill=off; PRAGMA temp_store=memory; PRAGMA trusted_schema=off";
/** These read the schema, so they wait for the first statement: opening must succeed on a corrupt file. */
const LATE_SETTINGS = "PRAGMA synchronous=normal; PRAGMA cache_size=-16384";

interface Statement {
  pointer: number;
  parameters: number;
  running: boolean;
}

export class Database {
  readonly path: string;
  readonly #sqlite: Sqlite;
  readonly #vfs: Vfs | undefined;
  readonly #statements = new Map<string, Statement>();
  #connection: number;
  #configured = false;
  #inTransaction = false;
  #running = 0;

  /** Creates the file if it is missing. A corrupt file opens, and fails its first statement. */
  static open(path: string): Database {
    const sqlite = loadSqlite();
    let vfs: Vfs;
    try {
      vfs = new Vfs(sqlite, resolve(path));
    } catch (error) {
      throw systemError(path, error);
    }
    return new Database(sqlite, path, vfs);
  }

  /** A read-only copy, in memory, of a SQLite file's contents. */
  static fromBytes(bytes: Uint8Array): Database {
    const sqlite = loadSqlite();
    const database = new Database(sqlite, IN_MEMORY, undefined);
    try {
      const copy = sqlite.copy(bytes);
      // Memory cannot have a write-ahead log, and only these two header bytes ask for one.
      if (bytes[18] === 2 && bytes[19] === 2) sqlite.heap().fill(1, copy + 18, copy + 20);
      const size = BigInt(bytes.length);
      const code = sqlite.withCString("main", (schema) =>
        sqlite.c.sqlite3_deserialize(database.#connection, schema, copy, size, size, FREE_ON_CLOSE_READ_ONLY),
      );
      if (code !== Code.ok) throw database.#error(code);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }

  private constructor(sqlite: Sqlite, path: string, vfs: Vfs | undefined) {
    this.path = path;
    this.#sqlite = sqlite;
    this.#vfs = vfs;
    const code = sqlite.withCString(vfs ? DATABASE_NAME : IN_MEMORY, (name) =>
      sqlite.withCString(vfs?.name ?? "memdb", (vfsName) =>
        sqlite.c.sqlite3_open_v2(name, sqlite.out, READ_WRITE_CREATE, vfsName),
      ),
    );
    this.#connection = sqlite.view().getUint32(sqlite.out, true);
    try {
      if (code !== Code.ok) throw this.#error(code);
      vfs?.attach(this.#connection);
      this.#script(SETTINGS);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Runs a script of any number of statements. */
  exec(sql: string): void {
    this.#ready();
    this.#script(sql);
  }

  run(sql: string, ...args: SqlValue[]): void {
    this.#execute(sql, args);
  }

  /** Runs an insert for each row, inside `write`. Its first parameter is an id, which counts up from `firstId`. */
  insertAll(sql: string, firstId: number, rows: PackedRows): void {
    this.#ready();
    const { pointer } = this.#statement(sql);
    const code = this.#sqlite.insertAll(pointer, firstId, rows);
    const error = code === Code.done ? undefined : this.#error(code);
    this.#sqlite.c.sqlite3_reset(pointer);
    if (error) throw error;
  }

  all<Row extends SqlValue[]>(sql: string, ...args: SqlValue[]): Row[] {
    const rows: Row[] = [];
    this.#execute(sql, args, (row) => rows.push(row as Row));
    return rows;
  }

  get<Row extends SqlValue[]>(sql: string, ...args: SqlValue[]): Row | undefined {
    let first: SqlValue[] | undefined;
    this.#execute(sql, args, (row) => (first = row), 1);
    return first as Row | undefined;
  }

  value<T extends SqlValue>(sql: string, ...args: SqlValue[]): T | undefined {
    return this.get<[T]>(sql, ...args)?.[0];
  }

  /** Streams rows. `visit` may run other statements, and this one too. */
  each<Row extends SqlValue[]>(sql: string, args: SqlValue[], visit: (row: Row) => void): void {
    this.#execute(sql, args, visit as (row: SqlValue[]) => void);
  }

  /** Runs a synchronous body on one snapshot. */
  read<T>(body: () => T): T {
    return this.#transaction("BEGIN", body);
  }

  /**
   * Runs a synchronous body as one transaction, or as part of the enclosing one. Begun inside `read` or `each`, it
   * cannot wait for another writer, which is waiting for that snapshot to end, and fails as busy instead.
   */
  write<T>(body: () => T): T {
    return this.#transaction("BEGIN IMMEDIATE", body);
  }

  /** The same, but never inside another, for a body that may sort more rows than memory holds. */
  writeLarge(body: () => void): void {
    this.#assertIdle("sort");
    this.exec("PRAGMA temp_store=file");
    try {
      this.write(body);
    } finally {
      this.exec("PRAGMA temp_store=memory");
    }
  }

  /** Runs a synchronous body whose statements fail as busy where they would wait for a lock. */
  withoutWaiting<T>(body: () => T): T {
    const locks = this.#vfs?.locks ?? { mayWait: false };
    locks.mayWait = false;
    try {
      return body();
    } finally {
      locks.mayWait = true;
    }
  }

  /** Empties the database in place, however damaged it is. */
  reset(): void {
    this.#assertIdle("reset");
    const { c } = this.#sqlite;
    this.#finalizeAll();
    this.#script("PRAGMA writable_schema=reset");
    c.sqlite3__wasm_db_config_ip(this.#connection, RESET_DATABASE, 1, 0);
    try {
      // With that option any write starts from an empty file. The usual VACUUM would count schema versions from one
      // again, and a connection that met its old number would go on using its old schema's pages.
      this.#script(`PRAGMA schema_version=${1 + Math.floor(Math.random() * 2 ** 30)}`);
    } finally {
      c.sqlite3__wasm_db_config_ip(this.#connection, RESET_DATABASE, 0, 0);
      this.#script("PRAGMA writable_schema=reset");
    }
    this.exec("VACUUM");
  }

  /** Waits for the one indexing lease, and resolves to its release. Writes fail if the lease is taken away. */
  async lease(): Promise<() => void> {
    for (;;) {
      const release = this.tryLease();
      if (release) return release;
      await new Promise((wake) => setTimeout(wake, 20 + Math.random() * 40));
    }
  }

  tryLease(): (() => void) | undefined {
    this.#assertOpen();
    if (!this.#vfs || this.#vfs.readOnly) throw new DatabaseError(this.path, "readonly", "it is read-only");
    try {
      return this.#vfs.locks.tryLease();
    } catch (error) {
      throw systemError(this.path, error);
    }
  }

  close(): void {
    if (!this.#connection) return;
    this.#assertIdle("close");
    this.#finalizeAll();
    this.#sqlite.c.sqlite3_close_v2(this.#connection);
    this.#connection = 0;
    this.#vfs?.close();
  }

  #transaction<T>(begin: string, body: () => T): T {
    if (this.#inTransaction) return body();
    this.run(begin);
    this.#inTransaction = true;
    try {
      const result = body();
      this.run("COMMIT");
      return result;
    } catch (error) {
      try {
        this.#script("ROLLBACK");
      } catch {
        // SQLite has rolled back already, or left a journal from which the next reader will.
      }
      throw error;
    } finally {
      this.#inTransaction = false;
    }
  }

  #execute(sql: string, args: SqlValue[], visit?: (row: SqlValue[]) => unknown, limit = -1): void {
    this.#ready();
    const sqlite = this.#sqlite;
    const { c } = sqlite;
    const statement = this.#statement(sql);
    const { pointer } = statement;
    let code: number = Code.ok;
    statement.running = true;
    this.#running++;
    try {
      if (args.length !== statement.parameters) {
        throw new TypeError(`Expected ${statement.parameters} SQL arguments, not ${args.length}: ${sql}`);
      }
      for (let index = 0; index < args.length; index++) {
        code = sqlite.bind(pointer, index + 1, args[index]!);
        if (code !== Code.ok) throw this.#error(code);
      }
      for (let rows = 0; rows !== limit; rows++) {
        code = c.sqlite3_step(pointer);
        this.#vfs?.locks.stopWaiting();
        if (code === Code.done) break;
        if (code !== Code.row) throw this.#error(code);
        visit?.(sqlite.row(pointer));
        heartbeat();
      }
    } finally {
      // A write that returns rows and is left early commits here, so this can fail too.
      code = c.sqlite3_reset(pointer);
      statement.running = false;
      this.#running--;
      if (this.#statements.get(sql) !== statement) c.sqlite3_finalize(pointer);
    }
    this.#settle(code);
  }

  #statement(sql: string): Statement {
    const cached = this.#statements.get(sql);
    if (cached && !cached.running) return cached;
    const statement = this.#prepare(sql);
    if (cached) return statement;
    if (this.#statements.size >= MAX_STATEMENTS) this.#finalizeAll();
    this.#statements.set(sql, statement);
    return statement;
  }

  #prepare(sql: string): Statement {
    const sqlite = this.#sqlite;
    const { c, out } = sqlite;
    return sqlite.withCString(sql, (text) => {
      const code = c.sqlite3_prepare_v2(this.#connection, text, -1, out, out + 4);
      this.#vfs?.locks.stopWaiting();
      if (code !== Code.ok) throw this.#error(code);
      const pointer = sqlite.view().getUint32(out, true);
      const rest = sqlite.cString(sqlite.view().getUint32(out + 4, true));
      if (!pointer || rest.replace(/--.*/g, "").trim()) {
        c.sqlite3_finalize(pointer);
        throw new TypeError(`Expected one SQL statement: ${sql}`);
      }
      return { pointer, parameters: c.sqlite3_bind_parameter_count(pointer), running: false };
    });
  }

  /** A running statement, once out of the cache, is finalized when it ends. */
  #finalizeAll(): void {
    for (const { pointer, running } of this.#statements.values()) {
      if (!running) this.#sqlite.c.sqlite3_finalize(pointer);
    }
    this.#statements.clear();
  }

  #script(sql: string): void {
    if (this.#vfs) this.#vfs.failure = undefined;
    const code = this.#sqlite.withCString(sql, (text) => this.#sqlite.c.sqlite3_exec(this.#connection, text, 0, 0, 0));
    this.#vfs?.locks.stopWaiting();
    this.#settle(code);
  }

  #ready(): void {
    this.#assertOpen();
    // Some errors roll the transaction back. A body that caught one must not go on to commit statement by statement.
    if (this.#inTransaction && this.#sqlite.c.sqlite3_get_autocommit(this.#connection)) {
      throw new DatabaseError(this.path, "other", "an earlier error ended the transaction");
    }
    if (!this.#configured) {
      this.#script(LATE_SETTINGS);
      this.#configured = true;
    }
    if (this.#vfs) this.#vfs.failure = undefined;
    heartbeat();
  }

  /** SQLite ignores a failed unlock, which is where a read learns that its lock did not last. */
  #settle(code: number): void {
    if (code !== Code.ok || this.#vfs?.failure instanceof LockLostError) throw this.#error(code);
  }

  #error(code: number): DatabaseError {
    if (this.#vfs?.failure) return systemError(this.path, this.#vfs.failure);
    const cause = this.#sqlite.cString(this.#sqlite.c.sqlite3_errmsg(this.#connection));
    // These get only the generic code. Tables also vanish for a moment while another process mends the file.
    const reason = /^(unsupported file format|no such table)/.test(cause)
      ? "corrupt"
      : (REASONS[code & 0xff] ?? "other");
    return new DatabaseError(this.path, reason, cause);
  }

  #assertOpen(): void {
    if (!this.#connection) throw new Error(`The database "${this.path}" is closed`);
  }

  #assertIdle(action: string): void {
    this.#assertOpen();
    if (this.#inTransaction || this.#running) throw new Error(`Cannot ${action} a database in the middle of its work`);
  }
}

function systemError(path: string, error: unknown): DatabaseError {
  let reason = REASONS[resultCodeOf(error)] ?? "io";
  if (error instanceof LockLostError || codeOf(error) === "EBUSY") reason = "busy";
  else if (isReadOnlyError(error)) reason = "readonly";
  return new DatabaseError(path, reason, messageOf(error));
}
