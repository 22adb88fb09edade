/** `sextant build`: indexes a project and sets up its agents. */
import { defineCommand } from "citty";
import { messageOf, SextantError } from "../../base/errors.ts";
import { count, printable } from "../../base/format.ts";
import { within } from "../../project/disk.ts";
import { findRoot } from "../../project/root.ts";
import { CLIENTS, clientsNamed } from "../../setup/clients.ts";
import { type Change, isWorthTelling } from "../../setup/config/file.ts";
import { syntaxWarning } from "../../setup/entries.ts";
import { isOnPath } from "../../setup/program.ts";
import { defaultClients, type Plan, type Step, servesElsewhere, stepsOf, tryWritten } from "../../setup/steps.ts";
import { REPEATABLE } from "../arguments.ts";
import { EDIT_FLAGS, editChoice, logNotes } from "../client-changes.ts";
import { INDEXING_ARGS, indexing } from "../indexing.ts";
import { log } from "../log.ts";
import { outlastReader, print, printJson } from "../output.ts";
import { withProject } from "../project.ts";

type Say = (text: string) => void;

export const build = defineCommand({
  meta: { name: "build", description: "Index a project, and set up its agents: configs, hooks, instructions, skill" },
  args: {
    ...INDEXING_ARGS,
    client: {
      type: "string",
      valueHint: "name",
      description: "Set up this client, or all (repeatable; default: those found)",
      ...REPEATABLE,
    },
    command: { type: "string", valueHint: "program", description: "Name this program, in configs that a team commits" },
    ...EDIT_FLAGS,
    "no-hooks": { type: "boolean", description: "Write no hooks" },
    "no-instructions": { type: "boolean", description: "Leave AGENTS.md, GEMINI.md and CLAUDE.md alone" },
    "no-skill": { type: "boolean", description: "Install no skill" },
    "dry-run": { type: "boolean", description: "Say what would be written, and change nothing" },
  },
  async run({ args, rawArgs, data: lists }) {
    outlastReader();
    const named = lists.client && clientsNamed(lists.client);
    const runIndex = indexing(args, lists);
    const root = findRoot(args.path);
    const plan: Plan = {
      root,
      clients: named ?? defaultClients(root),
      command: args.command,
      edit: editChoice(rawArgs),
      dryRun: args["dry-run"] === true,
      // citty turns `--no-x` into a value for `x`.
      hooks: !rawArgs.includes("--no-hooks"),
      instructions: !rawArgs.includes("--no-instructions"),
      skill: !rawArgs.includes("--no-skill"),
    };
    const say: Say = args.json ? () => {} : print;
    const steps = stepsOf(plan);
    const heading = (number: number, title: string) => say(`[${number}/${steps.length + 1}] ${title}`);

    heading(1, "Index");
    const indexed = plan.dryRun ? undefined : await runIndex();
    say((indexed?.summary ?? `would index ${printable(root)}`).replace(/^(?=.)/gm, "  "));

    const errors: string[] = [];
    const files = steps.flatMap((step, position) => {
      heading(position + 2, step.title);
      return runStep(step, plan, errors, say);
    });
    warnOfSyntax(plan);
    // What was just written is part of the project too.
    if (indexed) await withProject(root, {}, async (it) => void (await it.update({ awaitEmbeddings: true })));
    const handshake = plan.dryRun ? undefined : await tryWritten(plan, files);
    if (handshake?.ok) say(`\nHandshake: ${handshake.detail}`);
    else if (handshake) fail(`The handshake failed: ${handshake.detail}`, errors);

    const skipped = CLIENTS.filter((client) => !plan.clients.includes(client));
    const changed = files.filter(({ outcome }) => outcome !== "unchanged").length;
    const current = files.filter((file) => !isWorthTelling(file)).length;
    const verb = plan.dryRun ? "Dry run: would write" : "Wrote";
    say(`\n${verb} ${count(changed, "file")}; ${current} already up to date.`);
    if (args.command === undefined && !isOnPath()) {
      say(
        'The configs name this program by its path. To commit them, put it on the PATH as "sextant" and build again.',
      );
    }
    say("\nWhat each client asks of you:");
    for (const { title, trust } of plan.clients) say(`  ${title}: ${trust}`);
    if (skipped.length > 0) {
      const labels = skipped.map((it) => it.name + (servesElsewhere(it, root) ? " (has another entry)" : ""));
      say(`\nSkipped, ${named ? "not named" : "not found"}: ${labels.join(", ")}. Add one with --client NAME.`);
    }
    if (args.json) {
      const clients = plan.clients.map(({ name, trust }) => ({ name, trust }));
      const report = { files, clients, skipped: skipped.map(({ name }) => name), handshake, errors };
      printJson({ root, dryRun: plan.dryRun, index: indexed?.result, ...report });
    }
    if (errors.length > 0) {
      throw new SextantError(`The set-up is incomplete: mend the ${count(errors.length, "problem")} above, and rerun`);
    }
  },
});

/** Lists each file once, though Gemini CLI's is edited twice. */
function runStep({ edits }: Step, { root, dryRun }: Plan, errors: string[], say: Say): Change[] {
  const changes = new Map<string, Change>();
  for (const edit of edits) {
    try {
      const made = edit();
      logNotes(made);
      for (const change of made) {
        if ((changes.get(change.path)?.outcome ?? "unchanged") === "unchanged") changes.set(change.path, change);
      }
    } catch (error) {
      fail(messageOf(error), errors);
    }
  }
  if (edits.length === 0) say("  skipped");
  for (const { path, outcome } of changes.values()) {
    const label = dryRun && outcome !== "unchanged" ? `would be ${outcome}` : outcome;
    say(`  ${label.padEnd(9)} ${printable(within(root, path) ?? path)}`);
  }
  return [...changes.values()];
}

function fail(message: string, errors: string[]): void {
  if (errors.includes(message)) return;
  errors.push(message);
  log.withTag("FAIL").info(message);
}

function warnOfSyntax({ root, clients }: Plan): void {
  for (const client of clients) {
    try {
      const warning = syntaxWarning(client, { root });
      if (warning) log.warn(warning);
    } catch {
      // A file that cannot be read has failed its step.
    }
  }
}
