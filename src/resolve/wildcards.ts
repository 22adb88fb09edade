/**
 * Follows a wildcard's path to its module, by the facts alone. The resolver would search wildcards on the way, and so
 * ask for the very index that `barrels.ts` is building.
 *
 * @module
 */
import { Declaration, type Expr, Space } from "../facts/facts.ts";
import type { Units } from "./units.ts";
import type { Module } from "./values.ts";

const MAX_ALIASES = 8;

/** A module, an inline module or an enum, or something outside the project. */
export type Opening = Module["target"] | Declaration | "library";

/** Undefined if only the resolver can tell. */
export function openingOf(units: Units, expr: Expr | undefined, aliases = 0): Opening | undefined {
  const declared = ([only, other]: Declaration[]): Opening | undefined => {
    if (!only || other || aliases > MAX_ALIASES) return undefined;
    units.note(only.file, only.name);
    if (only.form === "alias") return openingOf(units, only.type, aliases + 1);
    return only.form === "class" ? only : undefined;
  };
  const inside = (outer: Opening | undefined, name: string): Opening | undefined => {
    if (!outer || outer === "library") return outer;
    if (outer instanceof Declaration)
      return declared(units.named(units.get(outer.file)!, name).filter(({ container }) => container === outer));
    const unit = outer.files.length === 1 && !outer.holders && units.at(outer.files[0]!);
    return unit ? declared(units.exported(unit, name, Space.type)) : undefined;
  };
  switch (expr?.op) {
    case "module": {
      const target = units.resolveImport(units.get(expr.file)!, expr.importNumber);
      if (!target || "package" in target) return target && "library";
      if (target.scope !== undefined || target.holdersOf || target.others?.length) return undefined;
      return (target.members ?? []).reduce(inside, target);
    }
    case "local":
      return declared(expr.declarations);
    case "member":
      return inside(openingOf(units, expr.of, aliases), expr.name);
    case "typeof":
      return openingOf(units, expr.of, aliases);
    case "union":
      // A name that the file does not bind may be a package's, and cannot then be a wildcard's too.
      return expr.args.length === 2 && expr.args[0]!.op === "name"
        ? openingOf(units, expr.args[1], aliases)
        : undefined;
    default:
      return undefined;
  }
}
