/** Tells which of a module's many wildcards may give a name, so that its importers need not try them all. */
import { Declaration, type Expr, Flag, Space, WHOLE } from "../facts/facts.ts";
import { anywhereKey, MODULE } from "../facts/keys.ts";
import type { Unit, Units } from "./units.ts";
import { openingOf } from "./wildcards.ts";

/** Fewer are simply tried. A file's own imports are indexed for few users, and so must be more. */
const MANY = { reexported: 8, opened: 32 };

/** A module that a barrel leads to, directly or not. */
interface Source {
  /** Those of the barrel's wildcards that name it. */
  positions: number[];
  /** The sources that pass its names on. */
  users: Source[];
}

/** Its numbers are positions among the barrel's wildcards, in order. */
interface Index {
  byName: Map<string, Source[]>;
  /** Those that may give any name. */
  open: number[];
  /** Those that name no plain module. */
  others: number[];
  /** What has been worked out for a name. */
  answers: Map<string, number[]>;
}

/** Where a wildcard is a statement that binds names, the last comes first. */
export function reexportsFor(units: Units, unit: Unit, name: string): Iterable<Expr> {
  const { reexported } = unit.code;
  const inOrder = <T>(items: T[]): T[] => (unit.linking.wildcards ? items.toReversed() : items);
  if (reexported.length < MANY.reexported || unit.id < 0) return inOrder(reexported);
  return among(reexported, inOrder(positionsFor(units, indexOf(units, `barrel ${unit.path}`, unit, reexported), name)));
}

/** The last comes first, since it overrides the others. */
export function openedFor(units: Units, unit: Unit, name: string): Iterable<Expr> {
  const { opened } = unit.code;
  if (opened.length < MANY.opened) return opened.toReversed();
  return among(opened, positionsFor(units, indexOf(units, `opened ${unit.path}`, unit, opened), name).toReversed());
}

/** An inline module has its wildcards as bases. These are all its bases but the modules that `inlineFor` finds. */
export function basesToFollow(units: Units, type: Declaration): Expr[] {
  const index = inlineIndexOf(units, type);
  return index ? [...among(type.bases, index.others)] : type.bases;
}

export function inlineFor(units: Units, type: Declaration, name: string): Iterable<Expr> {
  const index = inlineIndexOf(units, type);
  return index ? among(type.bases, positionsFor(units, index, name)) : [];
}

function inlineIndexOf(units: Units, type: Declaration): Index | undefined {
  if (type.bases.length < MANY.reexported || !type.is(Flag.object) || type.file < 0 || type.key === 0) return undefined;
  return indexOf(units, `inline ${type.key} ${units.get(type.file)!.path}`, type, type.bases);
}

/** The first most often answers, so the rest are not looked at. */
function* among(wildcards: Expr[], positions: number[]): Iterable<Expr> {
  for (const at of positions) yield wildcards[at]!;
}

function positionsFor(units: Units, { byName, open, answers }: Index, name: string): number[] {
  // Each importer records its own names, or one new export would relink them all.
  units.lookups.add(anywhereKey(name));
  const sources = byName.get(name);
  if (sources && !answers.has(name)) answers.set(name, leadingTo(sources, open));
  return answers.get(name) ?? open;
}

function leadingTo(sources: Source[], besides: number[]): number[] {
  const found = new Set(sources);
  for (const { users } of found) for (const user of users) found.add(user);
  return [...new Set([...besides, ...[...found].flatMap(({ positions }) => positions)])].sort((a, b) => a - b);
}

function indexOf(units: Units, name: string, barrel: Unit | Declaration, wildcards: Expr[]): Index {
  return units.shared(name, () => built(units, barrel, wildcards));
}

function built(units: Units, barrel: Unit | Declaration, wildcards: Expr[]): Index {
  const byName = new Map<string, Source[]>();
  const create = (names: string[]): Source => {
    const source: Source = { positions: [], users: [] };
    for (const name of names) if (!byName.get(name)?.push(source)) byName.set(name, [source]);
    return source;
  };
  const [unknown, library] = [create([]), create([])];
  const modules = new Map<Unit | Declaration, Source>();
  const folders = new Map<string, Source>();
  const ofModule = (holder: Unit | Declaration | undefined): Source[] => {
    // A way back into the barrel leads to nothing new.
    if (holder === barrel) return [];
    if (holder && !modules.has(holder)) {
      const names = namesIn(units, holder);
      if (names) modules.set(holder, create(names));
    }
    return [(holder && modules.get(holder)) || unknown];
  };
  const ofFolder = (folder: string): Source =>
    folders.get(folder) ?? folders.set(folder, create(units.stemsIn(folder))).get(folder)!;
  const sourcesOf = (wildcard: Expr): Source[] => {
    const opening = openingOf(units, wildcard);
    if (opening === "library") return [library];
    if (!opening || opening instanceof Declaration) return ofModule(opening);
    const { files, holders = files, submodule, submoduleFolders } = opening;
    const held = holders.flatMap((path) => ofModule(units.at(path)));
    if (!submodule || (held.length === 0 && holders.length > 0)) return held;
    return [...held, ...(submoduleFolders?.().map(ofFolder) ?? [unknown])];
  };

  if (barrel instanceof Declaration) units.note(barrel.file, barrel.name);
  else units.note(barrel.id, MODULE);
  for (const [at, wildcard] of wildcards.entries()) for (const { positions } of sourcesOf(wildcard)) positions.push(at);
  for (const [holder, source] of modules) {
    const inner = holder instanceof Declaration ? holder.bases : holder.code.reexported;
    for (const { users } of inner.flatMap(sourcesOf)) users.push(source);
  }
  const isModule = (at: number): boolean => {
    const opening = openingOf(units, wildcards[at]);
    return typeof opening === "object" && "files" in opening;
  };
  // A library may have any name, so the last way to one speaks for all.
  const open = leadingTo([unknown], leadingTo([library], []).slice(-1));
  return { byName, open, others: [...wildcards.keys()].filter((at) => !isModule(at)), answers: new Map() };
}

/** Undefined if it may answer for others too. */
function namesIn(units: Units, holder: Unit | Declaration): string[] | undefined {
  if (holder instanceof Declaration) {
    const members = units.get(holder.file)!.membersOf(holder);
    return holder.bases.every(({ op }) => op === "typeof") ? members.map(({ name }) => name) : undefined;
  }
  units.note(holder.id, MODULE);
  const { linking, code } = holder;
  if (linking.ignoresCase || units.exported(holder, WHOLE, Space.any).length > 0) return undefined;
  const names = code.declarations.flatMap((declaration) => (declaration.is(Flag.exported) ? declaration.name : []));
  return linking.defaultExport ? [...names, linking.defaultExport] : names;
}
