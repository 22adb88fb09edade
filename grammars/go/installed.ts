/** Finds packages in a `vendor` folder that the index leaves out. */
import { childOf, foldersAbove } from "../../src/base/folders.ts";
import type { Installed } from "../../src/facts/installed.ts";
import { packageIn } from "./packages.ts";

export const installed: Installed = {
  place: /(^|\/)vendor\//,
  resolve({ module, style }, from, disk) {
    const folder = foldersAbove(from)
      .map((above) => childOf(above, `vendor/${module}`))
      .find((path) => disk.hasFolder(path));
    const found = folder && packageIn(folder, disk);
    return found ? { ...found, bindsPackage: style === "" } : { package: module };
  },

  releaseOf(path, disk) {
    const [, vendor, inner] = /^((?:.*?\/)??vendor)\/(.*)/.exec(path) ?? [];
    if (!vendor || !inner) return undefined;
    // A replacement's version is the last on its line.
    const [longest] = [...(disk.read(`${vendor}/modules.txt`) ?? "").matchAll(/^# (\S+)(?:.* (v\S+))?/gm)]
      .filter(([, name]) => inner.startsWith(`${name}/`))
      .sort((a, b) => b[1]!.length - a[1]!.length);
    return { name: longest?.[1] ?? foldersAbove(inner)[0]!, version: longest?.[2] };
  },

  isStandard: (module) => !module.split("/")[0]!.includes("."),
};
