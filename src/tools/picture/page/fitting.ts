/** Chooses which way arrows run in each frame, and how many groups start open, so that a view fits the window. */
import type { Picture } from "../../../query/picture/picture.ts";
import { type View, viewOf } from "../../../query/picture/view.ts";
import type { State } from "./address.ts";
import { type Arrangement, arrange, type Direction } from "./arrange.ts";
import { type Camera, READABLE } from "./camera.ts";
import type { Drawing } from "./drawing.ts";

export interface Fitted {
  open: Set<number>;
  /** With every arrow, drawn or not. */
  view: View;
  arrangement: Arrangement;
  directions: Directions;
}

/** The outermost direction, and that of the frames inside. */
type Directions = [Direction, Direction];
const CHOICES: Directions[] = [
  ["DOWN", "DOWN"],
  ["DOWN", "RIGHT"],
  ["RIGHT", "DOWN"],
  ["RIGHT", "RIGHT"],
];

export class Fitter {
  readonly #picture: Picture;
  readonly #drawing: Drawing;
  readonly #camera: Camera;
  /** Later views keep its directions, so that boxes keep their order. */
  #first: Fitted | undefined;

  constructor(picture: Picture, drawing: Drawing, camera: Camera) {
    this.#picture = picture;
    this.#drawing = drawing;
    this.#camera = camera;
  }

  forget(): void {
    this.#first = undefined;
  }

  async fit(state: State): Promise<Fitted> {
    this.#first ??= await this.#firstView();
    const { open = this.#first.open, allArrows, withAside } = state;
    const isFirst = !allArrows && !withAside && open.symmetricDifference(this.#first.open).size === 0;
    return isFirst ? this.#first : this.#best({ open, allArrows, withAside }, [this.#first.directions]);
  }

  async #firstView(): Promise<Fitted> {
    const { open: groups, items } = this.#picture;
    for (let count = groups.length; ; count--) {
      const choices = CHOICES.filter(([outer, inner]) => count > 0 || outer === inner);
      const best = await this.#best(
        { open: new Set(groups.slice(0, count)), allArrows: false, withAside: false },
        choices,
      );
      // One or two closed boxes would fit, and say nothing.
      const held = items.filter(({ parent }) => parent === groups[count - 1]).length;
      const isLast = count === 0 || best.view.boxes.length - held < 2;
      if (isLast || this.#camera.zoomFor(best.arrangement) >= READABLE) return best;
    }
  }

  /** The first choice that fits at full size, or else the one that can be shown the largest. */
  async #best(
    { open, allArrows, withAside }: Pick<State, "allArrows" | "withAside"> & { open: Set<number> },
    choices: Directions[],
  ): Promise<Fitted> {
    const view = viewOf(this.#picture, open, withAside);
    const drawn = { ...view, arrows: view.arrows.filter(({ minor }) => allArrows || !minor) };
    const sizes = this.#drawing.measure(drawn);
    const zoomOf = (fitted: Fitted | undefined) => (fitted ? this.#camera.zoomFor(fitted.arrangement) : -1);
    let best: Fitted | undefined;
    for (const directions of choices) {
      const arrangement = await arrange(this.#picture.items, drawn, sizes, (frame) => directions[frame < 0 ? 0 : 1]);
      const fitted = { open, view, arrangement, directions };
      if (zoomOf(fitted) > zoomOf(best)) best = fitted;
      if (zoomOf(best) >= 1) break;
    }
    return best!;
  }
}
