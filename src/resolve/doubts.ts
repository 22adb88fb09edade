/**
 * Decides whether a call that leads to nothing in the project is certainly a library's. Any other is kept by its name,
 * to be listed as `AMBIGUOUS`.
 *
 * @module
 */

import { type Declaration, type Expr, Flag, Space } from "../facts/facts.ts";
import { addedKey, extensionKey, typeKey } from "../facts/keys.ts";
import type { SourceFile } from "../facts/source.ts";
import { extenders } from "./extensions.ts";
import { memberMeanings } from "./members.ts";
import { visibleAmong } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import type { Units } from "./units.ts";
import { alternatives, type External, instance, simpleName, type Value } from "./values.ts";

/** Fewer are simply tried. */
const MANY_NAMESAKES = 8;

/** Whether calling a member may run the project's code, although no such member was found. */
export function mayReachProject(r: Resolver, { of, name }: Expr): boolean {
  const receiver = r.evaluate(of);
  return alternatives(r.concrete(receiver.kind === "type" ? receiver.of : receiver)).some((item) => {
    switch (item.kind) {
      case "external":
        if (item.origin === "unknown" || (item.origin === "unresolved" && !namesLibrary(r, of!, item))) return true;
        return offers(r, item, name) || isAddedToLibraryType(r, name);
      case "instance":
        // A subclass may have it, or a base whose name did not resolve.
        return item.declaration.file > 0 || offers(r, item, name) || isAddedToLibraryType(r, name);
      case "tuple":
        return isAddedToLibraryType(r, name);
      default:
        return true;
    }
  });
}

/** Where nothing is imported, a name that the project does not declare may yet be known for a library's. */
function namesLibrary(r: Resolver, receiver: Expr, { name }: External): boolean {
  const { linking } = r.units.current;
  return /^(module|implicit)$/.test(receiver.op) && !!linking.isLibraryName?.(name, r.units.project(linking));
}

/** Whether a value has the project's member `name`, or wraps one that has: a guard or a proxy passes calls on. */
function offers(r: Resolver, value: Value, name: string): boolean {
  const wraps = (args: Iterable<Value>): boolean =>
    r.guarded(value, true, () => [...args].some((arg) => offers(r, arg, name)));
  switch (value.kind) {
    case "external":
      // A type that is made from a function or from an unknown one, as by `ReturnType`, may be any.
      if (value.args?.some(({ kind }) => kind === "function" || kind === "unknown")) return true;
      return hasNamesake(r, value, name) || (value.args !== undefined && wraps(value.args));
    case "union":
      return wraps(value.items);
    case "instance":
      if (value.declaration.file < 0) return value.env.size > 0 && wraps(value.env.values());
      return hasMember(r, value, name);
    case "type":
    case "parameter":
      return hasMember(r, value, name);
    default:
      return false;
  }
}

function hasMember(r: Resolver, value: Value, name: string): boolean {
  return memberMeanings(r, value, name, Space.value).some(
    (meaning) => meaning.kind === "declared" && meaning.declarations[0]!.file > 0,
  );
}

/** An import that was taken for a package's may be of the project's type, through an alias that only the build knows. */
function hasNamesake(r: Resolver, external: External, member: string): boolean {
  const type = simpleName(external.name);
  const from = r.units.current;
  const { family } = from.linking;
  let files = type === "" ? [] : r.units.publishing(typeKey(family, type));
  // Each module may have an `Error` of its own, and no call on a library's should read them all.
  if (files.length >= MANY_NAMESAKES) {
    if (r.units.publishing(extensionKey(family, type, member)).length > 0) return true;
    files = r.units.shared(`namesakes ${family} ${type} ${member}`, () => likelyHolders(r.units, family, type, member));
  }
  return visibleAmong(r, from, files).some((unit) =>
    r.units.named(unit, type).some((other) => other.form === "class" && hasMember(r, instance(other), member)),
  );
}

/** The files whose class called `type` has a base, or that declare `member`. */
function likelyHolders(units: Units, family: string, type: string, member: string): SourceFile[] {
  return units.publishing(typeKey(family, type)).filter(({ id }) => {
    const unit = units.get(id);
    const derives = ({ form, bases }: Declaration): boolean => form === "class" && bases.length > 0;
    return unit && (units.named(unit, member).length > 0 || units.named(unit, type).some(derives));
  });
}

/** A library's types have bases that the resolver cannot see, so an extension of any of them may apply. */
function isAddedToLibraryType(r: Resolver, name: string): boolean {
  const from = r.units.current;
  if (!from.linking.extensions || from.linking.structural) return false;
  return extenders(r, from, addedKey(from.linking.family, name), name).some((unit) =>
    r.units.named(unit, name).some((member) => {
      const { container } = member;
      if (container?.form !== "extension" || (member.is(Flag.private) && unit.id !== from.id)) return false;
      r.units.note(unit.id, container.name);
      const extended = r.typed(container.type);
      return extended.kind !== "instance" || extended.declaration.file < 0;
    }),
  );
}
