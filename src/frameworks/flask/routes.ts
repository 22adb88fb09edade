/** Flask's routes: on applications and blueprints, and on the APIs and namespaces of Flask-RESTful and Flask-RESTX. */
import { type Declaration, type Expr, UNKNOWN } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import type { RoutingFact } from "../../facts/routing.ts";
import { argumentOf, calleeOf, handlerOf, httpMethod, nameOf, receiverOf, symbolAt, textsOf } from "../kit/calls.ts";
import { decorationsIn, memberNamed, methodsOf } from "../kit/decorators.ts";
import { routePath, routePrefix } from "../kit/paths.ts";
import { type RouterRules, Routers } from "../kit/routers.ts";
import { keysOf, signaturesOf } from "../kit/signatures.ts";
import { unrolledCalls } from "../kit/tables.ts";
import { originsOf } from "../kit/values.ts";

const ROUTER =
  /^(?:flask|quart|apiflask|flask_(?:restful|restx|restplus|smorest))\.(?:\w+\.)*(?:API)?(Flask|Quart|Blueprint|Api|Namespace)$/;
const HOOK =
  /^((before|after|teardown)_(app_)?(first_)?(request|appcontext|serving)|(app_)?(errorhandler|context_processor|url_defaults|url_value_preprocessor)|shell_context_processor)$/;
const PLAIN = /\.(route|get|post|put|patch|delete)$|^flask_login\./;
const LOOPED = /^(register_blueprint|add_(url_rule|resource|namespace))$/;

export function routesIn(file: CodeFile, program: Program): RoutingFact[] {
  const rules = rulesFor(program);
  const routers = new Routers(file, program, rules);
  const { facts } = routers;

  /** `rules` are the paths, and `call` has the other options. */
  const serve = (call: Expr, line: number, paths: (Expr | undefined)[], view?: Declaration, given?: Expr): void => {
    const receiver = receiverOf(call);
    const certainty = routers.certaintyOf(receiver);
    if (!receiver || !certainty) return;
    // A plugin is given the application by a loader that cannot be followed.
    const needsRoot = certainty === "possible" && nameOf(receiver) !== "app";
    const endpoint = program.textOf(program.entryOf(call.args, "endpoint")) ?? program.textOf(given);
    const isInNamespace = program.libraryTypesOf(receiver).some((type) => /^flask_rest(x|plus)\./.test(type));
    const name = endpoint ?? (view?.form === "class" ? resourceName(view.name, isInNamespace) : view?.name);
    const isNamedForHandler = (endpoint === undefined && view?.form === "function") || undefined;
    const passing = {
      given: keysOf(program.entryOf(call.args, "defaults"), program),
      plain: PLAIN,
      // A class may list decorators, and a view that is given in a call may be wrapped there.
      isWrapped: !view?.annotations.includes(call) || view.form === "class",
    };
    for (const written of paths.flatMap((path) => program.textOf(path) ?? [])) {
      if (/^\/?\0/.test(written) && !/\w/.test(written.replace(/<.*?>/g, ""))) continue;
      const common = { router: routers.idOf(receiver), path: routePath(written, "angles"), line, name, needsRoot };
      for (const [method, handler] of handlersOf(call, view, program)) {
        const signatures = signaturesOf([handler], program, passing);
        facts.push({ type: "endpoint", ...common, method, handler: symbolAt(handler), signatures, isNamedForHandler });
      }
    }
  };
  const mount = (parent: Expr | undefined, child: Expr | undefined, prefix?: Expr, name?: Expr): void => {
    if (!routers.certaintyOf(parent)) return;
    const named = program.textOf(name);
    const how = {
      prefix: routePrefix(program.textOf(prefix), "angles"),
      namePrefix: named && `${named}.`,
      replaces: true,
    };
    for (const one of routers.certaintyOf(child) ? [child!] : originsOf(child, program))
      if (routers.certaintyOf(one)) routers.mount(routers.idOf(parent!), routers.idOf(one), how);
  };

  for (const { mark, callee, target, line } of decorationsIn(file)) {
    if (callee.op !== "member") continue;
    if (mark.op === "call" && isDecorator(callee.name))
      serve(mark, line, target.form === "class" ? placed(mark) : [argumentOf(mark, 0, "rule")], target);
    const isCommand = /^(command|group)$/.test(callee.name) && callee.of!.name === "cli";
    const at = symbolAt(target);
    if (at && (isCommand || HOOK.test(callee.name)) && routers.certaintyOf(isCommand ? callee.of!.of : callee.of))
      facts.push({ type: "entry", target: at, kind: isCommand ? "Flask command" : "Flask request hook" });
  }

  const sites = unrolledCalls(file, LOOPED, program);
  for (const { expr: call, line } of sites) {
    const callee = calleeOf(call);
    const option = (name: string): Expr | undefined => program.entryOf(call.args, name);
    if (callee.op === "call" && isDecorator(calleeOf(callee).name)) {
      serve(callee, line, [argumentOf(callee, 0, "rule")], handlerOf(call.args[0], program));
    } else if (callee.name === "add_url_rule") {
      const given = argumentOf(call, 2, "view_func");
      const made = originsOf(given, program).find((one) => one.op === "call" && calleeOf(one).name === "as_view");
      const view = made ? program.classOf(receiverOf(made) ?? UNKNOWN) : handlerOf(given, program);
      const name = argumentOf(call, 1, "endpoint") ?? made?.args[0];
      if (given) serve(call, line, [argumentOf(call, 0, "rule")], view, name);
    } else if (callee.name === "add_resource") {
      serve(call, line, placed(call).slice(1), program.classOf(call.args[0] ?? UNKNOWN));
    } else if (callee.name === "register_blueprint") {
      mount(callee.of, argumentOf(call, 0, "blueprint"), option("url_prefix"), option("name"));
    } else if (callee.name === "add_namespace")
      mount(callee.of, argumentOf(call, 0, "ns"), argumentOf(call, 1, "path"));
    else if (callee.name === "namespace" && routers.certaintyOf(call)) mount(callee.of, call);
    else if (callee.name === "init_app") mount(call.args[0], callee.of);
    else if (sortOf(call, program) === "Api") mount(argumentOf(call, 0, "app"), call);
  }
  return facts;
}

/** What a name such as `.index` lies below: the file's blueprint, if it adds routes to only one. */
export function ownNamePrefix(file: CodeFile, program: Program): string | undefined {
  const makers = decorationsIn(file)
    .filter(({ callee }) => callee.op === "member" && isDecorator(callee.name))
    .flatMap(({ callee }) => originsOf(callee.of, program).filter(({ op }) => op === "call"));
  const [only, other] = new Set(makers.map((call) => rulesFor(program).creates(call)?.namePrefix ?? ""));
  return other === undefined ? only : undefined;
}

function isDecorator(name: string): boolean {
  return /^(route|resource|websocket)$/.test(name) || httpMethod(name) !== undefined;
}

function placed({ args }: Expr): Expr[] {
  return args.filter(({ op }) => op !== "named");
}

function resourceName(name: string, isSnakeCase: boolean): string {
  return (isSnakeCase ? name.replace(/(?<=.)(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])/g, "_") : name).toLowerCase();
}

/** A class serves each method by the member of that name, or else all by `dispatch_request`. */
function handlersOf(call: Expr, view: Declaration | undefined, program: Program): [string, Declaration | undefined][] {
  const type = view?.form === "class" ? view : undefined;
  const given = program.entryOf(call.args, "methods") ?? memberNamed(type, "methods", program)?.value;
  const listed = textsOf(given, program).flatMap((word) => httpMethod(word) ?? []);
  const members = type ? methodsOf(type, program).filter(({ name }) => /^[a-z]/.test(name) && httpMethod(name)) : [];
  if (members.length > 0) {
    const all = members.map((member): [string, Declaration] => [httpMethod(member.name)!, member]);
    return all.filter(([method]) => listed.length === 0 || listed.includes(method));
  }
  const handler = memberNamed(type, "dispatch_request", program) ?? view;
  return (listed.length > 0 ? listed : [httpMethod(calleeOf(call).name) ?? "GET"]).map((method) => [method, handler]);
}

function sortOf(call: Expr, program: Program): string | undefined {
  const callee = calleeOf(call);
  if (callee.name === "namespace" && callee.of)
    return program.libraryTypesOf(callee.of).some((type) => ROUTER.test(type)) ? "Namespace" : undefined;
  return program.libraryTypesOf(callee).flatMap((type) => ROUTER.exec(type)?.[1] ?? [])[0];
}

function rulesFor(program: Program): RouterRules {
  return {
    types: ROUTER,
    creates(call) {
      const sort = sortOf(call, program);
      const text = (position: number, name: string): string | undefined =>
        program.textOf(argumentOf(call, position, name));
      const prefix = (written: string | undefined): string | undefined => routePrefix(written, "angles");
      if (sort === "Blueprint")
        return { prefix: prefix(text(5, "url_prefix")), namePrefix: `${text(0, "name") ?? "?"}.` };
      if (sort === "Api") return { prefix: prefix(text(-1, "prefix")) };
      if (sort !== "Namespace") return sort ? { isRoot: true } : undefined;
      return { prefix: prefix(text(2, "path") ?? text(0, "name")), namePrefix: `${text(0, "name") ?? "?"}_` };
    },
  };
}
