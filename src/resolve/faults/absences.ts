/**
 * Tells "this type or module has no such member" from "I cannot see what this is". Both make no edge.
 *
 * A member is absent only if everything that could hold it is the project's own, and has been read whole. Absences are
 * not stored: they are worked out for the files that a question concerns.
 *
 * @module
 */
import { spelledName } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag, type Site, WHOLE } from "../../facts/facts.ts";
import { entryOf } from "../literals.ts";
import { ancestry } from "../members.ts";
import type { Resolver } from "../resolver.ts";
import type { Unit } from "../units.ts";
import { alternatives, HANDED_ON, type Module, type Value } from "../values.ts";
import { answersAny, doubtAbout, namedBy, sourceOf } from "./lacks.ts";

export interface Absence {
  name: string;
  /** The type that lacks it, or the module's files. */
  from: Declaration | string[];
}

export function absenceAt(r: Resolver, site: Site): Absence | undefined {
  const access = accessOf(r, namedBy(site), site.role === "import");
  const from = access && lacking(r, access.receiver, access.name, site);
  return from && !r.wasCutShort ? { name: access.name, from } : undefined;
}

/** The module that an import takes the default export of, if it has none. The resolver gives the whole module then. */
export function lackingDefault(r: Resolver, site: Site): string | undefined {
  const { expr, role } = site;
  const name = r.units.current.linking.defaultExport;
  if (role !== "import" || expr.op !== "member" || expr.name !== name) return undefined;
  const module = r.evaluate(expr.of);
  return module.kind === "module" && isWholeModule(r, module, name) ? module.target.files[0] : undefined;
}

/** The object literal that a member is read from, through nothing but constants without a declared type. */
export function literalOf(r: Resolver, named: Expr): Declaration | undefined {
  const { op, of } = sourceOf(named);
  if (op !== "member" || !r.units.current.linking.openObjects) return undefined;
  const holder = r.evaluate(of);
  if (holder.kind !== "instance" || !holder.declaration.is(Flag.object) || holder.declaration.value?.op !== "list")
    return undefined;
  const isConstant = (step: Expr | undefined): boolean => {
    if (!step || !/^(local|member)$/.test(step.op)) return false;
    const [meaning] = r.meanings(step);
    if (meaning?.kind !== "declared") return meaning?.kind === "module";
    const [{ form, type, value, container, flags, key }] = meaning.declarations as [Declaration];
    if (form !== "variable" || type || flags & Flag.reassigned || value?.op !== "local") return false;
    // A parameter's default says nothing of what it is given.
    return container ? container.is(Flag.object) && isConstant(step.of) : key !== 0;
  };
  return isConstant(of) ? holder.declaration : undefined;
}

/** The same, if it is certain to have no such key. */
export function literalLacking(r: Resolver, named: Expr): Declaration | undefined {
  const literal = literalOf(r, named);
  const { name } = sourceOf(named);
  if (!literal || r.units.current.linking.closed?.everywhere?.test(name)) return undefined;
  return entryOf(r, literal.value, name) || r.unit(literal).code.isIncomplete ? undefined : literal;
}

/** What a name that leads nowhere was looked for in. */
function accessOf(r: Resolver, expr: Expr, isPath: boolean): { receiver: Value; name: string } | undefined {
  if (expr.op !== "member" && expr.op !== "module") return undefined;
  // A type hands on to a library's base whatever it lacks.
  const isHandedOn = expr.op === "member" && r.evaluate(expr.of).kind !== "module";
  if (r.meanings(expr).some((meaning) => !isHandedOn || meaning !== HANDED_ON)) return undefined;
  const earlierStep = isPath && expr.op === "member" && accessOf(r, expr.of!, true);
  if (earlierStep) return earlierStep;
  if (expr.op === "member") return { receiver: r.evaluate(expr.of), name: expr.name };
  const from = r.unit(expr);
  const target = r.units.resolveImport(from, expr.importNumber);
  if (!target || "package" in target || target.members?.length !== 1) return undefined;
  return { receiver: { kind: "module", target, from }, name: target.members[0]! };
}

function lacking(r: Resolver, receiver: Value, name: string, { role }: Site): Absence["from"] | undefined {
  const { closed, openObjects, unwrapping } = r.units.current.linking;
  if (!closed || closed.everywhere?.test(name)) return undefined;
  if (receiver.kind === "module") return isWholeModule(r, receiver, name) ? receiver.target.files : undefined;
  const subject = receiver.kind === "type" ? receiver.of : receiver;
  if (!closed.types || receiver.inferred || closed.supplied?.test(name)) return undefined;
  // Only a method can be added by C#'s extensions, and nothing is added to a type itself.
  const mayBeAdded = !closed.platform || (receiver.kind !== "type" && (role === "call" || !unwrapping));
  if (mayBeAdded && mayBeImportedExtension(r, name)) return undefined;
  const type = subject.kind === "parameter" && subject.declaration.form === "class" ? r.concrete(subject) : subject;
  if (type.kind !== "instance" || type.declaration.file < 0) return undefined;
  // Where objects are open, code elsewhere adds fields, and a subclass or a mixin's host adds to `self`.
  const isOpen =
    openObjects && ![r.units.current, r.unit(type.declaration)].every(({ path }) => closed.typed?.test(path));
  if (isOpen && (role !== "call" || subject.kind === "parameter" || type.declaration.is(Flag.interface)))
    return undefined;
  return isWholeType(r, type.declaration, name) ? type.declaration : undefined;
}

/** A library adds a member to any type of a file that imports it. */
export function mayBeImportedExtension(r: Resolver, name: string): boolean {
  const unit = r.units.current;
  const { platform, supplied } = unit.linking.closed ?? {};
  if (platform) return supplied?.test(name) === true || importsLibrary(r, unit, platform);
  if (!unit.linking.importedExtensions) return false;
  if (!unit.linking.closed?.types) return true;
  return (
    unit.named(name).length > 0 ||
    unit.code.imports.some(({ module, style }) => style === "*" || module.endsWith(`.${name}`))
  );
}

/** By itself, or through a file of the project that passes its imports on. */
function importsLibrary(r: Resolver, unit: Unit, platform: RegExp): boolean {
  return r.guarded(unit, false, () =>
    unit.code.imports.some(({ module }, index) => {
      const target = r.units.resolveImport(unit, index);
      if (!target || "package" in target) return !platform.test(module);
      return (target.holders ?? target.files).some((path) => {
        const other = r.units.at(path);
        const passesOn =
          other &&
          (target.holders ||
            other.code.reexported.length > 0 ||
            (unit.code.opened.length > 0 && unit.linking.closed?.macros));
        return passesOn && importsLibrary(r, other, platform);
      });
    }),
  );
}

/** Whether an annotation is known to generate nothing. */
export function isInert(r: Resolver, mark: Expr): boolean {
  const name = spelledName(mark);
  if (name === "derive") return mark.args.every((derived) => isInert(r, derived));
  return r.units.current.linking.closed?.inertAnnotations?.test(name) === true;
}

function isWholeType(r: Resolver, type: Declaration, name: string): boolean {
  if (doubtAbout(r, type, name)) return false;
  return ancestry(r, type).types.every(({ declaration }) => {
    if (declaration.file < 0) return true;
    // An annotation may generate members, and a literal's data is not among the facts.
    if (
      !declaration.name ||
      !declaration.annotations.every((mark) => isInert(r, mark)) ||
      declaration.is(Flag.object | Flag.partial)
    )
      return false;
    const unit = r.unit(declaration);
    const mayAnswer = (member: Declaration): boolean =>
      member.name === name || (member.annotations.length > 0 && member.form === "variable");
    return !unit.code.isIncomplete && !unit.membersOf(declaration).some(mayAnswer);
  });
}

function isWholeModule(r: Resolver, { target }: Module, name: string): boolean {
  const paths = target.holders ?? target.files;
  return (
    paths.length > 0 &&
    paths.every((path) => {
      const unit = r.units.at(path);
      const closed = unit?.linking.closed;
      if (!unit || !closed?.modules?.test(path) || unit.code.isIncomplete) return false;
      // A name that is there and leads nowhere is an import that failed.
      if ([name, WHOLE].some((one) => unit.named(one).some((own) => own.is(Flag.exported))) || answersAny(unit))
        return false;
      // What a macro derives is named after its subject, and an inner module sees what the outer one has opened.
      const mayDerive = (own: Declaration): boolean =>
        name.toLowerCase().includes(own.name.toLowerCase()) && !own.annotations.every((mark) => isInert(r, mark));
      if (closed.macros && (unit.code.opened.length > 0 || unit.code.declarations.some(mayDerive))) return false;
      return r.guarded(unit, true, () =>
        unit.code.reexported
          .flatMap((expr) => alternatives(r.evaluate(expr)))
          .every((source) => source.kind === "module" && isWholeModule(r, source, name)),
      );
    })
  );
}
