/** Turns one file's imports and sites into edges. */
import { unapplied } from "../facts/expr.ts";
import { type Declaration, type Expr, Flag, type Role, type Site, Space } from "../facts/facts.ts";
import { guessKeys } from "../facts/keys.ts";
import type { Edge, ImportRow, Links } from "../facts/links.ts";
import { hasRival, inSameBuild, isStandIn } from "./builds.ts";
import { applicableCallee, heldAround, meansLibrary } from "./callees.ts";
import { canConstruct } from "./calls.ts";
import { mayReachProject } from "./doubts.ts";
import { labelsOf } from "./labels.ts";
import { ancestry, basesOf, memberMeanings, membersIn } from "./members.ts";
import { calledBare, chooseOverloads, positional } from "./overloads.ts";
import { implicitUses, routingOf } from "./program.ts";
import { Resolver } from "./resolver.ts";
import type { Unit, Units } from "./units.ts";
import { alternatives, type Meaning, NO_ENV, type Value } from "./values.ts";

/** A package of fewer files gets a row for each. */
const MANY_IMPORTED = 3;

interface Referent {
  declaration: Declaration;
  role: Role;
  inferred: boolean | undefined;
}

export function linkFile(units: Units, unit: Unit): Links {
  const r = new Resolver(units);
  const imports = importRows(units, unit);
  const edges: Edge[] = [];
  const add = (edge: Edge): void => {
    // A repeat stands on the same line, so among the last few.
    for (let i = edges.length - 1, stop = Math.max(0, i - 32); i >= stop && edges[i]!.line === edge.line; i--) {
      const { owner, file, key, role } = edges[i]!;
      if (key === edge.key && file === edge.file && role === edge.role && owner === edge.owner) return;
    }
    edges.push(edge);
  };

  for (const site of unit.code.sites) {
    const { line, owner } = site;
    const { referents, guess } = referentsAt(r, site);
    for (const { declaration, role, inferred = false } of referents) {
      const { file, key } = declaration;
      if (file < 0 || key === 0) continue;
      add({ owner, line, file, key, role, inferred });
      const isType = declaration.form === "class" && declaration.is(Flag.exported);
      if (
        unit.linking.implicitImports &&
        isType &&
        file !== unit.id &&
        !imports.some(({ target }) => target === file)
      ) {
        imports.push({ line, module: declaration.name, target: file, state: "implied" });
      }
    }
    if (guess)
      for (const key of guessKeys(guess, unit.linking))
        add({ owner, line, file: 0, key, role: "call", inferred: false });
  }
  for (const { owner, line, target, role } of implicitUses(r, unit)) {
    if (target.file > 0 && target.key !== 0)
      add({ owner, line, file: target.file, key: target.key, role, inferred: true });
  }
  const routing = routingOf(r, unit);
  return { imports, edges, routing, lookups: [...units.lookups] };
}

/** `guess` is the name under which a call is also kept, if it may run something that is not among its referents. */
export function referentsAt(r: Resolver, site: Site): { referents: Referent[]; guess: string } {
  r.startSite(site.build);
  const callee = site.role === "call" ? runBy(r, site.expr) : undefined;
  if (callee && meansLibrary(r, callee, site.expr)) return { referents: [], guess: callee.name };
  const held = callee && heldAround(r, callee, site);
  if (held) {
    const referents =
      held.length > 0
        ? calledValue(r, { kind: "function", overloads: held, env: NO_ENV, inferred: true }, site.expr)
        : [];
    return { referents, guess: held.length > 0 ? "" : callee.name };
  }
  const all = callee ? r.meanings(callee).flatMap((meaning) => calledBy(r, meaning, site.expr)) : useTargets(r, site);
  const referents = r.units.current.linking.inOrdinaryBuild
    ? inSameBuild(r, all, ({ declaration }) => declaration).filter(({ declaration }) => !isStandIn(r, declaration))
    : all;
  // The variants of other builds can still be found by name.
  const isOpen = callee && (referents.length < all.length || hasOtherBuilds(r, site.expr) || isInDoubt(r, callee, all));
  return { referents, guess: isOpen ? calledName(r, callee) : "" };
}

function hasOtherBuilds(r: Resolver, call: Expr): boolean {
  if (!r.units.current.linking.inOrdinaryBuild) return false;
  if (r.rivals.size > 0 && hasRival(r, calledName(r, calleeOf(call)))) return true;
  return r
    .meanings(calleeOf(call))
    .some(
      (meaning) =>
        meaning.kind === "declared" &&
        inSameBuild(r, meaning.declarations, (declaration) => declaration).length < meaning.declarations.length,
    );
}

function importRows(units: Units, unit: Unit): ImportRow[] {
  return unit.code.imports.flatMap(({ module, line }, index): ImportRow[] => {
    if (line === 0) return [];
    const target = units.resolveImport(unit, index);
    if (!target) return [{ line, module, state: "unresolved" }];
    if ("package" in target) return [{ line, module, package: target.package, state: "resolved" }];
    if (target.isWholeScope && target.files.length >= MANY_IMPORTED && target.scope !== unit.scope) {
      const set = units.importSet(target.scope!, target.files);
      return [{ line, module, target: set.files[0], set, state: "resolved" }];
    }
    const ids = target.files.flatMap((path) => units.idOf(path) ?? []).filter((id) => id !== unit.id);
    return (ids.length > 0 ? ids : [undefined]).map((id) => ({ line, module, target: id, state: "resolved" }));
  });
}

function calleeOf(call: Expr, callee: Expr = call.of!): Expr {
  return unapplied(callee);
}

function calledName(r: Resolver, callee: Expr): string {
  if (callee.op === "registered") return "";
  if (callee.op !== "local") return callee.name;
  // An import, or a variable that was taken from a member, stands for the name that it was taken by.
  const { form, name, type, value } = callee.declarations[0]!;
  const source = form === "alias" ? type : value;
  if (source?.op === "member" && source.name !== r.unit(callee).linking.defaultExport) return source.name;
  return form === "alias" ? name : "";
}

function useTargets(r: Resolver, { expr, role }: Site): Referent[] {
  if (role === "overrides") return overridden(r, expr.declarations[0]!);
  const targets: Referent[] = [];
  for (const meaning of r.meanings(expr)) {
    if (meaning.kind !== "declared") continue;
    const { inferred } = meaning;
    const declarations = inSameBuild(r, meaning.declarations, (declaration) => declaration);
    const called = role === "use" ? calledBare(r, expr, declarations) : undefined;
    if (called) {
      targets.push({ declaration: called, role: "call", inferred });
      continue;
    }
    for (let i = 0; i < declarations.length; i++) {
      const declaration = declarations[i]!;
      if (declaration.key && !repeatsEarlier(declarations, i)) targets.push({ declaration, role, inferred });
    }
  }
  return targets;
}

/** Overloads, accessors and repeated assignments are one thing to a reader. */
function repeatsEarlier(declarations: Declaration[], position: number): boolean {
  const { form, file } = declarations[position]!;
  for (let i = 0; i < position; i++) {
    const other = declarations[i]!;
    if (other.key && other.form === form && (other.file === file || other.container)) return true;
  }
  return false;
}

/** What a call runs: its callee, or the function in `f.call(...)`. */
function runBy(r: Resolver, call: Expr): Expr {
  const callee = calleeOf(call, applicableCallee(r, call));
  const isIndirect =
    callee.op === "member" &&
    r.unit(call).linking.functionMembers?.calling.includes(callee.name) &&
    r.evaluate(callee.of).kind === "function";
  return isIndirect ? callee.of! : callee;
}

/** Whether a call may run something of the project's that is not among its targets. */
function isInDoubt(r: Resolver, callee: Expr, targets: Referent[]): boolean {
  const meanings = r.meanings(callee);
  if (meanings.length === 0) return true;
  if (meanings.every(({ kind }) => kind !== "external") && targets.some(({ role }) => role === "call")) return false;
  if (callee.op === "member") return mayReachProject(r, callee);
  const value = r.valueOfAll(meanings);
  // A name that nothing declares may be inherited, or a global that another script defines.
  if (value.kind === "external")
    return callee.op !== "local" || value.origin === "unknown" || value.origin === "unresolved";
  return callee.op === "local" && value.kind !== "type";
}

function calledBy(r: Resolver, meaning: Meaning, call: Expr): Referent[] {
  if (meaning.kind !== "declared") return calledValue(r, meaning, call);
  const { declarations, env, inferred } = meaning;
  const overloads = declarations.filter((item) => item.form === "function" && !item.is(Flag.getter));
  if (overloads.length > 0) return calledValue(r, { kind: "function", overloads, env, inferred }, call);

  const value = r.valueOf(meaning);
  const contained = calledValue(r, value, call).filter(({ declaration }) => declaration.key);
  const holder = declarations.find(({ key, form }) => key && form !== "class");
  if (!holder) return contained;
  // A variable is what is called, unless it is known which function it holds.
  const isCalled =
    contained.length === 0 &&
    (value.kind !== "external" || holder.type !== undefined) &&
    (holder.form === "variable" || r.unit(holder).linking.inheritedOverloads === true);
  return [...contained, { declaration: holder, role: isCalled ? "call" : "use", inferred }];
}

function calledValue(r: Resolver, callee: Value, call: Expr): Referent[] {
  return alternatives(callee).flatMap((item): Referent[] => {
    const { inferred } = item;
    const calls = (declaration: Declaration): Referent => ({ declaration, role: "call", inferred });
    switch (item.kind) {
      case "function":
        return chooseOverloads(r, item, call).map(calls);
      case "type":
        return alternatives(r.concrete(item.of)).flatMap((type): Referent[] => {
          if (type.kind !== "instance" || !canConstruct(r, type, call)) return [];
          const isConversion = r.unit(call).linking.conversions;
          return [
            { declaration: type.declaration, role: isConversion ? "use" : "call", inferred: inferred || type.inferred },
          ];
        });
      case "external": {
        // An extension may give a library's type further constructors.
        const added =
          r.unit(call).linking.labels && item.origin !== "unknown"
            ? memberMeanings(r, item, "init", Space.function)
            : [];
        return added.flatMap((meaning) => (meaning.kind === "declared" ? calledBy(r, meaning, call) : []));
      }
      case "super": {
        const base = basesOf(r, item.declaration).find(
          (type) => type.kind === "instance" && !type.declaration.is(Flag.interface),
        );
        return base?.kind === "instance" ? [calls(base.declaration)] : [];
      }
      case "module":
        return r.guarded(item, [], () => calledValue(r, r.moduleValue(item), call));
      default:
        return [];
    }
  });
}

/** The inherited methods that a method replaces: the nearest on each path up. */
function overridden(r: Resolver, method: Declaration): Referent[] {
  const { container } = method;
  const owner =
    container!.form === "extension"
      ? r.typed(container!.type)
      : { kind: "instance" as const, declaration: container!, env: NO_ENV };
  const { inheritedOverloads, labels, closed } = r.unit(method).linking;
  const bases = container!.form === "extension" ? container!.bases.map((base) => r.typed(base)) : [];
  // Where an implementation names its trait, the type's other traits are none of its business.
  if (container!.form === "extension" && closed?.duties) bases.push(r.typed(container!.value));
  else if (owner.kind === "instance") bases.push(...basesOf(r, owner.declaration));
  return bases.flatMap((base): Referent[] => {
    for (const { declaration } of base.kind === "instance" ? ancestry(r, base.declaration).types : []) {
      const found = membersIn(r, declaration, method.name, Space.value).filter(
        (other) =>
          other.key &&
          other !== method &&
          other.is(Flag.static) === method.is(Flag.static) &&
          !other.is(Flag.private) &&
          (!labels || labelsOf(other) === labelsOf(method)) &&
          (!inheritedOverloads || positional(other).length === positional(method).length),
      );
      const best = found.find((other) => spelledAlike(other, method)) ?? found[0];
      if (best) return [{ declaration: best, role: "overrides", inferred: false }];
    }
    return [];
  });
}

function spelledAlike(a: Declaration, b: Declaration): boolean {
  const spelled = ({ type }: Declaration): string => (type?.op === "apply" ? type.of : type)?.name ?? "";
  return a.parameters.map(spelled).join() === b.parameters.map(spelled).join();
}
