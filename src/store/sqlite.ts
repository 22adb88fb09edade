/**
 * Loads WASM SQLite, once per thread, and carries values across its boundary.
 *
 * Calls the raw exports, since the package's wrappers make an insert five times slower. Knows nothing of files,
 * locks or transactions.
 *
 * @module
 */
import type { PackedRows } from "./packed-rows.ts";
import { WasmHost } from "./wasm-host.ts";

export type SqlValue = number | string | Uint8Array | null;

export const Code = {
  ok: 0,
  perm: 3,
  busy: 5,
  readonly: 8,
  io: 10,
  corrupt: 11,
  notFound: 12,
  full: 13,
  cannotOpen: 14,
  notADatabase: 26,
  row: 100,
  done: 101,
  shortRead: 522,
} as const;

const Type = { integer: 1, float: 2, text: 3, blob: 4 } as const;
/** Tells SQLite to copy a bound value, which frees the scratch buffer for the next one. */
const TRANSIENT = -1;
const STATIC = 0;
const SCRATCH_BYTES = 1 << 18;
/** Up to this length, copying ASCII by hand beats making a view and calling the encoder. */
const SHORT_TEXT = 48;

type FunctionName =
  | `bind_${"blob" | "double" | "int" | "int64" | "null" | "parameter_count" | "text"}`
  | `column_${"blob" | "bytes" | "double" | "text" | "type"}`
  | `vfs_${"find" | "register" | "unregister"}`
  | "_wasm_db_config_ip"
  | "busy_handler"
  | "close_v2"
  | "data_count"
  | "deserialize"
  | "errmsg"
  | "exec"
  | "finalize"
  | "free"
  | "get_autocommit"
  | "malloc"
  | "open_v2"
  | "prepare_v2"
  | "progress_handler"
  | "reset"
  | "step";
type Exports = Record<`sqlite3_${FunctionName}`, (...args: (number | bigint)[]) => number>;

const encoder = new TextEncoder();
// Without `ignoreBOM` the decoder drops a leading U+FEFF.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Sqlite {
  readonly host: WasmHost = new WasmHost();
  readonly c: Exports = this.host.exports as Exports;
  /** Room for two results that C returns through pointers. */
  readonly out: number;
  readonly #scratch: number;
  #heap: Uint8Array = new Uint8Array();

  constructor() {
    this.out = this.allocate(8);
    this.#scratch = this.allocate(SCRATCH_BYTES);
  }

  /** Valid until the next call into SQLite: memory that grows detaches its old views. */
  heap(): Uint8Array {
    if (this.#heap.length === 0) this.#heap = new Uint8Array(this.host.memory.buffer);
    return this.#heap;
  }

  view(): DataView {
    return new DataView(this.heap().buffer);
  }

  allocate(size: number): number {
    const pointer = size < 2 ** 31 ? this.c.sqlite3_malloc(Math.max(size, 1)) : 0;
    if (!pointer) throw new RangeError(`SQLite cannot allocate ${size} bytes`);
    return pointer;
  }

  /** A copy in SQLite's memory, which the caller frees. */
  copy(bytes: Uint8Array): number {
    const pointer = this.allocate(bytes.length);
    this.heap().set(bytes, pointer);
    return pointer;
  }

  withCString<T>(text: string, use: (pointer: number) => T): T {
    const pointer = this.copy(encoder.encode(`${text}\0`));
    try {
      return use(pointer);
    } finally {
      this.c.sqlite3_free(pointer);
    }
  }

  cString(pointer: number): string {
    const heap = this.heap();
    return pointer ? decoder.decode(heap.subarray(pointer, heap.indexOf(0, pointer))) : "";
  }

  /** Returns a result code. */
  bind(statement: number, index: number, value: SqlValue): number {
    const { c } = this;
    if (typeof value === "number") {
      if ((value | 0) === value) return c.sqlite3_bind_int(statement, index, value);
      if (Number.isSafeInteger(value)) return c.sqlite3_bind_int64(statement, index, BigInt(value));
      return c.sqlite3_bind_double(statement, index, value);
    }
    if (value === null) return c.sqlite3_bind_null(statement, index);
    if (typeof value === "string") {
      // A UTF-16 unit takes at most three bytes.
      if (value.length * 3 > SCRATCH_BYTES) {
        return this.#bindBytes(c.sqlite3_bind_text, statement, index, encoder.encode(value));
      }
      return c.sqlite3_bind_text(statement, index, this.#scratch, this.#encode(value), TRANSIENT);
    }
    if (value instanceof Uint8Array) return this.#bindBytes(c.sqlite3_bind_blob, statement, index, value);
    throw new TypeError(`Cannot bind ${typeof value} to SQL parameter ${index}`);
  }

  /**
   * Runs an insert for each row, with `firstId` and those after it as its first parameter. Returns a result code.
   * The statement must be bound anew before its next use.
   */
  insertAll(statement: number, firstId: number, { columns, cells, text }: PackedRows): number {
    const { c } = this;
    const start = this.copy(text);
    let code: number = Code.done;
    for (let at = 0, id = firstId, next = start; at < cells.length && code === Code.done; id++) {
      c.sqlite3_reset(statement);
      c.sqlite3_bind_double(statement, 1, id);
      for (let column = 0; column < columns.length; column++) {
        const cell = cells[at++]!;
        if (columns[column] === "n") c.sqlite3_bind_int(statement, column + 2, cell);
        else {
          c.sqlite3_bind_text(statement, column + 2, next, cell, STATIC);
          next += cell;
        }
      }
      code = c.sqlite3_step(statement);
    }
    c.sqlite3_free(start);
    return code;
  }

  row(statement: number): SqlValue[] {
    const row: SqlValue[] = [];
    const count = this.c.sqlite3_data_count(statement);
    for (let index = 0; index < count; index++) row.push(this.#column(statement, index));
    return row;
  }

  #bindBytes(bind: Exports["sqlite3_bind_blob"], statement: number, index: number, bytes: Uint8Array): number {
    const pointer = bytes.length > SCRATCH_BYTES ? this.allocate(bytes.length) : this.#scratch;
    this.heap().set(bytes, pointer);
    const code = bind(statement, index, pointer, bytes.length, TRANSIENT);
    if (pointer !== this.#scratch) this.c.sqlite3_free(pointer);
    return code;
  }

  /** Puts text in the scratch buffer, and returns its length in bytes. */
  #encode(text: string): number {
    const heap = this.heap();
    const start = this.#scratch;
    if (text.length <= SHORT_TEXT) {
      let at = 0;
      for (; at < text.length && text.charCodeAt(at) < 0x80; at++) heap[start + at] = text.charCodeAt(at);
      if (at === text.length) return at;
    }
    return encoder.encodeInto(text, heap.subarray(start, start + SCRATCH_BYTES)).written;
  }

  #column(statement: number, index: number): SqlValue {
    const { c } = this;
    const type = c.sqlite3_column_type(statement, index);
    // A double holds every safe integer, and costs no BigInt.
    if (type === Type.integer || type === Type.float) return c.sqlite3_column_double(statement, index);
    if (type !== Type.text && type !== Type.blob) return null;
    const start = (type === Type.text ? c.sqlite3_column_text : c.sqlite3_column_blob)(statement, index);
    const end = start + c.sqlite3_column_bytes(statement, index);
    return type === Type.text ? decoder.decode(this.heap().subarray(start, end)) : this.heap().slice(start, end);
  }
}

let loaded: Sqlite | undefined;

export function loadSqlite(): Sqlite {
  loaded ??= new Sqlite();
  return loaded;
}
