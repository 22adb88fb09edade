/** Says what each file must change so that it goes on meaning what it meant. */
import { Lines } from "../../base/lines.ts";
import { COMPONENT, type Import } from "../../facts/facts.ts";
import type { Resolution } from "../../facts/linking.ts";
import type { Mending, Move, Patch } from "../../facts/moving.ts";
import { movingOf } from "../../languages/moving.ts";
import type { GraphView } from "../../query/graph/view.ts";
import { implicitUses } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Unit } from "../../resolve/units.ts";
import { type Placed, pathPatches, templatePatches } from "./paths.ts";
import { filesOf, type Versions } from "./versions.ts";

export function moveIn(versions: Versions, { linking }: Pick<Unit, "linking">): Move {
  const { from, to, old, now } = versions;
  return { from, to, code: old.at(from)?.code, before: old.project(linking), after: now.project(linking) };
}

/** `read` gives the file's text, not masked. */
export function patchesFor(path: string, versions: Versions, graph: GraphView, read: () => string): Patch[] {
  const { old, now } = versions;
  const row = versions.before.files.get(path);
  const unit = row && old.begin(row.id);
  if (!unit) return [];
  const { linking, code } = unit;
  const rules = movingOf(row.language);
  const [move, newPath, lines] = [moveIn(versions, unit), versions.later(path), new Lines(read())];
  const imported = (request: Import, resolution: Resolution): Placed => ({
    request,
    target: filesOf(resolution, old)[0],
    isUnresolved: !resolution,
  });
  const imports = code.imports.map((request, index) => imported(request, old.resolveImport(unit, index)));
  const unrecorded = [...(rules.unrecorded ? lines.text.matchAll(rules.unrecorded) : [])].map((match): Placed => {
    const [start, end] = match.indices!.groups!.path!;
    const request = { module: match.groups!.path!, name: "", style: "", line: lines.lineAt(start) };
    return { ...imported(request, linking.resolveImport(request, path, move.before)), at: { start, end } };
  });
  const file: Mending = {
    move,
    path,
    newPath,
    lines,
    code,
    imports,
    uses: graph
      .edges(row.id)
      .flatMap(({ line, file: id }) => (id > 0 && id !== row.id ? { line, file: versions.paths.get(id)! } : []))
      .sort((a, b) => a.line - b.line),
    reaches: (request, target) =>
      filesOf(linking.resolveImport(request, newPath, move.after), now).includes(versions.later(target)),
  };
  const patches = [...pathPatches(file, [...imports, ...unrecorded], rules), ...(rules.mend?.(file) ?? [])];
  const rendered = implicitUses(new Resolver(old), unit).flatMap(({ target }) => {
    const template = versions.paths.get(target.file);
    const isTemplate = template && old.at(template)?.named(COMPONENT)[0]?.key === target.key;
    return isTemplate && (template === move.from || path === move.from) ? template : [];
  });
  return [...patches, ...(rendered.length > 0 ? templatePatches(file, new Set(rendered), patches) : [])];
}
