/** The requests that led to a route, and now lead to none. */
import { HOLE } from "../../facts/facts.ts";
import type { Request, Route } from "../../facts/routing.ts";
import type { Match, RouteMatcher } from "../../resolve/routing/matcher.ts";
import { nameOf } from "../routes/served.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import type { RouteChange } from "./routes.ts";

/** New lines that call anything, or spread a list, may mount a router in a way that no rule reads. */
const MOUNTS = /\w\(|\.\.\.|\[\s*\w|^\s*[\w.]+,?\s*$|s: *\w/m;

export function brokenRequests(comparison: Comparison, change: RouteChange): Fault[] {
  const { earlier, later, facts: after, unread } = change;
  return [...after].flatMap(([file, facts]) =>
    facts.flatMap((request): Fault | [] => {
      if (request.type !== "request") return [];
      const was = match(earlier, request);
      const [route] = was.routes;
      // A route that takes any path is the page that says "not found".
      const serves = ({ path }: Route): boolean => !path.includes("*") || route!.path.includes("*");
      if (!route) return [];
      if (match(later, request).routes.some(serves)) {
        const meant = request.url === undefined ? undefined : mayHaveMeant(request.url, request.method, was, change);
        return meant ? { kind: "route", file, line: request.line, subject: nameOf(meant), isProven: false } : [];
      }
      // A name that is left has only lost this method.
      const { name } = request;
      const subject = name === undefined || later.named(name, undefined).routes.length > 0 ? nameOf(route) : name;
      const mayBeMounted = change.isUnmounted(route) && MOUNTS.test(unread);
      const isProven =
        !was.isGuess && !mayBeMounted && !request.mayBeUnsent && !mayBeRedeclared(comparison, route, request, unread);
      return { kind: "route", file, line: request.line, subject, isProven };
    }),
  );
}

/** A route that is gone, which the unknown part of a URL may have named although others fit it too. */
export function mayHaveMeant(
  url: string,
  method: string | undefined,
  was: Match,
  change: RouteChange,
): Route | undefined {
  if (was.isGuess) return was.routes.find((route) => change.gone.includes(route));
  const depthOf = ({ path }: Route): number => path.split("/").filter(Boolean).length;
  const [matched] = was.routes;
  if (!url.startsWith(HOLE) || !matched || change.gone.includes(matched)) return undefined;
  // The base may hold the first segments of a longer path.
  const { routes, isGuess } = change.amongGone.matching(url, method);
  return isGuess ? undefined : routes.find((route) => depthOf(route) > depthOf(matched));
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
