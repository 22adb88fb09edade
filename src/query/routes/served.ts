/** The routes and other entry points in one snapshot of the index, by name and by the symbol that serves them. */

import { distance } from "fastest-levenshtein";
import { HOLE } from "../../facts/facts.ts";
import { type Route, type SymbolAt, shownPath } from "../../facts/routing.ts";
import { RouteMatcher, takes } from "../../resolve/routing/matcher.ts";
import { routesOf } from "../../resolve/routing/table.ts";
import type { Database } from "../../store/database.ts";
import { symbolWithKey } from "../../store/edges.ts";
import { changeStamp } from "../../store/meta.ts";
import { servingFiles } from "../../store/routing.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { type RouteName, withHoles } from "./route-name.ts";

/** What runs a symbol, though no code calls it. */
export interface Runner {
  /** "route", or what a framework calls its entry point. */
  kind: string;
  /** A route's name. */
  route?: string;
}

const MAX_NEAR = 5;

const latest = new WeakMap<Database, { stamp: string; served: Served }>();

export class Served {
  readonly routes: Route[];
  readonly #db: Database;
  readonly #runners = new Map<number, Map<number, Runner[]>>();
  readonly #lookedUp = new Set<string>();
  #matcher: RouteMatcher | undefined;

  /** It is kept until the index changes, since each outline and each list of callers asks. */
  static of(db: Database): Served {
    const stamp = changeStamp(db);
    if (latest.get(db)?.stamp !== stamp) latest.set(db, { stamp, served: new Served(db) });
    return latest.get(db)!.served;
  }

  private constructor(db: Database) {
    const files = servingFiles(db);
    this.#db = db;
    this.routes = routesOf(files);
    for (const route of this.routes) {
      if (route.handler) this.#add(route.handler, { kind: "route", route: nameOf(route) });
      if (route.handler && route.isLookedUp) this.#lookedUp.add(`${route.handler.file} ${route.handler.key}`);
      for (const member of membersServing(route, undefined)) {
        this.#add(member, { kind: "route", route: nameOf({ ...route, method: member.method }) });
      }
    }
    for (const fact of files.flatMap(({ facts }) => facts)) {
      if (fact.type === "entry") this.#add(fact.target, { kind: fact.kind });
    }
  }

  /** By the key of each symbol in a file that has any. */
  runnersIn(file: number): Map<number, Runner[]> {
    return this.#runners.get(file) ?? new Map();
  }

  runnersOf({ fileId, key }: Pick<SymbolRow, "fileId" | "key">): Runner[] {
    return this.#runners.get(fileId)?.get(key) ?? [];
  }

  /** Whether a framework finds it by a string or a convention. */
  isLookedUp({ fileId, key }: Pick<SymbolRow, "fileId" | "key">): boolean {
    return this.#lookedUp.has(`${fileId} ${key}`);
  }

  /** The routes whose path is the name's, but for what their parameters are called. */
  spelled({ method, path }: RouteName): Route[] {
    const shape = shapeOf(path);
    const alike = this.routes.filter((route) => takes(route, method) && shapeOf(route.path) === shape);
    const slashed = preferring(alike, (route) => route.path.endsWith("/") === path.endsWith("/"));
    return preferring(slashed, (route) => route.method === method);
  }

  /** Those, or else the routes that would serve it as a request. */
  named(name: RouteName): Route[] {
    const spelled = this.spelled(name);
    if (spelled.length > 0) return spelled;
    this.#matcher ??= new RouteMatcher(this.routes);
    const { routes, isGuess } = this.#matcher.matching(name.path, name.method);
    return isGuess ? [] : routes;
  }

  /** What a name that has no route may have meant: another method, a path with more before or after it, a misspelling. */
  near(name: RouteName): string[] {
    const others = new Set(this.named({ ...name, method: undefined }));
    const wanted = shapeOf(name.path.replace(/(?<=\/)\d+(?=\/|$)/g, HOLE)).toLowerCase();
    const scored = this.routes.flatMap((route) => {
      const own = shapeOf(route.path).toLowerCase();
      const [shorter, longer] = own.length < wanted.length ? [own, wanted] : [wanted, own];
      const gap = longer.length - shorter.length;
      // A missing prefix costs about one slip, and the shortest costs least.
      const cost =
        /\w/.test(shorter) && longer.endsWith(shorter)
          ? Math.min(gap, 1 + gap / longer.length / 2)
          : distance(own, wanted);
      const isNear = cost <= Math.max(2, wanted.length / 4) || own.startsWith(`${wanted}/`);
      if (!others.has(route) && !isNear) return [];
      return { route, cost: others.has(route) ? 0 : cost + (takes(route, name.method) ? 0 : 0.75) };
    });
    return [...new Set(scored.sort((a, b) => a.cost - b.cost).map(({ route }) => nameOf(route)))].slice(0, MAX_NEAR);
  }

  /** Each once. A handler that is not the project's has no symbol. */
  symbolsAt(places: (SymbolAt | undefined)[]): SymbolRow[] {
    const symbols = places.flatMap((at) => (at && symbolWithKey(this.#db, at.file, at.key)) ?? []);
    return [...new Map(symbols.map((symbol) => [symbol.id, symbol])).values()];
  }

  handlersOf(routes: Route[], method?: string): SymbolRow[] {
    return this.symbolsAt(routes.map((route) => handlerOf(route, method)));
  }

  #add({ file, key }: SymbolAt, runner: Runner): void {
    const inFile = this.#runners.get(file) ?? this.#runners.set(file, new Map()).get(file)!;
    const known = inFile.get(key) ?? inFile.set(key, []).get(key)!;
    if (!known.some(({ kind, route }) => kind === runner.kind && route === runner.route)) known.push(runner);
  }
}

export function nameOf({ method, path }: Route): string {
  return `${method} ${shownPath(path)}`;
}

/** Where the handler is a class: its members that serve the route, for one method or for all. */
export function membersServing(route: Route, method: string | undefined): NonNullable<Route["servedBy"]> {
  return (route.servedBy ?? []).filter(
    (member) => takes(route, member.method) && (method ?? member.method) === member.method,
  );
}

/** Of a class, the member that serves the method, if that is known and the project has it. */
export function handlerOf(route: Route, method = route.method): SymbolAt | undefined {
  return membersServing(route, method)[0] ?? route.handler;
}

function shapeOf(path: string): string {
  return withHoles(path).replace(/\/$/, "");
}

function preferring<T>(all: T[], isBetter: (item: T) => boolean): T[] {
  return all.some(isBetter) ? all.filter(isBetter) : all;
}
