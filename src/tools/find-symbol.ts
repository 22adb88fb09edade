/** A symbol's definitions and their members, each with a stable id. */

import * as z from "zod";
import { echo } from "../base/format.ts";
import { hash32 } from "../base/hash.ts";
import { KINDS } from "../facts/facts.ts";
import type { SymbolRow } from "../store/rows.ts";
import { pagingArgs } from "./arguments.ts";
import { pageJson } from "./paging.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 10;
const MEMBER_SCORE = 0.8;

export const findSymbol = defineTool({
  name: "find_symbol",
  description: "A name's definitions and members.",
  input: { symbolName: z.string().min(1), kind: z.enum(KINDS).optional(), ...pagingArgs },
  readOnly: true,
  usesIndex: () => true,
  async run({ symbolName, kind, offset, limit = DEFAULT_LIMIT }, context) {
    const { findWithMembers } = await import("../query/symbols/definitions.ts");
    const { definitions, members } = await findWithMembers(context, symbolName, kind);
    const hits = [...definitions.map((row) => hit(row, 1)), ...members.map((row) => hit(row, MEMBER_SCORE))];
    const envelope = { symbolName: echo(symbolName), results: [], totalFound: hits.length };
    const results = pageJson(context, hits, { offset, limit, reserved: JSON.stringify(envelope).length });
    return { text: JSON.stringify({ ...envelope, results }) };
  },
});

function hit(row: SymbolRow, score: number): object {
  return {
    node_id: [hash32(row.file), row.key].map((part) => part.toString(16).padStart(8, "0")).join(""),
    symbol: row.qualified,
    kind: row.kind,
    filePath: row.file,
    lineStart: row.start,
    lineEnd: row.end,
    confidence: "EXTRACTED",
    confidence_score: score,
  };
}
