/** Turns the URL that a client is given into a request to the project's own server. */
import { type Expr, HOLE, type Site } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import type { Request } from "../../facts/routing.ts";

const ORIGIN = /^(?:[a-z\0]+:)?\/\/([^/?#]*)/i;
const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|test(server)?)(:[\d\0]+)?$/i;
const UNKNOWN_HOST = /^\0[\0:\d]*$/;

/** No request if the URL is not known, or is another host's. */
export function requestTo(site: Site, method: string | undefined, url: Expr | undefined, program: Program): Request[] {
  return requestOf(site, method, program.textOf(url));
}

export function requestOf(
  { owner, line }: Pick<Site, "owner" | "line">,
  method: string | undefined,
  written: string | undefined,
): Request[] {
  const url = written === undefined ? undefined : ownPath(written);
  return url === undefined ? [] : [{ type: "request", owner, line, method, url }];
}

/** A relative URL lies below a base that is not known. */
function ownPath(url: string): string | undefined {
  const [origin, host] = ORIGIN.exec(url) ?? [];
  if (host === undefined)
    return /^[/\0]/.test(url) ? url : /^[\w.]/.test(url) ? `${HOLE}/${url.replace(/^\.\//, "")}` : undefined;
  const path = url.slice(origin!.length) || "/";
  return OWN_HOST.test(host) ? path : UNKNOWN_HOST.test(host) ? HOLE + path : undefined;
}
