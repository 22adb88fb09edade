/** `sextant install`: adds the server to clients' configs. */
import { resolve } from "node:path";
import { defineCommand } from "citty";
import { expandHome } from "../../project/disk.ts";
import { CLIENT_NAMES, clientsNamed, type Scope } from "../../setup/clients.ts";
import { JSON_FLAG, REPEATABLE } from "../arguments.ts";
import { DRY_RUN_FLAG, runTasks } from "../client-changes.ts";
import { log } from "../log.ts";

export const install = defineCommand({
  meta: { name: "install", description: "Add Sextant to the config of one or more agent clients" },
  args: {
    client: { type: "positional", ...REPEATABLE, description: `${CLIENT_NAMES.join(", ")}, or all` },
    project: { type: "string", valueHint: "PATH", description: "Write this project's config instead of the user's" },
    local: { type: "boolean", description: "Serve from an index on this machine (the default)" },
    embed: { type: "string", valueHint: "MODE", description: "The server's embedding mode" },
    "db-path": { type: "string", valueHint: "FILE", description: "Where the server keeps its index" },
    command: {
      type: "string",
      valueHint: "PROGRAM",
      description: "Start this program instead of this binary, for a config that a team commits",
    },
    "dry-run": DRY_RUN_FLAG,
    json: JSON_FLAG,
  },
  async run({ args }) {
    const clients = clientsNamed(args._);
    const [{ findRoot }, { parseEmbedMode }, { installEntry, syntaxWarning }] = await Promise.all([
      import("../../project/root.ts"),
      import("../../search/embedding/embedder.ts"),
      import("../../setup/entries.ts"),
    ]);
    // Every flag's variable is named, so that leaving a flag out takes back an earlier install's choice.
    const env = {
      SEXTANT_EMBED_MODE: args.embed && parseEmbedMode(args.embed, "--embed"),
      SEXTANT_DB: args["db-path"] && resolve(expandHome(args["db-path"])),
    };
    const scope: Scope = args.project ? { root: findRoot(args.project) } : "user";
    const dryRun = args["dry-run"];
    const tasks = clients.map((client) => ({
      client: client.name,
      next: client.trust,
      run() {
        const changes = installEntry(client, scope, { command: args.command, env, dryRun });
        if (scope !== "user" && client.project.length === 0) {
          log.info(`${client.title} has no project config, so its user config is pointed at ${scope.root}`);
        }
        const warning = syntaxWarning(client, scope);
        if (warning) log.warn(warning);
        return changes;
      },
    }));
    runTasks(tasks, { dryRun, json: args.json });
  },
});
