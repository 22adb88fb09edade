/** TypeScript's types, approximated by the declarations whose members they have. */

import type { Rules } from "../../src/extract/language.ts";
import { each, passesType, typeName } from "../../src/extract/rules.ts";
import {
  applied,
  awaited,
  builtin,
  compound,
  instanceOf,
  invoke,
  itemOf,
  local,
  memberOf,
  selfOf,
  tuple,
  typeOf,
  union,
} from "../../src/facts/expr.ts";
import { CALL, CONSTRUCT, Flag, INDEX, INTERSECTION, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { isIntersection } from "../javascript/classes.ts";
import { defineFunction, propertyName } from "../javascript/functions.ts";

export const memberSignatures: Rules = {
  call_signature: (node, x) => void defineFunction(node, node, x, { name: CALL }),
  construct_signature: (node, x) => void defineFunction(node, node, x, { name: CONSTRUCT }),
  index_signature: (node, x) => {
    x.type(node.find("mapped_type_clause")?.get("type"));
    x.variable(node, { name: INDEX, type: x.type(node.get("type")) });
  },
};

export const types: Rules = {
  type_identifier: typeName,
  // The qualifier in `namespace.Type`.
  identifier: (node, x) => x.name(node, Space.any),
  ...each("nested_type_identifier nested_identifier", (node, x) =>
    x.member(x.type(node.first), node.last, node.type === "nested_identifier" ? Space.any : Space.type),
  ),
  ...each(
    "type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation parenthesized_type readonly_type optional_type rest_type",
    passesType,
  ),
  ...each("union_type intersection_type", (node, x) => {
    const parts = node.children.map((part) => x.type(part));
    if (!isIntersection(node)) return union(parts);
    // A part that is not understood may have any members.
    return Object.assign(compound("union", undefined, parts), { operand: INTERSECTION });
  }),
  this_type: (_, x) => typeOf(selfOf(x.enclosingClass)),
  array_type: (node, x) => builtin("Array", x.type(node.first)),
  tuple_type: (node, x) => tuple(node.children.map((item) => x.type(item.get("type") ?? item))),
  predefined_type: (node) => (/^(string|number|boolean)$/.test(node.text) ? builtin("String") : UNKNOWN),
  literal_type: (node) =>
    node.first?.type === "string" || node.first?.type === "number" ? builtin("String") : UNKNOWN,
  type_query: (node, x) => {
    const module = node.first?.type === "identifier" && /^import\(.(.*).\)$/.exec(node.first.text)?.[1];
    return typeOf(module ? x.import(node, module) : x.visit(node.first));
  },

  generic_type: (node, x) => {
    const name = node.get("name");
    const type = x.type(name);
    const args = node.get("type_arguments")?.children.map((arg) => x.type(arg)) ?? [];
    const subject = instanceOf(args[0]);
    if (name?.text === "ReturnType") return typeOf(invoke(subject));
    if (name?.text === "InstanceType") return typeOf(compound("new", subject, []));
    return name?.text === "Awaited" ? typeOf(awaited(subject)) : applied(type, args);
  },

  lookup_type: (node, x) => {
    const subject = instanceOf(x.type(node.first));
    const key = node.last?.type === "literal_type" ? node.last.first : undefined;
    x.type(node.last);
    if (key?.type === "string") return typeOf(memberOf(subject, propertyName(key)));
    return typeOf(itemOf(subject, key?.type === "number" ? Number.parseInt(key.text, 10) || 0 : -1));
  },

  conditional_type: (node, x) =>
    x.block(() => {
      x.type(node.get("left"));
      x.type(node.get("right"));
      return union([x.type(node.get("consequence")), x.type(node.get("alternative"))]);
    }),
  infer_type: (node, x) => {
    x.declare(node, "typeParameter", { name: node.first?.text, type: x.optionalType(node.children[1]) });
  },

  function_type: (node, x) => local(defineFunction(node, node, x, {})),
  constructor_type: (node, x) =>
    local(
      x.class(node, { flags: Flag.interface }, undefined, () => defineFunction(node, node, x, { name: CONSTRUCT })),
    ),

  object_type: (node, x) => {
    // `{ [K in keyof T]: T[K] }` has T's members.
    const mapped = node.first?.find("mapped_type_clause");
    const source = mapped?.get("type")?.type === "index_type_query" ? mapped.get("type")!.first : undefined;
    const keeps = source && node.first!.get("type")?.first?.text === `${source.text}[${mapped!.first?.text}]`;
    if (keeps) return x.type(source);
    const head = (): void => void (mapped?.first && x.declare(mapped, "typeParameter", { name: mapped.first.text }));
    return local(x.class(node, { flags: Flag.interface }, head, () => x.visitChildren(node)));
  },
};
