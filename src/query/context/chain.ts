/** The chain of calls between two symbols or routes that a task names. */
import { distinct } from "../../base/collections.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { GraphView } from "../graph/view.ts";
import type { Query } from "../search/query.ts";
import { lookUpSymbols } from "../symbols/symbol-lookup.ts";
import { Doubt, Hops } from "../trace/hops.ts";
import { chainsBetween, type Step, servingMembers } from "../trace/trace.ts";

const MAX_ENDS = 3;
/** With these a task asks for a chain, and the words on each side may be names though they do not look like code. */
const ASKS = [
  /(\S+) (?:(?:ever|eventually) )?(?:reach(?:es)?|calls?|triggers?|(?:leads?|gets?) to|ends? up (?:in|at|calling)|->|→) (\S+)/i,
  /\b(?:path|chain|trace|flow|gets?)\b.*\b(?:from|between) (\S+) (?:to|and) (\S+)/i,
];

/** Undefined if there is nothing to say, and empty if the task asks for a chain that is not found. */
export function chainIn(graph: GraphView, root: string, query: Query, named: SymbolRow[]): Step[] | undefined {
  const asked = query.form === "question" ? ASKS.flatMap((ask) => ask.exec(query.text)?.slice(1) ?? []) : [];
  const bearers = (name: string, isRight: (row: SymbolRow) => boolean) =>
    lookUpSymbols(graph.db, { name, root }).filter((row) => (isCallable(row.kind) || isType(row.kind)) && isRight(row));
  const spelled = asked
    .map((word) => word.replace(/^[`"']+|[`"'(),.?!]+$/g, ""))
    .filter((name) => name !== "" && !name.includes("/"))
    .map((name) => bearers(name, (row) => name.endsWith(row.name)));
  const routes = query.routes.filter(({ method }) => method || query.form === "question");
  const handlers = routes.map((route) => {
    const members = servingMembers(graph, route);
    return members.length > 0 ? members : graph.served.handlersOf(graph.served.named(route));
  });
  const known = new Set([...handlers, ...spelled].flat().map(({ id }) => id));
  const all = [...handlers, ...spelled, ...named.filter(({ id }) => !known.has(id)).map((row) => [row])];
  const ends = distinct(
    all.filter(({ length }) => length > 0),
    ([first]) => first!.id,
  ).slice(0, MAX_ENDS);
  if (ends.length < 2) return undefined;

  const hops = new Hops(graph);
  const pairs = ends.flatMap((from, at) => ends.slice(at + 1).map((to) => ({ from, to })));
  const tries = [...pairs, ...pairs.map(({ from, to }) => ({ from: to, to: from }))];
  for (const most of asked.length > 0 ? [Doubt.reference, Doubt.guess] : [Doubt.reference]) {
    for (const pair of tries) {
      const [chain] = chainsBetween({ hops, ...pair }, root, most);
      if (chain) return chain;
    }
  }
  return asked.length > 0 ? [] : undefined;
}
