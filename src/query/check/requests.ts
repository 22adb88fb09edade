/** The requests that led to a route, and now lead to none. */
import { type Request, type Route, shownPath } from "../../facts/routing.ts";
import type { Match, RouteMatcher } from "../../resolve/routing/matcher.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import type { RouteChange } from "./routes.ts";

export function brokenRequests(comparison: Comparison, change: RouteChange): Fault[] {
  const { earlier, later, facts: after, unread } = change;
  return [...after].flatMap(([file, facts]) =>
    facts.flatMap((request): Fault | [] => {
      if (request.type !== "request") return [];
      const was = match(earlier, request);
      const [route] = was.routes;
      // A route that takes any path is the page that says "not found".
      const serves = ({ path }: Route): boolean => !path.includes("*") || route!.path.includes("*");
      if (!route || match(later, request).routes.some(serves)) return [];
      const subject = request.name ?? `${route.method} ${shownPath(route.path)}`;
      const isProven = !was.isGuess && !request.mayBeUnsent && !mayBeRedeclared(comparison, route, request, unread);
      return { kind: "route", file, line: request.line, subject, isProven };
    }),
  );
}

function match(matcher: RouteMatcher, { name, url = "", method }: Request): Match {
  return name === undefined ? matcher.matching(url, method) : matcher.named(name, method);
}

/** Whether the route may still be there, in a form or under a prefix that the rules do not read. */
function mayBeRedeclared(comparison: Comparison, route: Route, { name }: Request, unread: string): boolean {
  const words = (name ?? route.path.replace(/\{.*?\}/g, "")).match(/[\p{L}\p{N}_]+/gu) ?? [];
  return (
    !!comparison.changes.get(route.filePath)?.after?.outline.problem || startsOf(words.at(-1) ?? "", unread).length > 0
  );
}
