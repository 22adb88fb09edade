/** Ruby's `require`, and its constants, which every file sees once any file has defined them. */

import { snake } from "../../src/base/cases.ts";
import { childOf, foldersAbove, followPath, nearestFirst, parentOf } from "../../src/base/folders.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { assetNamed, isAsset } from "./assets.ts";
import { installed } from "./installed.ts";
import { closed } from "./strictness.ts";

/** The folders that are usually on the load path. */
const LOAD_PATH = /(^|\/)(lib|test|spec|app\/\w+)$/;
/** A namespace is opened by every file of a library, and a lookup should not read them all. */
const MAX_OPENINGS = 8;

export const linking: Linking = {
  closed,
  installed,
  family: "ruby",
  builtIns: /^(String|Integer|Float|Symbol|Array|Hash|Regexp|File|Dir|IO|Time|Math|JSON|ENV|Process)$/,
  openObjects: true,
  resolveImport,
  isLibraryName,
  sharedScope: () => "",
  implicitImports: true,
  extensions: true,
  mixins: true,
  classesHoldItems: true,
};

function resolveImport(request: Import, from: string, project: Project): Resolution {
  const { module, name, style } = request;
  if (style === "constant") return constant(module, name ? name.split(" ") : [], from, project);
  if (style === "openings") return { files: openings(module, from, project), members: [module] };
  if (style === "function") {
    const files = project.declaring("", module);
    return files.length > 0 ? { files: [nearest(files, from)], members: [module] } : undefined;
  }
  if (isAsset(style)) return assetNamed(request, from, project);
  return required(module, style === "relative", from, project);
}

function required(module: string, isRelative: boolean, from: string, project: Project): Resolution {
  const file = /\.(rb|rake)$/.test(module) ? module : `${module}.rb`;
  const within = (folders: string[]): string | undefined =>
    folders.map((folder) => followPath(folder, file)).find((path) => path !== undefined && project.has(path));
  if (isRelative || /^[./]/.test(module)) {
    const path = within(isRelative ? [parentOf(from)] : foldersAbove(from));
    return path ? { files: [path] } : undefined;
  }
  const onLoadPath = project
    .named(file.slice(file.lastIndexOf("/") + 1))
    .filter((path) => path.endsWith(`/${file}`) && LOAD_PATH.test(path.slice(0, -file.length - 1)));
  // Inside a library, `require "json"` never means the `json.rb` beside the file.
  const outsideLibraries = foldersAbove(from).filter((folder) => !/(^|\/)(lib|app)\//.test(folder));
  const path = nearestFirst(onLoadPath, from)[0] ?? within(outsideLibraries);
  if (path && path !== from) return { files: [path] };
  const top = module.split("/")[0]!;
  const isOwn = foldersAbove(from).some((folder) => project.has(childOf(folder, `${top}.gemspec`)));
  return isOwn ? undefined : { package: top };
}

function constant(path: string, nesting: string[], from: string, project: Project): Resolution {
  const parts = path.split("::");
  // What follows the longest declared prefix may be inherited.
  for (let end = parts.length; end > 0; end--) {
    for (const outer of [...nesting, ""]) {
      const full = [...(outer ? [outer] : []), ...parts.slice(0, end)].join("::");
      if (project.declaring("", full).length > 0)
        return { files: [home(full, from, project)], members: [full, ...parts.slice(end)] };
    }
  }
  return { package: parts[0]!, isAssumed: true };
}

/** One of the project's that is reached through a mixin, or made as the code runs, still has a file of its name. */
function isLibraryName(path: string, project: Project): boolean {
  const own = path.slice(path.lastIndexOf(":") + 1);
  const file = `${snake(own)}.rb`;
  // A constant in capitals, unless it is as short as `CSV`, holds a value, which may be any.
  return /^[A-Z](.*[a-z\d]|[A-Z]{1,3}$)/.test(own) && project.named(file).length === 0;
}

function nearest(files: string[], from: string): string {
  return files.includes(from) ? from : nearestFirst(files, from)[0]!;
}

/** The files that define a constant and are named after it, as `shop/line_item.rb` is after `Shop::LineItem`. */
function conventional(path: string, project: Project): string[] {
  return project.cached(`ruby ${path}`, () => {
    const plain = (text: string): string => `/${text.toLowerCase().replaceAll("_", "").replaceAll("::", "/")}`;
    const files = project.declaring("", path);
    const endingIn = (tail: string): string[] => files.filter((file) => plain(file).endsWith(`${plain(tail)}.rb`));
    const whole = endingIn(path);
    return whole.length > 0 ? whole : endingIn(path.split("::").at(-1)!);
  });
}

function home(path: string, from: string, project: Project): string {
  const named = conventional(path, project);
  return nearest(named.length > 0 ? named : project.declaring("", path), from);
}

/** The files that open the same class as `from` does. Two programs may each have a `user.rb` of their own. */
function openings(path: string, from: string, project: Project): string[] {
  const files = project.declaring("", path);
  if (files.length < 2) return [from];
  const named = conventional(path, project);
  const own = home(path, from, project);
  const same = files.filter((file) => named.length < 2 || nearest(named, file) === own);
  return [...new Set([own, from, ...nearestFirst(same, from)])].slice(0, MAX_OPENINGS);
}
