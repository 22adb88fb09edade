/** Brings an index up to date, and says what that took. */
import * as z from "zod";
import { defineTool } from "./tool.ts";

export const updateProject = defineTool({
  name: "update_project",
  description: "Re-index. Never needed: every tool does.",
  input: { path: z.string().optional() },
  readOnly: false,
  selectsProject: "once",
  usesIndex: () => true,
  async run(_, { workspace }) {
    const { updated, skipped, unchanged, pruned, errors } = await workspace.update();
    return { text: JSON.stringify({ updated, skipped, unchanged, pruned, errors }) };
  },
});
