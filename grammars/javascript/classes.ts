/** JavaScript's classes and object literals, and what `this` means in them. */

import type { Definition, Extractor } from "../../src/extract/extractor.ts";
import type { Rule, Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each, skip } from "../../src/extract/rules.ts";
import {
  applied,
  entry,
  instanceOf,
  list,
  local,
  memberOf,
  named,
  selfOf,
  spread,
  typeOf,
  withoutLiteral,
} from "../../src/facts/expr.ts";
import { type Declaration, Expr, Flag, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { finishPart, type Part, partOf } from "./components.ts";
import { withTypeArguments } from "./expressions.ts";
import {
  declared,
  defineFunction,
  isFunction,
  propertyName,
  typeParameters,
  unwrap,
  visibilityOf,
  visitDecorators,
} from "./functions.ts";
import { innermost } from "./wrappers.ts";

/** What `this` is inside a function or a field's initialiser. */
export const receivers: WeakMap<Node, Expr> = new WeakMap();

export const classDeclaration: Rule = (node, x) => local(defineClass(node, node, x, declared(node, x)));

export const method: Rule = (node, x) => {
  const how = memberDefinition(node, x);
  const isConstructor = how.name === "constructor";
  const flags = how.flags! | (isConstructor ? Flag.constructor : node.has("get") || node.has("set") ? Flag.getter : 0);
  defineFunction(node, node, x, { ...how, flags, kind: hasSymbols(node) ? "method" : undefined });
};

export const field: Rule = (node, x) => {
  const how = memberDefinition(node, x);
  const type = x.optionalType(node.get("type"));
  const value = node.get("value");
  if (defineValue(node, value, x, { ...how, kind: "method" }, type && instanceOf(type))) return;
  const declaration = x.variable(node, { ...how, type, kind: hasSymbols(node) ? "field" : undefined });
  x.inside(x.symbolOf(declaration), () => {
    x.annotate(declaration, visitDecorators(node, x));
    declaration.value = x.visit(value, type && instanceOf(type));
  });
};

export const classes: Rules = {
  class_declaration: classDeclaration,
  class: (node, x) => x.block(() => local(defineClass(node, node, x, { name: node.get("name")?.text }))),
  method_definition: method,
  decorator: skip,
  class_static_block: (node, x) => {
    receivers.set(node, typeOf(selfOf(x.enclosingClass)));
    x.visitChildren(node);
  },

  ...each("this", (node, x) => {
    for (let outer = node.parent; outer; outer = outer.parent) {
      const receiver = receivers.get(outer);
      if (receiver) return receiver;
      if (outer.type !== "arrow_function" && (isFunction(outer) || outer.type.endsWith("function_declaration"))) break;
    }
    // A plain function binds its own.
    return x.lookup("this", node.start);
  }),

  object: (node, x, expected) => {
    const container = x.declare(node, "class", { flags: Flag.object });
    const part = partOf(node, x, container);
    const entries = node.children.map((item) => objectMember(item, x, container, expected, part));
    if (part) finishPart(part, node, x, container, entries);
    container.value = list(UNKNOWN, entries);
    return local(container);
  },
};

function defineClass(span: Node, node: Node, x: Extractor, how: Definition): Declaration {
  const body = node.get("body");
  const head = (declaration: Declaration): void => {
    x.annotate(declaration, visitDecorators(node, x));
    typeParameters(node, x, declaration);
    for (const clause of node.find("class_heritage")?.children ?? []) {
      if (clause.type === "implements_clause") {
        for (const base of clause.children) x.extend(declaration, x.type(base));
      } else {
        const written = clause.type === "extends_clause" ? clause.get("value") : clause;
        // An interface of the same name adds its members.
        const base = written?.type === "identifier" ? x.name(written, Space.any) : x.visit(written);
        x.extend(declaration, applied(base, clause.get("type_arguments")?.children.map((arg) => x.type(arg)) ?? []));
      }
    }
  };
  const flags = (how.flags ?? 0) | (node.has("abstract") ? Flag.abstract : 0);
  return x.class(span, { ...how, kind: "class", body, flags }, head, () => x.visitChildren(body));
}

/** If `value` is written as a class or a function, even a wrapped one, declares it under the name that it is given to. */
export function defineValue(
  span: Node,
  value: Node | undefined,
  x: Extractor,
  how: Definition,
  expected?: Expr,
): Declaration | undefined {
  const inner = unwrap(value);
  if (inner?.type === "class") return defineClass(span, inner, x, how);
  if (!inner || !isFunction(innermost(inner))) return undefined;
  if (!isFunction(inner)) {
    const call = x.call(withTypeArguments(inner, x.visit(inner.first), x), undefined);
    const [first, ...rest] = inner.get("arguments")!.children;
    const wrapped = defineValue(span, first, x, how, expected ?? new Expr("argument", call))!;
    call.args = [local(wrapped), ...x.visitAll(rest)];
    return wrapped;
  }
  const asserted = value !== inner && value?.type !== "parenthesized_expression" && value?.children[1];
  return defineFunction(span, inner, x, how, asserted ? instanceOf(x.type(asserted)) : expected);
}

/** The members of an anonymous type, as in a parameter's annotation, would only clutter an outline. */
function hasSymbols(member: Node): boolean {
  let holder = member.parent;
  if (holder?.type !== "object_type") return true;
  do holder = holder.parent;
  while (holder && isIntersection(holder));
  return (
    holder?.type === "type_alias_declaration" ||
    (holder?.type === "type_arguments" && holder.previous?.text === "defineProps")
  );
}

/** By its text, since `respell` may have shown the parser a union. */
export function isIntersection({ type, text, start, first, last }: Node): boolean {
  return (
    type === "intersection_type" ||
    (type === "union_type" && text.slice(first!.end - start, last!.start - start).includes("&"))
  );
}

function memberDefinition(node: Node, x: Extractor): Definition {
  const key = node.get("name") ?? node.get("property");
  if (key?.type === "computed_property_name") x.visit(key);
  const isStatic = node.has("static") || node.has("static get");
  const self = selfOf(x.enclosingClass);
  receivers.set(node, isStatic ? typeOf(self) : self);
  const isRequired = node.has("abstract") || node.parent?.type === "interface_body";
  const optional = node.parent?.type === "class_body" ? 0 : Flag.optional;
  const need = node.has("?") ? optional : isRequired ? Flag.abstract : 0;
  const flags = (isStatic ? Flag.static : 0) | need;
  return { name: key && propertyName(key), flags, visibility: visibilityOf(node), space: Space.value };
}

/** Declares a member of an object literal, and gives its entry. */
function objectMember(item: Node, x: Extractor, container: Declaration, expected: Expr | undefined, part?: Part): Expr {
  if (item.type === "spread_element") {
    const source = x.visit(item.first);
    if (source !== UNKNOWN) container.bases = [typeOf(source), ...container.bases];
    return spread(source, true);
  }
  const key = item.get("key") ?? item.get("name") ?? item;
  const computed = key.type === "computed_property_name" ? x.visit(key.first) : undefined;
  const how = { name: propertyName(key), container, space: Space.value };
  const wanted = expected && memberOf(expected, how.name);
  if (wanted && x.notesKeys && !computed && !part) x.site(wanted, key);
  const value = memberValue(item, x, how, wanted, part);
  return computed ? entry(computed, value) : named(how.name, value);
}

function memberValue(item: Node, x: Extractor, how: Definition, wanted: Expr | undefined, part?: Part): Expr {
  const section = part?.section;
  const object = local(part && section !== "state" ? part.component.instance : how.container!);
  const holdsValues = section === "data" || section === "state";
  const isField = holdsValues || section === "props" || section === "computed" || section === "inject";
  if (item.type === "method_definition") {
    receivers.set(item, object);
    const flags = item.has("get") || section === "computed" ? Flag.getter : 0;
    return local(defineFunction(item, item, x, { ...how, kind: "method", flags }, wanted));
  }
  if (item.type === "shorthand_property_identifier" && !isField)
    return x.declare(item, "alias", { ...how, type: x.name(item) }).type!;
  const value = item.get("value");
  const inner = innermost(value);
  if (inner && inner.type !== "arrow_function" && isFunction(inner)) receivers.set(inner, object);
  const flags = section === "computed" ? Flag.getter : 0;
  const defined = defineValue(item, value, x, { ...how, kind: "method", flags }, wanted);
  if (defined) return local(defined);
  if (isField) {
    const field = x.variable(item, {
      ...how,
      kind: "field",
      flags: Flag.reassigned,
      body: value?.type === "object" ? value : undefined,
    });
    const initial = x.inside(x.symbolOf(field), () => (value ? x.visit(value) : x.name(item)));
    // The other sections describe a member, and do not give its value.
    if (holdsValues) field.value = initial;
    return initial;
  }
  const held = x.visit(value, wanted);
  // Plain data names nothing, so it needs no declaration.
  const isData = withoutLiteral(held) === UNKNOWN || /^(string|number|true|false)$/.test(value?.type ?? "");
  if (!isData) x.variable(item, { ...how, value: held });
  return held;
}
