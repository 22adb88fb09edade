/** Finds Python's modules and packages among the project's files. */
import { childOf, foldersAbove } from "../../src/base/folders.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Project, Resolution } from "../../src/facts/linking.ts";

export interface Module {
  /** A namespace package has none. */
  file: string | undefined;
  /** Where its submodules are. */
  folders: string[];
}

export function isSource(path: string): boolean {
  return /\.pyi?$/.test(path);
}

export function packageAt(folder: string, project: Project): Module {
  return { file: sourceAt(childOf(folder, "__init__"), project), folders: [folder] };
}

export function isPackage(folder: string, project: Project): boolean {
  return packageAt(folder, project).file !== undefined;
}

/**
 * As the interpreter does: the first package or module wins, and failing those, bare folders form a namespace.
 * Only the first name is found. The `onward` ones can show that a folder of other files leads to code.
 */
export function findModule(
  folders: string[],
  [name = "", ...onward]: string[],
  project: Project,
  except?: string,
): Module | undefined {
  const portions: string[] = [];
  for (const folder of folders) {
    const path = childOf(folder, name);
    if (project.hasFolder(path)) {
      const found = packageAt(path, project);
      if (found.file) return found;
      if (holdsSource(path, project) || (onward[0] && findModule([path], onward, project))) portions.push(path);
    }
    const file = sourceAt(path, project);
    if (file && file !== except) return { file, folders: [] };
  }
  return portions.length > 0 ? { file: undefined, folders: portions } : undefined;
}

export function descend(module: Module | undefined, names: string[], project: Project, taken = ""): Module | undefined {
  return names.reduce((outer, _, i) => outer && findModule(outer.folders, [...names.slice(i), taken], project), module);
}

/** The code comes before its stub, being what a reader wants to be shown. */
function sourceAt(stem: string, project: Project): string | undefined {
  return [`${stem}.py`, `${stem}.pyi`].find((path) => project.has(path));
}

/** A folder of other files is data, unless nothing but further folders is in it. */
function holdsSource(folder: string, project: Project): boolean {
  const files = project.list(folder);
  return (
    files.length === 0 ||
    files.some(isSource) ||
    project.named("__init__.py").some((path) => path.startsWith(`${folder}/`))
  );
}

export function moduleParts(module: string): string[] {
  const dotted = module.replace(/^\.+/, "");
  return dotted ? dotted.split(".").map((part) => part.trim()) : [];
}

export function relativeImport({ module, name }: Import, from: string, project: Project): Resolution {
  const folder = foldersAbove(from)[/^\.*/.exec(module)![0].length - 1];
  if (folder === undefined) return undefined;
  return imported(descend(packageAt(folder, project), moduleParts(module), project, name), name, from, project);
}

/** `name` is what a `from` import takes, which may be a module itself. */
export function imported(module: Module | undefined, name: string, from: string, project: Project): Resolution {
  if (!module) return undefined;
  const whole = resolutionOf(module, project);
  if (!name) return whole;
  const inner = descend(module, [name], project);
  // A package that takes a name from itself can only mean the submodule.
  if (inner && (!module.file || module.file === from)) return resolutionOf(inner, project);
  if (!module.file) return undefined;
  return { ...whole, files: [inner?.file ?? module.file], holders: whole.files, members: [name] };
}

function resolutionOf(module: Module, project: Project): Resolution & { files: string[] } {
  const files = module.file ? [module.file] : [];
  if (module.folders.length === 0) return { files };
  const submodule = (name: string): Resolution => {
    const inner = descend(module, [name], project);
    return inner && resolutionOf(inner, project);
  };
  return { files, submodule, submoduleFolders: () => module.folders };
}
