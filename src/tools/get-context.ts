/** `get_context`: the code that a task needs, or a map of the project, within a budget of tokens. */

import * as z from "zod";
import { DEFAULT_BUDGET, MIN_BUDGET } from "./tokens.ts";
import { defineTool } from "./tool.ts";

export const getContext = defineTool({
  name: "get_context",
  description:
    "Start here: give a task, bug report or name, and get the lines that matter, numbered. With no task, a map of the project.",
  input: {
    task: z.string().optional(),
    budget: z.int().min(MIN_BUDGET).optional().describe(`Tokens, default ${DEFAULT_BUDGET}`),
  },
  readOnly: true,
  usesIndex: () => true,
  run: async ({ task, budget = DEFAULT_BUDGET }, context) =>
    (await import("./replies/context.ts")).contextReply(context, task, budget),
});
