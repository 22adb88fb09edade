/** Runs frameworks' rules, and answers what they ask through the resolver. */

import { local, registered } from "../facts/expr.ts";
import { type Declaration, Expr, Space, UNKNOWN, WHOLE } from "../facts/facts.ts";
import type { Framework, ImplicitUse, Program, WantedMember } from "../facts/framework.ts";
import { ANY_NAME, registeredKey } from "../facts/keys.ts";
import type { RoutingFact } from "../facts/routing.ts";
import { frameworksOf } from "../languages/frameworks.ts";
import { isTestOrSupport } from "../languages/purposes.ts";
import { exportOf, exportsOf } from "./exports.ts";
import { entryOf, functionOf, inCall, itemsOf, originOf, textOf, truthOf } from "./literals.ts";
import { ancestry } from "./members.ts";
import { moduleMeanings, registrations } from "./modules.ts";
import { Resolver } from "./resolver.ts";
import { RouteMatcher } from "./routing/matcher.ts";
import { routesOf } from "./routing/table.ts";
import type { Unit } from "./units.ts";
import { alternatives, declarationsIn, NO_ENV, type Value } from "./values.ts";

const programs = new WeakMap<Resolver, Program>();

export function implicitUses(r: Resolver, unit: Unit): ImplicitUse[] {
  return inUse(r, unit).flatMap((framework) => {
    r.startSite();
    return framework.link && framework.concerns(unit) ? framework.link(unit, programOf(r)) : [];
  });
}

/** A test's own little server is none of the project's routes. */
export function routingOf(r: Resolver, unit: Unit): RoutingFact[] {
  const facts = inUse(r, unit).flatMap((framework) =>
    framework.routing && framework.concerns(unit) ? framework.routing(unit, programOf(r)) : [],
  );
  for (const { role, owner, line, expr } of unit.code.sites)
    if (role === "request") facts.push({ type: "request", owner, line, method: expr.name, url: expr.of!.name });
  const isTest = facts.length > 0 && isTestOrSupport(unit.path, r.units.languageOf(unit));
  return isTest ? outgoing(unit, facts) : facts;
}

/** A test's requests, but for those that a handler in the test itself answers. */
function outgoing({ id, path }: Unit, facts: RoutingFact[]): RoutingFact[] {
  const serving = facts.filter((fact) => fact.type !== "request");
  const own = new RouteMatcher(
    routesOf([{ id, path, facts: serving }]).filter(({ handler }) => (handler?.file ?? id) === id),
  );
  return facts.filter(
    (fact) => fact.type === "request" && !(fact.url && own.matching(fact.url, fact.method).routes.length > 0),
  );
}

/** What the framework that marked a value says that it holds. */
export function suppliedBy(r: Resolver, request: Expr): Expr | undefined {
  const framework = inUse(r, r.unit(request)).find(({ name }) => name === request.name);
  return placedIn(request.file, framework ? framework.supply?.(request, programOf(r)) : request.of);
}

/** The member that a framework adds to a class which declares none by that name. */
export function addedMember(r: Resolver, wanted: WantedMember): Declaration | undefined {
  const { type, name, space, isStatic } = wanted;
  for (const framework of inUse(r, r.unit(type))) {
    if (!framework.addedMember) continue;
    const question = `${framework.name} ${type.file} ${type.key} ${name} ${space} ${isStatic}`;
    const member = r.addedMember(type, question, () => framework.addedMember!(wanted, programOf(r)));
    if (!member) continue;
    member.file ||= type.file;
    for (const parameter of member.parameters) parameter.file ||= member.file;
    for (const part of [member, ...member.parameters]) placedIn(member.file, part.type ?? part.value);
    return member;
  }
  return undefined;
}

/** What a framework says that a call of a library's function gives. */
export function frameworkResult(r: Resolver, name: string, call: Expr): Expr | undefined {
  for (const framework of call.file > 0 ? inUse(r, r.unit(call)) : []) {
    const result = framework.resultOf?.(name, call, programOf(r));
    if (result) return placedIn(call.file, result);
  }
  return undefined;
}

/** What a rule has built belongs to no file yet, and a name means nothing without one. */
function placedIn(file: number, expr: Expr | undefined): Expr | undefined {
  if (expr?.file !== 0 || expr === UNKNOWN) return expr;
  expr.file = file;
  for (const part of [expr.of, ...expr.args]) placedIn(file, part);
  return expr;
}

/** The frameworks of a file's family that the project uses. */
function inUse(r: Resolver, { linking }: Unit): Framework[] {
  let used = r.frameworksInUse.get(linking.family);
  if (!used) {
    used = r.units.cached(`frameworks of ${linking.family}`, () =>
      frameworksOf(linking).filter(({ name }) => r.units.usesFramework(name)),
    );
    r.frameworksInUse.set(linking.family, used);
  }
  return used;
}

function programOf(r: Resolver): Program {
  let program = programs.get(r);
  if (program) return program;
  const { units } = r;
  const project = units.project(units.current.linking);
  const computed = new Map<string, unknown>();
  program = {
    project,
    libraryName(expr) {
      const [meaning, other] = r.meanings(expr);
      return meaning?.kind === "external" && !other ? meaning.name || undefined : undefined;
    },
    possibleNames(expr) {
      const name = r.meanings(expr).find((meaning) => meaning.kind === "external")?.name;
      if (!name || name.includes(".")) return name ? [name] : [];
      const opened = r.unit(expr).code.opened.map((source) => r.evaluate(source));
      return opened.flatMap((source) => (source.kind === "external" ? `${source.name}.${name}` : []));
    },
    libraryTypesOf: (value) =>
      instancesOf(r, value).flatMap((type) => {
        if (type.kind === "instance") return ancestry(r, type.declaration).externalBases.filter(Boolean);
        return type.kind === "external" && type.name ? type.name : [];
      }),
    classOf(value) {
      const [type, other] = instancesOf(r, value).filter(({ kind }) => kind === "instance");
      return type?.kind === "instance" && !other && type.declaration.file > 0 ? type.declaration : undefined;
    },
    classesOf: (value) => [
      ...new Set(
        instancesOf(r, value).flatMap((type) =>
          type.kind === "instance" && type.declaration.file > 0 ? type.declaration : [],
        ),
      ),
    ],
    definitionOf(expr) {
      const named = r.evaluate(expr);
      const value = named.kind === "module" ? r.moduleValue(named) : named;
      const type = value.kind === "type" ? r.concrete(value.of) : undefined;
      const found =
        value.kind === "function" ? value.overloads[0] : type?.kind === "instance" ? type.declaration : undefined;
      return found?.key ? found : (holderOf(r, expr) ?? found);
    },
    holderOf: (expr) => holderOf(r, expr),
    filesRegistering: (registry, name) =>
      units.publishing(registeredKey(registered(registry, name).name)).map(({ path }) => path),
    registeredAs: (registry, name, paths) =>
      declarationsIn(r.bind(registrations(r, registered(registry, name).name, paths), NO_ENV, Space.any)),
    textOf: (expr, otherwise) => textOf(r, expr, otherwise),
    originOf: (expr) => originOf(r, expr),
    functionOf: (expr) => functionOf(r, expr),
    inCall: (call, callee, expr) => inCall(r, call, callee, expr),
    itemsOf: (expr) => itemsOf(r, expr),
    truthOf: (expr) => truthOf(r, expr),
    entryOf: (holder, key) => entryOf(r, holder, key),
    pathOf: (declaration) => r.unit(declaration).path,
    exportsOf: (path) => exportsOf(r, units.at(path), new Map(), new Set()),
    exportOf: (path, name) => exportOf(r, units.at(path), name, new Set()),
    lineageOf: (type) =>
      ancestry(r, type).types.flatMap(({ declaration }) => (declaration.file > 0 ? declaration : [])),
    membersOf: (type) =>
      ancestry(r, type).types.flatMap(({ declaration }) => {
        units.note(declaration.file, ANY_NAME);
        return r.unit(declaration).membersOf(declaration);
      }),
    moduleNamed(module, from) {
      const target = units.current.linking.resolveImport({ module, name: "", style: "", line: 0 }, from, project);
      return target && "files" in target ? target.files[0] : undefined;
    },
    declaredIn: (library, name) => local(units.library(units.current.linking, library)!.named(name)[0]!),
    // This resolver would answer from memory, and so hide lookups.
    shared: (key, compute) => units.shared(`framework ${key}`, () => compute(programOf(new Resolver(units)))),
    once<T>(key: string, compute: () => T): T {
      if (!computed.has(key)) computed.set(key, compute());
      return computed.get(key) as T;
    },
  };
  programs.set(r, withFreshSteps(r, program));
  return programs.get(r)!;
}

/** The limit on the resolver's steps is for one question, and a file's rules ask thousands. */
function withFreshSteps(r: Resolver, program: Program): Program {
  const answers = program as unknown as Record<string, (first: unknown, second: unknown, third: unknown) => unknown>;
  for (const name in answers) {
    const answer = answers[name];
    if (typeof answer !== "function") continue;
    answers[name] = (first, second, third) => {
      r.startQuestion();
      if (first instanceof Expr) placedIn(r.units.current.id, first);
      return answer(first, second, third);
    };
  }
  return program;
}

function instancesOf(r: Resolver, expr: Expr): Value[] {
  const instances: Value[] = [];
  for (const value of alternatives(r.evaluate(expr)))
    instances.push(...alternatives(r.concrete(value.kind === "type" ? value.of : value)));
  return instances;
}

/** Of several assignments, the last. */
function holderOf(r: Resolver, expr: Expr): Declaration | undefined {
  const [named] = r.meanings(expr);
  const [meaning] = named?.kind === "module" ? moduleMeanings(r, named, WHOLE, Space.any) : [named];
  return meaning?.kind === "declared" ? meaning.declarations.findLast(({ form }) => form === "variable") : undefined;
}
