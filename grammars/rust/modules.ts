/** Rust's `mod`, `use` and `extern crate`. Every name in a module is exported, since its children see private ones. */

import type { Extractor } from "../../src/extract/extractor.ts";
import type { Rules } from "../../src/extract/language.ts";
import type { Node } from "../../src/extract/node.ts";
import { typeOf } from "../../src/facts/expr.ts";
import { buildOf, type Declaration, Expr, Flag, Space } from "../../src/facts/facts.ts";
import { conditionOf } from "./conditions.ts";
import { attributes, visibilityOf } from "./heads.ts";
import { importInAttribute } from "./macros.ts";
import { inlineModules, isCapitalised, moduleOrCrate, partsOf, pathValue, STANDARD } from "./paths.ts";

/** The path, as seen from the file's top, of each module that a name stands for. */
const modulePaths = new WeakMap<Declaration, string[]>();

export const modules: Rules = {
  mod_item: (node, x) => {
    const name = node.get("name")?.text ?? "";
    const body = node.get("body");
    const path = [...inlineModules(x).map((outer) => outer.name), name];
    const head = { name, space: Space.type, visibility: visibilityOf(node), annotations: attributes(node, x) };
    if (body) {
      const how = { ...head, kind: "module", body, flags: Flag.object } as const;
      const module = x.class(node, how, undefined, () => {
        x.scope.lexical = true;
        x.visitChildren(body);
      });
      modulePaths.set(module, ["self", ...path]);
      return;
    }
    x.header(node);
    const targets = writtenPaths(node).map((file) => {
      // A file's place in its crate depends on who declares it, so the list stands where a package's name would.
      x.code.package += `${path.join("::")}=${file}\n`;
      return x.import(node, path.join("::"), { style: "mod", name: file });
    });
    for (const [index, type] of targets.entries()) {
      const kind = index === 0 ? "module" : undefined;
      modulePaths.set(x.declare(node, "alias", { ...head, kind, type }), ["self", ...path]);
    }
  },

  use_declaration: (node, x) => {
    if (x.scope === x.fileScope) x.header(node);
    const known = x.code.declarations.length;
    useTree(node.get("argument"), [], x);
    for (const alias of x.code.declarations.slice(known)) alias.visibility = visibilityOf(node);
  },

  extern_crate_declaration: (node, x) => {
    x.header(node);
    const crate = node.get("name")?.text ?? "";
    const name = node.get("alias")?.text ?? crate;
    modulePaths.set(x.declare(node, "alias", { name, type: x.import(node, crate), space: Space.type }), [crate]);
  },

  inner_attribute_item: (node, x) => {
    importInAttribute(node, x);
    if (x.scope === x.fileScope) x.code.condition ||= conditionOf(node) ?? "";
    if (x.scope === x.fileScope && !x.code.declarations.length) x.header(node);
  },
};

/** The files that `#[path]` attributes give a module; "" is the usual one. */
function writtenPaths(item: Node): string[] {
  const conditional: string[] = [];
  for (let before = item.previous; before?.type === "attribute_item"; before = before.previous) {
    const file = /\bpath\s*=\s*"([^"\n]+)"/.exec(before.text)?.[1];
    if (file && before.first?.first?.text === "path") return [file];
    if (file) conditional.unshift(file);
  }
  return ["", ...conditional].slice(Number(conditional.length > 1));
}

function useTree(tree: Node | undefined, prefix: Node[], x: Extractor): void {
  if (!tree) return;
  if (tree.type === "use_list" || tree.type === "scoped_use_list") {
    const parts = [...prefix, ...partsOf(tree.get("path"))];
    for (const item of (tree.get("list") ?? tree).children) useTree(item, parts, x);
    return;
  }
  const isGlob = tree.type === "use_wildcard";
  const parts = [...prefix, ...partsOf(isGlob || tree.type === "use_as_clause" ? tree.first : tree)];
  const isModule = parts.length > 1 && parts.at(-1)!.type === "self";
  if (isModule) parts.pop();
  if (parts.length === 0) return;
  const names = parts.map(({ text }) => text);
  recordImport(tree, names, x);

  const name = tree.get("alias")?.text ?? names.at(-1)!;
  // `use name;` gives a crate or a macro the name that it has already.
  if (!isGlob && names.length === 1 && name === names[0]) return;
  const target = targetOf(parts, x, isGlob || isModule ? Space.type : Space.any);
  if (isGlob) {
    open(target, names, x);
    return;
  }

  // In `use spawn::spawn`, the first `spawn` must not find the name being bound.
  const space = name === names[0] ? Space.value : isModule ? Space.type : Space.any;
  const alias = x.alias(parts.at(-1)!, target, { name, space });
  // In the builds that lack this import, a glob may give the name.
  if (buildOf(alias) && x.scope === x.fileScope) {
    x.declare(tree, "alias", {
      name,
      space,
      type: new Expr("name", undefined, name, space),
      exported: false,
    }).flags = 0;
  }
  if (isAnchored(names) && x.scope === x.fileScope) modulePaths.set(alias, names);
}

/** Another crate's `Mutex` or `Result` is used much as the standard one is, which only a whole import can say. */
const LIKE_STANDARD = /^(Result|Mutex|RwLock|Lazy|OnceCell|(Hash|Index)(Map|Set))$/;

function targetOf(parts: Node[], x: Extractor, space: number): Expr {
  const names = parts.map(({ text }) => text);
  const target = pathValue(parts, x, space, true);
  if (isAnchored(names) || isCapitalised(names[0]!)) return target;
  if (names.length === 1) return moduleOrCrate(parts[0]!, x);
  if (!STANDARD.test(names[0]!) && LIKE_STANDARD.test(names.at(-1)!)) {
    const head = x.lookup(names[0]!, parts[0]!.start, Space.type);
    x.later(() => {
      if (head.op === "name") Object.assign(target, x.import(undefined, names.join("::")));
    });
  }
  return target;
}

function isAnchored([first]: string[]): boolean {
  return first === "crate" || first === "self" || first === "super";
}

function open(target: Expr, names: string[], x: Extractor): void {
  const inline = inlineModules(x);
  const module = x.scope.lexical ? x.scope.declaration : undefined;
  if (module) module.bases = [...module.bases, typeOf(target)];
  else if (x.scope === x.fileScope) x.code.reexported.push(target);
  // An inline module sees its file's names as it is.
  if (names.length > inline.length || names.some((name) => name !== "super")) x.code.opened.push(target);
}

/** Spells the path from the file's top, once it is known what its first name is bound to. */
function recordImport(at: Node, names: string[], x: Extractor): void {
  const [first = "", ...rest] = names;
  if (isAnchored(names)) {
    const inline = first === "crate" ? [] : inlineModules(x).map(({ name }) => name);
    x.import(at, (inline.length > 0 ? ["self", ...inline, ...names] : names).join("::"));
  } else if (!isCapitalised(first)) {
    const head = x.lookup(first, at.start, Space.type);
    x.later(() => {
      const start = head.op === "name" ? [first] : head.declarations.map((item) => modulePaths.get(item)).find(Boolean);
      if (start) x.import(at, [...start, ...rest].join("::"));
    });
  }
}
