/** Django's URL patterns: lists that include each other, and the routers of Django REST framework. */
import { memberOf } from "../../facts/expr.ts";
import { type Declaration, type Expr, HOLE, type Site } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type Endpoint, type RouterId, type RoutingFact } from "../../facts/routing.ts";
import { argumentOf, calleeOf, callsIn, handlerOf, httpMethod, receiverOf, symbolAt } from "../kit/calls.ts";
import { methodsOf } from "../kit/decorators.ts";
import { routePath } from "../kit/paths.ts";
import { originsOf } from "../kit/values.ts";
import { viewSetEndpoints } from "./viewsets.ts";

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
  readonly #placed = new Set<Expr>();
  #groups = 0;

  constructor(file: CodeFile, program: Program) {
    this.#file = file;
    this.#program = program;
    this.#sites = new Map(callsIn(file).map((site) => [site.expr, site]));
    const outer = file.code.declarations.filter(({ container }) => !container);
    for (const call of this.#sites.keys()) if (calleeOf(call).name === "register") this.#register(call);
    const isUrlConf = outer.some(({ name }) => name === PATTERNS);
    if (!isUrlConf && !file.code.imports.some(({ module }) => /^django\.(conf\.)?urls/.test(module))) return;

    const own = `${file.path}#${PATTERNS}`;
    const namespace = program.textOf(outer.findLast(({ name }) => name === "app_name")?.value);
    if (isUrlConf) this.facts.push({ type: "router", id: own, isRoot: true, namePrefix: namespace && `${namespace}:` });
    // Channels serves this list, by convention.
    if (outer.some(({ name }) => name === SOCKETS))
      this.facts.push({ type: "router", id: `${file.path}#${SOCKETS}`, isRoot: true });
    for (const holder of outer) if (holder.form !== "class") this.#add(this.#idOf(holder), holder.value);
    for (const call of this.#sites.keys()) {
      const list = ADDS.test(calleeOf(call).name) ? this.#holderOf(receiverOf(call)) : undefined;
      if (list) this.#add(this.#idOf(list), call.args.at(-1));
    }
    // A list that is too long is not kept. An outer call comes after those inside it.
    for (const { expr, owner } of [...this.#sites.values()].reverse())
      if (isUrlConf && owner === 0 && /path|url/.test(this.#sortOf(expr) ?? "")) this.#add(own, expr);
  }

  #idOf(holder: Declaration): RouterId {
    return `${this.#program.pathOf(holder)}#${holder.name}`;
  }

  #holderOf(value: Expr | undefined): Declaration | undefined {
    return value && this.#program.holderOf(value);
  }

  #sortOf(value: Expr): string | undefined {
    return value.op === "call" ? FUNCTION.exec(this.#program.libraryName(calleeOf(value)) ?? "")?.[1] : undefined;
  }

  #mount(parent: RouterId, child: RouterId, prefix?: string, namespace?: string): RouterId {
    this.facts.push({ type: "mount", parent, child, prefix, namePrefix: namespace && `${namespace}:`, replaces: true });
    return child;
  }

  #group(parent: RouterId, prefix?: string): RouterId {
    return this.#mount(parent, `${this.#file.path}@urls ${this.#groups++}`, prefix);
  }

  /** `value` is a pattern, or anything that gives a list of them. */
  #add(router: RouterId, value: Expr | undefined): void {
    const program = this.#program;
    if (!value) return;
    // Two names that are added up are read as text, since their types are not known yet.
    if (/^(list|tuple|union)$/.test(value.op) || (value.op === "text" && /^\0+$/.test(value.name))) {
      for (const item of value.args) this.#add(router, item);
    } else if (value.op === "spread") this.#add(router, value.of);
    else if (value.op === "call") this.#addCall(router, value);
    else if (value.op !== "text") {
      const holder =
        this.#holderOf(value.name === "urls" ? value.of : value) ?? program.holderOf(memberOf(value, PATTERNS));
      if (!holder) return;
      if (holder.key !== 0 || holder.name === PATTERNS || !this.#isLocal(holder))
        this.#mount(router, this.#idOf(holder));
      else if (!this.#placed.has(value) && this.#placed.add(value)) this.#add(router, holder.value);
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
      const below = this.#group(router, isPrefixed ? "{language}" : "");
      for (const arg of call.args) if (arg.op !== "named") this.#add(below, arg);
    } else if (sort === "include") this.#include(router, call);
    else if (sort) this.#addPattern(router, call, sort === "path");
    else if (/^rest_framework\..*format_suffix_patterns$/.test(program.libraryName(calleeOf(call)) ?? "")) {
      this.#add(router, call.args[0]);
    } else {
      const maker = program.definitionOf(calleeOf(call));
      if (maker?.form === "function" && !maker.container) this.#mount(router, this.#idOf(maker));
    }
  }

  #addPattern(router: RouterId, call: Expr, isPlain: boolean): void {
    const program = this.#program;
    const given = argumentOf(call, 0, "route");
    // A translated pattern is given as `_("about/")`.
    const written = program.textOf(given) ?? (given?.op === "call" ? program.textOf(given.args[0]) : undefined);
    // A start that is not known is most often a setting that is empty by default.
    const path = routePath((written ?? "").replace(/^\^?\0/, ""), isPlain ? "angles" : "regex");
    const view = argumentOf(call, 1, "view");
    if (!view) return;
    if (this.#sortOf(view) === "include" || (view.op === "member" && view.name === "urls")) {
      this.#add(this.#group(router, path), view);
    } else if (written !== undefined) {
      const name = program.textOf(argumentOf(call, 3, "name"));
      const line = this.#sites.get(call)?.line ?? 1;
      for (const served of this.#serving(view))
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
    else this.#add(this.#mount(router, `${this.#file.path}@urls ${this.#groups++}`, undefined, namespace), patterns);
  }

  /** A class is the handler, and its members serve each method. */
  #serving(view: Expr): Pick<Endpoint, "method" | "handler" | "servedBy">[] {
    const program = this.#program;
    const made = this.#asView(view, 0);
    if (!made) return [{ method: ANY_METHOD, handler: symbolAt(handlerOf(view, program)) }];
    const type = program.classOf(receiverOf(made)!);
    const members = type ? methodsOf(type, program) : [];
    const mapped = (program.itemsOf(made.args[0]?.op === "named" ? undefined : made.args[0]) ?? []).map(
      (entry) => [entry.name, program.textOf(entry)] as const,
    );
    const actions = mapped.length > 0 ? mapped : members.map(({ name }) => [name, name] as const);
    const servedBy = actions.flatMap(([word, action]) => {
      const [method, at] = [httpMethod(word), symbolAt(members.find(({ name }) => name === action))];
      return method && at ? { ...at, method } : [];
    });
    const methods = mapped.length > 0 ? mapped.flatMap(([word]) => httpMethod(word) ?? []) : [ANY_METHOD];
    return methods.map((method) => ({ method, handler: symbolAt(type), servedBy }));
  }

  /** The call of `as_view` that a view is, holds or wraps. */
  #asView(view: Expr, depth: number): Expr | undefined {
    const calls = depth > 4 ? [] : originsOf(view, this.#program).filter(({ op }) => op === "call");
    const own = calls.find((call) => /^as_(view|asgi)$/.test(calleeOf(call).name) && receiverOf(call));
    return own ?? calls.flatMap(({ args }) => (args[0] && this.#asView(args[0], depth + 1)) ?? [])[0];
  }

  #register(call: Expr): void {
    const holder = this.#holderOf(receiverOf(call));
    const line = this.#sites.get(call)!.line;
    if (holder) this.facts.push(...viewSetEndpoints(call, this.#idOf(holder), line, this.#program));
  }
}
