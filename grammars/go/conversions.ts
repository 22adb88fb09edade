/** Where a value may be taken as an interface. What is plainly none is left out, as most assignments and results are. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import { instanceOf, itemOf, withoutLiteral } from "../../src/facts/expr.ts";
import { type Expr, LIBRARY_ONLY, UNKNOWN } from "../../src/facts/facts.ts";

const PREDECLARED = /^(_|nil|err|error|any|string|bool|byte|rune|u?int\d*|float\d+)$/;

export function converts(at: Node, value: Expr, wanted: Expr, x: Extractor): void {
  const given = withoutLiteral(value);
  if (isPlain(given) || isPlain(wanted)) return;
  x.code.conversions ??= [];
  x.code.conversions.push({ given, wanted, line: x.lines.lineAt(at.start) });
}

/** One call may give all the values. */
export function convertsAll(at: Node, values: Expr[], wanted: Expr[], x: Extractor): void {
  for (let i = 0; i < wanted.length && values.length > 0; i++) {
    const isShared = values.length < wanted.length && values[0]!.op === "call";
    converts(at, isShared ? itemOf(values[0]!, i) : (values[i] ?? UNKNOWN), wanted[i]!, x);
  }
}

/** A value of each of the results of the function being visited. */
export function results(x: Extractor): Expr[] {
  const type = x.frame?.declaration.type;
  return (type?.op === "tuple" ? type.args : [type]).map(instanceOf);
}

function isPlain(value: Expr): boolean {
  const subject = value.op === "instance" ? value.of! : value;
  const { op, name, space } = subject.op === "apply" ? subject.of! : subject;
  return op === "unknown" || (op === "name" && ((space & LIBRARY_ONLY) !== 0 || PREDECLARED.test(name)));
}
