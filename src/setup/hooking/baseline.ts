/** Decides what a conversation's edits are compared with, as it starts, resumes, pulls or switches branch. */
import { relative, sep } from "node:path";
import type { Workspace } from "../../index/workspace.ts";
import { replacedBy, type Snapshot, takeSnapshot } from "../../query/check/snapshots.ts";
import { commitOf } from "../../query/impact/git.ts";
import { WorkingTree } from "../../query/impact/working-tree.ts";
import type { Conversation, Memory } from "./conversations.ts";
import type { HookEvent } from "./events.ts";
import { headSince, type Move, type Position } from "./history.ts";
import { editedFiles } from "./projects.ts";

export interface Look {
  tree: WorkingTree;
  now: Snapshot;
}

export interface Baseline {
  memory: Memory;
  /** Set if the files had to be looked at. */
  look?: Look;
}

export async function lookAt(workspace: Workspace, commit: string | undefined, texts: Conversation): Promise<Look> {
  const tree = await WorkingTree.since(workspace, commit);
  return { tree, now: takeSnapshot(tree, texts) };
}

export async function baselineFor(
  workspace: Workspace,
  top: string,
  event: HookEvent,
  conversation: Conversation,
): Promise<Baseline> {
  const { root } = workspace;
  const recalled = event.conversation === "" && event.moment === "start" ? undefined : conversation.recall();
  const { position, moves } = headSince(top, recalled?.position);
  const switched = moves.findLastIndex(({ kind }) => kind === "switch");
  const named = new Set(editedFiles(event, root).map((file) => relative(root, file).replaceAll(sep, "/")));

  if (!recalled || (moves.length === 0 && recalled.position.branch !== position.branch)) {
    // If the start was not seen, the agent's work is the files that an edit names, or all if it names none.
    const commit = await commitOf(root, "HEAD");
    const look = await lookAt(workspace, commit, conversation);
    const isUnnamed = event.moment === "edit" && named.size === 0 && event.dialect !== "antigravity";
    const start = isUnnamed ? [] : look.now.filter(([path]) => !named.has(path));
    return { memory: afresh(position, commit, start), look };
  }

  let memory = { ...recalled, position };
  if (switched >= 0) {
    const { from, to } = moves[switched]!;
    if (from === to && switched === 0) memory = afresh(position, memory.commit, memory.last);
    else {
      // What was uncommitted before the switch has come along, and is not the new branch's work.
      const earlier = new Set(memory.last.map(([path]) => path));
      const { now } = await lookAt(workspace, to, conversation);
      const start = now.filter(([path]) => earlier.has(path) && !named.has(path));
      memory = afresh(position, to, start);
    }
  }
  const later = moves.slice(switched + 1);
  const arrived = later.findLastIndex(({ kind }) => kind === "arrival");
  if (arrived >= 0) memory = await rebased(root, memory, later.slice(0, arrived + 1), conversation);

  if (!event.isResumed && switched < 0 && arrived < 0) return { memory };
  const look = await lookAt(workspace, memory.commit, conversation);
  return { memory: event.isResumed ? resumed(memory, look.now) : memory, look };
}

function afresh(position: Position, commit: string | undefined, start: Snapshot): Memory {
  return { position, commit, start, last: start, marks: [], told: [], objected: [] };
}

/** Takes the last move's commit for the base, but keeps the earlier text of what the conversation has committed. */
async function rebased(root: string, memory: Memory, moves: Move[], texts: Conversation): Promise<Memory> {
  const commit = moves.at(-1)!.to;
  const steps = [{ from: memory.commit, to: moves[0]!.from }, ...moves.filter(({ kind }) => kind === "own")];
  const own: Snapshot = [];
  for (const { from, to } of steps) own.unshift(...(await replacedBy(root, from, to, texts)));
  const carried = (snapshot: Snapshot): Snapshot => [...new Map([...own, ...snapshot])];
  const { start, last, marks } = memory;
  return { ...memory, commit, start: carried(start), last: carried(last), marks: marks.map(carried) };
}

/** What changed during the break counts as there from the start, in files that the conversation had left alone. */
function resumed(memory: Memory, now: Snapshot): Memory {
  const [start, last] = [new Map(memory.start), new Map(memory.last)];
  const isOwn = ([path]: Snapshot[number]): boolean => start.get(path) !== last.get(path);
  return { ...memory, start: [...memory.start.filter(isOwn), ...now.filter((entry) => !isOwn(entry))], last: now };
}
