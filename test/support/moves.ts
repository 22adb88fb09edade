/** Moves files in a scratch project, through the real index and writer. */
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { carryOut } from "../../src/edit/apply.ts";
import { planMove } from "../../src/edit/move/plan-move.ts";
import { Workspace } from "../../src/index/workspace.ts";

export async function moveFile(root: string, from: string, to: string, dryRun = false) {
  const workspace = new Workspace(root);
  const call = { workspace, notes: { add() {} } };
  try {
    return await carryOut(call, { dryRun }, () => planMove(call, from, to));
  } finally {
    await workspace.close();
  }
}

export function bytesIn(root: string) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => relative(root, join(parentPath, name)));
  return Object.fromEntries(
    paths.filter((path) => !path.startsWith(".sextant")).map((path) => [path, readFileSync(join(root, path))]),
  );
}
