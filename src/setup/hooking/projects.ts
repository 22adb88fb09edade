/** Which projects an event concerns. An agent changes folder, and edits files by their full paths in other checkouts. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { isSetUp } from "../../project/client-files.ts";
import { realLocation, upward, within } from "../../project/disk.ts";
import { findGitTop, siblingFolders } from "../../project/git.ts";
import { configuredIndexPath, indexPaths } from "../../project/locations.ts";
import { findRoot } from "../../project/root.ts";
import { variable } from "../../project/variables.ts";
import { currentProject } from "../current-project.ts";
import type { HookEvent } from "./events.ts";

/** `own` is the project that the agent stands in, if it stands in one. A root that the user names is the only one. */
export async function projectsOf(
  event: HookEvent,
  named: string | undefined,
): Promise<{ own: string | undefined; all: string[] }> {
  const folder = event.folder ?? process.cwd();
  const isNamed = Boolean(named ?? variable("SEXTANT_PROJECT"));
  const own = isNamed ? findRoot(named, folder) : projectAround(folder);
  // A database that the user names holds one project too.
  const others = isNamed || configuredIndexPath() ? [] : await editedProjects(event, folder, own);
  return { own, all: [...new Set([own ?? [], others].flat())] };
}

/** The real paths of the files that an event names. */
export function editedFiles({ paths, folder }: HookEvent, root: string): string[] {
  return paths.map((path) => realLocation(resolve(folder ?? root, path)));
}

/** The agent may have deleted the folder. Outside git, what is left of its path could be any folder at all. */
function projectAround(folder: string): string | undefined {
  if (existsSync(folder)) return currentProject(folder);
  return checkoutAround(folder) ?? findRoot(undefined, folder);
}

function checkoutAround(path: string): string | undefined {
  const folder = upward(realLocation(path)).find((each) => existsSync(each));
  return folder && findGitTop(folder) && currentProject(folder);
}

async function editedProjects(event: HookEvent, folder: string, own: string | undefined): Promise<string[]> {
  if (event.moment === "stop") return (await import("./conversations.ts")).projectsEditedIn(event.conversation);
  if (event.moment !== "edit") return [];
  const roots = new Set(editedFiles(event, folder).flatMap((file) => checkoutAround(dirname(file)) ?? []));
  return [...roots].filter((root) => (own === undefined ? isSetUp(root) : isJudgedBeside(own, root)));
}

/** A project that has nothing to do with Sextant is not indexed unasked, and a part of `own` is judged with it. */
function isJudgedBeside(own: string, root: string): boolean {
  if (within(own, root) !== undefined && findGitTop(root) === findGitTop(own)) return false;
  const isAround = within(root, own) !== undefined && indexPaths(root).some((index) => existsSync(index));
  return isAround || isSetUp(root) || siblingFolders(own).includes(root);
}
