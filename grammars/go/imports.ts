/** Go's imports: an import path names a folder, through the modules that the importing file can reach. */

import { childOf, foldersAbove, followPath, nearestFirst, parentOf } from "../../src/base/folders.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { EMBED, embeddedBy } from "./embeds.ts";
import { installed } from "./installed.ts";
import { isTest, packageIn, scopeOf } from "./packages.ts";
import { closed } from "./strictness.ts";

/** A module path, and the folder that holds its source if the project does. */
interface Module {
  path: string;
  folder: string | undefined;
}

/** By package, its generics that `library.go` declares: under their own name, or the one after a colon. */
const GENERICS = {
  atomic: "Pointer:atomicPointer",
  "sync/atomic": "Pointer:atomicPointer",
  sync: "OnceValue:same OnceValues:same",
  weak: "Pointer:handle Make:makeHandle",
  unique: "Handle:handle Make:makeHandle",
  errors: "AsType:asType",
  cmp: "Or:firstOf",
  iter: "Seq:sequence Seq2:pairs Pull:pull",
  maps: "All:entries Keys:keysOf Values:valuesOf Collect:collectPairs Clone:same",
  slices:
    "All:indexed Backward:indexed Values:itemsOf Chunk:chunks Collect:collect Sorted:collect SortedFunc:collect SortedStableFunc:collect Max:itemOf MaxFunc:itemOf Min:itemOf MinFunc:itemOf Clone:same Clip:same Grow:same Compact:same CompactFunc:same Concat:same Delete:same DeleteFunc:same Insert:same Repeat:same Replace:same AppendSeq:same",
};

export const linking: Linking = {
  family: "go",
  closed,
  installed,
  builtIns: /^(string|error|bool|byte|rune|u?int\d*|float\d+)$/,
  resolveImport,
  sharedScope: (path, declaredPackage) => scopeOf(parentOf(path), declaredPackage),
  // A package's test files are compiled only into its own tests.
  sees: (from, path) => !isTest(path) || (isTest(from) && parentOf(from) === parentOf(path)),
  importsBindPackages: true,
  extensions: true,
  structural: true,
  conversions: true,
  shallowestFirst: true,
  iteratorFunctions: true,
  libraryMembers: new Map(
    Object.entries(GENERICS).flatMap(([path, names]) =>
      names.split(" ").map((name) => [`${path}.${name.split(":")[0]}`, name.split(":").at(-1)!] as const),
    ),
  ),
  operators: { index: "__index__" },
  library: "go/library.go",
};

function resolveImport({ module: path, style }: Import, from: string, project: Project): Resolution {
  if (style === EMBED) return embeddedBy(path, from, project);
  const folder = parentOf(from);
  const home = project.cached(`home ${folder}`, () => foldersAbove(from).find((above) => moduleIn(above, project)));
  const found = /^\.\.?(\/|$)/.test(path)
    ? packageAt(followPath(folder, path), project)
    : project.cached(`import ${home ?? "/"} ${path}`, () => packageNamed(path, home, project));
  return found && "files" in found ? { ...found, isWholeScope: true, bindsPackage: style === "" } : found;
}

function packageAt(folder: string | undefined, project: Project): Resolution {
  return folder === undefined ? undefined : packageIn(folder, project);
}

/** `home` is the folder of the importer's module. */
function packageNamed(path: string, home: string | undefined, project: Project): Resolution {
  const at = (folder: string | undefined): Resolution => packageAt(folder, project);
  const reachable = project.cached(`modules ${home ?? "/"}`, () => reachableModules(home, project));
  // Module paths nest, and the longest that has the package provides it.
  const owners = reachable
    .filter((module) => `${path}/`.startsWith(`${module.path}/`))
    .sort((a, b) => b.path.length - a.path.length);
  for (const { path: prefix, folder } of owners) {
    if (folder === undefined) continue;
    const target = childOf(folder, path.slice(prefix.length + 1));
    const found = homeOf(target, project) === folder ? at(target) : undefined;
    if (found) return found;
  }
  const found = at(childOf(home ?? "", `vendor/${path}`)) ?? at(folderByEnding(path, project));
  return found ?? (owners[0]?.folder === undefined ? { package: path } : undefined);
}

/** In order of precedence: the file's own module, its workspace, replacements, the project's others, requirements. */
function reachableModules(home: string | undefined, project: Project): Module[] {
  const manifest = childOf(home ?? "", "go.mod");
  const workspace = foldersAbove(manifest)
    .map((folder) => childOf(folder, "go.work"))
    .find((path) => project.read(path) !== undefined);
  const used = workspace
    ? directives(workspace, "use", project).map(([written]) => followPath(parentOf(workspace), written ?? ""))
    : [];
  const local = (folder: string | undefined): Module[] => {
    const path = folder === undefined ? undefined : moduleIn(folder, project);
    return path ? [{ path, folder }] : [];
  };
  return [
    ...[home, ...used].flatMap(local),
    ...(workspace ? [workspace, manifest] : [manifest]).flatMap((path) => replacements(path, project)),
    ...nearestFirst(project.named("go.mod"), manifest)
      .filter((path) => !/(^|\/)testdata\//.test(path))
      .flatMap((path) => local(parentOf(path))),
    ...directives(manifest, "require", project).map(([path = ""]) => ({ path, folder: undefined })),
  ];
}

function replacements(manifest: string, project: Project): Module[] {
  return directives(manifest, "replace", project).map((words) => {
    const target = words[words.indexOf("=>") + 1] ?? "";
    const isFolder = /^\.\.?([/\\]|$)/.test(target);
    return { path: words[0] ?? "", folder: isFolder ? followPath(parentOf(manifest), target) : undefined };
  });
}

/**
 * A folder whose path ends the import path. It counts if its own module agrees or, where no `go.mod` is in the
 * project, if the root's name comes just before it.
 */
function folderByEnding(path: string, project: Project): string | undefined {
  const parts = path.split("/");
  for (let start = 1; start <= parts.length; start++) {
    const folder = parts.slice(start).join("/");
    if (!project.hasFolder(folder)) continue;
    const home = homeOf(folder, project);
    if (home === undefined) {
      // The standard library's paths have no host.
      if (parts[start - 1] === project.name && (folder !== "" || parts[0]!.includes("."))) return folder;
    } else if (childOf(moduleIn(home, project)!, home ? folder.slice(home.length + 1) : folder) === path) {
      return folder;
    }
  }
  return undefined;
}

/** The folder of the module that a folder belongs to. */
function homeOf(folder: string, project: Project): string | undefined {
  if (!project.hasFolder(folder)) return undefined;
  return foldersAbove(childOf(folder, "go.mod")).find((above) => moduleIn(above, project));
}

function moduleIn(folder: string, project: Project): string | undefined {
  return project.cached(`module ${folder}`, () => directives(childOf(folder, "go.mod"), "module", project)[0]?.[0]);
}

/** The arguments of each use of a verb in a `go.mod` or `go.work`, be it alone on a line or heading a block. */
function directives(manifest: string, verb: string, project: Project): string[][] {
  const found: string[][] = [];
  let block: string | undefined;
  for (const line of project.read(manifest)?.split("\n") ?? []) {
    const words = (line.replace(/\/\/.*/, "").match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? []).map((word) =>
      word.replace(/^["`]|["`]$/g, ""),
    );
    if (words.at(-1) === ")") block = undefined;
    else if (words[1] === "(") block = words[0];
    else if (words.length > 0 && (block ?? words.shift()) === verb) found.push(words);
  }
  return found;
}
