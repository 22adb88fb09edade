/** Go's declarations. A package's names are found through its shared scope, so that they need no order. */

import type { Definition, Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each } from "../../src/extract/rules.ts";
import { applied, builtin, instanceOf, itemOf, local, memberOf, tuple } from "../../src/facts/expr.ts";
import { type Declaration, type Expr, Flag, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { convertsAll } from "./conversions.ts";
import { importEmbedded } from "./embeds.ts";

export const declarations: Rules = {
  package_clause: (node, x) => {
    x.header(node);
    x.code.package = node.first?.text ?? "";
    x.code.condition = /^\/\/go:build (.*)$/m.exec(x.lines.text.slice(0, node.start))?.[1] ?? "";
    x.later(() => {
      for (const item of x.code.declarations) if (!/^\p{Lu}/u.test(item.name)) item.visibility = "internal";
    });
  },

  import_declaration: (node, x) => {
    x.header(node);
    x.visitChildren(node);
  },
  import_spec: (node, x) => {
    const name = node.get("name");
    // Without a name it binds the one that the package declares, which only the graph can know.
    const module = x.import(node, node.get("path")?.text.slice(1, -1) ?? "", { style: name ? "named" : "" });
    if (node.get("path")?.text === '"embed"') x.later(() => importEmbedded(x));
    if (name?.type === "dot") x.code.opened.push(module);
    if (name?.type === "package_identifier")
      x.declare(node, "alias", { name: name.text, type: module, exported: false });
  },

  function_declaration: (node, x) => void defineFunction(node, x, { name: node.get("name")?.text, kind: "function" }),
  func_literal: (node, x) => local(defineFunction(node, x, {})),
  method_elem: (node, x) =>
    void defineFunction(node, x, { name: node.get("name")?.text, kind: "method", flags: Flag.abstract }),

  // func (s *Stack[T]) Push(v T) is Stack.Push.
  method_declaration: (node, x) => {
    const receiver = node.get("receiver")?.first;
    let written = receiver?.get("type");
    while (written && /^(pointer|parenthesized)_type$/.test(written.type)) written = written.first;
    const base = written?.get("type") ?? written;
    const head = (extension: Declaration): void => {
      const generics = written?.get("type_arguments")?.children.map((arg) => local(x.typeParameter(extension, arg)));
      extension.type = applied(base ? x.lookup(base.text, base.start, Space.type) : UNKNOWN, generics ?? []);
    };
    x.class(node, { extension: true, name: base?.text }, head, (extension) => {
      defineFunction(node, x, { name: node.get("name")?.text, kind: "method", qualifier: base?.text }, (method) => {
        if (base) x.name(base, Space.type);
        methodGenerics(node, x, method);
        x.parameter(node, { name: receiver?.get("name")?.text, type: extension.type, flags: Flag.receiver });
        x.mayOverride(method, node);
      });
    });
  },

  type_spec: (node, x) => {
    const type = node.get("type");
    const kind = type?.type === "struct_type" ? "struct" : type?.type === "interface_type" ? "interface" : "type";
    const signature = kind === "type" ? undefined : `type ${x.lines.text.slice(node.start, type!.start)}${kind}`;
    const how = {
      name: node.get("name")?.text,
      kind,
      signature,
      flags: kind === "interface" ? Flag.interface : 0,
    } as const;
    x.class(
      spanOf(node),
      how,
      (declaration) => typeParameters(node, x, declaration),
      (declaration) => {
        if (kind === "type") declaration.type = x.type(type);
        else members(type!, x, declaration);
      },
    );
  },
  type_alias: (node, x) => {
    const how = { name: node.get("name")?.text, kind: "type", space: Space.any } as const;
    const alias = x.declare(spanOf(node), "typeAlias", how);
    x.inside(x.symbolOf(alias), () =>
      x.block(() => {
        typeParameters(node, x, alias);
        alias.type = x.type(node.get("type"));
      }),
    );
  },

  ...each("const_spec var_spec", (node, x) => {
    const isTop = x.scope === x.fileScope;
    const kind = !isTop ? undefined : node.type === "const_spec" ? "constant" : "variable";
    let type = x.optionalType(node.get("type"));
    // A constant without a value repeats the one before, as after `iota`.
    for (let before = node.previous, left = 256; !type && !node.get("value") && before && left > 0; left--) {
      if (before.get("value")) {
        type = x.quietly(() => x.optionalType(before!.get("type")));
        break;
      }
      before = before.previous;
    }
    bindAll(node.all("name"), node.get("value"), x, { kind, type, from: isTop ? 0 : node.end }, spanOf(node));
  }),
  short_var_declaration: (node, x) =>
    bindAll(node.get("left")?.children ?? [], node.get("right"), x, { from: node.end }),
};

/** Binds each name to its own value, or to its part of a single one. */
export function bindAll(names: Node[], list: Node | undefined, x: Extractor, how: Definition, span?: Node): void {
  const written = list?.type === "expression_list" ? list.children : list ? [list] : [];
  const values = written.map((value) => x.visit(value));
  if (list && how.type) convertsAll(list, values, Array(names.length).fill(instanceOf(how.type)), x);
  for (const [index, name] of names.entries()) {
    if (name.type !== "identifier" || name.text === "_") continue;
    // `v, ok := m[k]` and its like give the value first; a call gives a tuple.
    const [only = UNKNOWN] = values;
    const shared = /^(call|type_conversion)_expression$/.test(written[0]?.type ?? "")
      ? itemOf(only, index)
      : index === 0
        ? only
        : UNKNOWN;
    // `:=` reuses a name that its own scope already has, type and all.
    if (!span && x.scope.own(name.text)) {
      x.assigned(x.lookup(name.text, name.start));
      continue;
    }
    x.variable(span ?? name, {
      ...how,
      name: name.text,
      value: names.length === values.length ? values[index] : shared,
    });
  }
}

/** A declaration that stands alone spans its keyword too. */
function spanOf(spec: Node): Node {
  const parent = spec.parent!;
  return parent.type.endsWith("_declaration") && parent.end === spec.end ? parent : spec;
}

export function members(type: Node, x: Extractor, owner: Declaration): void {
  for (const item of (type.find("field_declaration_list") ?? type).children) {
    const names = item.all("name");
    if (item.type === "type_elem") x.extend(owner, x.type(item));
    else if (item.type !== "field_declaration") x.visit(item);
    else {
      const written = item.get("type");
      const declared = x.type(written);
      if (names.length === 0) x.extend(owner, declared);
      const embedded = written?.text.replace(/\[.*$/s, "").replace(/^.*[.*]/, "");
      for (const name of names.length > 0 ? names.map(({ text }) => text) : [embedded]) {
        const field = x.variable(item, { name, type: declared, kind: owner.key ? "field" : undefined });
        x.annotate(field, x.visitAll(item.all("tag")));
      }
    }
  }
}

export function defineFunction(
  node: Node,
  x: Extractor,
  how: Definition,
  first?: (self: Declaration) => void,
): Declaration {
  const body = node.get("body");
  return x.function(node, { ...how, body }, (declaration) => {
    first?.(declaration);
    typeParameters(node, x, declaration);
    // A parameter is not in scope in the signature, where `url *url.URL` means the package.
    const from = body?.start ?? node.end;
    for (const { name, type, rest } of parameterList(node.get("parameters"), x)) {
      x.parameter(node, { name, type, from, flags: rest ? Flag.rest : 0 });
    }
    const result = node.get("result");
    if (result?.type === "parameter_list") {
      const results = parameterList(result, x);
      for (const { name, type } of results) x.variable(result, { name, type, from });
      declaration.type = results.length === 1 ? results[0]!.type : tuple(results.map(({ type }) => type));
    } else declaration.type = x.type(result);
    x.visitChildren(body);
  });
}

function parameterList(
  list: Node | undefined,
  x: Extractor,
): { name: string | undefined; type: Expr; rest: boolean }[] {
  return (list?.children ?? []).flatMap((item) => {
    const rest = item.type === "variadic_parameter_declaration";
    const declared = x.type(item.get("type"));
    const type = rest ? builtin("slice", declared) : declared;
    const names = item.all("name").map(({ text }) => text);
    return (names.length > 0 ? names : [undefined]).map((name) => ({ name, type, rest }));
  });
}

function typeParameters(node: Node, x: Extractor, owner: Declaration): void {
  for (const item of node.get("type_parameters")?.children ?? []) {
    const bound = x.type(item.get("type"));
    for (const name of item.all("name")) x.typeParameter(owner, name).type = bound;
  }
}

/** The parser was not shown a method's own type parameters. Of their bounds, a plain name is read. */
function methodGenerics(node: Node, x: Extractor, method: Declaration): void {
  const start = node.get("name")?.end ?? node.end;
  const written = x.lines.text.slice(start, node.get("parameters")?.start ?? start);
  if (!written.includes("[")) return;
  let waiting: Declaration[] = [];
  const list = written.replace(/(?<!^\s*)\[[^[\]]*\]|\([^()]*\)|\{[^{}]*\}/g, (inner) => "~".repeat(inner.length));
  for (const { 1: name, 2: bound, index } of list.matchAll(/[[,]\s*([\p{L}\w]+)\s*([^,\]]*)/gu)) {
    const parameter = x.declare(node, "typeParameter", { name });
    method.generics = [...method.generics, parameter];
    waiting.push(parameter);
    if (!bound) continue;
    const at = start + list.indexOf(bound, index + name!.length + 1);
    const [first = "", second] = /^[\p{L}\w]+(\.[\p{L}\w]+)?(?=~*\s*$)/u.exec(bound)?.[0].split(".") ?? [];
    const head = first ? x.lookup(first, at, Space.type) : undefined;
    const type = head && second ? memberOf(head, second, Space.type) : head;
    if (type) x.site(type, { start: at, end: at + bound.length });
    for (const item of waiting) item.type = type;
    waiting = [];
  }
}
