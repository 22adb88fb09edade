/** The signatures that a call may be meant for, those that the language supplies among them. */

import { Declaration, type Expr, Flag, Space } from "../../facts/facts.ts";
import { callables } from "../calls.ts";
import { ancestry } from "../members.ts";
import type { Resolver } from "../resolver.ts";
import { declarationsIn } from "../values.ts";

export interface Candidates {
  overloads: Declaration[];
  /** The class that is constructed. */
  type?: Declaration | undefined;
  /** The language supplies one of its constructors. */
  isSupplied?: boolean;
}

/** Undefined if the callee, `named`, is not known to be a function or a class. */
export function candidatesFor(r: Resolver, call: Expr, named: Expr): Candidates | undefined {
  const declared = declaredBy(r, call, named);
  // What a variable holds may be called through a wider type.
  if (!declared?.every((item) => item.form === "class" || (item.form === "function" && !item.is(Flag.getter))))
    return undefined;
  const overloads = callables(r, r.evaluate(named), call.op === "new").flatMap((one) => one.overloads);
  const type = declared.find(({ form }) => form === "class");
  const supplied = type && declared.length === 1 ? suppliedConstructor(r, type) : undefined;
  if (!supplied) return { overloads: [...overloads, ...overloads.flatMap((one) => prototypesOf(r, one))], type };
  return { overloads: [...overloads.filter(({ container }) => container === type), supplied], type, isSupplied: true };
}

function declaredBy(r: Resolver, call: Expr, named: Expr): Declaration[] | undefined {
  if (call.op === "new" && named.op === "super") {
    const bases = ancestry(r, named.declarations[0]!).types.slice(1);
    const base = bases.find(({ declaration }) => !declaration.is(Flag.interface))?.declaration;
    return base && base.file > 0 ? [base] : undefined;
  }
  if (call.op === "new" && named.op === "typeof" && named.of!.op === "instance")
    return declaredBy(r, call, named.of!.of!);
  const meanings = r.meanings(named);
  if (meanings.length === 0 || meanings.some(({ kind }) => kind !== "declared")) return undefined;
  return declarationsIn(meanings);
}

function suppliedConstructor(r: Resolver, type: Declaration): Declaration | undefined {
  if (type.file < 0 || type.type || type.is(Flag.interface | Flag.partial | Flag.object)) return undefined;
  const lineage = ancestry(r, type).types.map(({ declaration }) => ({
    type: declaration,
    members: r.unit(declaration).membersOf(declaration),
  }));
  const parameters = r.unit(type).linking.closed?.impliedConstructor?.(lineage);
  return (
    parameters &&
    Object.assign(new Declaration(type.name, "function", 0), {
      file: type.file,
      container: type,
      flags: Flag.constructor,
      parameters: parameters.map(({ name, flags }) =>
        Object.assign(new Declaration(name, "variable", Space.variable), { flags }),
      ),
    })
  );
}

/** A method that is defined outside its class has its default arguments inside. */
export function prototypesOf(r: Resolver, { container, name }: Declaration): Declaration[] {
  const type =
    container?.form === "extension" && r.units.current.linking.includes ? r.typed(container.type) : undefined;
  if (type?.kind !== "instance") return [];
  return r
    .unit(type.declaration)
    .membersOf(type.declaration)
    .filter((member) => member.name === name && member.form === "function");
}
