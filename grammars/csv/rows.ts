/** Reads the first rows of a delimited table. */
import type { Range } from "../../src/extract/node.ts";

export interface Cell extends Range {
  text: string;
  /** Its quote is never closed. */
  isUnclosed: boolean;
  /** It has text beside its quotes, which suggests another separator. */
  isRagged: boolean;
}
export type Row = Cell[];

const MAX_ROWS = 100;
const MAX_CHARS = 1_000_000;

/** Rows with nothing in them are left out. */
export function firstRows(whole: string, from: number, separator: string): Row[] {
  const text = whole.slice(0, MAX_CHARS);
  const rows: Row[] = [];
  let row: Row = [];
  for (let at = from; at <= text.length && rows.length < MAX_ROWS; at++) {
    const cell = readCell(text, at, separator);
    if (text.length < whole.length) cell.isUnclosed = false;
    row.push(cell);
    at = cell.end;
    if (text[at] === separator) continue;
    if (row.some((each) => each.text !== "")) rows.push(row);
    row = [];
  }
  return rows;
}

function readCell(text: string, start: number, separator: string): Cell {
  let at = start;
  while (text[at] === " ") at++;
  let quoted: string | undefined;
  let isUnclosed = false;
  if (text[at] === '"') {
    let close = text.indexOf('"', at + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    isUnclosed = close < 0;
    if (!isUnclosed) {
      quoted = text.slice(at + 1, close).replaceAll('""', '"');
      at = close + 1;
    }
  }
  let end = at;
  while (end < text.length && text[end] !== separator && text[end] !== "\n" && text[end] !== "\r") end++;
  const rest = text.slice(at, end).trim();
  const isRagged = quoted === undefined ? rest.endsWith('"') : rest !== "";
  return { text: ((quoted ?? "") + rest).trim(), start, end, isUnclosed, isRagged };
}
