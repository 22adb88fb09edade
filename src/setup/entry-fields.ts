/** What the server's entry holds, and which parts of an existing one are the user's. Touches no config. */
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { isSetUp } from "../project/client-files.ts";
import { sextantHome } from "../project/locations.ts";
import { variable } from "../project/variables.ts";
import type { Client, Launch, Scope } from "./clients.ts";
import { type Memo, take } from "./config/memo.ts";
import { isRecord } from "./config/text.ts";
import { isWrapped, parseServeLine, programFor, type ServeLine } from "./program.ts";
import { CARRIED_VARIABLES, type EntryVariables, LOCAL_VARIABLES } from "./remote.ts";

export interface EntryOptions {
  dryRun?: boolean;
  /** The program to start instead of this one. The entry is then fit to commit: it names no path of this machine. */
  command?: string;
  /** Whether the server may write files. Undefined leaves that as the entry has it. */
  edit?: boolean | undefined;
  /** Undefined removes a variable. Those not named stay as the entry has them, but an entry is local by default. */
  env?: EntryVariables;
  /** The variables that flags set. Undefined takes back what a flag set before, but not what the user wrote. */
  flagged?: EntryVariables;
}

/** Keys that would make a client reach the server in another way than the one that we write. */
const OTHER_TRANSPORTS = ["url", "httpUrl", "serverUrl", "headers", "http_headers", "bearer_token_env_var"];
export const EDIT_FLAG = "--edit";
export const FLAGGED_VARIABLES: string[] = ["SEXTANT_EMBED_MODE", "SEXTANT_DB"];

export function launchOf(client: Client, entry: unknown): Launch {
  const fields = isRecord(entry) ? entry : {};
  const [command = "", ...args] = [fields.command ?? "", fields.args].flat().filter((word) => typeof word === "string");
  const env = fields[client.envKey];
  const variables = Object.entries(isRecord(env) ? env : {}).map(([name, value]) => [name, String(value)]);
  return { command, args, env: Object.fromEntries(variables) };
}

export function serveLineOf({ command, args }: Launch): ServeLine {
  return parseServeLine([command, ...args]);
}

/** What the user added to an earlier entry, such as a flag, a wrapper, a timeout or a variable, is kept. */
export function entryFor(
  client: Client,
  scope: Scope,
  options: EntryOptions,
  earlier: unknown,
  memo: Memo,
): Record<string, unknown> {
  const launch = launchOf(client, earlier);
  const line = serveLineOf(launch);
  const { words, isPortable } = programFor(client, scope, options.command);
  const isTheirs = options.command === undefined && line.serves && isWrapped(line.program);
  const [command, ...leading] = isTheirs ? line.program : words;
  const paths = pathsFor(client, scope, line.paths, isPortable);

  const variables: EntryVariables = {
    ...client.forward,
    // Unlike an argument, a variable that names no folder still lets the server start, as in an empty window.
    SEXTANT_PROJECT: paths.length > 0 ? undefined : client.rootVariable,
    ...launch.env,
    ...homeVariable(launch.env, isPortable),
    ...LOCAL_VARIABLES,
    ...options.env,
  };
  for (const [name, value] of Object.entries(options.flagged ?? {})) {
    if (take(memo, name) === variables[name] || value) variables[name] = value;
    if (value) memo.set(name, value);
  }
  const env = Object.fromEntries(
    Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );

  const mayEdit = env.SEXTANT_MODE !== "remote" && (options.edit ?? line.flags.includes(EDIT_FLAG));
  const flags = line.flags.filter((flag) => mayEdit || flag !== EDIT_FLAG);
  if (mayEdit && !flags.includes(EDIT_FLAG)) flags.push(EDIT_FLAG);
  const ours = client.entry({ command: command!, args: [...leading, "serve", ...paths, ...flags], env });
  const kept = isRecord(earlier) ? { ...earlier } : {};
  for (const key of ["type", ...OTHER_TRANSPORTS]) if (!(key in ours)) delete kept[key];
  if (Array.isArray(ours.env_vars) && Array.isArray(kept.env_vars)) {
    ours.env_vars = [...new Set([...kept.env_vars, ...ours.env_vars])];
  }
  return { ...kept, ...ours, ...(kept.enabled === false && { enabled: false }), [client.envKey]: env };
}

/** An entry names no root where the client's working folder tells it, and so serves any clone or worktree. */
function pathsFor(client: Client, scope: Scope, earlier: string[], isPortable: boolean): string[] {
  const only = earlier.length === 1 && isAbsolute(earlier[0]!) ? earlier[0] : undefined;
  if (scope === "user") return only && !existsSync(only) ? [] : earlier;
  if (client.project.length === 0) return only ? [scope.root] : [...new Set([...earlier, scope.root])];
  // Set-up pinned it: here, before a move, on another machine, or in the checkout that this one was copied from.
  const isPinned = only && (only === scope.root || !existsSync(only) || isSetUp(only));
  if (earlier.length > 0 && !isPinned) return earlier;
  return client.needsPaths && !isPortable ? [scope.root] : [];
}

/** Without it, a client that is not started from this shell would keep a second set of indexes. */
function homeVariable(earlier: Launch["env"], isPortable: boolean): EntryVariables {
  if (!variable("SEXTANT_HOME")) return {};
  if (!isPortable) return { SEXTANT_HOME: sextantHome() };
  return earlier.SEXTANT_HOME === sextantHome() ? { SEXTANT_HOME: undefined } : {};
}

/** Whether `next` lacks something of `earlier` that set-up does not write. `next` is undefined for a removal. */
export function dropsUsersPart(client: Client, scope: Scope, earlier: unknown, next: unknown): boolean {
  const remaining = usersParts(client, scope, next);
  return usersParts(client, scope, earlier).some((part) => !remaining.includes(part));
}

function usersParts(client: Client, scope: Scope, entry: unknown): string[] {
  if (!isRecord(entry)) return [];
  const launch = launchOf(client, entry);
  const { program, paths, flags } = serveLineOf(launch);
  const blank = client.entry({ command: "", args: [], env: {} });
  const ownKeys = ["type", client.envKey, ...Object.keys(blank)];
  const ownVariables = [
    ...Object.keys({ ...LOCAL_VARIABLES, ...client.forward }),
    ...CARRIED_VARIABLES,
    ...FLAGGED_VARIABLES,
    ...(client.rootVariable === launch.env.SEXTANT_PROJECT ? ["SEXTANT_PROJECT"] : []),
    "SEXTANT_HOME",
    ...[blank.env_vars ?? []].flat(),
  ];
  const isOwnProgram = !isWrapped(program) && (program.length > 1 || /(^|[/\\])sextant(\.exe)?$/i.test(launch.command));
  const isOwnPath = paths.length === 1 && isAbsolute(paths[0]!) && (scope !== "user" || client.project.length === 0);
  return [
    ...(isOwnProgram ? [] : program),
    ...(isOwnPath ? [] : paths),
    ...flags.filter((flag) => flag !== EDIT_FLAG),
    ...Object.keys(entry).filter((key) => !ownKeys.includes(key)),
    ...[...Object.keys(launch.env), entry.env_vars ?? []]
      .flat()
      .filter((name) => !ownVariables.includes(name))
      .map(String),
  ];
}
