/** What the query commands share: the answer goes to stdout, and its notes to stderr. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { asSpelledOnDisk, realLocation, within } from "../project/disk.ts";
import type { Call } from "../query/call.ts";
import { answer, type Context, type Rendered } from "../tools/answer.ts";
import { adviseShell } from "./advice.ts";
import { JSON_FLAG } from "./arguments.ts";
import { log } from "./log.ts";
import { print, printJson } from "./output.ts";
import { showFirstIndexing, withProject } from "./project.ts";

export const QUERY_FLAGS = {
  project: { type: "string", valueHint: "path", description: "The project's root" },
  json: JSON_FLAG,
} as const;

interface QueryFlags {
  project?: string | undefined;
  json?: boolean | undefined;
}

/** Prints the text that `render` gives, or with `--json` its data. */
export function query(
  flags: QueryFlags,
  render: (context: Context) => Promise<Rendered>,
  { usesIndex = true } = {},
): Promise<void> {
  return withProject(flags.project, { hasNotes: true }, async (workspace) => {
    if (usesIndex) await showFirstIndexing(workspace);
    const setting = { workspace, maxChars: Number.POSITIVE_INFINITY, cwd: process.cwd(), advise: adviseShell };
    const { text, data, notes } = await answer(setting, render);
    if (flags.json) printJson(data);
    else if (text) print(text);
    for (const note of notes) log.info(note);
  });
}

/** A `path` filter starts at the root, but a shell user names files and folders from the current folder. */
export function fromHere({ workspace }: Call, given: string | undefined): string | undefined {
  if (given === undefined) return undefined;
  const named = asSpelledOnDisk(resolve(given));
  return existsSync(named) && within(workspace.root, realLocation(named)) !== undefined ? named : given;
}
