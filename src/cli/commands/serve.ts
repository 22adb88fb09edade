/** `sextant serve`: the MCP server. */
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import { switchedOn } from "../../project/variables.ts";
import { remoteSettings } from "../../remote/settings.ts";
import { PATH_ARGUMENT, REPEATABLE } from "../arguments.ts";

export const serve = defineCommand({
  meta: { name: "serve", description: "Serve one or more projects over MCP, on stdio or HTTP" },
  args: {
    path: {
      ...PATH_ARGUMENT,
      ...REPEATABLE,
      description: "One or more roots (default: the project around the current folder)",
    },
    tools: {
      type: "string",
      valueHint: "a,b,c",
      description: 'Offer only these tools; "core" names six for daily work',
    },
    edit: { type: "boolean", description: "Also offer rename_symbol and edit_symbol, which write files; stdio only" },
    watch: { type: "boolean", description: "Update the index as files change, ahead of the next call" },
    "no-watch": { type: "boolean", description: "Watch nothing, and look at every file before each call" },
    http: { type: "string", valueHint: "[HOST:]PORT", description: "Serve over HTTP; the host defaults to 127.0.0.1" },
    "allow-host": { type: "string", valueHint: "a,b", description: "With --http, the names that clients use for it" },
  },
  async run({ args, rawArgs }) {
    const tools = args.tools?.split(/[\s,]+/).filter(Boolean);
    if (tools?.length === 0) throw new UsageError("--tools needs at least one tool's name, such as search_code");
    const [on, off] = [rawArgs.includes("--watch"), rawArgs.includes("--no-watch")];
    if (on && off) throw new UsageError("--watch and --no-watch contradict each other; give one of them");
    const options = { paths: args._, tools, watch: off ? false : on || switchedOn("SEXTANT_WATCH") || undefined };
    const allowedHosts = args["allow-host"]?.split(/[\s,]+/).filter(Boolean) ?? [];
    if (args.http !== undefined) {
      if (args.edit)
        throw new UsageError("Cannot use --edit with --http: only a server on stdio may write files; leave one out");
      return (await import("../../mcp/http.ts")).serveHttp({ ...options, address: args.http, allowedHosts });
    }
    if (allowedHosts.length > 0) throw new UsageError("--allow-host applies only to an HTTP server; add --http PORT");
    const remote = remoteSettings();
    if (remote && args.edit) {
      throw new UsageError(
        "Cannot use --edit in remote mode, which has no local index; leave it out, or set SEXTANT_MODE=local",
      );
    }
    if (remote) return (await import("../../mcp/remote/stdio.ts")).serveRemote(remote, { tools });
    const { serveStdio } = await import("../../mcp/stdio.ts");
    await serveStdio({ ...options, edit: args.edit });
  },
});
