/** What a handler takes, for frameworks that pass it a path's parameters by name. */
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { parametersOf, type Signature } from "../../facts/routing.ts";
import { calleeOf, symbolAt } from "./calls.ts";

interface Passing {
  /** How many arguments come before those, by position. */
  leading?: number;
  /** The names of the arguments that the route gives beside its path's. */
  given?: string[];
  /** The decorators that pass arguments on as they are: by their full names, or else as `.method`. */
  plain?: RegExp;
  /** Something else stands before the handler. */
  isWrapped?: boolean;
}

export function signaturesOf(handlers: (Declaration | undefined)[], program: Program, passing: Passing): Signature[] {
  return handlers.flatMap((handler) => (handler && symbolAt(handler) ? signatureOf(handler, program, passing) : []));
}

/** A class with no member for a route keeps whatever it is passed. */
function signatureOf(handler: Declaration, program: Program, passing: Passing): Signature {
  const { leading = 0, given = [], plain, isWrapped } = passing;
  const own = handler.parameters.filter((one) => !one.is(Flag.receiver));
  const named = own.slice(leading).filter((one) => !one.is(Flag.rest | Flag.keywordRest));
  const isPlain = handler.annotations.every((mark) => {
    const callee = mark.op === "call" ? calleeOf(mark) : mark;
    return plain?.test(program.libraryName(callee) ?? `.${callee.name}`);
  });
  return {
    key: handler.key,
    file: handler.file,
    names: named.map(({ name }) => name),
    required: named.flatMap((one) => (one.is(Flag.optional) || given.includes(one.name) ? [] : one.name)),
    takesAny: handler.form !== "function" || own.some((one) => one.is(Flag.keywordRest)) || undefined,
    isCertain: (plain && isPlain && !isWrapped) || undefined,
  };
}

interface Wish {
  name: string;
  isOptional?: boolean;
}

/** For a handler that takes only those of a path's parameters which it asks for. */
export function picking(
  handler: Declaration | undefined,
  pickOf: (parameter: Declaration) => Wish | undefined,
  traits: Partial<Signature> = {},
): Signature[] | undefined {
  const symbol = symbolAt(handler);
  const picks = (handler?.parameters ?? [])
    .flatMap((parameter) => pickOf(parameter) ?? [])
    .filter(({ name }) => parametersOf(`{${name}}`)[0] === name);
  if (!symbol || picks.length === 0) return undefined;
  const required = picks.flatMap(({ name, isOptional }) => (isOptional ? [] : name));
  return [{ ...symbol, names: picks.map(({ name }) => name), required, takesAny: true, picks: true, ...traits }];
}

/** The keys of a map that is written out. */
export function keysOf(map: Expr | undefined, program: Program): string[] {
  const entries = map?.op === "call" ? map.args : program.itemsOf(map);
  return entries?.flatMap(({ op, name }) => (op === "named" && name ? name : [])) ?? [];
}
