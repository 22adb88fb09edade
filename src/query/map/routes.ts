/** A project's routes, in groups by the start of their paths. */

import { shownPath } from "../../facts/routing.ts";
import { Served } from "../routes/served.ts";
import { placeOf, type Survey, tally } from "./survey.ts";

/** A group is shown by its parts if it has this share of the routes, and so many; or nearly all, and a few. */
const LARGE = { share: 0.4, routes: 30 };
const DOMINANT = { share: 0.8, routes: 8 };
const MAX_FILES = 3;

export interface RouteGroups {
  total: number;
  /** The files that declare them or, if those are many, their folders. Those with the most come first. */
  declaredIn: string[];
  /** The largest first. No route is in two. */
  groups: { prefix: string; routes: number }[];
}

export function routeGroups({ db, files }: Survey): RouteGroups {
  const routes = Served.of(db).routes.filter(({ filePath }) => {
    const purpose = files.get(filePath)?.purpose;
    return !purpose || purpose === "generated";
  });
  const split = (paths: string[][], depth: number): [string, string[][]][] =>
    tally(paths, (parts) => `/${parts.slice(0, depth).join("/")}`).flatMap(([prefix, group]) => {
      const isLarge = [LARGE, DOMINANT].some(
        (least) => group.length >= Math.max(least.routes, routes.length * least.share),
      );
      const isMount = /\/api$/i.test(prefix) && group.length >= DOMINANT.routes;
      const goesOn = group.some((parts) => parts.length > depth);
      return goesOn && (isLarge || isMount) ? split(group, depth + 1) : [[prefix, group]];
    });
  const paths = routes.map(({ path }) => shownPath(path).split("/").filter(Boolean));
  const groups = split(paths, 1).map(([prefix, { length }]) => ({ prefix, routes: length }));
  const declaring = tally(routes, ({ filePath }) => filePath).map(([path]) => path);
  const branches = tally(routes, ({ filePath }) => filePath.split("/")[0]!);
  return {
    total: routes.length,
    declaredIn:
      declaring.length > MAX_FILES
        ? branches.map(([, all]) => placeOf(all.map(({ filePath }) => filePath)))
        : declaring,
    groups: groups.sort((a, b) => b.routes - a.routes),
  };
}
