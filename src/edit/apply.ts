/** Carries out a plan: all of it, or none. */
import type { Call } from "../query/call.ts";
import { type FileEdit, Refusal } from "./plan.ts";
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
  const whole = async (): Promise<Plan> => {
    const planned = await plan();
    // A server answers from a part of the index after a while, and the rest may hold uses.
    if (call.notes.has?.("building")) throw new Refusal("Cannot edit while the index is being built; try again soon");
    return planned;
  };
  if (dryRun) {
    const planned = await whole();
    const batch = await vet(call, planned.edits);
    return { ...planned, diff: (await import("./writing/diff.ts")).diffOf(root, batch, call.notes) };
  }
  const lock = await lockProject(root);
  try {
    await recover(root, call.notes);
    const planned = await whole();
    const batch = await vet(call, planned.edits);
    if (batch.changes.length > 0) await writeAll(root, batch, lock);
    return { ...planned, diff: undefined };
  } finally {
    lock.release();
  }
}
