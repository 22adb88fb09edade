/** `sextant install-skill`. */
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import { printable } from "../../base/format.ts";
import { findRoot } from "../../project/root.ts";
import { clientsNamed, type Scope } from "../../setup/clients.ts";
import { servesEditing } from "../../setup/entries.ts";
import { installSkill as install, skillFolders } from "../../setup/skill.ts";
import { JSON_FLAG, REPEATABLE } from "../arguments.ts";
import { logNotes } from "../client-changes.ts";
import { print, printJson } from "../output.ts";

export const installSkill = defineCommand({
  meta: { name: "install-skill", description: "Install or update the skill that teaches agents to use Sextant" },
  args: {
    project: { type: "string", valueHint: "path", description: "Install in this project, not for the user" },
    client: { type: "string", valueHint: "name", description: "Only for this client (repeatable)", ...REPEATABLE },
    "dry-run": { type: "boolean", description: "Say what would be written, and change nothing" },
    json: JSON_FLAG,
  },
  run({ args, data: lists }) {
    const clients = clientsNamed(lists.client ?? ["all"]);
    const scope: Scope = args.project ? { root: findRoot(args.project) } : "user";
    const folders = skillFolders(clients, scope);
    if (folders.length === 0) throw new UsageError(`${clients[0]!.title} has no skill folder; name another client`);

    const dryRun = args["dry-run"] === true;
    const mayEdit = servesEditing(clients, scope);
    const files = folders.flatMap((folder) => install(folder, scope, { dryRun, mayEdit }));
    logNotes(files);
    if (args.json) return printJson({ dryRun, files });
    for (const { path, outcome } of files) {
      print(`${dryRun && outcome !== "unchanged" ? "would be " : ""}${outcome.padEnd(9)} ${printable(path)}`);
    }
  },
});
