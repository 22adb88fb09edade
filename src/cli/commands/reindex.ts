/** `sextant reindex`: `index --force`. */
import { defineCommand } from "citty";
import { INDEXING_ARGS, runIndexing } from "../indexing.ts";

export const reindex = defineCommand({
  meta: { name: "reindex", description: "Parse every file again (index --force)" },
  args: INDEXING_ARGS,
  run: ({ args, data }) => runIndexing(args, data, true),
});
