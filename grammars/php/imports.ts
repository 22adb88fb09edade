/** PHP's `use` and `require`. A name leads to the file that declares it; Composer's map decides between several. */

import { childOf, foldersAbove, followPath, nearestFirst, parentOf } from "../../src/base/folders.ts";
import type { Declaration, Import } from "../../src/facts/facts.ts";
import { foldedName } from "../../src/facts/keys.ts";
import type { Linking, Project, Resolution } from "../../src/facts/linking.ts";
import { installed } from "./installed.ts";
import { closed } from "./strictness.ts";

export const linking: Linking = {
  family: "php",
  closed: { ...closed, misfiled },
  installed,
  builtIns: /^(string|array|int|float|bool)$/,
  ignoresCase: true,
  openObjects: true,
  concreteFirst: true,
  resolveImport,
  sharedScope: () => "",
  implicitImports: true,
  operators: { call: "__invoke", index: "offsetGet" },
};

function resolveImport({ module, name, style }: Import, from: string, project: Project): Resolution {
  if (style === "file") return included(module, from, project);
  for (const full of name ? [module, name] : [module]) {
    const exact = project.declaring("", full);
    const files = exact.length > 0 || style === "const" ? exact : project.declaring("", foldedName(full, style));
    if (files.length === 0) continue;
    const mapped =
      files.length > 1 ? autoloaded(full, from, project).find((path) => files.includes(`${path}.php`)) : "";
    const file = files.includes(from) ? from : mapped ? `${mapped}.php` : nearestFirst(files, from)[0]!;
    return { files: [file], members: [full] };
  }
  const paths = autoloaded(module, from, project);
  const file = paths.map((path) => `${path}.php`).find((path) => project.has(path));
  if (file && !name) return { files: [file], members: [module] };
  // `use` can also name a namespace.
  if (!name && paths.some((path) => project.hasFolder(path))) return { files: [] };
  const parts = module.split("\\");
  const namespace = parts.slice(0, -1);
  const isOwn =
    namespace.length > 0 &&
    (paths.length > 0 || `${project.packageOf(from)}\\`.startsWith(`${namespace.join("\\")}\\`));
  return isOwn || name
    ? undefined
    : { package: namespace.slice(0, 2).join("\\") || (style === "class" ? module : "php") };
}

function included(written: string, from: string, project: Project): Resolution {
  // A bare path is looked for from the working folder too, which is usually one of those above.
  const folders = written.startsWith(".") ? [parentOf(from)] : foldersAbove(from);
  const file = folders.map((folder) => followPath(folder, written)).find((path) => path && project.has(path));
  if (file) return { files: [file] };
  return /(^|\/)vendor\/autoload\.php$/.test(written) ? { package: "composer" } : undefined;
}

/** A test is loaded by its path, and what a class map lists by any name. */
function misfiled({ name }: Declaration, path: string, project: Project): "certain" | "likely" | undefined {
  const places = autoloaded(name, path, project);
  if (places.length === 0 || places.includes(path.replace(/\.php$/, ""))) return undefined;
  const isListed = foldersAbove(path).some((folder) => {
    const lists = project.read(childOf(folder, "composer.json"))?.match(/"(classmap|files)"\s*:\s*\[[^\]]*/g) ?? [];
    const entries = lists.flatMap((list) => list.split('"').filter((_, at) => at > 1 && at % 2 === 1));
    return entries.some((entry) => path.startsWith(followPath(folder, entry.replace(/\*.*/, "")) ?? "\0"));
  });
  if (isListed || /Test$/.test(name)) return undefined;
  return /(^|\/)(tests?|\w*migrations)\//i.test(path) ? "likely" : "certain";
}

/** Where the PSR-4 maps of the manifests above a file put a name, without the extension. */
function autoloaded(name: string, from: string, project: Project): string[] {
  return foldersAbove(from).flatMap((folder) =>
    project
      .cached(`php ${folder}`, () => prefixesIn(project.read(childOf(folder, "composer.json"))))
      .filter(([prefix]) => prefix && `${name}\\`.startsWith(prefix))
      .flatMap(([prefix, root]) => followPath(folder, `${root || "."}/${name.slice(prefix.length)}`) ?? []),
  );
}

/** Namespace prefixes and their folders, longest first. */
function prefixesIn(manifest: string | undefined): [string, string][] {
  try {
    const parsed = JSON.parse(manifest ?? "{}");
    return ["autoload", "autoload-dev"]
      .flatMap((section) => Object.entries(parsed[section]?.["psr-4"] ?? {}))
      .flatMap(([prefix, roots]) => [roots].flat().map((root): [string, string] => [prefix, String(root)]))
      .sort(([a], [b]) => b.length - a.length);
  } catch {
    // Declarations still lead to their files without it.
    return [];
  }
}
