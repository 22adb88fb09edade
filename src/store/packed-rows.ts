/**
 * Rows as two flat arrays. A worker makes them, a message carries them without making an object or a string, and
 * SQLite reads their text where it lies.
 *
 * @module
 */

export interface PackedRows {
  /** A letter for each column: `n` for a 32-bit integer, `t` for text. */
  columns: string;
  /** Row by row: each integer, and the length in bytes of each text. */
  cells: Int32Array;
  /** Those texts in UTF-8, one after another. */
  text: Uint8Array;
}

const encoder = new TextEncoder();

/** `values` are the rows' cells, row by row. */
export function packRows(columns: string, values: readonly (number | string)[]): PackedRows {
  const cells = new Int32Array(values.length);
  const texts: string[] = [];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    cells[at] = typeof value === "number" ? value : value.length;
    if (typeof value === "string") texts.push(value);
  }
  const joined = texts.join("");
  const text = encoder.encode(joined);
  if (text.length === joined.length) return { columns, cells, text };

  // Two halves of a surrogate pair, each at the edge of its own text, must not meet.
  const whole = texts.map((each) => each.toWellFormed());
  for (let at = 0, next = 0; at < values.length; at++) {
    if (typeof values[at] === "string") cells[at] = Buffer.byteLength(whole[next++]!);
  }
  return { columns, cells, text: encoder.encode(whole.join("")) };
}

export function rowCount(rows: PackedRows | undefined): number {
  return rows ? rows.cells.length / rows.columns.length : 0;
}
