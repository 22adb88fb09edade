/** Everything of the project's that a file is proven to lead to, so that two versions of it can be compared. */
import type { Links } from "../facts/links.ts";
import type { SymbolAt } from "../facts/routing.ts";
import { linkFile } from "../resolve/link-file.ts";
import type { Unit, Units } from "../resolve/units.ts";

export interface Target {
  line: number;
  /** Its key is 0 for a file that is imported. */
  target: SymbolAt;
}

/** `unit` must be the one that `units` has begun. */
export function targetsIn(units: Units, unit: Unit): Target[] {
  return targetsOf(linkFile(units, unit));
}

export function targetsOf({
  edges,
  imports,
  routing,
}: Pick<Links, "imports" | "routing"> & { edges: (SymbolAt & { line: number })[] }): Target[] {
  return [
    ...edges.flatMap(({ line, file, key }) => (file > 0 ? { line, target: { file, key } } : [])),
    ...imports.flatMap(({ line, target }) => (target ? { line, target: { file: target, key: 0 } } : [])),
    ...routing.flatMap((fact) => {
      if (fact.type === "entry") return { line: 0, target: fact.target };
      if (fact.type !== "endpoint") return [];
      return [fact.handler ?? [], fact.servedBy ?? []].flat().map((target) => ({ line: fact.line, target }));
    }),
  ];
}
