/** R's definitions, which are assignments and the calls of its class systems, and what a script loads. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rule, Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { each } from "../../src/extract/rules.ts";

const CLASS_MAKERS = /^(R6Class|setRefClass|setClass|setClassUnion|ggproto|new_class)$/;
const MEMBER_LISTS = /^(public|private|active|methods|fields|slots|representation|properties)$/;

/** A name, be it bare, in backticks or in quotes. */
function nameOf(node: Node | undefined): string | undefined {
  return node?.type === "identifier" || node?.type === "string" ? node.text.replace(/^[`"']|[`"']$/g, "") : undefined;
}

function calledName(node: Node | undefined): string {
  const callee = node?.type === "call" ? node.get("function") : undefined;
  return nameOf(callee?.type === "namespace_operator" ? callee.get("rhs") : callee) ?? "";
}

const argumentsOf = (call: Node | undefined): Node[] => call?.get("arguments")?.all("argument") ?? [];
const stringOf = (node: Node | undefined): string | undefined => (node?.type === "string" ? nameOf(node) : undefined);

/** An argument by its name, or else by its place among the unnamed ones. */
function argument(call: Node, name: string, position: number): Node | undefined {
  const all = argumentsOf(call);
  const found = all.find((item) => item.get("name")?.text === name);
  return (found ?? all.filter((item) => !item.get("name"))[position])?.get("value");
}

function functionOf(node: Node | undefined): Node | undefined {
  if (node?.type === "parenthesized_expression") return functionOf(node.get("body"));
  return node?.type === "function_definition" ? node : undefined;
}

/** Outside every function, and every call that might delay or scope its argument. */
function isTopLevel({ parent }: Node): boolean {
  return (
    !parent ||
    (/^(program|braced_expression|if_statement|binary_operator|ERROR)$/.test(parent.type) && isTopLevel(parent))
  );
}

function member(item: Node, x: Extractor, isField: boolean): void {
  const name = nameOf(item.get("name"));
  const body = functionOf(item.get("value"))?.get("body");
  const symbol = name && (body || isField) ? x.symbol(item, name, body ? "method" : "field", { body }) : undefined;
  x.inside(symbol, () => x.visitChildren(item));
}

function defineClass(node: Node, name: string, call: Node, x: Extractor): void {
  const items = argumentsOf(call);
  const isList = (item: Node): boolean =>
    MEMBER_LISTS.test(item.get("name")?.text ?? "") || /^(list|representation)$/.test(calledName(item.get("value")));
  const head = items.filter((item) => !isList(item) && !functionOf(item.get("value")) && item.end - item.start < 80);
  const opening = x.lines.text.slice(node.start, call.get("arguments")?.start);
  const signature = `${opening}(${head.map(({ text }) => text).join(", ")})`;
  x.inside(x.symbol(node, name, "class", { signature }), () => {
    for (const item of items) {
      if (isList(item)) for (const inner of argumentsOf(item.get("value"))) member(inner, x, true);
      else member(item, x, false);
    }
  });
}

const assignment: Rule = (node, x) => {
  const operator = node.get("operator")?.text ?? "";
  if (!/^(<<?-|=|->>?)$/.test(operator)) return x.visitChildren(node);
  const [target, value] = operator.startsWith("-") ? [node.last, node.first] : [node.first, node.last];
  const isMember = target?.type === "extract_operator";
  const name = nameOf(isMember ? target.get("rhs") : target);
  if (!name || !value) return x.visitChildren(node);
  if (CLASS_MAKERS.test(calledName(value))) return defineClass(node, name, value, x);

  // In `a <- b <- function() {}` both names are the function's.
  let last = value;
  while (last.type === "binary_operator" && last.get("operator")?.text === operator && last.last) last = last.last;
  const body = functionOf(last)?.get("body");
  if (!isMember && isTopLevel(node)) x.declare(node, "variable", { name, scope: null, exported: true });
  if (body) {
    const qualifier = isMember ? nameOf(target.first) : undefined;
    const signature = value === node.first ? `${name} <- function${body.parent?.get("parameters")?.text}` : undefined;
    const symbol = x.symbol(node, name, isMember ? "method" : "function", { body, qualifier, signature });
    return void x.inside(last === value ? symbol : undefined, () => x.visit(value));
  }
  const isDefined = !isMember && isTopLevel(node);
  const symbol = isDefined ? x.symbol(node, name, /^[A-Z][A-Z\d_.]+$/.test(name) ? "constant" : "variable") : undefined;
  x.inside(symbol, () => {
    // A list of functions is how R writes an object without a class.
    if (symbol && calledName(value) === "list") for (const item of argumentsOf(value)) member(item, x, false);
    else x.visit(value);
  });
};

/** A path that is written out, or joined from such parts. */
function pathOf(node: Node | undefined): string | undefined {
  if (!/^(file\.path|here)$/.test(calledName(node))) return stringOf(node);
  const parts = argumentsOf(node).map((item) => pathOf(item.get("value")));
  return parts.includes(undefined) ? undefined : parts.join("/");
}

function load(node: Node, x: Extractor, module: string | undefined, style = ""): void {
  if (!module) return;
  x.import(node, module, { style });
  if (isTopLevel(node)) x.header(node);
}

const CALLS: Rules = {
  ...each("library require", (node, x) => {
    const value = argument(node, "package", 0);
    load(node, x, argument(node, "character.only", -1) ? stringOf(value) : nameOf(value));
  }),
  ...each("requireNamespace loadNamespace", (node, x) => load(node, x, stringOf(argument(node, "package", 0)))),
  ...each("source sys.source", (node, x) => load(node, x, pathOf(argument(node, "file", 0)), "source")),
  ...each("setGeneric setMethod setReplaceMethod", (node, x) => {
    const isGeneric = calledName(node) === "setGeneric";
    const written = stringOf(argument(node, isGeneric ? "name" : "f", 0));
    if (!written) return x.visitChildren(node);
    const name = calledName(node) === "setReplaceMethod" ? `${written}<-` : written;
    const types = isGeneric ? undefined : argument(node, "signature", 1);
    const qualifier = stringOf(types) ?? stringOf(argumentsOf(types)[0]?.get("value"));
    const body = argumentsOf(node)
      .map((item) => functionOf(item.get("value"))?.get("body"))
      .find(Boolean);
    x.inside(x.symbol(node, name, isGeneric ? "function" : "method", { body, qualifier }), () => x.visitChildren(node));
  }),
};

export const rules: Rules = {
  binary_operator: assignment,
  call(node, x) {
    const name = calledName(node);
    if (Object.hasOwn(CALLS, name)) return CALLS[name]!(node, x);
    const className = CLASS_MAKERS.test(name) && stringOf(argument(node, "Class", 0));
    if (className) return defineClass(node, className, node, x);
    const callee = node.get("function");
    const owner = callee?.type === "extract_operator" && callee.last?.text === "methods" && nameOf(callee.first);
    if (!owner) return x.visitChildren(node);
    // `Account$methods(...)` adds to a reference class.
    for (const item of argumentsOf(node)) {
      const [method, body] = [nameOf(item.get("name")), functionOf(item.get("value"))?.get("body")];
      x.inside(method && body ? x.symbol(item, method, "method", { body, qualifier: owner }) : undefined, () =>
        x.visitChildren(item),
      );
    }
  },
  namespace_operator(node, x) {
    const [module, name = ""] = [nameOf(node.get("lhs")), nameOf(node.get("rhs"))];
    const isKnown = x.code.imports.some((known) => known.module === module && known.name === name);
    if (module && !isKnown) x.import(node, module, { name });
  },
};
