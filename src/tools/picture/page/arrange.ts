/** Has ELK place a view's boxes in their frames, and route its arrows round them. */
import type Elk from "elkjs";
import type { ElkExtendedEdge, ElkNode, ElkPoint } from "elkjs";
import { groupsAround, type Item } from "../../../query/picture/picture.ts";
import type { Arrow, View } from "../../../query/picture/view.ts";

declare const ELK: typeof Elk;

export type Direction = "DOWN" | "RIGHT";

export interface Size {
  width: number;
  height: number;
}

export type Place = Size & ElkPoint;

/** All in the coordinates of the whole drawing. */
export interface Arrangement extends Size {
  places: Map<number, Place>;
  routes: { arrow: Arrow; points: ElkPoint[]; caption: Place | undefined }[];
}

/** The size of each box and of each frame's title, and that of each arrow's caption, if it has one. */
export interface Sizes {
  of(item: number): Size;
  ofCaption(arrow: Arrow): Size | undefined;
}

const PADDING = 12;
const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.edgeRouting": "ORTHOGONAL",
  "elk.spacing.nodeNode": "14",
  "elk.spacing.edgeNode": "10",
  "elk.spacing.edgeEdge": "8",
  "elk.spacing.edgeLabel": "0",
  "elk.spacing.componentComponent": "12",
  "elk.layered.spacing.nodeNodeBetweenLayers": "10",
  "elk.layered.spacing.edgeNodeBetweenLayers": "11",
  "elk.layered.spacing.edgeEdgeBetweenLayers": "7",
  "elk.layered.nodePlacement.strategy": "NETWORK_SIMPLEX",
};

const elk = new ELK();

export async function arrange(
  items: Item[],
  view: View,
  sizes: Sizes,
  directionOf: (frame: number) => Direction,
): Promise<Arrangement> {
  // A frame is laid out by itself unless an arrow runs into it, so opening one leaves the others as they were.
  const entered = new Set(
    view.arrows.flatMap(({ from, to, within }) => {
      const crossed = [from, to].flatMap((end) => [...groupsAround(items, end), -1]);
      const isDeep = items[from]!.parent !== within || items[to]!.parent !== within;
      return isDeep ? crossed : [];
    }),
  );
  const frameOf = (at: number, title: Size): ElkNode => ({
    id: `${at}`,
    children: [],
    edges: [],
    layoutOptions: {
      ...OPTIONS,
      "elk.direction": directionOf(entered.has(at) ? -1 : at),
      "elk.hierarchyHandling": entered.has(at) ? "INCLUDE_CHILDREN" : "SEPARATE_CHILDREN",
      "elk.padding": `[top=${title.height + PADDING},left=${PADDING},bottom=${PADDING},right=${PADDING}]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      // ELK turns this size with the direction, where it lays a frame out together with its surroundings.
      "elk.nodeSize.minimum":
        entered.has(at) && directionOf(-1) === "DOWN"
          ? `(0, ${title.width + PADDING})`
          : `(${title.width + PADDING}, 0)`,
    },
  });
  const root = frameOf(-1, { width: 0, height: 0 });
  const nodes = new Map([[-1, root]]);
  for (const at of view.frames) nodes.set(at, frameOf(at, sizes.of(at)));
  for (const at of view.boxes) nodes.set(at, { id: `${at}`, ...sizes.of(at) });
  for (const at of [...view.frames, ...view.boxes].sort((a, b) => a - b))
    nodes.get(items[at]!.parent)!.children!.push(nodes.get(at)!);
  for (const [at, arrow] of view.arrows.entries()) {
    const caption = sizes.ofCaption(arrow);
    nodes.get(arrow.within)!.edges!.push({
      id: `a${at}`,
      sources: [`${arrow.from}`],
      targets: [`${arrow.to}`],
      labels: caption ? [{ text: "0", ...caption, layoutOptions: { "elk.edgeLabels.inline": "true" } }] : [],
      // Where arrows form a ring, the lightest is the one that runs backwards.
      layoutOptions: { "elk.layered.priority.direction": `${arrow.count}` },
    });
  }

  const laid = await elk.layout(root);
  const places = new Map<number, Place>();
  const edges: ElkExtendedEdge[] = [];
  const read = (node: ElkNode, origin: ElkPoint): void => {
    const place = placeOf(node, origin);
    places.set(Number(node.id), place);
    edges.push(...(node.edges ?? []));
    for (const child of node.children ?? []) read(child, place);
  };
  read(laid, { x: 0, y: 0 });
  const routes = edges.map(({ id, sections: [section] = [], labels: [label] = [] }) => {
    const arrow = view.arrows[Number(id.slice(1))]!;
    const origin = places.get(arrow.within)!;
    const points = [section!.startPoint, ...(section!.bendPoints ?? []), section!.endPoint].map((point) =>
      placeOf(point, origin),
    );
    return { arrow, points, caption: label && placeOf(label, origin) };
  });
  return { width: laid.width!, height: laid.height!, places, routes };
}

function placeOf({ x = 0, y = 0, width = 0, height = 0 }: Partial<Place>, origin: ElkPoint): Place {
  return { x: origin.x + x, y: origin.y + y, width, height };
}
