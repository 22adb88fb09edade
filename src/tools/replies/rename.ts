/** What a rename or a move changed, and the lines that it left. */
import { counted, few } from "../../base/format.ts";
import { carryOut } from "../../edit/apply.ts";
import { planEither, type RenameRequest } from "../../edit/rename/either.ts";
import type { Unproven } from "../../edit/renaming.ts";
import type { Context, Rendered } from "../answer.ts";
import { textRoom } from "../paging.ts";
import { fitSections, type Section } from "../sections.ts";
import { reported } from "./dry-run.ts";

/** In the order in which they are worth reading. */
const LEFT: Record<Unproven["kind"], string> = {
  use: "may use it",
  generated: "generated code uses it; generate that again",
  definition: "a namesake may have to keep the same name",
  inherited: "a library's base may call it by its old name",
  exposed: "stored data or a library may know it by its old name",
  unread: "the file could not be read",
  string: "a string names it",
  text: "a text names it",
  comment: "a comment names it",
};
/** The lines of these kinds are the definition's own. */
const CHANGED = ["inherited", "exposed"];
const MAX_NAMED_FILES = 8;

export async function renameReply(
  context: Context,
  request: RenameRequest & { dryRun?: boolean | undefined },
): Promise<Rendered> {
  const { dryRun } = request;
  const { edits, unproven, definitions, diff } = await carryOut(context, { dryRun }, () =>
    planEither(context, request),
  );
  const files = edits.flatMap(({ original, movedTo, markers = [] }) => [movedTo ?? original.path, ...markers]);
  const moves = edits.flatMap(({ original, movedTo }) => (movedTo ? { from: original.path, to: movedTo } : []));
  const count = edits.reduce((sum, { replacements }) => sum + replacements.length, 0);
  const entries = unproven.map(({ file, line, symbol = null, kind, code }) => {
    return { file, line, symbol, kind, message: LEFT[kind], code };
  });

  const where = files.length <= MAX_NAMED_FILES ? `: ${files.join(", ")}` : "";
  const summary = [
    `${dryRun ? "Would make" : "Made"} ${counted(count, "edit")} in ${counted(files.length, "file")}${where}.`,
    ...moves.map(({ from, to }) => `${dryRun ? "Would move" : "Moved"} ${from} to ${to}.`),
    ...(definitions.length > 1 ? [`Renamed together: ${few(definitions, MAX_NAMED_FILES, String)}.`] : []),
    ...(unproven.length === 0 ? ["No line that may mean it is left."] : []),
  ].join("\n");
  const sections = Object.entries(LEFT).flatMap(([kind, message]): Section | [] => {
    const own = unproven.filter((entry) => entry.kind === kind);
    const rows = own.map(({ file, line, code }) => `${file}:${line} ${code}`);
    const fate = !CHANGED.includes(kind) ? "Left" : dryRun ? "Would be renamed" : "Renamed";
    return rows.length > 0
      ? { heading: `${fate}, though ${kind === "use" ? "they " : ""}${message}`, rows, weight: kind === "use" ? 3 : 1 }
      : [];
  });
  const rows = fitSections(sections, textRoom(context) - summary.length, "sextant grep -w");
  const data = { files, edits: count, unproven: entries, definitions, moves, ...(diff !== undefined && { diff }) };
  return reported(context, [summary, ...rows].join("\n"), diff, data);
}
