/** Reads, from one file's facts alone, the calls and decorators that put a function into a registry under a name. */

import { local, memberOf, register } from "../../facts/expr.ts";
import { type Code, type Expr, Space, UNKNOWN } from "../../facts/facts.ts";
import { argumentOf } from "./calls.ts";

interface Registrar {
  registry: string;
  /** Its first argument is not the name. */
  isNamedByKeyword?: boolean;
}

/** Registers what is given to a method that `registrarOf` knows, whether that is written as a decorator or a call. */
export function registerDecorated(code: Code, registrarOf: (method: string) => Registrar | undefined): void {
  const add = (mark: Expr, decorated?: Expr): void => {
    const method = mark.op === "call" ? mark.of! : mark;
    const registrar = method.op === "member" && registrarOf(method.name);
    if (!registrar) return;
    const target = decorated ?? mark.args.find(({ op }) => op === "local" || op === "member");
    const given = registrar.isNamedByKeyword ? undefined : mark.args.find(({ op }) => op === "text");
    const name = writtenText(argumentOf(mark, -1, "name") ?? given) ?? target?.declarations[0]?.name ?? target?.name;
    if (target && name) register(code, registrar.registry, name, target);
  };
  for (const declaration of code.declarations.filter(({ annotations }) => annotations.length > 0))
    for (const mark of declaration.annotations) add(mark, local(declaration));
  for (const { expr } of code.sites) if (expr.op === "call" && expr.args.length > 0) add(expr);
}

export function writtenText(expr: Expr | undefined): string | undefined {
  return expr?.op === "text" && expr.args.length === 0 ? expr.name : undefined;
}

/** What a PHP callable names. One without a name of its own is stood for by the function that holds it. */
export function callbackOf(callable: Expr | undefined, owner: number, code: Code): Expr {
  const method = callable?.op === "list" ? writtenText(callable.args[1]) : undefined;
  if (method) return memberOf(callable!.args[0]!, method, Space.function);
  if (callable?.op === "member" || callable?.op === "module") return callable;
  const holder = code.declarations.find(({ key }) => key !== 0 && key === owner);
  return holder ? local(holder) : UNKNOWN;
}
