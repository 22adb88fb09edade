export type * from "./units.ts";
export function load(): import("./shelf.ts").Shelf<Map<string, number>>[];
export type Listed = { [K in keyof readonly string[]]?: boolean };
