/** Indexes a project, which a server then keeps as its active one. */
import * as z from "zod";
import { defineTool } from "./tool.ts";

export const indexProject = defineTool({
  name: "index_project",
  description: "Switch to the project at path.",
  input: { path: z.string().optional(), watch: z.boolean().optional() },
  readOnly: false,
  selectsProject: "always",
  usesIndex: () => true,
  async run({ watch }, { workspace }) {
    const { files, symbols, skipped, unchanged, errors, pruned } = await workspace.update();
    if (watch !== undefined) await (watch ? workspace.watch() : workspace.unwatch());
    return { text: JSON.stringify({ files, symbols, skipped, unchanged, errors, pruned }) };
  },
});
