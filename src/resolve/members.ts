/** Finds members: in a type, in its extensions and along its bases, with type arguments carried down. */
import { type Declaration, ELEMENT, type Expr, Flag, INDEX, Placement, POINTER, Space } from "../facts/facts.ts";
import { extensionKey } from "../facts/keys.ts";
import { basesToFollow, inlineFor } from "./barrels.ts";
import { constructed } from "./calls.ts";
import { extenders, extendsType, extensionMembers, isExtended } from "./extensions.ts";
import { type LookupOrder, lookupOrder, placementOf } from "./mixins.ts";
import { fromLibrary, moduleMeanings, spelledMeanings } from "./modules.ts";
import { addedMember } from "./program.ts";
import type { Resolver } from "./resolver.ts";
import { isHidden } from "./sight.ts";
import {
  alternatives,
  type Env,
  type External,
  HANDED_ON,
  type Instance,
  inferredIf,
  instance,
  type Meaning,
  NO_ENV,
  simpleName,
  substitute,
  type Value,
} from "./values.ts";

/** A type and its bases in lookup order, each with its type arguments in terms of the type's own parameters. */
export interface Ancestry {
  types: Instance[];
  /** The names of its bases from outside the project, which may have any member. */
  externalBases: string[];
  /** Modules whose exports it has too, as when one is spread into an object. */
  modules: Value[];
  instanceOrder?: LookupOrder;
  staticOrder?: LookupOrder;
}

const MAX_ANCESTORS = 64;

export function memberMeanings(r: Resolver, receiver: Value, name: string, space: number): Meaning[] {
  return allInferredIf(lookUp(r, receiver, name, space), receiver);
}

function lookUp(r: Resolver, receiver: Value, name: string, space: number): Meaning[] {
  switch (receiver.kind) {
    case "instance":
      return inherited(r, receiver, receiver, name, space, false, 0);
    case "parameter":
    case "type": {
      const subject = receiver.kind === "type" ? receiver.of : receiver;
      return alternatives(r.concrete(subject)).flatMap((type) =>
        type.kind === "instance"
          ? allInferredIf(
              inherited(r, type, subject.kind === "union" ? type : subject, name, space, receiver.kind === "type", 0),
              type,
            )
          : r.guarded(type, [], () => memberMeanings(r, type, name, space)),
      );
    }
    case "super": {
      const { declaration, isStatic = false } = receiver;
      const self = declaration.form === "extension" ? r.typed(declaration.type) : instance(declaration);
      return self.kind === "instance"
        ? inherited(r, self, { kind: "parameter", declaration }, name, space, isStatic, receiver.skip ?? 1)
        : [];
    }
    case "union": {
      const pointer = receiver.items.find((item) => item.kind === "instance" && item.declaration.name === POINTER);
      const own = pointer && memberMeanings(r, pointer, name, space);
      if (own?.[0]?.kind === "declared") return own;
      return receiver.items.flatMap((item) => (item === pointer ? [] : memberMeanings(r, item, name, space)));
    }
    case "module":
      return moduleMeanings(r, receiver, name, space);
    case "function":
      return r.bind(ownMembers(r, receiver.overloads[0]!, name, space), NO_ENV, space);
    case "tuple":
      return [HANDED_ON];
    case "external":
      return externalMember(r, receiver, name, space);
    default:
      return [];
  }
}

function allInferredIf(meanings: Meaning[], by: Value): Meaning[] {
  return by.inferred ? meanings.map((meaning) => inferredIf(meaning, true)) : meanings;
}

/** A dotted name may yet spell a shared scope, and the project may extend a type that it does not own. */
function externalMember(r: Resolver, receiver: External, name: string, space: number): Meaning[] {
  const from = r.asker;
  const owner = receiver.name;
  if (!owner) return [HANDED_ON];
  const standIn = from.linking.libraryMembers?.get(`${owner}.${name}`);
  if (standIn) return fromLibrary(r, from, standIn, Space.any) ?? [];
  const spelled = from.linking.spelledScopes ? spelledMeanings(r, from, owner, name, space) : [];
  if (spelled.length > 0) return spelled;
  const added = from.linking.extensions ? extensionMembers(r, from, simpleName(owner), name, space) : [];
  const declarations = added.filter(({ container }) => r.typed(container!.type).kind === "external");
  if (declarations.length > 0) return r.bind(declarations, NO_ENV, space);
  const adopted = from.linking.extensions ? adoptedMembers(r, receiver, name, space) : [];
  if (adopted.length > 0) return adopted;
  const isOpen = receiver.args || (receiver.origin === "object" && from.linking.openObjects);
  return [{ kind: "external", name: `${owner}.${name}`, origin: isOpen ? "unknown" : receiver.origin }];
}

/** The members of the project's interfaces that it makes a library's type implement. */
function adoptedMembers(r: Resolver, receiver: External, name: string, space: number): Meaning[] {
  const type = simpleName(receiver.name);
  if (!isExtended(r, type)) return [];
  return extenders(r, r.asker, extensionKey(r.asker.linking.family, type), type)
    .flatMap((unit) => r.units.named(unit, type))
    .filter(
      (item) =>
        item.form === "extension" && item.value && !item.is(Flag.foreign) && r.typed(item.type).kind === "external",
    )
    .map(({ value }) => r.typed(value))
    .flatMap((base) =>
      base.kind === "instance" && base.declaration.file > 0 ? inherited(r, base, receiver, name, space, false, 0) : [],
    )
    .filter(({ kind }) => kind === "declared");
}

/** Looks in `type`, past its first `skip` ancestors. `self` is what the member's own receiver then stands for. */
function inherited(
  r: Resolver,
  type: Instance,
  self: Value,
  name: string,
  space: number,
  isStatic: boolean,
  skip: number,
): Meaning[] {
  const { types: ancestors, externalBases, modules } = ancestry(r, type.declaration);
  const hasMixins = space === Space.function && r.unit(type.declaration).linking.mixins;
  const order = hasMixins ? lookupOrder(r, type.declaration, isStatic) : undefined;
  const types = order?.types ?? ancestors;
  const start = order && skip > 0 ? types.indexOf(ancestors[0]!) + skip : skip;
  let found: Declaration[] = [];
  const env = new Map<Declaration, Value>();
  for (let i = start; i < types.length; i++) {
    const { declaration } = types[i]!;
    let members = membersIn(r, declaration, name, space);
    if (order) members = members.filter((member) => member.is(Flag.static) === order.statics[i]);
    if (members.length === 0 || (members[0]!.is(Flag.abstract) && i > 0 && isFulfilled(r, types, i, name))) continue;
    const replaced = declaration.bases.length > 0 && spreadOver(r, declaration, name, space);
    if (replaced) return replaced;
    if (members.length > 1 && !order) {
      const fitting = members.filter(
        (member) => member.is(Flag.static) === isStatic || r.unit(member).linking.inheritedOverloads,
      );
      if (fitting.length > 0) members = fitting;
    }
    const holder = types[i] === ancestors[0] ? type : (substitute(types[i]!, type.env) as Instance);
    for (const [parameter, value] of holder.env) env.set(parameter, value);
    env.set(declaration, self);
    for (const { container } of members) if (container !== declaration) bindExtension(r, container!, holder, env);
    for (const { container } of members)
      if (container!.generics[0]?.is(Flag.receiver)) env.set(container!.generics[0], self);
    found = found.length === 0 ? members : [...found, ...members];
    if (members[0]!.form !== "function" || !r.unit(declaration).linking.inheritedOverloads) break;
  }
  if (found.length > 0) return r.bind(found, env, space);
  const extra = type.declaration.file > 0 && addedMember(r, { type: type.declaration, name, space, isStatic });
  if (extra) {
    const base = ancestors.slice(1).find(({ declaration }) => declaration === extra.container);
    const inherited = base ? (substitute(base, type.env) as Instance).env : [];
    return r.bind([extra], new Map([...type.env, ...inherited]).set(type.declaration, self), space, true);
  }
  const exported = passedOn(r, type.declaration, modules, name, space);
  if (exported.length > 0) return exported;
  for (const owner of r.units.current.linking.extensions ? externalBases : []) {
    const added = externalMember(r, { kind: "external", name: owner }, name, space).filter(
      ({ kind }) => kind === "declared",
    );
    if (added.length > 0) return added;
  }
  const delegated = isStatic ? [] : delegatedMembers(r, type, name, space);
  if (delegated.length > 0) return delegated;
  // An index signature types every name that is not declared.
  const isKeyed = name !== INDEX && space === Space.value && !isStatic && !name.startsWith("__") && !isList(r, type);
  const keyed =
    isKeyed && !r.unit(type.declaration).linking.operators?.index
      ? inherited(r, type, self, INDEX, space, false, skip)
      : [];
  if (keyed[0]?.kind === "declared") return keyed;
  return externalBases.length > 0 || type.declaration.file < 0 ? [HANDED_ON] : [];
}

/** What a type has from the modules among its bases. One that passes on a library's names hides no other. */
function passedOn(r: Resolver, type: Declaration, modules: Value[], name: string, space: number): Meaning[] {
  if (type.bases.length === 0) return [];
  let external: Meaning[] = [];
  const gives = (module: Value): Meaning[] | undefined => {
    const found = module.kind === "module" ? memberMeanings(r, module, name, space) : [];
    if (external.length === 0) external = found;
    return found.some(({ kind }) => kind !== "external") ? found : undefined;
  };
  for (const base of inlineFor(r.units, type, name)) {
    const found = gives(r.typed(base));
    if (found) return found;
  }
  for (const module of modules) {
    const found = gives(module);
    if (found) return found;
  }
  return external;
}

/** Whether a later base, which the one at `position` does not itself inherit from, implements its abstract method. */
function isFulfilled(r: Resolver, types: Instance[], position: number, name: string): boolean {
  const asking = types[position]!.declaration;
  if (!r.unit(asking).linking.concreteFirst) return false;
  return types
    .slice(position + 1)
    .some(
      ({ declaration }) =>
        membersIn(r, declaration, name, Space.function).some((member) => !member.is(Flag.prototype)) &&
        !seenAs(r, instance(asking), declaration),
    );
}

/** Those of a delegate that only the type's arguments tell. Any other is among its bases. */
function delegatedMembers(r: Resolver, type: Instance, name: string, space: number): Meaning[] {
  const { delegate } = r.units.current.linking;
  if (!delegate || name === delegate || type.env.size === 0 || type.declaration.file < 0) return [];
  const target = r.instantiate(r.valueOfAll(inherited(r, type, type, delegate, Space.type, false, 0)));
  // What the library's pointers have of their own, this one may have derived.
  if (target.kind === "unknown" || isPointersOwn(r, name)) return [];
  return r.guarded(type, [], () => memberMeanings(r, target, name, space));
}

function isPointersOwn(r: Resolver, name: string): boolean {
  const library = r.units.library(r.units.current.linking);
  return library?.named(name).some(({ container }) => container?.name === POINTER) ?? false;
}

/** The member of another object literal that is spread after an object's own entry, and so replaces it. */
function spreadOver(r: Resolver, object: Declaration, name: string, space: number): Meaning[] | undefined {
  for (const entry of object.is(Flag.object) && object.value?.op === "list" ? object.value.args.toReversed() : []) {
    if (entry.op === "named" && entry.name === name) return undefined;
    const source = entry.op === "spread" ? r.evaluate(entry.of) : undefined;
    if (source?.kind !== "instance" || !source.declaration.is(Flag.object)) continue;
    const found = r.guarded(entry, [], () => memberMeanings(r, source, name, space));
    if (found[0]?.kind === "declared") return found;
  }
  return undefined;
}

/** A list's index signature is for numbers, and says nothing of names. */
function isList(r: Resolver, type: Instance): boolean {
  return ancestry(r, type.declaration).types.some(
    ({ declaration }) => ownMembers(r, declaration, ELEMENT, Space.value).length > 0,
  );
}

/** An extension names the type's parameters anew, as in `func (s *Stack[E]) Push`. */
function bindExtension(r: Resolver, extension: Declaration, holder: Instance, env: Map<Declaration, Value>): void {
  const extended = r.typed(extension.type);
  if (extended.kind !== "instance") return;
  for (const [parameter, own] of extended.env) {
    if (own.kind === "parameter")
      env.set(own.declaration, holder.env.get(parameter) ?? { kind: "parameter", declaration: parameter });
  }
}

export function membersIn(r: Resolver, type: Declaration, name: string, space: number): Declaration[] {
  const own = ownMembers(r, type, name, space);
  const unit = r.unit(type);
  if (!unit.linking.extensions || !isExtended(r, type.name)) return own;
  const defined = own.filter((member) => !member.is(Flag.prototype));
  const canOverload = unit.linking.inheritedOverloads && own.every(({ form }) => form === "function");
  if (defined.length > 0 && defined.length === own.length && !canOverload) return own;
  const added = extensionMembers(r, r.asker, type.name, name, space, unit).filter(({ container }) =>
    extendsType(r, container!, type),
  );
  const bodies = added.filter((member) => !member.is(Flag.prototype));
  return added.length > 0 ? [...defined, ...(bodies.length > 0 ? bodies : added)] : own;
}

function ownMembers(r: Resolver, type: Declaration, name: string, space: number): Declaration[] {
  const named = r.units.named(r.unit(type), name);
  return named.length === 0
    ? named
    : named.filter((member) => member.container === type && member.space & space && !isHidden(r, r.asker, member));
}

export function ancestry(r: Resolver, declaration: Declaration): Ancestry {
  const known = r.ancestries.get(declaration);
  if (known) return known;
  const result: Ancestry = { types: [instance(declaration)], externalBases: [], modules: [] };
  // Naming a base can look into this very type, which has no bases until they are all known.
  r.ancestries.set(declaration, result);
  const above: Instance[] = [];
  for (const base of basesOf(r, declaration, Placement.after, basesToFollow(r.units, declaration))) {
    if (base.kind !== "instance") {
      if (base.kind === "external") result.externalBases.push(base.name);
      if (base.kind === "module") result.modules.push(base);
      continue;
    }
    const inner = ancestry(r, base.declaration);
    result.externalBases = [
      ...new Set([...result.externalBases, ...inner.externalBases, ...(base.declaration.file < 0 ? [""] : [])]),
    ];
    above.push(base, ...inner.types.slice(1).map((type) => substitute(type, base.env) as Instance));
  }
  // A shared base comes after everything that derives from it.
  const isLast = (type: Instance, i: number): boolean =>
    above.findLastIndex((other) => other.declaration === type.declaration) === i;
  result.types = [
    result.types[0]!,
    ...above.filter((type, i) => type.declaration !== declaration && isLast(type, i)),
  ].slice(0, MAX_ANCESTORS);
  if (result.types.length > 3 && r.unit(declaration).linking.shallowestFirst) sortByDepth(r, result.types);
  return result;
}

function sortByDepth(r: Resolver, types: Instance[]): void {
  const depths = new Map([[types[0]!.declaration, 0]]);
  for (const [type, depth] of depths) {
    for (const base of depths.size > MAX_ANCESTORS ? [] : basesOf(r, type))
      if (base.kind === "instance" && !depths.has(base.declaration)) depths.set(base.declaration, depth + 1);
  }
  const depthOf = ({ declaration }: Instance): number => depths.get(declaration) ?? MAX_ANCESTORS;
  types.sort((a, b) => depthOf(a) - depthOf(b));
}

export function basesOf(
  r: Resolver,
  declaration: Declaration,
  placement: string = Placement.after,
  own: Expr[] = declaration.bases,
): Value[] {
  const unit = r.unit(declaration);
  r.units.note(unit.id, declaration.name);
  const bases = declaration.form === "class" && declaration.type ? [...own, declaration.type] : [...own];
  if (unit.linking.extensions && isExtended(r, declaration.name)) {
    const key = extensionKey(unit.linking.family, declaration.name);
    for (const other of extenders(r, r.units.current, key, declaration.name, unit)) {
      for (const extension of r.units.named(other, declaration.name)) {
        if (extension.form === "extension" && extension.bases.length > 0 && extendsType(r, extension, declaration))
          bases.push(...extension.bases);
      }
    }
  }
  return bases
    .filter((base) => placementOf(base) === placement)
    .flatMap((base) => alternatives(r.evaluate(base)))
    .flatMap((base) => alternatives(r.concrete(constructed(r, base))));
}

/** A class that lists no type parameters takes those that its bases mention, as with `Generic[T]`. */
export function genericsOf(r: Resolver, declaration: Declaration): Declaration[] {
  if (declaration.generics.length > 0 || declaration.form !== "class") return declaration.generics;
  const mentioned = declaration.bases.flatMap(({ op, args }) =>
    op === "apply" ? args.map((arg) => r.typed(arg)) : [],
  );
  return [
    ...new Set(
      mentioned.flatMap((value) => (value.kind === "parameter" && value.declaration.key ? [value.declaration] : [])),
    ),
  ];
}

/** The type arguments that `value` gives to one of its ancestors, if that is one. */
export function seenAs(r: Resolver, value: Instance, ancestor: Declaration): Env | undefined {
  if (value.declaration === ancestor) return value.env;
  const found = ancestry(r, value.declaration).types.find(({ declaration }) => declaration === ancestor);
  return found && (substitute(found, value.env) as Instance).env;
}
