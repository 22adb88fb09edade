/** `sextant read`: the source of symbols, and of the spans that `search` prints. */
import { defineCommand } from "citty";
import { SextantError, UsageError } from "../../base/errors.ts";
import { type Note, QueryError } from "../../query/notes.ts";
import { spanOf } from "../../query/outline/span.ts";
import { distinctNames } from "../../query/symbols/bodies.ts";
import { needsIndex } from "../../query/symbols/symbol-lookup.ts";
import type { Context, Rendered } from "../../tools/answer.ts";
import { bodiesReply } from "../../tools/replies/bodies.ts";
import { excerpt } from "../../tools/replies/excerpt.ts";
import { REPEATABLE, wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

/** `path:start-end`, `path:line`, or a compiler's `path:line:column`. */
const PLACE = /^(.+?):(\d+)(?:-(\d+)|:\d+)?$/;

export const read = defineCommand({
  meta: { name: "read", description: "Print the source of symbols" },
  args: {
    symbol: {
      type: "positional",
      required: false,
      description: "One or more of name, Type.name, path#Type.name, a route, path:line and path:start-end",
      ...REPEATABLE,
    },
    file: { type: "string", valueHint: "path", description: "Look only in this file" },
    line: {
      type: "string",
      valueHint: "n",
      description: "Pick the overload, or with no name the symbol, at this line",
    },
    numbers: { type: "boolean", alias: "n", description: "Put its number before each line" },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const { _: names, file } = args;
    // A program gets the source exact, beside its first line.
    const numbers = args.numbers && !args.json;
    const line = wholeNumber("line", args.line);
    if (names.length === 0 && !(file && line)) {
      throw new UsageError('Missing SYMBOL: name one, or give --file and --line; see "sextant read --help"');
    }
    const hasPlaces = !file && !line && names.some((name) => PLACE.test(name));
    const usesIndex = names.some((name) => needsIndex(name, file) && !(hasPlaces && PLACE.test(name)));
    const request = { names: distinctNames(names), file, line, numbers };
    return query(args, (context) => (hasPlaces ? readEach(context, names, numbers) : bodiesReply(context, request)), {
      usesIndex,
    });
  },
});

type Reading = Required<Rendered<object[]>>;

/** As with names, one wrong argument does not cost the others their answers. */
async function readEach(context: Context, given: string[], numbers?: boolean): Promise<Reading> {
  const readings: Reading[] = [];
  const misses: Note[] = [];
  for (const argument of given) {
    try {
      readings.push(await readOne(context, argument, numbers));
    } catch (error) {
      if (!(error instanceof SextantError) || given.length === 1) throw error;
      misses.push({ type: "failed", error });
    }
  }
  if (readings.length === 0) throw new QueryError(...misses);
  for (const miss of misses) context.notes.add(miss);
  context.notes.bringForward("failed");
  return { text: readings.map(({ text }) => text).join("\n\n"), data: readings.flatMap(({ data }) => data) };
}

async function readOne(context: Context, argument: string, numbers?: boolean): Promise<Reading> {
  const [, file, first, last] = PLACE.exec(argument) ?? [];
  if (!file) return bodiesReply(context, { names: distinctNames([argument]), numbers });
  if (Number(first) === 0) throw new UsageError(`Cannot read "${argument}": lines are counted from 1`);
  if (!last) return bodiesReply(context, { names: [], file, line: Number(first), numbers });
  const span = spanOf(context, file, Number(first), Number(last));
  const { start, end } = span;
  const data = [{ file: span.file.path, start, end, source: span.file.lines.slice(start, end) }];
  return { text: excerpt(span, context.maxChars, numbers).text, data };
}
