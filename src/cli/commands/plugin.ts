/** `sextant plugin`: writes the plugins into a folder, from which a client installs them. */
import { resolve } from "node:path";
import { defineCommand } from "citty";
import { printable } from "../../base/format.ts";
import { shellWord } from "../../base/shell.ts";
import { expandHome } from "../../project/disk.ts";
import { SERVER_NAME } from "../../setup/clients.ts";
import { writePlugins } from "../../setup/plugins.ts";
import { findOnPath } from "../../setup/program.ts";
import { JSON_FLAG } from "../arguments.ts";
import { log } from "../log.ts";
import { print, printJson } from "../output.ts";

export const plugin = defineCommand({
  meta: { name: "plugin", description: "Write a Claude Code plugin, a Gemini CLI extension and an Agent Plugin" },
  args: {
    folder: { type: "positional", required: true, description: "A new folder, or one that this command wrote" },
    command: { type: "string", valueHint: "program", description: "Start this program (default: sextant)" },
    json: JSON_FLAG,
  },
  run({ args }) {
    const folder = resolve(expandHome(args.folder));
    const { files, notes } = writePlugins(folder, args.command ?? SERVER_NAME);
    for (const note of notes) log.warn(printable(note));
    if (args.command === undefined && !findOnPath(SERVER_NAME)) {
      log.warn('The plugins start "sextant", which is not on the PATH; put it there, or give its path with --command');
    }
    if (args.json) return printJson({ folder, files });
    const at = (...parts: string[]): string => printable(shellWord(resolve(folder, ...parts)));
    print(`Claude Code:  claude plugin marketplace add ${at()} && claude plugin install sextant@sextant`);
    print(`Gemini CLI:   gemini extensions install ${at("gemini-cli")}`);
    print(`Codex:        codex plugin marketplace add ${at()} && codex plugin add sextant@sextant`);
    print(`Others:       add ${at("agent-plugin")} as an Agent Plugin`);
  },
});
