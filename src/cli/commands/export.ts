/** `sextant export`: the index as JSON Lines, by path and then in source order, so that only content decides it. */
import { defineCommand } from "citty";
import { allFiles, symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { PATH_ARGUMENT } from "../arguments.ts";
import { showFirstIndexing, withProject } from "../project.ts";
import { Spool } from "../spool.ts";

export const exportIndex = defineCommand({
  meta: { name: "export", description: "Print the index as JSON Lines" },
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

function* records(db: Database): Generator<object> {
  for (const { id, path: file, language, skip } of allFiles(db)) {
    if (skip) continue;
    yield { type: "file", file, language };
    for (const { name, qualified, kind, start, end, signature } of symbolsIn(db, id)) {
      yield { type: "symbol", file, name, qualified, kind, start, end, signature };
    }
  }
}
