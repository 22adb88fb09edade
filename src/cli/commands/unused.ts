/** `sextant unused`: the definitions and files that nothing uses or mentions. */
import { defineCommand } from "citty";
import { unusedReply } from "../../tools/replies/unused.ts";
import { fromHere, QUERY_FLAGS, query } from "../query.ts";

export const unused = defineCommand({
  meta: { name: "unused", description: "List the definitions and files that nothing uses or mentions" },
  args: {
    path: { type: "positional", required: false, description: "List only those in this file, folder or glob" },
    ...QUERY_FLAGS,
  },
  run: ({ args }) => query(args, (context) => unusedReply(context, fromHere(context, args.path))),
});
