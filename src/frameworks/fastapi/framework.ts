/** FastAPI and Starlette: routers that are included in each other, and the dependencies that handlers ask for. */
import { elementOf, instanceOf, local } from "../../facts/expr.ts";
import { type Declaration, type Expr, Flag } from "../../facts/facts.ts";
import type { CodeFile, Framework, ImplicitUse, Program } from "../../facts/framework.ts";
import type { RouterId } from "../../facts/routing.ts";
import {
  argumentOf,
  calleeOf,
  callsIn,
  handlerOf,
  httpMethod,
  imports,
  nameOf,
  receiverOf,
  symbolAt,
  textsOf,
} from "../kit/calls.ts";
import { decorationsIn, mayAddRoutes, methodsOf } from "../kit/decorators.ts";
import { routePath, routePrefix } from "../kit/paths.ts";
import { type RouterRules, Routers } from "../kit/routers.ts";
import { signaturesOf } from "../kit/signatures.ts";
import { unrolledCalls } from "../kit/tables.ts";
import { originsOf } from "../kit/values.ts";

const ROUTER = /^(fastapi|starlette|fastapi_(utils|restful))\.(\w+\.)*(FastAPI|Starlette|(API|Inferring)?Router)$/;
const APPLICATION = /\.(FastAPI|Starlette)$/;
const LISTED = /^(?:fastapi|starlette)\.routing\.(?:API)?(Route|WebSocketRoute|Mount)$/;
const DEPENDS = /^fastapi\.(\w+\.)?(Depends|Security)$/;
const DECORATORS = /^((api_)?route|websocket(_route)?)$/;
const ADDERS = /^add_(api_)?(websocket_)?route$/;
const LOOPED = /^(include_router|mount|add_\w*route)$/;
const HOOKS: Record<string, string> = {
  middleware: "FastAPI middleware",
  exception_handler: "FastAPI exception handler",
  on_event: "FastAPI event handler",
};
const METHODS = new Set(["api_route", "websocket", "include_router", "add_api_route", ...Object.keys(HOOKS)]);

export const fastapi: Framework = {
  name: "fastapi",
  title: "FastAPI, Starlette",
  covers: ["routes", "dependencies"],
  family: "python",
  isUsedBy,
  concerns: (file) =>
    isUsedBy(file) ||
    mayAddRoutes(file, METHODS) ||
    file.code.declarations.some(({ value }) => value?.op === "call" && nameOf(value.of!).endsWith("Router")),
  keepsWhole: true,

  markSupplied({ code }) {
    for (const parameter of code.declarations.flatMap(({ parameters }) => parameters)) {
      const [fallback] = parameter.annotations;
      if (fallback?.op === "call" && /^(Depends|Security)$/.test(nameOf(fallback.of!))) parameter.value = fallback;
    }
  },

  resultOf(name, call, program) {
    const dependency = DEPENDS.test(name) ? dependencyOf(call, program) : undefined;
    if (dependency?.form === "class") return instanceOf(local(dependency));
    const result = dependency && (dependency.type ? instanceOf(dependency.type) : dependency.value);
    return result && dependency.is(Flag.generator) ? elementOf(result) : result;
  },

  link(file, program) {
    // At the top of a file, it is a router's or an alias's, and so runs for whoever uses that.
    const variables = file.code.declarations.filter(({ key, container }) => key !== 0 && !container);
    return callsIn(file).flatMap(({ expr, owner, line }): ImplicitUse[] => {
      const target = DEPENDS.test(program.libraryName(calleeOf(expr)) ?? "") && dependencyOf(expr, program);
      if (!target) return [];
      const holder = owner === 0 ? variables.findLast((variable) => variable.line <= line) : undefined;
      const isHeld = holder?.form === "variable" && (holder.value?.op !== "call" || mentions(holder.value, expr));
      return [{ owner: isHeld ? holder.key : owner, line, target, role: "call" }];
    });
  },

  routing(file, program) {
    const routers = new Routers(file, program, rulesFor(program));
    const { facts } = routers;
    const sites = unrolledCalls(file, LOOPED, program);
    const lines = new Map(sites.map(({ expr, line }) => [expr, line]));

    const serve = (router: RouterId, call: Expr, served: Declaration | undefined, needsRoot = false): void => {
      const written = program.textOf(argumentOf(call, 0, "path"));
      if (written === undefined) return;
      const listed = textsOf(program.entryOf(call.args, "methods"), program).flatMap((word) => httpMethod(word) ?? []);
      const methods = listed.length > 0 ? listed : [httpMethod(calleeOf(call).name) ?? "GET"];
      const members = served?.form === "class" ? methodsOf(served, program).filter(({ name }) => httpMethod(name)) : [];
      const handlers = members.map((member) => [httpMethod(member.name)!, member] as const);
      const given = program.textOf(program.entryOf(call.args, "name"));
      const [name, isNamedForHandler] = [given ?? served?.name, given === undefined || undefined];
      const common = {
        router,
        path: routePath(written, "braces"),
        line: lines.get(call) ?? 1,
        name,
        isNamedForHandler,
        needsRoot,
      };
      // A parameter that the path lacks is sought in the query, and one that the handler lacks is left for others.
      const signatures = signaturesOf([served], program, {});
      for (const [method, handler] of handlers.length > 0 ? handlers : methods.map((one) => [one, served] as const))
        facts.push({ type: "endpoint", ...common, method, handler: symbolAt(handler), signatures });
    };
    const serveFrom = (call: Expr, served: Declaration | undefined): void => {
      const receiver = receiverOf(call);
      const certainty = routers.certaintyOf(receiver);
      if (certainty) serve(routers.idOf(receiver!), call, served, certainty === "possible");
    };
    const mount = (parent: RouterId, child: Expr | undefined, prefix: Expr | undefined): void => {
      for (const one of routers.certaintyOf(child) ? [child!] : originsOf(child, program)) {
        if (routers.certaintyOf(one))
          routers.mount(parent, routers.idOf(one), { prefix: routePrefix(program.textOf(prefix), "braces") });
      }
    };
    const serveListed = (router: RouterId, list: Expr | undefined): void => {
      for (const item of program.itemsOf(list) ?? []) {
        const sort = lines.has(item) && LISTED.exec(program.libraryName(calleeOf(item)) ?? "")?.[1];
        if (sort === "Mount") {
          const below = routers.placeOf(item);
          const prefix = routePrefix(program.textOf(argumentOf(item, 0, "path")), "braces");
          routers.mount(router, below, { prefix });
          mount(below, argumentOf(item, 1, "app"), undefined);
          serveListed(below, argumentOf(item, 2, "routes"));
        } else if (sort) serve(router, item, handlerOf(argumentOf(item, 1, "endpoint"), program));
      }
    };

    for (const { mark, callee, target } of decorationsIn(file)) {
      if (mark.op !== "call") continue;
      if (isDecorator(mark)) serveFrom(mark, target);
      const at = Object.hasOwn(HOOKS, callee.name) && routers.certaintyOf(callee.of) && symbolAt(target);
      if (at) facts.push({ type: "entry", target: at, kind: HOOKS[callee.name]! });
    }
    for (const call of lines.keys()) {
      const callee = calleeOf(call);
      const routes = program.entryOf(call.args, "routes");
      if (routes && routers.certaintyOf(call)) serveListed(routers.idOf(call), routes);
      if (callee.op === "call" && isDecorator(callee)) serveFrom(callee, handlerOf(call.args[0], program));
      else if (ADDERS.test(callee.name)) serveFrom(call, handlerOf(argumentOf(call, 1, "endpoint"), program));
      else if (callee.name === "include_router" && routers.certaintyOf(callee.of))
        mount(routers.idOf(callee.of!), argumentOf(call, 0, "router"), program.entryOf(call.args, "prefix"));
      else if (callee.name === "mount" && routers.certaintyOf(callee.of))
        mount(routers.idOf(callee.of!), argumentOf(call, 1, "app"), argumentOf(call, 0, "path"));
    }
    return facts;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^(fastapi|starlette)(\.|$)/);
}

function isDecorator(call: Expr): boolean {
  const { op, name } = calleeOf(call);
  return op === "member" && (httpMethod(name) !== undefined || DECORATORS.test(name));
}

function mentions(value: Expr, part: Expr): boolean {
  return value === part || value.args.some((arg) => mentions(arg.op === "named" ? arg.of! : arg, part));
}

/** The function or class that is called, or the `__call__` of an instance. */
function dependencyOf(call: Expr, program: Program): Declaration | undefined {
  const given = argumentOf(call, 0, "dependency");
  const named = given && program.definitionOf(given);
  if (named && named.form !== "variable") return named;
  const type = given && program.classOf(given);
  return type && methodsOf(type, program).find(({ name }) => name === "__call__");
}

function rulesFor(program: Program): RouterRules {
  return {
    types: ROUTER,
    creates(call) {
      const made = program.libraryTypesOf(calleeOf(call)).find((type) => ROUTER.test(type));
      if (!made) return undefined;
      const prefix = routePrefix(program.textOf(program.entryOf(call.args, "prefix")), "braces");
      return { isRoot: APPLICATION.test(made), prefix };
    },
  };
}
