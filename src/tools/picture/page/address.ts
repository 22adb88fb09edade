/** The view, as the page's address holds it: by names, so that a link outlasts a new drawing of the project. */
import { groupsAround, type Item } from "../../../query/picture/picture.ts";

export interface State {
  /** Undefined for as many of the first view's groups as fit. */
  open: Set<number> | undefined;
  picked: number | undefined;
  allArrows: boolean;
  withAside: boolean;
  /** The zoom, and the point of the drawing at the window's corner. Undefined to fit the window. */
  camera: [zoom: number, x: number, y: number] | undefined;
}

export function nameOf({ label, detail, group }: Item): string {
  return detail && !group ? `${label} (${detail})` : label;
}

export class Address {
  readonly #items: Item[];
  #byKey: Map<string, number> | undefined;

  constructor(items: Item[]) {
    this.#items = items;
  }

  read(): State {
    const given = new URLSearchParams(location.hash.slice(1));
    const find = (key: string): number | undefined => {
      this.#byKey ??= new Map(this.#items.map((_, at) => [this.#keyOf(at), at]));
      return this.#byKey.get(key);
    };
    const groups = given.getAll("open").flatMap((key) => find(key) ?? []);
    const camera = (given.get("at") ?? "").split(",").map(Number);
    return {
      open: given.has("open") ? new Set(groups.filter((at) => this.#items[at]!.group)) : undefined,
      picked: given.has("pick") ? find(given.get("pick")!) : undefined,
      allArrows: given.has("all"),
      withAside: given.has("aside"),
      camera: camera.length === 3 && camera.every(Number.isFinite) ? (camera as State["camera"]) : undefined,
    };
  }

  /** A `step` is one that Back returns from. */
  write({ open, picked, allArrows, withAside, camera }: State, how: "step" | "amend"): void {
    const address = new URLSearchParams();
    for (const at of open ?? []) address.append("open", this.#keyOf(at));
    if (open?.size === 0) address.set("open", "");
    if (picked !== undefined) address.set("pick", this.#keyOf(picked));
    if (allArrows) address.set("all", "");
    if (withAside) address.set("aside", "");
    if (camera) address.set("at", camera.map((value) => Number(value.toFixed(3))).join());
    const url = `#${address.toString().replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
    if (how === "step") history.pushState({ depth: stepsTaken() + 1 }, "", url);
    else history.replaceState(history.state, "", url);
  }

  /** A folder may stand both in the project's own code and among its tests. */
  #keyOf(at: number): string {
    const item = this.#items[at]!;
    const outermost = item.group ? this.#items[groupsAround(this.#items, at).at(-1) ?? -1] : undefined;
    return outermost && !item.label.startsWith(outermost.label) ? `${outermost.label}: ${item.label}` : nameOf(item);
  }
}

export function stepsTaken(): number {
  return (history.state as { depth?: number } | null)?.depth ?? 0;
}
