/** Finds modules in `node_modules`. Declarations come before code, which is mostly bundled and says less. */
import { builtinModules } from "node:module";
import { type Fields, fieldsOf, readJson, stringOf } from "../../src/extract/imports/manifests.ts";
import type { Disk, Installed } from "../../src/facts/installed.ts";
import { findFileOrIndex, type Search } from "./files.ts";
import { exportedTargets, versionedTargets } from "./packages.ts";
import { firstOf, folderOf, isRelative, join, upwardFrom } from "./paths.ts";
import { bestMatch, conditionalTargets } from "./patterns.ts";
import { splitSpecifier } from "./workspaces.ts";

const TYPED = /\.[cm]?tsx?$/;
/** What the grammar lacks and declarations often have: the variance of a type parameter, and `export type *`. */
const UNPARSED = /(?<=(?:[<,]|\*\/)\s{0,40})(?:in out|in|out) (?=[A-Z])|(?<=\bexport )type (?=\*)/g;
const AMBIENT_MODULE = /^declare module ["'](.*)["'] *\{[ \t\r]*$([\s\S]*?)^\}/gm;
const UNEXPORTED = /^([ \t]*)(?:abstract )?(?:function|class|interface|type|const|let|var|enum|namespace) ([\w$]+)/gm;

export const installed: Installed = {
  place: /(^|\/)node_modules\//,
  resolve({ module, style }, from, disk, isSecondTry) {
    const typed = !isSecondTry && (TYPED.test(from) || !from.includes("node_modules/"));
    const conditions = [...(typed ? ["types"] : []), style === "require" ? "require" : "import", "node", "default"];
    const search = { project: disk, folder: folderOf(from), typed, conditions };
    const file = isRelative(module) ? inFolder(search, join(search.folder, module)) : findBare(search, module);
    return file ? { files: [disk.realPath(file)] } : { package: splitSpecifier(module)?.name ?? module };
  },

  releaseOf(path, disk: Disk) {
    const [folder, name] = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path) ?? [];
    if (!folder || !name) return undefined;
    const manifest = manifestIn({ project: disk }, folder);
    return { name: stringOf(manifest.name) ?? name, version: stringOf(manifest.version) };
  },

  isStandard,
  passesOn: /\bexport\s*(type\s*)?[*=]|\bmodule\.exports\b/,

  prepare: (text, path, module) => (TYPED.test(path) ? unwrapped(text, module).replace(UNPARSED, "") : text),
};

/** In a file that is no module itself, `declare module "name"` holds what importing that name gives, all exported. */
function unwrapped(text: string, module: string): string {
  if (/^(import|export)\b/m.test(text)) return text;
  const plain = (name: string): string => name.replace(/^node:/, "");
  return text.replace(AMBIENT_MODULE, (_, name: string, body: string) => {
    if (plain(name) !== plain(module)) return body.replace(/.+/g, "");
    const indent = /^[ \t]*(?=\w)/m.exec(body)?.[0];
    const names = [...body.matchAll(UNEXPORTED)].flatMap(([, own, declared]) => (own === indent ? declared : []));
    return /^\s*export =/m.test(body) ? body : `${body}export { ${[...new Set(names)]} };`;
  });
}

function isStandard(module: string): boolean {
  return module.startsWith("node:") || builtinModules.includes(module);
}

function findBare(search: Search, specifier: string): string | undefined {
  const folders = upwardFrom(search.folder);
  if (specifier.startsWith("#")) {
    return firstOf(folders, (folder) => {
      const match = bestMatch(fieldsOf(manifestIn(search, folder).imports), specifier);
      return match && firstFile(search, folder, conditionalTargets(match.value, search.conditions).map(match.fill));
    });
  }
  const find = (name: string, subpath: string): string | undefined =>
    firstOf(folders, (folder) => {
      const home = join(folder, "node_modules", name);
      return search.project.hasFolder(home) ? inPackage(search, home, subpath) : undefined;
    });
  const standard = isStandard(specifier) ? find("@types/node", specifier.replace(/^node:/, "")) : undefined;
  const { name, subpath = "" } = splitSpecifier(specifier) ?? {};
  if (standard || !name) return standard;
  const own = find(name, subpath);
  if (!search.typed || (own && TYPED.test(own))) return own;
  return find(`@types/${name.replace(/^@(.*)\//, "$1__")}`, subpath) ?? own;
}

function inPackage(search: Search, folder: string, subpath: string): string | undefined {
  const owner = { folder, manifest: manifestIn(search, folder) };
  const exported = firstFile(search, folder, exportedTargets(search, owner, subpath));
  if (exported && (!search.typed || TYPED.test(exported))) return exported;
  // Many packages name their declarations only in the older fields.
  const versioned = search.typed ? firstFile(search, folder, versionedTargets(owner, subpath)) : undefined;
  const plain = versioned ?? inFolder(search, join(folder, subpath), subpath === "");
  return plain && TYPED.test(plain) ? plain : (exported ?? plain);
}

/** A path as `require` takes it. */
function inFolder(search: Search, path: string, isPackage = false): string | undefined {
  const manifest = manifestIn(search, path);
  const fields = search.typed ? ["types", "typings", "main", "module"] : ["module", "main"];
  const entries = fields.flatMap((field) => stringOf(manifest[field]) ?? []);
  return firstFile(search, path, [...entries, isPackage ? "index" : ""]);
}

function firstFile(search: Search, folder: string, targets: string[]): string | undefined {
  const files = targets.flatMap((target) => findFileOrIndex(search, join(folder, target)) ?? []);
  const declarations = search.typed ? files.find((file) => /\.d\.[cm]?ts$/.test(file)) : undefined;
  return declarations ?? files.find((file) => TYPED.test(file) === search.typed) ?? files[0];
}

function manifestIn({ project }: Pick<Search, "project">, folder: string): Fields {
  return readJson(project, join(folder, "package.json")) ?? {};
}
