/**
 * Finds the routes that a URL can mean.
 *
 * Where several fit, the most specific wins. That is the rule of some frameworks, and the others take the first that is
 * declared, which a working application has made the most specific.
 *
 * @module
 */
import { HOLE } from "../../facts/facts.ts";
import { ANY_METHOD, type Route } from "../../facts/routing.ts";

export interface Match {
  routes: Route[];
  /** Some part of the URL that is not known would have to be just the right text. */
  isGuess: boolean;
}

/** How well one segment fits. Fits are strings, so that paths compare from their first segment on. */
const Fit = { guess: "0", rest: "1", parameter: "2", digits: "3", pattern: "4", literal: "5" } as const;

/** A base URL that is not known may hold this many of a route's first segments. */
const MAX_HIDDEN = 3;

class Branch {
  readonly literals = new Map<string, Branch>();
  readonly patterns = new Map<string, Branch>();
  readonly routes: Route[] = [];
}

export class RouteMatcher {
  readonly #routes: Route[];
  readonly #trees: Branch[] = [];
  readonly #byName: Map<string | undefined, Route[]>;
  readonly #byPath: Map<string, Route[]>;
  readonly #expressions = new Map<string, RegExp>();

  constructor(routes: Route[]) {
    this.#byName = Map.groupBy(routes, ({ name }) => name);
    this.#byPath = Map.groupBy(routes, ({ path }) => path);
    this.#routes = routes;
  }

  /** The routes without their first segments, of which a base URL hides so many. */
  #tree(hidden: number): Branch {
    if (this.#trees[hidden]) return this.#trees[hidden];
    const top = new Branch();
    for (const route of this.#routes) {
      // A path of which no part is known would take every URL.
      if (route.path.includes("{…}") && !/\/[^{]/.test(route.path)) continue;
      const all = segmentsOf(route.path);
      if (all.length < hidden || all.slice(0, hidden).some((segment) => segment.includes("{"))) continue;
      const segments = all.slice(hidden);
      let branch = top;
      for (const [at, segment] of segments.entries()) {
        if (segments.slice(at).every((rest) => /^\{[^}+]*[?*]\}$/.test(rest))) branch.routes.push(route);
        const isLiteral = !segment.includes("{");
        const [next, key] = isLiteral
          ? [branch.literals, segment.toLowerCase()]
          : [branch.patterns, segment.replace(/\{[^}#?*]*/g, "{")];
        branch = next.get(key) ?? next.set(key, new Branch()).get(key)!;
      }
      branch.routes.push(route);
    }
    this.#trees[hidden] = top;
    return top;
  }

  /** A name belongs to a path, whose other methods share it. */
  named(name: string, method: string | undefined): Match {
    const own = this.#byName.get(name) ?? [];
    const fitting = own.filter((route) => takes(route, method ?? "GET"));
    if (!method && fitting.length === 0) return { routes: own, isGuess: false };
    const beside = own.flatMap(({ path }) => this.#byPath.get(path)!).filter((route) => takes(route, method));
    return { routes: fitting.length > 0 ? fitting : beside, isGuess: false };
  }

  matching(url: string, method: string | undefined): Match {
    const path = url.replace(/[?#].*/s, "");
    const hasBase = path.startsWith(HOLE);
    const segments = segmentsOf(hasBase ? path.slice(1) : path);
    if (segments.every((segment) => segment.replaceAll(HOLE, "") === "") && path !== "/") return NO_MATCH;
    for (let hidden = 0; hidden <= (hasBase ? MAX_HIDDEN : 0); hidden++) {
      const found: { route: Route; fit: string }[] = [];
      this.#descend(this.#tree(hidden), segments, 0, "", found);
      if (/.\.[a-z]+$/.test(segments.at(-1) ?? "")) {
        const [plain, bare]: [typeof found, string[]] = [[], segments.with(-1, segments.at(-1)!.replace(/\.\w+$/, ""))];
        this.#descend(this.#tree(hidden), bare, 0, "", plain);
        found.push(...plain.filter(({ route }) => route.takesFormat));
      }
      // Below enough hidden segments, any URL would fit some route's parameters.
      const fitting = found.filter(
        ({ route, fit }) =>
          takes(route, method) && says(fit) && hasCase(route, segments) && (hidden === 0 || fit.includes(Fit.literal)),
      );
      if (fitting.length > 0) return best(fitting, path);
    }
    return NO_MATCH;
  }

  #descend(branch: Branch, segments: string[], at: number, fit: string, found: { route: Route; fit: string }[]): void {
    const segment = segments[at];
    if (segment === undefined) {
      for (const route of branch.routes) found.push({ route, fit });
      return;
    }
    const step = (next: Branch | undefined, how: string, to = at + 1): void => {
      if (next) this.#descend(next, segments, to, fit + how, found);
    };
    // What follows the last segment's text is most often a query.
    const isLast = at === segments.length - 1;
    step(branch.literals.get((isLast ? segment.replace(/(?<=[^\0])\0$/, "") : segment).toLowerCase()), Fit.literal);
    if (segment.includes(HOLE)) {
      const shape = this.#expression(segment.toLowerCase().replaceAll(HOLE, "{}"));
      for (const [literal, next] of branch.literals) if (shape.test(literal)) step(next, Fit.guess);
    }
    for (const [pattern, next] of branch.patterns) {
      if (pattern.endsWith("*}")) {
        for (let end = at + 1; end <= segments.length; end++) step(next, Fit.rest, end);
      } else if (this.#expression(pattern).test(segment)) {
        const isWhole = /^\{[#?]*\}$/.test(pattern);
        step(
          next,
          !isWhole ? Fit.pattern : /^\d+$/.test(segment) && pattern.includes("#") ? Fit.digits : Fit.parameter,
        );
      }
    }
  }

  #expression(pattern: string): RegExp {
    let expression = this.#expressions.get(pattern);
    if (!expression) {
      const source = pattern.replace(/\{([#?*]*)\}|[^\w]/g, (text, marks: string | undefined) => {
        if (marks === undefined) return `\\u${text.charCodeAt(0).toString(16).padStart(4, "0")}`;
        return (marks.includes("#") ? "-?[\\d\\0]" : ".") + (marks.includes("?") ? "*" : "+");
      });
      expression = new RegExp(`^${source}$`, "s");
      this.#expressions.set(pattern, expression);
    }
    return expression;
  }
}

const NO_MATCH: Match = { routes: [], isGuess: false };

function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}

export function takes(route: Route, method: string | undefined): boolean {
  return !method || route.method === ANY_METHOD || route.method === method;
}

/** A route that takes every path, as one that serves a page's shell does, is no sign that the URL is the project's. */
function says(fit: string): boolean {
  return fit !== Fit.rest && !/^[01]+$/.test(fit);
}

function hasCase({ path, ignoresCase }: Route, segments: string[]): boolean {
  const own = segmentsOf(path);
  const differs = (segment: string): boolean =>
    !own.includes(segment) && own.some((other) => other.toLowerCase() === segment.toLowerCase());
  return ignoresCase === true || !segments.some(differs);
}

function best(found: { route: Route; fit: string }[], path: string): Match {
  // A route of whose path nothing is known may not take this one at all.
  const sure = found.filter(({ route, fit }) => !fit.includes(Fit.guess) && !/^(\/\{…\})+\/?$/.test(route.path));
  if (sure.length === 0) return { routes: found.map(({ route }) => route), isGuess: true };
  // Among equals, one for the very method, and then one that agrees on the last slash.
  const rank = ({ route, fit }: (typeof found)[number]): string =>
    `${fit} ${Number(route.method !== ANY_METHOD)}${Number(route.path.endsWith("/") === path.endsWith("/"))}`;
  const highest = sure.map(rank).sort().at(-1);
  return { routes: sure.filter((item) => rank(item) === highest).map(({ route }) => route), isGuess: false };
}
