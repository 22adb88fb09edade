/** Lays source lines out under their files and enclosing symbols, naming each once. */
import { echo } from "../../base/format.ts";

interface Placed {
  file: string;
  symbol: string | null;
}

/** A row for each entry, led by its file and its symbol where they differ from those of the entry before. */
export function groupedRows<T extends Placed>(entries: T[], render: (entry: T) => string): string[] {
  return entries.map((entry, index) => {
    const { file, symbol } = entry;
    const before = entries[index - 1];
    const newFile = before?.file !== file;
    const fileHead = newFile ? `${file}\n` : "";
    const symbolHead = symbol !== null && (newFile || before?.symbol !== symbol) ? ` ${echo(symbol)}\n` : "";
    const margin = symbol === null ? " " : "  ";
    return `${fileHead}${symbolHead}${margin}${render(entry).replaceAll("\n", `\n${margin}`)}`;
  });
}
