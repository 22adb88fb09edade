/**
 * Serves MCP over HTTP to a team, until a signal ends it. It keeps nothing between requests but its indexes.
 *
 * @module
 */
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, messageOf, SextantError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { variable } from "../project/variables.ts";
import { Access, Refusal, withoutBrackets } from "./http-access.ts";
import { Calls } from "./http-calls.ts";
import { exchange } from "./http-exchange.ts";
import { selectTools } from "./listing.ts";
import { log } from "./log.ts";
import { ProjectSet } from "./project-set.ts";
import { createServer } from "./server.ts";

/** How long calls under way get after a signal. It is enough for a text search to reach its own limit. */
const DRAIN_MS = 15_000;
/** Longer than proxies keep an idle connection, so that they never write to one that is closing. */
const KEEP_ALIVE_MS = 75_000;

export interface HttpOptions {
  /** `[HOST:]PORT`. */
  address: string;
  allowedHosts: string[];
  paths: string[];
  tools?: string[] | undefined;
  /** By default a server watches only to spare itself sweeps. */
  watch?: boolean | undefined;
}

/** Never resolves: it ends the process. */
export async function serveHttp(options: HttpOptions): Promise<void> {
  const access = new Access(options.address, variable("SEXTANT_API_TOKEN")?.trim(), options.allowedHosts);
  const tools = selectTools(options.tools);
  const projects = new ProjectSet(options.paths, options.watch);
  const call = projects.call.bind(projects);
  const capabilities = {
    version: VERSION,
    tools: tools.map(({ name }) => name),
    features: { confidence_tags: true, incremental_cache: true },
    sextant: { version: VERSION },
  };
  const underWay = new Set<Promise<unknown>>();
  const calls = new Calls();
  let isStopping = false;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (isStopping) throw new Refusal(503, "The server is shutting down; try again", { connection: "close" });
    const path = request.url?.replace(/\/?(\?.*)?$/, "");
    // A load balancer's probe has no token and any Host, and learns nothing.
    if (path !== "/healthz") access.check(request.headers);
    if (path === "/mcp") {
      expectMethod(request, "POST");
      return exchange(request, response, createServer(tools, call, projects.names), calls);
    }
    if (path !== "/healthz" && path !== "/mcp/capabilities") {
      throw new Refusal(404, "There is nothing at this path; MCP is at /mcp");
    }
    expectMethod(request, "GET", "HEAD");
    send(response, 200, path === "/healthz" ? { status: "ok" } : capabilities);
  }

  const server = createHttpServer((request, response) => {
    const closed: Promise<unknown> = new Promise((done) => response.once("close", done)).then(() =>
      underWay.delete(closed),
    );
    underWay.add(closed);
    route(request, response).catch((error) => refuse(response, error));
  });
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  try {
    await once(server.listen(access.port, withoutBrackets(access.host)), "listening");
  } catch (error) {
    const cause = codeOf(error) === "EADDRINUSE" ? "the address is in use" : messageOf(error);
    throw new SextantError(`Cannot listen on ${access.host}:${access.port} (${cause}); give --http another address`);
  }
  server.on("error", (error) => log(messageOf(error)));
  // Losing the log is no reason to stop answering.
  process.stderr.on("error", () => {});
  const signalled = nextSignal();
  log(`Serving ${projects.names.join(", ")} at http://${access.host}:${(server.address() as AddressInfo).port}/mcp`);
  void projects.warmUp();

  await signalled;
  isStopping = true;
  await Promise.race([Promise.all(underWay), nextSignal(), new Promise((done) => setTimeout(done, DRAIN_MS))]);
  server.close();
  await projects.close();
  process.exit(0);
}

function nextSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}

function expectMethod({ method = "" }: IncomingMessage, ...methods: string[]): void {
  if (methods.includes(method)) return;
  throw new Refusal(405, `This path does not take ${method}; use ${methods[0]}`, { allow: methods.join(", ") });
}

function refuse(response: ServerResponse, error: unknown): void {
  if (!(error instanceof Refusal)) log(`A request failed: ${error instanceof Error ? error.stack : error}`);
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const { status, message, headers } =
    error instanceof Refusal ? error : new Refusal(500, "The request failed unexpectedly; see the server's log");
  send(
    response,
    status,
    { jsonrpc: "2.0", id: null, error: { code: status === 400 ? -32700 : -32000, message } },
    headers,
  );
}

function send(response: ServerResponse, status: number, body: object, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "content-type": "application/json", "cache-control": "no-store", ...headers });
  response.end(JSON.stringify(body));
}
