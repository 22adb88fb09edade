/** The one way to fit a reply to a size: each piece is paid for from what is left. */
import { estimateTokens } from "./tokens.ts";

/** The part of a reply's size that is kept for its notes. */
export const NOTE_CHARS = 1000;

/** Of the whole room: the most that a piece may cost, and how much it must leave. */
interface Shares {
  most?: number;
  keep?: number;
}

/** A piece costs its text and one separator, in characters and, where they are limited, in tokens. */
export class Room {
  #chars: number;
  #tokens: number;
  readonly #whole: { chars: number; tokens: number };

  constructor(chars: number, tokens = Number.POSITIVE_INFINITY) {
    this.#chars = chars;
    this.#tokens = tokens;
    this.#whole = { chars, tokens };
  }

  get chars(): number {
    return this.#chars;
  }

  get tokens(): number {
    return this.#tokens;
  }

  /** Pays for `text` if it fits. */
  take(text: string, { most = 1, keep = 0 }: Shares = {}): boolean {
    const fits = (cost: number, left: number, whole: number) =>
      !Number.isFinite(whole) || cost <= Math.min(whole * most, left - whole * keep);
    if (!fits(text.length + 1, this.#chars, this.#whole.chars)) return false;
    const tokens = this.#tokensOf(text);
    if (!fits(tokens, this.#tokens, this.#whole.tokens)) return false;
    this.#chars -= text.length + 1;
    this.#tokens -= tokens;
    return true;
  }

  /** Pays for `text` in place of what was paid for before, if it fits. */
  exchange(paid: string | undefined, text: string): boolean {
    if (paid === undefined) return this.take(text);
    this.#chars += paid.length + 1;
    this.#tokens += this.#tokensOf(paid);
    if (this.take(text)) return true;
    this.spend(paid);
    return false;
  }

  /** Pays for text that must be sent, whatever is left. */
  spend(text: string): void {
    this.#chars -= text.length + 1;
    this.#tokens -= this.#tokensOf(text);
  }

  /** The items before the first that does not fit. None after that one is asked for. */
  fill<T>(items: Iterable<T>, textOf: (item: T, position: number) => string, shares?: Shares): T[] {
    if (this.#whole.chars === Number.POSITIVE_INFINITY && !Number.isFinite(this.#whole.tokens)) return [...items];
    const taken: T[] = [];
    for (const item of items) {
      if (!this.take(textOf(item, taken.length), shares)) break;
      taken.push(item);
    }
    return taken;
  }

  #tokensOf(text: string): number {
    return Number.isFinite(this.#tokens) ? estimateTokens(text) + 1 : 0;
  }
}
