/** Reads `config/routes.rb`, and the files that it draws. */

import { literalIn, tuple } from "../../facts/expr.ts";
import { type Declaration, type Expr, HOLE } from "../../facts/facts.ts";
import type { CodeFile, ImplicitUse, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type RoutingFact } from "../../facts/routing.ts";
import { callsIn, httpMethod, receiverOf, symbolAt, textsOf } from "../kit/calls.ts";
import { routePath } from "../kit/paths.ts";
import { writtenText } from "../kit/registrations.ts";
import { blockOf, outermostCalls } from "./blocks.ts";
import {
  classNamed,
  descendsFrom,
  heldBy,
  isBare,
  isSymbol,
  methodIn,
  optionOf,
  registeredNear,
  registerValue,
} from "./lookup.ts";
import { at, joined, nameIn, needsFormat, type Scope, scopeIn, TOP, textOption } from "./scopes.ts";
import { viewAt, viewFileAt } from "./views.ts";

export const ROUTES_FILE = /(?:^|\/)config\/routes(?:\/(.+))?\.rb$/;

const RESOURCE_ACTIONS = [
  ["index", "collection", "GET"],
  ["create", "collection", "POST"],
  ["new", "new", "GET"],
  ["edit", "member", "GET"],
  ["show", "member", "GET"],
  ["update", "member", "PATCH"],
  ["update", "member", "PUT"],
  ["destroy", "member", "DELETE"],
] as const;
/** These add nothing to their resource's path or name. */
const UNSPOKEN = /^(index|create|new|show|update|destroy)$/;
const GEM_CONTROLLER = /^(?!(::)?ActionController::).*(Controller|::Base|Actions)$/;
/** Concerns and drawn files may take each other in. */
const MAX_DEPTH = 20;
const MAX_OPTIONAL_PARTS = 5;

/** Tells each drawn file which blocks it is drawn in, and which concerns there are. */
export function registerDrawn(file: CodeFile): void {
  const visit = (call: Expr, around: Expr[]): void => {
    const name = isBare(call) ? writtenText(call.args[0]) : undefined;
    if (name && call.of!.name === "draw") registerValue(file.code, "rails drawn", name, tuple(around));
    for (const inner of blockOf(call)) visit(inner, [...around, call]);
  };
  for (const call of outermostCalls(file)) visit(call, []);
}

export function routesIn(file: CodeFile, program: Program): RoutingFact[] {
  const table = new Table(file, program);
  const calls = outermostCalls(file);
  const opened = calls.filter(opensTable);
  if (opened.length > 0) table.read(opened, TOP, 0);
  else for (const scope of scopesOf(file.path, program, 0)) table.read(calls, scope, 0);
  return table.facts;
}

/** The controllers that a gem's routes are told to use, as by `devise_for :users, controllers: { sessions: "logins" }`. */
export function controllersOfGems(file: CodeFile, program: Program): ImplicitUse[] {
  return callsIn(file).flatMap(({ expr: call, owner, line }) => {
    const given = call.of!.name === "controllers" ? call : optionOf(call, "controllers");
    return ((given && (literalIn(given) ?? given))?.args ?? []).flatMap((entry): ImplicitUse | [] => {
      const name = entry.op === "named" && program.textOf(entry.of);
      const target = name && classNamed(`${name}_controller`, file.path, program);
      return target ? { owner, line, target, role: "use", needs: "likely" } : [];
    });
  });
}

function opensTable(call: Expr): boolean {
  return /^(draw|append|prepend)$/.test(call.of!.name) && receiverOf(call)?.of?.name === "routes";
}

function scopesOf(path: string, program: Program, depth: number): Scope[] {
  const name = ROUTES_FILE.exec(path)?.[1];
  if (!name || depth > MAX_DEPTH) return [];
  return registeredNear("rails drawn", name, path, program).flatMap((holder) => {
    const around = heldBy(holder).args;
    const from = program.pathOf(holder);
    const starts = around.some(opensTable) ? [TOP] : from === path ? [] : scopesOf(from, program, depth + 5);
    return starts.map((start) => around.reduce((scope, call) => entered(call, scope, program), start));
  });
}

function entered(call: Expr, scope: Scope, program: Program): Scope {
  if (!opensTable(call)) return scopeIn(call, scope, program);
  const engine = engineOf(receiverOf(receiverOf(call)!), program);
  return engine ? { ...TOP, router: `rails ${engine}`, engine: engine.replace(/(::)?Engine$/, "") } : TOP;
}

function engineOf(value: Expr | undefined, program: Program): string | undefined {
  return value?.name.endsWith("Engine") ? (program.classOf(value)?.name ?? program.libraryName(value)) : undefined;
}

/** Every path that one with optional parts in parentheses stands for. */
function variantsOf(path: string, depth = 0): string[] {
  const optional = /\(([^()]*)\)/;
  if (!optional.test(path)) return [`/${path}`.replace(/\/+/g, "/").replace(/(?<=.)\/$/, "")];
  const choices = depth < MAX_OPTIONAL_PARTS ? ["", "$1"] : [""];
  return [...new Set(choices.flatMap((kept) => variantsOf(path.replace(optional, kept), depth + 1)))];
}

interface Target {
  controller: string | undefined;
  action: string | undefined;
  /** `resources` gives the route unasked, so its action may well be left out. */
  isImplied?: boolean;
}

class Table {
  readonly facts: RoutingFact[] = [];
  readonly #path: string;
  readonly #program: Program;
  readonly #lines: Map<Expr, number>;
  readonly #concerns = new Map<string | undefined, Expr[]>();
  readonly #names = new Set<string>();

  constructor(file: CodeFile, program: Program) {
    this.#path = file.path;
    this.#program = program;
    this.#lines = new Map(callsIn(file).map(({ expr, line }) => [expr, line]));
  }

  read(calls: Expr[], scope: Scope, depth: number): void {
    for (const call of depth > MAX_DEPTH ? [] : calls) {
      const { name } = call.of!;
      // `with_options` may hand its block something to call these on.
      const isOwn = isBare(call) || (scope.hasProxy && receiverOf(call)?.op === "local");
      if (!isOwn && !opensTable(call)) continue;
      if (name === "resources" || name === "resource") this.#resources(call, scope, depth);
      else if (name === "match" || name === "root" || httpMethod(name)) {
        const others = call.args.slice(1).filter(({ op }) => op === "text");
        for (const first of [call.args[0], ...others]) this.#match(call, first, scope);
      } else if (name === "mount") this.#mount(call, scope);
      else if (name === "concern") this.#concerns.set(writtenText(call.args[0]), blockOf(call));
      else if (name === "concerns") for (const arg of call.args) this.#takeIn(arg, scope, depth);
      else this.read(blockOf(call), entered(call, scope, this.#program), depth + 1);
    }
  }

  #takeIn(concerns: Expr | undefined, scope: Scope, depth: number): void {
    for (const name of textsOf(concerns, this.#program)) this.read(this.#concerns.get(name) ?? [], scope, depth + 5);
  }

  #resources(call: Expr, outer: Scope, depth: number): void {
    const program = this.#program;
    for (const name of call.args.flatMap((arg) => (arg.op === "named" ? [] : textsOf(arg, program)))) {
      const scope = scopeIn(call, outer, program, name);
      this.read(blockOf(call), scope, depth + 1);
      this.#takeIn(program.entryOf(call.args, "concerns"), scope, depth);
      const limits = ["only", "except"].some((key) => program.entryOf(call.args, key)) ? call.args : outer.options;
      const [only, except] = ["only", "except"].map((key) => program.entryOf(limits, key));
      const isUnread = [only, except].some((limit) => limit && !program.itemsOf(limit) && !program.textOf(limit));
      for (const [action, level, method] of RESOURCE_ACTIONS) {
        if (action === "index" && scope.resource!.isSingle) continue;
        const target: Target = { controller: scope.controller, action };
        const type = this.#controller(scope, target);
        target.isImplied = type && !only;
        const isForm = action === "new" || action === "edit";
        const needsAction = isUnread || (isForm && !only && type && descendsFrom(type, /::API$/, program));
        if (needsAction && !methodIn(type, action, program)) continue;
        if (
          !isUnread &&
          (textsOf(except, program).includes(action) || (only && !textsOf(only, program).includes(action)))
        )
          continue;
        const inner = at(level, scope);
        const own = action === "edit" ? action : undefined;
        this.#add(call, inner, [method], joined("/", inner.path, own), nameIn(inner, own), target);
      }
    }
  }

  #match(call: Expr, first: Expr | undefined, outer: Scope): void {
    const program = this.#program;
    const args = [...call.args, ...outer.options];
    const option = (key: string): string | undefined => textOption(call.args, key, program);
    const isRoot = call.of!.name === "root";
    const on = option("on") as Scope["level"];
    const usual = isRoot ? "collection" : outer.resource?.isSingle ? "member" : "nested";
    const scope = on || outer.level === "resource" ? at(on ?? usual, outer) : outer;
    const isPair = first?.op === "named" && !isRoot;
    const written = isRoot ? "" : isPair ? (program.textOf(first.args[0]) ?? first.name) : program.textOf(first);
    if (written === undefined || (!written && isPair)) return;
    const given = isPair ? first.of : isRoot && first?.op !== "named" ? first : program.entryOf(args, "to");
    const plain = written.replace("(.:format)", "");
    const word = /^[\w/-]+$/.test(plain) ? plain.replaceAll("-", "_").replace(/^\/|\/$/g, "") : undefined;
    const action = textOption(args, "action", program);
    const shorthand = !given && !action && !isSymbol(first) ? word?.replace(/\/(?=\w+$)/, "#") : undefined;
    const to = given ? program.textOf(given) : shorthand?.includes("#") ? shorthand : undefined;
    const parts = to?.split("#") ?? [];
    const target = {
      controller: given && !to ? undefined : parts.length > 1 ? parts[0] : (option("controller") ?? scope.controller),
      action: parts.at(-1) ?? action ?? word,
    };
    const isUnspoken = UNSPOKEN.test(written) && /^(member|collection|new)$/.test(scope.level ?? "");
    const own = option("path") ?? (isUnspoken && isSymbol(first) ? "" : written);
    const as = option("as") ?? (isRoot ? "root" : isUnspoken ? "" : word?.replaceAll("/", "_"));
    const via = textsOf(program.entryOf(args, "via"), program).map((verb) => httpMethod(verb) ?? ANY_METHOD);
    const methods = call.of!.name === "match" ? via : [httpMethod(call.of!.name) ?? "GET"];
    const name =
      (as === undefined && scope.resource) || program.entryOf(call.args, "as")?.op === "truth"
        ? undefined
        : isRoot && outer.level === "resource"
          ? joined("_", nameIn(scope, ""), as)
          : nameIn(scope, as);
    this.#add(call, scope, methods, joined("/", scope.path, own), name, target);
  }

  #mount(call: Expr, scope: Scope): void {
    const [first] = call.args;
    const [app, place] =
      first?.op === "named" ? [first.args[0], first.of] : [first, this.#program.entryOf(call.args, "at")];
    const engine = engineOf(app, this.#program);
    const [path] = variantsOf(joined("/", scope.path, this.#program.textOf(place) ?? HOLE));
    const prefix = routePath(path!, "colon");
    if (engine) this.facts.push({ type: "mount", parent: scope.router, child: `rails ${engine}`, prefix });
  }

  #controller({ module, engine }: Scope, { controller }: Target): Declaration | undefined {
    if (!controller) return undefined;
    const name = `${controller.startsWith("/") ? controller : joined("/", module, controller)}_controller`;
    const find = (whole: string): Declaration | undefined => classNamed(whole, this.#path, this.#program);
    return (engine ? find(`${engine}/${name}`) : undefined) ?? find(name);
  }

  /** Whether a gem, a catch-all or a view without code may stand in for an action. */
  #mayServe(type: Declaration | undefined, { module }: Scope, { controller, action = "" }: Target): boolean {
    const program = this.#program;
    if (!type) {
      const [, gem] = /^\/?(\w+)\//.exec(joined("/", module, controller)) ?? [];
      const gems = gem && program.project.read(this.#path.replace(/config\/routes.*/, "Gemfile.lock"));
      return new RegExp(`^ +${gem?.replaceAll("_", "[_-]?")} \\(`, "m").test(gems ?? "");
    }
    return (
      descendsFrom(type, GEM_CONTROLLER, program) ||
      ["action_missing", "method_missing"].some((name) => methodIn(type, name, program)) ||
      program.lineageOf(type).some((one) => viewFileAt(one, action, program))
    );
  }

  /** A name is the first route's that asks for it. An action that has only a view is served by that. */
  #add(call: Expr, scope: Scope, methods: string[], path: string, wanted: string | undefined, target: Target): void {
    const program = this.#program;
    const { router } = scope;
    const name = wanted && !this.#names.has(`${router} ${wanted}`) ? wanted : undefined;
    this.#names.add(`${router} ${wanted}`);
    const [type, { action = "" }] = [this.#controller(scope, target), target];
    const method = methodIn(type, action, program);
    const own = /^(private|protected)$/.test(method?.visibility ?? "") ? undefined : method;
    const handler = symbolAt(own ?? (type && viewAt(type, action, program)));
    const isLookedUp = target.controller !== undefined || undefined;
    const isUnserved =
      (isLookedUp && !handler && !target.isImplied && !this.#mayServe(type, scope, target)) || undefined;
    const format = needsFormat(call, scope, program) && !path.includes(":format") ? ".:format" : "";
    const common = {
      type: "endpoint",
      router,
      name,
      handler,
      isLookedUp,
      isUnserved,
      line: this.#lines.get(call) ?? 1,
      takesFormat: true,
    } as const;
    for (const variant of variantsOf(path.replace("(.:format)", "") + format))
      for (const method of methods) this.facts.push({ ...common, method, path: routePath(variant, "colon") });
  }
}
