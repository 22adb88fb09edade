/** Lua's functions, top-level variables and imports. A function is qualified by the table that holds it. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";

interface Name {
  name: string;
  table?: string | undefined;
}

function stringIn(node: Node | undefined): string | undefined {
  return node?.type === "string" ? node.get("content")?.text : undefined;
}

function nameOf(target: Node | undefined): Name | undefined {
  if (!target || target.type === "identifier") return target && { name: target.text };
  const key = target.get("field") ?? target.get("method");
  const name = target.type === "bracket_index_expression" ? stringIn(key) : key?.text;
  const table = nameOf(target.get("table"))?.name;
  return name ? { name, table: table === "self" || table === "_G" ? undefined : table } : undefined;
}

function define(node: Node, definition: Node, { name, table }: Name, x: Extractor, takesSelf = false): void {
  const parameters = definition.get("parameters");
  const kind = takesSelf || parameters?.first?.text === "self" ? "method" : "function";
  const body = parameters && { start: parameters.end, end: node.end };
  x.inside(x.symbol(node, name, kind, { body, qualifier: table }), () => x.visit(definition.get("body")));
}

function fields(written: Node, table: string | undefined, x: Extractor): void {
  for (const field of written.children) {
    const [key, value] = [field.get("name"), field.get("value")];
    // `[key] = ...` is computed, unless the key is a string.
    const name = key?.start === field.start ? key.text : stringIn(key);
    if (name && value?.type === "function_definition") define(field, value, { name, table }, x);
    else if (value?.type === "table_constructor") fields(value, name ?? table, x);
    else x.visitChildren(field);
  }
}

export const rules: Rules = {
  function_declaration: (node, x) => {
    const target = node.get("name");
    const name = nameOf(target);
    if (name) define(node, node, name, x, target?.type === "method_index_expression");
    else x.visitChildren(node);
  },

  assignment_statement: (node, x) => {
    const targets = node.find("variable_list")?.all("name") ?? [];
    const values = node.find("expression_list")?.children ?? [];
    const isTop = (node.parent?.type === "variable_declaration" ? node.parent : node).parent?.type === "chunk";
    const isConstant = node.find("variable_list")?.get("attribute")?.first?.text === "const";
    for (let i = 0; i < Math.max(targets.length, values.length); i++) {
      const [name, value] = [nameOf(targets[i]), values[i]];
      if (name && value?.type === "function_definition") {
        define(node, value, name, x);
        continue;
      }
      const isTable = value?.type === "table_constructor";
      const isImport = /^require\b/.test(value?.text.slice(0, 8) ?? "");
      const kind =
        isConstant || /^[A-Z][A-Z\d_]+$/.test(name?.name ?? "") ? "constant" : name?.table ? "field" : "variable";
      const how = { qualifier: name?.table, body: isTable ? value : undefined };
      const symbol = name && isTop && !isImport ? x.symbol(node, name.name, kind, how) : undefined;
      if (symbol && kind === "constant" && !isTable) x.header(node);
      x.inside(symbol, () => (isTable ? fields(value, name?.name, x) : x.visit(value)));
    }
  },
  table_constructor: (node, x) => fields(node, undefined, x),

  function_call: (node, x) => {
    const args = node.get("arguments")?.children ?? [];
    const isProtected = node.get("name")?.text === "pcall";
    const loader = isProtected ? args[0] : node.get("name");
    const module = stringIn(args[isProtected ? 1 : 0]);
    if (module && loader?.type === "identifier" && /^(require|dofile|loadfile)$/.test(loader.text)) {
      x.header(node);
      x.import(node, module, { style: loader.text === "require" ? "" : "file" });
    }
    x.visitChildren(node);
  },
};
