/** opencode runs no commands as hooks, so it gets a plugin that runs ours. */
import { join } from "node:path";
import type { Change } from "./config/file.ts";
import { putGuide } from "./guide-files.ts";
import { PLUGIN } from "./guides.ts";

interface PluginLaunch {
  words: string[];
  env: Record<string, string>;
}

export const PLUGIN_FILE = ".opencode/plugins/sextant.js";
const LAUNCH_LINE = /^const LAUNCH = .*$/m;

/** Without a launch, it removes the plugin. */
export function putPlugin(root: string, launch: PluginLaunch | undefined, dryRun: boolean | undefined): Change {
  const text = launch && `${PLUGIN}const LAUNCH = ${JSON.stringify(launch)};\n`;
  return putGuide(join(root, PLUGIN_FILE), text, { dryRun, within: root }, LAUNCH_LINE);
}
