/** `sextant update`: `index`, under the name that hooks and scripts use. */
import { defineCommand } from "citty";
import { INDEXING_ARGS, runIndexing } from "../indexing.ts";

export const update = defineCommand({
  meta: { name: "update", description: "Index what changed (the same as index)" },
  args: INDEXING_ARGS,
  run: ({ args, data }) => runIndexing(args, data),
});
