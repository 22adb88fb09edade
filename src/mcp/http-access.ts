/** Who may talk to an HTTP server: where it listens, its token, and the Host and Origin that a request may carry. */
import { timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { UsageError } from "../base/errors.ts";
import { echo } from "../base/format.ts";
import { sha256 } from "../base/runtime.ts";
import { isLoopback } from "../remote/settings.ts";

const TOKEN_REMEDY = "set SEXTANT_API_TOKEN to a long random text, such as the output of `openssl rand -hex 32`";

/** A request that is answered with an HTTP error. */
export class Refusal extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

export class Access {
  /** As in a URL: an IPv6 address has brackets. */
  readonly host: string;
  readonly port: number;
  readonly #names: string[];
  readonly #digest: Buffer | undefined;

  /** `address` is `[HOST:]PORT`; `names` are those under which clients know the server. */
  constructor(address: string, token: string | undefined, names: string[]) {
    const [, given = "127.0.0.1", port] = /^(?:(\[.+\]|[^:]+):)?(\d{1,5})$/.exec(address) ?? [];
    const host = hostOf(`http://${given}`);
    if (!host || port === undefined || Number(port) > 65_535) {
      throw new UsageError(`--http takes [HOST:]PORT, such as 7400, 0.0.0.0:7400 or [::1]:7400, not "${address}"`);
    }
    this.host = host;
    this.port = Number(port);
    this.#names = names.map((name) => {
      const known = hostOf(name.includes("://") ? name : `http://${name}`);
      if (known && !known.includes("*")) return known;
      throw new UsageError(`--allow-host takes whole host names, such as code.example.com, not "${name}"`);
    });
    if (token && !/^[\x21-\x7e]+$/.test(token)) {
      throw new UsageError(`The token has a space or a character that a header cannot carry; ${TOKEN_REMEDY}`);
    }
    const exposed = [host, ...this.#names].find((name) => !isLoopback(name));
    if (exposed && !token) {
      throw new UsageError(
        `Cannot serve as ${exposed} without a token, as others could read the code; ${TOKEN_REMEDY}`,
      );
    }
    this.#digest = token ? sha256(token) : undefined;
  }

  /** Throws a `Refusal`. Forwarding headers are not read, since any caller can write them. */
  check({ host = "", origin, authorization = "" }: IncomingHttpHeaders): void {
    if (!this.#acceptsHost(hostOf(`http://${host}`))) {
      throw new Refusal(403, `The host "${echo(host)}" is not allowed; start the server with --allow-host for it`);
    }
    if (origin !== undefined && !this.#isOwn(hostOf(origin))) {
      throw new Refusal(403, `The origin "${echo(origin)}" is not allowed; start the server with --allow-host for it`);
    }
    if (!this.#digest) return;
    const given = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
    // Digests have one length, so the comparison does not give away the token's.
    if (timingSafeEqual(sha256(given ?? ""), this.#digest)) return;
    const problem = given === undefined ? "The request has no token" : "The token is wrong";
    throw new Refusal(401, `${problem}; send the server's SEXTANT_API_TOKEN as "Authorization: Bearer TOKEN"`, {
      "www-authenticate": 'Bearer realm="sextant"',
    });
  }

  /** The check is against DNS rebinding, which needs a name. A public server cannot guess its own, and has a token. */
  #acceptsHost(host: string): boolean {
    if (this.#isOwn(host)) return true;
    return !isLoopback(this.host) && (this.#names.length === 0 || isIP(withoutBrackets(host)) !== 0);
  }

  #isOwn(host: string): boolean {
    return isLoopback(host) || host === this.host || this.#names.includes(host);
  }
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, "");
}

/** In its one normal spelling; empty if there is none. */
function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : "";
}
