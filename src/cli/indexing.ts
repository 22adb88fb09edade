/** What `index`, `update` and `reindex` share: their flags, and one run of the indexer. */
import type { ParsedArgs } from "citty";
import type { Choices } from "../project/settings.ts";
import { JSON_FLAG, type Lists, PATH_ARGUMENT, REPEATABLE, wholeNumber } from "./arguments.ts";
import { IndexingReport } from "./indexing-report.ts";
import { hideProgress, showProgress } from "./log.ts";
import { print, printJson } from "./output.ts";
import { withProject } from "./project.ts";

const GLOBS = { type: "string", valueHint: "glob", ...REPEATABLE } as const;

export const INDEXING_ARGS = {
  path: PATH_ARGUMENT,
  force: { type: "boolean", description: "Parse every file again, changed or not" },
  workers: { type: "string", valueHint: "n", description: "Parse on at most this many threads" },
  include: { ...GLOBS, description: "Index only what matches (repeatable, stored)" },
  exclude: { ...GLOBS, description: "Leave out what matches (repeatable, stored)" },
  "background-large-files": { type: "boolean", description: "Also index files from 512 KiB to 16 MiB, last (stored)" },
  "in-project": { type: "boolean", description: "Keep the index in the project, as .sextant/index.db" },
  reset: { type: "boolean", description: "Forget the stored flags" },
  verbose: { type: "boolean", description: "Print a line for every file" },
  json: JSON_FLAG,
} as const;

export function runIndexing(args: ParsedArgs<typeof INDEXING_ARGS>, lists: Lists, force = args.force): Promise<void> {
  const choices: Choices = {};
  if (lists.include) choices.include = lists.include;
  if (lists.exclude) choices.exclude = lists.exclude;
  if (args["background-large-files"]) choices.backgroundLargeFiles = true;

  const options = { workers: wholeNumber("workers", args.workers), inProject: args["in-project"] };
  return withProject(args.path, options, async (workspace) => {
    const report = new IndexingReport(args.verbose === true);
    const result = await workspace.update({
      force,
      reset: args.reset,
      choices,
      onProgress: showProgress,
      onFile: (file) => report.add(file),
    });
    hideProgress();
    report.logOmitted();
    if (args.json) printJson({ root: workspace.root, ...result });
    else print(report.summary(workspace.root, result));
  });
}
