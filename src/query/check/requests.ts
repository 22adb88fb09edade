/** The requests that led to a route, and now lead to none. */
import { type Request, type Route, type RoutingFact, shownPath } from "../../facts/routing.ts";
import type { FactSource } from "../../facts/source.ts";
import { routingOf } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { type Match, RouteMatcher } from "../../resolve/routing/matcher.ts";
import { routesOf } from "../../resolve/routing/table.ts";
import type { Units } from "../../resolve/units.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";

type Routing = Map<string, RoutingFact[]>;

/** `stored` is right for every file but those at `paths`. */
export function brokenRequests(
  comparison: Comparison,
  paths: string[],
  stored: () => { path: string; facts: RoutingFact[] }[],
): Fault[] {
  const own = [routingIn(comparison.before, comparison.old, paths), routingIn(comparison.after, comparison.now, paths)];
  const [old, now] = own.map((side) => JSON.stringify([...side.values()].flat().filter(isServing), withoutLines));
  if (old === now) return [];
  const others = stored().map(({ path, facts }) => [path, facts] as const);
  const [before, after] = own.map((side): Routing => new Map([...others, ...side])) as [Routing, Routing];
  const [earlier, later] = [matcherOf(before), matcherOf(after)];
  const unread = unreadAdditions(comparison, after);

  return [...after].flatMap(([file, facts]) =>
    facts.flatMap((request): Fault | [] => {
      if (request.type !== "request") return [];
      const was = match(earlier, request);
      const [route] = was.routes;
      // A route that takes any path is the page that says "not found".
      const serves = ({ path }: Route): boolean => !path.includes("*") || route!.path.includes("*");
      if (!route || match(later, request).routes.some(serves)) return [];
      const subject = request.name ?? `${route.method} ${shownPath(route.path)}`;
      const isProven = !was.isGuess && !mayBeRedeclared(comparison, route, request, unread);
      return { kind: "route", file, line: request.line, subject, isProven };
    }),
  );
}

function isServing(fact: RoutingFact): fact is Exclude<RoutingFact, Request> {
  return fact.type !== "request";
}

function withoutLines(key: string, value: unknown): unknown {
  return key === "line" ? undefined : value;
}

function routingIn(source: FactSource, units: Units, paths: string[]): Routing {
  return new Map(
    paths.map((path) => {
      const unit = source.files.has(path) ? units.begin(source.files.get(path)!.id) : undefined;
      return [path, unit ? routingOf(new Resolver(units), unit) : []];
    }),
  );
}

function matcherOf(routing: Routing): RouteMatcher {
  return new RouteMatcher(
    routesOf([...routing].map(([path, facts], id) => ({ id, path, facts: facts.filter(isServing) }))),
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

/** The text of the new lines in which the rules found nothing. */
function unreadAdditions(comparison: Comparison, after: Routing): string {
  const texts = [...comparison.changes.values()].flatMap((change) => {
    const known = new Set(after.get(change.path)?.map((fact) => ("line" in fact ? fact.line : 0)));
    return comparison.addedLines(change).flatMap((line) => (known.has(line) ? [] : change.after!.lines.slice(line)));
  });
  return texts.join("\n");
}
