/** One file's API: the signatures of its types and functions. */
import * as z from "zod";
import { outlineArgs } from "./arguments.ts";
import { outlineReply } from "./replies/outline.ts";
import { defineTool } from "./tool.ts";

export const getOutlineSummary = defineTool({
  name: "get_outline_summary",
  description: "A file's types and functions, with lines. Set brief unless you need signatures.",
  input: { ...outlineArgs, brief: z.boolean().optional() },
  readOnly: true,
  usesIndex: () => false,
  run: (args, context) => outlineReply(context, { ...args, onlyApi: true }),
});
