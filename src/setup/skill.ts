/** Installs and removes the skill, in a project or for the user. */
import { homedir } from "node:os";
import { join } from "node:path";
import { type Client, claudeHome, type Scope, SERVER_NAME } from "./clients.ts";
import type { Change } from "./config/file.ts";
import { putGuide } from "./guide-files.ts";
import { type GuideOptions, skillFiles } from "./guides.ts";

/** Claude Code reads only its own folder, and the other clients that have skills share one. */
export function skillFolders(clients: Client[], scope: Scope): string[] {
  const folders = clients.flatMap(({ name }) => {
    if (name === "aider" || name === "claude-desktop") return [];
    if (name === "claude-code") return scope === "user" ? claudeHome() : join(scope.root, ".claude");
    return join(scope === "user" ? homedir() : scope.root, ".agents");
  });
  return [...new Set(folders)].map((folder) => join(folder, "skills", SERVER_NAME));
}

export function installSkill(folder: string, scope: Scope, { dryRun, mayEdit }: GuideOptions): Change[] {
  return Object.entries(skillFiles(mayEdit)).map(([name, text]) => put(join(folder, name), text, scope, dryRun));
}

/** Files that the user has edited, or added to the folder, stay. */
export function removeSkill(folder: string, scope: Scope, { dryRun }: { dryRun?: boolean }): Change[] {
  return Object.keys(skillFiles(false)).map((name) => put(join(folder, name), undefined, scope, dryRun));
}

function put(path: string, text: string | undefined, scope: Scope, dryRun: boolean | undefined): Change {
  return putGuide(path, text, { dryRun, within: scope === "user" ? undefined : scope.root });
}
