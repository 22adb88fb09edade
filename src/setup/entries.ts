/**
 * Writes, reads and removes the server's entry in a client's config.
 *
 * @module
 */
import { messageOf } from "../errors.ts";
import { sextantHome } from "../project/locations.ts";
import { variable } from "../project/variables.ts";
import { selfCommand } from "../runtime.ts";
import { installGuide, removeGuide } from "./aider.ts";
import { type Client, configPath, configPaths, type Launch, type Scope, SERVER_NAME } from "./clients.ts";
import { type Edit, editFile, type Outcome, readConfig } from "./config/file.ts";
import { getKey, removeKey, setKey } from "./config/json.ts";
import { isRecord } from "./config/text.ts";
import { readToml, removeTable, setTable } from "./config/toml.ts";
import { LOCAL_VARIABLES } from "./remote.ts";

export interface Change {
  path: string;
  outcome: Outcome;
}

export interface EntryOptions {
  dryRun?: boolean;
  /** The program to start instead of this one. The entry is then fit to commit: it names no path of this machine. */
  command?: string;
  /** Undefined removes a variable. Those not named stay as the entry has them, but an entry is local by default. */
  env?: Record<string, string | undefined>;
}

/** A server in a config. `command` is empty for one that is reached over the network. */
export interface Entry extends Launch {
  name: string;
  path: string;
  disabled: boolean;
}

/** Throws a SextantError that names the file, and leaves it alone, if it cannot be edited. */
export function installEntry(client: Client, scope: Scope, options: EntryOptions = {}): Change[] {
  if (client.format === "yaml") return installGuide(client, scope, options);
  const path = configPath(client, scope);
  const edit: Edit = (text, memo) => {
    const entry = entryFor(client, scope, options, serversIn(client, text)[SERVER_NAME]);
    if (client.format === "toml") return setTable(text, client.key, SERVER_NAME, entry);
    return setKey(text, [client.key, SERVER_NAME], entry, memo);
  };
  const within = projectOf(client, scope);
  // A user's config comes to hold tokens.
  const mode = within ? undefined : 0o600;
  const forceMode = options.env?.SEXTANT_MODE === "remote";
  return [{ path, outcome: editFile(path, edit, { dryRun: options.dryRun, within, mode, forceMode }) }];
}

/** Lists only the files that changed. */
export function removeEntry(client: Client, scope: Scope, { dryRun }: { dryRun?: boolean } = {}): Change[] {
  if (client.format === "yaml") return removeGuide(client, scope, dryRun);
  const within = projectOf(client, scope);
  const edit: Edit = (text, memo) => {
    // The user's file stands in for the project's, and its entry may serve another project.
    if (scope !== "user" && !within) {
      if (!launchOf(client, serversIn(client, text)[SERVER_NAME]).args.includes(scope.root)) return text;
    }
    if (client.format === "toml") return removeTable(text, client.key, SERVER_NAME);
    return removeKey(text, [client.key, SERVER_NAME], memo);
  };
  return configPaths(client, scope)
    .map((path) => ({ path, outcome: editFile(path, edit, { dryRun, within }) }))
    .filter(({ outcome }) => outcome !== "unchanged");
}

/** Every server in the client's files, ours or not; Aider has none. Throws if a file does not parse. */
export function readEntries(client: Client, scope: Scope): Entry[] {
  if (client.format === "yaml") return [];
  return configPaths(client, scope).flatMap((path) =>
    Object.entries(readConfig(path, (text) => serversIn(client, text)) ?? {}).map(([name, entry]) => {
      const disabled = isRecord(entry) && (entry.enabled === false || entry.disabled === true);
      return { name, path, disabled, ...launchOf(client, entry) };
    }),
  );
}

/** Passes over a file that does not parse. */
export function ownEntries(clients: Client[], scope: Scope): Entry[] {
  return clients.flatMap((client) => {
    try {
      return readEntries(client, scope).filter(({ name }) => name === SERVER_NAME);
    } catch {
      return [];
    }
  });
}

/** We edit around comments and trailing commas in any JSON file, but some clients then ignore all of it. */
export function syntaxWarning(client: Client, scope: Scope): string | undefined {
  if (client.format !== "json") return undefined;
  const path = configPath(client, scope);
  return readConfig(path, (text) => {
    try {
      if (text.trim() !== "") JSON.parse(text);
      return undefined;
    } catch (error) {
      return `${client.title} expects plain JSON and may ignore "${path}" (${messageOf(error)}); remove its comments and trailing commas`;
    }
  });
}

function projectOf(client: Client, scope: Scope): string | undefined {
  return scope === "user" || client.project.length === 0 ? undefined : scope.root;
}

function serversIn(client: Client, text: string | undefined): Record<string, unknown> {
  const servers = client.format === "toml" ? readToml(text ?? "")[client.key] : getKey(text, [client.key]);
  return isRecord(servers) ? servers : {};
}

function launchOf(client: Client, entry: unknown): Launch {
  const fields = isRecord(entry) ? entry : {};
  const [command = "", ...args] = [fields.command ?? "", fields.args].flat().filter((word) => typeof word === "string");
  const env = fields[client.envKey];
  const variables = Object.entries(isRecord(env) ? env : {}).map(([name, value]) => [name, String(value)]);
  return { command, args, env: Object.fromEntries(variables) };
}

/** Keys that would make a client reach the server in another way than the one that we write. */
const OTHER_TRANSPORTS = ["type", "url", "httpUrl", "serverUrl", "headers", "http_headers", "bearer_token_env_var"];

/** What the user added to an earlier entry, such as a timeout or a variable, is kept. */
function entryFor(client: Client, scope: Scope, options: EntryOptions, earlier: unknown): Record<string, unknown> {
  const isPortable = options.command !== undefined;
  // With absolute paths, because desktop clients do not get the shell's PATH.
  const [command, ...leading] = options.command === undefined ? selfCommand() : [options.command];
  const root = scope === "user" || (isPortable && projectOf(client, scope)) ? undefined : scope.root;
  // Unlike an argument, a variable that names no folder still lets the server start, as in an empty window.
  const located = client.rootVariable && { SEXTANT_PROJECT: root ? undefined : client.rootVariable };
  // Without it, a client that is not started from this shell would keep a second set of indexes.
  const home = variable("SEXTANT_HOME") && { SEXTANT_HOME: isPortable ? undefined : sextantHome() };
  const variables = {
    ...client.forward,
    ...located,
    ...launchOf(client, earlier).env,
    ...home,
    ...LOCAL_VARIABLES,
    ...options.env,
  };
  const env = Object.fromEntries(
    Object.entries(variables).filter((pair): pair is [string, string] => pair[1] !== undefined),
  );

  const ours = client.entry({ command: command!, args: [...leading, "serve", ...(root ? [root] : [])], env });
  const kept = isRecord(earlier) ? { ...earlier } : {};
  for (const key of [...OTHER_TRANSPORTS, client.envKey]) if (!(key in ours)) delete kept[key];
  if (Array.isArray(ours.env_vars) && Array.isArray(kept.env_vars)) {
    ours.env_vars = [...new Set([...kept.env_vars, ...ours.env_vars])];
  }
  return { ...kept, ...ours, ...(Object.keys(env).length > 0 && { [client.envKey]: env }) };
}
