/** Opens the project that a command works on. */
import { isatty } from "node:tty";
import type { Workspace, WorkspaceOptions } from "../index/workspace.ts";
import { hideProgress, log, showProgress } from "./log.ts";
import { STDERR } from "./output.ts";

interface ProjectOptions extends WorkspaceOptions {
  /** The command's answer has notes, which tell of a half-done edit. */
  hasNotes?: boolean;
}

export async function withProject(
  path: string | undefined,
  { hasNotes, ...options }: ProjectOptions,
  body: (workspace: Workspace) => Promise<void>,
): Promise<void> {
  const [{ findRoot }, { Workspace }, { HALF_EDITED, isHalfEdited }] = await Promise.all([
    import("../project/root.ts"),
    import("../index/workspace.ts"),
    import("../project/journals.ts"),
  ]);
  const onWarning = (message: string) => log.warn(message);
  const workspace = new Workspace(findRoot(path), { cwd: process.cwd(), onWarning, ...options });
  if (!hasNotes && isHalfEdited(workspace.root)) log.warn(HALF_EDITED);
  try {
    await body(workspace);
  } finally {
    hideProgress();
    await workspace.close();
  }
}

/** A query would build a missing index by itself, but a person should see why it takes a while. */
export async function showFirstIndexing(workspace: Workspace): Promise<void> {
  if (!isatty(STDERR) || (await workspace.peek(() => true))) return;
  log.info(`Indexing ${workspace.root} for the first time`);
  await workspace.update({ onProgress: showProgress });
  hideProgress();
}
