/** actix-web: scopes, resources and handlers with attributes, and `TestRequest`. */
import { Build, buildOf, type Declaration, type Expr, type Site } from "../../facts/facts.ts";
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
  textsOf,
} from "../kit/calls.ts";
import { calledName, methodIn, routerAddedTo } from "../kit/crates.ts";
import { routePath, routePrefix } from "../kit/paths.ts";
import { requestTo } from "../kit/requests.ts";
import { type RouterRules, Routers } from "../kit/routers.ts";

const CHAINED =
  /^(service|route|to|get|post|put|patch|delete|head|configure|wrap(_fn)?|(app_)?data|guard|name|default_service|external_resource)$/;

export const actix: Framework = {
  name: "actix",
  title: "actix-web",
  covers: ["routes", "requests"],
  family: "rust",
  isUsedBy,
  concerns: isUsedBy,
  keepsWhole: true,

  inlineName(call, _, around) {
    const path = around?.args[0];
    const isRoute = path?.op === "text" && calleeOf(call).name === "to" && calleeOf(around!).name === "route";
    return isRoute ? `${httpMethod(nameOf(calleeOf(chainOf(call)[0]!))) ?? ANY_METHOD} ${path.name}` : undefined;
  },

  routing(file, program) {
    const routers = new Routers(file, program, rulesFor(program));
    for (const declaration of file.code.declarations)
      if (buildOf(declaration) !== Build.optional) addAttributed(declaration, routers, program);
    for (const site of callsIn(file)) {
      const { expr: call, line } = site;
      const [{ name }, [first, second]] = [calleeOf(call), call.args];
      if (/^(to_request|send_request)$/.test(name)) routers.facts.push(...testRequest(site, program));
      const router = /^(service|configure|route|to|get|post|put|patch|delete|head)$/.test(name)
        ? routerAddedTo(site, routers)
        : undefined;
      if (!router || !first) continue;
      if (name === "configure") routers.mount(router, routers.givenTo(first) ?? router);
      else if (name === "service") {
        for (const service of program.itemsOf(first) ?? [first]) {
          const named = program.definitionOf(service);
          routers.mount(router, named?.form === "function" ? attributesOf(named, routers) : routers.idOf(service));
        }
      } else {
        const chain = name !== "route" ? [call] : chainOf(second ?? first);
        const written = second ? program.textOf(first) : "";
        if (written === undefined) continue;
        const handler = symbolAt(
          handlerOf(
            name === "route" ? chain.findLast((step) => nameOf(calleeOf(step)) === "to")?.args[0] : first,
            program,
          ),
        );
        const method = methodOf(name === "to" ? chainOf(call) : chain, program) ?? ANY_METHOD;
        routers.facts.push({ type: "endpoint", router, method, path: routePath(written, "braces"), line, handler });
      }
    }
    return routers.facts;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^actix_web(::|$)/);
}

/** The router that holds the routes in a function's attributes. */
function attributesOf(handler: Declaration, routers: Routers): string {
  return `${routers.placeOf(handler)} attributes`;
}

function addAttributed(handler: Declaration, routers: Routers, program: Program): void {
  for (const attribute of handler.annotations) {
    const name = /^(?:actix_web\.)?(\w+)$/.exec(calledName(attribute, program))?.[1];
    const written = name && program.textOf(attribute.args[0]);
    if (written === undefined || !name) continue;
    const listed = attribute.args.filter((arg) => arg.op === "named" && arg.name === "method");
    const methods = name === "route" ? listed.map((arg) => methodIn(arg.of, program)) : [httpMethod(name)];
    for (const method of methods.filter((one) => one !== undefined)) {
      const [router, path] = [attributesOf(handler, routers), routePath(written, "braces")];
      routers.facts.push({ type: "endpoint", router, method, path, line: handler.line, handler: symbolAt(handler) });
    }
  }
}

/** From `web::get()`, `.method(Method::GET)` or `.guard(guard::Get())`. */
function methodOf(chain: Expr[], program: Program): string | undefined {
  const methods = chain.map((step) => {
    const [name, [given]] = [nameOf(calleeOf(step)), step.args];
    if (name === "guard") return given?.op === "call" ? httpMethod(nameOf(calleeOf(given))) : undefined;
    return name === "method" ? methodIn(given, program) : httpMethod(name);
  });
  return methods.findLast(Boolean);
}

function testRequest(site: Site, program: Program): Request[] {
  const chain = chainOf(site.expr);
  if (!/(^|\.)TestRequest\.\w+$/.test(calledName(chain[0]!, program))) return [];
  const url = chain.findLast((step) => /^(with_)?uri$/.test(calleeOf(step).name))?.args[0];
  return requestTo(site, methodOf(chain, program) ?? "GET", url, program);
}

function rulesFor(program: Program): RouterRules {
  return {
    types: /^(actix_web\.)?(web\.)?(App|Scope|Resource|ServiceConfig)$/,
    creates(call) {
      const name = calledName(call, program).replace(/^actix_web\./, "");
      if (name === "App.new") return { isRoot: true };
      if (!/^(web\.(scope|resource)|(Scope|Resource)\.new)$/.test(name)) return undefined;
      return { prefix: routePrefix(textsOf(call.args[0], program)[0], "braces") };
    },
    derives(call) {
      const of = receiverOf(call);
      return of && CHAINED.test(calleeOf(call).name) ? { of } : undefined;
    },
  };
}
