/** Turns a file's requests into edges to their handlers. */
import { foldersAbove } from "../../base/folders.ts";
import type { Edge } from "../../facts/links.ts";
import type { Request, Route } from "../../facts/routing.ts";
import type { RouteMatcher } from "./matcher.ts";

/** With more candidates than this, a request says too little to be listed with any. */
const MAX_GUESSES = 8;

export function requestEdges(matcher: RouteMatcher, from: string, requests: Request[]): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { owner, line, method, url, name, isOutbound } of requests) {
    const match = name === undefined ? matcher.matching(url ?? "", method) : matcher.named(name, method);
    const routes = (isOutbound ? match.routes : nearest(match.routes, from)).filter(({ handler }) => handler);
    const handlers = new Set(routes.map(({ handler }) => `${handler!.file} ${handler!.key}`));
    if (handlers.size > MAX_GUESSES) continue;
    const isGuess = match.isGuess || handlers.size > 1;
    for (const { handler, servedBy = [] } of routes) {
      const sent = servedBy.filter((member) => member.method === (method ?? "GET"));
      // A link to what has no page is there for its other methods.
      const members = method || sent.length > 0 ? sent : servedBy;
      for (const { file, key } of [handler!, ...members]) {
        const identity = `${owner} ${line} ${file} ${key}`;
        if (edges.has(identity) && isGuess) continue;
        edges.set(identity, { owner, line, file, key, role: "request", inferred: true, ...(isGuess && { isGuess }) });
      }
    }
  }
  return [...edges.values()];
}

/** Where several programs in one repository serve a path, a request means that of the program around it. */
function nearest(routes: Route[], from: string): Route[] {
  const rivals = Map.groupBy(routes, ({ method, path }) => `${method} ${path}`);
  return [...rivals.values()].flatMap((same) => {
    for (const folder of same.length > 1 ? foldersAbove(from) : []) {
      const inside = same.filter(({ filePath }) => filePath.startsWith(`${folder}/`));
      if (inside.length > 0) return inside;
    }
    return same;
  });
}
