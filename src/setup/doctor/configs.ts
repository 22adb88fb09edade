/**
 * Checks the clients' configs.
 *
 * A project's config comes with its repository, so it chooses nothing that is run: not the program, its flags or its
 * variables.
 *
 * @module
 */
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { messageOf } from "../../base/errors.ts";
import { selfCommand } from "../../base/runtime.ts";
import { realLocation } from "../../project/disk.ts";
import { readOptional } from "../../project/read.ts";
import { inSameCheckout } from "../../project/root.ts";
import { variablesIn } from "../../remote/settings.ts";
import { listedGuide } from "../aider.ts";
import { type Client, configPath, type Launch, type Scope, SERVER_NAME } from "../clients.ts";
import { type Entry, readEntries, syntaxWarning } from "../entries.ts";
import { HOOKS } from "../hook-files.ts";
import { missingHooks } from "../hooks.ts";
import { OWN_INSTRUCTIONS, SHARED_INSTRUCTIONS } from "../instructions.ts";
import { probe } from "../probe.ts";
import { parseServeLine } from "../program.ts";
import { isRemoteEntry } from "./backends.ts";
import { type Finding, failed, passed } from "./finding.ts";

/** The tools that Sextant replaces. */
const REPLACED = /code[-_]outline(?:[-_]graph)?|coderover/i;

export class ConfigChecks {
  readonly #root: string | undefined;
  /** Most clients have the same command, which is started once. */
  readonly #probes = new Map<string, Promise<string>>();
  /** Whether any config names Sextant. */
  isConfigured = false;

  constructor(root: string | undefined) {
    this.#root = root;
  }

  async check(client: Client): Promise<Finding[]> {
    const root = client.project.length > 0 ? this.#root : undefined;
    const findings: Finding[] = [];
    for (const scope of root ? [{ root }, "user" as const] : ["user" as const]) {
      try {
        findings.push(...(await this.#checkScope(client, scope)));
        if (scope !== "user") findings.push(...incompleteHooks(client, scope.root));
      } catch (error) {
        findings.push(failed(client.name, messageOf(error), `Mend the file, then run ${reinstall(client, scope)}`));
      }
    }
    return findings;
  }

  async #checkScope(client: Client, scope: Scope): Promise<Finding[]> {
    if (client.format === "yaml") {
      const path = configPath(client, scope);
      const guide = listedGuide(client, scope);
      if (guide === undefined) return [];
      this.isConfigured = true;
      if (existsSync(resolve(dirname(path), guide))) return [passed(client.name, `${path}: it reads ${guide}`)];
      return [failed(client.name, `${path}: ${guide} does not exist`, `Run ${reinstall(client, scope)}`)];
    }
    const findings: Finding[] = [];
    for (const entry of readEntries(client, scope)) {
      const replaced = REPLACED.exec([entry.name, entry.command, ...entry.args].join(" "))?.[0];
      if (entry.name === SERVER_NAME) {
        this.isConfigured = true;
        const syntax = syntaxWarning(client, scope);
        if (syntax) findings.push(failed(client.name, syntax, "Make the file plain JSON"));
        findings.push(...exposedToken(client, scope, entry), await this.#checkEntry(client, scope, entry));
      } else if (replaced) {
        const detail = `${entry.path}: the server "${entry.name}" is left over from ${replaced}`;
        const fix = "Remove it once you have moved over; Sextant's docs/migrating.md lists the tools that differ";
        findings.push({ check: client.name, status: "warn", detail, fix });
      }
    }
    return findings;
  }

  async #checkEntry(client: Client, scope: Scope, entry: Entry): Promise<Finding> {
    const { path, command } = entry;
    const again = isRemoteEntry(entry) ? `"sextant install ${client.name} --remote"` : reinstall(client, scope);
    const fail = (problem: string, fix = `Run ${again}`) => failed(client.name, `${path}: ${problem}`, fix);
    const skip = (why: string): Finding => ({ check: client.name, status: "skip", detail: `${path}: ${why}` });
    if (entry.disabled) return fail("the server is disabled", `Enable it in ${client.title}, or in that file`);
    if (!command) return skip("skipped the handshake: the entry has no command");
    if (isAbsolute(command) && !existsSync(command)) return fail(`"${command}" does not exist`);

    const args = entry.args.map((arg) => (arg === client.rootVariable ? (this.#root ?? ".") : arg));
    let launch: Launch = { command, args, env: entry.env };
    if (scope !== "user") {
      if (isRemoteEntry(entry)) return skip("skipped the handshake: the repository chooses a remote backend");
      const served = servedBy([command, ...args]);
      if (served === undefined) {
        const line = [command, ...entry.args].join(" ");
        return skip(`skipped the handshake: the repository names "${line}", which is not this Sextant's "serve"`);
      }
      if (inSameCheckout(realLocation(resolve(scope.root, served)), scope.root) !== scope.root)
        return fail(`it serves ${served}, not this project`);
      launch = { command, args, env: {} };
    }
    const key = JSON.stringify(launch);
    if (!this.#probes.has(key)) this.#probes.set(key, probe(launch, this.#root ?? homedir()));
    try {
      return passed(client.name, `${path}: ${await this.#probes.get(key)}`);
    } catch (error) {
      return fail(messageOf(error));
    }
  }
}

function incompleteHooks(client: Client, root: string): Finding[] {
  const missing = missingHooks(client, root);
  if (!missing) return [];
  const detail = `${missing.path}: Sextant has no hook for ${missing.events.join(" or ")}`;
  return [{ check: client.name, status: "warn", detail, fix: `Run ${reinstall(client, { root })}` }];
}

function exposedToken({ name }: Client, scope: Scope, { path, env }: Entry): Finding[] {
  const token = variablesIn(env)("SEXTANT_API_TOKEN");
  // A reference to a variable is no secret.
  if (!token || /^[${]/.test(token)) return [];
  if (scope !== "user") {
    return [
      failed(
        name,
        `${path}: a project's file holds a token`,
        `Remove and revoke it, then run "sextant install ${name} --remote"`,
      ),
    ];
  }
  if (process.platform === "win32" || (statSync(path).mode & 0o077) === 0) return [];
  return [
    { check: name, status: "warn", detail: `${path}: other users can read its token`, fix: "Set its mode to 600" },
  ];
}

/** Hooks and instructions that still send an agent to a replaced tool. */
export function leftoverFiles(root: string): Finding[] {
  const hooks = Object.values(HOOKS).map(({ file }) => file);
  return [...hooks, SHARED_INSTRUCTIONS, ...Object.values(OWN_INSTRUCTIONS)].flatMap((file): Finding[] => {
    const path = join(root, file);
    const replaced = REPLACED.exec(readOptional(path) ?? "")?.[0];
    const fix = "Remove any hook or instructions that it left there";
    return replaced ? [{ check: "leftovers", status: "warn", detail: `${path} mentions ${replaced}`, fix }] : [];
  });
}

/** The folder that a command line serves, if all it does is start this Sextant, or plain `sextant`, on stdio. */
function servedBy(words: string[]): string | undefined {
  const own = selfCommand();
  const isOwn = own.every((word, at) => {
    const given = words[at] ?? "";
    return given === word || (isAbsolute(given) && realLocation(given) === realLocation(word));
  });
  if (!isOwn && words[0] !== SERVER_NAME) return undefined;
  const rest = words.slice(isOwn ? own.length : 1);
  const { paths, flags } = parseServeLine([SERVER_NAME, ...rest]);
  const isHarmless = (flag: string, at: number): boolean =>
    /^--(edit|watch|no-watch|tools)(=|$)/.test(flag) || flags[at - 1] === "--tools";
  const isPlain = (rest[0] ?? "serve") === "serve" && paths.length <= 1 && flags.every(isHarmless);
  return isPlain ? (paths[0] ?? ".") : undefined;
}

function reinstall({ name }: Client, scope: Scope): string {
  return scope === "user" ? `"sextant install ${name}"` : `"sextant build --client ${name}" in the project`;
}
