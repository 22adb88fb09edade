/** What Angular runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  hooks: /^ng[A-Z]\w*$/,
};
