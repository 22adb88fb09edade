/** Reads the names, chains and callables that PHP's frameworks are built from. */
import { nearestFirst } from "../../base/folders.ts";
import { instanceOf, local, memberOf } from "../../facts/expr.ts";
import { type Code, type Declaration, type Expr, Flag, Space } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { Endpoint, EntryPoint } from "../../facts/routing.ts";
import { symbolAt } from "./calls.ts";

export function shortName(full: string): string {
  return full.slice(full.lastIndexOf("\\") + 1);
}

/** The full name of a class that the file's own `code` spells, or empty. */
export function spelledClass(expr: Expr | undefined, code: Code): string {
  const request = expr?.op === "module" ? code.imports[expr.importNumber] : undefined;
  return request?.style === "class" ? request.module : "";
}

/** A member of an expression from some file's facts, about which `Program` can be asked. */
export function askedMember(of: Expr, name: string, space: number = Space.variable): Expr {
  return Object.assign(memberOf(of, name, space), { file: of.file });
}

/** A class's own or inherited method. */
export function methodOf(type: Declaration | undefined, name: string, program: Program): Declaration | undefined {
  if (!type) return undefined;
  const subject = Object.assign(instanceOf(local(type)), { file: type.file });
  const found = program.functionOf(askedMember(subject, name, Space.function));
  return found?.key && found.name.toLowerCase() === name.toLowerCase() ? found : undefined;
}

/** The frameworks' own bases, which have no actions. */
const PLAIN_BASE = /(Routing\\Controller|\\AbstractController|(Authorizes|Validates)Requests|DispatchesJobs)$/;

export type Action = Pick<Endpoint, "handler" | "isLookedUp" | "isUnserved" | "signatures">;

/** The method of a controller that a route names. */
export function actionOf(
  type: Declaration | undefined,
  name: string,
  program: Program,
  signaturesOf: (action: Declaration, program: Program) => Action["signatures"],
): Action {
  const method = methodOf(type, name, program);
  const handler = symbolAt(method);
  if (handler) return { handler, isLookedUp: true, signatures: signaturesOf(method!, program) };
  const isOpen =
    type &&
    (methodOf(type, "__call", program) || program.libraryTypesOf(local(type)).some((base) => !PLAIN_BASE.test(base)));
  return { handler, isLookedUp: true, isUnserved: !isOpen };
}

/** The classes whose full name is or ends with `written`, nearest first. Each is in a file of its own name. */
export function classesNamed(written: string, from: string, program: Program): Declaration[] {
  const tail = `\\${written.replace(/^\\/, "")}`;
  return nearestFirst(program.project.named(`${shortName(written)}.php`), from).flatMap((path) =>
    [...program.exportsOf(path).values()].filter(({ form, name }) => form === "class" && `\\${name}`.endsWith(tail)),
  );
}

/** Each names a library's base or a path, what the framework calls such a class, and the methods that it runs. */
export type Hooks = readonly (readonly [baseOrPath: RegExp, kind: string, methods: RegExp])[];

/** The public and protected methods of a file's classes that the framework runs. */
export function hookedMethods({ path, code }: CodeFile, program: Program, hooks: Hooks): EntryPoint[] {
  const methods = code.declarations.filter(
    (one) => one.form === "function" && one.container && one.visibility !== "private" && !one.is(Flag.constructor),
  );
  return [...Map.groupBy(methods, ({ container }) => container!)].flatMap(([type, own]) => {
    const signs = [`/${path}`, ...program.libraryTypesOf(local(type))];
    const fitting = hooks.filter(([sign]) => signs.some((text) => sign.test(text)));
    return own.flatMap((method) => entryAt(method, fitting.find(([, , names]) => names.test(method.name))?.[1]));
  });
}

export function entryAt(declaration: Declaration | undefined, kind: string | undefined): EntryPoint[] {
  const target = symbolAt(declaration);
  return target && kind ? [{ type: "entry", target, kind }] : [];
}

/** The types that a function's first parameter may have. */
export function firstParameterTypes({ parameters: [first] }: Declaration): Expr[] {
  return first?.type?.op === "union" ? first.type.args : first?.type ? [first.type] : [];
}

export function isInTests({ path }: CodeFile): boolean {
  return /(^|\/)tests?\/|Test\.php$/i.test(path);
}
