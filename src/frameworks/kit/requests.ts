/** Turns the URL that a client is given into a request to the project's own server. */
import type { Expr, Site } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { ownPath, type Request } from "../../facts/routing.ts";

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
