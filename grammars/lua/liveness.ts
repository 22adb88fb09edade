/** What keeps Lua code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  // A host may call any global function, and any field of a table that it is given.
  exposure: () => "all",
  isPublic: (_, head) => !/^\s*local\b/m.test(head),
  preamble: /^local \w+ = require.*/gm,
};
