/** `sextant install`: adds the server to clients' configs. */
import { resolve } from "node:path";
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import { expandHome } from "../../project/disk.ts";
import { variable } from "../../project/variables.ts";
import { CLIENT_NAMES, clientsNamed, type Scope } from "../../setup/clients.ts";
import { checkFitForRemote, type EntryVariables } from "../../setup/remote.ts";
import { JSON_FLAG, REPEATABLE } from "../arguments.ts";
import { DRY_RUN_FLAG, EDIT_FLAGS, editChoice, runTasks } from "../client-changes.ts";
import { log } from "../log.ts";

const REMOTE_FLAGS = ["remote", "api-url", "token", "allow-http", "skip-version-check"] as const;
const LOCAL_FLAGS = ["local", "project", "embed", "db-path", "edit"] as const;

export const install = defineCommand({
  meta: { name: "install", description: "Add Sextant to the config of one or more agent clients" },
  args: {
    client: { type: "positional", ...REPEATABLE, description: `${CLIENT_NAMES.join(", ")}, or all` },
    project: { type: "string", valueHint: "path", description: "Write this project's config instead of the user's" },
    local: { type: "boolean", description: "Serve from an index on this machine (the default)" },
    remote: { type: "boolean", description: "Serve from a CodeRover API or another Sextant" },
    "api-url": { type: "string", valueHint: "url", description: "The remote backend's address" },
    token: {
      type: "string",
      valueHint: "token",
      description: "Its token; to keep it out of your shell's history, use SEXTANT_API_TOKEN or the prompt",
    },
    "allow-http": { type: "boolean", description: "Allow plain HTTP to a backend that is not on this machine" },
    "skip-version-check": { type: "boolean", description: "Accept a CodeRover that reports a version before 0.9.0" },
    embed: {
      type: "string",
      valueHint: "mode",
      description: "The server's embedding mode: offline, openai, mock or none",
    },
    "db-path": { type: "string", valueHint: "file", description: "Where the server keeps its index" },
    command: {
      type: "string",
      valueHint: "program",
      description: "Start this program instead of this binary, for a config that a team commits",
    },
    ...EDIT_FLAGS,
    "dry-run": DRY_RUN_FLAG,
    json: JSON_FLAG,
  },
  async run({ args, rawArgs }) {
    const edit = editChoice(rawArgs);
    const remoteFlag = REMOTE_FLAGS.find((flag) => args[flag]);
    const localFlag = LOCAL_FLAGS.find((flag) => args[flag]);
    if (remoteFlag && localFlag) {
      const why =
        localFlag === "project"
          ? "a token belongs in the user's config, never a project's"
          : "remote mode has no local index";
      throw new UsageError(`Cannot use --${remoteFlag} with --${localFlag}: ${why}; leave one out`);
    }
    // In remote mode, `all` stands for the clients that have MCP.
    const clients = clientsNamed(args._).filter(
      ({ name, format }) => !remoteFlag || format !== "yaml" || args._.includes(name),
    );
    const [{ findRoot }, { parseEmbedMode }, { installEntry, ownEntries, syntaxWarning }] = await Promise.all([
      import("../../project/root.ts"),
      import("../../index/embedding/embedder.ts"),
      import("../../setup/entries.ts"),
    ]);
    // Every flag's variable is named, so that leaving a flag out takes back an earlier install's choice.
    const env: EntryVariables = {};
    const flagged = {
      SEXTANT_EMBED_MODE: args.embed && parseEmbedMode(args.embed, "--embed"),
      SEXTANT_DB: args["db-path"] && resolve(expandHome(args["db-path"])),
    };
    if (flagged.SEXTANT_EMBED_MODE === "openai") {
      Object.assign(env, (await import("../../index/embedding/endpoint.ts")).endpointVariables());
    }
    const scope: Scope = args.project ? { root: findRoot(args.project) } : "user";
    const dryRun = args["dry-run"];
    const root = remoteFlag && (await import("../../setup/current-project.ts")).currentProject();
    if (remoteFlag) {
      const { remoteVariables } = await import("../../setup/remote-install.ts");
      const flags = {
        url: args["api-url"],
        token: args.token,
        allowHttp: args["allow-http"],
        skipVersionCheck: args["skip-version-check"],
        dryRun,
      };
      Object.assign(env, await remoteVariables(flags, log.info));
    } else if (!args.local && variable("SEXTANT_API_URL")) {
      const name = process.env.SEXTANT_API_URL ? "SEXTANT_API_URL" : "CODEROVER_API_URL";
      const how = args.project ? "give --remote instead of --project" : "add --remote";
      log.info(`${name} is set, but this entry serves from a local index; to use that backend, ${how}`);
    }
    const tasks = clients.map((client) => ({
      client: client.name,
      next: client.trust,
      run() {
        if (remoteFlag) checkFitForRemote(client, root);
        const changes = installEntry(client, scope, { command: args.command, edit, env, flagged, dryRun });
        if (scope !== "user" && client.project.length === 0) {
          log.info(`${client.title} has no project config, so its user config is pointed at ${scope.root}`);
        }
        if (root && client.project.length > 0 && ownEntries([client], { root }).length > 0) {
          log.warn(
            `This project's own entry comes first; remove it with "sextant uninstall ${client.name} --project ."`,
          );
        }
        const warning = syntaxWarning(client, scope);
        if (warning) log.warn(warning);
        return changes;
      },
    }));
    runTasks(tasks, { dryRun, json: args.json });
  },
});
