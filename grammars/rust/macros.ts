/**
 * Macros. The grammar leaves their arguments as bare tokens, in which this finds the chains that matter: paths, fields
 * and calls. Whatever else a macro's own syntax holds is passed over.
 *
 * @module
 */

import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node, Range } from "../../src/extract/node.ts";
import { matchAt } from "../../src/extract/scanning/text.ts";
import { awaited, builtin, formatted, itemOf, list, local, named, text, withType } from "../../src/facts/expr.ts";
import { Expr, Space, UNKNOWN } from "../../src/facts/facts.ts";
import { fieldOf, isUnpinning, listOf, resultOfCall, unwrapped } from "./expressions.ts";
import { BESIDE, IN_PACKAGE } from "./imports.ts";
import { isCapitalised, partsOf, pathValue } from "./paths.ts";
import { bindName } from "./patterns.ts";

/** `#[macro_use]` shows macros to files that import nothing, so each is also a member of this made-up outside type. */
const ALL_MACROS = "macro_rules";
const STANDARD_MACRO =
  /^((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|panic|vec|matches|todo|unreachable|unimplemented|dbg|cfg|concat|env)$/;
const INCLUDE =
  /include(?:_str|_bytes)?!\s*[([{]\s*(concat!\(\s*env!\("CARGO_MANIFEST_DIR"\),\s*)?r?#*"([^"\\]+)"#*\s*,?\s*[)\]}]/y;
const NAME = /^(identifier|self|super|crate|primitive_type)$/;

export const macros: Rules = {
  // Macros have names of their own. They are kept with types, which are seldom in lower case.
  macro_definition: (node, x) => {
    const name = node.get("name")?.text;
    const signature = `macro_rules! ${name}`;
    const macro = x.declare(node, "function", { name, kind: "macro", signature, space: Space.type });
    const how = { extension: true, name: ALL_MACROS, type: builtin(ALL_MACROS) };
    let isExported = false;
    for (let before = node.previous; before?.type === "attribute_item"; before = before.previous)
      isExported ||= before.text.includes("macro_export");
    const visibility = isExported ? "public" : "private";
    x.class(node, how, undefined, () => x.declare(node, "alias", { name, type: local(macro), visibility }));
  },

  macro_invocation: (node, x) => invocation(partsOf(node.get("macro")), node.find("token_tree"), x),
};

function invocation(path: Node[], tokens: Node | undefined, x: Extractor): Expr {
  const name = path.at(-1)?.text ?? "";
  if (!STANDARD_MACRO.test(name) && path.length > 0) {
    const macro = pathValue(path, x, Space.type);
    x.call(macro, []);
    x.later(() => {
      const isExported = path.length === 1 ? macro.op === "name" : path.length === 2 && path[0]!.type === "crate";
      if (isExported) Object.assign(macro, new Expr("member", builtin(ALL_MACROS), name, Space.type));
    });
  }
  if (tokens && name.startsWith("include")) importIncluded(path.at(-1)!, x);
  if (!tokens || /quote|stringify|^cfg$/.test(name)) return UNKNOWN;
  const values = chainsIn(tokens, x);
  const [first = UNKNOWN] = values;
  if (name === "vec") {
    const isRepeated = values.length === 1 && tokens.children.length > 1 && tokens.text.includes(";");
    return isRepeated ? listOf(first) : list(listOf(values[0]), values);
  }
  if (name === "concat") return text(UNKNOWN, values);
  if (name === "format") return formatted(UNKNOWN, "braces", [...values, ...captures(first, tokens, x)]);
  return name === "dbg" || name === "pin" ? first : UNKNOWN;
}

/** Its `style` says where the path starts: at the file, or at its package. */
function importIncluded(at: Range, x: Extractor): void {
  const [, anchor, path] = matchAt(INCLUDE, x.lines.text, at.start) ?? [];
  if (path) x.import(at, path, { style: anchor ? IN_PACKAGE : BESIDE });
}

/** As in `#![doc = include_str!("../README.md")]`. */
export function importInAttribute(item: Node, x: Extractor): void {
  const value = item.first?.get("value") ?? item.first?.get("arguments");
  const at = value?.text.indexOf("include_str!") ?? -1;
  if (at >= 0) importIncluded({ start: value!.start + at, end: value!.end }, x);
}

/** The variables that a format names, as in `{id}`, unless arguments are named too. */
function captures(format: Expr, tokens: Node, x: Extractor): Expr[] {
  if (tokens.has("=")) return [];
  const names = [...format.name.matchAll(/\{([a-z_]\w*)\}/gi)];
  return names.map(([, name]) => named(name!, x.lookup(name!, tokens.start)));
}

/** Visits a bracketed run of tokens, and gives the value of the first chain in each of its comma-separated parts. */
function chainsIn(tree: Node, x: Extractor): Expr[] {
  const items = tree.children;
  const values: Expr[] = [];
  /** The punctuation and keywords before an item. */
  const gap = (i: number): string =>
    x.lines.text.slice(items[i - 1]?.end ?? tree.start + 1, items[i]?.start ?? tree.end - 1).trim();
  const opens = (i: number, bracket: string): boolean =>
    items[i]?.type === "token_tree" && x.lines.text[items[i].start] === bracket;
  let i = 0;
  let inParameters = false;

  /** A closure's parameter or a `let`, with its type if that is a plain name, or else its value. */
  function binding(name: Node): Expr {
    const next = items[i];
    const isTyped = next && /^:\s*&?$/.test(gap(i)) && /^[|,=]/.test(gap(i + 1));
    const value = next && gap(i) === "=" && !inParameters ? chain() : UNKNOWN;
    bindName(name, x, items[i - 1]!.end, value, isTyped ? x.type(items[i++]) : undefined);
    return UNKNOWN;
  }

  function call(callee: Expr, owner?: string): Expr {
    const expr = x.call(callee, []);
    const list = items[i++]!;
    expr.args = chainsIn(list, x);
    // Commas count the arguments only where no closure, type argument or pattern stands among them.
    if (/[|<$]|\b_\b|\.\./.test(list.text.slice(0, 400)))
      expr.args = [...expr.args.slice(0, 1), new Expr("spread", UNKNOWN)];
    return resultOfCall(expr, owner);
  }

  function start(): Expr {
    const first = items[i]!;
    const before = gap(i++);
    if (first.type === "token_tree") return before.endsWith("#") ? UNKNOWN : (chainsIn(first, x)[0] ?? UNKNOWN);
    // What is done with a literal here is seldom known, so it is given no type.
    if (/^((raw_)?string|boolean)_literal$/.test(first.type)) return withType(UNKNOWN, x.visit(first));
    if (!NAME.test(first.type) || /(['#$]|\bfn)$/.test(before)) return UNKNOWN;
    const isCalled = (): boolean => opens(i, "(") && gap(i) === "";
    if (/(^|[^.])\.$|::$/.test(before)) {
      const member = x.member(UNKNOWN, first);
      return isCalled() ? call(member) : member;
    }
    const lead = items[i - 2]?.type === "mutable_specifier" ? gap(i - 2) : before;
    inParameters = /(^|[,=]|move)\s*\|\s*&?$/.test(lead) ? /^[|,:]/.test(gap(i)) : inParameters && !lead.includes("|");
    const isBound = inParameters ? /[|,]\s*&?$/.test(lead) : /\b(let|for)$/.test(lead);
    if (isBound && !isCapitalised(first.text)) return binding(first);
    const path = [first];
    while (gap(i) === "::" && NAME.test(items[i]?.type ?? "")) path.push(items[i++]!);
    if (gap(i) === "!" && items[i]?.type === "token_tree") return invocation(path, items[i++], x);
    // A key, as in `name = value` or `field: value`.
    if (/^(=(?![=>])|:(?!:))/.test(gap(i))) return UNKNOWN;
    if (first.type === "self" && path.length === 1) return x.lookup("self", first.start);
    const value = pathValue(path, x, opens(i, "{") ? Space.any : Space.value);
    return isCalled() ? call(value, path.at(-2)?.text) : value;
  }

  function chain(): Expr {
    let value = start();
    while (i < items.length) {
      const [, steps, dot] = /^((?:\?|\.await|\s)*)(\.?)$/.exec(gap(i)) ?? [];
      if (steps === undefined || !(dot ? items[i]!.type !== "token_tree" : opens(i, "["))) break;
      for (const [step] of steps.matchAll(/\?|await/g)) value = step === "?" ? unwrapped(value) : awaited(value);
      const item = items[i++]!;
      if (!dot) {
        chainsIn(item, x);
        value = itemOf(value);
      } else if (isUnpinning(items[i - 2], item) && opens(i, "(")) i++;
      else if (opens(i, "(") && gap(i) === "") value = call(fieldOf(value, item, x, true));
      else value = fieldOf(value, item, x, false);
    }
    return value;
  }

  x.block(() => {
    while (i < items.length) {
      const isMutable = items[i - 1]?.type === "mutable_specifier";
      if (items[i]!.type === "mutable_specifier") i++;
      else if (values.length === 0 || gap(isMutable ? i - 1 : i).includes(",")) values.push(chain());
      else chain();
    }
  });
  return values;
}
