/**
 * Serves a remote backend's tools on stdin and stdout. It indexes nothing.
 *
 * @module
 */
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  InitializeRequestSchema,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { messageOf, UsageError } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import type { RemoteSettings } from "../../remote/settings.ts";
import { OpenCalls } from "../drain.ts";
import { log } from "../log.ts";
import { RemoteProxy } from "./proxy.ts";

const INSTRUCTIONS =
  "Answers come from the team's index on a server, so they do not reflect local edits. " +
  "Paths are relative to the repository's root.";
/** How long a server that cannot start waits for a handshake to refuse. */
const REFUSAL_MS = 1000;

/** Never resolves: it ends the process. */
export async function serveRemote(
  settings: RemoteSettings,
  { tools }: { tools?: string[] | undefined },
): Promise<void> {
  const server = new Server(
    { name: "sextant", version: VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS },
  );
  const onToolsChanged = (): void => void server.sendToolListChanged().catch(() => {});
  const proxy = new RemoteProxy(settings, { tools, onWarning: log, onToolsChanged });
  const calls = new OpenCalls();
  const { promise: stopped, resolve: stop } = Promise.withResolvers<void>();

  const finish = (): Promise<void> => calls.drain().then(stop);
  process.stdout.on("error", () => stop());
  process.stderr.on("error", () => {});

  let status = 0;
  try {
    await proxy.start();
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: proxy.tools }));
    server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
      calls.add(proxy.call(params.name, params.arguments, signal)),
    );
  } catch (error) {
    status = error instanceof UsageError ? 2 : 1;
    log(messageOf(error));
    // Clients show a refused handshake's reason, but of a server that exits only "connection closed".
    server.setRequestHandler(InitializeRequestSchema, () => {
      void finish();
      throw error;
    });
    setTimeout(finish, REFUSAL_MS);
  }

  process.stdin.once("end", finish).once("close", finish);
  server.onclose = stop;
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop());
  await server.connect(new StdioServerTransport());
  await stopped;
  process.exit(status);
}
