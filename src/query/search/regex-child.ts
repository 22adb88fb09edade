/**
 * The process in which a regular expression runs under Bun.
 *
 * JavaScriptCore gives up on an expression with back references that backtracks too much, and reports that as no
 * match. So a slow miss is checked.
 *
 * @module
 */
import { readFileSync, writeFileSync } from "node:fs";
import { positionsIn, UNDECIDED } from "./line-matches.ts";

/** Giving up takes millions of steps, which cannot be done sooner than this. */
const SLOW_MS = 1;

export function matchLinesOnStdin(): void {
  writeFileSync(1, "\n");
  const { expressions, texts } = JSON.parse(readFileSync(0, "utf8")) as { expressions: string[][]; texts: string[] };
  const [expression, wide] = expressions.map(([source, flags]) => new RegExp(source!, flags));
  for (const text of texts) {
    writeFileSync(1, `${JSON.stringify(positionsIn({ expression: expression!, wide }, text, search))}\n`);
  }
}

function search(line: string, expression: RegExp): number {
  const startedAt = performance.now();
  const column = line.search(expression);
  if (column !== -1 || performance.now() - startedAt < SLOW_MS) return column;
  // Every line has an end, so this misses only if the engine gives up.
  return new RegExp(`${expression.source}|$`, expression.flags).test(line) ? -1 : UNDECIDED;
}
