/** `find_dependencies`: importers and imports of a file or a package, callers and callees of a symbol. */
import * as z from "zod";
import { pagingArgs } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const findDependencies = defineTool({
  name: "find_dependencies",
  description: "Callers or importers (upstream), callees or imports (downstream). AMBIGUOUS: by name only.",
  input: {
    target: z.string().min(1).describe("File, symbol or pkg:name"),
    direction: z.enum(["upstream", "downstream", "both"]).optional(),
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  async run(args, context) {
    const { dependenciesJson, pageDependencies } = await import("./replies/dependencies.ts");
    return { text: JSON.stringify(dependenciesJson(args.target, await pageDependencies(context, args))) };
  },
});
