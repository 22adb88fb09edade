/** What FastAPI, through Pydantic, runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  bases: [{ name: /^Base(Model|Settings)$/, calls: /^(model_\w+|settings_customise_sources|dict|json|copy|_\w+)$/ }],
};
