/** What C++ adds to C: namespaces, classes, templates, lambdas and construction. */

import type { Rules } from "../../src/extract/language.ts";
import { block, each, passesType, skip } from "../../src/extract/rules.ts";
import { Scope } from "../../src/extract/scope.ts";
import { elementOf, instanceOf, selfOf, spread, text, typeOf } from "../../src/facts/expr.ts";
import { Opened, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { bindParts, defineAlias, record } from "../c/declarations.ts";
import { declaratorOf, declaredType, lambda, parameters } from "../c/functions.ts";
import { bare, isGlobal, openNamespace, pathOf, segmentsOf, stateOf, unqualified } from "../c/names.ts";

export const rules: Rules = {
  namespace_definition: (node, x) => {
    const state = stateOf(x);
    const { namespace, outerNamespace, isHidden, path } = state;
    const name = node.get("name")?.text.replace(/\s/g, "");
    const body = node.get("body");
    for (const part of name?.split("::") ?? []) state.namespaces.set(part, part);
    const parts = name && !node.has("inline") ? name.split("::") : [];
    for (const part of parts) [state.outerNamespace, state.namespace] = [state.namespace, part];
    state.isHidden ||= !name;
    state.path = `${path}::${name ?? ""}`;
    const scope = state.scopes.get(state.path) ?? new Scope("block", x.scope);
    if (!state.scopes.has(state.path)) for (const part of parts) openNamespace(scope, part, Opened.enclosing);
    state.scopes.set(state.path, scope);
    const symbol = name ? x.symbol(node, name, "module", { body }) : undefined;
    x.inside(symbol, () => x.within(scope, () => x.visitChildren(body)));
    Object.assign(state, { namespace, outerNamespace, isHidden, path });
  },
  namespace_alias_definition: (node, x) => {
    const target = node.last?.text.split("::").at(-1)?.trim() ?? "";
    stateOf(x)
      .namespaces.set(node.get("name")?.text ?? "", target)
      .set(target, target);
  },
  using_declaration: (node, x) => {
    const segments = node.last ? segmentsOf(node.last) : [];
    if (isGlobal(x)) x.header(node);
    if (node.has("namespace")) {
      const { namespaces } = stateOf(x);
      for (const { text } of segments) if (!namespaces.has(text)) namespaces.set(text, text);
      const used = namespaces.get(segments.at(-1)?.text ?? "");
      if (used && used !== "std") openNamespace(x.scope, used, Opened.used);
    } else if (segments.length > 1 && x.scope.kind !== "class") {
      const type = pathOf(segments, x, Space.any);
      // `using std::swap;` adds to the overloads in sight, and hides none.
      if (segments[0]!.text === "std") return;
      x.declare(node, "alias", { name: bare(segments.at(-1)!).text, type, exported: false });
    }
  },

  class_specifier: record,
  alias_declaration: (node, x) =>
    void defineAlias(node, x, node.get("name")?.text ?? "", () => x.type(node.get("type"))),
  concept_definition: (node, x) => void defineAlias(node, x, node.get("name")?.text ?? "", () => UNKNOWN),
  template_declaration: (node, x) => void x.visit(node.last),
  template_instantiation: skip,
  // A friend that is defined in a class is a function of the namespace around it.
  friend_declaration: (node, x) => {
    const definition = node.find("function_definition");
    let { scope } = x;
    while (scope.parent && scope.nearest("class")) scope = scope.parent;
    if (definition) unqualified(x, () => x.within(scope, () => x.visit(definition)));
  },
  field_initializer: (node, x) => {
    if (node.first) {
      // A base class is constructed, and a field only set.
      const name = bare(node.first).text;
      if (node.first.type !== "field_identifier" || /^[A-Z].*[^_]$/.test(name))
        return void x.call(pathOf(segmentsOf(node.first), x, Space.any), node.last?.children);
      // A parameter often has the same name.
      x.assigned(x.member(selfOf(x.enclosingClass), node.first));
    }
    x.visit(node.last);
  },

  this: (_, x) => selfOf(x.enclosingClass),
  ...each("qualified_identifier template_function", (node, x) =>
    pathOf(segmentsOf(node), x, Space.value, node.text.startsWith("::")),
  ),
  template_type: (node, x) => pathOf([node], x, Space.type),
  dependent_type: passesType,
  decltype: (node, x) => typeOf(x.visit(node.first)),
  lambda_expression: lambda,
  raw_string_literal: (node) => text(UNKNOWN, [node.find("raw_string_content")?.text ?? ""]),
  parameter_pack_expansion: (node, x) => spread(x.visit(node.first)),
  co_yield_statement: (node, x) => {
    x.yields();
    x.visitChildren(node);
  },
  new_expression: (node, x) => {
    x.visit(node.get("placement"));
    x.visit(node.get("declarator"));
    // `new T*[n]` makes no `T`.
    const end = node.get("type")?.end ?? node.end;
    if (/^\s*\*/.test(x.lines.text.slice(end, end + 4))) return instanceOf(x.type(node.get("type")));
    return x.call(x.type(node.get("type")), node.get("arguments")?.children, "new");
  },
  call_expression: (node, x) => {
    const callee = node.get("function");
    const args = node.get("arguments")?.children;
    const last = callee && segmentsOf(callee).at(-1);
    const name = last?.type === "template_function" ? bare(last).text : "";
    const argument = last?.get("arguments")?.first;
    if (/^(static|dynamic|const|reinterpret)_cast$/.test(name)) {
      x.visit(node.get("arguments"));
      return instanceOf(x.type(argument));
    }
    const value = x.visit(callee);
    const made = /^make_(unique|shared)$/.test(name) ? value.args[0] : undefined;
    if (made) x.call(made, [], "new");
    return x.call(value, args);
  },
  // The arguments of `Lock guard(mutex, timeout());`, which the grammar reads as parameters.
  parameter_declaration: (node, x) => {
    const type = node.get("type");
    const value = type ? pathOf(segmentsOf(type), x, Space.value) : UNKNOWN;
    const list = node.get("declarator")?.get("parameters");
    return list ? x.call(value, list.children) : value;
  },

  for_range_loop: (node, x) =>
    x.block(() => {
      x.visit(node.get("initializer"));
      const value = elementOf(x.visit(node.get("right")));
      const { name } = declaratorOf(node.get("declarator"));
      const names = name?.parent?.type === "structured_binding_declarator" ? name.parent.children : [];
      bindParts(names, value, x);
      const from = node.get("body")?.start;
      if (names.length === 0) x.variable(node, { name: name?.text, type: declaredType(node, x), value, from });
      x.visit(node.get("body"));
    }),
  catch_clause: (node, x) =>
    void x.function(node, {}, () => {
      parameters(node.get("parameters"), x);
      x.visit(node.get("body"));
    }),
  try_statement: block,
};

export const types: Rules = {
  qualified_identifier: (node, x) => pathOf(segmentsOf(node), x, Space.type, node.text.startsWith("::")),
};
