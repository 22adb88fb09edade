/** What a target, or the changes since a commit, can break. */
import { UsageError } from "../../base/errors.ts";
import type { Call } from "../call.ts";
import { type Checked, checkChanges } from "../check/check.ts";
import { GraphView } from "../graph/view.ts";
import { parseTarget } from "../symbols/dependency-target.ts";
import { type Analysis, impactOfChanges, impactOfTarget } from "./analysis.ts";
import { changesSince } from "./changes.ts";
import { baselineOf } from "./git.ts";

const DEFAULT_DEPTH = 3;

export interface ImpactRequest {
  target?: string | undefined;
  base?: string | undefined;
  depth?: number | undefined;
}

export interface FoundImpact extends Analysis {
  /** Absent for a target. */
  checked?: Checked;
  /** Absent for a target. Without a base, the changes are the uncommitted ones. */
  since?: { base: string | undefined; forked: boolean };
}

export async function findImpact(call: Call, request: ImpactRequest): Promise<FoundImpact> {
  const { workspace, notes } = call;
  const { depth = DEFAULT_DEPTH } = request;
  // Some clients fill in every optional argument.
  const [target, base] = [request.target?.trim() || undefined, request.base?.trim() || undefined];
  if (target && base) throw new UsageError("Cannot use a target and a base together: give one of them");
  if (target) {
    const find = parseTarget(call, target);
    return workspace.query(notes, (db) => {
      const graph = new GraphView(db);
      return impactOfTarget(call, graph, find(graph), depth);
    });
  }
  const { commit, forked } = await baselineOf(workspace.root, base);
  const changes = await changesSince(call, commit);
  return workspace.query(notes, (db) => {
    const graph = new GraphView(db);
    const checked = checkChanges(graph, workspace.root, changes);
    return { ...impactOfChanges(call, graph, changes, checked, depth), checked, since: { base, forked } };
  });
}
