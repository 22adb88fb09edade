/** JavaScript's expressions. */

import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import { insideQuotes, quoted, textIn, unescaped } from "../../src/extract/literals.ts";
import type { Node } from "../../src/extract/node.ts";
import { each, passes, valueName } from "../../src/extract/rules.ts";
import {
  applied,
  awaited,
  builtin,
  elementOf,
  instanceOf,
  itemOf,
  joined,
  list,
  memberOf,
  spread,
  superOf,
  truth,
  tuple,
  typeOf,
  union,
  withoutLiteral,
  withType,
} from "../../src/facts/expr.ts";
import type { Expr } from "../../src/facts/facts.ts";
import { assignment, isQuery } from "./assignments.ts";
import { componentCall } from "./components.ts";
import { example } from "./examples.ts";
import { propertyName, unwrap } from "./functions.ts";
import { specifier } from "./modules.ts";
import { narrow } from "./statements.ts";
import { loadedBy } from "./wrappers.ts";

const STRING = instanceOf(builtin("String"));
const NUMBER = instanceOf(builtin("Number"));

export const expressions: Rules = {
  identifier: valueName,
  super: (_, x) => superOf(x.enclosingClass),
  member_expression: (node, x) => x.member(x.visit(node.get("object")), node.get("property")),

  subscript_expression: (node, x) => {
    const object = x.visit(node.get("object"));
    const index = node.get("index");
    if (index?.type === "string") return x.site(memberOf(object, propertyName(index)), index);
    x.visit(index);
    return itemOf(object, index?.type === "number" && /^\d\d?$/.test(index.text) ? Number(index.text) : -1);
  },

  call_expression: (node, x, expected) => {
    // With type arguments, the grammar reads `await f<T>(x)` as `(await f)<T>(x)`, and `!f<T>(x)` likewise.
    const written = node.get("function");
    let target = written;
    while (target?.type === "await_expression" || target?.type === "unary_expression") target = target.last;
    const callee = unwrap(target);
    const given = node.get("arguments");
    const args = given?.type === "arguments" ? given.children : given && [given];
    const module = (callee?.type === "import" || callee?.text === "require") && specifier(args?.[0]);
    if (module) return x.import(node, module, { style: callee?.type === "import" ? "" : "require" });
    if (callee?.type === "super") {
      const call = x.call(x.site(superOf(x.enclosingClass), callee), args, "new");
      // A base class's fields may hold this text.
      if (x.frame && call.args.some(({ op }) => op === "text")) x.annotate(x.frame.declaration, [call]);
      return call;
    }

    const called = withTypeArguments(node, visitCallee(target, x), x);
    const call = x.inside(example(node, args, x), () => x.call(called, args, "call", expected));
    if (written !== target) return written?.type === "await_expression" ? awaited(call) : NUMBER;
    const loaded = loadedBy(call);
    if (loaded?.of?.op === "module") x.site(loaded, args![0]!);
    return call.of!.name === "freeze" && call.args[0]
      ? withType(call, call.args[0])
      : (componentCall(call, node, x) ?? call);
  },

  new_expression: (node, x) => {
    const written = node.get("constructor");
    const type = x.visit(written);
    // A call stands where its callee is named, and `this` is no name.
    if (written?.type === "this") x.site(type, written);
    return x.call(withTypeArguments(node, type, x), node.get("arguments")?.children, "new");
  },

  assignment_expression: assignment,
  augmented_assignment_expression: (node, x) => {
    const left = x.visit(node.get("left"));
    const right = x.visit(node.get("right"), left);
    if (!isQuery(right.op === "text" ? right.name : "")) x.assigned(left);
    return union([left, right]);
  },

  await_expression: (node, x) => awaited(x.visit(node.first)),
  yield_expression: (node, x) => {
    const value = x.visit(node.first);
    x.yields(node.has("*") ? elementOf(value) : value);
  },
  parenthesized_expression: passes,
  sequence_expression: (node, x) => node.children.map((child) => x.visit(child)).at(-1),

  ternary_expression: (node, x, expected) => {
    const [condition, then, otherwise] = node.children;
    if (then) narrow(condition, then, x, true);
    if (otherwise) narrow(condition, otherwise, x, false);
    x.visit(condition);
    return union([x.visit(then, expected), x.visit(otherwise, expected)]);
  },

  binary_expression: (node, x, expected) => {
    const right = node.get("right");
    const isAnd = node.has("&&");
    const isOr = node.has("||") || node.has("??");
    if (right && (isAnd || isOr)) narrow(node.get("left"), right, x, isAnd);
    const first = x.visit(node.get("left"), isOr ? expected : undefined);
    const second = x.visit(right, isAnd || isOr ? expected : undefined);
    if (node.has("+")) return joined(NUMBER, first, second);
    return isAnd ? withoutLiteral(second) : isOr ? union([first, second]) : NUMBER;
  },

  array: (node, x, expected) => {
    const wanted = expected && elementOf(expected);
    const items = node.children.map((item) => x.visit(item, wanted));
    // A literal that is passed on or taken apart keeps each item's own type, as `Promise.all([a, b])` needs.
    const keepsOrder =
      node.parent?.type === "arguments" || (node.parent?.type === "as_expression" && node.parent.has("const"));
    const isTuple = keepsOrder && items.length > 1 && items.length <= 8 && !node.find("spread_element");
    if (isTuple) return tuple(items);
    const elements = items.map((item) => (item.op === "spread" ? elementOf(item.of!) : item));
    return list(instanceOf(builtin("Array", typeOf(union(elements)))), items);
  },

  string: (node, x) => quoted(node, x, STRING),
  template_string: (node, x) =>
    textIn(insideQuotes(node, x), x, STRING, unescaped, node.filter("template_substitution")),
  number: () => NUMBER,
  ...each("true false", (node) => truth(NUMBER, node.type === "true")),
  regex: () => instanceOf(builtin("RegExp")),
  spread_element: (node, x) => spread(x.visit(node.first)),
};

/** `import()` stands for its module, except where it is used as the promise that it is. */
function visitCallee(callee: Node | undefined, x: Extractor): Expr {
  const isThen = callee?.first?.first?.type === "import" && callee.get("property")?.text === "then";
  return isThen
    ? x.member(instanceOf(builtin("Promise", typeOf(x.visit(callee.first)))), callee.last)
    : x.visit(callee);
}

export function withTypeArguments(node: Node, callee: Expr, x: Extractor): Expr {
  return applied(callee, node.get("type_arguments")?.children.map((arg) => x.type(arg)) ?? []);
}
