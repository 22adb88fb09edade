/** Laravel. Its helpers are global functions, so any file of PHP may concern it. */
import { elementOf, local, register, typeOf } from "../../facts/expr.ts";
import type { Declaration, Expr } from "../../facts/facts.ts";
import type { Framework, ImplicitUse, Program } from "../../facts/framework.ts";
import { callsIn, receiverOf } from "../kit/calls.ts";
import { usesAt } from "../kit/messages.ts";
import { hookedMethods } from "../kit/php.ts";
import { callbackOf, writtenText } from "../kit/registrations.ts";
import { settingsNamed } from "../kit/settings.ts";
import { markWrappers } from "../kit/wrappers.ts";
import { containerResult, facadeMember, registerBindings } from "./container.ts";
import { HOOKS, handlersNamedBy, handlersRunBy, registerHandlers } from "./dispatch.ts";
import {
  eloquentResult,
  generic,
  LIBRARY,
  markGenerics,
  methodsNamedBy,
  modelMember,
  scopeCalledBy,
} from "./eloquent.ts";
import { factoryUses, modelUses } from "./factories.ts";
import { PREPARES_CLIENT, requestsOf } from "./requests.ts";
import { closureName, mayRoute, RouteReader } from "./routes.ts";
import { markViewVariables, registerRenderings, templateRenderedBy, viewVariable } from "./views.ts";

/** The global functions that only Laravel is likely to have. */
const HELPERS = new Set(["app", "resolve", "view", "event", "config"]);
/** Those whose aliases need no import, and whose calls register something. */
const FACADES = new Set(["App", "Blade", "Event", "Gate", "Mail", "Route", "View"]);

export const laravel: Framework = {
  name: "laravel",
  title: "Laravel",
  covers: [
    "routes",
    "requests",
    "Eloquent",
    "factories",
    "container",
    "facades",
    "views",
    "events",
    "jobs",
    "policies",
    "config",
  ],
  family: "php",
  library: LIBRARY,
  isUsedBy: ({ code }) =>
    code.imports.some(({ module, name }) => module.startsWith("Illuminate\\") || name === "app" || module === "Route"),
  concerns: () => true,
  inlineName: closureName,
  settings: {
    files: /(^|\/)[cC]onfig\/[a-z\d][\w-]*\.php$/,
    nameOf: (keys, path) => [path.replace(/^.*\/|\.php$/g, ""), ...keys].join("."),
  },

  register(file) {
    const { code, path } = file;
    const showsSigns = code.imports.some(
      ({ module, name }) => module.startsWith("Illuminate\\") || HELPERS.has(name) || FACADES.has(module),
    );
    if (!showsSigns && !/\.blade\.php$|\/(Listeners|Commands|Facades|Providers|Mail)\/|(^|\/)routes\//.test(path))
      return;
    code.isKeptWhole ||= mayRoute(file);
    for (const { expr, owner } of callsIn(file)) {
      const name =
        /^(directive|if)$/.test(expr.of!.name) && receiverOf(expr)?.name === "Blade" && writtenText(expr.args[0]);
      if (name) register(code, "blade directive", name, callbackOf(expr.args[1], owner, code));
    }
    registerRenderings(file);
    registerBindings(file);
    registerHandlers(file);
    markWrappers(file);
  },

  markSupplied(file) {
    markGenerics(file);
    markViewVariables(file);
  },

  supply: ({ args: [name, view] }, program) =>
    view ? viewVariable(view.name, name!.name, program) : program.declaredIn(LIBRARY, name!.name),

  addedMember(wanted, program) {
    const bases = program.libraryTypesOf(local(wanted.type));
    return modelMember(wanted, bases, program) ?? facadeMember(wanted, bases, program);
  },

  resultOf(_, call, program) {
    const { name } = call.of!;
    const receiver = receiverOf(call);
    const [first] = call.args;
    if (call.op !== "call") return undefined;
    if (!receiver && first && name === "collect") return generic("Collection", typeOf(elementOf(first)), program);
    if (!receiver && /^(tap|optional)$/.test(name)) return name === "tap" || call.args.length === 1 ? first : undefined;
    const isTest =
      receiver &&
      PREPARES_CLIENT.test(name) &&
      program.libraryTypesOf(receiver).some((type) => type.endsWith("TestCase"));
    return isTest ? receiver : (containerResult(call, program) ?? eloquentResult(call, program));
  },

  link: (file, program) => [
    ...modelUses(file, program),
    ...callsIn(file).flatMap((site): ImplicitUse[] => {
      const { expr: call, owner, line } = site;
      const scope = scopeCalledBy(call, program);
      if (scope) return [{ owner, line, target: scope, role: "call" }];
      if (call.of!.name === "factory") return factoryUses(site, file.path, program);
      if (call.args.length === 0 && !call.of!.name.startsWith("dispatch")) return [];
      const template = templateRenderedBy(call, file.path, program);
      const needed = usesAt(site, handlersNamedBy(call, program)).map(
        (use): ImplicitUse => ({ ...use, needs: "likely" }),
      );
      return needed.concat(
        usesAt(site, [
          ...(template ? [template] : []),
          ...methodsNamedBy(call, program),
          ...handlersRunBy(call, file.path, program),
          ...keysReadBy(call, file.path, program),
        ]),
      );
    }),
  ],

  routing: (file, program) => [
    ...(mayRoute(file) ? new RouteReader(file, program).facts : []),
    ...requestsOf(file, program),
    ...hookedMethods(file, program, HOOKS),
  ],
};

/** A key below those that are indexed leads to the nearest one above it. */
function keysReadBy(call: Expr, from: string, program: Program): Declaration[] {
  const receiver = receiverOf(call);
  const reads = receiver
    ? /^config$/i.test((receiver.op === "call" ? receiver.of! : receiver).name) &&
      /^(get|set|has|string|integer|float|boolean|array)$/.test(call.of!.name)
    : call.of!.name === "config";
  const parts = (reads && program.textOf(call.args[0])?.split(".")) || [];
  for (; parts.length > 1; parts.pop()) {
    const keys = settingsNamed("laravel", parts.join("."), from, program);
    if (keys.length > 0) return keys;
  }
  return [];
}
