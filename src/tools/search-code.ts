/** `search_code`: the places that best match a query, in any text file. */

import * as z from "zod";
import { echo } from "../base/format.ts";
import { filterArgs, pagingArgs } from "./arguments.ts";
import { pageJson } from "./paging.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 5;

export const searchCode = defineTool({
  name: "search_code",
  description: "Ranked search of code, docs and config.",
  input: {
    query: z.string(),
    ...filterArgs,
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  async run({ query, offset = 0, limit = DEFAULT_LIMIT, ...filters }, context) {
    const { searchPlaces } = await import("../query/search/ranked.ts");
    const { hits, embedder, preview } = await searchPlaces(context, query, filters);
    const entries = hits.map((hit, index) => ({
      filePath: hit.file,
      lineStart: hit.start,
      lineEnd: hit.end,
      symbol: hit.symbol?.qualified ?? null,
      preview: index >= offset && index < offset + limit ? preview(hit) : "",
      confidence: "EXTRACTED",
      confidence_score: Math.max(0.01, Math.round((100 * hit.score) / hits[0]!.score) / 100),
    }));
    const frame = (results: unknown[]) => JSON.stringify({ query: echo(query), results, meta: { embedder } });
    const options = { offset, limit, reserved: frame([]).length, isRanking: true };
    return { text: frame(hits.length === 0 ? [] : pageJson(context, entries, options)) };
  },
});
