/** What `check` reports, as data. */
import type { Route } from "../../facts/routing.ts";
import type { Misfit } from "../../resolve/faults/arguments.ts";
import type { BlindSpot } from "../search/blind-spots.ts";

type Cause =
  /** Only its name ties a `mention` to what was removed. `successor` is the new name or path. */
  | { kind: "removed" | "mention"; successor?: string | undefined }
  /** It exists, but no longer where this use looks for it. */
  | { kind: "hidden"; how: "private" | "unreachable" | "unimported" | "undefined" | "misfiled" }
  | { kind: "arguments"; misfit: Misfit }
  | { kind: "missing"; from?: string | undefined; isUnbound?: boolean }
  | { kind: "unimplemented" | "override" | "route" | "syntax" };

export type Fault = Cause & {
  file: string;
  line: number;
  /** What was removed, changed or sought: a qualified name, a path or a route. */
  subject: string;
  isProven: boolean;
};

export type Weighed = Cause & Pick<Fault, "subject" | "isProven">;

export interface Verdict {
  faults: Fault[];
  unchecked: BlindSpot[];
  /** The routes that are new or changed. */
  rerouted: Route[];
}
