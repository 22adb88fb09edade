/** Go's expressions and statements. */

import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import { quoted, verbatim } from "../../src/extract/literals.ts";
import type { Node } from "../../src/extract/node.ts";
import { block, each, passes } from "../../src/extract/rules.ts";
import {
  applied,
  awaited,
  builtin,
  derived,
  elementOf,
  entry,
  formatted,
  instanceOf,
  itemOf,
  joined,
  list,
  local,
  memberOf,
  named,
  spread,
  truth,
  withoutLiteral,
} from "../../src/facts/expr.ts";
import { type Expr, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { converts, convertsAll, results } from "./conversions.ts";
import { bindAll } from "./declarations.ts";
import { registerTemplateFunctions } from "./template-functions.ts";

const STRING = instanceOf(builtin("string"));

export const expressions: Rules = {
  identifier: (node, x) => x.name(node, Space.any),
  selector_expression: (node, x) => x.member(x.visit(node.get("operand")), node.get("field"), Space.any),

  call_expression: (node, x) => {
    const callee = node.get("function");
    const args = node.get("arguments")?.children ?? [];
    const name = callee?.type === "identifier" ? callee.text : "";
    if ((name === "make" || name === "new" || name === "append") && !x.fileScope.own(name)) {
      const [first = UNKNOWN, ...added] = args.map((arg) => (name === "new" ? typeOrValue(arg, x) : x.visit(arg)));
      if (name === "append") for (const item of added) converts(node, item, itemOf(first), x);
      return name === "append" ? derived(first) : instanceOf(first);
    }
    const typeArguments = (): Expr[] => node.get("type_arguments")?.children.map((arg) => x.type(arg)) ?? [];
    const call = x.call(applied(x.visit(callee), typeArguments()), args);
    return call.of!.name === "Sprintf" ? formatted(call, "percent", call.args) : call;
  },
  variadic_argument: (node, x) => spread(x.visit(node.first)),
  assignment_statement: (node, x) => {
    const targets = node.get("left")?.children.map((target) => x.assigned(x.visit(target))) ?? [];
    const values = x.visitAll(node.get("right")?.children);
    if (targets[0] && values[0]) x.flow(targets[0], values[0]);
    if (node.get("operator")?.type === "=") convertsAll(node, values, targets, x);
  },
  send_statement: (node, x) => {
    const channel = x.visit(node.get("channel"));
    converts(node, x.visit(node.get("value")), awaited(channel), x);
  },
  return_statement: (node, x) => {
    const values = x.visitAll(node.first?.children);
    if (!values[0] || !x.frame) return;
    x.flow(local(x.frame.declaration), values[0]);
    convertsAll(node, values, results(x), x);
  },

  // `f[T](x)` reads like a conversion to a generic type.
  type_conversion_expression: (node, x) => x.call(typeOrValue(node.get("type"), x), node.all("operand")),
  type_assertion_expression: (node, x) => {
    x.visit(node.get("operand"));
    return instanceOf(x.type(node.get("type")));
  },

  composite_literal: (node, x) => {
    const value = instanceOf(x.type(node.get("type")));
    const items = literal(node.get("body"), value, x);
    registerTemplateFunctions(node, items, x);
    return list(value, items);
  },

  index_expression: (node, x) => {
    const operand = x.visit(node.get("operand"));
    const index = x.visit(node.get("index"));
    const item = itemOf(operand);
    if (item !== UNKNOWN) item.args = [index];
    return item;
  },
  parenthesized_expression: passes,
  slice_expression: (node, x) => derived(x.visitAll(node.children)[0] ?? UNKNOWN),
  unary_expression: (node, x) => {
    const operand = x.visit(node.get("operand"));
    // Whoever has a variable's address can set it.
    if (node.has("&")) x.assigned(operand);
    return node.has("<-") ? awaited(operand) : node.has("!") ? derived(operand) : operand;
  },
  binary_expression: (node, x) => {
    const left = x.visit(node.get("left"));
    const right = x.visit(node.get("right"));
    const type = withoutLiteral(left) === UNKNOWN ? right : left;
    return node.has("+") ? joined(type, left, right) : derived(type);
  },
  interpreted_string_literal: (node, x) => quoted(node, x, STRING),
  raw_string_literal: (node, x) => quoted(node, x, STRING, verbatim),
  ...each("true false", (node) => truth(UNKNOWN, node.type === "true")),

  ...each(
    "block if_statement for_statement expression_switch_statement expression_case default_case communication_case",
    block,
  ),

  range_clause: (node, x) => {
    const pair = elementOf(x.visit(node.get("right")));
    if (!node.has(":=")) return x.visitChildren(node.get("left"));
    for (const [index, name] of node.get("left")?.children.entries() ?? []) {
      x.variable(name, { name: name.text, value: itemOf(pair, index), from: node.end });
    }
  },
  receive_statement: (node, x) => {
    if (!node.has(":=")) return x.visitChildren(node);
    bindAll(node.get("left")?.children ?? [], node.get("right"), x, { from: node.end });
  },

  type_switch_statement: (node, x) =>
    x.block(() => {
      x.visit(node.get("initializer"));
      const value = x.visit(node.get("value"));
      const name = node.get("alias")?.first?.text;
      for (const clause of node.children.filter(({ type }) => type.endsWith("_case"))) {
        x.block(() => {
          const types = clause.all("type").map((type) => x.type(type));
          x.variable(clause, types.length === 1 ? { name, type: types[0] } : { name, value });
          x.visit(clause.find("statement_list"));
        });
      }
    }),
};

/** What the grammar takes for a type, though a variable, a field or a function reads the same. */
function typeOrValue(node: Node | undefined, x: Extractor): Expr {
  if (node?.type === "type_identifier") return x.name(node, Space.any);
  if (node?.type === "qualified_type") return x.member(x.name(node.first!, Space.any), node.last, Space.any);
  if (node?.type !== "generic_type") return x.visit(node);
  return applied(typeOrValue(node.get("type"), x), x.visitAll(node.get("type_arguments")?.children));
}

/** The body of a composite literal: a key names a field, and an inner literal may leave out its type. */
function literal(body: Node | undefined, value: Expr, x: Extractor): Expr[] {
  const isCollection = /^(map|slice|(implicit_length_)?array)_type$/.test(body?.parent?.get("type")?.type ?? "");
  const part = (node: Node | undefined, type: Expr): Expr =>
    node?.type === "literal_value" ? list(UNKNOWN, literal(node, type, x)) : x.visit(node);
  return (body?.children ?? []).map((item, position) => {
    const key = item.get("key")?.first;
    const written = (item.get("value") ?? item).first;
    const content = (wanted: Expr): Expr => {
      const given = part(written, itemOf(value));
      converts(item, given, wanted, x);
      return given;
    };
    if (!key) return content(itemOf(value, isCollection ? -1 : position));
    if (key.type !== "identifier" || isCollection) return entry(part(key, UNKNOWN), content(itemOf(value)));
    const field = x.site(memberOf(value, key.text), key);
    const given = content(field);
    x.flow(field, given);
    return named(key.text, given);
  });
}
