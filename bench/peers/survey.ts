/** What a corpus holds, going by Sextant's export, and even samples of it. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ExportedSymbol, Subject } from "../subject.ts";

export interface Survey {
  /** Of each file that is not plain text. */
  languages: Map<string, string>;
  lines: number;
  sourceMb: number;
  /** Methods too. */
  functions: ExportedSymbol[];
  /** The plain functions whose name no other symbol has. */
  unique: ExportedSymbol[];
}

export function surveyOf(subject: Subject): Survey {
  const languages = new Map<string, string>();
  const symbols: ExportedSymbol[] = [];
  for (const line of subject.run("export", subject.root).stdout.split("\n")) {
    const record = line && JSON.parse(line);
    if (record.type === "symbol") symbols.push(record);
    else if (record.type === "file" && record.language !== "text") languages.set(record.file, record.language);
  }
  let [bytes, lines] = [0, 0];
  for (const file of languages.keys()) {
    const content = readFileSync(join(subject.root, file));
    bytes += content.length;
    for (let at = content.indexOf(10); at >= 0; at = content.indexOf(10, at + 1)) lines++;
  }
  const namesakes = Map.groupBy(symbols, ({ name }) => name);
  const functions = symbols.filter(({ kind }) => kind === "function" || kind === "method");
  const unique = functions.filter(
    ({ kind, name, qualified }) => kind === "function" && name === qualified && namesakes.get(name)!.length === 1,
  );
  if (functions.length < 2) throw new Error("The folder has too few functions to measure; name a code project");
  return { languages, lines, sourceMb: bytes / 1e6, functions, unique };
}

/** Up to `count` items at equal steps. A `phase` from 0 to 1 shifts them all within a step. */
export function evenly<T>(items: T[], count: number, phase: number): T[] {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, at) => items[Math.floor(((at + phase) * items.length) / size)]!);
}
