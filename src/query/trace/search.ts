/** The shortest chains between two sets of stops. The search spreads from both ends, always on the narrower side. */
import { compareText, distinct } from "../graph/view.ts";
import { add, Doubt, type Hop, type Hops, type Stop } from "./hops.ts";

/** All that one end has reached, level by level. */
export class Side {
  /** The hops by which each stop was first reached. */
  readonly reached: Map<Stop, Hop[]>;
  frontier: Stop[];
  depth = 0;
  readonly #next: (stop: Stop) => Hop[];
  readonly #far: "from" | "to";

  constructor(hops: Hops, starts: Stop[], far: "from" | "to", { doubt, hasTests }: Rules) {
    this.reached = new Map(starts.map((stop) => [stop, []]));
    this.frontier = [...this.reached.keys()];
    this.#far = far;
    this.#next = (stop) =>
      (far === "to" ? hops.outOf(stop, doubt) : hops.into(stop, doubt)).filter(
        (hop) => hasTests || !hops.isTest(hop[far]),
      );
  }

  spread(): void {
    const level = new Map<Stop, Hop[]>();
    for (const hop of this.frontier.flatMap(this.#next)) {
      if (!this.reached.has(hop[this.#far])) add(level, hop[this.#far], hop);
    }
    for (const [stop, ways] of level) this.reached.set(stop, ways);
    this.frontier = [...level.keys()];
    this.depth++;
  }

  /** Every hop on a shortest way between this end and those stops. */
  waysTo(stops: Stop[]): Hop[] {
    const seen = new Set(stops);
    const near = this.#far === "to" ? "from" : "to";
    for (const stop of seen) for (const hop of this.reached.get(stop) ?? []) seen.add(hop[near]);
    return [...seen].flatMap((stop) => this.reached.get(stop) ?? []);
  }
}

export interface Rules {
  /** The most that a hop may have. */
  doubt: number;
  /** Whether a chain may pass through tests, as it would through a mock. */
  hasTests: boolean;
}

/** Up to `limit` chains of one length, which is under `below`. The least doubtful come first, then by path and line. */
export function shortestChains(
  hops: Hops,
  ends: { from: Stop[]; to: Stop[] },
  rules: Rules,
  { limit, below }: { limit: number; below: number },
): Hop[][] {
  const ahead = new Side(hops, ends.from, "to", rules);
  const behind = new Side(hops, ends.to, "from", rules);
  // Stops that both ends have are a question about recursion, which takes at least one hop.
  const isCircular = ends.from.some((stop) => behind.reached.has(stop));
  if (isCircular) for (const stop of ends.to) ahead.reached.delete(stop);
  while (ahead.frontier.length > 0 && behind.frontier.length > 0 && ahead.depth + behind.depth + 1 < below) {
    const isAhead = isCircular || ahead.frontier.length <= behind.frontier.length;
    const [side, other] = isAhead ? [ahead, behind] : [behind, ahead];
    side.spread();
    const met = side.frontier.filter((stop) => other.reached.has(stop));
    if (met.length === 0) continue;
    const ways = [...ahead.waysTo(met), ...behind.waysTo(met)];
    return chainsAlong(ways, ends, ahead.depth + behind.depth, limit);
  }
  return [];
}

/** Keeps the best few from each stop, so the work does not grow with the number of chains. */
function chainsAlong(ways: Hop[], ends: { from: Stop[]; to: Stop[] }, length: number, limit: number): Hop[][] {
  const doubtOf = (chain: Hop[]) => chain.reduce((sum, { doubt }) => sum + (doubt === Doubt.guess ? length : doubt), 0);
  const best = (chains: Hop[][]) =>
    distinct(
      chains.sort((a, b) => doubtOf(a) - doubtOf(b)),
      // Overloads and repeated calls make no new chain.
      (chain) => [chain[0]!.from, ...chain.map(({ to }) => to)].map(addressAt).join("\n"),
    ).slice(0, limit);
  const onward = Map.groupBy(ways.sort(compareHops), ({ from }) => from);
  // From the far end backwards, since a chain may be deeper than the stack.
  const levels = [new Set(ways.map(({ from }) => from)).intersection(new Set(ends.from))];
  while (levels.length < length) {
    levels.push(new Set([...levels.at(-1)!].flatMap((stop) => onward.get(stop) ?? []).map(({ to }) => to)));
  }
  let tails = new Map<Stop, Hop[][]>(ends.to.map((stop) => [stop, [[]]]));
  for (const level of levels.reverse()) {
    const later = tails;
    tails = new Map();
    for (const stop of level) {
      const chains = (onward.get(stop) ?? []).flatMap((hop) => (later.get(hop.to) ?? []).map((tail) => [hop, ...tail]));
      tails.set(stop, best(chains));
    }
  }
  return best([...tails.values()].flat());
}

export function addressAt({ file, symbol }: Stop): string {
  return `${file.path}#${symbol?.qualified ?? ""}`;
}

function compareHops(a: Hop, b: Hop): number {
  return (
    compareText(a.from.file.path, b.from.file.path) ||
    a.line - b.line ||
    compareText(addressAt(a.from), addressAt(b.from)) ||
    compareText(addressAt(a.to), addressAt(b.to)) ||
    (a.to.symbol?.start ?? 0) - (b.to.symbol?.start ?? 0)
  );
}
