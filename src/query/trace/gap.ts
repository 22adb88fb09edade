/** What lies on each side where no chain joins two ends, and the calls that might join them. */
import { compareText, distinct } from "../../base/collections.ts";
import { isCallable } from "../../facts/facts.ts";
import { Doubt, type Hops, type Stop } from "./hops.ts";
import { addressAt, Side } from "./search.ts";

/** A side is not spread further once it has this many stops. */
const MAX_STOPS = 5000;
const MAX_LISTED = 5;

export interface Reach {
  /** How many functions and top levels, within how many hops. */
  count: number;
  hops: number;
  isComplete: boolean;
  furthest: string[];
}

export interface Gap {
  from: Reach;
  to: Reach;
  /** How many calls on the first side have an unknown callee. */
  unknownCalls: number;
  /** Those of them that bear the name of something on the other side. */
  leads: { file: string; line: number; name: string }[];
}

export function gapBetween(hops: Hops, ends: Record<"from" | "to", Stop[]>, hasTests: boolean): Gap {
  const rules = { doubt: Doubt.reference, hasTests };
  const [ahead, behind] = [new Side(hops, ends.from, "to", rules), new Side(hops, ends.to, "from", rules)];
  const [from, to] = [reachOf(ahead), reachOf(behind)];
  const wanted = new Set([...behind.reached.keys()].map(({ symbol }) => symbol?.id));
  const calls = distinct(
    [...ahead.reached.keys()].flatMap((stop) => hops.unknownCalls(stop).map((edge) => ({ stop, edge }))),
    ({ edge }) => edge,
  );
  const leads = [...Map.groupBy(calls, ({ stop, edge }) => hops.namesakesOf(stop, edge))].flatMap(([named, sites]) => {
    const name = named.find(({ id }) => wanted.has(id))?.name;
    return name ? sites.map(({ stop, edge }) => ({ file: stop.file.path, line: edge.line, name })) : [];
  });
  leads.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.name, b.name));
  return { from, to, unknownCalls: calls.length, leads };
}

function reachOf(side: Side): Reach {
  const seen = new Set(side.frontier.map(addressAt));
  const reach = { count: 0, hops: 0, furthest: [] as string[] };
  while (side.frontier.length > 0 && side.reached.size < MAX_STOPS) {
    side.spread();
    const code = side.frontier.filter(({ symbol }) => !symbol || isCallable(symbol.kind)).map(addressAt);
    const fresh = code.filter((address) => !seen.has(address) && seen.add(address)).sort();
    if (fresh.length === 0) continue;
    reach.count += fresh.length;
    reach.hops = side.depth;
    reach.furthest = fresh.slice(0, MAX_LISTED);
  }
  return { ...reach, isComplete: side.frontier.length === 0 };
}
