/** Tells which of a file's many wildcard re-exports may give a name, so that its importers need not try them all. */
import { type Expr, Flag, Space, WHOLE } from "../facts/facts.ts";
import { anywhereKey, MODULE } from "../facts/keys.ts";
import type { Unit, Units } from "./units.ts";

/** Fewer are simply tried. */
const MANY_SOURCES = 8;

/** Positions among a file's re-exports. */
interface Sources {
  byName: Map<string, number[]>;
  /** Those that may give any name. */
  open: number[];
}

export function reexportsFor(units: Units, barrel: Unit, name: string): Expr[] {
  const { reexported } = barrel.code;
  if (reexported.length < MANY_SOURCES || barrel.id < 0) return reexported;
  const { byName, open } = units.shared(`barrel ${barrel.path}`, () => sourcesOf(units, barrel));
  // Each importer records its own names, or one new export would relink them all.
  units.lookups.add(anywhereKey(name));
  return [...(byName.get(name) ?? []), ...open].sort((a, b) => a - b).map((at) => reexported[at]!);
}

function sourcesOf(units: Units, barrel: Unit): Sources {
  const sources: Sources = { byName: new Map(), open: [] };
  units.note(barrel.id, MODULE);
  barrel.code.reexported.forEach((expr, at) => {
    const names = new Set<string>();
    if (!addNames(units, barrel, expr, names, new Set())) sources.open.push(at);
    else for (const name of names) if (!sources.byName.get(name)?.push(at)) sources.byName.set(name, [at]);
  });
  return sources;
}

/** Whether the names are all that the re-export can give: it leads to plain files, as their own re-exports do. */
function addNames(units: Units, from: Unit, expr: Expr, names: Set<string>, seen: Set<number>): boolean {
  const target = expr.op === "module" ? units.resolveImport(from, expr.importNumber) : undefined;
  if (!target || !("files" in target)) return false;
  const { files, holders = files, members, scope, holdersOf, others, submodule } = target;
  if (members?.length || scope !== undefined || holdersOf || others?.length || submodule) return false;
  return holders.every((path) => {
    const unit = units.at(path);
    if (!unit || seen.has(unit.id)) return unit !== undefined;
    seen.add(unit.id);
    units.note(unit.id, MODULE);
    const { linking, code } = unit;
    if (linking.ignoresCase || units.exported(unit, WHOLE, Space.any).length > 0) return false;
    if (linking.defaultExport) names.add(linking.defaultExport);
    for (const declaration of code.declarations) if (declaration.is(Flag.exported)) names.add(declaration.name);
    return code.reexported.every((inner) => addNames(units, unit, inner, names, seen));
  });
}
