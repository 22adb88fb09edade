/**
 * Reads the stack frames and other `file:line` locations in a query, and finds the functions at them.
 *
 * @module
 */
import { isCallable } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import { wordsOf } from "../../index/terms/terms.ts";
import { tracebackSource } from "../../languages/conventions.ts";
import { symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { filePaths } from "../../store/search.ts";

export interface Frame {
  path: string;
  line: number;
  /** The words beside the location, among which is the function's name if the frame gives it. */
  words: string[];
}

const MAX_FRAMES = 5;
const LOCATION = /(?<![\p{L}\p{N}_./\\@-])([\p{L}\p{N}_./\\@-]+\.[a-z]\w*)(?::|", line |:line )(\d+)/u;
/** A location in a sentence, or before a compiler's message, is not a frame. */
const OTHER_FRAME = /^\s*(?:(?:at|from|#\d+) |\S+(?: \+0x\w+)?$)/;

/** The frames, innermost first, and the text without the lines that are nothing but a frame. */
export function splitFrames(text: string): { frames: Frame[]; rest: string } {
  const frames: Frame[] = [];
  const rest: string[] = [];
  let source: RegExp | undefined;
  for (const line of text.split(/\r?\n/)) {
    const match = LOCATION.exec(line);
    if (!match) {
      if (!source?.test(line)) source = undefined;
      if (!source) rest.push(line);
      continue;
    }
    const words = wordsOf(line.slice(0, match.index) + line.slice(match.index + match[1]!.length));
    const frame = { path: match[1]!.replaceAll("\\", "/").replace(/^(?:\.\.?\/)+/, ""), line: Number(match[2]), words };
    source = tracebackSource(line);
    if (source) frames.unshift(frame);
    else frames.push(frame);
    if (!source && !OTHER_FRAME.test(line)) rest.push(line);
  }
  return { frames, rest: rest.join("\n") };
}

/** The project's functions at the innermost frames, in order. Frames in other code are passed over. */
export function functionsAt(db: Database, frames: Frame[]): SymbolRow[] {
  if (frames.length === 0) return [];
  const wanted = new Set(frames.map(({ path }) => baseName(path)));
  const files = filePaths(db).filter(([, path]) => wanted.has(baseName(path)));
  const functions = new Map<number, SymbolRow[]>();
  const found = new Map<number, SymbolRow>();
  for (const frame of frames) {
    const id = fileOf(frame, files);
    if (id === undefined) continue;
    if (!functions.has(id)) {
      functions.set(
        id,
        symbolsIn(db, id).filter(({ kind }) => isCallable(kind)),
      );
    }
    const symbol = functionAt(frame, functions.get(id)!);
    if (symbol) found.set(symbol.id, symbol);
    if (found.size === MAX_FRAMES) break;
  }
  return [...found.values()];
}

/** A frame's path comes from another machine, so it may have more folders than ours, or (as in Java) fewer. */
function fileOf({ path }: Frame, files: [id: number, path: string][]): number | undefined {
  const [longest] = files.filter(([, own]) => `/${path}`.endsWith(`/${own}`)).sort((a, b) => b[1].length - a[1].length);
  if (longest) return longest[0];
  const holding = files.filter(([, own]) => own.endsWith(`/${path}`));
  return holding.length === 1 ? holding[0]![0] : undefined;
}

/** Lines drift between versions, so a name is trusted over a number. */
function functionAt({ line, words }: Frame, functions: SymbolRow[]): SymbolRow | undefined {
  const distance = ({ start, end }: SymbolRow) => Math.max(0, start - line, line - end);
  const named = functions.filter(({ name }) => words.includes(name)).sort((a, b) => distance(a) - distance(b));
  return named[0] ?? functions.findLast((symbol) => distance(symbol) === 0);
}
