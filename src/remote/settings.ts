/**
 * Whether Sextant is in remote mode, and with which backend. Only variables decide: never a project's files.
 *
 * @module
 */
import { UsageError } from "../base/errors.ts";
import { variable } from "../project/variables.ts";

export interface RemoteSettings {
  /** Without a trailing slash or `/mcp`. */
  url: string;
  token: string | undefined;
  /** For one tool call, with its retries. */
  timeoutMs: number;
  skipVersionCheck: boolean;
  /** Which of CodeRover's repositories to ask about; by default, all. */
  repoId: string | undefined;
}

/** Gives a variable's value, or its alias's. */
export type Variables = (name: string) => string | undefined;

const DEFAULT_TIMEOUT_SECONDS = 30;

/** The variables of a config's entry. */
export function variablesIn(env: Record<string, string | undefined>): Variables {
  return (name) => env[name] || env[name.replace(/^SEXTANT_(?=MODE$|API_URL$|API_TOKEN$)/, "CODEROVER_")] || undefined;
}

export function isRemote(read: Variables = variable): boolean {
  const mode = read("SEXTANT_MODE")?.trim().toLowerCase();
  return mode ? mode !== "local" : read("SEXTANT_API_URL") !== undefined;
}

/** Undefined in local mode. */
export function remoteSettings(read: Variables = variable): RemoteSettings | undefined {
  if (!isRemote(read)) return undefined;
  const mode = read("SEXTANT_MODE")?.trim();
  if (mode && mode.toLowerCase() !== "remote") {
    throw new UsageError(`Cannot use "${mode}" for SEXTANT_MODE (or CODEROVER_MODE): give local or remote`);
  }
  const given = read("SEXTANT_API_URL");
  if (!given) throw new UsageError("Remote mode needs an address; set SEXTANT_API_URL, or SEXTANT_MODE=local");
  const isOn = (name: string): boolean => /^(1|true|yes|on)$/i.test(read(name)?.trim() ?? "");

  const token = read("SEXTANT_API_TOKEN")?.trim() || undefined;
  // The runtime's own complaint about a header would quote it.
  if (token && /[^ -~]/.test(token)) {
    throw new UsageError("The API token holds a line break or a character that is not ASCII; copy it again");
  }
  const seconds = Number(read("SEXTANT_API_TIMEOUT") ?? DEFAULT_TIMEOUT_SECONDS);
  if (!(seconds > 0 && seconds <= 3600)) {
    throw new UsageError("Cannot use SEXTANT_API_TIMEOUT: give a number of seconds above 0, and at most 3600");
  }
  return {
    url: baseUrl(given, isOn("SEXTANT_API_ALLOW_HTTP")),
    token,
    timeoutMs: Math.ceil(seconds * 1000),
    skipVersionCheck: isOn("SEXTANT_API_SKIP_VERSION_CHECK"),
    repoId: read("SEXTANT_API_REPO_ID"),
  };
}

/** `hostname` is spelled as a parsed URL has it. */
export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** A refused address is not repeated, as it may hold a password. */
function baseUrl(given: string, allowHttp: boolean): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError("The API URL is not an HTTP address; write it like https://code.example.com");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError("The API URL holds a login, a query or a fragment; remove it, and give the token by itself");
  }
  if (url.protocol === "http:" && !isLoopback(url.hostname) && !allowHttp) {
    throw new UsageError(
      `Plain HTTP would send the token and your code to ${url.host} unencrypted; ` +
        "use https, or insist with SEXTANT_API_ALLOW_HTTP=1",
    );
  }
  return url.origin + url.pathname.replace(/\/+$/, "").replace(/\/mcp$/, "");
}
