/** Says where a name that leads to nothing of the project's was looked for, and what could still supply it. */
import { unapplied } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag, type Site, Space } from "../../facts/facts.ts";
import { ancestry, basesOf, membersIn } from "../members.ts";
import { targetMeanings } from "../modules.ts";
import type { Resolver } from "../resolver.ts";
import type { Unit } from "../units.ts";
import { alternatives, type Meaning, type Module, type Value } from "../values.ts";

export interface Lack {
  name: string;
  sought: "member" | "export" | "name" | "registered" | "module";
  /** What stands in the way of a proof: the receiver is not known, a base is not seen, or anything may answer. */
  doubt?: "receiver" | "base" | "open" | undefined;
  /** The types that lack the member. */
  types?: Declaration[];
  isInferred?: boolean | undefined;
}

/** What a site names, without its call and its type arguments. */
export function namedBy({ expr }: Site): Expr {
  return unapplied(expr.op === "call" || expr.op === "new" ? expr.of! : expr);
}

/** The import or other expression that an alias stands for. */
export function sourceOf(expr: Expr): Expr {
  let source = expr;
  for (let steps = 0; steps < 8 && source.op === "local"; steps++) {
    const { form, type } = source.declarations[0]!;
    if (form !== "alias" || !type) break;
    source = type;
  }
  return source;
}

/** Undefined if it leads somewhere. */
export function lackOf(r: Resolver, named: Expr): Lack | undefined {
  if (r.meanings(named).some((meaning) => meaning.kind !== "external" && !isEmptyModule(meaning))) return undefined;
  const expr = sourceOf(named);
  const { name } = expr;
  switch (expr.op) {
    case "name":
      return { name, sought: "name", doubt: opensLibrary(r, r.unit(expr).code.opened) ? "open" : undefined };
    case "registered":
      return { name: name.slice(name.indexOf(":") + 1), sought: "registered" };
    case "member":
      return lackIn(r, r.evaluate(expr.of), name);
    case "implicit": {
      const [type] = expr.declarations;
      const own = expr.args[0]
        ? r.evaluate(expr.args[0])
        : type!.form === "extension"
          ? r.typed(type!.type)
          : undefined;
      return lackIn(r, own ?? { kind: "parameter", declaration: type! }, name);
    }
    case "module": {
      const from = r.unit(expr);
      const target = r.units.resolveImport(from, expr.importNumber);
      const { module, name: taken } = from.code.imports[expr.importNumber]!;
      if (!target || "package" in target || !target.members?.length) return { name: taken || module, sought: "module" };
      const holder = targetMeanings(r, { ...target, members: target.members.slice(0, -1) }, from, Space.any);
      return lackIn(r, r.valueOfAll(holder), target.members.at(-1)!);
    }
    default:
      return undefined;
  }
}

/** As for a tag that no component answers. */
function isEmptyModule(meaning: Meaning): boolean {
  return meaning.kind === "module" && meaning.target.files.length === 0 && Object.keys(meaning.target).length === 1;
}

function lackIn(r: Resolver, receiver: Value, name: string): Lack {
  if (receiver.kind === "module") return { name, sought: "export", doubt: isOpen(r, receiver) ? "open" : undefined };
  const all = alternatives(receiver).flatMap((item) => alternatives(r.concrete(item.kind === "type" ? item.of : item)));
  const types = all.flatMap((item) =>
    (item.kind === "instance" || item.kind === "super") && item.declaration.file > 0 ? item.declaration : [],
  );
  const doubtOf = (type: Declaration): Lack["doubt"] =>
    !alternatives(receiver).some(({ kind }) => kind === "type") && forwardsToLibrary(r, type)
      ? "open"
      : doubtAbout(r, type, name);
  const doubt = types.length === 0 ? "receiver" : types.map(doubtOf).find(Boolean);
  return { name, sought: "member", doubt, types, isInferred: receiver.inferred };
}

function forwardsToLibrary(r: Resolver, type: Declaration): boolean {
  const { delegate } = r.unit(type).linking;
  return (
    !!delegate && membersIn(r, type, delegate, Space.type).length > 0 && ancestry(r, type).externalBases.length > 0
  );
}

/** Why a type may have members that the facts do not show: any, or one called `member`. */
export function doubtAbout(r: Resolver, type: Declaration, member?: string): "base" | "open" | undefined {
  const { plain, finite, supplied } = r.unit(type).linking.closed ?? {};
  const known = member === undefined || supplied?.test(member) ? [plain] : [plain, finite];
  const isSeen = (base: Value): boolean =>
    base.kind === "instance" || (base.kind === "external" && known.some((names) => names?.test(base.name)));
  // A component's instance is never complete, but what is added to it from outside is not what it once declared.
  if (type.is(Flag.object) && type.is(Flag.incomplete)) return undefined;
  const all = ancestry(r, type)
    .types.map(({ declaration }) => declaration)
    .filter(({ file, name }) => file > 0 || !known[1]?.test(name));
  if (all.some((one) => answersAny(r.unit(one), one))) return "open";
  return all.every(
    (one) => one.file > 0 && !one.is(Flag.incomplete) && !isMerged(r, one) && basesOf(r, one).every(isSeen),
  )
    ? undefined
    : "base";
}

const catchers = new WeakMap<Unit, Set<Declaration | undefined>>();

/** Whether a type, or else the module, has a member that answers for any name. Every lost name asks. */
export function answersAny(unit: Unit, type?: Declaration): boolean {
  const { catchAll } = unit.linking.closed ?? {};
  if (!catchAll) return false;
  if (!catchers.has(unit)) {
    const all = unit.code.declarations.filter(
      (own) => (own.container || own.is(Flag.exported)) && catchAll.test(own.name),
    );
    catchers.set(unit, new Set(all.map(({ container }) => container)));
  }
  return catchers.get(unit)!.has(type);
}

/** A class and an interface of one name are one type. */
export function isMerged(r: Resolver, type: Declaration): boolean {
  const isTwin = (other: Declaration): boolean =>
    other.form === "class" &&
    other.container === type.container &&
    other.is(Flag.interface) !== type.is(Flag.interface);
  return r.unit(type).named(type.name).some(isTwin);
}

function opensLibrary(r: Resolver, wildcards: Expr[]): boolean {
  if (!r.units.current.linking.closed?.boundNames) return false;
  return wildcards.some((expr) => alternatives(r.evaluate(expr)).some(({ kind }) => /external|unknown/.test(kind)));
}

/** Whether a module passes on a library's names, or answers for any. */
function isOpen(r: Resolver, { target }: Module): boolean {
  return (target.holders ?? target.files).some((path) => {
    const unit = r.units.at(path);
    if (!unit) return false;
    if (answersAny(unit)) return true;
    return r.guarded(unit, false, () =>
      unit.code.reexported
        .flatMap((expr) => alternatives(r.evaluate(expr)))
        .some((source) => source.kind === "external" || (source.kind === "module" && isOpen(r, source))),
    );
  });
}
