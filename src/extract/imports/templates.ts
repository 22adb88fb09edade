/** Finds the file that a template's name stands for. A project may have many folders of templates: the nearest wins. */

import { childOf, followPath, nearestFirst, parentOf } from "../../base/folders.ts";
import { COMPONENT, type Declaration } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import { baseName } from "../../facts/keys.ts";
import type { Linking, Project } from "../../facts/linking.ts";
import { endingWith, firstFile } from "./files.ts";

/** The files that a name may mean, best first. */
type Search = (name: string, from: string, project: Project) => string[];

const RAILS_FORMATS = [".html", "", ".turbo_stream", ".text", ".js", ".json", ".xml", ".rss", ".atom", ".svg"];
const RAILS_HANDLERS = [".erb", ".haml", ".slim", ".jbuilder", ".builder"];

const CONVENTIONS = {
  /** `shop/cart.html`, as in Django and Jinja. */
  path: byPath,
  /** The same, or `@Shop/cart.html.twig`. */
  twig(name, from, project) {
    const [, namespace, path] = /^@!?(\w+)\/(.+)/.exec(name) ?? [];
    if (!path) return byPath(name, from, project);
    const holder = new RegExp(`(^|/)${namespace}(Bundle)?(/templates|/Resources/views)?$`, "i");
    return under(holder, [path], from, project);
  },
  /** `shop.cart`, or `package::shop.cart`. */
  blade(name, from, project) {
    const [, namespace, dotted = ""] = /^(?:([\w-]+)::)?(.*)/s.exec(name)!;
    const tails = [".blade.php", ".php"].map((ending) => dotted.replaceAll(".", "/") + ending);
    const owned = `(^|/)(views/vendor/${namespace}|${namespace}/(src/)?(resources/)?views)$`;
    return under(namespace ? new RegExp(owned, "i") : /(^|\/)views$/i, tails, from, project);
  },
  /** `carts/show`, or `show` in the same folder. A partial is named with its underscore. */
  rails(name, from, project) {
    const formats = new Set([/(\.\w+)\.\w+$/.exec(from)?.[1] ?? "", ...RAILS_FORMATS]);
    const endings = [...formats].flatMap((format) => RAILS_HANDLERS.map((handler) => format + handler));
    const tails = [...endings, ""].map((ending) => name.replace(/^\//, "") + ending);
    const inViews = (paths: string[]): string[] => under(/(^|\/)views$/, paths, from, project);
    if (name.includes("/")) return inViews(tails);
    const beside = tails.map((tail) => childOf(parentOf(from), tail)).find((path) => project.has(path));
    return beside ? [beside] : inViews(tails.map((tail) => `application/${tail}`));
  },
  /** `_Layout`, or `~/Views/Shared/_Layout.cshtml`. */
  razor(name, from, project) {
    const file = /\.cshtml$/i.test(name) ? name : `${name}.cshtml`;
    if (/^~?\//.test(file)) return endingWith(file.replace(/^~?\//, ""), from, project);
    const beside = firstFile([parentOf(from)], file, project);
    if (beside) return [beside];
    return endingWith(file, from, project).filter((path) => {
      const folder = path.slice(0, -file.length);
      return from.startsWith(folder) || /(^|\/)Shared\/$/.test(folder);
    });
  },
} satisfies Record<string, Search>;

export type Convention = keyof typeof CONVENTIONS;

/** The convention by which code names a template: the first whose pattern its path matches. */
export const CONVENTION_NAMES: readonly [Convention, RegExp][] = [
  ["blade", /\.php$/i],
  ["twig", /\.twig$/i],
  ["rails", /\.(erb|haml|slim|jbuilder|builder)$/i],
  ["razor", /\.cshtml$/i],
  ["path", /./],
];

/** The component that code in `from` renders by a name. A file without any template code has none. */
export function templateNamed(
  convention: Convention,
  name: string,
  from: string,
  program: Program,
): Declaration | undefined {
  const file = templateFile(convention, name, from, program.project);
  return file ? program.exportOf(file, COMPONENT) : undefined;
}

export function templateFile(convention: Convention, name: string, from: string, project: Project): string | undefined {
  return CONVENTIONS[convention](name, from, project)[0];
}

/** Resolves the imports whose style is a convention, and leaves the rest to `others`. */
export function withTemplates(others: Linking["resolveImport"]): Linking["resolveImport"] {
  return (request, from, project) => {
    if (!Object.hasOwn(CONVENTIONS, request.style)) return others(request, from, project);
    const file = templateFile(request.style as Convention, request.module, from, project);
    const library = /^@!?(\w+)\/|^([\w-]+)::/.exec(request.module);
    return file ? { files: [file] } : library ? { package: library[1] ?? library[2]! } : undefined;
  };
}

function byPath(name: string, from: string, project: Project): string[] {
  const path = /^\.\.?\//.test(name) ? followPath(parentOf(from), name) : undefined;
  if (path) return project.has(path) ? [path] : [];
  const tail = name.replace(/^\//, "");
  const usual = under(/(^|\/)(templates?|views|jinja2|_includes|partials)$/, [tail], from, project);
  // A template that extends its own name means the one that it overrides.
  const others = usual.filter((file) => file !== from);
  if (usual.length > 0) return others.length > 0 ? others : usual;
  // A loader may be given any folder, and then most likely holds `from` too.
  const matches = endingWith(tail, from, project);
  const around = matches.filter((file) => from.startsWith(file.slice(0, -tail.length)));
  return around.length > 0 ? around : matches.filter((file) => !/(^|\/)templates\//.test(file));
}

/** The files at one of `tails` in a folder that `holder` matches: the nearest first, and there the earliest tail. */
function under(holder: RegExp, tails: string[], from: string, project: Project): string[] {
  const byFolder = new Map<string, string>();
  for (const tail of tails) {
    for (const path of baseName(tail) ? project.endingWith(tail) : []) {
      const folder = path.slice(0, Math.max(0, path.length - tail.length - 1));
      if (holder.test(folder) && !byFolder.has(folder)) byFolder.set(folder, path);
    }
  }
  return nearestFirst([...byFolder.keys()], from).map((folder) => byFolder.get(folder)!);
}
