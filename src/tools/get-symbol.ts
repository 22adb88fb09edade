/** Confirms a symbol before it is read: where it is, its signature and its doc. */

import * as z from "zod";
import { cut } from "../base/format.ts";
import { noteProblem } from "../query/notes.ts";
import { findDefinitions } from "../query/symbols/definitions.ts";
import { needsIndex } from "../query/symbols/symbol-lookup.ts";
import { pagingArgs } from "./arguments.ts";
import { pageJson } from "./paging.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LIMIT = 20;
const MAX_DOC_CHARS = 2000;

export const getSymbol = defineTool({
  name: "get_symbol",
  description: "A symbol's place, signature and doc.",
  input: { name: z.string().min(1), file: z.string().optional(), ...pagingArgs },
  readOnly: true,
  usesIndex: ({ name, file }) => needsIndex(name, file),
  async run({ name, file, offset = 0, limit = DEFAULT_LIMIT }, context) {
    const matches = await findDefinitions(context, name, file);
    const entries = matches.map(({ symbol, file, language, release }) => {
      const { qualified, kind, start, end, signature, doc } = symbol;
      return {
        name: qualified,
        kind,
        file,
        start,
        end,
        signature,
        doc: cut(doc, MAX_DOC_CHARS),
        language,
        package: release,
      };
    });
    const page = pageJson(context, entries, { offset, limit, noun: "matches" });
    for (const shown of matches.slice(offset, offset + page.length))
      noteProblem(context.notes, shown.file, shown.problem);
    return { text: JSON.stringify(page) };
  },
});
