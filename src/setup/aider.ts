/**
 * Aider has no MCP, and refuses to start on a key that it does not know. It gets a guide to the commands instead,
 * listed under `read:` in its config.
 *
 * @module
 */
import { dirname, join } from "node:path";
import { type Client, configPath, type Scope } from "./clients.ts";
import { type Edit, editFile, readConfig } from "./config/file.ts";
import { addListItem, listItems, removeListItem } from "./config/yaml.ts";
import type { Change, EntryOptions } from "./entries.ts";
import { CLI_GUIDE } from "./guides.ts";

/** Aider offers to add `.aider*` to .gitignore, so the guide is ignored or committed together with the config. */
const GUIDE = ".aider.sextant.md";

const isGuide = (item: string): boolean => item.split(/[/\\]/).at(-1) === GUIDE;

export function installGuide(client: Client, scope: Scope, { dryRun, command }: EntryOptions): Change[] {
  const config = configPath(client, scope);
  const guide = join(dirname(config), GUIDE);
  const within = scope === "user" ? undefined : scope.root;
  // Aider resolves a relative path from wherever it is started, so only a config meant for a team gets one.
  const listed = within && command !== undefined ? GUIDE : guide;
  const note = command === undefined ? "" : `\nHere, type \`${command}\` wherever this guide has \`sextant\`.\n`;
  const edits: [string, Edit][] = [
    [config, (text, memo) => addListItem(text, client.key, listed, isGuide, memo)],
    [guide, () => CLI_GUIDE + (command === "sextant" ? "" : note)],
  ];
  const apply = (dryRun?: boolean) =>
    edits.map(([path, edit]) => ({ path, outcome: editFile(path, edit, { dryRun, within }) }));
  // The rehearsal keeps one file from being written when the other cannot be.
  const planned = apply(true);
  return dryRun ? planned : apply();
}

export function removeGuide(client: Client, scope: Scope, dryRun: boolean | undefined): Change[] {
  const config = configPath(client, scope);
  const guide = join(dirname(config), GUIDE);
  const options = { dryRun, within: scope === "user" ? undefined : scope.root };
  const unlist: Edit = (text, memo) => removeListItem(text, client.key, isGuide, memo);
  return [
    { path: config, outcome: editFile(config, unlist, options) },
    { path: guide, outcome: editFile(guide, () => undefined, options) },
  ].filter(({ outcome }) => outcome !== "unchanged");
}

/** The guide's path as the config lists it, if it does. */
export function listedGuide(client: Client, scope: Scope): string | undefined {
  return readConfig(configPath(client, scope), (text) => listItems(text, client.key).find(isGuide));
}
