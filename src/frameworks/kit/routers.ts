/**
 * Follows routers through variables, fields, arguments and results, for frameworks whose routers are values.
 *
 * Each of those places has an id. A file says only what flows into the places that it fills, and the route table joins
 * the files' parts. So no rule looks into another file's statements. The file must be `isKeptWhole`.
 *
 * @module
 */
import { local } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { Mount, Router, RouterId, RoutingFact } from "../../facts/routing.ts";
import { calleeOf, callsIn, nameOf, receiverOf } from "./calls.ts";
import { callsPerRow } from "./tables.ts";

type Prefixes = Pick<Mount, "prefix" | "namePrefix">;

/** How one framework makes routers. Both are asked about calls in any file. */
export interface RouterRules {
  /** If the call makes a new router: its own prefixes. */
  creates(call: Expr): Omit<Router, "type" | "id"> | undefined;
  /**
   * If the call gives the router `of` back: or with `group` one below it, or with `above` one that it is mounted in. Only
   * for `above` must it check that `of` may be a router.
   */
  derives?(
    call: Expr,
    isRouter: (value: Expr) => boolean,
  ): { of: Expr; group?: Prefixes; above?: Prefixes } | undefined;
  /** The full names of the library's types that are routers. */
  types: RegExp;
  /** An extension method takes its receiver as a first parameter, which its twin on the extended type leaves out. */
  passesReceiver?: boolean;
  /** A router that is passed to an interface's method reaches the methods of that name. */
  followsInterfaces?: boolean;
}

/** `possible` is a parameter or a field whose type is not known. What is added to it counts only if a router is passed in. */
export type Certainty = "certain" | "possible";

export class Routers {
  readonly facts: RoutingFact[] = [];
  readonly #file: CodeFile;
  readonly #program: Program;
  readonly #rules: RouterRules;
  /** Numbers for the places that have no name, which every framework in the file shares. */
  readonly #numbers: Map<Expr | Declaration, number>;
  /** The calls and holders whose facts have been given. */
  readonly #told = new Set<Expr | Declaration>();
  readonly #followed = new Set<Expr>();
  readonly #certainties = new Map<Expr, Certainty | undefined>();
  /** The file's own parameters, each with its function. */
  readonly #parameters = new Map<Declaration, Declaration>();
  /** The calls that are made inside functions. */
  readonly #repeatable: Set<Expr>;
  /** What the file's variables and functions are given, beside their first value. */
  readonly #flows = new Map<Declaration, Expr[]>();

  constructor(file: CodeFile, program: Program, rules: RouterRules) {
    this.#file = file;
    this.#program = program;
    this.#rules = rules;
    this.#numbers = program.once("router numbers", () => new Map());
    const functions = new Set([...file.code.declarations, ...file.code.sites.flatMap(({ within }) => within ?? [])]);
    for (const owner of functions)
      if (!this.#isTwin(owner)) for (const parameter of owner.parameters) this.#parameters.set(parameter, owner);
    this.#repeatable = new Set(callsIn(file).flatMap(({ expr, within }) => (within ? expr : [])));
    const flows = file.code.flows ?? [];
    for (let i = 0; i < flows.length; i += 2) {
      const holder = this.#holderOf(flows[i]!);
      if (holder) (this.#flows.get(holder) ?? this.#flows.set(holder, []).get(holder)!).push(flows[i + 1]!);
    }
    for (const declaration of [...functions, ...this.#flows.keys()]) this.#fill(declaration);
    if (rules.followsInterfaces) for (const method of functions) this.#implement(method);
    for (const { expr } of callsIn(file)) this.#pass(expr);
  }

  certaintyOf(value: Expr | undefined): Certainty | undefined {
    if (!value || value.op === "text" || value.op === "truth" || value.op === "unknown") return undefined;
    if (!this.#certainties.has(value)) {
      this.#certainties.set(value, undefined);
      this.#certainties.set(value, this.#judge(value));
    }
    return this.#certainties.get(value);
  }

  /** For a value in this file. The id of one that is no router has no routes, so mounting it does no harm. */
  idOf(value: Expr): RouterId {
    if (passesOn(value)) return this.idOf(value.of!);
    if (value.op === "union") return this.#anyOf(value);
    if (value.op !== "call" && value.op !== "new") return this.#heldBy(value);
    const id = this.placeOf(value);
    if (!this.#isUntold(value)) return id;
    const [created, derived] = [this.#rules.creates(value), this.#derived(value)];
    if (created) this.facts.push({ type: "router", id, isFresh: this.#repeatable.has(value), ...created });
    else if (derived?.group) {
      for (const call of callsPerRow(value, this.#file, this.#program))
        this.mount(this.idOf(derived.of), id, (call === value ? derived : this.#derived(call))?.group);
    } else if (derived?.above) this.mount(id, this.idOf(derived.of), derived.above);
    else if (derived) this.#unite(id, this.idOf(derived.of));
    else {
      const callee = this.#program.definitionOf(calleeOf(value));
      if (callee) this.facts.push({ type: "same", ids: [id, this.placeOf(callee)], isCall: true });
      // Where its type is not known, a chain may still start from a router.
      const chained = callee?.key ? undefined : this.#rules.derives?.(value, () => false);
      if (chained && !chained.group) this.#unite(id, this.idOf(chained.of));
    }
    return id;
  }

  /** A variable, a function's result or a call. Those that other files can name are known by that name. */
  placeOf(holder: Declaration | Expr): RouterId {
    if ("form" in holder) {
      const owner = this.#parameters.get(holder);
      if (owner) return this.parameterOf(owner, owner.parameters.indexOf(holder));
      this.#fill(holder);
      const name =
        holder.key ||
        ((holder.container || holder.is(Flag.exported)) &&
          `${holder.container?.key || spelling(holder.container && holder.value)}.${holder.name}`);
      if (name) return `${this.#program.pathOf(holder)}#${name}`;
    }
    if (!this.#numbers.has(holder)) this.#numbers.set(holder, this.#numbers.size);
    return `${this.#file.path}@${this.#numbers.get(holder)}`;
  }

  parameterOf(owner: Declaration, position: number): RouterId {
    return `${this.placeOf(owner)}(${position})`;
  }

  /** The router that a callback is given first. */
  givenTo(callback: Expr | undefined): RouterId | undefined {
    const runs = callback && this.#program.definitionOf(callback);
    return runs?.form === "function" ? this.parameterOf(runs, receiversOf(runs)) : undefined;
  }

  mount(parent: RouterId, child: RouterId, how: Omit<Mount, "type" | "parent" | "child"> = {}): void {
    this.facts.push({ type: "mount", parent, child, ...how });
  }

  #unite(a: RouterId, b: RouterId): void {
    if (a !== b) this.facts.push({ type: "same", ids: [a, b] });
  }

  #derived(call: Expr): ReturnType<NonNullable<RouterRules["derives"]>> {
    const derived = this.#rules.derives?.(call, (value) => this.certaintyOf(value) === "certain");
    return derived && (derived.above || this.certaintyOf(derived.of)) ? derived : undefined;
  }

  #judge(value: Expr): Certainty | undefined {
    const program = this.#program;
    if (passesOn(value)) return this.certaintyOf(value.of);
    if (value.op === "union" && value.args.some((one) => this.certaintyOf(one) === "certain")) return "certain";
    if (value.op === "instance" && program.libraryTypesOf(value).some((type) => this.#rules.types.test(type)))
      return "certain";
    const isCall = value.op === "call" || value.op === "new";
    if (isCall && this.#rules.creates(value)) return "certain";
    const derived = isCall ? this.#derived(value) : undefined;
    if (derived) return derived.above ? "certain" : this.certaintyOf(derived.of);
    const holder = isCall ? program.definitionOf(calleeOf(value)) : program.holderOf(value);
    if (!holder || (holder.form !== "variable") !== isCall) return undefined;
    const types = program.libraryTypesOf(value);
    if (types.some((type) => this.#rules.types.test(type))) return "certain";
    if (holder.form === "class") return undefined;
    const held = this.certaintyOf(holder.value);
    // A field that starts empty may be given a router by any file.
    const isEmpty = holder.form === "variable" && !holder.type && (holder.value ?? UNKNOWN) === UNKNOWN;
    if (isEmpty && holder.container && !holder.container.is(Flag.object)) return "possible";
    if (held || !this.#parameters.has(holder) || holder.is(Flag.receiver)) return held;
    const type = program.classOf(value);
    return (type ? type.is(Flag.interface) : !holder.type) ? "possible" : undefined;
  }

  /** The branches of a condition. A name that has two readings is one too. */
  #anyOf(union: Expr): RouterId {
    const branches = union.args.filter((one) => this.certaintyOf(one) === "certain");
    if (branches.length === 0 || this.#program.holderOf(union)) return this.#heldBy(union);
    const id = this.placeOf(union);
    if (this.#isUntold(union)) for (const branch of branches) this.#unite(id, this.idOf(branch));
    return id;
  }

  /** A variable may hold another framework's router, or one from a function whose result is not known. */
  #heldBy(name: Expr): RouterId {
    const holder = this.#program.holderOf(name);
    const id = this.placeOf(holder ?? name);
    const value = holder && this.#program.pathOf(holder) === this.#file.path ? holder.value : undefined;
    const isOpen = value && (value.op === "call" || passesOn(value)) && !this.certaintyOf(value);
    if (isOpen && !this.#followed.has(value)) {
      this.#followed.add(value);
      this.#unite(id, this.idOf(value));
    }
    return id;
  }

  #holderOf(target: Expr): Declaration | undefined {
    const own = target.op === "local" ? target.declarations[0] : undefined;
    return own?.form === "function" ? own : this.#program.holderOf(target);
  }

  /** What one of this file's variables holds, or one of its functions returns. */
  #fill(holder: Declaration): void {
    if (holder.form === "class" || !this.#isUntold(holder)) return;
    const first = holder.value && this.#program.pathOf(holder) === this.#file.path ? [holder.value] : [];
    for (const value of [...first, ...(this.#flows.get(holder) ?? [])]) {
      if (this.certaintyOf(value)) this.#unite(this.placeOf(holder), this.idOf(value));
    }
  }

  #implement(method: Declaration): void {
    for (const [at, parameter] of method.container ? method.parameters.entries() : []) {
      if (parameter.is(Flag.receiver) || this.certaintyOf(local(parameter)) !== "certain") continue;
      this.mount(`${method.name}(${at - receiversOf(method)})`, this.parameterOf(method, at), { isFallback: true });
    }
  }

  #isTwin({ container }: Declaration): boolean {
    return this.#rules.passesReceiver === true && container?.form === "extension";
  }

  #isUntold(item: Expr | Declaration): boolean {
    return !this.#told.has(item) && Boolean(this.#told.add(item));
  }

  /** What a function adds to a router that it is given, it adds to that router. */
  #pass(call: Expr): void {
    if (call.args.length === 0 && !this.#rules.passesReceiver) return;
    // Most calls are of a library, which spares judging their arguments.
    const callee = this.#program.definitionOf(calleeOf(call));
    if (!callee) return;
    const given = call.args.map((arg) => this.certaintyOf(arg));
    const receiver = this.#rules.passesReceiver && this.certaintyOf(receiverOf(call)) && receiverOf(call);
    if (!receiver && !given.some(Boolean)) return;
    const runs = callee.form === "class" ? this.#program.membersOf(callee).find((m) => m.is(Flag.constructor)) : callee;
    if (runs?.form !== "function") return;
    if (receiver && this.#isTwin(runs)) this.mount(this.idOf(receiver), this.parameterOf(runs, 0));
    const skipped = this.#isTwin(runs) ? 1 : receiversOf(runs);
    for (const [at, arg] of call.args.entries()) {
      const position = arg.op === "named" ? runs.parameters.findIndex(({ name }) => name === arg.name) : at + skipped;
      if (!given[at] || position < 0) continue;
      const isOpen = this.#rules.followsInterfaces && runs.is(Flag.abstract);
      this.mount(this.idOf(arg), isOpen ? `${runs.name}(${at})` : this.parameterOf(runs, position));
    }
  }
}

/** Tells apart the fields of objects that have no symbol, as the rows of a table have none. */
function spelling(value: Expr | undefined, depth = 0): string {
  if (!value || depth > 3) return "";
  const parts = [value.of, ...value.args].map((part) => spelling(part, depth + 1));
  return `${value.op === "module" ? value.importNumber : nameOf(value)}(${parts})`;
}

function receiversOf({ parameters }: Declaration): number {
  return Number(parameters[0]?.is(Flag.receiver) ?? false);
}

/** The first of a call's several results is taken for the router, as is what Rust's `?` gives. */
function passesOn({ op, of, name, position }: Expr): boolean {
  if (op === "member") return name === "__Ok__";
  return op === "await" || op === "named" || (op === "index" && position === 0 && of!.op === "call");
}
