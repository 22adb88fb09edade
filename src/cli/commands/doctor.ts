/** `sextant doctor`: checks an installation, and says how to mend each fault. */
import { existsSync } from "node:fs";
import { defineCommand } from "citty";
import { SextantError, UsageError } from "../../base/errors.ts";
import { count, printable } from "../../base/format.ts";
import { HALF_EDITED, isHalfEdited } from "../../project/journals.ts";
import { findRoot } from "../../project/root.ts";
import { CLIENT_NAMES, CLIENTS, type Client } from "../../setup/clients.ts";
import { currentProject } from "../../setup/current-project.ts";
import { checkBackends, isRemoteEntry, remoteSources } from "../../setup/doctor/backends.ts";
import { ConfigChecks, leftoverFiles } from "../../setup/doctor/configs.ts";
import { type Finding, failed } from "../../setup/doctor/finding.ts";
import { ownEntries } from "../../setup/entries.ts";
import { JSON_FLAG } from "../arguments.ts";
import { outlastReader, print, printJson } from "../output.ts";

export const doctor = defineCommand({
  meta: {
    name: "doctor",
    description: "Check the index, the grammars, the embedder, a remote backend and the clients' configs",
  },
  args: {
    target: { type: "positional", required: false, description: "A project's root, or a client to check alone" },
    json: JSON_FLAG,
  },
  async run({ args: { target, json } }) {
    const client = CLIENTS.find(({ name }) => name === target);
    if (target && !client && !/[/\\]/.test(target) && !existsSync(target)) {
      throw new UsageError(`"${target}" is no folder or client; give a path, or one of ${CLIENT_NAMES.join(", ")}`);
    }
    const root = target && !client ? findRoot(target) : currentProject();

    outlastReader();
    const findings: Finding[] = [];
    for await (const finding of client ? checkClient(client, root) : checkAll(root)) {
      findings.push(finding);
      if (json) continue;
      print(`${finding.status.toUpperCase().padEnd(4)}  ${finding.check.padEnd(14)}  ${printable(finding.detail)}`);
      if (finding.fix) print(`      Fix: ${printable(finding.fix)}`);
    }
    const failures = findings.filter(({ status }) => status === "fail").length;
    if (json) printJson({ root, ok: failures === 0, checks: findings });
    if (failures > 0) throw new SextantError(`${count(failures, "check")} failed`);
  },
});

async function* checkClient(client: Client, root: string | undefined): AsyncGenerator<Finding> {
  const configs = new ConfigChecks(root);
  yield* checkBackends(remoteSources(client));
  const findings = await configs.check(client);
  yield* findings;
  if (configs.isConfigured || findings.some(({ status }) => status === "fail")) return;
  yield failed(client.name, `${client.title} is not set up for Sextant`, `Run "sextant install ${client.name}"`);
}

async function* checkLocal(root: string | undefined): AsyncGenerator<Finding> {
  const { checkIndex } = await import("../../setup/doctor/database.ts");
  const { checkEmbedder, checkGrammars } = await import("../../setup/doctor/engines.ts");
  const index = root === undefined ? undefined : await checkIndex(root);
  yield* index?.findings ?? [{ check: "database", status: "skip", detail: "this folder is not in a project" }];
  if (root && isHalfEdited(root)) yield { check: "edits", status: "warn", detail: HALF_EDITED };
  yield checkGrammars();
  yield checkEmbedder(index?.embed, index?.endpoint);
}

async function* checkAll(root: string | undefined): AsyncGenerator<Finding> {
  const remotes = remoteSources();
  yield* checkBackends(remotes);
  const entries = [...ownEntries(CLIENTS, "user"), ...(root ? ownEntries(CLIENTS, { root }) : [])];
  if (remotes.length === 0 || !entries.every(isRemoteEntry)) yield* checkLocal(root);
  else yield { check: "database", status: "skip", detail: "remote mode keeps no index" };

  const configs = new ConfigChecks(root);
  for (const client of CLIENTS) yield* await configs.check(client);
  if (!configs.isConfigured) {
    const fix = remotes.length > 0 ? 'Run "sextant install CLIENT --remote"' : 'Run "sextant build" in a project';
    yield { check: "clients", status: "warn", detail: "none is set up", fix };
  }
  if (root) yield* leftoverFiles(root);
}
