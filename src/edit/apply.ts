/** Carries out a plan: all of it, or none. */
import type { Call } from "../query/call.ts";
import type { FileEdit } from "./plan.ts";
import { writeAll } from "./writing/commit.ts";
import { lockProject } from "./writing/lock.ts";
import { recover } from "./writing/recovery.ts";
import { vet } from "./writing/vetting.ts";

/** `plan` reads the project and says what to change. With `dryRun` nothing is written, and `diff` is what would be. */
export async function carryOut<Plan extends { edits: FileEdit[] }>(
  call: Call,
  { dryRun }: { dryRun?: boolean | undefined },
  plan: () => Promise<Plan>,
): Promise<Plan & { diff: string | undefined }> {
  const { root } = call.workspace;
  if (dryRun) {
    const planned = await plan();
    const batch = await vet(call, planned.edits);
    return { ...planned, diff: (await import("./writing/diff.ts")).diffOf(root, batch, call.notes) };
  }
  const lock = await lockProject(root);
  try {
    await recover(root, call.notes);
    const planned = await plan();
    const batch = await vet(call, planned.edits);
    if (batch.changes.length > 0) await writeAll(root, batch, lock);
    return { ...planned, diff: undefined };
  } finally {
    lock.release();
  }
}
