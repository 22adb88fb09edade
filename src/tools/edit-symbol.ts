/** `edit_symbol`: replaces a symbol, inserts beside it or deletes it. */
import * as z from "zod";
import { defineTool } from "./tool.ts";

export const editSymbol = defineTool({
  name: "edit_symbol",
  description:
    "Replace a symbol (all that read_symbol_body shows, decorators too), insert source before or after it, or delete it. Fits indentation, keeps the doc comment unless source has one, and says what broke.",
  input: {
    name: z.string(),
    file: z.string().optional(),
    line: z.int().min(1).optional().describe("Picks an overload"),
    source: z.string().optional(),
    action: z.enum(["replace", "before", "after", "delete"]).optional(),
    force: z.boolean().optional().describe("Write despite a syntax error"),
  },
  readOnly: false,
  usesIndex: () => true,
  async run({ action = "replace", ...args }, context) {
    const { editReply } = await import("./replies/edit.ts");
    return editReply(context, { ...args, action }, 'pass action="delete"');
  },
});
