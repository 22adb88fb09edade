/** What Symfony runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  // The kernel's trait calls these, though they are private.
  hooks: /^configure(Routes|Container)$/,
  entryFiles: /(^|\/)([mM]igrations|DataFixtures|DependencyInjection)\//,
};
