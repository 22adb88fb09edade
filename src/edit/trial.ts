/** Tries edits on an overlay, and says what they would break. Nothing is written, and git is not asked. */
import { storedChoices } from "../index/sweep.ts";
import type { Workspace } from "../index/workspace.ts";
import { loadSettings } from "../project/settings.ts";
import type { Call } from "../query/call.ts";
import { type Checked, checkChanges, nothingChanged } from "../query/check/check.ts";
import { GraphView } from "../query/graph/view.ts";
import { changeOf, type FileChange, type Side, sideOf } from "../query/impact/changes.ts";
import { editedText, type FileEdit } from "./plan.ts";

/** A move is a removal and an addition. The texts of the changes are masked. */
export async function changesOf(workspace: Workspace, edits: FileEdit[]): Promise<FileChange[]> {
  const settings = loadSettings(workspace.root, (await workspace.peek(storedChoices)) ?? {});
  const changes = edits.flatMap((edit) => {
    const { path, text } = edit.original;
    const [to, edited] = [edit.movedTo ?? path, editedText(edit)];
    if (to === path && edited === text) return [];
    const [before, after] = [sideWith(path, text), sideWith(to, edited)];
    if (to === path) return changeOf(workspace, settings, { path, state: "changed" }, before, after);
    return [
      changeOf(workspace, settings, { path, state: "removed" }, before, undefined),
      changeOf(workspace, settings, { path: to, state: "added" }, undefined, after),
    ];
  });
  return Promise.all(changes);
}

/** What `check` would say of these changes alone. The disk must not have them yet. */
export async function checkUnwritten({ workspace, notes }: Call, changes: FileChange[]): Promise<Checked> {
  if (changes.length === 0) return nothingChanged();
  return workspace.query(notes, (db) => checkChanges(new GraphView(db), workspace.root, changes, { onDisk: [] }));
}

function sideWith(path: string, text: string): Side | undefined {
  return sideOf(path, new TextEncoder().encode(text));
}
