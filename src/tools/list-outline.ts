/** Every symbol of one file, parsed from the disk. */
import { outlineArgs, outlineEntries, outlineReply } from "./outline.ts";
import { defineTool } from "./tool.ts";

export const listOutline = defineTool({
  name: "list_outline",
  description:
    "Every symbol in a file, nested: `start-end kind name`. Use instead of reading a file to find a place in it.",
  input: outlineArgs,
  readOnly: true,
  usesIndex: () => false,
  async run(args, { workspace, maxChars }) {
    const source = await workspace.source(args.file);
    return outlineReply(
      source,
      {
        entries: outlineEntries(source.outline.symbols),
        describe: ({ symbol, label }) => `${symbol.kind} ${label}`,
        none: `No symbols in ${source.path} (${source.lines.count} lines); read it with get_line_range.`,
      },
      args,
      maxChars,
    );
  },
});
