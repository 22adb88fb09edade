/** What `build` does after indexing: which clients it sets up, and in which steps. */
import { messageOf } from "../base/errors.ts";
import { CLIENTS, type Client, type ClientName, clientNamed, isDetected } from "./clients.ts";
import type { Change } from "./config/file.ts";
import { installEntry, ownEntries, servesEditing } from "./entries.ts";
import { hasHooks, installHooks } from "./hooks.ts";
import { installInstructions, instructionFiles } from "./instructions.ts";
import { probe } from "./probe.ts";
import { programFor } from "./program.ts";
import { installSkill, skillFolders } from "./skill.ts";

export interface Plan {
  root: string;
  clients: Client[];
  command?: string;
  edit?: boolean | undefined;
  dryRun: boolean;
  hooks: boolean;
  instructions: boolean;
  skill: boolean;
}

export interface Step {
  title: string;
  /** Each fails alone, so that one bad file does not stop the rest. */
  edits: (() => Change[])[];
}

/** The clients in use, or else Claude Code, whose `.mcp.json` others read too. */
export function defaultClients(root: string): Client[] {
  const found = CLIENTS.filter((client) => isDetected(client, root) && !servesElsewhere(client, root));
  return found.length > 0 ? found : [clientNamed("claude-code")];
}

/** A client without project files has one entry, which must not be taken from another project unasked. */
export function servesElsewhere(client: Client, root: string): boolean {
  return client.project.length === 0 && ownEntries([client], { root }).some(({ args }) => !args.includes(root));
}

export function stepsOf(plan: Plan): Step[] {
  const { root, clients } = plan;
  const scope = { root };
  const chosen = (name: ClientName): Client[] => clients.filter((client) => client.name === name);
  const entries = (some: Client[]) => some.map((client) => () => installEntry(client, scope, plan));
  const hooks = (some: Client[]) =>
    some.filter((client) => plan.hooks && hasHooks(client)).map((client) => () => installHooks(client, root, plan));
  const [codex, gemini] = [chosen("codex"), chosen("gemini-cli")];
  const others = clients.filter((client) => !codex.includes(client) && !gemini.includes(client));
  const files = plan.instructions ? instructionFiles(root, clients) : [];
  const folders = plan.skill ? skillFolders(clients, scope) : [];
  // Clients share the guides, so one that this run leaves alone counts too.
  const keeping = CLIENTS.filter(
    (client) => (plan.edit === undefined || !clients.includes(client)) && !servesElsewhere(client, root),
  );
  const guides = { dryRun: plan.dryRun, mayEdit: plan.edit || servesEditing(keeping, scope) };
  return [
    { title: "MCP configs", edits: entries(others) },
    { title: "Codex config and hooks", edits: [...entries(codex), ...hooks(codex)] },
    { title: "Gemini CLI config and hooks", edits: [...entries(gemini), ...hooks(gemini)] },
    { title: "Claude Code hooks, and other clients'", edits: hooks(others) },
    { title: "Instructions", edits: files.map((file) => () => installInstructions(root, file, guides)) },
    { title: "Skill", edits: folders.map((folder) => () => installSkill(folder, scope, guides)) },
  ];
}

/** Starts the program that set-up names. An entry's other words and its variables may have come with the repository. */
export async function tryWritten(
  { root, clients, command }: Plan,
  written: Change[],
): Promise<{ ok: boolean; detail: string } | undefined> {
  for (const client of clients) {
    const entry = ownEntries([client], { root }).find(({ path }) => written.some((change) => change.path === path));
    if (!entry) continue;
    const [program, ...leading] = programFor(client, { root }, command).words;
    try {
      return { ok: true, detail: await probe({ command: program!, args: [...leading, "serve"], env: {} }, root) };
    } catch (error) {
      return { ok: false, detail: `${messageOf(error)}; install Sextant under that name, or give another --command` };
    }
  }
  return undefined;
}
