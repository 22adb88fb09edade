/** Links a project as a rename would leave it, and finds the lines that would no longer mean what they meant. */
import type { SymbolAt } from "../../facts/routing.ts";
import type { Comparison } from "../../query/check/comparison.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import { targetsIn } from "../targets.ts";
import { spelled } from "./aliases.ts";
import { wordOf } from "./holders.ts";
import type { Change } from "./replacements.ts";

export interface Shift {
  path: string;
  line: number;
  /** It would lose a target, or else gain one. */
  isLost: boolean;
}

/** A rename keeps every line where it is, so a use is known by its line, and a renamed symbol by its own. */
export function shiftsIn(
  comparison: Comparison,
  paths: string[],
  moves: Map<string, string>,
  { from, to }: Change,
): Shift[] {
  const origins = new Map([...moves].map(([old, now]) => [now, old]));
  const reader = (side: "before" | "after", units: Units) => {
    const pathsById = new Map([...comparison[side].files.values()].map(({ id, path }) => [id, path]));
    const placesIn = new Map<string, Map<number, string>>();
    const identity = ({ file, key }: SymbolAt): string => {
      const path = pathsById.get(file)!;
      const symbols = comparison.changes.get(path)?.[side]?.outline.symbols;
      if (symbols && !placesIn.has(path)) {
        const placeOf = (name: string, start: number) =>
          `${start} ${[from, to].includes(wordOf(name)) ? "" : name.replaceAll(to, from).replaceAll(from, "")}`;
        placesIn.set(path, new Map(symbols.map(({ key, name, start }) => [key, placeOf(name, start)])));
      }
      return `${(side === "after" && origins.get(path)) || path} ${placesIn.get(path)?.get(key) ?? key}`;
    };
    return (path: string): Map<string, number> => {
      const id = units.idOf(path);
      const unit = id === undefined ? undefined : units.begin(id);
      const uses = new Map<string, number>();
      if (!unit) return uses;
      for (const { line, target } of targetsIn(units, unit)) uses.set(`${line} ${identity(target)}`, line);
      // A line has one edge to each target, which would hide a name that is captured beside a renamed one.
      const r = new Resolver(units);
      for (const site of unit.code.sites.filter((one) => [from, to].includes(spelled(r, namedBy(one))))) {
        for (const { declaration } of referentsAt(r, site).referents) {
          if (declaration.file <= 0 || declaration.key === 0) continue;
          let use = `${site.line} ${identity(declaration)} +`;
          while (uses.has(use)) use += "+";
          uses.set(use, site.line);
        }
      }
      return uses;
    };
  };
  const [earlier, later] = [reader("before", comparison.old), reader("after", comparison.now)];
  return paths.flatMap((path) => {
    const [was, is] = [earlier(path), later(moves.get(path) ?? path)];
    const only = (one: Map<string, number>, other: Map<string, number>, isLost: boolean): Shift[] =>
      [...one].flatMap(([use, line]) => (other.has(use) ? [] : { path, line, isLost }));
    return [...only(was, is, true), ...only(is, was, false)];
  });
}
