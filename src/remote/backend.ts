/**
 * HTTP towards a backend. Plain `fetch`, because CodeRover does not follow MCP's HTTP transport.
 *
 * @module
 */
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, messageOf, SextantError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import { isLoopback, type RemoteSettings } from "./settings.ts";

/** Only an `outage` may be retried, or bridged by the cache. */
export type Fault = "outage" | "token" | "version" | "protocol";

export class BackendError extends SextantError {
  readonly fault: Fault;
  readonly problem: string;
  readonly remedy: string;

  constructor(fault: Fault, problem: string, remedy: string) {
    super(`${problem}; ${remedy}`);
    this.fault = fault;
    this.problem = problem;
    this.remedy = remedy;
  }
}

export interface RequestOptions {
  /** For all attempts together. */
  timeoutMs: number;
  /** Only a read may be sent twice. */
  isRead: boolean;
  signal?: AbortSignal | undefined;
}

const RETRY_DELAYS_MS = [200, 600];
const MAX_BODY_BYTES = 16 * 1024 * 1024;
const CHECK_URL = "check that the API URL names a CodeRover API or a Sextant server";

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export class Backend {
  readonly settings: RemoteSettings;
  #lastId = 0;

  constructor(settings: RemoteSettings) {
    this.settings = settings;
    const url = new URL(settings.url);
    if (isLoopback(url.hostname)) bypassProxy(url.hostname);
  }

  get(path: string, options: RequestOptions): Promise<unknown> {
    return this.#send(path, undefined, options);
  }

  async rpc(method: string, params: object, options: RequestOptions): Promise<Record<string, unknown>> {
    const request = JSON.stringify({ jsonrpc: "2.0", id: ++this.#lastId, method, params });
    const { result, error } = fieldsOf(await this.#send("/mcp", request, options));
    if (error) {
      const { code, message } = fieldsOf(error);
      const said = this.quote(`${code}: ${message}`);
      throw this.malformed(`answered ${method} with error ${said}`, "check the arguments and the backend's log");
    }
    if (typeof result !== "object" || result === null) throw this.malformed(`gave no result for ${method}`);
    return fieldsOf(result);
  }

  malformed(what: string, remedy = CHECK_URL): BackendError {
    return new BackendError("protocol", `${this.settings.url} ${what}`, remedy);
  }

  /** A backend's errors may repeat the request's headers. */
  redact(text: string): string {
    return this.settings.token ? text.replaceAll(this.settings.token, "[token]") : text;
  }

  /** A backend's words, fit for one line of a log. */
  quote(text: string): string {
    return this.redact(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .slice(0, 200);
  }

  async #send(path: string, body: string | undefined, options: RequestOptions): Promise<unknown> {
    const deadline = Date.now() + options.timeoutMs;
    const signal = AbortSignal.any([
      AbortSignal.timeout(options.timeoutMs),
      ...(options.signal ? [options.signal] : []),
    ]);
    for (let attempt = 0; ; attempt++) {
      let failure: BackendError;
      let askedMs = 0;
      try {
        const response = await this.#fetch(path, body, signal);
        askedMs = Number(response.headers.get("retry-after")) * 1000 || 0;
        return await this.#read(response);
      } catch (error) {
        options.signal?.throwIfAborted();
        failure = error instanceof BackendError ? error : this.#unreachable(error, signal.aborted);
      }
      const delay = Math.max(RETRY_DELAYS_MS[attempt] ?? Infinity, askedMs);
      if (failure.fault !== "outage" || !options.isRead || Date.now() + delay >= deadline) throw failure;
      await sleep(delay);
    }
  }

  #fetch(path: string, body: string | undefined, signal: AbortSignal): Promise<Response> {
    const { url, token } = this.settings;
    const headers = {
      accept: "application/json, text/event-stream",
      "user-agent": `sextant/${VERSION}`,
      ...(body && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    return fetch(url + path, { headers, signal, redirect: "manual", ...(body && { method: "POST", body }) });
  }

  async #read(response: Response): Promise<unknown> {
    const { url, token } = this.settings;
    const { status, headers } = response;
    if (status >= 300 && status < 400) {
      await response.body?.cancel();
      const target = this.quote(headers.get("location")?.replace(/[?#].*/, "") ?? "another address");
      throw this.malformed(
        `redirects to ${target}, and the token follows no redirect`,
        "give the final address as the API URL",
      );
    }
    const text = await this.#text(response);
    const json = headers.get("content-type")?.includes("text/event-stream") ? answerIn(text) : parsedJson(text);
    if (response.ok) {
      if (json !== undefined) return json;
      throw this.malformed(`answered with ${/^\s*</.test(text) ? "an HTML page" : "text"} instead of JSON`);
    }

    const { message, error } = fieldsOf(json);
    const words = [message, fieldsOf(error).message, error].find((each) => typeof each === "string");
    const answer = `HTTP ${status}${words ? `: ${this.quote(words)}` : ""}`;
    if (status === 401 || status === 403) {
      const problem = `${url} ${token ? "refused the token" : "needs a token"} (${answer})`;
      throw new BackendError(
        "token",
        problem,
        'set a valid SEXTANT_API_TOKEN, or run "sextant install CLIENT --remote"',
      );
    }
    if (status >= 500 || status === 408 || status === 429) {
      throw new BackendError("outage", `${url} is unavailable (${answer})`, "try again, or tell whoever runs it");
    }
    throw this.malformed(`answered ${answer}`);
  }

  async #text({ body }: Response): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body ?? []) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) throw this.malformed("sent more than 16 MiB", "ask for less");
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  #unreachable(error: unknown, timedOut: boolean): BackendError {
    const { url } = this.settings;
    if (timedOut)
      return new BackendError("outage", `${url} timed out`, "try again, or check the backend and the network");
    const cause = fieldsOf(error).cause ?? error;
    const detail = this.quote(codeOf(cause) ?? messageOf(cause));
    const remedy = /cert|UNABLE_TO_VERIFY/i.test(detail)
      ? "name its certificate authority's PEM file in NODE_EXTRA_CA_CERTS"
      : "check the API URL, the network and HTTPS_PROXY";
    return new BackendError("outage", `Cannot reach ${url} (${detail})`, remedy);
  }
}

/** The response among a stream's events, which may also hold notifications. */
function answerIn(stream: string): unknown {
  return stream
    .split(/\r?\n\r?\n/)
    .map((event) => parsedJson([...event.matchAll(/^data:(.*)$/gm)].map((match) => match[1]).join("\n")))
    .find((message) => "result" in fieldsOf(message) || "error" in fieldsOf(message));
}

/** A proxy would get the token in the clear, and has a loopback of its own. */
function bypassProxy(host: string): void {
  const listed = process.env.no_proxy || process.env.NO_PROXY;
  if (listed === "*") return;
  const hosts = new Set([...(listed?.split(",") ?? []), host, host.replace(/[[\]]/g, "")]);
  for (const name of ["no_proxy", "NO_PROXY"]) process.env[name] = [...hosts].join(",");
}
