/** Matching lines as text: the total, then the lines by file and enclosing symbol. Or only the files. */
import { type FoundLine, type FoundText, findText, type TextRequest } from "../../query/search/find-text.ts";
import type { Context, Rendered } from "../answer.ts";
import { fitting, textRoom } from "../paging.ts";
import { matchingLines } from "../wording.ts";
import { groupedRows } from "./grouped-lines.ts";
import { noteRest } from "./rest.ts";

/** No line is shown in fewer characters, which bounds how many a reply can hold. */
const MIN_LINE_CHARS = 4;

export async function textReply(context: Context, request: TextRequest): Promise<Rendered> {
  const limit = Math.min(request.limit ?? Number.POSITIVE_INFINITY, Math.ceil(context.maxChars / MIN_LINE_CHARS));
  const found = await findText(context, { ...request, limit, skipsClutter: request.limit === undefined });
  const { total, files, lines, byFile } = found;
  const complete = found.isComplete && !context.notes.has("building", "large-files");
  if (request.filesOnly) {
    const paths = filePaths(context, found, request.offset);
    return { text: paths.join("\n"), data: { total, files, complete, matches: [], paths } };
  }
  const rows = fitting(groupedRows(lines, request.context ? withNeighbours(lines) : alone), textRoom(context));
  noteRest(context, byFile, rows.length, request.offset);
  const matches = lines.slice(0, rows.length).map(({ indent: _, ...match }) => match);
  return { text: [matchingLines(found), ...rows].join("\n"), data: { total, files, complete, matches } };
}

/** Nothing but paths, so that a shell can pass them on. */
function filePaths(context: Context, found: FoundText, offset: number | undefined): string[] {
  const paths = fitting(found.paths, textRoom(context));
  if (found.total === 0) context.notes.lead(`${matchingLines(found)}.`);
  const once = found.byFile.map(({ file }) => ({ file, lines: 1 }));
  noteRest(context, once, paths.length, offset, "files");
  return paths;
}

function alone({ line, text }: FoundLine): string {
  return `${line}: ${text}`;
}

/** As grep marks them, `7:` is a match and `8-` a neighbour. They keep the indentation that a group does not share. */
function withNeighbours(lines: FoundLine[]): (match: FoundLine) => string {
  const runOf = ({ before = [], indent = "", text, after = [] }: FoundLine) => [...before, indent + text, ...after];
  const groupOf = ({ file, symbol }: FoundLine) => `${file}#${symbol}`;
  const margins = new Map<string, number>();
  for (const match of lines) {
    const widths = runOf(match).flatMap((text) => (text ? text.length - text.trimStart().length : []));
    margins.set(groupOf(match), Math.min(margins.get(groupOf(match)) ?? Number.POSITIVE_INFINITY, ...widths));
  }
  return (match) => {
    const first = match.line - (match.before?.length ?? 0);
    const margin = margins.get(groupOf(match));
    return runOf(match)
      .map((text, at) => `${first + at}${first + at === match.line ? ":" : "-"} ${text.slice(margin)}`.trimEnd())
      .join("\n");
  };
}
