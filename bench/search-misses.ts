/**
 * Counts how often `search_code` admits that a project lacks what a query asks for:
 * `npx bun bench/search-misses.ts <folder of projects> [project...]`.
 *
 * The queries are model-written. They are a check, so nothing may be tuned on them.
 *
 * @module
 */
import { countPassing } from "./search-cases.ts";

const admitted = await countPassing<{ project: string; query: string }>(
  "search-misses",
  async ({ project, query }, ask) => {
    const { lacking } = (await ask<{ meta: { lacking?: string[] } }>("search_code", { query })).meta;
    console.log(`${lacking ? "miss" : "-"}\t${project}\t${query}\t${lacking?.join(" ") ?? ""}`);
    return lacking !== undefined;
  },
);
console.log(`${admitted} answered as misses`);
