/** C#'s namespaces and using directives. A file is published in the namespace of its first type. */
import type { Extractor } from "../../src/extract/extractor.ts";
import { Space } from "../../src/extract/facts.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { GLOBAL_USINGS } from "./imports.ts";

const dotted = (node: Node | undefined): string => node?.text.replace(/\s|^\w+::/g, "") ?? "";

function enter(name: string, x: Extractor): void {
  if (!x.code.package) x.code.package = name;
  else if (x.code.package !== name) x.code.opened.push(x.import(undefined, name));
}

function fullName(node: Node): string {
  let name = dotted(node.get("name"));
  for (let outer = node.parent; outer; outer = outer.parent) {
    if (outer.type === "namespace_declaration") name = `${dotted(outer.get("name"))}.${name}`;
  }
  return name;
}

export const namespaces: Rules = {
  compilation_unit: (node, x) => {
    x.code.opened.push(x.import(undefined, "", { style: "global" }));
    x.visitChildren(node);
  },

  file_scoped_namespace_declaration: (node, x) => {
    x.header(node);
    enter(fullName(node), x);
  },

  namespace_declaration: (node, x) => {
    const body = node.get("body");
    if (body?.children.some(({ type }) => type !== "namespace_declaration" && type !== "using_directive"))
      enter(fullName(node), x);
    const name = dotted(node.get("name"));
    x.inside(name ? x.symbol(node, name, "module", { body }) : undefined, () => x.visitChildren(body));
  },

  using_directive: (node, x) => {
    x.header(node);
    const name = node.get("name")?.text;
    const target = node.last;
    if (!target) return;
    const exported = node.has("global");
    if (exported && !x.fileScope.own(GLOBAL_USINGS)) x.variable(node, { name: GLOBAL_USINGS });
    if (name && !/^[\p{L}\p{N}_.:]+$/u.test(target.text)) {
      x.declare(node, "typeAlias", { name, exported, type: x.type(target) });
      return;
    }
    const isStatic = node.has("static");
    const style = isStatic ? "static" : name ? "alias" : "";
    const imported = x.import(node, dotted(target).replace(/<.*/, ""), { name: x.code.package, style });
    if (name) x.alias(node, imported, { name, exported, space: Space.type });
    else {
      x.code.opened.push(imported);
      if (exported) x.code.reexported.push(imported);
    }
  },
};
