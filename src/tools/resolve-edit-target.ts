/** `resolve_edit_target`: the symbols that a description most likely means, without their bodies. */

import * as z from "zod";
import { filterArgs, pagingArgs } from "./arguments.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 5;

export const resolveEditTarget = defineTool({
  name: "resolve_edit_target",
  description: "Symbols ranked for a description, without source.",
  advice: (advise) => advise` Confirm one, then ${"read-symbol"}.`,
  input: {
    description: z.string(),
    ...filterArgs,
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  async run({ description, ...request }, context) {
    const { pageSymbols } = await import("./replies/symbols.ts");
    return { text: JSON.stringify(await pageSymbols(context, description, request, DEFAULT_LIMIT)) };
  },
});
