/** What SvelteKit runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles: /(^|\/)(\+[^/]+|src\/(hooks(\.\w+)?\.[jt]s|params\/.*))$/,
};
