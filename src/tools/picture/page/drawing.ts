/** The boxes, frames and arrows on the page. Boxes are buttons, so the browser fits their text and the keyboard reaches them. */
import type { Item } from "../../../query/picture/picture.ts";
import { type Arrow, captionOf, type View } from "../../../query/picture/view.ts";
import { nameOf } from "./address.ts";
import type { Arrangement, Place, Sizes } from "./arrange.ts";
import { make, makeShape, writeName } from "./elements.ts";

const CORNER = 6;

export class Drawing {
  readonly #items: Item[];
  readonly #sheet: HTMLElement;
  readonly #bench: HTMLElement;
  readonly #buttons = new Map<number, HTMLElement>();
  #arrows: [Arrow, Element[]][] = [];

  /** `bench` is out of sight, and never zoomed. */
  constructor(items: Item[], sheet: HTMLElement, bench: HTMLElement) {
    this.#items = items;
    this.#sheet = sheet;
    this.#bench = bench;
  }

  measure({ boxes, frames, arrows }: View): Sizes {
    const parts = new Map<number | string, HTMLElement>();
    for (const at of boxes) parts.set(at, this.#button(at, this.#bench, "box"));
    for (const at of frames) parts.set(at, this.#button(at, this.#bench, "title"));
    for (const caption of new Set(arrows.map(captionOf).filter(Boolean))) {
      parts.set(caption, make("span", this.#bench, { className: "caption", textContent: caption }));
    }
    const sizes = new Map(
      [...parts].map(([key, part]) => [key, { width: part.offsetWidth + 1, height: part.offsetHeight }]),
    );
    this.#bench.replaceChildren();
    return { of: (at) => sizes.get(at)!, ofCaption: (arrow) => sizes.get(captionOf(arrow)) };
  }

  show({ frames, boxes }: View, { width, height, places, routes }: Arrangement): void {
    const sheet = this.#sheet;
    sheet.replaceChildren();
    this.#buttons.clear();
    Object.assign(sheet.style, { width: `${width}px`, height: `${height}px` });
    // In the order of the items, so that Tab goes from a frame's title to what it holds.
    for (const at of [...frames, ...boxes].sort((a, b) => a - b)) {
      const isFrame = frames.includes(at);
      const holder = isFrame ? put(make("div", sheet, { className: "frame" }), places.get(at)!) : sheet;
      const button = this.#button(at, holder, isFrame ? "title" : "box");
      if (isFrame) holder.dataset.item = `${at}`;
      else put(button, places.get(at)!);
      this.#buttons.set(at, button);
    }
    const canvas = makeShape("svg", sheet, { width, height, "aria-hidden": "true" });
    this.#arrows = routes.map(({ arrow, points, caption }) => {
      const { from, to, count, cyclic, request } = arrow;
      const kind = request ? "request" : cyclic ? "cyclic" : "plain";
      const looks = { class: `arrow ${kind}`, "stroke-width": 1.2 + Math.log10(count), "marker-end": `url(#${kind})` };
      const parts: Element[] = [
        makeShape("path", canvas, { ...looks, d: pathThrough(points), "data-from": from, "data-to": to }),
      ];
      if (caption)
        parts.push(put(make("span", sheet, { className: `caption ${kind}`, textContent: captionOf(arrow) }), caption));
      return [arrow, parts];
    });
  }

  buttonOf(at: number | undefined): HTMLElement | undefined {
    return this.#buttons.get(at ?? -1);
  }

  /** Gives a class to some items, and takes it from the rest. */
  mark(name: string, items: ReadonlySet<number | undefined>): void {
    for (const [at, button] of this.#buttons)
      (button.closest(".frame") ?? button).classList.toggle(name, items.has(at));
  }

  /** Without a test, every arrow is as plain as the next. */
  stress(carries: ((arrow: Arrow) => boolean) | undefined): void {
    for (const [arrow, parts] of this.#arrows) {
      for (const part of parts) part.classList.toggle("faint", carries !== undefined && !carries(arrow));
    }
  }

  #button(at: number, parent: Element, kind: "box" | "title"): HTMLElement {
    const item = this.#items[at]!;
    const { label, detail, group, focus } = item;
    const className = [kind, group && "group", focus && "focus"].filter(Boolean).join(" ");
    const button = make("button", parent, { className, title: nameOf(item) });
    button.dataset.item = `${at}`;
    if (group) button.ariaExpanded = `${kind === "title"}`;
    writeName(make("b", button, { dir: "auto" }), this.#within(at, label));
    const place = detail && !group ? this.#within(at, detail) : detail;
    if (place && kind === "box") writeName(make("small", button, { dir: "auto" }), place);
    return button;
  }

  /** A frame says the start of each path in it. */
  #within(at: number, path: string): string {
    const frame = this.#items[this.#items[at]!.parent]?.label ?? "";
    if (frame === path) return "";
    const folder = frame.replace(/ … .*/, "").replace(/[^/]*$/, "");
    const rest = path.startsWith(folder) ? path.slice(folder.length).replace(/^\*(?=…)/, "") : path;
    return rest === "*" ? "its own files" : rest;
  }
}

function put(part: HTMLElement, { x, y, width, height }: Place): HTMLElement {
  Object.assign(part.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return part;
}

/** Rounded corners tell a turn from a crossing. */
function pathThrough(points: { x: number; y: number }[]): string {
  const steps = points.map((point, at) => {
    const [before, after] = [points[at - 1], points[at + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x},${point.y}`;
    const [entry, exit] = [before, after].map(({ x, y }) => {
      const share = Math.min(0.5, CORNER / (Math.hypot(x - point.x, y - point.y) || 1));
      return `${point.x + (x - point.x) * share},${point.y + (y - point.y) * share}`;
    });
    return `L${entry} Q${point.x},${point.y} ${exit}`;
  });
  return steps.join(" ");
}
