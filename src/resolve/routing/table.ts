/** Joins what each file says about routers into the project's routes. */
import { byCodePoint } from "../../base/format.ts";
import {
  joinPaths,
  type Mount,
  ROOT,
  type Route,
  type Router,
  type RouterId,
  type Serving,
} from "../../facts/routing.ts";

interface ServingFile {
  id: number;
  path: string;
  facts: Serving[];
}

interface Place {
  prefix: string;
  namePrefix: string;
  isServed: boolean;
  /** The outermost router is known to be no application. */
  isLoose: boolean;
}

/** Routers that are each mounted twice in the next would otherwise double at every step. */
const MAX_PLACES = 64;

/** By path and method. The order of `files` decides nothing but which of two equal routes is kept. */
export function routesOf(files: ServingFile[]): Route[] {
  return tableOf(files).routes;
}

/** The `loose` routes are those on a router that nothing is seen to mount, or below one. */
export function tableOf(files: ServingFile[]): { routes: Route[]; loose: Set<Route> } {
  const loose = new Set<Route>();
  const all = withCopies(files.flatMap(({ facts }) => facts));
  const canonical = unify(all);
  const placesOf = placer(all, canonical);
  const filled = routersWithRoutes(all, canonical);
  const routes = new Map<string, Route>();
  for (const { id: file, path: filePath, facts } of files) {
    for (const fact of facts) {
      if (fact.type !== "endpoint") continue;
      const { type: _, router, needsRoot, unless, ...own } = fact;
      if (unless !== undefined && filled.has(canonical(unless))) continue;
      const places = placesOf(router);
      // A router that is served is also passed to functions whose callers are not all known.
      const served = places.filter(({ isServed }) => isServed);
      const isLoose = served.length === 0 && places.every((place) => place.isLoose);
      for (const { prefix, namePrefix } of served.length > 0 || needsRoot ? served : places) {
        const path = joinPaths(prefix, own.path) || "/";
        const name = own.name === undefined ? undefined : namePrefix + own.name;
        const identity = `${own.method} ${path} ${name} ${own.handler?.file ?? file} ${own.handler?.key}`;
        if (!routes.has(identity)) {
          routes.set(identity, { ...own, path, name, file, filePath });
          if (isLoose) loose.add(routes.get(identity)!);
        } else if (!isLoose) loose.delete(routes.get(identity)!);
      }
    }
  }
  const sorted = [...routes.values()].sort((a, b) => byCodePoint(a.path, b.path) || byCodePoint(a.method, b.method));
  return { routes: sorted, loose };
}

type Canonical = (id: RouterId) => RouterId;

/** Each call of a function that makes a router gets one of its own, which starts with that one's routes. */
function withCopies(facts: Serving[]): Serving[] {
  const canonical = unify(facts.filter((fact) => fact.type === "same" && !fact.isCall));
  const fresh = new Map<RouterId, Router>();
  for (const fact of facts) if (fact.type === "router" && fact.isFresh) fresh.set(canonical(fact.id), fact);
  return facts.flatMap((fact): Serving[] => {
    const made = fact.type === "same" && fact.isCall && fresh.get(canonical(fact.ids[1]));
    if (!made) return [fact];
    const [id, child] = fact.ids;
    return [
      { ...made, id },
      { type: "mount", parent: id, child, prefix: "", namePrefix: "", replaces: true },
    ];
  });
}

function routersWithRoutes(facts: Serving[], canonical: Canonical): Set<RouterId> {
  const mounts = facts.filter((fact) => fact.type === "mount");
  const mountsOf = Map.groupBy(mounts, ({ child }) => canonical(child));
  const filled = new Set(facts.flatMap((fact) => (fact.type === "endpoint" ? canonical(fact.router) : [])));
  for (const id of filled) for (const { parent } of mountsOf.get(id) ?? []) filled.add(canonical(parent));
  return filled;
}

function placer(facts: Serving[], canonical: Canonical): (router: RouterId) => Place[] {
  const routers = new Map<RouterId, Router>();
  const mounts: Mount[] = [];
  for (const fact of facts) {
    if (fact.type === "router") routers.set(canonical(fact.id), { ...routers.get(canonical(fact.id)), ...fact });
    if (fact.type === "mount" && canonical(fact.parent) !== canonical(fact.child)) mounts.push(fact);
  }
  const mountsOf = Map.groupBy(mounts, ({ child }) => canonical(child));
  const known = new Map<RouterId, Place[]>();

  return function placesOf(given: RouterId): Place[] {
    const id = canonical(given);
    if (known.has(id)) return known.get(id)!;
    // A router that is mounted inside itself adds nothing.
    known.set(id, []);
    const own = routers.get(id);
    const below = (outer: Place, mount?: Mount): Place => {
      const kept = (key: "prefix" | "namePrefix") => (mount?.replaces && mount[key] !== undefined ? "" : own?.[key]);
      return {
        prefix: joinPaths(joinPaths(outer.prefix, mount?.prefix), kept("prefix")),
        namePrefix: outer.namePrefix + (mount?.namePrefix ?? "") + (kept("namePrefix") ?? ""),
        isServed: outer.isServed,
        isLoose: outer.isLoose,
      };
    };
    const through = (isFallback: boolean): Place[] =>
      (mountsOf.get(id) ?? [])
        .filter((mount) => Boolean(mount.isFallback) === isFallback)
        .flatMap((mount) => placesOf(mount.parent).map((at) => below(at, mount)));
    const direct = through(false);
    const mounted = direct.some((at) => at.isServed)
      ? direct
      : [...direct, ...through(true).filter((at) => at.isServed)];
    const isRoot = id === canonical(ROOT) || own?.isRoot === true;
    const alone = below({ prefix: "", namePrefix: "", isServed: isRoot, isLoose: !isRoot && own !== undefined });
    const places = mounted.length > 0 ? mounted.map((at) => ({ ...at, isServed: at.isServed || isRoot })) : [alone];
    known.set(id, [...new Map(places.map((place) => [JSON.stringify(place), place])).values()].slice(0, MAX_PLACES));
    return known.get(id)!;
  };
}

/** Gives all the names of one router the same one. */
function unify(facts: Serving[]): Canonical {
  const others = new Map<RouterId, RouterId>();
  const find = (id: RouterId): RouterId => {
    let top = id;
    while (others.has(top)) top = others.get(top)!;
    if (top !== id) others.set(id, top);
    return top;
  };
  for (const fact of facts) {
    const [a, b] = fact.type === "same" ? fact.ids.map(find) : [];
    if (a !== b) others.set(a!, b!);
  }
  return find;
}
