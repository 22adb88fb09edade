/** Finds what extensions add to a type, as far as the asking file can see it. */
import { type Declaration, Flag } from "../facts/facts.ts";
import { extendedKey, extensionKey } from "../facts/keys.ts";
import { published } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import { inSight } from "./sight.ts";
import type { Unit } from "./units.ts";
import { alternatives } from "./values.ts";

export function extensionMembers(
  r: Resolver,
  from: Unit,
  type: string,
  name: string,
  space: number,
  folder?: string,
): Declaration[] {
  if (!isExtended(r, type)) return [];
  const key = `${from.id} ${space} ${type} ${name} ${folder}`;
  let members = r.extensions.get(key);
  if (!members) {
    members = visibleExtensionMembers(r, from, type, name, space, folder);
    r.extensions.set(key, members);
  }
  return members;
}

function visibleExtensionMembers(
  r: Resolver,
  from: Unit,
  type: string,
  name: string,
  space: number,
  folder?: string,
): Declaration[] {
  const members = published(r, from, extensionKey(from.linking.family, type, name), folder).flatMap((unit) =>
    r.units
      .named(unit, name)
      .filter(({ container, space: own }) => container?.form === "extension" && container.name === type && own & space),
  );
  if (from.linking.sharesPrivate || from.linking.importedExtensions) return inSight(r, from, members);
  // Many files may each add a private member of one name, and each means its own.
  const visible = members.filter((member) => !member.is(Flag.private) || member.file === from.id);
  return visible.length > 0 ? visible : members.length === 1 ? members : [];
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
