/** Drops files that no longer count from an index, and parses nothing. */
import * as z from "zod";
import { defineTool } from "./tool.ts";

export const pruneProject = defineTool({
  name: "prune_project",
  description: "Drop deleted files from the index.",
  input: { path: z.string().optional() },
  readOnly: false,
  selectsProject: "once",
  usesIndex: () => true,
  async run(_, { workspace }) {
    const { pruned } = await workspace.update({ pruneOnly: true });
    return { text: JSON.stringify({ pruned }) };
  },
});
