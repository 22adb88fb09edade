/** What is known of the value of each kind of expression. `Resolver.evaluate` remembers the answers. */
import type { Declaration, Expr } from "../facts/facts.ts";
import {
  callResult,
  expectedArgument,
  expectedParameter,
  expectedResult,
  guardedType,
  resultOfCalling,
} from "./calls.ts";
import { ancestry } from "./members.ts";
import { calledBare } from "./overloads.ts";
import { suppliedBy } from "./program.ts";
import { awaitedValue, elementValue, indexedValue } from "./protocols.ts";
import type { Resolver } from "./resolver.ts";
import { anyOf, inferredIf, NOTHING, type Value } from "./values.ts";

export function computed(r: Resolver, expr: Expr): Value {
  const { of, args } = expr;
  switch (expr.op) {
    case "call":
    case "new":
      return callResult(r, expr);
    case "named":
      return r.evaluate(of);
    case "spread":
      return NOTHING;
    case "supplied":
      return inferredIf(r.evaluate(suppliedBy(r, expr)), true);
    case "self":
      return selfValue(r, expr);
    case "super":
      return superValue(r, expr);
    case "instance":
      return r.typed(of);
    case "typeof":
      return { kind: "type", of: r.evaluate(of) };
    case "apply":
      return r.applied(
        r.evaluate(of),
        args.map((arg) => r.typed(arg)),
      );
    case "element":
      return elementValue(r, r.evaluate(of));
    case "index":
      return indexedValue(r, r.evaluate(of), expr);
    case "await":
      return awaitedValue(r, r.evaluate(of));
    case "union":
      return anyOf(args.map((arg) => r.evaluate(arg)));
    case "tuple": {
      const items = args.map((arg) => r.evaluate(arg));
      return args[0]?.op === "named"
        ? { kind: "tuple", items, keys: args.map(({ name }) => name) }
        : { kind: "tuple", items };
    }
    case "argument":
      return expectedArgument(r, expr);
    case "parameter":
      return expectedParameter(r, r.evaluate(of), expr.position);
    case "result":
      return expectedResult(r, r.evaluate(of));
    case "narrow":
      return guardedType(r, r.evaluate(of), args[0]!);
    default: {
      const value = r.valueOfAll(r.meanings(expr));
      const called = value.kind === "function" && calledBare(r, expr, value.overloads);
      return called ? resultOfCalling(r, { ...value, overloads: [called] }) : value;
    }
  }
}

function superValue(r: Resolver, { declarations, of, operand }: Expr): Value {
  const declaration = noted(r, declarations)[0]!;
  if (!of) return { kind: "super", declaration, isStatic: operand === 1 };
  const past = r.typed(of);
  const { types } = ancestry(r, declaration);
  const skip = types.findIndex((type) => past.kind === "instance" && type.declaration === past.declaration) + 1;
  return skip > 0 ? { kind: "super", declaration, skip } : NOTHING;
}

export function selfValue(r: Resolver, expr: Expr): Value {
  if (expr.args[0]) return r.evaluate(expr.args[0]);
  const declaration = noted(r, expr.declarations)[0]!;
  if (declaration.form !== "extension") return { kind: "parameter", declaration };
  const receiver = r.typed(declaration.type);
  return receiver.kind === "unknown" && expr.op === "self" ? r.evaluate(expr.of) : receiver;
}

export function noted(r: Resolver, declarations: Declaration[]): Declaration[] {
  const { file, name } = declarations[0]!;
  r.units.note(file, name);
  return declarations;
}
