/** Reading calls and their arguments, as every framework's rules do. */
import { unapplied } from "../../facts/expr.ts";
import type { Declaration, Expr, Site } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { SymbolAt } from "../../facts/routing.ts";

export const HTTP_METHODS: readonly string[] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
const SPELLS_METHOD = new RegExp(`^(?:${HTTP_METHODS.join("|")})$`, "i");

/** A dozen rules ask in turn. */
let last: { sites: Site[]; calls: readonly Site[] } = { sites: [], calls: [] };

export function callsIn({ code: { sites } }: CodeFile): readonly Site[] {
  if (last.sites !== sites)
    last = { sites, calls: sites.filter(({ expr }) => expr.op === "call" || expr.op === "new") };
  return last.calls;
}

export function imports({ code }: CodeFile, modules: RegExp): boolean {
  return code.imports.some(({ module }) => modules.test(module));
}

/** What is called, without its type arguments. */
export function calleeOf({ of }: Expr): Expr {
  return unapplied(of!);
}

/** What a variable or a member is called. Packing drops a local's name from its uses. */
export function nameOf(expr: Expr): string {
  return expr.op === "local" ? expr.declarations[0]!.name : expr.name;
}

/** The receiver of a method's call. */
export function receiverOf(call: Expr): Expr | undefined {
  const callee = calleeOf(call);
  return callee.op === "member" ? callee.of : undefined;
}

/** The calls of `a().b().c()`, from the first. */
export function chainOf(value: Expr | undefined): Expr[] {
  const chain: Expr[] = [];
  for (let link = value; link?.op === "call"; link = receiverOf(link)) chain.push(link);
  return chain.reverse();
}

/** The HTTP method that a word such as `get` or `Post` names. */
export function httpMethod(word: string | undefined): string | undefined {
  return word !== undefined && SPELLS_METHOD.test(word) ? word.toUpperCase() : undefined;
}

/** The argument at a position, or else the one with that name. */
export function argumentOf({ args }: Expr, position: number, name?: string): Expr | undefined {
  const placed = args[position];
  if (placed && placed.op !== "named") return placed;
  return args.find((arg) => arg.op === "named" && arg.name === name)?.of;
}

/** The texts of a value that may be one string or a list of them. */
export function textsOf(value: Expr | undefined, program: Program): string[] {
  return (program.itemsOf(value) ?? [value]).flatMap((item) => program.textOf(item) ?? []);
}

export function symbolAt(declaration: Declaration | undefined): SymbolAt | undefined {
  return declaration && declaration.file > 0 && declaration.key !== 0
    ? { file: declaration.file, key: declaration.key }
    : undefined;
}

/** The function or class that serves: the one named, the one inside a wrapper's call, or else what makes it. */
export function handlerOf(value: Expr | undefined, program: Program): Declaration | undefined {
  if (!value) return undefined;
  const named = program.definitionOf(value);
  if (named?.key || (value.op !== "call" && value.op !== "new")) return named;
  const wrapped = value.args.toReversed().map((arg) => handlerOf(arg, program));
  return wrapped.find((inner) => inner?.key && inner.form !== "variable") ?? program.definitionOf(calleeOf(value));
}
