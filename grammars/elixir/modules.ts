/** The modules that an Elixir file names, through the aliases in force where it names them. */
import type { Extractor } from "../../src/extract/extractor.ts";
import type { Node } from "../../src/extract/node.ts";
import { argumentsOf, calledName, option } from "./terms.ts";

const SELF = "__MODULE__";
const aliasesByFile = new WeakMap<Extractor, Map<string, string>>();

function aliasesOf(x: Extractor): Map<string, string> {
  if (!aliasesByFile.has(x)) aliasesByFile.set(x, new Map());
  return aliasesByFile.get(x)!;
}

/** Aliases made in `body` end with it. */
export function withAliases(x: Extractor, body: () => void): void {
  const outer = aliasesOf(x);
  aliasesByFile.set(x, new Map(outer));
  body();
  aliasesByFile.set(x, outer);
}

/** The full name of the module that a node spells, if it spells one. */
function moduleOf(node: Node | undefined, x: Extractor): string | undefined {
  if (node?.type === "atom") return node.text;
  if (!node || node.end - node.start > 300 || !/^([A-Z]\w*|__MODULE__)(\.[A-Z]\w*)*$/.test(node.text)) return undefined;
  const [first = "", ...rest] = node.text.split(".");
  const root = aliasesOf(x).get(first) ?? first;
  return root === SELF ? undefined : [root, ...rest].join(".").replace(/^Elixir\./, "");
}

/** Publishes the module that `name` defines, and visits its body. */
export function defineModule(name: Node, x: Extractor, body: () => void): void {
  const outer = aliasesOf(x).get(SELF);
  const first = name.text.split(".")[0]!;
  if (outer && name.type === "alias" && first !== "Elixir") aliasesOf(x).set(first, `${outer}.${first}`);
  const full = moduleOf(name, x);
  if (full) x.declare(name, "class", { name: full, scope: null, exported: true });
  if (!x.code.package) x.code.package = full ?? "";
  withAliases(x, () => {
    if (full) aliasesOf(x).set(SELF, full);
    body();
  });
}

/** Records a module, once for each file. */
export function depend(at: Node | undefined, x: Extractor, module = moduleOf(at, x)): void {
  if (!module || module === aliasesOf(x).get(SELF)) return;
  if (!x.code.imports.some((known) => known.module === module)) x.import(at, module);
}

/** `alias`, `import`, `require` and `use`, each of one module or of `Parent.{A, B}`. */
export function directive(call: Node, x: Extractor): void {
  const [target] = argumentsOf(call);
  const group = target?.type === "dot" ? target.find("tuple") : undefined;
  const base = moduleOf(group ? target?.first : target, x);
  if (!base) return;
  x.header(call);
  const renamed = option(call, "as")?.get("value")?.text;
  for (const module of group?.children.map(({ text }) => `${base}.${text}`) ?? [base]) {
    depend(call, x, module);
    if (renamed || calledName(call) === "alias") aliasesOf(x).set(renamed ?? module.split(".").at(-1)!, module);
  }
}
