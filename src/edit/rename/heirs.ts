/** The members of one name that meet in a type, though no site says that one overrides another. */
import { type Declaration, Flag } from "../../facts/facts.ts";
import type { Naming } from "../../facts/naming.ts";
import { ancestry } from "../../resolve/members.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { idOf } from "./aliases.ts";
import type { Id } from "./holders.ts";

/**
 * In the file that `r` has begun: a field that is declared again, or a base's method that serves an interface of its
 * subclass. `marked` are the members that say that they override.
 */
export function tiesAmongHeirs(r: Resolver, name: string, naming: Naming, marked: Set<Id>): Id[][] {
  const { code, linking, path } = r.units.current;
  const types = new Set(linking.structural ? [] : code.declarations.flatMap((one) => [one, one.container ?? one]));
  const isDuty = (one: Declaration) =>
    one.container!.is(Flag.interface) || one.is(Flag.abstract) || marked.has(idOf(one));
  const isUniform = naming.isUniform?.(path);
  return [...types].flatMap((type) => {
    if (type.form !== "class" && type.form !== "extension") return [];
    r.startSite();
    const members = membersMeetingIn(r, type, name);
    // Where calls are bound by type, other namesakes only hide each other.
    const owed = members.filter(({ space }) => members.some((one) => (isUniform || one.space & space) && isDuty(one)));
    return members.length > 1 ? [(naming.isDuckTyped ? members : owed).map(idOf)] : [];
  });
}

/** `type` is a class, or an implementation of a trait. Its own members come first. */
export function membersMeetingIn(r: Resolver, type: Declaration, name: string): Declaration[] {
  const trait = type.form === "extension" && r.unit(type).linking.closed?.duties ? r.typed(type.value) : undefined;
  const above = type.form === "class" ? ancestry(r, type).types.slice(1) : trait?.kind === "instance" ? [trait] : [];
  return [type, ...above.map(({ declaration }) => declaration)].flatMap((one) =>
    one.file > 0
      ? r
          .unit(one)
          .named(name)
          .filter((member) => member.container === one && canOverride(member))
      : [],
  );
}

function canOverride(member: Declaration): boolean {
  return member.form !== "alias" && !member.is(Flag.constructor) && !member.name.startsWith("#");
}
