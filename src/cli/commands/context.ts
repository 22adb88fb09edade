/** `sextant context`: the `get_context` tool. */
import { defineCommand } from "citty";
import { DEFAULT_BUDGET, getContext, MIN_BUDGET } from "../../tools/get-context.ts";
import { wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const context = defineCommand({
  meta: { name: "context", description: "Print the code that a task needs, or a map of the project" },
  args: {
    task: { type: "positional", required: false, description: "A task, a question, a bug report or a name" },
    budget: { type: "string", valueHint: "tokens", description: `The most to print (default: ${DEFAULT_BUDGET})` },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    return query(getContext, { task: args.task, budget: wholeNumber("budget", args.budget, MIN_BUDGET) }, args);
  },
});
