/** One POST of Streamable HTTP. Each gets an MCP server of its own, so that any replica can answer any request. */
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { formatLimit } from "../project/limits.ts";
import { Refusal } from "./http-access.ts";

const MAX_BODY_BYTES = 1024 * 1024;

export async function exchange(request: IncomingMessage, response: ServerResponse, server: Server): Promise<void> {
  const parsedBody = await jsonOf(request);
  // A whole JSON answer is one that a proxy can ask another replica for; only progress needs a stream.
  const streams = wantsProgress(parsedBody) && request.headers.accept?.includes("text/event-stream");
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: !streams });
  // This also cancels the call of a client that has hung up.
  response.once("close", () => void server.close());
  await server.connect(transport);

  // The SDK insists on an Accept header that plain JSON-RPC clients do not send.
  const headers = new Headers({ accept: "application/json, text/event-stream" });
  for (const name of ["content-type", "mcp-protocol-version"]) {
    const value = request.headers[name];
    if (typeof value === "string") headers.set(name, value);
  }
  const asked = new Request("http://localhost/mcp", { method: "POST", headers });
  const answer = await transport.handleRequest(asked, { parsedBody });
  response.statusCode = answer.status;
  for (const [name, value] of answer.headers) response.setHeader(name, value);
  if (streams && answer.body) {
    for await (const chunk of answer.body) response.write(chunk);
    response.end();
  } else {
    response.end(await answer.text());
  }
}

function wantsProgress(message: unknown): boolean {
  return (message as { params?: { _meta?: Record<string, unknown> } })?.params?._meta?.progressToken !== undefined;
}

async function jsonOf(request: IncomingMessage): Promise<unknown> {
  const body = await bodyOf(request);
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new Refusal(400, "The body is not JSON; send one JSON-RPC message");
  }
}

/** The rest of an oversized body is read and dropped: a client that is cut off while it writes never sees why. */
function bodyOf(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = (): void =>
      reject(new Refusal(413, `The body is over the limit of ${formatLimit(MAX_BODY_BYTES)}; send less`));
    if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new Refusal(400, "The body broke off; send the request again")));
  });
}
