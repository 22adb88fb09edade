/** `find_by_keyword`: symbols by a part of their name. */

import { searchArgs } from "./arguments.ts";
import { fittingJson, notePage, textRoom } from "./paging.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 20;

export const findByKeyword = defineTool({
  name: "find_by_keyword",
  description: "Definitions by part of a name, or handlers by /url.",
  input: searchArgs,
  readOnly: true,
  usesIndex: () => true,
  async run({ query, offset = 0, limit = DEFAULT_LIMIT, ...filters }, context) {
    const { searchNames } = await import("../query/search/ranked.ts");
    const { symbolEntry } = await import("./replies/symbols.ts");
    const { total, symbols } = await searchNames(context, query, filters, { offset, limit });
    const page = fittingJson(
      symbols.map((symbol) => ({ ...symbolEntry(symbol), route: symbol.route })),
      textRoom(context),
    );
    if (total > 0) notePage(context, { offset, noun: "symbols" }, Math.max(1, page.length), total);
    return { text: JSON.stringify(page) };
  },
});
