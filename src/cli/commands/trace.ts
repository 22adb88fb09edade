/** `sextant trace`: how one symbol or route reaches another. */
import { defineCommand } from "citty";
import { traceReply } from "../../tools/replies/trace.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const trace = defineCommand({
  meta: { name: "trace", description: "Show the shortest chains of calls and requests between two symbols or routes" },
  args: {
    from: { type: "positional", required: true, description: "The symbol or route to start from" },
    to: { type: "positional", required: true, description: "The symbol or route to reach" },
    ...QUERY_FLAGS,
  },
  run: ({ args }) => query(args, (context) => traceReply(context, args.from, args.to)),
});
