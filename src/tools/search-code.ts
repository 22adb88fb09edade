/** `search_code`: the places that best match a query, in any text file. */

import { echo } from "../base/format.ts";
import { searchArgs } from "./arguments.ts";
import { pageJson } from "./paging.ts";
import { SCORES } from "./replies/confidence.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 5;

export const searchCode = defineTool({
  name: "search_code",
  description: "Ranked search of code, docs and config.",
  input: searchArgs,
  readOnly: true,
  usesIndex: () => true,
  async run({ query, offset = 0, limit = DEFAULT_LIMIT, ...filters }, context) {
    const { searchPlaces } = await import("../query/search/ranked.ts");
    const { hits, miss, embedder, preview } = await searchPlaces(context, query, filters);
    const confidences = hits.map(({ isCertain }) => (miss ? "AMBIGUOUS" : isCertain ? "EXTRACTED" : "INFERRED"));
    // No hit scores above its own confidence, nor above the hit before it.
    let ceiling = 1;
    const scores = hits.map(({ score }, index) => {
      ceiling = Math.min(ceiling, SCORES[confidences[index]!], (SCORES[confidences[0]!] * score) / hits[0]!.score);
      return Math.max(0.01, Math.round(100 * ceiling) / 100);
    });
    const entries = hits.map((hit, index) => ({
      filePath: hit.file,
      lineStart: hit.start,
      lineEnd: hit.end,
      symbol: hit.symbol?.qualified ?? null,
      preview: index >= offset && index < offset + limit ? preview(hit) : "",
      confidence: confidences[index],
      confidence_score: scores[index],
    }));
    const meta = { embedder, lacking: miss && [...miss.lacking, ...miss.outsideCode].map(echo) };
    const frame = (results: unknown[]) => JSON.stringify({ query: echo(query), results, meta });
    const options = { offset, limit, reserved: frame([]).length, isRanking: true };
    return { text: frame(hits.length === 0 ? [] : pageJson(context, entries, options)) };
  },
});
