/** Tells a file's move from a symbol's rename, by what its first argument names. */
import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { echo } from "../../base/format.ts";
import { realLocation, within } from "../../project/disk.ts";
import { resolveFile } from "../../project/paths.ts";
import type { Call } from "../../query/call.ts";
import { Refusal } from "../plan.ts";
import type { Renaming } from "../renaming.ts";

export interface RenameRequest {
  name: string;
  newName: string;
  file?: string | undefined;
}

export async function planEither(call: Call, { name, newName, file }: RenameRequest): Promise<Renaming> {
  const { root } = call.workspace;
  const kindAt = (path: string) => (path.includes("\0") ? undefined : statOf(path));
  // A bare word is a symbol's name, though a script may be called so too.
  const isPath = file === undefined && /[./\\]/.test(name + newName);
  const base = [call.cwd ?? root, root].find((folder) => isPath && kindAt(resolve(folder, name)));
  if (base === undefined) return (await import("./rename.ts")).planSymbolRename(call, name, newName.trim(), file);

  if (kindAt(resolve(base, name)) === "folder") {
    throw new Refusal(`Cannot move "${echo(name)}": it is a folder; move its files one by one`);
  }
  const from = resolveFile(root, name, call.cwd);
  const named = resolve(base, newName);
  const target = /[/\\]$/.test(newName) || kindAt(named) === "folder" ? join(named, basename(from)) : named;
  // The folder is followed through links, but not the name, which may differ from the old one only in case.
  const to = newName.includes("\0")
    ? undefined
    : within(root, join(realLocation(resolve(target, "..")), basename(target)));
  if (!to) throw new Refusal(`Cannot move "${from}" to "${echo(newName)}": that is not a path inside the project`);
  return (await import("../move/plan-move.ts")).planMove(call, from, to);
}

function statOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}
