/**
 * Evaluates the expressions in facts: what a name refers to, and what is known of its value.
 *
 * One resolver serves every language, and one instance serves one file. Nothing that it works out is kept for the
 * next file, because where it cuts a cycle depends on where it began, and links must not depend on their order.
 *
 * @module
 */

import { isLiteral } from "../facts/expr.ts";
import { Build, buildOf, type Declaration, type Expr, Flag, LIBRARY_ONLY, Space, WHOLE } from "../facts/facts.ts";
import type { Framework } from "../facts/framework.ts";
import { accessorMeanings } from "./accessors.ts";
import { behindStandIns, importedInSameBuild } from "./builds.ts";
import {
  callResult,
  expectedArgument,
  expectedParameter,
  expectedResult,
  guardedType,
  resultOfCalling,
} from "./calls.ts";
import { implementation } from "./implementations.ts";
import { type Ancestry, ancestry, genericsOf, memberMeanings } from "./members.ts";
import { freeMeanings, importMeanings, moduleMeanings, registeredMeanings } from "./modules.ts";
import { namesLibraryType, openExtensionMeanings } from "./open-extensions.ts";
import { calledBare } from "./overloads.ts";
import { suppliedBy } from "./program.ts";
import { awaitedValue, elementValue, indexedValue } from "./protocols.ts";
import type { Unit, Units } from "./units.ts";
import {
  alternatives,
  anyOf,
  type Declared,
  type Env,
  extend,
  inferredIf,
  instance,
  type Meaning,
  NO_ENV,
  NOTHING,
  substitute,
  type Value,
} from "./values.ts";

const MAX_DEPTH = 150;
/** The evaluations that one site may start, so that no tangle of types can stall linking. */
const STEPS_PER_SITE = 20_000;

export class Resolver {
  readonly units: Units;
  readonly ancestries: Map<Declaration, Ancestry> = new Map();
  /** Whether any file extends a type of this name. */
  readonly extended: Map<string, boolean> = new Map();
  /** By family. Every call of a library's function asks. */
  readonly frameworksInUse: Map<string, Framework[]> = new Map();
  /** The members that extensions add to a type, by the question. */
  readonly extensions: Map<string, Declaration[]> = new Map();
  /** What the imports that only other builds have would give. */
  readonly rivals: Map<Declaration, Meaning[]> = new Map();
  /** Which builds compile the current site. */
  build: Build = Build.ordinary;
  /** What each call runs, where that need not be what it names first. */
  readonly callees: Map<Expr, Expr> = new Map();
  readonly #values = new Map<Expr | Declaration, Value>();
  readonly #meanings = new Map<Expr, Meaning[]>();
  readonly #literals = new Map<Expr, Expr | null>();
  readonly #added = new Map<string, Declaration | undefined>();
  readonly #active = new Set<unknown>();
  #asker: Unit | undefined;
  #depth = 0;
  #steps = 0;
  #cuts = 0;

  constructor(units: Units) {
    this.units = units;
  }

  unit({ file }: Declaration | Expr): Unit {
    return this.units.get(file)!;
  }

  /** The file that spells the member being looked up, which decides what is in sight. */
  get asker(): Unit {
    return this.#asker ?? this.units.current;
  }

  startSite(build: Build = Build.ordinary): void {
    this.build = this.units.current.isOrdinary ? build : Build.foreign;
    this.#steps = 0;
  }

  /** The same for a framework's question, unless it is asked while a site is being evaluated. */
  startQuestion(): void {
    if (this.#depth === 0) this.startSite();
  }

  /** Whether the current site ran into a limit, so that "nothing found" proves nothing. */
  get wasCutShort(): boolean {
    return this.#steps > STEPS_PER_SITE;
  }

  /** Runs `body`, unless it is already running for `token`. */
  guarded<T>(token: unknown, otherwise: T, body: () => T): T {
    if (this.#active.has(token) || this.#depth > MAX_DEPTH || ++this.#steps > STEPS_PER_SITE) {
      this.#cuts++;
      return otherwise;
    }
    this.#active.add(token);
    this.#depth++;
    const result = body();
    this.#depth--;
    this.#active.delete(token);
    return result;
  }

  /** The same where only depth ends a cycle, as for an expression that may be being evaluated. */
  nested<T>(otherwise: T, body: () => T): T {
    if (this.#depth > MAX_DEPTH || ++this.#steps > STEPS_PER_SITE) {
      this.#cuts++;
      return otherwise;
    }
    this.#depth++;
    const result = body();
    this.#depth--;
    return result;
  }

  /** Finds the literal behind an expression once, unless a cycle cuts the search short. */
  folded(expr: Expr, fold: () => Expr | undefined): Expr | undefined {
    const known = this.#literals.get(expr);
    if (known !== undefined) return known ?? undefined;
    const cuts = this.#cuts;
    const literal = this.nested(undefined, fold);
    if (cuts === this.#cuts) this.#literals.set(expr, literal ?? null);
    return literal;
  }

  /** Asks a framework for a member of `type` once, unless a cycle cuts the answer short or no key tells the type apart. */
  addedMember(type: Declaration, question: string, ask: () => Declaration | undefined): Declaration | undefined {
    if (this.#added.has(question)) return this.#added.get(question);
    const cuts = this.#cuts;
    const member = this.guarded(question, undefined, ask);
    if (type.key !== 0 && cuts === this.#cuts) this.#added.set(question, member);
    return member;
  }

  /** What an expression names, through any imports and aliases. Empty if nothing is known. */
  meanings(expr: Expr, space: number = Space.any): Meaning[] {
    const isPlain = space === Space.any;
    let meanings = isPlain ? this.#meanings.get(expr) : undefined;
    if (!meanings) {
      const cuts = this.#cuts;
      meanings = this.#lookUp(expr, space);
      if (isPlain && (meanings.length > 0 || cuts === this.#cuts)) this.#meanings.set(expr, meanings);
    }
    return meanings;
  }

  evaluate(expr: Expr | undefined): Value {
    if (!expr || expr.op === "unknown") return NOTHING;
    if (isLiteral(expr)) return this.evaluate(expr.of);
    return this.#values.get(expr) ?? this.#remember(expr, () => this.#compute(expr));
  }

  /** An instance of the type that an expression spells. */
  typed(type: Expr | undefined): Value {
    return this.instantiate(this.evaluate(type));
  }

  instantiate(type: Value): Value {
    switch (type.kind) {
      case "type":
        return inferredIf(type.of, type.inferred);
      case "union":
        return anyOf(alternatives(type).map((item) => this.instantiate(item)));
      case "tuple":
        return { ...type, items: type.items.map((item) => this.instantiate(item)) };
      case "module":
        return this.guarded(type.target, NOTHING, () => this.instantiate(this.moduleValue(type)));
      case "parameter":
        return NOTHING;
      case "external":
        if (this.units.current.linking.anyType?.test(type.name)) return { ...type, origin: "unknown" };
        return type.origin ? type : { ...type, origin: "object" };
      default:
        return type;
    }
  }

  /** What a module stands for when it is used as a value itself. */
  moduleValue(module: Value & { kind: "module" }): Value {
    return this.valueOfAll(moduleMeanings(this, module, WHOLE, Space.any));
  }

  /** A type parameter's bound, or the class of a receiver. */
  concrete(value: Value): Value {
    if (value.kind !== "parameter") return value;
    const { declaration } = value;
    if (declaration.form !== "typeParameter") return inferredIf(instance(declaration), value.inferred);
    const bound = (): Value =>
      anyOf(alternatives(this.typed(declaration.type ?? declaration.value)).map((item) => this.concrete(item)));
    return inferredIf(this.guarded(declaration, NOTHING, bound), value.inferred);
  }

  /** Follows the aliases among declarations. */
  bind(declarations: Declaration[], env: Env, space: number, inferred?: boolean): Meaning[] {
    if (declarations.length === 0) return [];
    if (!declarations.some(({ form }) => form === "alias")) return [{ kind: "declared", declarations, env, inferred }];
    if (declarations.length > 1 && declarations.some((item) => item.form === "alias" && buildOf(item))) {
      return importedInSameBuild(this, declarations, (twin) => this.bind([twin], env, space, inferred));
    }
    const aliased = declarations
      .filter(({ form }) => form === "alias")
      .flatMap((alias) => this.guarded(alias, [], () => (alias.type ? this.meanings(alias.type, space) : [])))
      .map((meaning) => inferredIf(meaning, inferred));
    return [
      ...this.bind(
        declarations.filter(({ form }) => form !== "alias"),
        env,
        space,
        inferred,
      ),
      ...aliased,
    ];
  }

  valueOfAll(meanings: Meaning[]): Value {
    const only = meanings.length === 1 ? meanings[0] : undefined;
    if (only) return only.kind === "declared" ? this.valueOf(only) : only;
    return anyOf(meanings.map((meaning) => (meaning.kind === "declared" ? this.valueOf(meaning) : meaning)));
  }

  valueOf({ declarations, env, inferred }: Declared): Value {
    const first = declarations[0]!;
    if (declarations.length === 1 && first.form !== "function") {
      return inferredIf(substitute(this.#declared(first), env), inferred);
    }
    const overloads = declarations.filter((item) => item.form === "function" && !item.is(Flag.getter));
    // A declared type holds for every assignment, and a getter comes before its setter.
    const declared = declarations.find((item) => (item.form === "variable" && item.type) || item.is(Flag.getter));
    const others = declared ? [declared] : declarations.filter((item) => item.form !== "function");
    const values = others.map((item) => substitute(this.#declared(item), env));
    if (overloads.length > 0) values.unshift({ kind: "function", overloads, env });
    return inferredIf(anyOf(values), inferred);
  }

  /** The type of a variable, or of what a function returns. */
  typeOrResult(declaration: Declaration): Value {
    return declaration.type ? this.typed(declaration.type) : inferredIf(this.evaluate(declaration.value), true);
  }

  applied(subject: Value, args: Value[]): Value {
    if (subject.kind === "union") return anyOf(alternatives(subject).map((item) => this.applied(item, args)));
    if (subject.kind === "function") {
      return {
        ...subject,
        env: subject.overloads.reduce((env, { generics }) => extend(env, generics, args), subject.env),
      };
    }
    if (subject.kind === "external") return { ...subject, args };
    if (subject.kind !== "type" || !subject.declaration) return subject;
    const env = extend(NO_ENV, genericsOf(this, subject.declaration), args);
    const of = subject.declaration.form === "class" ? instance(subject.declaration, env) : substitute(subject.of, env);
    return { ...subject, of };
  }

  /** A result that a cut cycle left unknown may be known when it is asked for from elsewhere. */
  #remember(key: Expr | Declaration, compute: () => Value): Value {
    const cuts = this.#cuts;
    const value = this.guarded(key, NOTHING, compute);
    if (value.kind !== "unknown" || cuts === this.#cuts || this.#depth === 0) this.#values.set(key, value);
    return value;
  }

  #declared(declaration: Declaration): Value {
    switch (declaration.form) {
      case "class":
        return declaration.is(Flag.object)
          ? instance(declaration)
          : { kind: "type", of: instance(declaration), declaration };
      case "typeParameter":
        return { kind: "type", of: { kind: "parameter", declaration } };
      case "typeAlias":
        return { kind: "type", of: this.typed(declaration.type), declaration };
      default:
        return this.typeOrResult(declaration);
    }
  }

  #lookUp(expr: Expr, wanted: number): Meaning[] {
    // An import serves every space, so the use decides which is meant.
    const space = expr.space & wanted || expr.space || wanted;
    switch (expr.op) {
      case "local": {
        const declarations = this.#noted(expr.declarations).filter((item) => !expr.space || item.space & space);
        const own = this.bind(declarations, NO_ENV, space);
        return declarations[0]?.is(Flag.foreign) ? [...own, ...behindStandIns(this, expr, space)] : own;
      }
      case "name":
        return freeMeanings(this, this.unit(expr), expr.name, space | (expr.space & ~Space.any), expr);
      case "implicit": {
        const outer = this.#beforeInherited(expr, wanted);
        if (outer) return outer;
        const found = this.#member(expr, this.#self(expr), space).filter(({ kind }) => kind !== "external");
        return found.length > 0 ? found : this.meanings(expr.of!, wanted);
      }
      case "member":
        if (expr.args.length > 0) {
          const own = implementation(this, expr, space);
          if (own) return own;
        }
        return this.#member(expr, this.#receiver(expr), space);
      case "registered": {
        const found = registeredMeanings(this, this.unit(expr), expr.name);
        return found.length > 0 || !expr.of ? found : this.meanings(expr.of);
      }
      case "module":
        return importMeanings(this, this.unit(expr), expr.importNumber, wanted);
      default: {
        const value = this.evaluate(expr);
        return value.kind === "unknown" ? [] : [value];
      }
    }
  }

  #beforeInherited(expr: Expr, wanted: number): Meaning[] | undefined {
    const unit = this.unit(expr);
    if (!unit.linking.inheritsLast) return undefined;
    if (this.units.named(unit, expr.name).some(({ container }) => container === expr.declarations[0])) return undefined;
    const outer = this.meanings(expr.of!, wanted);
    return outer.some(({ kind }) => kind !== "external") ? outer : undefined;
  }

  /** An optional stands for what it holds, except to its own members. */
  #receiver(member: Expr): Value {
    const value = this.evaluate(member.of);
    const unit = this.unit(member);
    const { optionals } = unit.linking;
    if (!optionals?.members.includes(member.name)) return value;
    const call = member.of!.op === "call" ? member.of : undefined;
    const [source] = this.meanings(call?.of ?? member.of!);
    if (source?.kind !== "declared") return value;
    const declared = source.declarations.filter(({ form }) => (form === "function") === (call !== undefined));
    if (!declared[0]?.is(Flag.optional)) return value;
    const optional = this.valueOfAll(freeMeanings(this, unit, optionals.type, Space.type | LIBRARY_ONLY));
    return this.instantiate(this.applied(optional, [value]));
  }

  #member(expr: Expr, receiver: Value, space: number): Meaning[] {
    const outer = this.#asker;
    this.#asker = expr.file > 0 ? this.unit(expr) : outer;
    const found = this.#unwrapped(expr, receiver) ?? memberMeanings(this, receiver, expr.name, space);
    const { accessorNames, commonMembers } = this.asker.linking;
    let added: Meaning[] | undefined;
    if ((accessorNames || commonMembers) && found.every(({ kind }) => kind === "external")) {
      if (accessorNames) added = accessorMeanings(this, receiver, expr.name, space);
      if (commonMembers && !added?.length && expr.op === "member" && !namesLibraryType(expr.of!, receiver))
        added = openExtensionMeanings(this, receiver, expr.name, space);
    }
    this.#asker = outer;
    return added?.length ? added : found;
  }

  #unwrapped({ op, name, of }: Expr, receiver: Value): Meaning[] | undefined {
    const { unwrapping } = this.asker.linking;
    if (op !== "member" || name !== unwrapping?.name) return undefined;
    const [holder] = this.meanings(of!);
    if (holder?.kind !== "declared" || !holder.declarations[0]!.is(Flag.nullable)) return undefined;
    const found = memberMeanings(this, receiver, unwrapping.standIn, Space.variable);
    return found[0]?.kind === "declared" ? found : undefined;
  }

  #compute(expr: Expr): Value {
    const { of, args } = expr;
    switch (expr.op) {
      case "call":
      case "new":
        return callResult(this, expr);
      case "named":
        return this.evaluate(of);
      case "spread":
        return NOTHING;
      case "supplied":
        return inferredIf(this.evaluate(suppliedBy(this, expr)), true);
      case "self":
        return this.#self(expr);
      case "super":
        return this.#super(expr);
      case "instance":
        return this.typed(of);
      case "typeof":
        return { kind: "type", of: this.evaluate(of) };
      case "apply":
        return this.applied(
          this.evaluate(of),
          args.map((arg) => this.typed(arg)),
        );
      case "element":
        return elementValue(this, this.evaluate(of));
      case "index":
        return indexedValue(this, this.evaluate(of), expr);
      case "await":
        return awaitedValue(this, this.evaluate(of));
      case "union":
        return anyOf(args.map((arg) => this.evaluate(arg)));
      case "tuple": {
        const items = args.map((arg) => this.evaluate(arg));
        return args[0]?.op === "named"
          ? { kind: "tuple", items, keys: args.map(({ name }) => name) }
          : { kind: "tuple", items };
      }
      case "argument":
        return expectedArgument(this, expr);
      case "parameter":
        return expectedParameter(this, this.evaluate(of), expr.position);
      case "result":
        return expectedResult(this, this.evaluate(of));
      case "narrow":
        return guardedType(this, this.evaluate(of), args[0]!);
      default: {
        const value = this.valueOfAll(this.meanings(expr));
        const called = value.kind === "function" && calledBare(this, expr, value.overloads);
        return called ? resultOfCalling(this, { ...value, overloads: [called] }) : value;
      }
    }
  }

  #super({ declarations, of, operand }: Expr): Value {
    const declaration = this.#noted(declarations)[0]!;
    if (!of) return { kind: "super", declaration, isStatic: operand === 1 };
    const past = this.typed(of);
    const { types } = ancestry(this, declaration);
    const skip = types.findIndex((type) => past.kind === "instance" && type.declaration === past.declaration) + 1;
    return skip > 0 ? { kind: "super", declaration, skip } : NOTHING;
  }

  #self(expr: Expr): Value {
    if (expr.args[0]) return this.evaluate(expr.args[0]);
    const declaration = this.#noted(expr.declarations)[0]!;
    if (declaration.form !== "extension") return { kind: "parameter", declaration };
    const receiver = this.typed(declaration.type);
    return receiver.kind === "unknown" && expr.op === "self" ? this.evaluate(expr.of) : receiver;
  }

  #noted(declarations: Declaration[]): Declaration[] {
    const { file, name } = declarations[0]!;
    this.units.note(file, name);
    return declarations;
  }
}
