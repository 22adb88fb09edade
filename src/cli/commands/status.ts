/** `sextant status`: describes the index as it is, and never creates or updates it. */

import { statSync } from "node:fs";
import { defineCommand } from "citty";
import { compareText } from "../../base/collections.ts";
import { count, number, printable, table } from "../../base/format.ts";
import type { Workspace } from "../../index/workspace.ts";
import { allFiles, symbolCount } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { type ImportTally, importTallies } from "../../store/edges.ts";
import type { FileRow } from "../../store/rows.ts";
import { JSON_FLAG, PATH_ARGUMENT } from "../arguments.ts";
import { print, printJson } from "../output.ts";
import { withProject } from "../project.ts";
import { explain } from "../why.ts";

const WARNINGS_SHOWN = 10;

export const status = defineCommand({
  meta: { name: "status", description: "Show what is indexed, what is left out, and how far behind the disk it is" },
  args: {
    path: PATH_ARGUMENT,
    why: { type: "string", valueHint: "file", description: "Say why a file is in or out of the index" },
    json: JSON_FLAG,
  },
  run: ({ args }) =>
    withProject(args.path, {}, async (workspace) => {
      const { data, text } = await (args.why ? explain(workspace, args.why) : describe(workspace));
      if (args.json) printJson(data);
      else print(text);
    }),
});

async function describe(workspace: Workspace): Promise<{ data: unknown; text: string }> {
  const { root } = workspace;
  const index = await workspace.peek(contents);
  if (!index) return { data: { root, indexed: false }, text: `${root} has no index; run "sextant index" to build it` };

  const pending = await workspace.pending();
  const indexBytes = statSync(index.indexPath).size;
  const behind = `${count(pending.changed, "file")} new or changed, ${number(pending.removed)} gone; run "sextant update"`;
  const sections = [
    [
      `Project   ${printable(root)}`,
      `Index     ${printable(index.indexPath)} (${(indexBytes / 1e6).toFixed(1)} MB)`,
      `Contents  ${count(index.files, "file")}, ${count(index.symbols, "symbol")}`,
      `State     ${pending.changed + pending.removed === 0 ? "up to date" : `behind the disk: ${behind}`}`,
    ].join("\n"),
  ];
  if (index.files > 0) sections.push(table(["Language", "Files"], Object.entries(index.languages)));
  const imports = Object.entries(index.imports).map(([language, { project, packages, unresolved, resolved }]) => {
    // Rounded down, so that 100% means all.
    return [language, project, packages, unresolved, `${(Math.floor(resolved * 1000) / 10).toFixed(1)}%`];
  });
  if (imports.length > 0) sections.push(table(["Imports", "Project", "Packages", "Unresolved", "Resolved"], imports));
  if (index.skipped > 0) sections.push(table(["Skipped", "Files"], Object.entries(index.skips)));
  if (index.errors > 0) {
    const rows = index.warnings.slice(0, WARNINGS_SHOWN).map(({ file, problem }) => [file, problem]);
    if (index.errors > rows.length) rows.push([`and ${number(index.errors - rows.length)} more`, "--json lists them"]);
    sections.push(table(["File", "Warning"], rows));
  }
  return { data: { root, indexed: true, ...index, indexBytes, pending }, text: sections.join("\n\n") };
}

function contents(db: Database) {
  const known = allFiles(db);
  const files = known.filter(({ skip }) => !skip);
  const skipped = known.filter(({ skip }) => skip);
  const warnings = files.flatMap(({ path, problem }) => (problem ? [{ file: path, problem }] : []));
  return {
    indexPath: db.path,
    files: files.length,
    symbols: symbolCount(db),
    skipped: skipped.length,
    errors: warnings.length,
    languages: tally(files, ({ language }) => language),
    imports: Object.fromEntries(Object.entries(importTallies(db)).map(([name, counts]) => [name, withShare(counts)])),
    skips: tally(skipped, ({ skip }) => skip!),
    warnings,
  };
}

function withShare(counts: ImportTally): ImportTally & { resolved: number } {
  const resolved = counts.project + counts.packages;
  return { ...counts, resolved: resolved / (resolved + counts.unresolved) };
}

/** The commonest first. */
function tally(files: FileRow[], keyOf: (file: FileRow) => string): Record<string, number> {
  const counts = [...Map.groupBy(files, keyOf)].map(([key, group]) => [key, group.length] as const);
  return Object.fromEntries(counts.sort(([a, x], [b, y]) => y - x || compareText(a, b)));
}
