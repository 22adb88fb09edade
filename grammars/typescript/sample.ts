import type { Store } from "./store.ts";

export type Sku = string;

export enum Unit {
  Piece,
  Box = "box",
}

/** What a shelf reports. */
export interface Counted<out T> {
  readonly total: number;
  count(sku: Sku): T;
}

@tracked("shelf")
export abstract class Shelf implements Counted<number> {
  total = 0;

  constructor(private readonly store: Store) {}

  abstract count(sku: Sku): number;

  @logged
  async restock(
    sku: Sku,
    amount = 1,
  ): Promise<void> {
    await this.store.add(sku, amount);
  }
}

export function parse(text: string): Sku;
export function parse(text: string[]): Sku[];
export function parse(text: string | string[]) {
  return text;
}

export namespace Limits {
  export const MAX_ITEMS = 100;
  export const clamp = (n: number): number => Math.min(n, MAX_ITEMS);
}
