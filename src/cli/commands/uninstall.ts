/** `sextant uninstall`: takes the server out of clients' configs, or removes all that set-up wrote. */
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import { CLIENT_NAMES, CLIENTS, clientsNamed, type Scope } from "../../setup/clients.ts";
import { JSON_FLAG, REPEATABLE } from "../arguments.ts";
import { DRY_RUN_FLAG, runTasks, type Task } from "../client-changes.ts";

export const uninstall = defineCommand({
  meta: { name: "uninstall", description: "Remove Sextant from the config of one or more agent clients" },
  args: {
    client: { type: "positional", required: false, ...REPEATABLE, description: `${CLIENT_NAMES.join(", ")}, or all` },
    project: { type: "string", valueHint: "path", description: "Change this project's config instead of the user's" },
    all: {
      type: "boolean",
      description: "Also remove hooks, instructions and the skill; without --project, for the user and this project",
    },
    "dry-run": DRY_RUN_FLAG,
    json: JSON_FLAG,
  },
  async run({ args }) {
    if (args._.length === 0 && !args.all) {
      throw new UsageError(`Name a client (${CLIENT_NAMES.join(", ")}), or give --all`);
    }
    const clients = args._.length > 0 ? clientsNamed(args._) : CLIENTS;
    const [{ findRoot }, { currentProject }, { removeEntry }, { removeExtras }] = await Promise.all([
      import("../../project/root.ts"),
      import("../../setup/current-project.ts"),
      import("../../setup/entries.ts"),
      import("../../setup/extras.ts"),
    ]);
    const root = args.project ? findRoot(args.project) : args.all ? currentProject() : undefined;
    const scopes: Scope[] = [...(args.project ? [] : ["user" as const]), ...(root ? [{ root }] : [])];
    const dryRun = args["dry-run"];
    const tasks: Task[] = scopes.flatMap((scope) =>
      clients.map((client) => ({ client: client.name, run: () => removeEntry(client, scope, { dryRun }) })),
    );
    for (const scope of args.all ? scopes : []) {
      const folder = scope === "user" ? undefined : scope.root;
      for (const client of clients.length === CLIENTS.length ? [undefined] : clients) {
        tasks.push({
          client: client?.name ?? (folder ? "project" : "user"),
          run: (onError) => removeExtras(folder, client, { dryRun, onError }),
        });
      }
    }
    runTasks(tasks, { dryRun, json: args.json });
  },
});
