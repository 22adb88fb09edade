/** `find_text`: every line that matches, grouped by file and enclosing symbol. */
import * as z from "zod";
import { MAX_TEXT_SEARCH_MS } from "../project/limits.ts";
import type { TextScan } from "../search/text.ts";
import { allFiles, symbolsIn } from "../store/catalog.ts";
import type { SymbolRow } from "../store/rows.ts";
import { groupedRows } from "./grouped-lines.ts";
import { page, pageNote, pagingArgs } from "./paging.ts";
import { defineTool, echo, notesOf } from "./tool.ts";

/** No line is shown in fewer characters, which bounds how many a reply can hold. */
const MIN_LINE_CHARS = 4;

interface Entry {
  file: string;
  line: number;
  symbol: string | null;
  text: string;
}

export const findText = defineTool({
  name: "find_text",
  description:
    "Every line with an exact string or a regex, grouped by file and enclosing symbol, with the total first. Like grep, but says which function each hit is in.",
  input: {
    pattern: z.string(),
    regex: z.boolean().optional(),
    ignoreCase: z.boolean().optional(),
    path: z.string().optional().describe("File, folder or glob"),
    ...pagingArgs,
  },
  readOnly: true,
  usesIndex: () => true,
  async run(args, { workspace, maxChars }) {
    const { enclosingSymbol, matcherFor, scanText, scopeOf, textFiles } = await import("../search/index.ts");
    const matcher = matcherFor(args);
    const { hasFile = () => true } = scopeOf(workspace.root, args);
    const { result: known, note } = await workspace.query(allFiles);
    const files = textFiles(known).filter(({ path, language }) => hasFile(path, language));
    const { offset = 0 } = args;
    const limit = Math.min(args.limit ?? Number.POSITIVE_INFINITY, Math.ceil(maxChars / MIN_LINE_CHARS));
    // The scan holds no snapshot, because a long one would keep other processes from writing.
    const scan = await scanText(workspace.root, files, matcher, { offset, limit });

    const ids = new Set(scan.matches.map(({ file }) => file.id));
    const symbols = await workspace.peek(
      (db) => new Map<number, SymbolRow[]>([...ids].map((id) => [id, symbolsIn(db, id)])),
    );
    const entries = scan.matches.map(({ file, line, text }): Entry => {
      return {
        file: file.path,
        line,
        symbol: enclosingSymbol(symbols?.get(file.id) ?? [], line)?.qualified ?? null,
        text,
      };
    });
    const { items: rows } = page(
      groupedRows(entries, ({ line, text }) => `${line}: ${text}`),
      {},
      { maxChars },
      (row) => row.length + 1,
    );
    const remarks = [pageNote(offset, rows.length, scan.total, "lines"), caveat(scan, files.length, args), note];
    return {
      text: [heading(scan), ...rows].join("\n"),
      notes: notesOf(...remarks),
      data: { total: scan.total, files: scan.files, complete: !scan.stoppedIn, matches: entries.slice(0, rows.length) },
      empty: scan.total === 0,
    };
  },
});

function heading({ total, files, stoppedIn }: TextScan): string {
  const count = `${total} matching ${total === 1 ? "line" : "lines"} in ${files} ${files === 1 ? "file" : "files"}`;
  return stoppedIn ? `At least ${count}` : count;
}

function caveat(
  scan: TextScan,
  searched: number,
  args: { pattern: string; regex?: boolean | undefined },
): string | undefined {
  if (scan.stoppedIn) {
    return `Stopped at the limit of ${MAX_TEXT_SEARCH_MS / 1000} s, in ${echo(scan.stoppedIn)}; simplify the pattern or narrow the path.`;
  }
  if (searched === 0) return "No text file of the project is there; ignored, secret and binary files are not searched.";
  if (scan.total === 0 && args.regex && /\n|(?<!\\)\\n/.test(args.pattern)) {
    return "A regular expression matches within one line; only plain text can span lines.";
  }
  const looksLikeRegex = scan.total === 0 && !args.regex && /\||\.[*+]|\\[bdsw(.]|^\^/.test(args.pattern);
  return looksLikeRegex ? "The pattern was taken as plain text; set regex if it is a regular expression." : undefined;
}
