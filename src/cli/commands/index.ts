/** `sextant index`. */
import { defineCommand } from "citty";
import { INDEXING_ARGS, runIndexing } from "../indexing.ts";

export const index = defineCommand({
  meta: { name: "index", description: "Build a project's index, or bring it up to date" },
  args: INDEXING_ARGS,
  run: ({ args, data }) => runIndexing(args, data),
});
