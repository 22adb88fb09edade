/** `read_symbol_body`: the source of symbols, by name or by line. */

import * as z from "zod";
import { distinctNames } from "../query/symbols/bodies.ts";
import { needsIndex } from "../query/symbols/symbol-lookup.ts";
import { bodiesReply } from "./replies/bodies.ts";
import { defineTool } from "./tool.ts";

const MAX_NAMES = 100;

export const readSymbolBody = defineTool({
  name: "read_symbol_body",
  description: "Source of symbols: f, Class.f, GET /url, or the one at file and line.",
  input: {
    name: z.string().optional(),
    names: z.array(z.string()).max(MAX_NAMES).optional(),
    file: z.string().optional(),
    line: z.int().min(1).optional(),
    numbers: z.boolean().optional(),
  },
  readOnly: true,
  usesIndex: (args) => namesIn(args).some((name) => needsIndex(name, args.file)),
  run: (args, context) => bodiesReply(context, { ...args, names: namesIn(args) }),
});

function namesIn({ name = "", names = [] }: { name?: string | undefined; names?: string[] | undefined }): string[] {
  return distinctNames([name, ...names]);
}
