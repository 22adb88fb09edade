/**
 * Counts how often `resolve_edit_target` has the described function among its five answers:
 * `npx bun bench/search-descriptions.ts <folder of projects> [project...]`.
 *
 * The descriptions are model-written and hold no part of the function's own name. They are a check, so nothing
 * may be tuned on them.
 *
 * @module
 */
import { termsOf } from "../src/index/terms/terms.ts";
import { countPassing } from "./search-cases.ts";

interface Case {
  project: string;
  file: string;
  symbol: string;
  description: string;
}

const found = await countPassing<Case>("search-descriptions", async ({ project, file, symbol, description }, ask) => {
  const name = termsOf(symbol.split(".").at(-1)!).trim().split(" ");
  const terms = termsOf(description).split(" ");
  if (name.some((term) => terms.includes(term))) throw new Error(`The description of ${symbol} gives its name away`);

  const entries = await ask<{ file: string; name: string }[]>("resolve_edit_target", { description });
  const place = entries.findIndex((entry) => entry.file === file && entry.name === symbol) + 1;
  console.log(`${place || "-"}\t${project}\t${symbol}`);
  return place > 0;
});
console.log(`${found} in the first five`);
