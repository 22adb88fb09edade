/** Chooses which keys of a configuration or data file are symbols. Every format made of keys shares it. */
import type { Facts, Kind } from "../../src/extract/facts.ts";
import type { Lines } from "../../src/extract/lines.ts";
import type { Range } from "../../src/extract/node.ts";
import { type Draft, SymbolTable } from "../../src/extract/symbols.ts";

export const MAX_DEPTH = 4;
const MAX_TOP_KEYS = 2000;
/** Nested keys are listed only while the file has no more symbols than this. */
const BUDGET = 500;
const LOCK_FILE = /(\.lock|[.-]lock\.\w+|(^|\/)npm-shrinkwrap\.json)$/i;
const MAX_LOCK_KEYS = 20;

export interface Key extends Range {
  name: string;
  children: Key[];
  kind?: Kind;
  signature?: string;
}

export interface Keys {
  keys: Key[];
  comments?: Range[];
  /** The offset of the first syntax error. */
  error?: number | undefined;
}

export function problemAt(lines: Lines, error: number | undefined): Pick<Facts, "problem"> {
  return error === undefined ? {} : { problem: `syntax error at line ${lines.lineAt(error)}` };
}

export function keyFacts(lines: Lines, path: string, { keys, comments, error }: Keys, maxDepth = MAX_DEPTH): Facts {
  const table = new SymbolTable(lines, comments);
  const add = (siblings: Key[], parent?: Draft): [Key, Draft][] =>
    siblings
      .filter(({ name }) => name.trim() !== "")
      .map((key) => {
        const { name, kind = "key", signature = name } = key;
        return [key, table.add({ name, kind, span: key, head: signature, parent })];
      });

  const isLock = LOCK_FILE.test(path);
  let level = add(keys.slice(0, isLock ? MAX_LOCK_KEYS : MAX_TOP_KEYS));
  let room = isLock ? 0 : BUDGET - level.length;
  for (let depth = 1; depth < maxDepth && room > 0; depth++) {
    const sizes = level.map(([key]) => key.children.length);
    const largest = largestThatFits(sizes, room);
    level = level.flatMap(([{ children }, draft]) => (children.length <= largest ? add(children, draft) : []));
    room -= level.length;
  }
  return { symbols: table.finish(), header: [], ...problemAt(lines, error) };
}

/** Small groups go first, so a bulk of data hides no settings. Groups of one size are records: all go in, or none. */
function largestThatFits(sizes: number[], room: number): number {
  let total = 0;
  for (const size of sizes.sort((a, b) => a - b)) {
    total += size;
    if (total > room) return size - 1;
  }
  return Infinity;
}
