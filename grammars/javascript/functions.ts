/** JavaScript's functions, their parameters, and the patterns that bind names. */

import type { Definition, Extractor } from "../../src/extract/extractor.ts";
import type { Rule, Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each } from "../../src/extract/rules.ts";
import {
  awaited,
  builtin,
  elementOf,
  instanceOf,
  itemOf,
  local,
  parameterOf,
  resultOf,
  typeOf,
  union,
} from "../../src/facts/expr.ts";
import { type Declaration, Expr, Flag, Space, UNKNOWN, type Visibility } from "../../src/facts/facts.ts";
import { propsOfPattern } from "./props.ts";

const COMPONENT_NAME = /^([A-Z]|default$)/;

export const functionDeclaration: Rule = (node, x) =>
  local(defineFunction(node, node, x, { ...declared(node, x), kind: "function" }));

export const functions: Rules = {
  ...each("function_declaration generator_function_declaration", functionDeclaration),
  ...each("arrow_function function_expression generator_function", (node, x, expected) => {
    const name = node.get("name")?.text;
    return x.block(() => local(defineFunction(node, node, x, name ? { name, kind: "function" } : {}, expected)));
  }),
};

/** How a declaration is named, and who can see it. */
export function declared(node: Node, x: Extractor, name: string | undefined = node.get("name")?.text): Definition {
  let holder = node.parent;
  while (holder && /^(ambient|lexical|variable)_declaration$/.test(holder.type)) holder = holder.parent;
  const exported = holder?.type === "export_statement" && !holder.has("default");
  return { name, exported: exported && x.scope === x.fileScope };
}

export function isFunction(node: Node | undefined): boolean {
  return node?.type === "arrow_function" || node?.type === "function_expression" || node?.type === "generator_function";
}

/** The expression inside parentheses and type assertions. */
export function unwrap(node: Node | undefined): Node | undefined {
  let inner = node;
  while (inner && /^((parenthesized|as|satisfies|non_null)_expression|type_assertion)$/.test(inner.type)) {
    inner = inner.type === "type_assertion" ? inner.last : inner.first;
  }
  return inner;
}

/** Declares the function `node`, whose symbol spans `span`. */
export function defineFunction(span: Node, node: Node, x: Extractor, how: Definition, expected?: Expr): Declaration {
  const body = node.get("body");
  const flags = (how.flags ?? 0) | (node.has("async") ? Flag.async : 0) | (node.has("*") ? Flag.generator : 0);
  return x.function(span, { ...how, body, flags }, (declaration, frame) => {
    x.annotate(declaration, visitDecorators(span, x));
    const own = span !== node && node.get("name");
    if (own) x.declare(own, "alias", { name: own.text, type: local(declaration) });
    typeParameters(node, x, declaration);
    parameters(node, x, expected);
    if (node.type !== "arrow_function" && !x.scope.own("this")) {
      x.variable(node, { name: "this", value: parameterOf(expected, -1) });
    }

    const result = node.get("return_type") ?? node.get("type");
    const predicate = result?.type === "type_predicate" ? result : result?.find("type_predicate");
    if (predicate) declaration.flags |= Flag.guard;
    declaration.type = x.optionalType(predicate?.get("type") ?? result);
    frame.expected = declaration.type ? instanceOf(declaration.type) : resultOf(expected);
    if (!declaration.is(Flag.constructor)) x.mayOverride(declaration, node.get("name") ?? span);
    if (body?.type === "statement_block") x.visitChildren(body);
    else if (body) x.returns(body);
    if (node.has("*")) frame.returns = [instanceOf(builtin("Generator", typeOf(union(frame.yielded))))];
    else if (node.has("async") && frame.returns.length > 0)
      frame.returns = [instanceOf(builtin("Promise", typeOf(awaited(union(frame.returns)))))];
  });
}

/** TypeScript's grammar puts a method's decorators before it, and a class's sometimes in its export. */
export function visitDecorators(node: Node, x: Extractor): Expr[] {
  const decorators = node.filter("decorator");
  for (let before = node.previous; before?.type === "decorator"; before = before.previous) decorators.push(before);
  return decorators.sort((a, b) => a.start - b.start).map((decorator) => x.visit(decorator.first));
}

export function visibilityOf(member: Node): Visibility | undefined {
  if ((member.get("name") ?? member.get("property"))?.type === "private_property_identifier") return "private";
  return member.find("accessibility_modifier")?.text as Visibility | undefined;
}

export function typeParameters(node: Node, x: Extractor, owner: Declaration): void {
  for (const written of node.get("type_parameters")?.children ?? []) {
    const name = written.get("name");
    if (!name) continue;
    const parameter = x.typeParameter(owner, name);
    parameter.type = x.optionalType(written.get("constraint")?.first);
    parameter.value = x.optionalType(written.get("value")?.first);
  }
}

function parameters(node: Node, x: Extractor, expected: Expr | undefined): void {
  const single = node.get("parameter");
  let index = 0;
  for (const written of single ? [single] : (node.get("parameters")?.children ?? [])) {
    const target = written.get("pattern") ?? (written.type === "assignment_pattern" ? written.first! : written);
    const type = x.optionalType(written.get("type"));
    if (target.type === "this") {
      x.parameter(target, { name: "this", type, flags: Flag.receiver });
      continue;
    }
    const decorators = written.filter("decorator").map((decorator) => x.visit(decorator.first));
    const fallback = written.get("value") ?? written.get("right");
    const initial = x.visit(fallback, type && instanceOf(type));
    const isRest = target.type === "rest_pattern";
    const name = isRest ? target.first : target;
    const parameter = x.parameter(target, {
      name: name?.type === "identifier" ? name.text : undefined,
      flags: isRest
        ? Flag.rest
        : fallback || written.type === "optional_parameter" || /^:\s*void$/.test(written.get("type")?.text ?? "")
          ? Flag.optional
          : 0,
      type,
      value:
        initial.op === "text" && (type || !expected)
          ? initial
          : type || isRest
            ? undefined
            : union([parameterOf(expected, index), isFunction(fallback) ? UNKNOWN : initial]),
    });
    x.annotate(parameter, decorators);
    if (index === 0 && !type && target.type === "object_pattern" && COMPONENT_NAME.test(x.frame!.declaration.name))
      x.annotate(parameter, [propsOfPattern(target)]);
    index++;
    if (!parameter.name) destructure(name, local(parameter), x, {});

    // `constructor(private name: T)` also declares a field.
    const container = x.enclosingClass;
    if (container && (written.find("accessibility_modifier") || written.has("readonly"))) {
      const field = { name: parameter.name, type, value: parameter.value ?? local(parameter), kind: "field" } as const;
      const place = { container, under: x.symbolOf(container), visibility: visibilityOf(written) };
      // Its default is only one of its values.
      x.annotate(x.variable(written, { ...field, ...place, flags: fallback ? Flag.reassigned : 0 }), decorators);
    }
  }
}

/** Binds the names in a pattern to the parts of `value`. */
export function destructure(pattern: Node | undefined, value: Expr, x: Extractor, how: Definition, span?: Node): void {
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern": {
      const definition = { exported: false, ...how, name: pattern.text };
      if (isImported(value)) x.alias(pattern, value, { ...definition, kind: undefined });
      else x.variable(span ?? pattern, { ...definition, value });
      return;
    }
    case "object_pattern":
      for (const item of pattern.children) {
        const target = item.type === "pair_pattern" ? item.get("value") : item;
        const key = item.get("key") ?? item.get("left") ?? item;
        if (key.type === "computed_property_name") x.visit(key);
        const part = item.type === "rest_pattern" ? value : new Expr("member", value, propertyName(key), Space.value);
        if (part !== value && !isImported(part)) x.site(part, key);
        destructure(target, part, x, how, span);
      }
      return;
    case "array_pattern": {
      const isFlat = pattern.children.every((child) => child.type === "identifier");
      let position = 0;
      let from = pattern.start;
      for (const item of pattern.children) {
        // Holes count, and only their commas show them.
        position += x.lines.text.slice(from, item.start).split(",").length - 1;
        from = item.end;
        const part = isFlat || position === 0 ? itemOf(value, position) : elementOf(value);
        destructure(item, item.type === "rest_pattern" ? value : part, x, how, span);
      }
      return;
    }
    case "assignment_pattern":
    case "object_assignment_pattern":
      x.visit(pattern.get("right"));
      destructure(pattern.get("left"), value, x, how, span);
      return;
    case "rest_pattern":
      destructure(pattern.first, value, x, how, span);
      return;
    default:
      x.visit(pattern);
  }
}

/** Whether a value is `require(...)`, or a member of it. */
function isImported(value: Expr | undefined): boolean {
  return value?.op === "module" || (value?.op === "member" && isImported(value.of));
}

export function propertyName(key: Node): string {
  return key.type === "string" ? key.text.slice(1, -1) : key.text;
}
