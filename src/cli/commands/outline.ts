/** `sextant outline`: the `list_outline` and `get_outline_summary` tools. */
import { defineCommand } from "citty";
import { getOutlineSummary } from "../../tools/get-outline-summary.ts";
import { listOutline } from "../../tools/list-outline.ts";
import type { Reply } from "../../tools/tool.ts";
import { forShell } from "../advice.ts";
import { wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const outline = defineCommand({
  meta: { name: "outline", description: "List a file's symbols with their lines" },
  args: {
    file: { type: "positional", description: "Any file in the project" },
    depth: { type: "string", valueHint: "n", description: "How many levels of nesting to show" },
    signatures: { type: "boolean", description: "Show only types and functions, with their signatures" },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const input = { file: args.file, depth: wholeNumber("depth", args.depth) };
    const forms = { text: ({ text, empty }: Reply) => (empty ? forShell(text) : text) };
    return query(args.signatures ? getOutlineSummary : listOutline, input, args, forms);
  },
});
