/**
 * Refreshes an index for a hook, and judges the agent's edits. The work is done by a detached process, because the
 * agent is waiting: a first index, a slow parse or another writer's lock may then outlast the hook without
 * being cut short.
 *
 * @module
 */
import { spawn } from "node:child_process";
import { writeSync } from "node:fs";
import { messageOf } from "../base/errors.ts";
import { printable } from "../base/format.ts";
import { selfCommand, shortRunEnvironment } from "../base/runtime.ts";
import type { Scan } from "../index/sweep.ts";
import type { HookEvent } from "./hooking/events.ts";
import type { Turn } from "./hooking/turn.ts";

/** What the detached process reports. */
export type Refreshed = Verdict | (Verdict & { files: number; symbols: number });

interface Verdict {
  report?: string | undefined;
  wasKnown?: boolean | undefined;
  /** Why the edits were not judged. */
  error?: string | undefined;
}

/** Within the 30 s that the clients are told to allow. */
const PATIENCE_MS = { start: 3000, edit: 10_000, stop: 20_000 };
/** Enough for ordinary edits. A longer backlog is left to a server or to `sextant update`. */
const TEXTS_TO_EMBED = 256;

export const OUT_OF_TIME = "it ran out of time";

/** One verdict on all of `roots`. Paths start at `own`, unless a report says otherwise. Undefined if it is still at work. */
export async function refreshAll(
  roots: string[],
  own: string | undefined,
  event: HookEvent,
): Promise<Refreshed | undefined> {
  const all = await Promise.all(roots.map((root) => refreshDetached(root, event)));
  if (roots.length === 1 && roots[0] === own) return all[0];
  const reports = roots.flatMap((root, at) => {
    const report = all[at]?.report;
    return report ? (root === own ? report : `In ${printable(root)}: ${report}`) : [];
  });
  const error = all.map((each) => (each ? each.error : OUT_OF_TIME)).find(Boolean);
  return { report: reports.join("\n") || undefined, error };
}

function refreshDetached(root: string, event: HookEvent): Promise<Refreshed | undefined> {
  const { moment = "start" } = event;
  const [program, ...leading] = selfCommand();
  const args = [...leading, "hook", "--foreground", root, ...(event.moment ? ["--event", JSON.stringify(event)] : [])];
  // It inherits no stream: a client waits until every holder of the hook's pipes has closed them.
  const child = spawn(program!, args, {
    env: { ...(shortRunEnvironment(moment !== "start") ?? process.env), SEXTANT_MODE: "local" },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const { promise, resolve } = Promise.withResolvers<Refreshed | undefined>();
  const timer = setTimeout(resolve, PATIENCE_MS[moment], undefined);
  let line = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    line += chunk;
    if (line.endsWith("\n")) resolve(JSON.parse(line));
  });
  child.on("error", (error) => resolve({ error: messageOf(error) }));
  child.on("close", () => resolve({ error: 'The refresh ended early; run "sextant update" to see why' }));
  return promise.finally(() => {
    clearTimeout(timer);
    child.stdout.destroy();
    child.unref();
  });
}

/** Reports as soon as the index is fresh, and embeds afterwards. */
export async function refreshHere(root: string, event?: HookEvent): Promise<void> {
  const { Workspace } = await import("../index/workspace.ts");
  const { storedChoices } = await import("../index/sweep.ts");
  const { embedMode } = await import("../index/embedding/embedder.ts");
  let scan: Scan | undefined;
  const workspace = new Workspace(root, { onScan: (latest) => (scan = latest) });
  let isReported = false;
  try {
    // The start is noted first, since the agent goes on editing while a first index is built.
    // Without git there is no verdict, but there is still an index to refresh.
    const turn =
      event &&
      (await (
        await import("./hooking/turn.ts")
      )
        .beginTurn(workspace, event)
        .catch((error): Turn => ({ judge: () => Promise.reject(error) })));
    const { files, symbols, updated } = await workspace.update();
    const verdict = await turn?.judge(scan).then(
      (text): Verdict => ({ report: text, wasKnown: turn.wasKnown }),
      (error): Verdict => ({ error: messageOf(error) }),
    );
    const isHeard = report({ files, symbols, ...verdict });
    isReported = true;
    turn?.end?.(isHeard);
    if (updated > 0 && embedMode((await workspace.peek(storedChoices))?.embed) !== "none")
      await workspace.update({ awaitEmbeddings: true, atMost: TEXTS_TO_EMBED });
  } catch (error) {
    if (!isReported) report({ error: messageOf(error) });
  } finally {
    await workspace.close();
  }
}

function report(refreshed: Refreshed): boolean {
  try {
    writeSync(1, `${JSON.stringify(refreshed)}\n`);
    return true;
  } catch {
    // The hook has stopped waiting.
    return false;
  }
}
