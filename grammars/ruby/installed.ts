/** Finds constants among the gems that Bundler keeps inside the root, in the files that are named after them. */
import { childOf, foldersAbove } from "../../src/base/folders.ts";
import type { Disk, Installed } from "../../src/facts/installed.ts";
import { baseName } from "../../src/facts/keys.ts";

export const installed: Installed = {
  place: /\/ruby\/[^/]+\/gems\//,
  resolve({ module, name, style }, from, disk) {
    if (style === "openings") return { files: [from], members: [module] };
    if (style !== "constant") return undefined;
    const parts = module.split("::");
    const libraries = foldersAbove(from).flatMap((folder) => librariesIn(folder, disk));
    // What follows the longest prefix with a file of its own is declared in that file.
    for (let end = parts.length; end > 0; end--) {
      for (const outer of [...name.split(" ").filter(Boolean), ""]) {
        const path = [...outer.split("::").filter(Boolean), ...parts.slice(0, end)];
        const files = filesFor(path, libraries, disk);
        if (files.length > 0) return { files, members: [path.join("::"), ...parts.slice(end)] };
      }
    }
    return { package: parts[0]!, isAssumed: true };
  },

  releaseOf(path) {
    const [, name, version] = /\/ruby\/[^/]+\/gems\/([^/]+?)-(\d[^/]*)\//.exec(path) ?? [];
    return name ? { name, version } : undefined;
  },
};

/** Each gem's `lib`. Old versions stay installed until they are cleaned away, so the lock file chooses. */
function librariesIn(folder: string, disk: Disk): string[] {
  return disk.cached(`gems ${folder}`, () => {
    const configured = /^BUNDLE_PATH: *["']?([^"'\r\n]+)/m.exec(disk.read(childOf(folder, ".bundle/config")) ?? "");
    const lock = disk.read(childOf(folder, "Gemfile.lock"));
    return disk
      .folders(childOf(folder, `${configured?.[1] ?? "vendor/bundle"}/ruby`))
      .flatMap((ruby) => disk.folders(`${ruby}/gems`))
      .filter((gem) => lock?.includes(` ${baseName(gem).replace(/-(\d.*)/, " ($1)")}`) ?? true)
      .map((gem) => `${gem}/lib`);
  });
}

function filesFor([first, ...rest]: string[], folders: string[], disk: Disk): string[] {
  const wanted = `${first!.toLowerCase()}${rest.length === 0 ? ".rb" : ""}`;
  const found = folders
    .flatMap((folder) => (rest.length === 0 ? disk.list(folder) : disk.folders(folder)))
    .filter((path) => baseName(path).replaceAll("_", "") === wanted);
  return rest.length === 0 ? found : filesFor(rest, found, disk);
}
