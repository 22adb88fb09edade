/**
 * Judges an agent's edits for one hook event.
 *
 * After an edit, only the files whose stamps have changed are compared with what the last hook saw, so the cost does
 * not grow with the conversation. At a stop, all are compared with its start.
 *
 * @module
 */
import { distinct } from "../../base/collections.ts";
import { sha256 } from "../../base/runtime.ts";
import type { Scan } from "../../index/sweep.ts";
import type { Workspace } from "../../index/workspace.ts";
import { CLIENT_FILES } from "../../project/client-files.ts";
import { within } from "../../project/disk.ts";
import { findGitTop } from "../../project/git.ts";
import { type Checked, checkChanges, nothingChanged, type PlacedFault } from "../../query/check/check.ts";
import { changesBetween, restamped, type Snapshot, stampsOf, takeSnapshot } from "../../query/check/snapshots.ts";
import { GraphView } from "../../query/graph/view.ts";
import { WorkingTree } from "../../query/impact/working-tree.ts";
import { routesDigest } from "../../store/routing.ts";
import { HOOKS } from "../hook-files.ts";
import { baselineFor, type Look, lookAt } from "./baseline.ts";
import { Conversation, type Memory } from "./conversations.ts";
import type { HookEvent } from "./events.ts";
import { editedFiles } from "./projects.ts";
import { editReport, NOT_IN_GIT, stopReport } from "./reports.ts";

export interface Turn {
  /** An earlier hook has seen this conversation. */
  wasKnown?: boolean;
  /** What the agent is to hear, if anything. `scan` is that of the update that has just ended. */
  judge(scan: Scan | undefined): Promise<string | undefined>;
  /** What the agent has not heard is told by the next hook. */
  end?(isHeard: boolean): void;
}

const MAX_MARKS = 4;
const OWN_FILES = new Set([...Object.values(CLIENT_FILES).flat(), ...Object.values(HOOKS).map(({ file }) => file)]);
const OWN_GUIDES = /^(\.\w+\/(skills|plugins)\/sextant[/.]|(AGENTS|CLAUDE|GEMINI|\.aider\.sextant)\.md$)/;

export async function beginTurn(workspace: Workspace, event: HookEvent): Promise<Turn> {
  const top = findGitTop(workspace.root);
  if (!top) return { judge: async () => (event.moment === "start" ? NOT_IN_GIT : undefined) };
  const conversation = await Conversation.open(workspace.root, event.conversation);
  try {
    const wasKnown = event.moment === "start" && event.conversation !== "" && conversation.recall() !== undefined;
    if (editedFiles(event, workspace.root).some((file) => within(workspace.root, file) !== undefined)) {
      conversation.noteEdit(workspace.root);
    }
    const { memory, look } = await baselineFor(workspace, top, event, conversation);
    if (look) {
      conversation.remember({ ...memory, stamps: stampsIfSeen(memory, look), routes: undefined });
      conversation.tidy(memory);
    }
    if (event.moment !== "start") return judging(workspace, event, conversation, memory, look);
    conversation.close();
    return { wasKnown, judge: (scan) => noteRoutes(workspace, event, scan) };
  } catch (error) {
    conversation.close();
    throw error;
  }
}

/** It spares the first edit a comparison of routes, if nothing was edited while the index was built. */
async function noteRoutes(workspace: Workspace, event: HookEvent, scan: Scan | undefined): Promise<undefined> {
  const routes = await workspace.peek(routesDigest);
  const conversation = await Conversation.open(workspace.root, event.conversation);
  try {
    const memory = conversation.recall();
    if (scan && memory?.stamps && restamped(memory.stamps, scan).size === 0)
      conversation.remember({ ...memory, routes });
  } finally {
    conversation.close();
  }
}

/** Stamps vouch for `last`, so there are none while an edit is still to be judged. */
function stampsIfSeen({ last }: Memory, { tree, now }: Look): Memory["stamps"] {
  return JSON.stringify(last) === JSON.stringify(now) ? stampsOf(tree.scan) : undefined;
}

function judging(workspace: Workspace, event: HookEvent, texts: Conversation, memory: Memory, whole?: Look): Turn {
  const compare = async (from: Snapshot, { tree, now }: Look, hasSameRoutes = false): Promise<Checked> => {
    const theirs = [from, now].map((snapshot) => snapshot.filter(([path]) => !isOwn(path)));
    const changes = await changesBetween(workspace, tree, texts, theirs);
    if (changes.length === 0) return nothingChanged();
    const checked = (await workspace.peek((db) =>
      checkChanges(new GraphView(db), workspace.root, changes, { hasSameRoutes }),
    ))!;
    return { ...checked, faults: checked.faults.filter(({ file }) => !isOwn(file)) };
  };
  const lookAtAll = async (): Promise<Look> => (whole ??= await lookAt(workspace, memory.commit, texts));
  const since: Since = async (from) => compare(from, await lookAtAll());
  let seen: Pick<Memory, "last" | "stamps" | "routes"> | undefined;
  return {
    async judge(scan) {
      const routes = await workspace.peek(routesDigest);
      const isQuick = event.moment === "edit" && !whole && scan;
      const touched = isQuick ? await lookAtTouched(workspace, scan, memory, texts) : undefined;
      const look = touched ?? (await lookAtAll());
      const report = await (event.moment === "edit"
        ? afterEdit(memory, look.now, await compare(memory.last, look, touched && routes === memory.routes), since)
        : atStop(memory, since));
      const stamps = stampsOf(look.tree.scan);
      // A look of its own may have found other files than the index has.
      const isIndexed = touched || (scan && restamped(stamps, scan).size === 0);
      seen = { last: look.now, stamps, routes: isIndexed ? routes : undefined };
      return report;
    },
    end(isHeard) {
      try {
        if (!isHeard || !seen) return;
        texts.remember({ ...memory, ...seen });
        if (event.moment === "stop") texts.tidy({ ...memory, ...seen });
      } finally {
        texts.close();
      }
    },
  };
}

/** Its tree knows only the files that have been touched since the last hook. */
async function lookAtTouched(
  { root }: Workspace,
  scan: Scan,
  { commit, stamps, last }: Memory,
  texts: Conversation,
): Promise<Look | undefined> {
  const touched = stamps && restamped(stamps, scan);
  const tree = touched && (await WorkingTree.among(root, scan, commit, touched));
  return tree && { tree, now: [...last.filter(([path]) => !touched.has(path)), ...takeSnapshot(tree, texts)] };
}

/** What set-up writes. */
function isOwn(path: string): boolean {
  return OWN_FILES.has(path) || OWN_GUIDES.test(path);
}

type Since = (from: Snapshot) => Promise<Checked>;

async function afterEdit(memory: Memory, now: Snapshot, checked: Checked, since: Since): Promise<string | undefined> {
  const { last, start } = memory;
  const told = new Set(memory.told);
  let faults = checked.faults.filter((fault) => !told.has(identityOf(fault)));
  // What this edit broke was whole before it, so an earlier objection has been met.
  const broken = new Set(checked.faults.map(identityOf));
  memory.objected = memory.objected.filter((identity) => !broken.has(identity));
  // An edit that undoes a repair brings back what was broken before the conversation.
  const [first, previous, edited] = [new Map(start), new Map(last), new Map(now)];
  const isUndone = (path: string): boolean =>
    previous.get(path) !== first.get(path) && edited.get(path) === first.get(path);
  if (faults.length > 0 && [...previous.keys(), ...first.keys()].some(isUndone)) {
    const standing = new Set((await since(start)).faults.map(({ file, line }) => `${line} ${file}`));
    faults = faults.filter(({ file, line }) => standing.has(`${line} ${file}`) || edited.get(file) !== first.get(file));
  }
  const unchecked = checked.unchecked.filter(({ path }) => !told.has(path));
  memory.told.push(...faults.map(identityOf), ...unchecked.map(({ path }) => path));
  if (faults.some(({ isProven }) => isProven) && JSON.stringify(last) !== JSON.stringify(start)) {
    memory.marks = [...memory.marks, last].slice(-MAX_MARKS);
  }
  return editReport({ ...checked, faults, unchecked });
}

async function atStop(memory: Memory, since: Since): Promise<string | undefined> {
  const told = new Set(memory.told);
  const faults = (await since(memory.start)).faults;
  for (const mark of memory.marks)
    faults.push(...(await since(mark)).faults.filter((fault) => told.has(identityOf(fault))));
  const findings = distinct(
    faults.filter(({ isProven }) => isProven),
    ({ file, line }) => `${line} ${file}`,
  );
  const objected = new Set(memory.objected);
  // Our grammar may be behind the language.
  if (findings.every((fault) => fault.kind === "syntax" || objected.has(identityOf(fault)))) return undefined;
  memory.objected.push(...findings.map(identityOf));
  return stopReport({ changed: 0, faults: findings, unchecked: [] }, memory.commit);
}

/** It holds no line number, since edits move lines, and of the subject only its own name, since they move that too. */
function identityOf({ file, symbol, code, kind, subject }: PlacedFault): string {
  const cause = kind === "syntax" ? "" : subject.split(/[.:#]/).at(-1);
  const parts = [file, symbol, code, cause, kind === "syntax" || kind === "arguments" ? kind : ""];
  return sha256(JSON.stringify(parts)).toString("hex", 0, 8);
}
