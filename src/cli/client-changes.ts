/** Runs a change for each client and reports it, for `install` and `uninstall`. */
import { messageOf, SextantError, UsageError } from "../base/errors.ts";
import { printable } from "../base/format.ts";
import type { Change } from "../setup/config/file.ts";
import { log } from "./log.ts";
import { outlastReader, print, printJson } from "./output.ts";

export const DRY_RUN_FLAG = { type: "boolean", description: "Show what would change, and write nothing" } as const;

export interface Task {
  client: string;
  /** `onError` is for a failure that does not end the task. */
  run(onError: (message: string) => void): Change[];
  /** What the user must do once it has succeeded. */
  next?: string;
}

const WOULD = { created: "would create", updated: "would update", removed: "would remove", unchanged: "unchanged" };

/** Tells what became of the user's own text. */
export function logNotes(changes: Change[]): void {
  for (const note of new Set(changes.map((change) => change.note))) if (note) log.warn(printable(note));
}

/** One client's failure does not stop the others, but fails the command. */
export function runTasks(tasks: Task[], { dryRun = false, json = false }: { dryRun?: boolean; json?: boolean }): void {
  const changes: (Change & { client: string })[] = [];
  const errors: { client: string; message: string }[] = [];
  const next: { client: string; message: string }[] = [];
  for (const { client, run, next: advice } of tasks) {
    const fail = (message: string) => {
      errors.push({ client, message });
      log.warn(`${client}: ${message}`);
    };
    try {
      changes.push(...run(fail).map((change) => ({ client, ...change })));
      if (advice && !dryRun) next.push({ client, message: advice });
    } catch (error) {
      fail(messageOf(error));
    }
  }

  logNotes(changes);
  outlastReader();
  const lines = changes.map(({ client, path, outcome }) => `${client}: ${dryRun ? WOULD[outcome] : outcome} ${path}`);
  if (next.length > 0) lines.push("", "Next:", ...next.map(({ client, message }) => `  ${client}: ${message}`));
  if (json) printJson({ dryRun, changes, next, errors });
  else if (lines.length > 0) print(lines.map(printable).join("\n"));
  else if (errors.length === 0) print("Nothing to change");
  if (errors.length > 0) {
    throw new SextantError(`Not done for ${[...new Set(errors.map(({ client }) => client))].join(", ")}; see above`);
  }
}

export const EDIT_FLAGS = {
  edit: { type: "boolean", description: "Let the server rename and edit, which writes files; later runs keep this" },
  "no-edit": { type: "boolean", description: "Take that back" },
} as const;

/** Undefined if neither flag is given. */
export function editChoice(rawArgs: string[]): boolean | undefined {
  const [on, off] = [rawArgs.includes("--edit"), rawArgs.includes("--no-edit")];
  if (on && off) throw new UsageError("--edit and --no-edit contradict each other; give one of them");
  return on || off ? on : undefined;
}
