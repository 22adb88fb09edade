/** What each kind of expression names. `Resolver.meanings` remembers the answers. */
import { type Expr, Flag, LIBRARY_ONLY, Space } from "../facts/facts.ts";
import { accessorMeanings } from "./accessors.ts";
import { behindStandIns } from "./builds.ts";
import { noted, selfValue } from "./evaluation.ts";
import { implementation } from "./implementations.ts";
import { memberMeanings } from "./members.ts";
import { freeMeanings, importMeanings, registeredMeanings } from "./modules.ts";
import { namesLibraryType, openExtensionMeanings } from "./open-extensions.ts";
import type { Resolver } from "./resolver.ts";
import { type Meaning, NO_ENV, type Value } from "./values.ts";

export function meaningsOf(r: Resolver, expr: Expr, wanted: number): Meaning[] {
  // An import serves every space, so the use decides which is meant.
  const space = expr.space & wanted || expr.space || wanted;
  switch (expr.op) {
    case "local": {
      const declarations = noted(r, expr.declarations).filter((item) => !expr.space || item.space & space);
      const own = r.bind(declarations, NO_ENV, space);
      return declarations[0]?.is(Flag.foreign) ? [...own, ...behindStandIns(r, expr, space)] : own;
    }
    case "name":
      return freeMeanings(r, r.unit(expr), expr.name, space | (expr.space & ~Space.any), expr);
    case "implicit": {
      const outer = beforeInherited(r, expr, wanted);
      if (outer) return outer;
      const found = memberOf(r, expr, selfValue(r, expr), space).filter(({ kind }) => kind !== "external");
      return found.length > 0 ? found : r.meanings(expr.of!, wanted);
    }
    case "member":
      if (expr.args.length > 0) {
        const own = implementation(r, expr, space);
        if (own) return own;
      }
      return memberOf(r, expr, receiverOf(r, expr), space);
    case "registered": {
      const found = registeredMeanings(r, r.unit(expr), expr.name);
      return found.length > 0 || !expr.of ? found : r.meanings(expr.of);
    }
    case "module":
      return importMeanings(r, r.unit(expr), expr.importNumber, wanted);
    default: {
      const value = r.evaluate(expr);
      return value.kind === "unknown" ? [] : [value];
    }
  }
}

function beforeInherited(r: Resolver, expr: Expr, wanted: number): Meaning[] | undefined {
  const unit = r.unit(expr);
  if (!unit.linking.inheritsLast) return undefined;
  if (r.units.named(unit, expr.name).some(({ container }) => container === expr.declarations[0])) return undefined;
  const outer = r.meanings(expr.of!, wanted);
  return outer.some(({ kind }) => kind !== "external") ? outer : undefined;
}

/** An optional stands for what it holds, except to its own members. */
function receiverOf(r: Resolver, member: Expr): Value {
  const value = r.evaluate(member.of);
  const unit = r.unit(member);
  const { optionals } = unit.linking;
  if (!optionals?.members.includes(member.name)) return value;
  const call = member.of!.op === "call" ? member.of : undefined;
  const [source] = r.meanings(call?.of ?? member.of!);
  if (source?.kind !== "declared") return value;
  const declared = source.declarations.filter(({ form }) => (form === "function") === (call !== undefined));
  if (!declared[0]?.is(Flag.optional)) return value;
  const optional = r.valueOfAll(freeMeanings(r, unit, optionals.type, Space.type | LIBRARY_ONLY));
  return r.instantiate(r.applied(optional, [value]));
}

function memberOf(r: Resolver, expr: Expr, receiver: Value, space: number): Meaning[] {
  const outer = r.spelledIn;
  r.spelledIn = expr.file > 0 ? r.unit(expr) : outer;
  const found = unwrapped(r, expr, receiver) ?? memberMeanings(r, receiver, expr.name, space);
  const { accessorNames, commonMembers } = r.asker.linking;
  let added: Meaning[] | undefined;
  if ((accessorNames || commonMembers) && found.every(({ kind }) => kind === "external")) {
    if (accessorNames) added = accessorMeanings(r, receiver, expr.name, space);
    if (commonMembers && !added?.length && expr.op === "member" && !namesLibraryType(expr.of!, receiver))
      added = openExtensionMeanings(r, receiver, expr.name, space);
  }
  r.spelledIn = outer;
  return added?.length ? added : found;
}

function unwrapped(r: Resolver, { op, name, of }: Expr, receiver: Value): Meaning[] | undefined {
  const { unwrapping } = r.asker.linking;
  if (op !== "member" || name !== unwrapping?.name) return undefined;
  const [holder] = r.meanings(of!);
  if (holder?.kind !== "declared" || !holder.declarations[0]!.is(Flag.nullable)) return undefined;
  const found = memberMeanings(r, receiver, unwrapping.standIn, Space.variable);
  return found[0]?.kind === "declared" ? found : undefined;
}
