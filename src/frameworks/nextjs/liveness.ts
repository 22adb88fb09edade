/** What Next.js runs without the project naming it. */
import type { Conventions } from "../../facts/liveness.ts";

export const conventions: Conventions = {
  entryFiles:
    /(^|\/)(pages\/|app\/(.*\/)?(page|layout|route|loading|(global-)?(error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(apple-)?icon|(opengraph|twitter)-image)\.\w+$|(middleware|proxy|instrumentation(-client)?|mdx-components)\.\w+$)/,
};
