/** Moving a file that is required by its path. One that Rails finds by its constant must keep that constant's path. */
import { childOf, foldersAbove } from "../../src/base/folders.ts";
import type { Move, Moving } from "../../src/facts/moving.ts";
import { isAsset } from "./assets.ts";

export const moving: Moving = {
  isPath: ({ style }) => style === "" || style === "relative" || isAsset(style),
  startsBeside: ({ style }) => style === "relative",
  refusal,
  ownPlace: /\b__(dir|FILE)__\b/,
};

function refusal({ from, to, before }: Move): string | undefined {
  const root = foldersAbove(from).find((folder) => before.has(childOf(folder, "config/application.rb")));
  if (root === undefined || !/\.rb$/i.test(from)) return undefined;
  const loadsLib = /^[^#\n]*(autoload_lib|load_paths.*\blib\b)/m.test(
    before.read(childOf(root, "config/application.rb")) ?? "",
  );
  const loaded = loadsLib ? /^\/?(?:app\/\w+(?:\/concerns)?|lib)\/(.*)/ : /^\/?app\/\w+(?:\/concerns)?\/(.*)/;
  const [old, now] = [from, to].map((path) => loaded.exec(path.slice(root.length))?.[1]);
  return old && old !== now
    ? `Rails finds its constant by the path "${old}"; rename the constant, or keep that path`
    : undefined;
}
