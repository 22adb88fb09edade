/** Puts `sextant hook` into a project's hook files, and takes it out again. */
import { join } from "node:path";
import { sextantHome } from "../project/locations.ts";
import { variable } from "../project/variables.ts";
import { isRemote, variablesIn } from "../remote/settings.ts";
import { selfCommand } from "../runtime.ts";
import { CLIENTS, type Client, type ClientName } from "./clients.ts";
import { type Edit, editFile, readConfig } from "./config/file.ts";
import { addItem, getKey, removeItems } from "./config/json.ts";
import type { Memo } from "./config/memo.ts";
import { isRecord } from "./config/text.ts";
import { type Change, ownEntries } from "./entries.ts";

interface Hooks {
  file: string;
  /** The event that follows a tool's run, and the tools that edit. */
  afterEdit: [event: string, matcher: string];
  /** Gemini CLI counts in milliseconds, the others in seconds. */
  timeout: number;
  /** The handler's field for a label. Ours is known by it, since `--command` may name any program. */
  labelKey: string;
  windowsShell: "bash" | "cmd" | "powershell";
}

const LABEL = "Refreshing the Sextant index";

export const HOOKS: Partial<Record<ClientName, Hooks>> = {
  "claude-code": {
    file: ".claude/settings.json",
    afterEdit: ["PostToolUse", "Edit|MultiEdit|Write|NotebookEdit"],
    timeout: 30,
    labelKey: "statusMessage",
    windowsShell: "bash",
  },
  codex: {
    file: ".codex/hooks.json",
    afterEdit: ["PostToolUse", "apply_patch|Edit|Write"],
    timeout: 30,
    labelKey: "statusMessage",
    windowsShell: "cmd",
  },
  "gemini-cli": {
    file: ".gemini/settings.json",
    afterEdit: ["AfterTool", "write_file|replace"],
    timeout: 30_000,
    labelKey: "description",
    windowsShell: "powershell",
  },
};

export function installHooks(client: Client, root: string, options: { command?: string; dryRun?: boolean }): Change[] {
  return editHooks(client, root, options.dryRun, (hooks) => (text, memo) => {
    const command = commandLine(hooks, options.command);
    const handlers = [{ type: "command", command, timeout: hooks.timeout, [hooks.labelKey]: LABEL }];
    const [event, matcher] = hooks.afterEdit;
    const add = (before: string | undefined, name: string, group: object): string =>
      addItem(leaveSharedGroup(before, name, memo), ["hooks", name], group, isOurGroup, memo);
    return add(add(text, "SessionStart", { hooks: handlers }), event, { matcher, hooks: handlers });
  });
}

export function removeHooks(client: Client, root: string, { dryRun }: { dryRun?: boolean }): Change[] {
  return editHooks(client, root, dryRun, (hooks) => (text, memo) => {
    // A file without our hooks is none of our business, even if it does not parse.
    if (!text?.includes(LABEL)) return text;
    const remove = (before: string | undefined, name: string): string | undefined =>
      removeItems(leaveSharedGroup(before, name, memo), ["hooks", name], isOurGroup, memo);
    return remove(remove(text, hooks.afterEdit[0]), "SessionStart");
  });
}

/**
 * Whether every client that runs our hook here is served by a remote backend, and so has no use for an index.
 * `install --remote` puts its variables in the server's entry, and a client passes those to no hook.
 */
export function hooksServeRemote(root: string): boolean {
  const hooked = CLIENTS.filter(({ name }) => {
    const hooks = HOOKS[name];
    try {
      return hooks && readConfig(join(root, hooks.file), (text) => text.includes(LABEL));
    } catch {
      // A client cannot run hooks from a file that cannot be read.
      return false;
    }
  });
  const entries = hooked.flatMap((client) => ownEntries([client], { root })[0] ?? ownEntries([client], "user"));
  return entries.length > 0 && entries.every(({ env }) => isRemote(variablesIn(env)));
}

function editHooks(client: Client, root: string, dryRun: boolean | undefined, edit: (hooks: Hooks) => Edit): Change[] {
  const hooks = HOOKS[client.name];
  if (!hooks) return [];
  const path = join(root, hooks.file);
  return [{ path, outcome: editFile(path, edit(hooks), { dryRun, within: root }) }];
}

const handlersOf = (group: unknown): unknown[] => (isRecord(group) && Array.isArray(group.hooks) ? group.hooks : []);
const isOurHandler = (handler: unknown): boolean => isRecord(handler) && Object.values(handler).includes(LABEL);
const isOurGroup = (group: unknown): boolean => handlersOf(group).length > 0 && handlersOf(group).every(isOurHandler);
const isSharedGroup = (group: unknown): boolean => handlersOf(group).some(isOurHandler) && !isOurGroup(group);

/** A group to which the user has added a handler becomes theirs. */
function leaveSharedGroup(text: string | undefined, event: string, memo: Memo): string | undefined {
  const groups = getKey(text, ["hooks", event]);
  const shared = Array.isArray(groups) && groups.find(isSharedGroup);
  if (!shared) return text;
  const theirs = { ...shared, hooks: handlersOf(shared).filter((handler) => !isOurHandler(handler)) };
  return addItem(text, ["hooks", event], theirs, isSharedGroup, memo);
}

/** It holds nothing that an upgrade changes: Codex asks for approval again after any edit. */
function commandLine({ windowsShell }: Hooks, command: string | undefined): string {
  const isWindows = process.platform === "win32";
  const shell = isWindows ? windowsShell : "bash";
  const given = [...(command === undefined ? selfCommand() : [command]), "hook"];
  const words = given.map((word) => (isWindows ? word.replaceAll("\\", "/") : word));
  if (shell === "powershell") return `& ${words.map((word) => `'${word.replaceAll("'", "''")}'`).join(" ")}`;
  if (shell === "cmd") return words.map((word) => (isPlain(word) ? word : `"${word}"`)).join(" ");
  // The hook must refresh the index that the server's entry points at.
  const home = command === undefined && variable("SEXTANT_HOME") ? `SEXTANT_HOME=${quoted(sextantHome())} ` : "";
  return home + words.map(quoted).join(" ");
}

const isPlain = (word: string): boolean => /^[\w./:+-]+$/.test(word);

/** The quotes are broken after a `$`, or Gemini CLI would expand it before the shell sees it. */
function quoted(word: string): string {
  return isPlain(word) ? word : `'${word.replace(/['$]/g, (mark) => (mark === "$" ? "$''" : "'\\''"))}'`;
}
