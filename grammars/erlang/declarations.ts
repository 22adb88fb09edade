/** Erlang's forms: functions with their specs, records, types and macros, and the modules that they name. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rule, Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each } from "../../src/extract/rules.ts";
import type { Draft } from "../../src/extract/symbols.ts";

const unquoted = (node: Node | undefined): string => node?.text.replace(/^['"]+|['"]+$/g, "") ?? "";

/** Names a module, once for each file. */
function depend(module: Node | undefined, x: Extractor): void {
  const name = module?.type === "atom" ? unquoted(module) : "";
  if (name && name !== x.code.package && !x.code.imports.some((known) => known.module === name)) x.import(module, name);
}

/** Two clauses are of one function if they agree in name and arity. */
function identityOf(name: Node | undefined, holder: Node | undefined): string {
  return `${unquoted(name)}/${holder?.get("args")?.children.length}`;
}

function isDoc(form: Node): boolean {
  return form.type === "wild_attribute" && form.get("name")?.get("name")?.text === "doc";
}

/** The first of the attributes directly above a form that describe it, and the doc among them. */
function preamble(form: Node, identity?: string): { first: Node; doc: string | undefined } {
  let first = form;
  let doc: string | undefined;
  for (let above = form.previous; above; above = above.previous) {
    if (isDoc(above))
      doc =
        /"([\s\S]*)"/
          .exec(above.text)?.[1]
          ?.replace(/^"+|"+$/g, "")
          .trim() ?? doc;
    else if (above.type !== "spec" || identityOf(above.get("fun"), above.get("sigs")) !== identity) break;
    first = above;
  }
  return { first, doc };
}

/** The grammar makes a form of each clause. */
const forms: Rule = (node, x) => {
  let open: { identity: string; symbol: Draft } | undefined;
  for (const form of node.children) {
    const clause = form.type === "fun_decl" ? form.find("function_clause") : undefined;
    const name = clause?.get("name");
    if (!clause || !name) {
      open = undefined;
      x.visit(form);
      continue;
    }
    const identity = identityOf(name, clause);
    if (open?.identity !== identity) {
      const { first, doc } = preamble(form, identity);
      const signature = x.lines.text.slice(clause.start, (clause.get("guard") ?? clause.get("args") ?? name).end);
      open = { identity, symbol: x.symbol(first, unquoted(name), "function", { signature, doc }) };
    }
    open.symbol.end = x.lines.lastLine(form.start, form.end);
    x.visitChildren(clause);
  }
};

export const rules: Rules = {
  source_file: forms,
  module_attribute(node, x) {
    x.code.package = unquoted(node.get("name"));
    if (x.code.package) x.symbol(node, x.code.package, "module", { signature: node.text.replace(/\.$/, "") });
    x.header(node);
  },
  ...each("export_attribute export_type_attribute", (node, x) => x.header(node)),
  ...each("behaviour_attribute import_attribute", (node, x) => {
    depend(node.first, x);
    x.header(node);
  }),
  ...each("pp_include pp_include_lib", (node, x) => {
    const path = node.all("file").map(unquoted).join("");
    if (path) x.import(node, path, { style: node.type === "pp_include" ? "include" : "library" });
    x.header(node);
  }),
  ...each("remote_module module", (node, x) => {
    depend(node.first, x);
    x.visitChildren(node);
  }),
  pp_define(node, x) {
    const head = node.get("lhs");
    const name = unquoted(head?.get("name"));
    if (name) x.symbol(node, name, "macro", { signature: `-define(${head?.text})` });
    x.visitChildren(node);
  },
  record_decl(node, x) {
    const name = unquoted(node.get("name"));
    if (!name) return;
    x.inside(x.symbol(node, name, "struct", { signature: `-record(${name})` }), () => {
      for (const field of node.all("fields")) if (field.first) x.symbol(field, unquoted(field.first), "field");
    });
    x.visitChildren(node);
  },
  ...each("type_alias opaque nominal callback", (node, x) => {
    const isCallback = node.type === "callback";
    const name = unquoted(isCallback ? node.get("fun") : node.get("name")?.get("name"));
    if (!name) return;
    const { first, doc } = preamble(node);
    const signature = node.text.replace(/\.$/, "");
    const symbol = x.symbol(first, name, isCallback ? "function" : "type", { signature, doc });
    symbol.end = x.lines.lastLine(node.start, node.end);
    x.visitChildren(node);
  }),
};
