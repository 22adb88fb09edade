/** The shortest chains between two sets of stops. The search spreads from both ends, always on the narrower side. */
import { compareText, distinct, remember } from "../../base/collections.ts";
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

/** Chains share their tails, so that a long one is not copied at each hop. */
interface Chain {
  hop: Hop;
  rest: Chain | undefined;
  doubt: number;
  /** The same for chains through the same addresses. */
  id: number;
}

/** Keeps the best few from each stop, so the work does not grow with the number of chains. */
function chainsAlong(ways: Hop[], ends: { from: Stop[]; to: Stop[] }, length: number, limit: number): Hop[][] {
  const ids = new Map<string, number>();
  const prefixed = (hop: Hop, rest: Chain | undefined): Chain => ({
    hop,
    rest,
    doubt: (hop.doubt === Doubt.guess ? length : hop.doubt) + (rest?.doubt ?? 0),
    // Overloads and repeated calls make no new chain.
    id: remember(ids, `${addressAt(hop.from)}\n${rest?.id ?? addressAt(hop.to)}`, () => ids.size),
  });
  const best = (chains: Chain[]) =>
    distinct(
      chains.sort((a, b) => a.doubt - b.doubt),
      ({ id }) => id,
    ).slice(0, limit);
  const onward = Map.groupBy(ways.sort(compareHops), ({ from }) => from);
  // From the far end backwards, since a chain may be deeper than the stack.
  const levels = [new Set(ways.map(({ from }) => from)).intersection(new Set(ends.from))];
  while (levels.length < length) {
    levels.push(new Set([...levels.at(-1)!].flatMap((stop) => onward.get(stop) ?? []).map(({ to }) => to)));
  }
  const last = new Set(ends.to);
  let tails = new Map<Stop, Chain[]>();
  for (const [depth, level] of levels.reverse().entries()) {
    const later = tails;
    tails = new Map();
    for (const stop of level) {
      const chains = (onward.get(stop) ?? []).flatMap((hop) => {
        if (depth === 0) return last.has(hop.to) ? prefixed(hop, undefined) : [];
        return (later.get(hop.to) ?? []).map((rest) => prefixed(hop, rest));
      });
      tails.set(stop, best(chains));
    }
  }
  return best([...tails.values()].flat()).map(hopsOf);
}

function hopsOf(chain: Chain): Hop[] {
  const hops: Hop[] = [];
  for (let link: Chain | undefined = chain; link; link = link.rest) hops.push(link.hop);
  return hops;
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
