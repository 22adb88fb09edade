// Stock keeping.
import { EventEmitter } from "node:events";

export const MAX_ITEMS = 100;
let opened = 0;

/** Holds items. */
export class Shelf extends EventEmitter {
  static unit = "piece";
  #counts = new Map();

  constructor(name) {
    super();
    this.name = name;
  }

  get total() {
    return [...this.#counts.values()].reduce((a, b) => a + b, 0);
  }

  onSale = (sku) => {
    this.emit("sale", `${sku} 📦`);
  };
}

export const label = (shelf) => <b title={shelf.name}>{shelf.total}</b>;

export default async function* restock(shelf, skus) {
  function clamp(n) {
    return Math.min(n, MAX_ITEMS);
  }
  for (const sku of skus) yield clamp(sku.length + opened++);
}
