/** `find_references`: every use of a name with its role, and every other line that has the word. */
import * as z from "zod";
import { ROLES } from "../facts/facts.ts";
import { pagingArgs } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const findReferences = defineTool({
  name: "find_references",
  description:
    "Every use of a symbol by role; role call gives its callers. Unproven lines are mentions, and ? marks an inferred type.",
  input: {
    name: z.string().min(1),
    file: z.string().optional().describe("Where it is defined"),
    role: z.enum([...ROLES, "mention"]).optional(),
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  run: async (args, context) => (await import("./replies/references.ts")).referencesReply(context, args),
});
