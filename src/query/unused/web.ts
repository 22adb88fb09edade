/** What keeps what alive: a graph of files, definitions and names, which is marked from its roots. */

export type Life = "working" | "tests";

export class Knot {
  /** What first reached it. Undefined while nothing has. */
  life: Life | undefined = undefined;
  readonly next: Knot[] = [];
  /** How many more of the knots that lead here must be alive before it is. */
  lacking = 1;

  keeps(other: Knot | undefined): void {
    if (other && other !== this) this.next.push(other);
  }
}

export class Web {
  readonly roots: Record<Life, Knot> = { working: new Knot(), tests: new Knot() };
  readonly #named = new Map<string, Knot>();

  /** The knot that stands for a key, such as a word. Whatever has the key is kept by it. */
  at(key: string): Knot {
    return this.#named.get(key) ?? this.#named.set(key, new Knot()).get(key)!;
  }

  /** The same, if anything has the key. */
  find(key: string): Knot | undefined {
    return this.#named.get(key);
  }
}

/** A knot that is alive once both are. */
export function both(a: Knot, b: Knot): Knot {
  const joint = new Knot();
  joint.lacking = 2;
  a.keeps(joint);
  b.keeps(joint);
  return joint;
}

/** Gives a life to all that `start` leads to and that has none yet. */
export function mark(start: Knot, life: Life): void {
  const pending = [start];
  for (let knot = pending.pop(); knot; knot = pending.pop()) {
    if (knot.life || --knot.lacking > 0) continue;
    knot.life = life;
    for (const other of knot.next) pending.push(other);
  }
}
