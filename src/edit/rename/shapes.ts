/** Where a type fits an interface by its members alone, the two must keep their names alike. */
import { distinct, remember } from "../../base/collections.ts";
import { type Declaration, Flag } from "../../facts/facts.ts";
import { ancestry } from "../../resolve/members.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { idOf } from "./aliases.ts";
import type { Id } from "./holders.ts";

/** The type around one member. */
export interface Shape {
  member: Id;
  names: Set<string>;
  /** Empty unless it is an interface that requires the member. */
  required: Set<string>;
  /** For an interface that no other file can name: its file. */
  privateTo: number | undefined;
}

/** Any type with the one member would fit an interface that asks for no more. */
const MIN_REQUIRED = 2;

/** A component's attributes are given one by one, so their type need not fit any other. */
const ATTRIBUTES = /Props$/;

export function shapeAround(r: Resolver, member: Declaration): Shape | undefined {
  const type = member.container!;
  if (type.is(Flag.interface) && ATTRIBUTES.test(type.name)) return undefined;
  const types = type.form === "class" ? ancestry(r, type).types.map(({ declaration }) => declaration) : [type];
  const members = types
    .flatMap((one) => r.unit(one).membersOf(one))
    .filter(({ name }) => /^[\p{L}_$][^(]*$/u.test(name));
  const isRequired = (one: Declaration) => !one.is(Flag.optional);
  const required = type.is(Flag.interface) && isRequired(member) ? members.filter(isRequired) : [];
  const namesOf = (list: Declaration[]) => new Set(list.map(({ name }) => name));
  const privateTo = type.is(Flag.interface) && !type.is(Flag.exported) ? type.file : undefined;
  return { member: idOf(member), names: namesOf(members), required: namesOf(required), privateTo };
}

export function tiesAmong(shapes: Shape[]): Id[][] {
  const holders = new Map<string, Shape[]>();
  for (const shape of shapes) for (const name of shape.names) remember(holders, name, () => []).push(shape);
  const contracts = shapes.filter(({ required }) => required.size >= MIN_REQUIRED);
  return distinct(contracts, ({ required }) => [...required].sort().join()).flatMap(({ required }) => {
    const fewest = [...required].map((name) => holders.get(name)!).reduce((a, b) => (b.length < a.length ? b : a));
    const fitting = fewest.filter(({ names }) => required.isSubsetOf(names));
    // Private interfaces of two files are alike by chance, unless some other type fits both.
    const areAllPrivate = fitting.every(({ privateTo }) => privateTo !== undefined);
    const groups = Map.groupBy(fitting, ({ privateTo }) => areAllPrivate && privateTo);
    return [...groups.values()].map((group) => group.map(({ member }) => member));
  });
}
