/** `sextant rename`: renames a symbol with its proven uses, or moves a file with its imports. */
import { defineCommand } from "citty";
import { renameReply } from "../../tools/replies/rename.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const rename = defineCommand({
  meta: { name: "rename", description: "Rename a symbol and its uses, or move a file and rewrite the imports" },
  args: {
    name: { type: "positional", required: true, description: "A symbol, as Class.method or file#name, or a file" },
    new: { type: "positional", required: true, description: "Its new name, or the file's new path" },
    "dry-run": { type: "boolean", description: "Print a diff, and write nothing" },
    ...QUERY_FLAGS,
  },
  run: ({ args }) =>
    query(args, (context) => renameReply(context, { name: args.name, newName: args.new, dryRun: args["dry-run"] })),
});
