/**
 * The lines that spell the path of a route that is gone, where no rule saw a request: in a link, in a config, or in a
 * call of a function that cannot be followed. None is ever a finding.
 *
 * @module
 */

import type { Lines } from "../../base/lines.ts";
import { HOLE } from "../../facts/facts.ts";
import { ANY_METHOD, ownPath, type Request, type Route } from "../../facts/routing.ts";
import { nameOf } from "../routes/served.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { mayHaveMeant } from "./requests.ts";
import type { RouteChange } from "./routes.ts";
import { filesSpelling } from "./spelling-files.ts";
import { mayComeBack } from "./weigh.ts";

/** A value that is put into a string, or between two. */
const FILLED =
  /[#$]\{[^{}]*\}|\{\{.*?\}\}|<%.*?%>|\{\$?[\w.>-]*\}|\$\w+|%[sdv]|(["'`])\s*[+.~]\s*[^"'`,]+?\s*[+.~]\s*\1/g;
const QUOTED = /(["'`])([\0\w/][\0\w/.:@-]*)(?:[?#][^"'`]*)?\1/g;
/** A path after these is a file's, or a test's title. */
const NO_URL =
  /\b(import|from|require\w*|include|extends|render\w*|partial|template|view|mock|describe|context|it)\W*$/i;
/** Rules have decided whether a request that is only built here is ever sent. */
const BUILDS = /\.NewRequest\w*\([^)]*$/;
const SENDS = /(fetch|request|ajax|http|api|url|uri|endpoint|socket|\b(get|post|put|patch|delete))\w*\W*$/i;
const LINKS = /\b(href|src|action)\W*$/i;
const METHOD = /(?:method\W{1,6}|\W(?=\w+\(\s*\W?$))(get|post|put|patch|delete)\b/i;
/** How far below a URL its method may be given. */
const OPTION_LINES = 3;
const MAX_LINE = 1000;

export function spelledUrls(
  comparison: Comparison,
  change: RouteChange,
  holders: (words: string[]) => string[],
): Fault[] {
  const words = [
    ...new Set(
      change.gone.flatMap(
        ({ path }) =>
          path
            .replace(/\{.*?\}/g, "")
            .match(/\w+/g)
            ?.at(-1) ?? [],
      ),
    ),
  ];
  return filesSpelling(words, comparison, holders, (file) => !mayComeBack(file)).flatMap(({ file, lines, found }) => {
    const facts = change.facts.get(file) ?? [];
    // The strings of a file that declares routes are their parts.
    const isServing = facts.some(({ type }) => type === "endpoint" || type === "mount");
    const judged = new Set(
      facts.flatMap((fact) => ("line" in fact && (fact.type === "endpoint" || isMatched(fact)) ? fact.line : [])),
    );
    return found.flatMap(({ line, text }): Fault | [] => {
      if (judged.has(line) || text.length > MAX_LINE) return [];
      const above = /[(+={]\s*$/.test(lines.slice(Math.max(1, line - 1))) && line > 1;
      // The call may have been judged where it starts.
      if (above && judged.has(line - 1)) return [];
      const [route] = urlsAt(lines, line, above, isServing).flatMap(
        ({ url, method }) => lostBy(url, method, change) ?? [],
      );
      return route ? { kind: "route", file, line, subject: nameOf(route), isProven: false } : [];
    });
  });

  function isMatched({ url, method }: Request): boolean {
    return (
      url === undefined || [change.earlier, change.later].some((side) => side.matching(url, method).routes.length > 0)
    );
  }
}

interface Spelled {
  url: string;
  method: string | undefined;
}

function urlsAt(lines: Lines, line: number, isContinued: boolean, isServing: boolean): Spelled[] {
  const text = lines.slice(line).replace(FILLED, HOLE);
  const lead = isContinued ? lines.slice(line - 1) : "";
  return [...text.matchAll(QUOTED)].flatMap(({ 0: quoted, 2: written = "", index }) => {
    const [before, after] = [lead + text.slice(0, index), text.slice(index + quoted.length)];
    if (
      NO_URL.test(before) ||
      BUILDS.test(before) ||
      /^:(\s|$)/.test(after) ||
      (isServing && !/redirect|href/i.test(before))
    )
      return [];
    const isAdded = /[+~]\s*$|\s\.\s*$/.test(before);
    const isSent = SENDS.test(before);
    const isPath = written.includes("/")
      ? /^[/\0]|:\/\//.test(written) || isAdded || isSent || LINKS.test(before)
      : (isAdded && isSent) || (/^\0\w/.test(written) && isSent);
    if (!isPath) return [];
    const hasBase = written.startsWith("/") && (isAdded || isSent);
    const path = (hasBase ? HOLE : "") + written + (/^\s*[+~.]\s/.test(after) && written.endsWith("/") ? HOLE : "");
    const options = lines.slice(line, Math.min(lines.count, line + (/[{,]\s*$/.test(text) ? OPTION_LINES : 0)));
    const isRead = /href|redirect|location/i.test(before) || (/\(\s*$/.test(before) && after.startsWith(")"));
    const method = (METHOD.exec(before) ?? METHOD.exec(options))?.[1] ?? (isRead ? "GET" : undefined);
    const url = ownPath(path);
    return url ? { url, method: method?.toUpperCase() } : [];
  });
}

function lostBy(url: string, method: string | undefined, change: RouteChange): Route | undefined {
  const was = change.earlier.matching(url, method);
  // A route of parameters alone would take any string.
  const isNamed = ({ path }: Route): boolean =>
    path.split("/").some((part) => part && url.split(/[/\0]/).includes(part));
  const isLeft = (verb: string | undefined): boolean =>
    change.later.matching(url, verb).routes.some((route) => isNamed(route) && !route.path.includes("*"));
  const lost = was.routes.find(
    (route) => change.gone.includes(route) && !isLeft(route.method === ANY_METHOD ? method : route.method),
  );
  const route = lost ?? (was.isGuess ? undefined : mayHaveMeant(url, method, was, change));
  // One word after a base may as well end any other path.
  const ending = /^\0\/?([^/]+)\/?$/.exec(url)?.[1];
  const isCommon =
    route?.path.replaceAll("/", "") !== ending && change.after.some(({ path }) => path.endsWith(`}/${ending}`));
  return route && isNamed(route) && !isCommon ? route : undefined;
}
