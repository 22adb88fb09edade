/** `sextant refs`: every use and mention of a symbol. */
import { defineCommand } from "citty";
import { ROLES } from "../../facts/facts.ts";
import { referencesReply } from "../../tools/replies/references.ts";
import { oneOf, WHOLE_LIST, windowOf } from "../arguments.ts";
import { LIST_FLAGS, SYMBOL_ARGUMENT } from "../dependencies.ts";
import { query } from "../query.ts";

export const refs = defineCommand({
  meta: { name: "refs", description: "List every use and mention of a symbol, by role" },
  args: {
    symbol: SYMBOL_ARGUMENT,
    file: { type: "string", valueHint: "path", description: "The file that defines it" },
    role: { type: "string", description: "Only call, request, import, extends, overrides, use or mention" },
    ...LIST_FLAGS,
  },
  run({ args }) {
    const role = oneOf("role", args.role, [...ROLES, "mention"]);
    const request = { name: args.symbol, file: args.file, role, ...windowOf(args, args.json ? WHOLE_LIST : undefined) };
    return query(args, (context) => referencesReply(context, request));
  },
});
