/** `sextant outline`: a file's symbols, or the signatures of its types and functions. */

import { existsSync } from "node:fs";
import { defineCommand } from "citty";
import { indexPaths, routesMarkPath } from "../../project/locations.ts";
import type { Context, Rendered } from "../../tools/answer.ts";
import { outlineReply } from "../../tools/replies/outline.ts";
import { wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const outline = defineCommand({
  meta: { name: "outline", description: "List a file's symbols with their lines" },
  args: {
    file: { type: "positional", description: "Any file in the project" },
    depth: { type: "string", valueHint: "n", description: "How many levels of nesting to show" },
    signatures: { type: "boolean", description: "Show only types and functions, with their signatures" },
    brief: { type: "boolean", description: "Show only types and functions, by name" },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const { signatures, brief } = args;
    const request = { file: args.file!, depth: wholeNumber("depth", args.depth), onlyApi: signatures || brief, brief };
    const render = (context: Context): Promise<Rendered> => {
      const routesIn: Context["routesIn"] = async (file) => {
        if (!indexPaths(context.workspace.root).map(routesMarkPath).some(existsSync)) return undefined;
        return (await import("../../query/routes/in-file.ts")).routesInFile(context.workspace, file);
      };
      return outlineReply({ ...context, routesIn }, request);
    };
    return query(args, render, { usesIndex: false });
  },
});
