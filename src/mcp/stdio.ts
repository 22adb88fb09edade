/**
 * Serves MCP on stdin and stdout for as long as the client lives. The handshake waits for nothing: the index is
 * first touched after it.
 *
 * @module
 */
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Reply } from "../tools/answer.ts";
import { ActiveProject } from "./active-project.ts";
import { selectTools } from "./listing.ts";
import { ProjectSet } from "./project-set.ts";
import { createServer } from "./server.ts";

/** Long enough for the `tools/list` that follows a handshake to have the processor to itself. */
const WARM_UP_DELAY_MS = 30;
const PROBE_MS = 200;

/** Never resolves: it ends the process. */
export async function serveStdio(options: {
  paths: string[];
  tools?: string[] | undefined;
  /** By default a server watches only to spare itself sweeps. */
  watch?: boolean | undefined;
  edit?: boolean | undefined;
}): Promise<void> {
  const tools = selectTools(options.tools, options.edit);
  const set = options.paths.length > 1 ? new ProjectSet(options.paths, options.watch) : undefined;
  const project = set ?? new ActiveProject(options.paths[0], options.watch);
  const calls = new Set<Promise<Reply>>();
  const server = createServer(
    tools,
    (tool, args, caller) => {
      const call = project.call(tool, args, caller);
      calls.add(call);
      return call.finally(() => calls.delete(call));
    },
    set?.names,
  );
  server.oninitialized = () => setTimeout(() => project.warmUp(), WARM_UP_DELAY_MS);

  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();
  async function finish(): Promise<void> {
    // A request reaches its handler, and an answer reaches stdout, some promises later.
    await nextTurn();
    // A client that has only closed stdin still wants its answers, and only a write shows whether it is dead instead.
    // JSON allows spaces before the next message.
    const probe = setInterval(() => process.stdout.write(" "), PROBE_MS);
    await Promise.allSettled(calls);
    clearInterval(probe);
    await nextTurn();
    process.stdout.write("", () => stop());
  }
  process.stdin.once("end", finish).once("close", finish);
  server.onclose = stop;
  process.stdout.on("error", () => stop());
  // A client that has closed stderr still deserves its answers.
  process.stderr.on("error", () => {});
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop());

  await server.connect(new StdioServerTransport());
  await stopped;
  await project.close();
  process.exit(0);
}

function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 0));
}
