/** A NestJS route's path: the global prefix, the version, the module's path, the controller's and the method's. */
import { childOf, foldersAbove } from "../../base/folders.ts";
import { local, register, tuple } from "../../facts/expr.ts";
import { Declaration, type Expr, Flag, Space } from "../../facts/facts.ts";
import type { CodeFile, Program } from "../../facts/framework.ts";
import {
  ANY_METHOD,
  type Endpoint,
  joinPaths,
  type Mount,
  ROOT,
  type Router,
  type RouterId,
  type Signature,
} from "../../facts/routing.ts";
import { calleeOf, callsIn, httpMethod, nameOf, receiverOf, textsOf } from "../kit/calls.ts";
import { controllerEndpoints, partsOf } from "../kit/controllers.ts";
import { routePath } from "../kit/paths.ts";
import { picking } from "../kit/signatures.ts";

const SETTINGS = "nestjs settings";

/** A decorator of Nest's own packages, with its arguments. */
export function decoratorsOf({ annotations }: Declaration, program: Program): { name: string; args: Expr[] }[] {
  return annotations.flatMap((annotation) => {
    const { name, args } = partsOf(annotation);
    const own = /^@nestjs\/.*\.(\w+)$/.exec(program.libraryName(name) ?? "")?.[1];
    return own ? [{ name: own, args }] : [];
  });
}

export function argumentsOf(declaration: Declaration, decorator: string, program: Program): Expr[] | undefined {
  return decoratorsOf(declaration, program).find(({ name }) => name === decorator)?.args;
}

/** Files the calls that set up an application, so that controllers can read them. */
export function registerSettings(file: CodeFile): void {
  for (const { expr } of callsIn(file)) {
    const { name, of } = calleeOf(expr);
    const isTree = name === "register" && of?.declarations[0]?.name === "RouterModule";
    if (!isTree && name !== "setGlobalPrefix" && name !== "enableVersioning") continue;
    const setting = new Declaration("", "variable", Space.any);
    setting.value = tuple(expr.args);
    register(file.code, SETTINGS, name, local(setting));
  }
}

export function endpointsIn(file: CodeFile, program: Program): Endpoint[] {
  const setting = (name: string): Expr[] | undefined =>
    program.once(`${SETTINGS} ${name}`, () => settingsFor(file.path, name, program)[0]);
  // A class that is not exported is known only through its members.
  const declarations = [...new Set(file.code.declarations.map((own) => own.container ?? own))];
  return controllerEndpoints({ ...file, code: { ...file.code, declarations } }, program, {
    prefixesOf: (controller) => (controllerOptions(controller, program) ? [""] : []),
    mappingsOf: (method, controller) =>
      decoratorsOf(method, program).flatMap(({ name, args }) => {
        const verb = name === "All" ? ANY_METHOD : name === "Sse" ? "GET" : httpMethod(name);
        if (!verb) return [];
        const [given] = controllerOptions(controller, program)!;
        const isPlain = !program.itemsOf(given)?.some(({ op }) => op === "named");
        const version =
          argumentsOf(method, "Version", program)?.[0] ?? (isPlain ? undefined : program.entryOf(given, "version"));
        const own = product([
          modulePaths(controller, file.path, program),
          orEmpty(isPlain ? given : program.entryOf(given, "path"), program),
          orEmpty(args[0], program),
        ]);
        return own.flatMap((path) =>
          product([
            [globalPrefix(setting("setGlobalPrefix"), verb, path, program)],
            versionsOf(version, setting("enableVersioning"), program),
            [path],
          ]).map((whole) => ({
            method: verb,
            path: routePath(whole, "colon"),
            ignoresCase: true,
            router: routerOf(controller, program),
            signatures: signaturesOf(method, program),
          })),
        );
      }),
  });
}

/** A controller is served if a module lists it, and the application's own module leads to that one. */
export function mountsIn(file: CodeFile, program: Program): (Mount | Router)[] {
  const mount = (parent: RouterId, named: Expr | undefined): Mount[] => {
    const call = named?.op === "call" ? named : undefined;
    // `forwardRef(() => Module)`, or `Module.forRoot()`.
    const meant = call ? (receiverOf(call) ?? (call.args[0] && program.functionOf(call.args[0])?.value)) : named;
    const child = meant && program.classOf(meant);
    return child ? [{ type: "mount", parent, child: routerOf(child, program) }] : [];
  };
  const listed = file.code.declarations.flatMap((module) => {
    const [options] = (module.form === "class" && argumentsOf(module, "Module", program)) || [];
    const items = options
      ? ["controllers", "imports"].flatMap((key) => program.itemsOf(program.entryOf(options, key)) ?? [])
      : [];
    const isRouter = options || (module.form === "class" && controllerOptions(module, program));
    const id = isRouter && routerOf(module, program);
    return id ? [{ type: "router", id } as const, ...items.flatMap((item) => mount(id, item))] : [];
  });
  const started = callsIn(file).filter(
    ({ expr }) => calleeOf(expr).name === "create" && nameOf(receiverOf(expr) ?? expr) === "NestFactory",
  );
  return [...listed, ...started.flatMap(({ expr }) => mount(ROOT, expr.args[0]))];
}

function routerOf(type: Declaration, program: Program): RouterId {
  return `${program.pathOf(type)}#${type.name}`;
}

/** Each `@Param("name")` must be in the path, which may have more. */
function signaturesOf(method: Declaration, program: Program): Signature[] | undefined {
  const pickOf = (parameter: Declaration) => {
    const name = program.textOf(argumentsOf(parameter, "Param", program)?.[0]);
    return name ? { name, isOptional: parameter.is(Flag.optional) } : undefined;
  };
  return picking(method, pickOf, { isCertain: true });
}

function controllerOptions(type: Declaration, program: Program): Expr[] | undefined {
  return argumentsOf(type, "Controller", program);
}

/** In a repository of several applications, each has a `main` file or a package of its own. */
function settingsFor(path: string, name: string, program: Program): Expr[][] {
  const { project } = program;
  const homeOf = (file: string): string | undefined =>
    foldersAbove(file).find((folder) =>
      ["main.ts", "main.js", "package.json"].some((mark) => project.has(childOf(folder, mark))),
    );
  const all = program
    .registeredAs(SETTINGS, name)
    .filter((one) => !/(^|\/)(test|e2e)\/|[.-](spec|test)\.\w+$/.test(program.pathOf(one)));
  const home = homeOf(path);
  const own = all.filter((one) => homeOf(program.pathOf(one)) === home);
  const isLibrary = !["main.ts", "main.js"].some((mark) => project.has(childOf(home ?? "", mark)));
  return (own.length > 0 || !isLibrary || all.length > 1 ? own : all).map(({ value }) => value!.args);
}

function orEmpty(value: Expr | undefined, program: Program): string[] {
  const texts = textsOf(value, program);
  return texts.length > 0 ? texts : [value ? "\0" : ""];
}

/** Every way to take one of each, joined. */
function product(parts: string[][]): string[] {
  return parts.reduce(
    (heads, tails) => heads.flatMap((head) => tails.map((tail) => joinPaths(head, tail.replace(/\/+$/, "")))),
    [""],
  );
}

function globalPrefix([prefix, options]: Expr[] = [], method: string, path: string, program: Program): string {
  const isExcluded = program.itemsOf(program.entryOf(options, "exclude"))?.some((item) => {
    const plain = program.textOf(item);
    const only = plain === undefined ? httpMethod(program.entryOf(item, "method")?.name) : undefined;
    const written = routePath(
      joinPaths("", (plain ?? program.textOf(program.entryOf(item, "path")) ?? "\0").replace("(.*)", "*")),
      "colon",
    );
    const [start, rest] = written.split(/\{\w*\*\}/).map(shapeOf);
    const own = shapeOf(routePath(path, "colon"));
    return (!only || only === method) && (rest === undefined ? own === start : own.startsWith(start!));
  });
  return isExcluded ? "" : (program.textOf(prefix)?.replace(/^\/?\0/, "") ?? "");
}

function shapeOf(path: string): string {
  return path.replace(/\{[^}]*\}/g, "{}") || "/";
}

/** Only versions of the URI type, which is the default, are part of the path. */
function versionsOf(given: Expr | undefined, versioning: Expr[] | undefined, program: Program): string[] {
  const option = (key: string): Expr | undefined => program.entryOf(versioning?.[0], key);
  if (!versioning || (option("type")?.name ?? "URI") !== "URI") return [""];
  const version = given ?? option("defaultVersion");
  const prefix = program.truthOf(option("prefix")) === false ? "" : (program.textOf(option("prefix")) ?? "v");
  return (program.itemsOf(version) ?? [version]).map((item) => {
    const text = program.textOf(item);
    return text === undefined ? "" : prefix + text;
  });
}

/** Where `RouterModule` puts the modules that list a controller. */
function modulePaths(controller: Declaration, from: string, program: Program): string[] {
  const placed = program.once("nestjs module paths", () => {
    const found = new Map<Declaration | undefined, string[]>();
    const walk = (tree: Expr | undefined, above: string, depth: number): void => {
      for (const node of depth < 8 ? (program.itemsOf(tree) ?? []) : []) {
        const own = program.textOf(program.entryOf(node, "path"));
        const path = joinPaths(above, own);
        const named = own === undefined ? node : program.entryOf(node, "module");
        const module = named && program.classOf(named);
        const listed = module && program.entryOf(argumentsOf(module, "Module", program)?.[0], "controllers");
        for (const type of (program.itemsOf(listed) ?? []).map(program.classOf))
          found.set(type, [...(found.get(type) ?? []), path]);
        walk(program.entryOf(node, "children"), path, depth + 1);
      }
    };
    for (const [tree] of settingsFor(from, "register", program)) walk(tree, "", 0);
    return found;
  });
  return placed.get(controller) ?? [""];
}
