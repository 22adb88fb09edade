/** `find_text`: every line that matches, grouped by file and enclosing symbol. */

import * as z from "zod";
import { MAX_CONTEXT_LINES } from "../base/limits.ts";
import { pagingArgs } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const findText = defineTool({
  name: "find_text",
  description: "grep, with each hit's enclosing symbol, source first.",
  input: {
    pattern: z.string(),
    regex: z.boolean().optional(),
    ignoreCase: z.boolean().optional(),
    word: z.boolean().optional(),
    path: z.string().optional().describe("Folder or glob; !glob excludes"),
    context: z.int().min(0).max(MAX_CONTEXT_LINES).optional(),
    filesOnly: z.boolean().optional(),
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  run: async (args, context) => (await import("./replies/text.ts")).textReply(context, args),
});
