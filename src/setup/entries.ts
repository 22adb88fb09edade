/**
 * Writes, reads and removes the server's entry in a client's config.
 *
 * @module
 */
import { messageOf } from "../base/errors.ts";
import { isRemote, variablesIn } from "../remote/settings.ts";
import { installGuide, removeGuide } from "./aider.ts";
import { type Client, configPath, configPaths, type Launch, type Scope, SERVER_NAME } from "./clients.ts";
import { editKeepingCopy } from "./config/copies.ts";
import { type Change, type Edit, type EditOptions, readConfig } from "./config/file.ts";
import { countJsonComments, getKey, mendKey, removeKey } from "./config/json.ts";
import { isRecord } from "./config/text.ts";
import { countTomlComments, readToml, removeTable, setTable } from "./config/toml.ts";
import {
  dropsUsersPart,
  EDIT_FLAG,
  type EntryOptions,
  entryFor,
  FLAGGED_VARIABLES,
  launchOf,
  serveLineOf,
} from "./entry-fields.ts";
import { isWrapped } from "./program.ts";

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
  let note: string | undefined;
  const edit: Edit = (text, memo) => {
    const earlier = serversIn(client, text)[SERVER_NAME];
    const entry = entryFor(client, scope, options, earlier, memo);
    note = noteOnEntry(path, launchOf(client, earlier), launchOf(client, entry));
    if (client.format === "toml") return setTable(text, client.key, SERVER_NAME, entry);
    return mendKey(text, [client.key, SERVER_NAME], entry, memo);
  };
  const within = projectOf(client, scope);
  // A user's config comes to hold tokens.
  const mode = within ? undefined : 0o600;
  const forceMode = options.env?.SEXTANT_MODE === "remote";
  const change = editEntry(client, scope, path, edit, { dryRun: options.dryRun, within, mode, forceMode });
  return [{ ...(note && { note }), ...change }];
}

function noteOnEntry(path: string, before: Launch, after: Launch): string | undefined {
  const { program } = serveLineOf(after);
  if (isRemote(variablesIn(before.env)) && !isRemote(variablesIn(after.env))) {
    return `The entry in "${path}" was remote, and is now local; "sextant install --remote" sets a backend again`;
  }
  if (after.args.includes(EDIT_FLAG) && !before.args.includes(EDIT_FLAG)) {
    return `The server in "${path}" can now write files. If you have approved all of its tools at once, that covers rename_symbol and edit_symbol too; --no-edit takes them away`;
  }
  if (!isWrapped(program)) return undefined;
  return `The entry in "${path}" still starts "${program.join(" ")}"; give --command to replace that`;
}

function editEntry(client: Client, scope: Scope, path: string, edit: Edit, options: EditOptions): Change {
  return editKeepingCopy(path, edit, options, (before, after) => {
    const [earlier, next] = [before, after].map((text) => serversIn(client, text)[SERVER_NAME]);
    const comments = client.format === "toml" ? countTomlComments : countJsonComments;
    if (!dropsUsersPart(client, scope, earlier, next) && comments(after) >= comments(before)) return undefined;
    // A backend's token must not outlive its entry.
    const token = variablesIn(launchOf(client, earlier).env)("SEXTANT_API_TOKEN");
    return token ? before.replaceAll(JSON.stringify(token), '""').replaceAll(`'${token}'`, "''") : before;
  });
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
    for (const name of FLAGGED_VARIABLES) memo.delete(name);
    if (client.format === "toml") return removeTable(text, client.key, SERVER_NAME);
    return removeKey(text, [client.key, SERVER_NAME], memo);
  };
  return configPaths(client, scope)
    .map((path) => editEntry(client, scope, path, edit, { dryRun, within }))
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

/** Whether any of the clients is set up to edit. */
export function servesEditing(clients: Client[], scope: Scope): boolean {
  return ownEntries(clients, scope).some(({ args }) => args.includes(EDIT_FLAG));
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
