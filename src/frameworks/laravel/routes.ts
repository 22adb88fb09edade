/** Laravel's routes. Each file and each function is a router, which a group, a call or a `require` mounts. */
import { foldersAbove, parentOf } from "../../base/folders.ts";
import { firstFile } from "../../extract/imports/files.ts";
import { type Code, type Declaration, type Expr, HOLE, type Site } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, joinPaths, type RouterId, type RoutingFact } from "../../facts/routing.ts";
import {
  argumentOf,
  callsIn,
  chainOf,
  httpMethod,
  imports,
  nameOf,
  receiverOf,
  symbolAt,
  textsOf,
} from "../kit/calls.ts";
import { routePath, routePrefix } from "../kit/paths.ts";
import { type Action, actionOf, classesNamed, spelledClass } from "../kit/php.ts";
import { boundModels } from "./eloquent.ts";
import { RESOURCE, resourceActions } from "./resources.ts";

const FACADE = /^(Illuminate\\Support\\Facades\\)?Route$/;
const ROUTING = /^(Route|Illuminate\\(Support\\Facades\\Route|Routing\\Router|Foundation\\Application))$/;
const VERB = /^(get|post|put|patch|delete|options|any|match|view|redirect|permanentRedirect|inertia|fallback)$/;

/** What a group tells its routes besides their prefixes. */
interface Group {
  controller?: Expr | undefined;
  namespace?: string | undefined;
}

export function mayRoute(file: CodeFile): boolean {
  return imports(file, ROUTING) || /(^|\/)routes\/.*\.php$|(^|\/)routes\.php$|ServiceProvider\.php$/i.test(file.path);
}

/** For a closure that serves a route. */
export function closureName(call: Expr): string | undefined {
  const method = call.of!.name === "any" ? ANY_METHOD : httpMethod(call.of!.name);
  const [path] = call.args;
  if (!method || path?.op !== "text" || !/^(Route|\$router)$/.test(receiverOf(chainOf(call)[0] ?? call)?.name ?? ""))
    return undefined;
  return `${method} ${joinPaths("", path.name) || "/"}`;
}

function isRouter(value: Expr | undefined, code: Code): boolean {
  return value !== undefined && (FACADE.test(spelledClass(value, code)) || nameOf(value) === "$router");
}

export class RouteReader {
  readonly facts: RoutingFact[] = [];
  readonly #file: CodeFile;
  readonly #program: Program;
  readonly #groups = new Map<Declaration | undefined, Group>();
  readonly #closures = new Map<Declaration, number>();
  /** The calls that an outer one has accounted for. */
  readonly #read = new Set<Expr | undefined>();

  constructor(file: CodeFile, program: Program) {
    this.#file = file;
    this.#program = program;
    const calls = callsIn(file);
    const lines = new Map(calls.map(({ expr, line }) => [expr, line]));
    const inner = new Set(calls.map(({ expr }) => receiverOf(expr)));
    for (const site of calls) {
      const chain = inner.has(site.expr) ? [] : chainOf(site.expr);
      if (chain[0] && isRouter(receiverOf(chain[0]), file.code)) this.#readChain(site, chain, lines);
      else for (const call of chain) this.#readCall(site, call);
    }
    for (const site of file.code.sites) {
      const request = site.expr.op === "module" ? file.code.imports[site.expr.importNumber] : undefined;
      if (request?.style === "file")
        this.#mount(site, firstFile([parentOf(file.path)], request.module, program.project));
    }
  }

  #routerOf(holder: Declaration | undefined): RouterId {
    if (!holder) return this.#file.path;
    if (holder.key) return `${this.#program.pathOf(holder)}#${holder.key}`;
    if (!this.#closures.has(holder)) this.#closures.set(holder, this.#closures.size);
    return `${this.#file.path}@closure ${this.#closures.get(holder)}`;
  }

  #mount({ within }: Site, child: RouterId | undefined, prefix?: string, namePrefix?: string): void {
    const parent = this.#routerOf(within);
    if (child) this.facts.push({ type: "mount", parent, child, prefix: routePrefix(prefix, "braces"), namePrefix });
  }

  /** The routers that a closure, a file's path or a list of those stands for. */
  #routersIn(value: Expr | undefined, group: Group | undefined): RouterId[] {
    const program = this.#program;
    return (program.itemsOf(value) ?? (value ? [value] : [])).flatMap((item) => {
      this.#read.add(item);
      const closure = closureOf(item);
      if (closure && group) this.#groups.set(closure, group);
      if (closure) return this.#routerOf(closure);
      const path = program.originOf(item);
      const written = program.textOf(path.op === "call" ? path.args.at(-1) : path)?.replace(/^\0?\/?/, "");
      const isBeside = path.op === "text" && path.args[0]?.name === "__DIR__";
      const folders = isBeside ? [parentOf(this.#file.path)] : foldersAbove(this.#file.path);
      const tails = written?.endsWith(".php") ? [written] : [];
      return tails.flatMap((tail) => firstFile(folders, tail, program.project) ?? []);
    });
  }

  #readCall(site: Site, call: Expr): void {
    const { name } = call.of!;
    const group = this.#groups.get(site.within);
    const mountAll = (value: Expr | undefined, prefix?: string): void => {
      for (const child of this.#routersIn(value, group)) this.#mount(site, child, prefix);
    };
    if (name === "withRouting") {
      const prefix = this.#program.textOf(argumentOf(call, -1, "apiPrefix")) ?? "api";
      mountAll(argumentOf(call, 1, "web"));
      mountAll(argumentOf(call, 2, "api"), joinPaths("", prefix));
    } else if (name === "loadRoutesFrom") mountAll(call.args[0]);
    else if (/^(base|app)_path$/.test(name)) mountAll(this.#read.has(call) ? undefined : call);
    else {
      for (const arg of call.args.filter(closureOf)) mountAll(arg);
      const callee = site.within && this.#program.functionOf(call.of!);
      if (callee?.key && callee.file > 0) this.#mount(site, this.#routerOf(callee));
    }
  }

  #readChain(site: Site, chain: Expr[], lines: Map<Expr, number>): void {
    const program = this.#program;
    const at = chain.findIndex(({ of }) => of!.name === "group" || VERB.test(of!.name) || RESOURCE.test(of!.name));
    const call = chain[at];
    if (!call) return;
    const verb = call.of!.name;
    const options = verb === "group" && call.args.length > 1 ? call.args[0] : undefined;
    const before = (pattern: RegExp, key: string): Expr | undefined =>
      program.entryOf(options, key) ?? chain.slice(0, at).findLast(({ of }) => pattern.test(of!.name))?.args[0];
    const known = (value: Expr | undefined): string =>
      value && value.op !== "unknown" ? (program.textOf(value) ?? HOLE) : "";
    const prefix = joinPaths("", known(before(/^prefix$/, "prefix")).replace(/^\0(?=\/|$)|\/+$/g, ""));
    const namePrefix = known(before(/^(name|as)$/, "as"));
    const outer = this.#groups.get(site.within);
    const group: Group = {
      controller: before(/^controller$/, "controller") ?? outer?.controller,
      namespace: qualified(outer?.namespace, program.textOf(before(/^namespace$/, "namespace"))),
    };
    if (verb === "group") {
      for (const child of this.#routersIn(call.args.at(-1), group)) this.#mount(site, child, prefix, namePrefix);
      return;
    }
    const add = (method: string, path: string, served: Action, name: string | undefined): void => {
      this.facts.push({
        type: "endpoint",
        router: this.#routerOf(site.within),
        method,
        path: routePath(constrained(joinPaths(prefix, path.replace(/\/+$/, "")), chain, program), "braces"),
        line: lines.get(call) ?? site.line,
        ...served,
        name: name === undefined ? namePrefix || undefined : namePrefix + name,
      });
    };
    if (RESOURCE.test(verb)) {
      for (const { method, path, controller, action, name } of resourceActions(chain.slice(at), program))
        add(method, path, boundAction(this.#controller(controller, group), action, program), name);
      return;
    }
    const [uri, action] = verb === "fallback" ? [undefined, call.args[0]] : argumentsOf(call, verb === "match" ? 1 : 0);
    const path = verb === "fallback" ? "{fallbackPlaceholder:.*}" : program.textOf(uri);
    const after = (method: string): Expr[] =>
      chain.slice(at + 1).flatMap(({ of, args }) => (of!.name === method && args[0]) || []);
    const names = [program.entryOf(action?.op === "list" ? action : undefined, "as") ?? [], after("name")].flat();
    const name = names.length > 0 ? names.map(known).join("") : undefined;
    const handler = /^(view|inertia|.*edirect)$/.test(verb)
      ? { handler: undefined }
      : this.#handler(after("uses")[0] ?? action, group);
    const methods =
      verb === "match"
        ? textsOf(call.args[0], program).flatMap((word) => httpMethod(word) ?? [])
        : [httpMethod(verb) ?? (/^(view|inertia|fallback)$/.test(verb) ? "GET" : ANY_METHOD)];
    if (path !== undefined) for (const method of methods) add(method, path, handler, name);
  }

  #handler(action: Expr | undefined, group: Group): Action {
    const program = this.#program;
    const closure = action && closureOf(action);
    if (!action || closure) return { handler: symbolAt(closure), signatures: boundModels(closure, program) };
    const items = program.itemsOf(action);
    if (items?.some(({ op }) => op === "named")) return this.#handler(program.entryOf(action, "uses"), group);
    if (items) return boundAction(this.#controller(items[0], group), program.textOf(items[1]) ?? "__invoke", program);
    const written = program.textOf(action);
    if (written?.startsWith(`${HOLE}@`))
      return boundAction(program.classOf(action.args[0] ?? action), written.slice(2), program);
    const [name, method] = written?.split("@") ?? [];
    if (name && !method && group.controller)
      return boundAction(this.#controller(group.controller, group), name, program);
    const type = this.#controller(action, group);
    const served = boundAction(type, method ?? "__invoke", program);
    // A library's subclass without `__invoke` is a page's component.
    if (!written && !type) return { handler: undefined };
    return served.handler || served.isUnserved || method ? served : { handler: symbolAt(type), isLookedUp: true };
  }

  /** A string's outer namespace comes from a provider, and is nearly always that of the controllers. */
  #controller(value: Expr | undefined, { namespace }: Group): Declaration | undefined {
    const written = this.#program.textOf(value)?.split("@")[0];
    if (!written) return value && this.#program.classOf(value);
    const name = qualified(namespace, written)!;
    const named = (tail: string): Declaration[] => classesNamed(tail, this.#file.path, this.#program);
    const all = named(name);
    return all.length === 1 ? all[0] : named(`Controllers\\${name}`)[0];
  }
}

function boundAction(type: Declaration | undefined, name: string, program: Program): Action {
  return actionOf(type, name, program, boundModels);
}

function closureOf({ op, declarations: [first] }: Expr): Declaration | undefined {
  return op === "local" && first!.form === "function" ? first : undefined;
}

function argumentsOf(call: Expr, skipped: number): (Expr | undefined)[] {
  return [argumentOf(call, skipped, "uri"), argumentOf(call, skipped + 1, "action")];
}

function qualified(outer: string | undefined, name: string | undefined): string | undefined {
  const known = name?.replace(/^.*\0\\?/, "");
  return outer && known && !known.startsWith("\\") ? `${outer}\\${known}` : known || outer;
}

/** Writes what `where` and `whereNumber` say into the path. */
function constrained(path: string, chain: Expr[], program: Program): string {
  return path.replace(/\{(\w+)(?::\w+)?(\??)\}/g, (_, name: string, mark: string) => {
    const patterns = chain.map(({ of, args: [first, second] }) => {
      if (of!.name === "whereNumber") return textsOf(first, program).includes(name) ? "int" : undefined;
      if (of!.name !== "where") return undefined;
      return program.textOf(program.textOf(first) === name ? second : program.entryOf(first, name));
    });
    const pattern = patterns.findLast(Boolean)?.replace(/^\^?\(?|\)?\$?$/g, "");
    if (/^\.[*+]$/.test(pattern ?? "")) return `{*${name}}`;
    return `{${name}${/^(int|\\d\+|\[0-9\]\+)$/.test(pattern ?? "") ? ":int" : ""}${mark}}`;
  });
}
