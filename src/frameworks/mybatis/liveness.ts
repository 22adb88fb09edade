/** What MyBatis Generator writes, with no mark that says so. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = { keptFiles: /\wExample\.java$/ };
