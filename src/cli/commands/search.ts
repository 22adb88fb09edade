/** `sextant search`: symbols ranked by a name or a description. */

import { defineCommand } from "citty";
import { printable } from "../../base/format.ts";
import { pageSymbols } from "../../tools/replies/symbols.ts";
import { windowOf } from "../arguments.ts";
import { fromHere, QUERY_FLAGS, query } from "../query.ts";

const DEFAULT_LIMIT = 10;

export const search = defineCommand({
  meta: { name: "search", description: "Rank symbols by a name or a description" },
  args: {
    query: { type: "positional", description: "A name, or words that describe the code" },
    kind: { type: "string", description: "Only this kind, such as class, function or method" },
    language: { type: "string", description: "Only this language" },
    file: { type: "string", valueHint: "path", description: "Only this file, folder or glob" },
    limit: { type: "string", valueHint: "n", description: `How many to print (default: up to ${DEFAULT_LIMIT})` },
    offset: { type: "string", valueHint: "n", description: "How many to pass over first" },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const { kind, language } = args;
    const { offset, limit } = windowOf(args);
    return query(args, async (context) => {
      const request = { kind, language, path: fromHere(context, args.file), offset, limit };
      const symbols = await pageSymbols(context, args.query!, request, DEFAULT_LIMIT);
      const lines = symbols.flatMap(({ name, kind, file, start, end, signature }) => [
        `${file}:${start}-${end}  ${kind} ${name}`,
        `    ${signature}`,
      ]);
      return { text: lines.map(printable).join("\n"), data: symbols };
    });
  },
});
