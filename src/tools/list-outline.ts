/** Every symbol of one file, parsed from the disk. */
import { outlineArgs } from "./arguments.ts";
import { outlineReply } from "./replies/outline.ts";
import { defineTool } from "./tool.ts";

export const listOutline = defineTool({
  name: "list_outline",
  description: "Every symbol or key in a file.",
  input: outlineArgs,
  readOnly: true,
  usesIndex: () => false,
  run: (args, context) => outlineReply(context, args),
});
