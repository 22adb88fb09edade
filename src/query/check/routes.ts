/** How the routes differ between two versions of a project, and which of them have lost their handlers. */
import { COMPONENT } from "../../facts/facts.ts";
import { ANY_METHOD, type Request, type Route, type RoutingFact } from "../../facts/routing.ts";
import type { FactSource } from "../../facts/source.ts";
import { routingOf } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { RouteMatcher } from "../../resolve/routing/matcher.ts";
import { tableOf } from "../../resolve/routing/table.ts";
import type { Units } from "../../resolve/units.ts";
import type { FileChange } from "../impact/changes.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison, Fate } from "./comparison.ts";
import type { Fault } from "./faults.ts";

type Routing = Map<string, RoutingFact[]>;

const CALLS_BASE = /\bsuper\b|\bparent::/;

export interface RouteChange {
  before: Route[];
  after: Route[];
  /** The earlier ones whose method and path no route has now. */
  gone: Route[];
  amongGone: RouteMatcher;
  /** Whether an earlier one is still declared, on a router that is no longer seen to be mounted. */
  isUnmounted(route: Route): boolean;
  earlier: RouteMatcher;
  later: RouteMatcher;
  /** Those of the later version, by file. */
  facts: Routing;
  /** The text of the new lines in which the rules found nothing. */
  unread: string;
}

/** `stored` is right for every file but those at `paths`. Undefined if both versions serve the same. */
export function routeChange(
  comparison: Comparison,
  paths: string[],
  stored: () => { path: string; facts: RoutingFact[] }[],
): RouteChange | undefined {
  const own = [earlierRouting(comparison, paths), routingIn(comparison.after, comparison.now, paths)];
  const [old, now] = own.map((side) => JSON.stringify([...side.values()].flat().filter(isServing), withoutLines));
  if (old === now) return undefined;
  const others = stored().map(({ path, facts }) => [path, facts] as const);
  const sides = own.map((side): Routing => new Map([...others, ...side]));
  const [was, is] = sides.map((side) =>
    tableOf([...side].map(([path, facts], id) => ({ id, path, facts: facts.filter(isServing) }))),
  );
  const before = was!.routes;
  const mounted = new Set(before.flatMap((route) => (was!.loose.has(route) ? [] : originOf(route))));
  const unmounted = new Set([...is!.loose].map(originOf)).intersection(mounted);
  const after = is!.routes.filter((route) => !is!.loose.has(route) || !unmounted.has(originOf(route)));
  const [earlier, later, facts] = [new RouteMatcher(before), new RouteMatcher(after), sides[1]!];
  const kept = new Set(after.map(shapeOf));
  const gone = before.filter(
    (route) => !kept.has(shapeOf(route)) && !kept.has(shapeOf({ ...route, method: ANY_METHOD })),
  );
  return {
    before,
    after,
    gone,
    isUnmounted: (route) => unmounted.has(originOf(route)),
    amongGone: new RouteMatcher(gone),
    earlier,
    later,
    facts,
    unread: unreadAdditions(comparison, facts),
  };
}

/** Those whose method, path, name or handler no earlier one had. */
export function newRoutes({ before, after }: RouteChange): Route[] {
  const identity = ({ method, path, name, handler }: Route): string => JSON.stringify([method, path, name, handler]);
  const known = new Set(before.map(identity));
  return after.filter((route) => !known.has(identity(route)));
}

/** The same for a route whose parameters are renamed. */
export function shapeOf({ method, path }: Route): string {
  return `${method} ${path.replace(/\{[^}#?*]*/g, "{")}`;
}

/** A handler that code names is a use like any other. These are the ones that a framework looks up. */
export function lostHandlers(comparison: Comparison, { before, after, unread }: RouteChange): Fault[] {
  const served = Map.groupBy(
    before.filter(({ handler }) => handler),
    shapeOf,
  );
  const wasUnserved = new Set(before.filter(({ handler }) => !handler).map(shapeOf));
  return after.flatMap((route): Fault | [] => {
    const { filePath: file, line, handler, isLookedUp, isUnserved = false } = route;
    const rivals = isLookedUp && !wasUnserved.has(shapeOf(route)) ? (served.get(shapeOf(route)) ?? []) : [];
    const was = rivals.find(({ filePath }) => filePath === file) ?? rivals[0];
    if (!was || (handler && handler.key === was.handler!.key)) return [];
    const fate = fateOfHandler(comparison, was);
    if (!fate) return [];
    const { subject, successor, state, symbol, path } = fate;
    const isRemoved = state === "removed" || state === "with-parent";
    const { before: home, after: heir } = comparison.changes.get(path) ?? {};
    const code = symbol ? home!.lines.slice(symbol.start, symbol.end) : "";
    if (handler) {
      // A template that now answers alone goes without what the action prepared for it.
      const isTemplate = comparison.now.get(handler.file)?.named(COMPONENT)[0]?.key === handler.key;
      const isLoss = isTemplate && isRemoved && symbol?.kind === "method" && symbol.end - symbol.start > 1;
      return isLoss ? { kind: "removed", file, line, subject, successor, isProven: false } : [];
    }
    const mayBeThere =
      !!heir?.outline.problem ||
      CALLS_BASE.test(code) ||
      (isRemoved && startsOf(symbol?.name ?? "", unread).length > 0);
    const isProven = isUnserved && !mayBeThere;
    if (isRemoved) return { kind: "removed", file, line, subject, successor, isProven };
    // The route may now name a library's controller.
    return { kind: "hidden", how: "unreachable", file, line, subject, isProven: isProven && state === "kept" };
  });
}

/** The qualified names of the changed methods that a framework looked up, and so called on objects of its own. */
export function changedActions(comparison: Comparison, paths: string[]): Set<string> {
  const isLost = ({ state, symbol }: FileChange["symbols"][number]): boolean =>
    symbol.kind === "method" && (state === "removed" || state === "signature changed");
  if (![...comparison.changes.values()].some(({ symbols }) => symbols.some(isLost))) return new Set();
  const facts = [...earlierRouting(comparison, paths).values()].flat();
  return new Set(
    facts.flatMap(
      (fact) => (fact.type === "endpoint" && fact.isLookedUp && fateOfHandler(comparison, fact)?.subject) || [],
    ),
  );
}

function fateOfHandler(
  comparison: Comparison,
  { handler }: Pick<Route, "handler">,
): (Fate & { path: string }) | undefined {
  const unit = handler && comparison.old.get(handler.file);
  const declaration = unit?.code.declarations.find(({ key }) => key === handler!.key);
  if (!unit || !declaration) return undefined;
  const { name, key, container } = declaration;
  return { ...comparison.fateOf({ path: unit.path, key, name, container: container?.name }), path: unit.path };
}

function originOf({ filePath, method, handler }: Route): string {
  return `${filePath} ${method} ${handler?.key}`;
}

function isServing(fact: RoutingFact): fact is Exclude<RoutingFact, Request> {
  return fact.type !== "request";
}

function withoutLines(key: string, value: unknown): unknown {
  return key === "line" ? undefined : value;
}

const known = new WeakMap<string[], Routing>();

/** It is asked for twice with the same list. */
function earlierRouting({ before, old }: Comparison, paths: string[]): Routing {
  return known.get(paths) ?? known.set(paths, routingIn(before, old, paths)).get(paths)!;
}

function routingIn(source: FactSource, units: Units, paths: string[]): Routing {
  return new Map(
    paths.map((path) => {
      const unit = source.files.has(path) ? units.begin(source.files.get(path)!.id) : undefined;
      return [path, unit ? routingOf(new Resolver(units), unit) : []];
    }),
  );
}

function unreadAdditions(comparison: Comparison, after: Routing): string {
  const texts = [...comparison.changes.values()].flatMap((change) => {
    const read = new Set(after.get(change.path)?.map((fact) => ("line" in fact ? fact.line : 0)));
    return comparison.addedLines(change).flatMap((line) => (read.has(line) ? [] : change.after!.lines.slice(line)));
  });
  return texts.join("\n");
}
