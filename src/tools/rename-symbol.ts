/** `rename_symbol`: renames a symbol with its proven uses, or moves a file with its imports. */
import * as z from "zod";
import { defineTool } from "./tool.ts";

export const renameSymbol = defineTool({
  name: "rename_symbol",
  description:
    "Rename a symbol with its overrides and every proven use, or move a file and rewrite its imports. All is written or nothing. Lists the lines that it left and that may need the same change.",
  input: {
    name: z.string().describe("A symbol or a file"),
    newName: z.string(),
    file: z.string().optional(),
    dryRun: z.boolean().optional(),
  },
  readOnly: false,
  usesIndex: () => true,
  run: async (args, context) => (await import("./replies/rename.ts")).renameReply(context, args),
});
