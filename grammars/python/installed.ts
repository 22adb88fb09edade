/** Finds modules in the virtual environments inside the root. Code comes before stubs, as in the project. */
import { childOf, foldersAbove } from "../../src/base/folders.ts";
import type { Import } from "../../src/facts/facts.ts";
import type { Disk, Installed, Release } from "../../src/facts/installed.ts";
import { baseName } from "../../src/facts/keys.ts";
import type { Resolution } from "../../src/facts/linking.ts";
import { descend, findModule, imported, moduleParts, relativeImport } from "./modules.ts";
import { STANDARD_LIBRARY } from "./standard-library.ts";

const IN_SITE = /^(.*\/site-packages)\/(.*)/;

export const installed: Installed = {
  place: /\/site-packages\//,
  resolve,
  releaseOf,
  isStandard: (module) => STANDARD_LIBRARY.has(module.split(".")[0]!),
  passesOn: /\bimport\s*\*/,
};

function resolve(request: Import, from: string, disk: Disk, isSecondTry: boolean): Resolution {
  const has = (path: string): boolean => disk.has(path) && !(path.endsWith(".py") && disk.has(`${path}i`));
  const view = isSecondTry ? { ...disk, has } : disk;
  if (request.module.startsWith(".")) return relativeImport(request, from, view);
  const [top = "", ...rest] = moduleParts(request.module);
  const own = IN_SITE.exec(from)?.[1];
  const sites = STANDARD_LIBRARY.has(top) ? [] : own ? [own] : foldersAbove(from).flatMap((at) => sitesIn(at, disk));
  for (const site of sites) {
    for (const name of isSecondTry ? [`${top}-stubs`, top] : [top, `${top}-stubs`]) {
      const module = descend(findModule([site], [name, ...rest, request.name], view), rest, view, request.name);
      const found = imported(module, request.name, from, view);
      if (found) return found;
    }
  }
  // A compiled module without a stub is installed, but has nothing to read.
  const isCompiled = (site: string): boolean =>
    disk.hasFolder(childOf(site, top)) || disk.list(site).some((path) => baseName(path).startsWith(`${top}.`));
  return sites.some(isCompiled) ? { files: [] } : { package: top };
}

/** The `site-packages` of the environments directly in a folder, those with a usual name first. */
function sitesIn(folder: string, disk: Disk): string[] {
  const isUsual = (path: string): number => Number(/^\.?venv$/.test(baseName(path)));
  return disk.cached(`sites ${folder}`, () =>
    disk
      .folders(folder)
      .filter((path) => disk.has(`${path}/pyvenv.cfg`) || disk.hasFolder(`${path}/conda-meta`))
      .sort((a, b) => isUsual(b) - isUsual(a))
      .flatMap((path) => [...disk.folders(`${path}/lib`), `${path}/Lib`])
      .map((path) => `${path}/site-packages`)
      .filter((path) => disk.hasFolder(path)),
  );
}

/** A distribution need not be named as its modules are, so its list of files decides. */
function releaseOf(path: string, disk: Disk): Release | undefined {
  const [, site, inner] = IN_SITE.exec(path) ?? [];
  if (!site || !inner) return undefined;
  const top = /^[^/.]*/.exec(inner)![0];
  const isAlike = (folder: string): number => Number(baseName(folder).toLowerCase().includes(top.toLowerCase()));
  const record = disk
    .folders(site)
    .filter((folder) => folder.endsWith(".dist-info"))
    .sort((a, b) => isAlike(b) - isAlike(a))
    .find((folder) => `\n${disk.read(`${folder}/RECORD`)}`.includes(`\n${inner},`));
  const [, name = top, version] = /([^/]+)-([^-/]+)\.dist-info$/.exec(record ?? "") ?? [];
  return { name, version };
}
