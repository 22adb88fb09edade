/** `sextant read`: the `read_symbol_body` tool, and `get_line_range` for the spans that `search` prints. */
import { defineCommand } from "citty";
import { UsageError } from "../../errors.ts";
import { getLineRange } from "../../tools/get-line-range.ts";
import { readSymbolBody } from "../../tools/read-symbol-body.ts";
import type { Reply } from "../../tools/tool.ts";
import { REPEATABLE, wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

const SPAN = /^(.+):(\d+)-(\d+)$/;

export const read = defineCommand({
  meta: { name: "read", description: "Print the source of symbols" },
  args: {
    symbol: {
      type: "positional",
      required: false,
      description: "One or more of name, Type.name and path#Type.name; or one span, path:start-end",
      ...REPEATABLE,
    },
    file: { type: "string", valueHint: "path", description: "Look only in this file" },
    line: {
      type: "string",
      valueHint: "n",
      description: "Pick the overload, or with no name the symbol, at this line",
    },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const { _: names, file } = args;
    const line = wholeNumber("line", args.line);
    if (names.length === 0 && !(file && line)) {
      throw new UsageError('Missing SYMBOL: name one, or give --file and --line; see "sextant read --help"');
    }
    const span = names.length === 1 && !file && !line && SPAN.exec(names[0]!);
    if (span)
      return query(getLineRange, { file: span[1], start: Number(span[2]), end: Number(span[3]) }, args, {
        data: spanData,
      });
    return query(readSymbolBody, { ...(names.length > 1 ? { names } : { name: names[0] }), file, line }, args);
  },
});

/** A list, as for symbols. */
function spanData({ text }: Reply): object[] {
  const [heading, file, start, end] = /^(.+?):(\d+)-(\d+)(?:\n|$)/s.exec(text)!;
  return [{ file, start: Number(start), end: Number(end), source: text.slice(heading.length) }];
}
