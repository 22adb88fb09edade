/** Removes what `build` and `install-skill` write besides a server's entry: hooks, instructions and the skill. */
import { messageOf } from "../base/errors.ts";
import { CLIENTS, type Client, type Scope, SERVER_NAME } from "./clients.ts";
import { type Change, isWorthTelling } from "./config/file.ts";
import { readEntries } from "./entries.ts";
import { removeHooks } from "./hooks.ts";
import { OWN_INSTRUCTIONS, removeInstructions, SHARED_INSTRUCTIONS } from "./instructions.ts";
import { removeSkill, skillFolders } from "./skill.ts";

export interface RemoveOptions {
  dryRun?: boolean;
  /** Hears of each file that cannot be edited; the rest is still done. */
  onError(message: string): void;
}

/**
 * With no root it works on the user's folders, and with no client on everything. What clients share stays while
 * another of them has the server. Lists only the files that changed, or that stay because the user edited them.
 */
export function removeExtras(root: string | undefined, client: Client | undefined, options: RemoveOptions): Change[] {
  const scope: Scope = root === undefined ? "user" : { root };
  const leaving = client ? [client] : CLIENTS;
  const staying = CLIENTS.filter((other) => !leaving.includes(other) && hasServer(other, scope));
  const kept = skillFolders(staying, scope);
  const removals = skillFolders(staying.length > 0 ? leaving : CLIENTS, scope)
    .filter((folder) => !kept.includes(folder))
    .map((folder) => () => removeSkill(folder, scope, options));
  if (root !== undefined) {
    const owners = staying.length > 0 ? leaving : CLIENTS;
    const files = owners.flatMap(({ name }) => OWN_INSTRUCTIONS[name] ?? []);
    if (staying.length === 0) files.push(SHARED_INSTRUCTIONS);
    removals.push(...files.map((file) => () => removeInstructions(root, file, options)));
    removals.push(...leaving.map((each) => () => removeHooks(each, root, options)));
  }

  const changes = removals.flatMap((remove) => {
    try {
      return remove();
    } catch (error) {
      options.onError(messageOf(error));
      return [];
    }
  });
  return changes.filter(isWorthTelling);
}

function hasServer(client: Client, scope: Scope): boolean {
  if (scope !== "user" && client.project.length === 0) return false;
  try {
    return readEntries(client, scope).some(({ name }) => name === SERVER_NAME);
  } catch {
    // A client cannot use a config that does not parse.
    return false;
  }
}
