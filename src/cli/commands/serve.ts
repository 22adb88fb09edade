/** `sextant serve`: the MCP server. */
import { defineCommand } from "citty";
import { UsageError } from "../../errors.ts";
import { switchedOn } from "../../project/variables.ts";
import { PATH_ARGUMENT, REPEATABLE } from "../arguments.ts";

export const serve = defineCommand({
  meta: { name: "serve", description: "Serve one or more projects over MCP on stdio" },
  args: {
    path: { ...PATH_ARGUMENT, ...REPEATABLE },
    tools: { type: "string", valueHint: "a,b,c", description: "Offer only these tools" },
    watch: { type: "boolean", description: "Update the index as files change, ahead of the next call" },
  },
  async run({ args }) {
    const tools = args.tools?.split(/[\s,]+/).filter(Boolean);
    if (tools?.length === 0) throw new UsageError("--tools needs at least one tool's name, such as search_code");
    const { serveStdio } = await import("../../mcp/stdio.ts");
    await serveStdio({ paths: args._, tools, watch: args.watch || switchedOn("SEXTANT_WATCH") });
  },
});
