/**
 * Resolves the specifiers of JavaScript, TypeScript and the component formats that embed them.
 *
 * The order is the compiler's: relative paths, the config's aliases, import maps, then packages. It accepts what any
 * of the module resolution modes would, since a bundler often has the last word.
 *
 * @module
 */
import { builtinModules } from "node:module";
import { fieldsOf, isOutside, readJson, stringOf } from "../../src/extract/imports/manifests.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { aliasesFor } from "./aliases.ts";
import { autoImported } from "./auto-imports.ts";
import { GLOBALS } from "./components.ts";
import { findFileOrIndex, type Search } from "./files.ts";
import { installed as packages } from "./installed.ts";
import { findEntry, findInFolder, findModule, findTarget, sourceOf } from "./packages.ts";
import { below, firstOf, folderOf, isRelative, join } from "./paths.ts";
import { bestMatch, conditionalTargets } from "./patterns.ts";
import { closed } from "./strictness.ts";
import { type Config, governingConfig } from "./tsconfig.ts";
import { denoConfig, dependency, enclosingPackages, localPackage, type Package, splitSpecifier } from "./workspaces.ts";

export const linking: Linking = {
  family: "javascript",
  folderEntries: ["index", "mod"],
  anchor: /^[@~]\//,
  closed,
  installed: packages,
  builtIns:
    /^(console|document|process|JSON|Math|Object|Reflect|Symbol|Date|RegExp|Error|[Nn]umber|[Bb]oolean|string|BigInt|Intl|URL(SearchParams)?|Buffer|(local|session)Storage)$/,
  openObjects: true,
  globals: GLOBALS,
  autoImported,
  resolveImport,
  defaultExport: "default",
  functionMembers: { calling: ["call", "apply"], binding: ["bind"] },
  library: "typescript/library.d.ts",
  libraryMembers: new Map(
    ["useState", "useRef", "useMemo", "useContext", "createContext"].flatMap((name): [string, string][] => [
      [`react.${name}`, `__${name}`],
      [`react.default.${name}`, `__${name}`],
    ]),
  ),
  inOrdinaryBuild: (path) => !/\.(ios|android|native|web)\.[jt]sx?$/.test(path),
};

/** React Native's platforms, each with the suffixes that it tries. */
const PLATFORMS = [
  [".ios", ".native", ""],
  [".android", ".native", ""],
  [".web", ""],
];

/** Aliases that a tool defines in code or in generated files: the tool, the alias, and where it may point. */
const TOOL_ALIASES: readonly [tool: string, alias: RegExp, folders: string[]][] = [
  ["@sveltejs/kit", /^\$lib(\/|$)/, ["src/lib"]],
  ["nuxt", /^(~~|@@)\//, [""]],
  ["nuxt", /^[~@]\//, ["app", "", "src"]],
  ["@vue/cli-service", /^@\//, ["src"]],
  ["vite", /^@\//, ["src"]],
];

function resolveImport({ module, style }: Import, from: string, project: Project): Resolution {
  // Bundlers take loaders before a path, and a query after it.
  const specifier = module.slice(module.lastIndexOf("!") + 1).replace(/(?<=.)\?.*/s, "");
  if (hasScheme(specifier)) return external(specifier);
  const typed = !/\.([cm]?js|jsx)$/.test(from);
  const format = style === "require" || from.endsWith(".cts") ? "require" : "import";
  const config = governingConfig(project, from);
  const conditions = [format, "default", ...(typed ? ["types"] : []), ...(config?.conditions ?? [])];
  if (!config?.isBundled) conditions.push("node");
  const folder = folderOf(from);
  const resolve = (suffixes: readonly string[] | undefined): Resolution =>
    (isRelative(specifier) ? resolveRelative : resolveBare)(
      { project, folder, typed, conditions, suffixes },
      specifier,
      config,
    );
  const usual = resolve(config?.suffixes);
  if (config?.suffixes.length || (usual && "package" in usual) || !hasPlatforms(project, folder)) return usual;

  // Each platform's build takes its own file. A file that is for one platform is in no other's build.
  const own = PLATFORMS.filter(([suffix]) => from.includes(`${suffix}.`));
  const files = (own.length > 0 ? own : [[""], ...PLATFORMS]).flatMap((suffixes) => {
    const found = resolve(suffixes);
    return found && "files" in found ? found.files : [];
  });
  return files.length > 0 ? { files: [...new Set(files)] } : undefined;
}

function hasPlatforms(project: Project, folder: string): boolean {
  return project.cached(`platforms ${folder}`, () =>
    ["react-native", "expo"].some((name) => dependency(project, folder, name)),
  );
}

function resolveRelative(search: Search, specifier: string, config: Config | undefined): Resolution {
  const { project, folder } = search;
  const path = join(folder, specifier);
  const find = /(^|\/)\.{0,2}$/.test(specifier) ? findInFolder : findModule;
  if (isOutside(path)) return installed(path);
  const found =
    find(search, path) ??
    firstOf(mergedPaths(config?.rootDirs ?? [], path), (other) => find(search, other)) ??
    firstOf(enclosingPackages(project, folderOf(path)).slice(0, 1), (owner) => sourceOf(search, owner.folder, path));
  return asFile(found) ?? installed(path);
}

/** `rootDirs` makes several folders one. */
function mergedPaths(roots: string[], path: string): string[] {
  const [rest] = roots.flatMap((root) => below(root, path) ?? []).sort((a, b) => a.length - b.length);
  return rest === undefined ? [] : roots.map((root) => join(root, rest));
}

function resolveBare(search: Search, specifier: string, config: Config | undefined): Resolution {
  const { project, folder } = search;
  const alias = config && bestMatch(config.paths, specifier);
  const targets = alias ? config.paths[alias.key]!.map((target) => join(alias.fill(target))) : [];
  const baseUrl = config?.baseUrl;
  const direct = [...targets, ...(baseUrl === undefined ? [] : [join(baseUrl, specifier)])];
  const found = asFile(firstOf(direct, (path) => findModule(search, path))) ?? resolveMapped(search, specifier);
  if (found !== undefined) return found ?? undefined;

  const { name, subpath = "" } = splitSpecifier(specifier) ?? {};
  const isDeclared = name !== undefined && dependency(project, folder, name) !== undefined;
  const isBuiltIn = builtinModules.includes(specifier) && !/^(constants|domain|events)$/.test(specifier);
  const aliased = isDeclared || isBuiltIn ? undefined : resolveAliased(search, specifier);
  if (aliased) return aliased;
  if (!name) return firstOf(targets, installed) ?? resolveByTool(search, specifier);
  if (!isDeclared && builtinModules.includes(name)) return { package: name };
  const local = localPackage(project, folder, name);
  if (local) return asFile(findEntry(search, local, subpath));
  if (isDeclared) return { package: name };
  if (aliased === null) return undefined;

  // What is left is a package that nothing declares, unless the config shows that a file was meant.
  const isAliased = alias?.key !== "*" && targets.some((path) => !isOutside(path) && !installed(path));
  const isUnderBase = baseUrl !== undefined && subpath !== "" && project.hasFolder(join(baseUrl, name));
  return isAliased || isUnderBase ? undefined : { package: name };
}

/** By a tool's config. Null means that an alias names a place in the project, where there is no such file. */
function resolveAliased(search: Search, specifier: string): Resolution | null {
  let missed: null | undefined;
  for (const { pattern, paths, module } of aliasesFor(search.project, search.folder)) {
    const match = bestMatch({ [pattern]: true }, specifier);
    if (!match) continue;
    if (module) return resolveTarget(search, search.folder, match.fill(module));
    const targets = paths.map((path) => join(match.fill(path)));
    const found = asFile(firstOf(targets, (path) => findModule(search, path)));
    if (found) return found;
    if (pattern === "*") continue;
    const outside = firstOf(targets, installed);
    if (outside) return outside;
    missed = null;
  }
  return missed;
}

/** By package.json's `imports` or Deno's import map. Null means that an entry applies, but leads to no file. */
function resolveMapped(search: Search, specifier: string): Resolution | null {
  for (const { folder, manifest } of enclosingPackages(search.project, search.folder)) {
    const maps = [...importMaps(search.project, folder), ...(specifier[0] === "#" ? [{ folder, manifest }] : [])];
    for (const map of maps) {
      const imports = fieldsOf(map.manifest.imports);
      const match = bestMatch(imports, specifier);
      if (match) {
        const targets = conditionalTargets(match.value, search.conditions).map(match.fill);
        return firstOf(targets, (target) => resolveTarget(search, map.folder, target)) ?? null;
      }
      // Deno extends an entry for a registry's package to the paths within it.
      const whole = stringOf(imports[splitSpecifier(specifier)?.name ?? ""]);
      if (whole && hasScheme(whole)) return external(whole);
    }
  }
  return undefined;
}

function importMaps(project: Project, folder: string): Package[] {
  const config = denoConfig(project, folder);
  if (!config) return [];
  const path = stringOf(config.importMap);
  const manifest = path && readJson(project, join(folder, path));
  return [manifest ? { folder: folderOf(join(folder, path)), manifest } : { folder, manifest: config }];
}

function resolveTarget(search: Search, folder: string, target: string): Resolution {
  if (hasScheme(target)) return external(target);
  if (isRelative(target)) return asFile(findTarget(search, folder, [target]));
  const { name, subpath = "" } = splitSpecifier(target) ?? {};
  if (!name) return undefined;
  const local = localPackage(search.project, folder, name);
  return local ? asFile(findEntry(search, local, subpath)) : { package: name };
}

function resolveByTool(search: Search, specifier: string): Resolution {
  const { project, folder } = search;
  const home = enclosingPackages(project, folder)[0]?.folder ?? "";
  // A development server takes an absolute path from the package's top.
  if (specifier.startsWith("/")) return asFile(findFileOrIndex(search, join(home, specifier)));
  if (/^\$(app|env|service-worker)(\/|$)/.test(specifier)) return { package: "@sveltejs/kit" };
  const paths = TOOL_ALIASES.filter(
    ([tool, alias]) => alias.test(specifier) && dependency(project, folder, tool),
  ).flatMap(([, alias, folders]) => folders.map((base) => join(home, base, specifier.replace(alias, ""))));
  return asFile(firstOf(paths, (path) => findFileOrIndex(search, path)));
}

function hasScheme(specifier: string): boolean {
  return /^[a-z][a-z\d+-]+:/.test(specifier);
}

/** `node:fs/promises` is `fs`, as without the prefix; `npm:chalk@5` is `chalk`; a URL is its host. */
function external(specifier: string): Resolution {
  const [, scheme, rest = ""] = /^([^:]+):\/*(.*)/s.exec(specifier) ?? [];
  if (scheme === "file") return undefined;
  if (scheme === "data") return { package: scheme };
  const name = /^(@[^/]+\/)?[^/@]*/.exec(rest)![0];
  return { package: /^(node|npm|jsr|https?)$/.test(scheme!) && name ? name : `${scheme}:${name}` };
}

/** A path into `node_modules` names a package. */
function installed(path: string): Resolution {
  const name = splitSpecifier(/^(?:.*\/)?node_modules\/(.*)/.exec(path)?.[1] ?? "")?.name;
  return name ? { package: name } : undefined;
}

function asFile(path: string | undefined): Resolution {
  return path === undefined ? undefined : { files: [path] };
}
