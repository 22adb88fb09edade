/** `sextant hook`: what an agent runs at its start, after an edit and when it stops. Whatever goes wrong, it succeeds. */
import { isatty } from "node:tty";
import { defineCommand } from "citty";
import { messageOf } from "../../base/errors.ts";
import { HALF_EDITED, isHalfEdited } from "../../project/journals.ts";
import { findRoot } from "../../project/root.ts";
import { variable } from "../../project/variables.ts";
import { isRemote } from "../../remote/settings.ts";
import { eventOf, type HookEvent } from "../../setup/hooking/events.ts";
import { projectsOf } from "../../setup/hooking/projects.ts";
import { replyTo } from "../../setup/hooking/replies.ts";
import { refreshAll, refreshHere } from "../../setup/refresh.ts";
import { PATH_ARGUMENT } from "../arguments.ts";
import { log } from "../log.ts";
import { printJson } from "../output.ts";

/** A client writes its event at once, but not every caller closes the pipe. */
const STDIN_MS = 500;

export const hook = defineCommand({
  meta: { name: "hook", description: "Answer an agent's hook with what its edits broke; always exits with 0" },
  args: {
    path: PATH_ARGUMENT,
    foreground: { type: "boolean", description: "Read no event, refresh in this process, and print the counts" },
    event: {
      type: "string",
      valueHint: "json",
      description: "With --foreground: the event to judge, as hook passes it on",
    },
  },
  async run({ args }) {
    // An API URL alone decides nothing yet: a client's entry may overrule it.
    if (isRemote() && (args.foreground || variable("SEXTANT_MODE"))) return printJson({});
    if (args.foreground) return refreshHere(findRoot(args.path), args.event ? JSON.parse(args.event) : undefined);

    const event = eventOf(await readEvent());
    const reply = event && (await answer(event, args.path).catch((error) => failure(event, messageOf(error))));
    printJson(reply ?? {});
    // Stdin may still be open.
    process.exit(0);
  },
});

async function answer(event: HookEvent, path: string | undefined): Promise<object> {
  const { own, all } = await projectsOf(event, path);
  const { hooksServeRemote } = await import("../../setup/hooks.ts");
  const roots = all.filter((root) => !hooksServeRemote(root));
  if (roots.length === 0) return {};
  const refreshed = await refreshAll(roots, own, event);
  if (refreshed?.error) log.warn(refreshed.error);
  return replyTo(event, refreshed, roots.some(isHalfEdited) ? HALF_EDITED : undefined);
}

function failure(event: HookEvent, error: string): object {
  log.warn(error);
  return replyTo(event, { error });
}

async function readEvent(): Promise<Record<string, unknown>> {
  if (isatty(0)) return {};
  const chunks: Buffer[] = [];
  await new Promise((done) => {
    // A busy machine may run the timer before it reads what is waiting.
    const timer = setTimeout(() => setTimeout(done, 1), STDIN_MS);
    process.stdin.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      timer.refresh();
    });
    process.stdin.on("end", done).on("error", done);
  });
  try {
    return Object(JSON.parse(Buffer.concat(chunks).toString().trim()));
  } catch {
    return {};
  }
}
