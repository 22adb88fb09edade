/** What a file offers to its importers, for rules that go by a file's place and not through an import. */
import { type Declaration, Flag, Space } from "../facts/facts.ts";
import { ANY_NAME, MODULE } from "../facts/keys.ts";
import type { Resolver } from "./resolver.ts";
import type { Unit } from "./units.ts";
import { alternatives, NO_ENV } from "./values.ts";

/** A later name replaces an earlier one, and a file's own names replace those of its wildcards. */
export function exportsOf(
  r: Resolver,
  unit: Unit | undefined,
  found: Map<string, Declaration>,
  seen: Set<Unit>,
): Map<string, Declaration> {
  if (!unit || seen.has(unit)) return found;
  seen.add(unit);
  r.units.note(unit.id, ANY_NAME);
  for (const source of reexportedBy(r, unit)) exportsOf(r, source, found, seen);
  for (const own of unit.code.declarations) {
    const declaration = own.is(Flag.exported) && declaredBy(r, own);
    if (declaration) found.set(own.name, declaration);
  }
  return found;
}

export function exportOf(r: Resolver, unit: Unit | undefined, name: string, seen: Set<Unit>): Declaration | undefined {
  if (!unit || seen.has(unit)) return undefined;
  seen.add(unit);
  for (const own of r.units.exported(unit, name, Space.any).toReversed()) {
    const declaration = own.name === name ? declaredBy(r, own) : undefined;
    if (declaration) return declaration;
  }
  r.units.note(unit.id, MODULE);
  for (const source of reexportedBy(r, unit).reverse()) {
    const found = exportOf(r, source, name, seen);
    if (found) return found;
  }
  return undefined;
}

function reexportedBy(r: Resolver, { code }: Unit): (Unit | undefined)[] {
  return code.reexported
    .flatMap((expr) => alternatives(r.evaluate(expr)))
    .flatMap((module) => (module.kind === "module" ? (module.target.holders ?? module.target.files) : []))
    .map((path) => r.units.at(path));
}

function declaredBy(r: Resolver, own: Declaration): Declaration | undefined {
  const [meaning] = r.bind([own], NO_ENV, Space.any);
  return meaning?.kind === "declared" ? meaning.declarations.at(-1) : undefined;
}
