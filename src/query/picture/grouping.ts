/** Gathers files or symbols into groups by their paths, and opens those that show the most and stay readable. */

import { compareText } from "../../base/collections.ts";
import { counted } from "../../base/format.ts";
import type { Item, Link, Picture } from "./picture.ts";

/** A file, a symbol or a package. */
export interface Leaf extends Pick<Item, "focus" | "beyond"> {
  path: string;
  symbol?: string | undefined;
  /** The outermost group that it goes in, if it is not the project's own code. */
  side?: string | undefined;
  /** It stands outside every group, as the focus does. */
  isPinned?: boolean | undefined;
}

export interface Subject extends Pick<Picture, "title" | "relation" | "cycles"> {
  leaves: Leaf[];
  /** They join positions in `leaves`. */
  links: Link[];
}

/** About as many as a laptop's screen holds at a size that can be read. */
const MAX_BOXES = 24;
const MAX_CHILDREN = 12;
/** Beside folders, more files than this share a group. */
const MAX_LOOSE_FILES = 2;
/** A smaller part of a large picture stays closed at first. */
const MIN_SHARE = { outer: 0.12, inner: 0.45 };

interface Member extends Leaf {
  at: number;
  weight: number;
  /** The labels of the groups that could hold it, outermost first. */
  steps: string[];
}

interface Branch {
  item: Omit<Item, "parent">;
  weight: number;
  size: number;
  children: Branch[];
  leaf?: number;
  /** It only keeps a crowd together, and is no part of the project's shape. */
  isBundle?: boolean;
  startsOpen?: boolean;
}

export function grouped({ leaves, links, ...rest }: Subject): Picture {
  const members = leaves.map((leaf, at): Member => ({ ...leaf, at, weight: 1, steps: stepsOf(leaf) }));
  for (const { from, to } of links) {
    if (!members[from]!.side) for (const end of [from, to]) members[end]!.weight++;
  }
  const noun = rest.relation === "imports" ? "file" : "symbol";
  const focused = members.filter(({ focus, isPinned }) => focus || isPinned);
  const bySide = Map.groupBy(
    members.filter(({ focus, isPinned }) => !focus && !isPinned),
    ({ side }) => side,
  );
  const own = bySide.get(undefined) ?? [];
  const around = focused.length > 0 ? aroundFocus(own, members, links, noun) : undefined;
  const main = [...capped(focused.map(leafBranch), "", noun), ...(around ?? branchesOf(own, 0, "", noun))];
  const sides = [...bySide].flatMap(([side, inside]) => {
    if (side === undefined) return [];
    const group = groupOf(side, branchesOf(inside, 0, "", noun), noun);
    return { ...group, item: { ...group.item, aside: focused.length === 0 || undefined } };
  });

  const items: Item[] = [];
  const positions = new Map<Branch, number>();
  const placeOf: number[] = [];
  const add = (branch: Branch, parent: number): void => {
    const at = items.push({ ...branch.item, parent }) - 1;
    positions.set(branch, at);
    if (branch.leaf !== undefined) placeOf[branch.leaf] = at;
    for (const child of branch.children) add(child, at);
  };
  for (const branch of [...main, ...sides.sort((a, b) => compareText(a.item.label, b.item.label))]) add(branch, -1);
  return {
    ...rest,
    items,
    links: links
      .map((link) => ({ ...link, from: placeOf[link.from]!, to: placeOf[link.to]! }))
      .sort((a, b) => a.from - b.from || a.to - b.to),
    open: opened(main).map((branch) => positions.get(branch)!),
  };
}

/** A few neighbours need no folders. Many are parted by direction, or one arrow at a frame would hide which is which. */
function aroundFocus(neighbours: Member[], members: Member[], links: Link[], noun: string): Branch[] {
  if (neighbours.length <= MAX_CHILDREN) return neighbours.map(leafBranch);
  const users = new Set(links.flatMap(({ from, to }) => (members[to]!.focus ? from : [])));
  const used = new Set(links.flatMap(({ from, to }) => (members[from]!.focus ? to : [])));
  const parts = Map.groupBy(neighbours, ({ at }) =>
    users.has(at) === used.has(at) ? "Both ways" : users.has(at) ? "What uses it" : "What it uses",
  );
  return [...parts].map(([label, part]) => {
    const children = part.length <= MAX_CHILDREN ? part.map(leafBranch) : branchesOf(part, 0, "", noun);
    return part.length === 1 ? children[0]! : { ...groupOf(label, children, noun), startsOpen: true };
  });
}

function stepsOf({ path, symbol }: Leaf): string[] {
  if (path.startsWith("pkg:")) return ["packages"];
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  return symbol === undefined ? folders : [...folders, path];
}

function leafBranch({ path, symbol, focus, beyond, weight, at }: Member): Branch {
  const item = symbol ? { label: symbol, detail: path, focus, beyond } : { label: path, focus, beyond };
  return { item, weight, size: 1, children: [], leaf: at };
}

function branchesOf(members: Member[], depth: number, label: string, kind: string): Branch[] {
  const noun = label === "packages" ? "package" : kind;
  const { leaves = [], inner = [] } = Object.groupBy(members, ({ steps }) => (steps[depth] ? "inner" : "leaves"));
  const groups = [...Map.groupBy(inner, ({ steps }) => steps[depth]!)].map(([step, inside]) => {
    const children = branchesOf(inside, depth + 1, step, noun);
    // A folder that holds one thing, as in src/main/java, would only cost a click.
    return children.length === 1 ? children[0]! : groupOf(step, children, step === "packages" ? "package" : noun);
  });
  const files = leaves.map(leafBranch);
  const isMixed =
    groups.length > 0 && files.length > MAX_LOOSE_FILES && groups.length + files.length > MAX_CHILDREN / 2;
  return capped(
    [...groups, ...(isMixed ? [bundleOf(`${label}*`, capped(files, `${label}*`, noun), noun)] : files)],
    label,
    noun,
  );
}

/** The best connected stay, and the rest share groups. */
function capped(branches: Branch[], label: string, noun: string): Branch[] {
  branches.sort((a, b) => b.weight - a.weight || compareText(a.item.label, b.item.label));
  if (branches.length <= MAX_CHILDREN) return branches;
  const rest = branches.splice(MAX_CHILDREN - 1).sort((a, b) => compareText(a.item.label, b.item.label));
  return [...branches, bundleOf(`${label}… others`, paged(rest, label, noun), noun)];
}

/** In the order of the alphabet, each page called by its first and last entry. */
function paged(branches: Branch[], label: string, noun: string): Branch[] {
  if (branches.length <= MAX_BOXES) return branches;
  const size = Math.max(MAX_CHILDREN, Math.ceil(branches.length / MAX_CHILDREN));
  return Array.from({ length: Math.ceil(branches.length / size) }, (_, at) => {
    const page = branches.slice(at * size, (at + 1) * size);
    const last = page.at(-1)!.item.label.replace(label.replace(/\*$/, ""), "");
    return page.length === 1 ? page[0]! : bundleOf(`${page[0]!.item.label} … ${last}`, paged(page, label, noun), noun);
  });
}

function groupOf(label: string, children: Branch[], noun: string): Branch {
  const size = children.reduce((sum, child) => sum + child.size, 0);
  const weight = children.reduce((sum, child) => sum + child.weight, 0);
  const focus = children.some(({ item }) => item.focus) || undefined;
  return { item: { label, detail: counted(size, noun), group: true, focus }, weight, size, children };
}

function bundleOf(label: string, children: Branch[], noun: string): Branch {
  return { ...groupOf(label, children, noun), isBundle: true };
}

/** Opens the heaviest part that still fits, again and again. Files come into view only where all of them can. */
function opened(top: Branch[]): Branch[] {
  const total = (field: "size" | "weight") => top.reduce((sum, branch) => sum + branch[field], 0);
  const [size, weight] = [total("size"), total("weight")];
  const open: Branch[] = [];
  for (let boxes = top; ; ) {
    const isMain = (box: Branch): boolean =>
      Math.max(box.size / size, box.weight / weight) >= (top.includes(box) ? MIN_SHARE.outer : MIN_SHARE.inner);
    const fitting = boxes.filter(
      (box) => box.children.length > 0 && boxes.length + box.children.length <= MAX_BOXES + 1,
    );
    const worthwhile = fitting.filter(
      (box) => size <= MAX_BOXES || boxes.length <= 2 || box.startsOpen || (isMain(box) && hasParts(box)),
    );
    const [next] = worthwhile.sort(
      (a, b) => Number(b.startsOpen ?? 0) - Number(a.startsOpen ?? 0) || b.weight - a.weight,
    );
    if (!next) return open;
    open.push(next);
    boxes = [...boxes.filter((box) => box !== next), ...next.children];
  }
}

/** Whether it holds several folders, or one that does. */
function hasParts({ children, isBundle }: Branch): boolean {
  const folders = children.filter((child) => child.item.group && !child.isBundle);
  return !isBundle && (folders.length > 1 || folders.some(hasParts));
}
