/**
 * Aider has no MCP, and refuses to start on a key that it does not know. It gets a guide to the commands instead,
 * listed under `read:` in its config.
 *
 * @module
 */
import { dirname, join } from "node:path";
import { type Client, configPath, type Scope } from "./clients.ts";
import { type Change, type Edit, editFile, isWorthTelling, readConfig } from "./config/file.ts";
import { addListItem, listItems, removeListItem } from "./config/yaml.ts";
import type { EntryOptions } from "./entry-fields.ts";
import { putGuide } from "./guide-files.ts";
import { cliGuide } from "./guides.ts";
import { programFor } from "./program.ts";

/** Aider offers to add `.aider*` to .gitignore, so the guide is ignored or committed together with the config. */
const GUIDE = ".aider.sextant.md";

const COMMAND_NOTE = /^Here, type `.*` wherever this guide has `sextant`\.$/m;

const isGuide = (item: string): boolean => item.split(/[/\\]/).at(-1) === GUIDE;

export function installGuide(client: Client, scope: Scope, { dryRun, command, edit }: EntryOptions): Change[] {
  const config = configPath(client, scope);
  const guide = join(dirname(config), GUIDE);
  const within = scope === "user" ? undefined : scope.root;
  // Aider resolves a relative path from wherever it is started, so only a config meant for a team gets one.
  const listed = within && programFor(client, scope, command).isPortable ? GUIDE : guide;
  const note = command === undefined ? "" : `\nHere, type \`${command}\` wherever this guide has \`sextant\`.\n`;
  const mayEdit = edit ?? readConfig(guide, (text) => text.includes("`sextant rename ")) ?? false;
  const list: Edit = (text, memo) => addListItem(text, client.key, listed, isGuide, memo);
  const apply = (dryRun?: boolean): Change[] => [
    { path: config, outcome: editFile(config, list, { dryRun, within }) },
    putGuide(guide, cliGuide(mayEdit) + (command === "sextant" ? "" : note), { dryRun, within }, COMMAND_NOTE),
  ];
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
    putGuide(guide, undefined, options, COMMAND_NOTE),
  ].filter(isWorthTelling);
}

/** The guide's path as the config lists it, if it does. */
export function listedGuide(client: Client, scope: Scope): string | undefined {
  return readConfig(configPath(client, scope), (text) => listItems(text, client.key).find(isGuide));
}
