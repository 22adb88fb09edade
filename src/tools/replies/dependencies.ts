/** Fits the two lists of dependencies into one reply, and says what the text has beyond them. */

import { counted, echo, few } from "../../base/format.ts";
import type { Window } from "../../query/call.ts";
import { type Dependencies, type DependencyRequest, findDependencies } from "../../query/uses/dependencies.ts";
import type { Dependency, List } from "../../query/uses/dependency-lists.ts";
import type { Context } from "../answer.ts";
import { notePage, textRoom } from "../paging.ts";
import { NOTE_CHARS, Room } from "../room.ts";
import { SCORES } from "./confidence.ts";

/** A common name has hundreds of name-only matches, which an agent should not pay for unasked. */
const DEFAULT_GUESSES = 20;

export async function pageDependencies(context: Context, request: DependencyRequest & Window): Promise<Dependencies> {
  const found = await findDependencies(context, request, (lists, targetKind) => {
    const chars = textRoom(context, NOTE_CHARS + JSON.stringify({ target: echo(request.target), targetKind }).length);
    const size = (entries: Dependency[]) => (Number.isFinite(chars) ? JSON.stringify(entries.map(scored)).length : 0);
    // Each list is sure of half the room, and may have what the other leaves.
    const reserved = Number.isFinite(chars) ? size(fit(lists.downstream, request, chars / 2)) : 0;
    const upstream = fit(lists.upstream, request, chars - reserved);
    return { upstream, downstream: fit(lists.downstream, request, chars - size(upstream)) };
  });
  for (const direction of ["upstream", "downstream"] as const) {
    const { shown, total, proven } = found[direction];
    const noun = `${direction} entries${total > proven ? ` (the last ${total - proven} AMBIGUOUS)` : ""}`;
    if (total > 0) notePage(context, { offset: request.offset, noun }, shown.length, total);
  }
  noteMentions(context, found);
  return found;
}

export function dependenciesJson(target: string, { kind, upstream, downstream }: Dependencies): object {
  return {
    target: echo(target),
    targetKind: kind,
    upstream: upstream.shown.map(scored),
    downstream: downstream.shown.map(scored),
  };
}

function scored(entry: Dependency): object {
  return { ...entry, confidence_score: SCORES[entry.confidence] };
}

function fit({ entries, proven }: List, { offset = 0, limit }: Window, chars: number): Dependency[] {
  const defaultEnd = Number.isFinite(chars) ? Math.max(offset, proven) + DEFAULT_GUESSES : undefined;
  const wanted = entries.slice(offset, limit === undefined ? defaultEnd : offset + limit).values();
  return new Room(chars).fill(
    wanted.map((build) => build()),
    (entry) => JSON.stringify(scored(entry)),
  );
}

function noteMentions({ notes, advise }: Context, { kind, mentions }: Dependencies): void {
  if (!mentions) return;
  const { lines, paths, isUsed, isComplete } = mentions;
  const word = `"${echo(mentions.word)}"`;
  if (lines > 0) {
    const references = kind === "symbol" && advise`; see them with ${"list-references"}`;
    const remedy = references || advise`; see them with ${"search-text"}`;
    const lead = isUsed ? "" : "No use is proven, but ";
    notes.lead(`${lead}${word} has ${counted(lines, "other mention")}, in ${few(paths, 3)}${remedy}.`);
  } else if (!isUsed && isComplete && !notes.has("building", "large-files")) {
    notes.lead(`No use is proven, and ${word} has no other mentions in the project.`);
  }
  notes.bringForward("building", "large-files", "mentions-stopped", "not-searched");
}
