/** What Symfony runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles: /(^|\/)([mM]igrations|DataFixtures|DependencyInjection)\//,
};
