/** Puts `sextant hook` into a project's hook files, and takes it out again. */
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sextantHome } from "../project/locations.ts";
import { variable } from "../project/variables.ts";
import { isRemote, variablesIn } from "../remote/settings.ts";
import { CLIENTS, type Client, type ClientName } from "./clients.ts";
import { editKeepingCopy } from "./config/copies.ts";
import { type Change, type Edit, readConfig } from "./config/file.ts";
import { addItem, countJsonComments, getKey, mendKey, removeItems, removeKey, setKey } from "./config/json.ts";
import { take } from "./config/memo.ts";
import { isRecord } from "./config/text.ts";
import { ownEntries } from "./entries.ts";
import { hookCommand, isHookCommand, startsSextant } from "./hook-command.ts";
import { HOOKS, type HookFile } from "./hook-files.ts";
import { PLUGIN_FILE, putPlugin } from "./opencode-plugin.ts";
import { programFor } from "./program.ts";

const LABEL = "Refreshing the Sextant index";
/** The memo's place for a `version` that we added. */
const OUR_VERSION = "our version";

export function hasHooks({ name }: Client): boolean {
  return name in HOOKS || name === "opencode";
}

/** Of a hook that is there already, only the command changes, and only if the user has not added to it. */
export function installHooks(client: Client, root: string, options: { command?: string; dryRun?: boolean }): Change[] {
  if (!hasHooks(client)) return [];
  const { words, isPortable } = programFor(client, { root }, options.command);
  const home = homeOf(client, root, isPortable);
  const hooks = HOOKS[client.name];
  if (!hooks) return [putPlugin(root, { words, env: home ? { SEXTANT_HOME: home } : {} }, options.dryRun)];
  const path = join(root, hooks.file);
  const launch = launchOf(hooks, words, home);
  const { command } = launch;
  const knowsHome = (home ?? variable("SEXTANT_HOME")) !== undefined;
  let note: string | undefined;
  let replacesTheirProgram = false;
  const edit: Edit = (before, memo) => {
    let text = before;
    if (hooks.version && getKey(text, ["version"]) === undefined) {
      text = setKey(text, ["version"], hooks.version, memo);
      memo.set(OUR_VERSION, "");
    }
    for (const [event, item] of itemsOf(hooks, launch)) {
      const found = ourHandlers(text, hooks, event);
      if (found.length === 0) text = addItem(text, [...hooks.under, event], item, () => false, memo);
      for (const { keys, handler } of found) {
        const earlier = String(handler.command);
        if (isHookCommand(earlier) && (knowsHome || !earlier.includes("SEXTANT_HOME"))) {
          replacesTheirProgram ||= earlier !== command && !startsSextant(earlier);
          text = mendKey(text, keys, { ...handler, ...launch }, memo);
        } else note = `A hook's command in "${path}" has been edited, and stays as it is`;
      }
    }
    return text;
  };
  const toKeep = (before: string): string | undefined => (replacesTheirProgram ? before : undefined);
  const change = editKeepingCopy(path, edit, { dryRun: options.dryRun, within: root }, toKeep);
  return [{ ...(note && { note }), ...change }];
}

export function removeHooks(client: Client, root: string, { dryRun }: { dryRun?: boolean }): Change[] {
  const hooks = HOOKS[client.name];
  if (!hooks) return hasHooks(client) ? [putPlugin(root, undefined, dryRun)] : [];
  const items = itemsOf(hooks, {});
  const edit: Edit = (before, memo) => {
    // A file without our hooks is none of our business, even if it does not parse.
    if (!before?.includes(LABEL)) return before;
    const isFromElsewhere = memo.size === 0;
    let text: string | undefined = before;
    for (const [event] of items.toReversed()) {
      text = removeItems(text, [...hooks.under, event], isOurItem, memo);
      // The rest share a group with the user's handlers.
      for (const { keys } of ourHandlers(text, hooks, event)) {
        text = removeItems(text, keys.slice(0, -1), isOurHandler, memo);
      }
    }
    // Another machine keeps the memo of a file that was committed. A version alone is of no use to anyone.
    const isBare = isFromElsewhere && Object.keys(getKey(text, []) ?? {}).join() === "version";
    const isOurVersion = take(memo, OUR_VERSION) !== undefined || isBare;
    const hasHandlers = Object.keys(getKey(text, hooks.under) ?? {}).length > 0;
    return isOurVersion && !hasHandlers ? removeKey(text, ["version"], memo) : text;
  };
  const toKeep = (before: string, after: string | undefined): string | undefined => {
    const isEdited = items.some(([event, written]) =>
      ourHandlers(before, hooks, event).some(({ item, handler: { command, shell: _, ...rest } }) => {
        return (
          !isHookCommand(String(command)) ||
          !isDeepStrictEqual(hooks.isFlat ? rest : { ...item, hooks: [rest] }, written)
        );
      }),
    );
    return isEdited || countJsonComments(after) < countJsonComments(before) ? before : undefined;
  };
  return [editKeepingCopy(join(root, hooks.file), edit, { dryRun, within: root }, toKeep)];
}

/** A whole hook file, for a plugin that starts `program`. */
export function allHooks(client: ClientName, program: string): object {
  const hooks = HOOKS[client]!;
  const items = itemsOf(hooks, launchOf(hooks, [program], undefined));
  return { hooks: Object.fromEntries(items.map(([event, item]) => [event, [item]])) };
}

/** The events that lack our hook, in a file that has it for others. */
export function missingHooks(client: Client, root: string): { path: string; events: string[] } | undefined {
  const hooks = HOOKS[client.name];
  if (!hooks) return undefined;
  const path = join(root, hooks.file);
  const events = readConfig(path, (text) =>
    Object.keys(hooks.events).filter((event) => text.includes(LABEL) && ourHandlers(text, hooks, event).length === 0),
  );
  return events?.length ? { path, events } : undefined;
}

/**
 * Whether every client that runs our hook here is served by a remote backend, and so has no use for an index.
 * `install --remote` puts its variables in the server's entry, and a client passes those to no hook. A local entry
 * likewise overrules an API URL in the shell.
 */
export function hooksServeRemote(root: string): boolean {
  const hooked = CLIENTS.filter(({ name }) => {
    const hooks = HOOKS[name];
    try {
      if (name === "opencode") return existsSync(join(root, PLUGIN_FILE));
      return hooks && readConfig(join(root, hooks.file), (text) => text.includes(LABEL));
    } catch {
      // A client cannot run hooks from a file that cannot be read.
      return false;
    }
  });
  const entries = hooked.flatMap((client) => ownEntries([client], { root })[0] ?? ownEntries([client], "user"));
  if (entries.length === 0) return isRemote();
  return entries.every(({ env }) => isRemote((name) => variablesIn(env)(name) ?? variable(name)));
}

/** The hook must refresh the index that the server's entry points at. */
function homeOf(client: Client, root: string, isPortable: boolean): string | undefined {
  if (!isPortable && variable("SEXTANT_HOME")) return sextantHome();
  const home = ownEntries([client], { root })[0]?.env.SEXTANT_HOME;
  return home && isAbsolute(home) ? home : undefined;
}

function launchOf({ shellKey }: HookFile, program: string[], home: string | undefined): { command: string } {
  const { command, isPowerShell } = hookCommand(program, home, process.platform);
  return { command, ...(isPowerShell && shellKey && { [shellKey]: "powershell" }) };
}

/** What we add under each event: a group with our handler, or the bare handler. */
function itemsOf({ events, isFlat, timeout, labelKey }: HookFile, launch: object): [event: string, item: object][] {
  const handler = { type: "command", ...launch, timeout, [labelKey]: LABEL };
  return Object.entries(events).map(([event, fields]) => [
    event,
    isFlat ? { ...handler, ...fields } : { ...fields, hooks: [handler] },
  ]);
}

type Fields = Record<string, unknown>;

interface Found {
  keys: string[];
  /** The event's item that is the handler, or holds it. */
  item: Fields;
  handler: Fields;
}

const handlersOf = (item: unknown): unknown[] => (isRecord(item) && Array.isArray(item.hooks) ? item.hooks : [item]);
const isOurHandler = (handler: unknown): handler is Fields =>
  isRecord(handler) && Object.values(handler).includes(LABEL);
const isOurItem = (item: unknown): boolean => handlersOf(item).length > 0 && handlersOf(item).every(isOurHandler);

function ourHandlers(text: string | undefined, { under }: HookFile, event: string): Found[] {
  const items = getKey(text, [...under, event]);
  return (Array.isArray(items) ? items : []).flatMap((item, position) =>
    handlersOf(item).flatMap((handler, at) => {
      const keys = [...under, event, `${position}`, ...(handler === item ? [] : ["hooks", `${at}`])];
      return isOurHandler(handler) ? [{ keys, item, handler }] : [];
    }),
  );
}
