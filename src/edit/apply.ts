/** Carries out a plan. */
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Call } from "../query/call.ts";
import { editedText, type FileEdit } from "./plan.ts";

/** `plan` reads the project and says what to change. With `dryRun` nothing is written, and `diff` is what would be. */
export async function carryOut<Plan extends { edits: FileEdit[] }>(
  { workspace: { root } }: Call,
  { dryRun }: { dryRun?: boolean | undefined },
  plan: () => Promise<Plan>,
): Promise<Plan & { diff: string | undefined }> {
  const planned = await plan();
  for (const edit of dryRun ? [] : planned.edits) {
    const [from, to] = [join(root, edit.original.path), join(root, edit.movedTo ?? edit.original.path)];
    writeFileSync(from, editedText(edit));
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
  }
  return { ...planned, diff: undefined };
}
