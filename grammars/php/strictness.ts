import type { Strictness } from "../../src/facts/strictness.ts";

export const closed: Strictness = {
  types: true,
  imports: { files: /(?<!\.blade)\.php$/, isExact: true },
  everywhere: /^(cases|from|tryFrom)$/,
  catchAll: /^__call(Static)?$/,
  arity: /./,
  surplus: true,
  contracts: true,
  privacy: "type",
  ownImport: /^use (App|Tests)\\/,
};
