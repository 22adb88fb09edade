/** Finds what extensions add to a type, as far as the asking file can see it. */
import { parentOf } from "../base/folders.ts";
import { type Declaration, Flag } from "../facts/facts.ts";
import { extendedKey, extensionKey } from "../facts/keys.ts";
import type { SourceFile } from "../facts/source.ts";
import { visibleAmong } from "./modules.ts";
import { Resolver } from "./resolver.ts";
import { inSight } from "./sight.ts";
import type { Unit, Units } from "./units.ts";
import { alternatives, type Value } from "./values.ts";

/** Fewer files are simply read. */
const MANY_FILES = 8;
/** Stand where the id of an extended type's file would. */
const [LIBRARY, UNTOLD] = [0, -1];

/** `home` declares the type, unless a library does. */
export function extensionMembers(
  r: Resolver,
  from: Unit,
  type: string,
  name: string,
  space: number,
  home?: Unit,
): Declaration[] {
  if (!isExtended(r, type)) return [];
  const key = `${from.id} ${space} ${type} ${name} ${home?.id}`;
  let members = r.extensions.get(key);
  if (!members) {
    const added = extenders(r, from, extensionKey(from.linking.family, type, name), name, home).flatMap((unit) =>
      r.units
        .named(unit, name)
        .filter(
          ({ container, space: own }) => container?.form === "extension" && container.name === type && own & space,
        ),
    );
    members = visibleTo(r, from, added);
    r.extensions.set(key, members);
  }
  return members;
}

function visibleTo(r: Resolver, from: Unit, members: Declaration[]): Declaration[] {
  if (from.linking.sharesPrivate || from.linking.importedExtensions) return inSight(r, from, members);
  // Many files may each add a private member of one name, and each means its own.
  const visible = members.filter((member) => !member.is(Flag.private) || member.file === from.id);
  return visible.length > 0 ? visible : members.length === 1 ? members : [];
}

/**
 * The files under a key whose extensions or members called `name` may be for a type in `home`, or for a library's.
 * Many modules may each have an `Args` with a `new`, and no use of one should read them all.
 */
export function extenders(r: Resolver, from: Unit, key: number, name: string, home?: Unit): Unit[] {
  const { units } = r;
  const files = units.publishing(key);
  // A structural language's methods are in their type's package.
  if (home?.linking.structural) {
    const byFolder = units.cached(`publishers ${key}`, () => Map.groupBy(files, ({ path }) => parentOf(path)));
    return visibleAmong(r, from, byFolder.get(home.folder) ?? []);
  }
  // Finding what is extended may itself ask this.
  if (files.length < MANY_FILES || units.isComputing) return visibleAmong(r, from, files);
  const byHome = units.shared(`extenders ${key} ${name}`, () => {
    const pairs = units.publishing(key).flatMap((file, at) => homesOf(units, file, name).map((id) => ({ id, at })));
    return Map.groupBy(pairs, ({ id }) => id);
  });
  const fitting = [Math.max(home?.id ?? LIBRARY, LIBRARY), UNTOLD].flatMap((id) => byHome.get(id) ?? []);
  const positions = [...new Set(fitting.map(({ at }) => at))].sort((a, b) => a - b);
  return visibleAmong(
    r,
    from,
    positions.map((at) => files[at]!),
  );
}

/** The files of the types that a file extends, by the name of the extension or of a member. */
function homesOf(units: Units, file: SourceFile, name: string): number[] {
  const unit = units.get(file.id);
  // The asking file's resolver would answer from memory, and so hide lookups.
  const r = new Resolver(units);
  const extended = (unit ? units.named(unit, name) : []).flatMap((item) => {
    const extension = item.form === "extension" ? item : item.container;
    if (extension?.form !== "extension") return [];
    units.note(file.id, extension.name);
    return r.typed(extension.type);
  });
  // Another build may import another type.
  if (r.rivals.size > 0) return [UNTOLD];
  return extended.flatMap(homesIn);
}

function homesIn(type: Value): number[] {
  if (type.kind === "union") return [LIBRARY, ...type.items.flatMap(homesIn)];
  if (type.kind === "unknown") return [UNTOLD];
  return [type.kind === "instance" ? Math.max(type.declaration.file, LIBRARY) : LIBRARY];
}

export function isExtended(r: Resolver, type: string): boolean {
  let known = r.extended.get(type);
  if (known === undefined) {
    known = type !== "" && r.units.publishing(extendedKey(r.units.current.linking.family, type)).length > 0;
    r.extended.set(type, known);
  }
  return known;
}

export function extendsType(r: Resolver, extension: Declaration, type: Declaration): boolean {
  r.units.note(extension.file, extension.name);
  return alternatives(r.typed(extension.type)).some(
    (extended) => extended.kind === "instance" && extended.declaration === type,
  );
}
