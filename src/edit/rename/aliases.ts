/** Follows a name to the definitions that it repeats, through the imports and exports that hand it on unchanged. */
import { spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag, WHOLE } from "../../facts/facts.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import { namingOfFamily } from "../../languages/naming.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { alternatives, declarationsIn, type Env, type Meaning } from "../../resolve/values.ts";
import { type Id, wordOf } from "./holders.ts";

export function idOf({ file, key, line }: Pick<Declaration, "file" | "key"> & { line?: number }): Id {
  return key === 0 ? `${file} @${line}` : `${file} ${key}`;
}

export function symbolOf(id: Id): SymbolAt | undefined {
  const [file, key] = id.split(" ").map(Number) as [number, number];
  return key ? { file, key } : undefined;
}

/** Those of the project. */
export function declaredIn(meanings: Meaning[]): Declaration[] {
  return declarationsIn(meanings).filter(({ file }) => file > 0);
}

/** The types whose member a declaration is. */
export function ownersOf(r: Resolver, { container }: Declaration): Declaration[] {
  if (container?.form !== "extension") return container ? [container] : [];
  return alternatives(r.typed(container.type)).flatMap((type) => (type.kind === "instance" ? type.declaration : []));
}

/** The last word of an expression, as the code has it. */
export function spelled(r: Resolver, expr: Expr | undefined): string {
  if (expr?.op === "narrow") return spelled(r, expr.of);
  if (expr?.op === "registered") return wordOf(expr.name.slice(expr.name.indexOf(":") + 1));
  if (expr?.op !== "module") return wordOf(spelledName(expr));
  const { name, module } = r.unit(expr).code.imports[expr.importNumber]!;
  return wordOf(expr.name || name || module);
}

/** Whether an alias hands a name on as it is. An object's key does not, unless that object lists a file's exports. */
export function passesOn(r: Resolver, alias: Declaration): boolean {
  const { form, container, type, name } = alias;
  if (form !== "alias" || spelled(r, type) !== wordOf(name)) return false;
  if (container?.name !== "") return true;
  const unit = r.unit(alias);
  const isIt = (expr: Expr | undefined) => expr?.declarations[0] === container;
  const hooks = unit
    .named(namingOfFamily(unit.linking.family)?.exportingHook ?? WHOLE)
    .filter((hook) => hook.container);
  return (
    unit.named(WHOLE).some(({ type }) => isIt(type)) || hooks.some(({ value }) => isIt(value) || value?.args.some(isIt))
  );
}

/** A companion object's name is declared again, without a symbol, for its value and for its factory. */
function companionBehind({ key, name, type }: Declaration): Declaration | undefined {
  const named = type?.op === "member" ? type.of : type;
  const [object] = key === 0 && named?.op === "local" ? named.declarations : [];
  return object?.name === name && object.form === "class" && object.is(Flag.object) ? object : undefined;
}

/** Serves one look-up, and notes the aliases that it passes through. */
export class Tracer extends Resolver {
  readonly #aliases: Declaration[] = [];

  override bind(declarations: Declaration[], env: Env, space: number, inferred?: boolean): Meaning[] {
    const meant = declarations.map((declaration) => companionBehind(declaration) ?? declaration);
    this.#aliases.push(...meant.filter(({ form }) => form === "alias"));
    return super.bind(meant, env, space, inferred);
  }

  /** Whether the word was some alias's own choice, so that it stays whatever its target is called. */
  isChosen(word: string): boolean {
    return this.#aliases.some((alias) => wordOf(alias.name) === word && !passesOn(this, alias));
  }
}
