/** Django's URL patterns: lists that include each other, and the routers of Django REST framework. */
import { memberOf } from "../../facts/expr.ts";
import { type Declaration, type Expr, HOLE, type Site } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type Endpoint, type RouterId, type RoutingFact } from "../../facts/routing.ts";
import { argumentOf, calleeOf, callsIn, handlerOf, httpMethod, receiverOf, symbolAt } from "../kit/calls.ts";
import { methodsOf } from "../kit/decorators.ts";
import { routePath } from "../kit/paths.ts";
import { keysOf, signaturesOf } from "../kit/signatures.ts";
import { callsPerRow } from "../kit/tables.ts";
import { originsOf } from "../kit/values.ts";
import { PASSING, viewSetEndpoints } from "./viewsets.ts";

const FUNCTION = /^django\.(?:conf\.)?urls\.(?:conf\.|i18n\.)?(path|re_path|url|include|i18n_patterns)$/;
const ADDS = /^(append|extend|insert)$/;
const PATTERNS = "urlpatterns";
const SOCKETS = "websocket_urlpatterns";

export function patternsIn(file: CodeFile, program: Program): RoutingFact[] {
  return new Patterns(file, program).facts;
}

class Patterns {
  readonly facts: RoutingFact[] = [];
  readonly #file: CodeFile;
  readonly #program: Program;
  readonly #sites: Map<Expr, Site>;
  #placed = new Set<Expr>();
  /** The file's earlier values of `urlpatterns`, which a later one may include. Each has an id of its own. */
  readonly #replaced = new Map<Declaration, RouterId>();
  #groups = 0;

  constructor(file: CodeFile, program: Program) {
    this.#file = file;
    this.#program = program;
    this.#sites = new Map(callsIn(file).map((site) => [site.expr, site]));
    const outer = file.code.declarations.filter(({ container }) => !container);
    const lists = outer.filter(({ name }) => name === PATTERNS);
    for (const [at, list] of lists.slice(0, -1).entries()) this.#replaced.set(list, `${file.path}#${PATTERNS} ${at}`);
    for (const call of this.#sites.keys()) if (calleeOf(call).name === "register") this.#register(call);
    const isUrlConf = lists.length > 0;
    if (!isUrlConf && !file.code.imports.some(({ module }) => /^django\.(conf\.)?urls/.test(module))) return;

    const own = `${file.path}#${PATTERNS}`;
    const namespace = program.textOf(outer.findLast(({ name }) => name === "app_name")?.value);
    if (isUrlConf) this.facts.push({ type: "router", id: own, isRoot: true, namePrefix: namespace && `${namespace}:` });
    // Channels serves this list, by convention.
    if (outer.some(({ name }) => name === SOCKETS))
      this.facts.push({ type: "router", id: `${file.path}#${SOCKETS}`, isRoot: true });
    for (const holder of outer) if (holder.form !== "class") this.#add(this.#idOf(holder), holder.value);
    for (const call of this.#sites.keys()) {
      const ids = ADDS.test(calleeOf(call).name) ? this.#holdersOf(receiverOf(call)).map((one) => this.#idOf(one)) : [];
      const added = ids.length > 1 ? this.#group(ids) : ids[0];
      if (added) this.#add(added, call.args.at(-1));
    }
    // A list that is too long is not kept. An outer call comes before those inside it.
    for (const { expr, owner, line } of this.#sites.values()) {
      if (isUrlConf && owner === 0 && /path|url/.test(this.#sortOf(expr) ?? ""))
        this.#add(this.#idOf(lists.findLast((list) => list.line <= line) ?? lists[0]!), expr);
    }
    // One that no later value includes is that of another branch.
    for (const id of this.#replaced.values())
      if (!this.facts.some((fact) => fact.type === "mount" && fact.child === id)) this.#mount(own, id);
  }

  #idOf(holder: Declaration): RouterId {
    return this.#replaced.get(holder) ?? `${this.#program.pathOf(holder)}#${holder.name}`;
  }

  /** Each assignment that may have given the value. */
  #holdersOf(value: Expr | undefined): Declaration[] {
    if (value?.declarations.some((one) => this.#replaced.has(one))) return value.declarations;
    return [(value && this.#program.holderOf(value)) ?? []].flat();
  }

  #sortOf(value: Expr): string | undefined {
    return value.op === "call" ? FUNCTION.exec(this.#program.libraryName(calleeOf(value)) ?? "")?.[1] : undefined;
  }

  #mount(parent: RouterId, child: RouterId, prefix?: string, namespace?: string): void {
    this.facts.push({ type: "mount", parent, child, prefix, namePrefix: namespace && `${namespace}:`, replaces: true });
  }

  #group(parents: RouterId[], prefix?: string, namespace?: string): RouterId {
    const id = `${this.#file.path}@urls ${this.#groups++}`;
    for (const parent of parents) this.#mount(parent, id, prefix, namespace);
    return id;
  }

  /** `value` is a pattern, or anything that gives a list of them. */
  #add(router: RouterId, value: Expr | undefined): void {
    if (!value) return;
    // Two names that are added up are read as text, since their types are not known yet.
    if (/^(list|tuple|union)$/.test(value.op) || (value.op === "text" && /^\0+$/.test(value.name))) {
      for (const item of value.args) this.#add(router, item);
    } else if (value.op === "spread") this.#add(router, value.of);
    else if (value.op === "call") this.#addCall(router, value);
    else if (value.op !== "text") {
      const holders = this.#holdersOf(value.name === "urls" ? value.of : value);
      for (const holder of holders.length > 0 ? holders : this.#holdersOf(memberOf(value, PATTERNS))) {
        if (holder.key !== 0 || holder.name === PATTERNS || !this.#isLocal(holder))
          this.#mount(router, this.#idOf(holder));
        else if (!this.#placed.has(value) && this.#placed.add(value)) this.#add(router, holder.value);
      }
    }
  }

  #isLocal(holder: Declaration): boolean {
    return this.#program.pathOf(holder) === this.#file.path && !this.#file.code.declarations.includes(holder);
  }

  #addCall(router: RouterId, call: Expr): void {
    const program = this.#program;
    if (this.#placed.has(call)) return;
    this.#placed.add(call);
    const sort = this.#sortOf(call);
    if (sort === "i18n_patterns") {
      const isPrefixed = program.truthOf(program.entryOf(call.args, "prefix_default_language")) !== false;
      const below = this.#group([router], isPrefixed ? "{language}" : "");
      for (const arg of call.args) if (arg.op !== "named") this.#add(below, arg);
    } else if (sort === "include") this.#include(router, call);
    else if (sort) {
      const rows = callsPerRow(call, this.#file, program);
      const placed = this.#placed;
      for (const row of rows) {
        // Each row includes the same patterns anew.
        this.#placed = row === rows.at(-1) ? placed : new Set(placed);
        this.#addPattern(router, row, sort === "path", this.#sites.get(call)?.line ?? 1);
      }
      // The rows' own copies have been placed.
      if (rows[0] !== call) for (const arg of call.args) placed.add(arg);
    } else if (/^rest_framework\..*format_suffix_patterns$/.test(program.libraryName(calleeOf(call)) ?? "")) {
      this.#add(router, call.args[0]);
    } else {
      const maker = program.definitionOf(calleeOf(call));
      if (maker?.form === "function" && !maker.container) this.#mount(router, this.#idOf(maker));
    }
  }

  #addPattern(router: RouterId, call: Expr, isPlain: boolean, line: number): void {
    const program = this.#program;
    const given = argumentOf(call, 0, "route");
    // A translated pattern is given as `_("about/")`.
    const written = program.textOf(given) ?? (given?.op === "call" ? program.textOf(given.args[0]) : undefined);
    // A start that is not known is most often a setting that is empty by default.
    const path = routePath((written ?? "").replace(/^\^?\0/, ""), isPlain ? "angles" : "regex");
    const view = argumentOf(call, 1, "view");
    if (!view) return;
    if (this.#sortOf(view) === "include" || (view.op === "member" && view.name === "urls")) {
      this.#add(this.#group([router], path), view);
    } else if (written !== undefined) {
      const name = program.textOf(argumentOf(call, 3, "name"));
      const extra = keysOf(argumentOf(call, 2, "kwargs"), program);
      // A group that has no name is passed by position.
      for (const served of this.#serving(view, path.includes("{value") ? undefined : extra))
        this.facts.push({ type: "endpoint", router, path, line, name, needsRoot: true, ...served });
    }
  }

  #include(router: RouterId, call: Expr): void {
    const program = this.#program;
    const given = argumentOf(call, 0, "arg");
    const [patterns, application] = given?.op === "tuple" && given.args[1]?.op === "text" ? given.args : [given];
    const namespace = program.textOf(argumentOf(call, 1, "namespace")) ?? program.textOf(application);
    const name = program.textOf(patterns);
    const path = name && !name.includes(HOLE) ? program.moduleNamed(name, this.#file.path) : undefined;
    const listed = path ? program.exportOf(path, PATTERNS) : patterns && program.holderOf(memberOf(patterns, PATTERNS));
    if (listed) this.#mount(router, this.#idOf(listed), undefined, namespace);
    else this.#add(this.#group([router], undefined, namespace), patterns);
  }

  /** A class is the handler, and its members serve each method. */
  #serving(
    view: Expr,
    given: string[] | undefined,
  ): Pick<Endpoint, "method" | "handler" | "servedBy" | "signatures">[] {
    const program = this.#program;
    const made = this.#asView(view, 0);
    const signed = (handlers: (Declaration | undefined)[], isWrapped: boolean) =>
      given && signaturesOf(handlers, program, { ...PASSING, given, isWrapped });
    if (!made) {
      const handler = handlerOf(view, program);
      return [{ method: ANY_METHOD, handler: symbolAt(handler), signatures: signed([handler], view.op === "call") }];
    }
    const type = program.classOf(receiverOf(made)!);
    const members = type ? methodsOf(type, program) : [];
    const mapped = (program.itemsOf(made.args[0]?.op === "named" ? undefined : made.args[0]) ?? []).map(
      (entry) => [entry.name, program.textOf(entry)] as const,
    );
    const actions = mapped.length > 0 ? mapped : members.map(({ name }) => [name, name] as const);
    const served = actions.flatMap(([word, action]) => {
      const [method, member] = [httpMethod(word), members.find(({ name }) => name === action)];
      return method && member && symbolAt(member) ? { member, method } : [];
    });
    const servedBy = served.map(({ member, method }) => ({ ...symbolAt(member)!, method }));
    const isWrapped = made !== view || !!type?.annotations.length || members.some(({ name }) => name === "dispatch");
    const signatures = signed(served.length > 0 ? served.map(({ member }) => member) : [type], isWrapped);
    const methods = mapped.length > 0 ? mapped.flatMap(([word]) => httpMethod(word) ?? []) : [ANY_METHOD];
    return methods.map((method) => ({ method, handler: symbolAt(type), servedBy, signatures }));
  }

  /** The call of `as_view` that a view is, holds or wraps. */
  #asView(view: Expr, depth: number): Expr | undefined {
    const calls = depth > 4 ? [] : originsOf(view, this.#program).filter(({ op }) => op === "call");
    const own = calls.find((call) => /^as_(view|asgi)$/.test(calleeOf(call).name) && receiverOf(call));
    return own ?? calls.flatMap(({ args }) => (args[0] && this.#asView(args[0], depth + 1)) ?? [])[0];
  }

  #register(call: Expr): void {
    const [holder] = this.#holdersOf(receiverOf(call));
    const line = this.#sites.get(call)!.line;
    for (const row of holder ? callsPerRow(call, this.#file, this.#program) : [])
      this.facts.push(...viewSetEndpoints(row, this.#idOf(holder!), line, this.#program));
  }
}
