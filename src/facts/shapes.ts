/**
 * Finds which of a file's names an edit changed, as other files see them.
 *
 * A name's shape is everything that can be reached from its declarations without passing through another name:
 * lines play no part, and neither do statements that no result depends on. The resolver records every name that it
 * passes through, so comparing shapes name by name misses nothing.
 *
 * @module
 */
import { type Code, type Declaration, type Expr, Flag } from "./facts.ts";
import { ANY_NAME, IMPORTS, MODULE } from "./keys.ts";

/** Past this many steps, a file's remaining names all count as changed. */
const BUDGET = 2_000_000;

export function changedNames(before: Code | undefined, after: Code | undefined): string[] {
  const old = before ? shapes(before) : new Map<string, string | undefined>();
  const fresh = after ? shapes(after) : new Map<string, string | undefined>();
  const changed = [...new Set([...old.keys(), ...fresh.keys()])].filter((name) => {
    const shape = old.get(name);
    return shape === undefined || shape !== fresh.get(name);
  });
  const isReordered = [...old.keys()].join() !== [...fresh.keys()].join();
  return changed.length > 0 || isReordered ? [...changed, ANY_NAME] : changed;
}

/** Whether another file can reach a declaration by a path of names. */
function isNamed(declaration: Declaration): boolean {
  const { container } = declaration;
  return container
    ? isNamed(container)
    : declaration.is(Flag.exported | Flag.registered) || (declaration.form === "extension" && declaration.name !== "");
}

function shapes(code: Code): Map<string, string | undefined> {
  const groups = Map.groupBy(code.declarations.filter(isNamed), ({ name }) => name);
  const members = Map.groupBy(code.declarations, ({ container }) => container);
  const ordinals = new Map([...groups.values()].flatMap((group) => group.map((item, i) => [item, i] as const)));
  let steps = 0;

  function shape(declarations: Declaration[], exprs: Expr[]): string | undefined {
    const out: (string | number)[] = [];
    const seen = new Map<Declaration | Expr, number>();
    const queue: (Declaration | Expr)[] = [];
    const refer = (item: Declaration | Expr | undefined): void => {
      if (!item) out.push("");
      else if ("form" in item && ordinals.has(item)) out.push(`@${item.name}`, ordinals.get(item)!, item.key);
      else {
        if (!seen.has(item)) seen.set(item, queue.push(item));
        out.push(seen.get(item)!);
      }
    };
    const referAll = (items: readonly (Declaration | Expr)[]): void => {
      out.push(items.length);
      for (const item of items) refer(item);
    };

    for (const declaration of declarations) queue.push(declaration);
    referAll(exprs);
    for (const item of queue) {
      if (++steps > BUDGET) return undefined;
      if ("form" in item) {
        out.push(item.name, item.form, item.space, item.flags, item.visibility, item.key);
        for (const part of [item.container, item.type, item.value]) refer(part);
        for (const parts of [item.bases, item.annotations, item.parameters, item.generics]) referAll(parts);
        // Constructors, and an interface's one method, are found without their names, so they belong to their type.
        const own = members.get(item) ?? [];
        const unnamed = Flag.constructor | (item.is(Flag.interface) ? Flag.prototype : 0);
        referAll(ordinals.has(item) ? own.filter((member) => member.is(unnamed)) : own);
      } else {
        const imported = item.op === "module" ? code.imports[item.importNumber] : undefined;
        out.push(item.op, item.name, imported ? `${imported.module} ${imported.name} ${imported.style}` : item.operand);
        refer(item.of);
        referAll(item.args);
        referAll(item.declarations);
      }
    }
    return out.join("\0");
  }

  const result = new Map([...groups].map(([name, group]) => [name, shape(group, [])]));
  const wildcards = shape([], [...code.opened, ...code.reexported]);
  result.set(MODULE, wildcards && `${code.package} ${code.condition} ${code.opened.length} ${wildcards}`);
  result.set(IMPORTS, JSON.stringify(code.imports.map(({ module, name, style }) => [module, name, style])));
  return result;
}
