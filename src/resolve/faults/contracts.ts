/** The abstract members that a file's classes leave unimplemented. */
import { spelledName } from "../../facts/expr.ts";
import { Declaration, Expr, Flag, Space } from "../../facts/facts.ts";
import { expectedArgument } from "../calls.ts";
import { ancestry, memberMeanings, membersIn } from "../members.ts";
import { positional } from "../overloads.ts";
import type { Resolver } from "../resolver.ts";
import { declarationsIn, type Value } from "../values.ts";
import { doubtAbout } from "./lacks.ts";

export interface Breach {
  /** A class, or an extension that implements an interface. */
  type: Declaration;
  member: Declaration;
  isCertain: boolean;
  line: number;
}

/** Every object has these, which an interface may declare again. */
export const UNIVERSAL = /^(equals|(get)?hashCode|toString)$/i;

export function breachesIn(r: Resolver): Breach[] {
  const { code, linking } = r.units.current;
  if (linking.structural) return inConversions(r);
  // A class that no other file can name is known only as the container of its methods.
  const local = code.sites.flatMap(({ role, expr }) => (role === "overrides" && expr.declarations[0]?.container) || []);
  return [...new Set([...code.declarations, ...local])].flatMap((type) => {
    r.startSite();
    if (type.form === "extension" && type.value) return inExtension(r, type);
    // An enum's variant has its enum's duties, which are judged where they are taken on.
    const isVariant = linking.closed?.duties && type.container;
    const isConcrete = type.form === "class" && !isVariant && !type.is(Flag.abstract | Flag.interface | Flag.partial);
    return isConcrete && (type.name || linking.functionalInterfaces) && type.bases.length > 0 ? inClass(r, type) : [];
  });
}

function inClass(r: Resolver, type: Declaration): Breach[] {
  const { closed, inheritedOverloads } = r.units.current.linking;
  const all = ancestry(r, type).types.map(({ declaration }) => declaration);
  const satisfies = (own: Declaration, member: Declaration): boolean =>
    !isRequired(own) &&
    (!inheritedOverloads || own.form !== "function" || positional(own).length === positional(member).length);
  // An explicit implementation is in no space.
  const namesakes = (one: Declaration, { name }: Declaration): Declaration[] => [
    ...membersIn(r, one, name, Space.any),
    ...r
      .unit(one)
      .named(name)
      .filter(({ container }) => container === one),
  ];
  return all
    .slice(1)
    .flatMap((base) => (base.file > 0 ? r.unit(base).membersOf(base).filter(isRequired) : []))
    .filter(
      (member) =>
        !UNIVERSAL.test(member.name) &&
        !all.some((one) => namesakes(one, member).some((own) => satisfies(own, member))),
    )
    .map((member) => ({
      type,
      member,
      line: type.line,
      isCertain: closed?.contracts === true && !doubtAbout(r, type),
    }));
}

function inExtension(r: Resolver, type: Declaration): Breach[] {
  const unit = r.units.current;
  const contract = r.typed(type.value);
  const own = new Set(unit.membersOf(type).map(({ name }) => name));
  if (contract.kind !== "instance" || contract.declaration.file < 0) {
    const duty = unit.linking.closed?.duties?.get(spelledName(type.value));
    // A macro may fill a body that looks empty, and another library's trait may have the name.
    const isStandard = contract.kind !== "external" || /^(\w+$|(std|core|alloc|serde)\b)/.test(contract.name);
    if (!duty || own.has(duty) || !isStandard || !unit.membersOf(type).some(({ form }) => form === "function"))
      return [];
    const member = Object.assign(new Declaration(duty, "function", Space.function), {
      file: type.file,
      container: type,
    });
    return [{ type, member, line: type.line, isCertain: true }];
  }
  return r
    .unit(contract.declaration)
    .membersOf(contract.declaration)
    .filter((member) => isRequired(member) && !own.has(member.name))
    .map((member) => ({ type, member, line: type.line, isCertain: unit.linking.closed?.contracts === true }));
}

/** Where types implement interfaces unasked, one must do so wherever it is passed, stored or returned as one. */
function inConversions(r: Resolver): Breach[] {
  const { sites, conversions = [] } = r.units.current.code;
  const breaches = (line: number, given: Expr, wanted: () => Value): Breach[] => {
    r.startSite();
    const value = r.evaluate(given);
    if (value.kind !== "instance" || value.declaration.file < 0) return [];
    const contract = wanted();
    if (contract.kind !== "instance" || !contract.declaration.is(Flag.interface)) return [];
    const isSeenWhole = !doubtAbout(r, value.declaration);
    return ancestry(r, contract.declaration)
      .types.flatMap(({ declaration }) => (declaration.file > 0 ? r.unit(declaration).membersOf(declaration) : []))
      .filter(isRequired)
      .flatMap((member): Breach | [] => {
        const own = declarationsIn(memberMeanings(r, value, member.name, Space.value));
        if (!own.every((one) => differs(r, one, member))) return [];
        return { type: value.declaration, member, line, isCertain: isSeenWhole };
      });
  };
  return [
    ...conversions.flatMap(({ line, given, wanted }) => breaches(line, given, () => holderOf(r, wanted))),
    ...sites.flatMap(({ expr, line }) =>
      (expr.op === "call" ? expr.args : []).flatMap((arg, position) =>
        breaches(line, arg, () => {
          const callee = r.evaluate(expr.of);
          return callee.kind === "type" ? callee.of : expectedArgument(r, new Expr("argument", expr, "", position));
        }),
      ),
    ),
  ];
}

function holderOf(r: Resolver, wanted: Expr): Value {
  const whole = wanted.op === "index" && wanted.position >= 0 ? r.evaluate(wanted.of) : undefined;
  if (whole?.kind !== "instance" || whole.declaration.file < 0 || whole.declaration.type) return r.evaluate(wanted);
  return r.typed(r.unit(whole.declaration).membersOf(whole.declaration)[wanted.position]?.type);
}

/** By the number of their parameters and results, or by two types in one place that are known to be distinct. */
function differs(r: Resolver, own: Declaration, member: Declaration): boolean {
  if (own.form !== "function") return false;
  const [given, wanted] = [own, member].map((one) => [
    positional(one).map(({ type }) => type),
    one.type?.op === "tuple" ? one.type.args : one.type && one.type.op !== "unknown" ? [one.type] : [],
  ]) as [(Expr | undefined)[][], (Expr | undefined)[][]];
  const areDistinct = (...types: (Expr | undefined)[]): boolean => {
    const [a, b] = types.map((type) => identityOf(r, type));
    return a !== undefined && b !== undefined && a !== b;
  };
  return given.some(
    (types, part) =>
      types.length !== wanted[part]!.length || types.some((type, at) => areDistinct(type, wanted[part]![at])),
  );
}

/** Equal for one type. Files for other systems may each declare it, so a project's type goes by its name. */
function identityOf(r: Resolver, type: Expr | undefined): string | undefined {
  const value = r.typed(type);
  if (value.kind === "instance") return value.declaration.name || undefined;
  return type?.op === "name" && r.unit(type).linking.closed?.distinctTypes?.test(type.name) ? type.name : undefined;
}

function isRequired(member: Declaration): boolean {
  if (member.form === "class" || member.is(Flag.optional | Flag.constructor) || !/^[\p{L}_$]/u.test(member.name))
    return false;
  return member.is(Flag.abstract) || (member.is(Flag.prototype) && member.container!.is(Flag.interface));
}
