/** `sextant export`: the index as JSON Lines. */
import { defineCommand } from "citty";
import { records } from "../../graph/export.ts";
import { PATH_ARGUMENT } from "../arguments.ts";
import { showFirstIndexing, withProject } from "../project.ts";
import { Spool } from "../spool.ts";

export const exportIndex = defineCommand({
  meta: { name: "export", description: "Print files, symbols, imports, calls and references as JSON Lines" },
  args: { path: PATH_ARGUMENT, json: { type: "boolean", description: "Changes nothing: the output is always JSON" } },
  run: ({ args }) =>
    withProject(args.path, {}, async (workspace) => {
      await showFirstIndexing(workspace);
      const { result: spool } = await workspace.query((db) => {
        const lines = new Spool();
        for (const record of records(db)) lines.add(`${JSON.stringify(record)}\n`);
        return lines;
      });
      spool.print();
    }),
});
