/** `sextant hook`: what an agent runs at its start, after an edit and when it stops. Whatever goes wrong, it succeeds. */
import { isatty } from "node:tty";
import { defineCommand } from "citty";
import { messageOf } from "../../base/errors.ts";
import { selfCommand } from "../../base/runtime.ts";
import { HALF_EDITED, isHalfEdited } from "../../project/journals.ts";
import { findRoot } from "../../project/root.ts";
import { isRemote } from "../../remote/settings.ts";
import { eventOf, type HookEvent } from "../../setup/hooking/events.ts";
import { replyTo } from "../../setup/hooking/replies.ts";
import { refreshDetached, refreshHere } from "../../setup/refresh.ts";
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
    if (isRemote()) return printJson({});
    if (args.foreground) return refreshHere(findRoot(args.path), args.event ? JSON.parse(args.event) : undefined);

    const event = eventOf(await readEvent());
    const reply = event && (await answer(event, args.path).catch((error) => log.warn(messageOf(error))));
    printJson(reply ?? {});
    // Stdin may still be open.
    process.exit(0);
  },
});

async function answer(event: HookEvent, path: string | undefined): Promise<object> {
  const root = findRoot(path, event.folder);
  if ((await import("../../setup/hooks.ts")).hooksServeRemote(root)) return {};
  const command = [
    ...selfCommand(),
    "hook",
    "--foreground",
    root,
    ...(event.moment ? ["--event", JSON.stringify(event)] : []),
  ];
  const refreshed = await refreshDetached(command, event.moment);
  if (refreshed?.error) log.warn(refreshed.error);
  return replyTo(event, refreshed, isHalfEdited(root) ? HALF_EDITED : undefined);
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
