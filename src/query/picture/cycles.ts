/** Cycles in a directed graph. Nothing recurses, since a chain of imports can outgrow the stack. */
import type { Link } from "./picture.ts";

/** The links whose target leads back to their source, by Kosaraju's two passes. */
export function linksInCycles(links: Link[]): Set<Link> {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const seen = new Set<number>();
  const finished: number[] = [];
  for (const start of leaving.keys()) {
    if (seen.has(start)) continue;
    seen.add(start);
    const trail = [start];
    while (trail.length > 0) {
      const next = leaving.get(trail.at(-1)!)?.pop()?.to;
      if (next === undefined) finished.push(trail.pop()!);
      else if (!seen.has(next)) {
        seen.add(next);
        trail.push(next);
      }
    }
  }

  const entering = Map.groupBy(links, ({ to }) => to);
  const component = new Map<number, number>();
  for (const start of finished.reverse()) {
    const waiting = [start];
    for (const node of waiting) {
      if (component.has(node)) continue;
      component.set(node, start);
      for (const { from } of entering.get(node) ?? []) waiting.push(from);
    }
  }
  return new Set(links.filter(({ from, to }) => component.get(from) === component.get(to)));
}

/** A shortest way from `start` back to it, with both ends; empty if there is none. */
export function shortestCycle<Node>(links: { from: Node; to: Node }[], start: Node): Node[] {
  const leaving = Map.groupBy(links, ({ from }) => from);
  const cameFrom = new Map<Node, Node>([[start, start]]);
  for (const node of cameFrom.keys()) {
    for (const { to } of leaving.get(node) ?? []) {
      if (!cameFrom.has(to)) cameFrom.set(to, node);
      if (to !== start) continue;
      const way = [start];
      for (let at = node; at !== start; at = cameFrom.get(at)!) way.push(at);
      return [start, ...way.reverse()];
    }
  }
  return [];
}
