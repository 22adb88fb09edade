/** Finds what Rails finds by name, and lets a value be filled in where it is written. */
import { nearestFirst } from "../../base/folders.ts";
import { compound, instanceOf, local, named, plainText, register, supplied } from "../../facts/expr.ts";
import { type Code, Declaration, Expr, type Site, Space, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";

/** The same for a constant and for its path, whatever acronyms the application declares. */
export function classKey(name: string): string {
  return name.replaceAll("::", "/").replace(/^\/|_/g, "").toLowerCase();
}

export function classesIn({ code }: CodeFile): Declaration[] {
  return code.declarations.filter(({ form }) => form === "class");
}

export function registerClasses(file: CodeFile): void {
  for (const type of classesIn(file))
    if (type.bases.length > 0) register(file.code, "rails class", classKey(type.name), local(type));
}

/** `from` is a path, which decides between the applications of one repository. */
export function classNamed(name: string, from: string, program: Program): Declaration | undefined {
  const found = program.registeredAs("rails class", classKey(name));
  if (found.length < 2) return found[0];
  const [nearest] = nearestFirst(found.map(program.pathOf), from);
  return found.find((type) => program.pathOf(type) === nearest);
}

/** Those of one application, where several in the repository register a name. Only the first `most` files are read. */
export function registeredNear(
  registry: string,
  name: string,
  from: string,
  program: Program,
  most: number = Infinity,
): Declaration[] {
  const root = rootOf(from);
  const paths = program.project.cached(`${registry}:${name} in ${root}`, () => {
    const all = program.filesRegistering(registry, name);
    const own = all.filter((path) => rootOf(path) === root);
    return own.length > 0 ? own : all;
  });
  return paths.length > 0 ? program.registeredAs(registry, name, paths.slice(0, most)) : [];
}

const rootOf = (path: string): string => /^(.*?\/)??(app|config|db|lib|spec|test)\//.exec(path)?.[1] ?? "";

/** Registers a value that has no declaration. It is read back with `heldBy`. */
export function registerValue(code: Code, registry: string, name: string, value: Expr): void {
  const holder = new Declaration("", "variable", Space.any);
  holder.value = named("", value);
  register(code, registry, name, local(holder));
}

export const heldBy = (holder: Declaration): Expr => holder.value?.of ?? UNKNOWN;

/** A member of a class's instances, in a form that `Program` can be asked about. */
export function memberIn(type: Declaration, name: string, space: number = Space.function): Expr {
  const member = new Expr("member", instanceOf(local(type)), name, space);
  for (let part: Expr | undefined = member; part; part = part.of) part.file = type.file;
  return member;
}

export function methodIn(type: Declaration | undefined, name: string, program: Program): Declaration | undefined {
  const method = type && program.definitionOf(memberIn(type, name));
  return method?.key ? method : undefined;
}

export function descendsFrom(type: Declaration, base: RegExp, program: Program): boolean {
  const bases = program.once(`rails bases ${type.file} ${type.key}`, () => program.libraryTypesOf(local(type)));
  return bases.some((name) => base.test(name));
}

/** Of the classes that a variable may have, an instance of the one that it is named after. */
export function namedAfter(variable: string, types: Declaration[]): Expr | undefined {
  const [type, other] = types.filter(
    ({ name }) => classKey(name).replace(/.*\//, "") === classKey(variable.replace("@", "")),
  );
  return type && !other ? instanceOf(local(type)) : undefined;
}

export type Question =
  "association" | "assigned" | "local" | "helper" | "factory" | "fixture" | "argument" | "receiver";

/** A value that `supply` gives, from the name, the asking file's path, and anything more. */
export function asked(question: Question, name: string, path: string, ...more: Expr[]): Expr {
  return supplied("rails", ...[question, name, path].map((word) => plainText(UNKNOWN, word)), ...more);
}

/** Makes every mention of `target` one of `value`. */
export function become(target: Expr, value: Expr): void {
  Object.assign(target, value);
}

export const copyOf = (expr: Expr): Expr => Object.assign(new Expr(expr.op), expr);

/** Lets a call give `value` as well as what its method does. */
export function alsoGives(site: Site, value: Expr): void {
  const call = site.expr;
  site.expr = copyOf(call);
  become(call, anyOf([site.expr, value]));
}

/** The call that `alsoGives` has wrapped, or else the expression itself. */
export function writtenAs(value: Expr): Expr {
  return value.op === "union" && value.args[1]?.op === "supplied" ? value.args[0]! : value;
}

export function anyOf(values: Expr[]): Expr {
  return values.length > 1 ? compound("union", undefined, values) : (values[0] ?? UNKNOWN);
}

/** The entries at the end of a call, or in a hash. */
export function optionOf(holder: Expr | undefined, key: string): Expr | undefined {
  return holder?.args.find(({ op, name }) => op === "named" && name === key)?.of;
}

export const isSymbol = (value: Expr | undefined): boolean => value?.op === "text" && value.of?.op === "unknown";

/** Whether a call is written without a receiver. */
export const isBare = (call: Expr): boolean => call.op === "call" && /^(module|implicit)$/.test(call.of!.op);
