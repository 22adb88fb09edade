/**
 * Remembers what the expressions in facts name and what is known of their values, and bounds the search for both.
 *
 * One resolver serves every language, and one instance serves one file. Nothing that it works out is kept for the
 * next file, because where it cuts a cycle depends on where it began, and links must not depend on their order.
 *
 * @module
 */

import { isLiteral } from "../facts/expr.ts";
import { Build, buildOf, type Declaration, type Expr, Flag, Space, WHOLE } from "../facts/facts.ts";
import type { Framework } from "../facts/framework.ts";
import { importedInSameBuild } from "./builds.ts";
import { computed } from "./evaluation.ts";
import { meaningsOf } from "./meanings.ts";
import { type Ancestry, genericsOf } from "./members.ts";
import { moduleMeanings } from "./modules.ts";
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
  /** See `asker`. */
  spelledIn: Unit | undefined;
  readonly #values = new Map<Expr | Declaration, Value>();
  readonly #meanings = new Map<Expr, Meaning[]>();
  readonly #literals = new Map<Expr, Expr | null>();
  readonly #added = new Map<string, Declaration | undefined>();
  readonly #active = new Set<unknown>();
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
    return this.spelledIn ?? this.units.current;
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
      meanings = meaningsOf(this, expr, space);
      if (isPlain && (meanings.length > 0 || cuts === this.#cuts)) this.#meanings.set(expr, meanings);
    }
    return meanings;
  }

  evaluate(expr: Expr | undefined): Value {
    if (!expr || expr.op === "unknown") return NOTHING;
    if (isLiteral(expr)) return this.evaluate(expr.of);
    return this.#values.get(expr) ?? this.#remember(expr, () => computed(this, expr));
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
}
