/** What Nuxt runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles: /(^|\/)((layouts|middleware|plugins|server\/(api|routes|tasks))\/|(app|error)\.vue$|router\.options\.)/,
};
