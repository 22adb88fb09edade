/** Whether a call fits its signature, by the number and the names of its arguments. Types play no part. */
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { Linking } from "../../facts/linking.ts";
import { applicableCallee } from "../callees.ts";
import { canConstruct } from "../calls.ts";
import { isClosure, labelledParameters } from "../labels.ts";
import { positional } from "../overloads.ts";
import type { Resolver } from "../resolver.ts";
import { alternatives, instance } from "../values.ts";
import { isInert } from "./absences.ts";
import { candidatesFor } from "./candidates.ts";
import { doubtAbout } from "./lacks.ts";

export type Misfit =
  | { cause: "missing" | "unknown" | "twice"; parameter: string; isProp?: boolean }
  | { cause: "surplus"; given: number; taken: number }
  | { cause: "labels" };

export interface Refusal {
  callee: Declaration;
  misfit: Misfit;
  /** Nothing unseen could accept the call in its place. */
  isSeenWhole: boolean;
  /** Besides, the language is known to refuse it. */
  isCertain: boolean;
}

/** Undefined if some overload takes the call, or none is known. `named` is its callee. */
export function refusalOf(r: Resolver, call: Expr, named: Expr): Refusal | undefined {
  const { linking, path } = r.units.current;
  if (applicableCallee(r, call) !== call.of) return undefined;
  const { overloads = [], type, isSupplied } = candidatesFor(r, call, named) ?? {};
  if (overloads.length === 0 || overloads.some(isImplied)) return undefined;

  // A closure after a type's name may be for a library's namesake, or for the instance that is made.
  const last = call.args.at(-1);
  if (linking.labels && type && isClosure(last)) {
    const fitsWithout = overloads.some((one) => labelledParameters(one, call.args.slice(0, -1)));
    if (fitsWithout || !canConstruct(r, instance(type), call)) return undefined;
  }

  const misfits = overloads.map((callee) => {
    const each = readingsOf(r, call, named, callee).map((args) => misfitOf(callee, args, linking));
    return each.includes(undefined) ? undefined : each[0];
  });
  if (misfits.includes(undefined)) return undefined;

  const callee = overloads[0]!;
  const misfit = misfits[0]!;
  const mayInherit = type ? isSupplied || callee.container !== type : linking.inheritedOverloads;
  const holder = type ?? callee.container;
  const { arity, voidable } = linking.closed ?? {};
  const mayBeVoid = (item: Declaration): boolean =>
    positional(item)
      .slice(call.args.length)
      .every((one) => one.is(Flag.optional | Flag.rest) || r.typed(one.type).kind === "parameter");
  const isSeenWhole =
    overloads.every((item) => !r.unit(item).code.isIncomplete) &&
    ![...overloads, ...(type ? [type] : [])].some((item) => mayBeWrapped(r, item)) &&
    !(voidable && misfit.cause === "missing" && overloads.some(mayBeVoid)) &&
    !(mayInherit && holder?.form === "class" && doubtAbout(r, holder));
  const isCertain =
    isSeenWhole && [path, ...overloads.map((item) => r.unit(item).path)].every((one) => arity?.test(one));
  return { callee: type ?? callee, misfit, isCertain, isSeenWhole };
}

/** The arguments that fill a callee's parameters. A method that is named through its type is first given its receiver. */
function readingsOf(r: Resolver, { args }: Expr, named: Expr, callee: Declaration): Expr[][] {
  const receiver = callee.parameters[0]?.is(Flag.receiver) ? callee.parameters[0] : undefined;
  // What a static class holds that is not static is an extension, which may be called as a function too.
  if (!receiver && callee.container?.is(Flag.static) && r.units.current.linking.unwrapping && !callee.is(Flag.static))
    return [args, args.slice(1)];
  if ((!receiver && callee.container?.form !== "extension") || callee.is(Flag.constructor | Flag.static)) return [args];
  if (named.op !== "member") return [args, args.slice(1)];
  const isThroughType = alternatives(r.evaluate(named.of)).some(({ kind }) => kind === "type");
  if (!isThroughType && named.args.length > 0) return [args, args.slice(1)];
  if (!isThroughType || (receiver && r.typeOrResult(receiver).kind === "type")) return [args];
  return receiver ? [args.slice(1)] : [args, args.slice(1)];
}

export function misfitOf(callee: Declaration, args: Expr[], { closed = {}, labels }: Linking): Misfit | undefined {
  if (labels) return labelledParameters(callee, args) ? undefined : { cause: "labels" };
  const parameters = positional(callee);
  const slots = parameters.filter((item) => !item.is(Flag.rest | Flag.keywordOnly | Flag.keywordRest));
  const isSpread =
    args.some(({ op }) => op === "spread") || (closed.manyResults && args.length === 1 && args[0]!.op === "call");
  let given = args.filter(({ op }) => op !== "named" && op !== "spread").length;
  let names = args.flatMap(({ op, name }) => (op === "named" ? name : []));
  if (
    closed.namedAsMap &&
    names.length > 0 &&
    !parameters.some((item) => item.is(Flag.keywordOnly | Flag.keywordRest))
  ) {
    [given, names] = [given + 1, []];
  }

  const takesAny = (flag: number): boolean => parameters.some((item) => item.is(flag));
  const unknown = names.find(
    (name) => name && !parameters.some((item) => item.name === name || labelOf(item) === name),
  );
  if (unknown && !takesAny(Flag.keywordRest)) return { cause: "unknown", parameter: unknown };
  const byName = takesAny(Flag.keywordRest) ? [] : slots.filter((item) => names.includes(labelOf(item)));
  const unnameable = byName.find((item) => item.is(Flag.positionalOnly));
  if (unnameable) return { cause: "unknown", parameter: unnameable.name };
  if (given + byName.length > slots.length && !takesAny(Flag.rest) && !closed.surplus)
    return { cause: "surplus", given: given + byName.length, taken: slots.length };
  const leading = args.findIndex(({ op }) => op === "named" || op === "spread");
  const twice = takesAny(Flag.rest) ? undefined : byName.find((item) => slots.indexOf(item) < leading);
  if (twice) return { cause: "twice", parameter: labelOf(twice) };
  if (isSpread || names.includes("")) return undefined;
  // Optional parameters may stand before required ones, as before a closure that follows the brackets.
  const required = parameters.filter((item) => !item.is(Flag.optional | Flag.rest | Flag.keywordRest));
  const unnamed = required.filter((item) => !names.includes(item.name) && !names.includes(labelOf(item)));
  const missing = unnamed.find((item) => item.is(Flag.keywordOnly)) ?? unnamed[given];
  return missing && { cause: "missing", parameter: missing.name };
}

/** A named argument drops a variable's sigil. */
function labelOf({ name }: Declaration): string {
  return name.replace(/^\$/, "");
}

/** The library's declarations, and those that a compiler generates, have only the parameters that types need. */
function isImplied(callee: Declaration): boolean {
  return callee.file < 0 || (callee.key === 0 && callee.container !== undefined && !callee.is(Flag.constructor));
}

function mayBeWrapped(r: Resolver, declaration: Declaration): boolean {
  const { decorators, plain } = r.unit(declaration).linking.closed ?? {};
  const isPlain = (annotation: Expr): boolean => {
    if (declaration.form === "class" && isInert(r, annotation)) return true;
    const [meaning] = r.meanings(annotation.op === "call" ? annotation.of! : annotation);
    return meaning?.kind === "external" && plain?.test(meaning.name) === true;
  };
  // An annotation on a class may generate constructors in any language.
  return (decorators || declaration.form === "class") && !declaration.annotations.every(isPlain);
}
