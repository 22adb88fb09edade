/** What the resolver knows about a value or a type, in terms of the project's declarations. */
import type { Declaration } from "../facts/facts.ts";
import type { Resolution } from "../facts/linking.ts";
import type { Unit } from "./units.ts";

/** What type parameters stand for. A class as a key stands for the receiver of its methods. */
export type Env = ReadonlyMap<Declaration, Value>;
export const NO_ENV: Env = new Map();

export interface Instance {
  kind: "instance";
  declaration: Declaration;
  env: Env;
}

export interface Module {
  kind: "module";
  target: Extract<Resolution, { files: string[] }>;
  /** The importer, which decides what can be seen. */
  from: Unit;
}

/** Something that the project is not seen to declare. */
export interface External {
  kind: "external";
  /** As much of its dotted name as is known. */
  name: string;
  /**
   * Absent for a library's module, or a path into one. An `object` is the library's, though its fields may not be.
   * An `unresolved` name is declared and imported nowhere. What a library only hands on is `unknown`.
   */
  origin?: "object" | "unresolved" | "unknown" | undefined;
  /** Its type arguments, or the project's objects that it was made from. */
  args?: Value[] | undefined;
}

/** `inferred` says that it was worked out from a value, and not declared. */
export type Value = { inferred?: boolean } & (
  | { kind: "unknown" }
  | External
  | Module
  | Instance
  | { kind: "function"; overloads: Declaration[]; env: Env }
  /** An instance of a type parameter, or the receiver of a class's methods. */
  | { kind: "parameter"; declaration: Declaration }
  /** That receiver, seen as its bases. */
  | { kind: "super"; declaration: Declaration; skip?: number; isStatic?: boolean }
  /** A tuple whose items are `named` has their names as `keys`. */
  | { kind: "union" | "tuple"; items: Value[]; keys?: string[] }
  /** A type, whose instances are `of`. `declaration` is the class or alias that takes its type arguments. */
  | { kind: "type"; of: Value; declaration?: Declaration }
);

/** What a name or a member access refers to, before its value is asked for. */
export interface Declared {
  kind: "declared";
  declarations: Declaration[];
  env: Env;
  inferred?: boolean;
}

export type Meaning = Declared | Value;

export const NOTHING: Value = { kind: "unknown" };
export const EXTERNAL: Value = { kind: "external", name: "" };
/** A member of a library's type, about whose value nothing is known. */
export const HANDED_ON: Value = { kind: "external", name: "", origin: "unknown" };

const MAX_ALTERNATIVES = 12;
const MAX_DEPTH = 8;

export function instance(declaration: Declaration, env: Env = NO_ENV): Instance {
  return { kind: "instance", declaration, env };
}

/** The last part of a dotted name or a path. */
export function simpleName(name: string): string {
  let start = name.length;
  while (start > 0 && !".:/\\".includes(name[start - 1]!)) start--;
  return name.slice(start);
}

export function anyOf(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]!;
  const items: Value[] = [];
  let hasLostAny = false;
  const add = (item: Value): void => {
    const same = items.find((other) => alike(item, other));
    if (!same && item.kind !== "unknown") items.push(item);
    else
      hasLostAny ||= item.kind === "unknown" || (item.kind === "external" && !isSameExternal(item, same as External));
  };
  for (let i = 0; i < values.length && items.length < MAX_ALTERNATIVES; i++) {
    const value = values[i]!;
    if (value.kind !== "union") add(value);
    else for (const item of alternatives(value)) if (items.length < MAX_ALTERNATIVES) add(item);
  }
  // A library's value must not speak for the alternatives that were dropped beside it.
  const at = hasLostAny ? items.findIndex(({ kind }) => kind === "external") : -1;
  if (at >= 0) items[at] = { ...(items[at] as External), origin: "unknown" };
  return items.length > 1 ? { kind: "union", items } : (items[0] ?? NOTHING);
}

function isSameExternal(other: External, kept: External): boolean {
  return other.name === kept.name && other.origin === kept.origin && other.args === kept.args;
}

export function alternatives(value: Value): readonly Value[] {
  if (value.kind !== "union") return [value];
  return value.inferred ? value.items.map((item) => inferredIf(item, true)) : value.items;
}

function alike(a: Value, b: Value): boolean {
  if (a.kind === "external") return b.kind === "external";
  if (a.kind === "instance")
    return b.kind === "instance" && a.declaration === b.declaration && (a.env === b.env || a.env.size === 0);
  return a === b || (a.kind === "parameter" && b.kind === "parameter" && a.declaration === b.declaration);
}

export function inferredIf<T extends Meaning>(meaning: T, inferred: boolean | undefined): T {
  return inferred && !meaning.inferred && meaning.kind !== "unknown" ? { ...meaning, inferred } : meaning;
}

export function substitute(value: Value, env: Env, depth = 0): Value {
  if (env.size === 0) return value;
  if (depth > MAX_DEPTH) return NOTHING;
  switch (value.kind) {
    case "parameter":
      return inferredIf(env.get(value.declaration) ?? value, value.inferred);
    case "instance":
      // An anonymous type may mention any type parameter around it; a named one, only its own.
      if (value.declaration.name && value.env.size === 0) return value;
      return { ...value, env: compose(value.env, env, !value.declaration.name, depth) };
    case "function":
      return { ...value, env: compose(value.env, env, true, depth) };
    case "union":
      return inferredIf(anyOf(value.items.map((item) => substitute(item, env, depth + 1))), value.inferred);
    case "tuple":
      return { ...value, items: value.items.map((item) => substitute(item, env, depth + 1)) };
    case "external":
      return value.args ? { ...value, args: value.args.map((item) => substitute(item, env, depth + 1)) } : value;
    case "type":
      return { ...value, of: substitute(value.of, env, depth + 1) };
    default:
      return value;
  }
}

function compose(inner: Env, outer: Env, captures: boolean, depth: number): Env {
  if (inner.size === 0) return outer;
  const env = new Map(captures ? outer : NO_ENV);
  // Each captured environment can hold more of them, so their depth is charged heavily.
  for (const [parameter, value] of inner) env.set(parameter, substitute(value, outer, depth + (captures ? 3 : 1)));
  return env;
}

export function extend(env: Env, parameters: readonly Declaration[], values: readonly Value[]): Env {
  const extended = new Map(env);
  parameters.forEach((parameter, i) => {
    if (values[i]) extended.set(parameter, values[i]);
  });
  return extended;
}

export function declarationsIn(meanings: Meaning[]): Declaration[] {
  return meanings.flatMap((meaning) => (meaning.kind === "declared" ? meaning.declarations : []));
}
