/**
 * Serves MCP on stdin and stdout for as long as the client lives. The handshake waits for nothing: the index is
 * first touched after it.
 *
 * @module
 */
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ActiveProject } from "./active-project.ts";
import { OpenCalls } from "./drain.ts";
import { selectTools } from "./listing.ts";
import { ProjectSet } from "./project-set.ts";
import { createServer } from "./server.ts";

/** Long enough for the `tools/list` that follows a handshake to have the processor to itself. */
const WARM_UP_DELAY_MS = 30;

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
  const calls = new OpenCalls();
  const server = createServer(tools, (tool, args, caller) => calls.add(project.call(tool, args, caller)), set?.names);
  server.oninitialized = () => setTimeout(() => project.warmUp(), WARM_UP_DELAY_MS);

  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();
  const finish = (): Promise<void> => calls.drain().then(stop);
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
