/** A picture as plain data. The page runs this module too. */

export interface Item {
  label: string;
  /** A second line: a symbol's file, or how much a group holds. */
  detail?: string | undefined;
  /** The position of the group that holds it, or -1. Groups come before what they hold. */
  parent: number;
  group?: boolean | undefined;
  /** What the picture was asked about. */
  focus?: boolean | undefined;
  /** An outermost group of tests or other secondary files, which is drawn only on request. */
  aside?: boolean | undefined;
  /** How many more links it has in the project than in the picture, for each of `WAYS`. Null if they were not counted. */
  beyond?: number[] | null | undefined;
}

export interface Link {
  from: number;
  to: number;
  /** Whether it is an import that is part of a cycle of files. */
  cyclic?: boolean | undefined;
  /** Whether it is a request to a route. */
  request?: boolean | undefined;
  /** A file uses another that it does not import. */
  implicit?: boolean | undefined;
}

export interface Picture {
  title: string;
  /** What an arrow means. */
  relation: "imports" | "uses";
  items: Item[];
  /** Never from or to a group. */
  links: Link[];
  /** The groups that start open, the most important first. */
  open: number[];
  /** The imports by which the cycles of its files run on outside it, by path. */
  cycles?: [from: string, to: string][] | undefined;
}

/** The kinds of link, each seen from both of its ends. */
export const WAYS = ["out", "in", "implicit out", "implicit in", "request out", "request in"] as const;

/** A position in `WAYS`. */
export function wayOf({ request, implicit }: Pick<Link, "request" | "implicit">, end: "from" | "to"): number {
  return (request ? 4 : implicit ? 2 : 0) + Number(end === "to");
}

/** The groups around an item, innermost first. */
export function groupsAround(items: Item[], item: number): number[] {
  const groups: number[] = [];
  for (let at = items[item]!.parent; at >= 0; at = items[at]!.parent) groups.push(at);
  return groups;
}
