/** The code that a task needs, or a map of the project, within a budget of tokens. */

import type { Context, Rendered } from "../answer.ts";
import { Room } from "../room.ts";
import { wordsFor } from "../wording.ts";
import { TextSheet } from "./sheet.ts";

/** Room for the note about an index that is still building. */
const NOTE_CHARS = 500;

export async function contextReply(context: Context, task: string | undefined, tokens: number): Promise<Rendered> {
  const room = new Room(context.maxChars - NOTE_CHARS, tokens);
  if (task?.trim()) return packed(context, task, room, tokens);
  const { mapReply } = await import("./map.ts");
  return mapReply(context, room);
}

async function packed(context: Context, task: string, room: Room, tokens: number): Promise<Rendered> {
  const { notes, advise } = context;
  const [{ candidatesFor }, { packContext }] = await Promise.all([
    import("../../query/context/candidates.ts"),
    import("../../query/context/pack.ts"),
  ]);
  const candidates = await candidatesFor(context, task);
  for (const note of notes.all) room.spend(note);
  const sheet = new TextSheet(room, tokens);
  packContext(candidates, sheet);
  if (sheet.text === "" && candidates.rows.length > 0) notes.say("Nothing fits; raise the budget.");
  // The budget is a promise too, so these get only what the code has left.
  for (const [path, problem] of sheet.problems) {
    const note = { type: "problem", path, problem } as const;
    if (room.take(wordsFor(note, advise))) notes.add(note);
  }
  return { text: sheet.text, data: sheet.data };
}
