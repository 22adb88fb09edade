/** Small helpers for lists and maps. */

/** By code unit, so that an order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Keeps the first item of each identity. */
export function distinct<T>(items: readonly T[], identity: (item: T) => unknown): T[] {
  return [...Map.groupBy(items, identity).values()].map(([first]) => first!);
}

export function remember<K, V>(cache: Map<K, V>, key: K, compute: () => V): V {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as V;
}
