/** Finds names outside their file: in imported modules, in shared scopes and in the language's library. */
import { type Declaration, type Expr, Flag, LIBRARY_ONLY, Space, WHOLE } from "../facts/facts.ts";
import { IMPORTS, MODULE, registeredKey, scopeEndKey, scopeKey } from "../facts/keys.ts";
import type { Resolution } from "../facts/linking.ts";
import type { SourceFile } from "../facts/source.ts";
import { openedFor, reexportsFor } from "./barrels.ts";
import { labelsOf } from "./labels.ts";
import { memberMeanings } from "./members.ts";
import { inSightOf } from "./namespaces.ts";
import type { Resolver } from "./resolver.ts";
import { isHidden } from "./sight.ts";
import type { Unit } from "./units.ts";
import { type External, type Meaning, type Module, NO_ENV, type Value } from "./values.ts";

/** A name that its own file does not declare. One that nothing else does either is from outside the project. */
export function freeMeanings(r: Resolver, unit: Unit, name: string, space: number, use?: Expr): Meaning[] {
  if (!(space & LIBRARY_ONLY)) {
    const found = unit.id < 0 ? [] : inProject(r, unit, name, space, use);
    if (found.length > 0) return found;
  }
  return fromLibrary(r, unit, name, space) ?? [{ kind: "external", name, origin: originOf(r, unit, name, space) }];
}

function originOf(r: Resolver, unit: Unit, name: string, space: number): External["origin"] {
  const { builtIns, importsBindPackages } = unit.linking;
  if (space & LIBRARY_ONLY || unit.id < 0 || builtIns?.test(name)) return "object";
  // A library's package is all but always named by a part of its path.
  const packages = () =>
    unit.code.imports.flatMap(({ module }, index) =>
      "package" in (r.units.resolveImport(unit, index) ?? {}) ? module.split(/[/.-]/) : [],
    );
  return importsBindPackages && r.units.cached(`${unit.id} libraries`, packages).includes(name)
    ? undefined
    : "unresolved";
}

function inProject(r: Resolver, unit: Unit, name: string, space: number, use?: Expr): Meaning[] {
  const { linking, code, path } = unit;
  r.units.note(unit.id, MODULE);
  const own = unit.scope === undefined ? [] : scopeMeanings(r, unit, unit.scope, name, space, use);
  if (own.length > 0) return own;
  for (const scope of linking.outerScopes?.(path, code.package) ?? []) {
    const found = scopeMeanings(r, unit, scope, name, space);
    if (found.length > 0) return found;
  }
  for (const opened of openedFor(r.units, unit, name)) {
    const found = throughWildcard(r, r.evaluate(opened), name, space).filter(({ kind }) => kind !== "external");
    if (found.length > 0) return found;
  }
  if (linking.globals) return globalMeanings(r, unit, linking.globals, name, space);
  if (!linking.importsBindPackages) return [];
  r.units.note(unit.id, IMPORTS);
  const packages = r.units.cached(`${unit.id} packages`, () => {
    const project = r.units.project(linking);
    return code.imports.map((_, index) => {
      const target = r.units.resolveImport(unit, index);
      return target && "files" in target && target.bindsPackage ? project.packageOf(target.files[0] ?? "") : undefined;
    });
  });
  return packages.includes(name) ? importMeanings(r, unit, packages.indexOf(name), space) : [];
}

/** Most projects have no globals, which each file asks only once. */
function globalMeanings(r: Resolver, unit: Unit, registry: string, name: string, space: number): Meaning[] {
  const { linking, path } = unit;
  const { isUsed, files } = r.units.cached(`${unit.id} globals`, () => ({
    isUsed: r.units.publishing(registeredKey(registry)).length > 0,
    files: linking.autoImported?.(path, r.units.project(linking)) ?? [],
  }));
  const found = isUsed && space & Space.value ? registeredMeanings(r, unit, `${registry}:${name}`) : [];
  if (found.length > 0 || files.length === 0) return found;
  return moduleMeanings(r, { kind: "module", target: { files }, from: unit }, name, space);
}

function throughWildcard(r: Resolver, source: Value, name: string, space: number): Meaning[] {
  const found = memberMeanings(r, source, name, space);
  if (found.length === 0 || source.kind !== "module") return found;
  const { wildcards } = source.from.linking;
  const unit = wildcards && source.target.files[0] && r.units.at(source.target.files[0]);
  if (!unit) return found;
  const lists = r.units.exported(unit, wildcards.list, Space.any);
  if (lists.length === 0) return wildcards.unlisted.test(name) ? [] : found;
  // A list that is computed or added to may hold any name.
  const isLeftOut = lists.every(
    (list) =>
      !list.is(Flag.reassigned) &&
      (list.value?.op === "list" || list.value?.op === "tuple") &&
      list.value.args.every((item) => item.op === "text" && item.args.length === 0 && item.name !== name),
  );
  return isLeftOut ? [] : found;
}

export function fromLibrary(r: Resolver, unit: Unit, name: string, space: number): Meaning[] | undefined {
  const library = r.units.library(unit.linking);
  const declarations = library ? r.units.exported(library, name, space) : [];
  return declarations.length > 0 ? r.bind(declarations, NO_ENV, space) : undefined;
}

/** What import number `index` of a file gives. */
export function importMeanings(r: Resolver, unit: Unit, index: number, space: number): Meaning[] {
  const target = r.units.resolveImport(unit, index);
  if (!target) return [];
  if ("package" in target) {
    const { module, name } = unit.code.imports[index]!;
    // Where every use of a class is an import, a library imports its own.
    const own = unit.id < 0 ? r.units.exported(unit, module, space) : [];
    if (own.length > 0) return r.bind(own, NO_ENV, space);
    if (target.isAssumed) return [{ kind: "external", name: module, origin: originOf(r, unit, module, space) }];
    const builtin = target.builtin ? fromLibrary(r, unit, target.builtin, space) : undefined;
    return (
      builtin ?? [{ kind: "external", name: name ? `${module}.${name}` : module, origin: name ? "object" : undefined }]
    );
  }
  return targetMeanings(r, target, unit, space);
}

export function targetMeanings(r: Resolver, target: Resolution, from: Unit, space: number): Meaning[] {
  if (!target || !("files" in target)) return [];
  let meanings: Meaning[] = [{ kind: "module", target, from }];
  const members = target.members ?? [];
  members.forEach((name, i) => {
    meanings = memberMeanings(r, r.valueOfAll(meanings), name, i === members.length - 1 ? space : Space.any);
  });
  return meanings;
}

export function moduleMeanings(r: Resolver, module: Module, name: string, space: number): Meaning[] {
  const { target, from } = module;
  if (target.hidden?.includes(name)) return [];
  const found =
    target.scope === undefined
      ? (target.holdersOf?.(name) ?? target.holders ?? target.files).flatMap((path) =>
          exportMeanings(r, module, r.units.at(path), name, space),
        )
      : scopeMeanings(r, from, target.scope, name, space);
  if (found.length > 0 || name === WHOLE) return found;
  // A file that is linked into a package's folder has the scope of the folder that really holds it.
  const { realPath } = r.units.project(from.linking);
  for (const path of target.scope === undefined ? [] : target.files) {
    const linked = realPath(path) === path ? [] : exportMeanings(r, module, r.units.at(path), name, space);
    if (linked.length > 0) return linked;
  }
  for (const other of target.others ?? []) {
    const given = memberMeanings(r, r.valueOfAll(targetMeanings(r, other, from, Space.any)), name, space);
    if (given.some(({ kind }) => kind !== "external")) return given;
  }
  return targetMeanings(r, target.submodule?.(name), from, space);
}

function exportMeanings(r: Resolver, module: Module, unit: Unit | undefined, name: string, space: number): Meaning[] {
  if (!unit) return [];
  const exported = r.units.exported(unit, name, space);
  const visible = unit.linking.sharesPrivate ? exported.filter((item) => !isHidden(r, module.from, item)) : exported;
  const own = r.bind(visible, NO_ENV, space);
  if (own.length > 0 || name === WHOLE) return own;

  const moduleValue = r.bind(r.units.exported(unit, WHOLE, Space.any), NO_ENV, Space.any);
  if (name === unit.linking.defaultExport) return moduleValue.length > 0 ? moduleValue : [module];
  if (moduleValue.length === 0 && unit.code.reexported.length === 0) {
    r.units.note(unit.id, MODULE);
    return own;
  }
  return r.guarded(`${unit.id} ${name}`, [], () => {
    r.units.note(unit.id, MODULE);
    let external = throughWildcard(r, r.valueOfAll(moduleValue), name, space);
    if (external.some(({ kind }) => kind !== "external")) return external;
    for (const source of reexportsFor(r.units, unit, name)) {
      const found = throughWildcard(r, r.evaluate(source), name, space);
      if (found.some(({ kind }) => kind !== "external")) return found;
      if (found.length > 0 && !(unit.linking.wildcards && external.length > 0)) external = found;
    }
    return external;
  });
}

function scopeMeanings(r: Resolver, from: Unit, scope: string, name: string, space: number, use?: Expr): Meaning[] {
  const declarations: Declaration[] = [];
  for (const unit of published(r, from, scopeKey(from.linking.family, scope, name))) {
    r.units.note(unit.id, MODULE);
    // Keys are hashes, so a file may be listed under one that is not its own.
    if (unit.linking.family !== from.linking.family) continue;
    for (const declaration of r.units.exported(unit, name, space))
      if (declaration.scopeIn(unit.scope) === scope && !isHidden(r, from, declaration)) declarations.push(declaration);
  }
  if (!from.linking.labels)
    return r.bind(
      nearest(r, from, preferred(r, from, use ? inSightOf(r, declarations, use) : declarations)),
      NO_ENV,
      space,
    );
  // A nearer function hides only those that are declared alike.
  const alike = Map.groupBy(
    declarations,
    (item) => `${labelsOf(item)} ${item.parameters.map(({ type }) => type?.name)}`,
  );
  const visible = [...alike.values()].flatMap((group) => {
    const own = group.filter(({ file }) => file === from.id);
    return own.length > 0 ? own : nearest(r, from, group);
  });
  return r.bind(visible, NO_ENV, space);
}

/** A name in the scope that a dotted path spells. */
export function spelledMeanings(r: Resolver, from: Unit, owner: string, name: string, space: number): Meaning[] {
  const { linking, scope, path, code } = from;
  // Most owners are a library's types, which one question rules out.
  if (linking.relativeScopes && r.units.publishing(scopeEndKey(linking.family, owner)).length === 0) return [];
  if (linking.relativeScopes && scope && space & Space.type) {
    r.units.note(from.id, MODULE);
    for (const outer of [scope, ...(linking.outerScopes?.(path, code.package) ?? [])]) {
      const found = outer ? scopeMeanings(r, from, `${outer}.${owner}`, name, space) : [];
      if (found.length > 0) return found;
    }
  }
  return scopeMeanings(r, from, owner, name, space);
}

/** Functions of one name overload each other wherever they are, but a class has one definition. */
function preferred(r: Resolver, from: Unit, declarations: Declaration[]): Declaration[] {
  if (declarations.length < 2 || !from.linking.preferred || from.id < 0) return declarations;
  const paths = declarations.filter(({ form }) => form === "class").map((type) => r.unit(type).path);
  if (paths.length < 2) return declarations;
  const kept = new Set(from.linking.preferred(from.path, paths, r.units.project(from.linking)));
  return declarations.filter((item) => item.form !== "class" || kept.has(r.unit(item).path));
}

/** Of several programs in one repository that register a name, the nearest is meant. */
export function registeredMeanings(r: Resolver, from: Unit, name: string): Meaning[] {
  const aliases = registrations(r, name);
  return r.bind(nearest(r, from, aliases), NO_ENV, Space.any);
}

export function registrations(r: Resolver, name: string, paths?: string[]): Declaration[] {
  const units =
    paths?.map((path) => r.units.at(path)) ?? r.units.publishing(registeredKey(name)).map(({ id }) => r.units.get(id));
  return units.flatMap((unit) => (unit ? r.units.named(unit, name).filter((alias) => alias.is(Flag.registered)) : []));
}

/** The files under a key that `from` can see. */
export function published(r: Resolver, from: Unit, key: number): Unit[] {
  return visibleAmong(r, from, r.units.publishing(key));
}

export function visibleAmong(r: Resolver, from: Unit, files: SourceFile[]): Unit[] {
  const { sees } = from.linking;
  const units: Unit[] = [];
  for (const { id, path } of files) {
    const unit = (!sees || from.id < 0 || sees(from.path, path, r.units.project(from.linking))) && r.units.get(id);
    if (unit) units.push(unit);
  }
  return units;
}

/** Several programs in one repository may each declare a name. Definitions beat prototypes; then the closest wins. */
function nearest(r: Resolver, from: Unit, declarations: Declaration[]): Declaration[] {
  if (declarations.length < 2) return declarations;
  const defined = declarations.filter((declaration) => !declaration.is(Flag.prototype));
  const candidates = defined.length > 0 ? defined : declarations;
  const { folder } = r.unit(candidates[0]!);
  if (candidates.every((declaration) => r.unit(declaration).folder === folder)) return candidates;
  const folders = from.path.split("/").slice(0, -1);
  const closeness = candidates.map((declaration) => {
    const others = r.unit(declaration).path.split("/").slice(0, -1);
    const differs = folders.findIndex((folder, i) => folder !== others[i]);
    return differs < 0 ? folders.length + Number(others.length === folders.length) : differs;
  });
  const best = closeness.reduce((a, b) => Math.max(a, b));
  const closest = candidates[closeness.indexOf(best)]!;
  return candidates.filter((other, i) => closeness[i] === best || arePartsOfOne(r, closest, other));
}

function arePartsOfOne(r: Resolver, a: Declaration, b: Declaration): boolean {
  if (!a.is(Flag.partial) || !b.is(Flag.partial)) return false;
  const [{ path, linking }, other] = [r.unit(a), r.unit(b).path];
  const project = r.units.project(linking);
  return !linking.sees || (linking.sees(path, other, project) && linking.sees(other, path, project));
}
