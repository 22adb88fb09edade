/** Zooms and moves the drawing. It moves by scrolling, so scroll bars, touch and arrow keys all work. */
import type { State } from "./address.ts";
import type { Place, Size } from "./arrange.ts";

type Position = NonNullable<State["camera"]>;

/** All text is 14 px, so at this zoom it is just over 12. Only the user goes below it. */
export const READABLE = 0.86;
const LIMITS = { least: 0.25, most: 2.5, fitted: 1.25 };
const DRAG_PIXELS = 4;
const MARGIN = 16;

export class Camera {
  zoom = 1;
  readonly #window: HTMLElement;
  readonly #sheet: HTMLElement;
  #size: Size = { width: 1, height: 1 };

  /** `onMove` hears what the user does. */
  constructor(window: HTMLElement, sheet: HTMLElement, onMove: () => void) {
    this.#window = window;
    this.#sheet = sheet;
    window.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = window.getBoundingClientRect();
        this.zoomBy(
          2 ** (-Math.max(-100, Math.min(100, event.deltaY)) / 400),
          event.clientX - left,
          event.clientY - top,
        );
        onMove();
      },
      { passive: false },
    );

    let dragged = 0;
    window.addEventListener("pointerdown", () => (dragged = 0));
    window.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY, target }) => {
      // The window itself is hit only on its scroll bars.
      if (buttons !== 1 || pointerType !== "mouse" || target === window) return;
      dragged += Math.hypot(movementX, movementY);
      window.scrollBy(-movementX, -movementY);
    });
    window.addEventListener(
      "click",
      (event) => event.detail > 0 && dragged > DRAG_PIXELS && event.stopPropagation(),
      true,
    );
  }

  get position(): Position {
    const [x, y] = this.#corner();
    return [
      this.zoom,
      Math.round((this.#window.scrollLeft - x) / this.zoom),
      Math.round((this.#window.scrollTop - y) / this.zoom),
    ];
  }

  /** The zoom at which all of a drawing would be in view. */
  zoomFor({ width, height }: Size): number {
    return Math.min(this.#window.offsetWidth / width, this.#window.offsetHeight / height);
  }

  /** Without a position, as much as can be read is in view. */
  frame(size: Size, position: Position | undefined): void {
    this.#size = size;
    const zoom = Math.max(READABLE, Math.min(LIMITS.fitted, this.zoomFor(size) - 0.002));
    this.#moveTo(position ?? [zoom, (size.width - this.#window.clientWidth / zoom) / 2, 0]);
  }

  zoomBy(factor: number, x: number = this.#window.clientWidth / 2, y: number = this.#window.clientHeight / 2): void {
    const [old, left, top] = this.position;
    const zoom = limited(old * factor);
    this.#moveTo([zoom, left + x / old - x / zoom, top + y / old - y / zoom]);
  }

  /** Moves as little as brings a place into view, or its top left if it is too large. */
  reveal({ x, y, width, height }: Place): void {
    const [zoom, left, top] = this.position;
    const nearest = (from: number, start: number, length: number, room: number): number =>
      Math.min(start - MARGIN, Math.max(from, start + length + MARGIN - room / zoom));
    this.#moveTo([
      zoom,
      nearest(left, x, width, this.#window.clientWidth),
      nearest(top, y, height, this.#window.clientHeight),
    ]);
  }

  #moveTo([zoom, x, y]: Position): void {
    this.zoom = limited(zoom);
    const stage = this.#sheet.parentElement!;
    Object.assign(stage.style, {
      width: `${this.#size.width * this.zoom}px`,
      height: `${this.#size.height * this.zoom}px`,
    });
    const [left, top] = this.#corner();
    this.#sheet.style.transform = `translate(${left}px, ${top}px) scale(${this.zoom})`;
    this.#window.scrollTo(left + x * this.zoom, top + y * this.zoom);
  }

  /** A drawing that is smaller than the window stands in its middle. */
  #corner(): [number, number] {
    const { clientWidth, clientHeight } = this.#window;
    const { width, height } = this.#size;
    return [Math.max(0, (clientWidth - width * this.zoom) / 2), Math.max(0, (clientHeight - height * this.zoom) / 2)];
  }
}

function limited(zoom: number): number {
  return Math.max(LIMITS.least, Math.min(LIMITS.most, zoom));
}
