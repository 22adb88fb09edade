/** Fastify: plugins that are registered with a prefix, or loaded from a folder. */
import { foldersAbove, parentOf } from "../../base/folders.ts";
import { type Declaration, type Expr, WHOLE } from "../../facts/facts.ts";
import type { CodeFile, Framework, Program } from "../../facts/framework.ts";
import { joinPaths, type RouterId } from "../../facts/routing.ts";
import { calleeOf, imports, receiverOf, symbolAt, textsOf } from "../kit/calls.ts";
import { type RouterRules, Routers } from "../kit/routers.ts";
import { addRoutes, holdExports, mayAddRoutes, mountPath, pathsIn, routerCalls, verbOf } from "../kit/verbs.ts";

export const fastify: Framework = {
  name: "fastify",
  title: "Fastify",
  covers: ["routes", "plugins"],
  family: "javascript",
  isUsedBy,
  concerns: (file) =>
    isUsedBy(file) ||
    mayAddRoutes(file) ||
    file.code.sites.some(({ expr }) => expr.op === "call" && expr.of!.name === "register" && mayBeServer(expr.of!.of)),
  keepsWhole: true,
  register: holdExports,

  routing(file, program) {
    const routers = new Routers(file, program, rulesFor(program));
    for (const [site, receiver, called] of routerCalls(file, routers, program, /^(route|register)$/)) {
      const [first, second, third] = site.expr.args;
      if (!first) continue;
      if (called === "register") {
        const plugin = pluginOf(first, second, file, routers, program);
        if (plugin) routers.mount(routers.idOf(receiver), plugin.id, { prefix: plugin.prefix });
      } else if (called === "route") {
        const option = (key: string): Expr | undefined => program.entryOf(first, key);
        const [methods, paths] = [
          textsOf(option("method"), program),
          pathsIn(option("url") ?? option("path"), program),
        ];
        addRoutes(site, routers, program, { methods, paths, handler: option("handler") });
      } else if (second) {
        const inOptions = third ? undefined : program.entryOf(second, "handler");
        const handler = inOptions?.op === "unknown" ? undefined : inOptions;
        addRoutes(site, routers, program, { methods: [verbOf(site.expr)!], paths: pathsIn(first, program), handler });
      }
    }
    offerToAutoload(file, routers, program);
    return routers.facts;
  },
};

function isUsedBy(file: CodeFile): boolean {
  return imports(file, /^(fastify(-plugin)?|@fastify\/autoload)$/);
}

function mayBeServer(value: Expr | undefined): boolean {
  return /^(fastify|app|server|instance|api)$/.test(value?.declarations[0]?.name ?? "");
}

interface Plugin {
  id: RouterId;
  prefix: string | undefined;
}

function pluginOf(
  given: Expr,
  options: Expr | undefined,
  file: CodeFile,
  routers: Routers,
  program: Program,
): Plugin | undefined {
  const prefixIn = (holder: Expr | undefined): string | undefined =>
    mountPath(program.textOf(program.entryOf(holder, "prefix")));
  if (/^(@fastify\/|fastify-)autoload\b/.test(program.libraryName(given) ?? "")) {
    const folder = loadedFolder(program.entryOf(options, "dir"), file.path, program);
    return folder === undefined
      ? undefined
      : { id: folderId(folder), prefix: prefixIn(program.entryOf(options, "options")) };
  }
  const loaded =
    given.op === "module" ? program.moduleNamed(file.code.imports[given.importNumber]!.module, file.path) : undefined;
  const named = loaded ? mainExport(loaded, program) : program.definitionOf(given);
  if (named?.form === "function") return { id: routers.parameterOf(named, 0), prefix: prefixIn(options) };
  // What `fastify-plugin` wraps shares its parent's context, so a prefix is ignored.
  const wrapper = named?.value ?? given;
  const id = wrapper.op === "call" && isWrapper(wrapper, program) ? routers.placeOf(named ?? wrapper) : undefined;
  if (id && !named) unwrap(id, wrapper, routers);
  return id
    ? { id, prefix: program.truthOf(program.entryOf(wrapper.args[1], "encapsulate")) ? prefixIn(options) : undefined }
    : undefined;
}

function isWrapper(call: Expr, program: Program): boolean {
  return /^fastify-plugin\b/.test(program.libraryName(calleeOf(call)) ?? "");
}

function unwrap(id: RouterId, wrapper: Expr, routers: Routers): void {
  const inner = routers.givenTo(wrapper.args[0]);
  if (inner) routers.mount(id, inner);
}

function mainExport(path: string, program: Program): Declaration | undefined {
  return program.exportOf(path, "default") ?? program.exportOf(path, WHOLE);
}

/** `join(__dirname, "routes")`, or a template that starts with the file's folder. */
function loadedFolder(dir: Expr | undefined, from: string, program: Program): string | undefined {
  const parts = (dir?.op === "call" ? dir.args : [dir]).flatMap((part) => program.textOf(part) ?? []);
  let folder = parentOf(from);
  for (const name of parts.join("/").split(/[/\0]/)) {
    if (name === "..") folder = parentOf(folder);
    else if (name && name !== ".") folder = folder ? `${folder}/${name}` : name;
  }
  return parts.length > 0 ? folder : undefined;
}

function folderId(folder: string): RouterId {
  return `autoload ${folder}`;
}

/** A file does not know which folder is loaded, so it says where it would be below each. */
function offerToAutoload(file: CodeFile, routers: Routers, program: Program): void {
  for (const holder of file.code.declarations) {
    const { form, value } = holder;
    if (form === "variable" && value?.op === "call" && isWrapper(value, program))
      unwrap(routers.placeOf(holder), value, routers);
  }
  const main = mainExport(file.path, program);
  if (
    !main ||
    program.pathOf(main) !== file.path ||
    !routers.facts.some(({ type }) => type === "endpoint" || type === "mount")
  )
    return;
  const isPlain = main.form === "function";
  const child = isPlain ? routers.parameterOf(main, 0) : routers.placeOf(main);
  const own = program.textOf(program.exportOf(file.path, "autoPrefix")?.value);
  for (const folder of foldersAbove(file.path)) {
    const below = parentOf(file.path)
      .slice(folder.length)
      .replace(/(^|\/)_(?=\w)/g, "$1:");
    const prefix = isPlain ? mountPath(own ?? (below && joinPaths("", below))) : undefined;
    routers.mount(folderId(folder), child, { prefix, isFallback: true });
  }
  // The function that `fastify start` runs is given the application.
  const target = symbolAt(main);
  if (isPlain && /(^|\/)app\.[cm]?[jt]s$/.test(file.path) && isUsedBy(file)) {
    routers.facts.push({ type: "router", id: child, isRoot: true });
    if (target) routers.facts.push({ type: "entry", target, kind: "Fastify application" });
  }
}

function rulesFor(program: Program): RouterRules {
  return {
    types: /^fastify\.(default\.)?FastifyInstance$/,
    creates: (call) =>
      /^fastify(\.default)?(\.fastify)?$/.test(program.libraryName(calleeOf(call)) ?? "")
        ? { isRoot: true }
        : undefined,
    derives(call) {
      const of = receiverOf(call);
      const chains = /^(register|route|withTypeProvider|addHook|decorate\w*|set\w+(Handler|Compiler))$/.test(
        calleeOf(call).name,
      );
      return of && (chains || (verbOf(call) && call.args.length > 1)) ? { of } : undefined;
    },
  };
}
