/** What is seen of a picture while some groups are open. The page runs this module too. */
import { groupsAround, type Item, type Link, type Picture } from "./picture.ts";

/** Either end may be a frame. */
export interface Arrow extends Pick<Link, "from" | "to" | "cyclic" | "request"> {
  /** How many links it stands for. */
  count: number;
  /** The innermost frame around both ends, or -1. */
  within: number;
  /** Left out of a crowded drawing. */
  minor: boolean;
}

export interface View {
  /** The open groups, which are drawn around what they hold. */
  frames: number[];
  boxes: number[];
  /** The heaviest first. */
  arrows: Arrow[];
  /** For each item, the box that shows it. Undefined for a frame, and for what is set aside. */
  boxOf: (number | undefined)[];
}

/** Up to this many arrows run from box to box. More are bundled, and then end at frames. */
const UNBUNDLED_ARROWS = 12;
/** What the things in one frame keep, if they have more than `UNBUNDLED_ARROWS`. */
const ARROWS_PER_BOX = 1.4;

export function viewOf({ items, links }: Picture, open: ReadonlySet<number>, withAside = false): View {
  const view: View = { frames: [], boxes: [], arrows: [], boxOf: [] };
  const { boxOf } = view;
  const framed = new Set([-1]);
  for (const [at, { parent, aside }] of items.entries()) {
    const isSeen = framed.has(parent) && (withAside || !aside);
    if (isSeen && open.has(at)) framed.add(at);
    if (isSeen) (open.has(at) ? view.frames : view.boxes).push(at);
    boxOf.push(isSeen && !open.has(at) ? at : boxOf[parent]);
  }

  const direct = new Merger(items.length);
  for (const link of links) {
    const [from, to] = [boxOf[link.from], boxOf[link.to]];
    if (from !== undefined && to !== undefined && from !== to) direct.add(from, to, link, 1);
  }
  const isCrowded = direct.arrows.size > UNBUNDLED_ARROWS;
  const bundled = new Merger(items.length);
  for (const arrow of direct.arrows.values()) {
    const [out, into] = [arrow.from, arrow.to].map((end) => [end, ...groupsAround(items, end), -1]) as [
      number[],
      number[],
    ];
    const within = out.find((frame) => into.includes(frame))!;
    const ends = isCrowded ? [out, into].map((way) => way[way.indexOf(within) - 1]!) : [arrow.from, arrow.to];
    bundled.add(ends[0]!, ends[1]!, arrow, arrow.count).within = within;
  }
  view.arrows = [...bundled.arrows.values()].sort((a, b) => b.count - a.count || a.from - b.from || a.to - b.to);
  for (const arrows of Map.groupBy(view.arrows, ({ within }) => within).values()) {
    if (arrows.length > UNBUNDLED_ARROWS) thin(arrows, items);
  }
  return view;
}

/** Requests stay apart from the other links between the same two ends. */
class Merger {
  readonly arrows = new Map<number, Arrow>();
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  add(from: number, to: number, { request, cyclic }: Pick<Link, "request" | "cyclic">, count: number): Arrow {
    const key = (from * this.#size + to) * 2 + (request ? 1 : 0);
    let arrow = this.arrows.get(key);
    if (!arrow) {
      arrow = { from, to, request, count: 0, within: -1, minor: false };
      this.arrows.set(key, arrow);
    }
    arrow.count += count;
    arrow.cyclic ||= cyclic;
    return arrow;
  }
}

/** What is written on an arrow, which may be nothing. */
export function captionOf({ count, request }: Arrow): string {
  if (count > 1) return request ? `${count} requests` : String(count);
  return request ? "request" : "";
}

/** Keeps the focus's arrows, requests and each box's heaviest, and then the heaviest of all. */
function thin(arrows: Arrow[], items: Item[]): void {
  const reached = new Set<number>();
  for (const arrow of arrows) {
    const { from, to, request } = arrow;
    arrow.minor = reached.has(from) && reached.has(to) && !(request || items[from]!.focus || items[to]!.focus);
    reached.add(from).add(to);
  }
  const most = Math.max(UNBUNDLED_ARROWS, reached.size * ARROWS_PER_BOX);
  const left = arrows.filter(({ minor }) => minor);
  for (const arrow of left.slice(0, Math.max(0, most - (arrows.length - left.length)))) arrow.minor = false;
}
