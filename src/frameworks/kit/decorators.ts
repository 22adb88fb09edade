/** Reading decorators that are calls on a value, such as `@router.get("/")`, and the classes that a file derives. */
import { local } from "../../facts/expr.ts";
import { type Code, type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { calleeOf, callsIn } from "./calls.ts";

export interface Decoration {
  /** A call, or a bare name. */
  mark: Expr;
  /** What the mark names or calls. */
  callee: Expr;
  target: Declaration;
  line: number;
}

/** Several rules ask in turn. */
let last: { code: Code; decorations: Decoration[] } | undefined;

/** Those of nested functions are found only in a file that is kept whole. */
export function decorationsIn(file: CodeFile): readonly Decoration[] {
  if (last?.code !== file.code) last = { code: file.code, decorations: findDecorations(file) };
  return last.decorations;
}

function findDecorations(file: CodeFile): Decoration[] {
  const { code } = file;
  const decorated = new Set(code.declarations.filter(({ annotations }) => annotations.length > 0));
  for (const { within } of code.sites) if (within?.annotations.length) decorated.add(within);
  const lines = new Map([...decorated].flatMap(({ annotations }) => annotations).map((mark) => [mark, 0]));
  for (const { expr, line } of lines.size > 0 ? callsIn(file) : []) if (lines.has(expr)) lines.set(expr, line);
  return [...decorated].flatMap((target) =>
    target.annotations.map((mark) => {
      const isCall = mark.op === "call";
      return { mark, callee: isCall ? calleeOf(mark) : mark, target, line: (isCall && lines.get(mark)) || target.line };
    }),
  );
}

/**
 * Whether a file calls one of `methods`, calls a method of a member by such a name, or has a decorator like
 * `@router.get(...)`. It runs for every file of the family.
 */
export function mayAddRoutes({ code: { sites } }: CodeFile, methods: ReadonlySet<string>): boolean {
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i]!;
    const callee = site.role === "call" ? site.expr.of : undefined;
    if (callee?.op !== "member") continue;
    const { name } = callee;
    if (methods.has(name === "update" ? callee.of!.name : name)) return true;
    if (site.within?.annotations.length && VERBS.has(name) && site.within.annotations.includes(site.expr)) return true;
  }
  return false;
}

const VERBS = new Set(["get", "post", "put", "patch", "delete", "head", "options"]);

/** Whether one of the project's classes derives from a library's class whose full name matches. */
export function derivesFrom(type: Declaration, bases: RegExp, program: Program): boolean {
  return type.bases.length > 0 && program.libraryTypesOf(local(type)).some((name) => bases.test(name));
}

/** The member that a class declares or inherits under a name. */
export function memberNamed(type: Declaration | undefined, name: string, program: Program): Declaration | undefined {
  return type && program.membersOf(type).find((member) => member.name === name);
}

/** A class's methods, without those that it overrides. */
export function methodsOf(type: Declaration, program: Program): Declaration[] {
  const named = Map.groupBy(program.membersOf(type), ({ name }) => name);
  return [...named.values()].flatMap(([first]) =>
    first!.form === "function" && !first!.is(Flag.private) ? first! : [],
  );
}
