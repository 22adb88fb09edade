/** axum: routers that are nested and merged, and the requests that tests give them. */
import type { Expr, Site } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import { ANY_METHOD, type Request } from "../../facts/routing.ts";
import {
  calleeOf,
  callsIn,
  chainOf,
  handlerOf,
  httpMethod,
  imports,
  nameOf,
  receiverOf,
  symbolAt,
} from "../kit/calls.ts";
import { calledName, methodIn, routerAddedTo } from "../kit/crates.ts";
import { routePath } from "../kit/paths.ts";
import { requestTo } from "../kit/requests.ts";
import { type RouterRules, Routers } from "../kit/routers.ts";
import { callsPerRow } from "../kit/tables.ts";

const ROUTER = /^(axum\.(routing\.)?)?Router$/;
/** Calls that show a file to be of interest, though it imports nothing of axum's. */
const SIGNS = new Set(["route", "nest", "oneshot"]);
const CHAINED =
  /^((route|nest|fallback)(_service|_layer)?|merge|layer|with_state|unwrap|expect|clone|\w+_fallback|into_make_service\w*)$/;

export const axum: Framework = {
  name: "axum",
  title: "axum",
  covers: ["routes", "requests"],
  family: "rust",
  isUsedBy,
  concerns: (file) =>
    isUsedBy(file) ||
    file.code.sites.some(({ expr }) => expr.op === "call" && expr.args.length > 0 && SIGNS.has(expr.of!.name)),
  keepsWhole: true,

  inlineName(call, _, around) {
    const path = around?.args[0];
    const method = path?.op === "text" && calleeOf(around!).name === "route" && verbOf(call);
    return method ? `${method} ${path.name}` : undefined;
  },

  routing(file, program) {
    const routers = new Routers(file, program, rulesFor(program));
    for (const site of callsIn(file)) {
      const { expr: call, line } = site;
      const [{ name }, [first, second]] = [calleeOf(call), call.args];
      if (name === "body") routers.facts.push(...builtRequest(site, program));
      const router = /^(route|nest|merge)$/.test(name) ? routerAddedTo(site, routers) : undefined;
      if (!router || !first) continue;
      const path = pathOf(program.textOf(first));
      if (name !== "route") {
        for (const { args } of callsPerRow(call, file, program))
          routers.mount(router, routers.idOf(args.at(-1)!), { prefix: second && pathOf(program.textOf(args[0])) });
      } else if (path !== undefined) {
        for (const [method, served] of methodRouter(second, program)) {
          const handler = symbolAt(handlerOf(withoutLayers(served), program));
          routers.facts.push({ type: "endpoint", router, method, path, line, handler });
        }
      }
    }
    return routers.facts;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^axum(::|$)/);
}

/** Before version 0.8 a parameter was `:id`. A nested router's `/` is its prefix alone. */
function pathOf(written: string | undefined): string | undefined {
  return written && routePath(written.replace(/^\/$/, ""), written.includes("{") ? "braces" : "colon");
}

function verbOf(call: Expr): string | undefined {
  const name = nameOf(calleeOf(call)).replace(/_service$/, "");
  return name === "any" ? ANY_METHOD : httpMethod(name);
}

/** The methods in `get(show).delete(close)`, each with its handler. */
function methodRouter(value: Expr | undefined, program: Program): [string, Expr | undefined][] {
  const chain = chainOf(value && (program.holderOf(value)?.value ?? value));
  return chain.flatMap((call): [string, Expr | undefined][] => {
    const method =
      calleeOf(call).name === "on" || nameOf(calleeOf(call)) === "on" ? methodIn(call.args[0], program) : verbOf(call);
    return method && call.args.length > 0 ? [[method, call.args.at(-1)]] : [];
  });
}

function withoutLayers(handler: Expr | undefined): Expr | undefined {
  return handler?.op === "call" && calleeOf(handler).name === "layer" ? withoutLayers(receiverOf(handler)) : handler;
}

/** `Request::builder().method(..).uri(..).body(..)`, or `Request::post(uri).body(..)`. */
function builtRequest(site: Site, program: Program): Request[] {
  const chain = chainOf(site.expr);
  const start = /(?:^|\.)Request\.(\w+)$/.exec(calledName(chain[0]!, program))?.[1];
  if (!start) return [];
  const step = (name: string): Expr | undefined => chain.findLast((call) => calleeOf(call).name === name)?.args[0];
  const method = step("method") ? methodIn(step("method"), program) : (httpMethod(start) ?? "GET");
  return requestTo(site, method, step("uri") ?? chain[0]!.args[0], program);
}

function rulesFor(program: Program): RouterRules {
  return {
    types: ROUTER,
    creates: (call) =>
      /^(new|default)$/.test(calleeOf(call).name) && ROUTER.test(calledName(call, program).replace(/\.\w+$/, ""))
        ? {}
        : undefined,
    derives(call, isRouter) {
      // A function that takes a router and gives one adds to it, as `Ok` adds nothing.
      const given = call.args.find(isRouter);
      const isOwn = given && symbolAt(program.definitionOf(calleeOf(call)));
      const givesBack = isOwn
        ? program.libraryTypesOf(call).some((type) => ROUTER.test(type))
        : calleeOf(call).name === "Ok";
      if (given && givesBack) return { of: given };
      const of = receiverOf(call);
      return of && CHAINED.test(calleeOf(call).name) ? { of } : undefined;
    },
  };
}
