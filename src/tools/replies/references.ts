/** References as text: the counts and the definitions, then the lines by file and enclosing symbol. */

import { distinct } from "../../base/collections.ts";
import { counted, echo } from "../../base/format.ts";
import { addressOf, type Use } from "../../query/graph/references.ts";
import type { Confidence } from "../../query/graph/view.ts";
import type { SymbolQuery } from "../../query/symbols/symbol-lookup.ts";
import { findReferences, type ReferenceRequest, type References, rolesOf } from "../../query/uses/references.ts";
import type { SymbolRow } from "../../store/rows.ts";
import type { Context, Rendered } from "../answer.ts";
import { fitting, textRoom } from "../paging.ts";
import { groupedRows } from "./grouped-lines.ts";
import { noteRest } from "./rest.ts";

const DOUBTS: Record<Confidence, string> = { EXTRACTED: "", INFERRED: "?", AMBIGUOUS: "(AMBIGUOUS)" };
const MAX_DEFINITIONS = 10;
/** No line is shown in fewer characters, which bounds how many a reply can hold. */
const MIN_LINE_CHARS = 12;

export async function referencesReply(context: Context, request: ReferenceRequest): Promise<Rendered> {
  const { maxChars } = context;
  const limit = Math.min(request.limit ?? Number.POSITIVE_INFINITY, Math.ceil(maxChars / MIN_LINE_CHARS));
  const found = await findReferences(context, { ...request, limit, skipsClutter: request.limit === undefined });

  const definitions = distinct(found.definitions, addressOf);
  const numbers = new Map(definitions.length > 1 ? definitions.map((symbol, i) => [addressOf(symbol), i + 1]) : []);
  const head = [heading(found), ...definitionLines(definitions, found.query, maxChars)].join("\n");
  const rendered = groupedRows(found.rows, ({ line, uses, text }) => `${line} ${label(uses, numbers)}: ${text}`);
  const rows = fitting(rendered, textRoom(context, head.length));
  noteRest(context, found.wanted, rows.length, request.offset);
  return {
    text: [head, ...rows].join("\n"),
    data: {
      definitions: found.definitions.map(({ qualified: name, kind, file, start, end }) => ({
        name,
        kind,
        file,
        start,
        end,
      })),
      total: found.lines,
      counts: found.counts,
      references: found.rows.slice(0, rows.length).map(({ file, line, symbol, uses, text }) => {
        const confidence = uses[0]?.confidence ?? "AMBIGUOUS";
        const targets = [...new Set(uses.map(({ target }) => addressOf(target!)))];
        return { file, line, symbol, role: request.role ?? rolesOf({ uses })[0], confidence, targets, text };
      }),
    },
  };
}

function heading({ lines, files, counts }: References): string {
  if (lines === 0) return "0 lines: no use and no mention outside the definition";
  const roles = Object.entries(counts).map(([role, count]) => `${count} ${role}`);
  return `${counted(lines, "line")} in ${counted(files, "file")}: ${roles.join(", ")}`;
}

function definitionLines(definitions: SymbolRow[], query: SymbolQuery, maxChars: number): string[] {
  const only = definitions.length === 1 ? definitions[0]! : undefined;
  // The caller gave all the rest, but a rename needs the line, which no row has.
  if (only && only.file === query.file && only.qualified === query.name) return [`Defined: line ${only.start}`];
  const place = ({ kind, qualified, file, start }: SymbolRow) => `${kind} ${echo(qualified)} ${echo(file)}:${start}`;
  if (definitions.length <= 1) return definitions.map((symbol) => `Defined: ${place(symbol)}`);
  const shown = Number.isFinite(maxChars) ? definitions.slice(0, MAX_DEFINITIONS) : definitions;
  return [
    `${definitions.length} symbols have this name; for one, ask for path#Qualified.name`,
    ...shown.map((symbol, i) => `[${i + 1}] ${place(symbol)}`),
  ];
}

/** Such as `call`, `call?` where it is inferred, or `call[2]` for the second of several definitions. */
function label(uses: Use[], numbers: Map<string, number>): string {
  const labels = uses.map(({ role, confidence, target }) => {
    const number = numbers.get(addressOf(target!));
    return `${role}${DOUBTS[confidence]}${number ? `[${number}]` : ""}`;
  });
  return [...new Set(labels)].slice(0, MAX_DEFINITIONS).join(",") || "mention";
}
