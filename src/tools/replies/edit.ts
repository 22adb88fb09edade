/** What an edit of a symbol did, and what `check` says of it. */
import { echo } from "../../base/format.ts";
import { type EditRequest, editSymbol } from "../../edit/symbol/edit-symbol.ts";
import type { Context, Rendered } from "../answer.ts";
import { textRoom } from "../paging.ts";
import { fitSections } from "../sections.ts";
import { checkData, checkSections, checkSummary } from "./check.ts";
import { reported } from "./dry-run.ts";

const DONE = { replace: "Replaced", before: "Inserted before", after: "Inserted after", delete: "Deleted" };
const TO_DO = { replace: "replace", before: "insert before", after: "insert after", delete: "delete" };
const MAX_CAUSES = 10;

/** `toDelete` is how the caller asks for a deletion. */
export async function editReply(context: Context, request: EditRequest, toDelete: string): Promise<Rendered> {
  const { advise, notes } = context;
  const { action, dryRun } = request;
  const terms = { force: advise`${{ turnOn: "force" }}`, line: advise`${{ argument: "line" }}`, delete: toDelete };
  const { edits, file, symbol, start, end, remarks, checked, diff } = await editSymbol(context, request, terms);
  const verdict = checkData(checked);
  const place = `${file}:${start}-${end}`;
  const done = `${dryRun ? `Would ${TO_DO[action]}` : DONE[action]} ${echo(symbol)}: ${place}.`;
  const opening = [[done, ...remarks].join(" "), checkSummary(verdict, notes.all.length > 0)].join("\n");
  const sections = checkSections(verdict, Number.isFinite(context.maxChars) ? MAX_CAUSES : undefined);
  const report =
    edits.length === 0
      ? `Nothing changed: ${place} has that source already.`
      : [opening, ...fitSections(sections, textRoom(context) - opening.length, "sextant check")].join("\n");
  const data = { file, start, end, ...verdict, changed: edits.length > 0, remarks, diff };
  return reported(context, report, dryRun ? (diff ?? "") : undefined, data);
}
