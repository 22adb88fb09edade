/** The project's routes with their handlers, all or those that a filter picks. */
import type { Route } from "../../facts/routing.ts";
import { frameworks } from "../../languages/frameworks.ts";
import { takes } from "../../resolve/routing/matcher.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { GraphView, linkingOf } from "../graph/view.ts";
import type { Note } from "../notes.ts";
import { unindexed } from "../search/blind-spots.ts";
import { checkLength } from "../search/query.ts";
import { isMethod, parseRouteName, withHoles } from "./route-name.ts";
import { handlerOf } from "./served.ts";

export interface ListedRoute {
  route: Route;
  /** Undefined if it is not a symbol of the project's. */
  handler: SymbolRow | undefined;
}

export async function listRoutes({ workspace, notes }: Call, given = ""): Promise<ListedRoute[]> {
  checkLength(given);
  const filter = given.trim();
  return workspace.query(notes, (db) => {
    const graph = new GraphView(db);
    const { served } = graph;
    const listed = routesMatching(graph, filter);
    const name = parseRouteName(filter);
    const total = served.routes.length;
    if (total === 0) notes.add(noRoutes(db));
    else if (listed.length === 0)
      notes.add({ type: "no-route", name: filter, total, near: name ? served.near(name) : [] });
    return listed;
  });
}

/** The route that the filter names, and those with each of its words: a method, or a part of a path, a handler or a file. */
export function routesMatching(graph: GraphView, filter: string): ListedRoute[] {
  const { served } = graph;
  const name = parseRouteName(filter);
  const named = new Set(name && served.named(name));
  const words = filter.toLowerCase().split(/\s+/);
  return served.routes.flatMap((route) => {
    const [handler, holder] = [handlerOf(route), route.handler].map((at) => at && graph.symbol(at.file, at.key));
    const path = withHoles(route.path).toLowerCase();
    const others =
      `${route.method} ${route.filePath} ${handler?.file ?? ""}#${handler?.qualified ?? ""} ${holder?.name ?? ""}`.toLowerCase();
    const has = (word: string): boolean =>
      isMethod(word)
        ? takes(route, word.toUpperCase())
        : path.includes(withHoles(word)) || (!word.startsWith("/") && others.includes(word));
    return named.has(route) || words.every(has) ? { route, handler } : [];
  });
}

function noRoutes(db: Database): Note {
  const families = new Set(allFiles(db).map(({ language }) => linkingOf(language)?.family));
  const known = frameworks.filter(({ family, covers }) => families.has(family) && covers.includes("routes"));
  return { type: "no-routes", frameworks: known.map(({ title }) => title), unindexed: unindexed(db) };
}
