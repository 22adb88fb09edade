/** `sextant grep`: every line that matches. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import { MAX_CONTEXT_LINES } from "../../base/limits.ts";
import type { Call } from "../../query/call.ts";
import { textReply } from "../../tools/replies/text.ts";
import { type Lists, REPEATABLE, WHOLE_LIST, wholeNumber, windowOf } from "../arguments.ts";
import { fromHere, QUERY_FLAGS, query } from "../query.ts";

export const grep = defineCommand({
  meta: { name: "grep", description: "Find text, grouped by file and enclosing symbol" },
  args: {
    pattern: { type: "positional", description: "The text to find" },
    path: { type: "positional", required: false, description: "The same as --file", ...REPEATABLE },
    regex: { type: "boolean", alias: "E", description: "Read the pattern as a JavaScript regular expression" },
    "ignore-case": { type: "boolean", alias: "i", description: "Match upper and lower case alike" },
    word: { type: "boolean", alias: "w", description: "Match whole words only" },
    file: {
      type: "string",
      valueHint: "path",
      description: "Only this file, folder or glob; !glob leaves out",
      ...REPEATABLE,
    },
    context: { type: "string", alias: "C", valueHint: "n", description: "Also print this many lines on each side" },
    "files-only": { type: "boolean", alias: "l", description: "Print only the paths of the files that match" },
    numbers: { type: "boolean", alias: "n", description: "Number the lines, as is always done" },
    limit: { type: "string", valueHint: "n", description: "How many lines to print" },
    offset: { type: "string", valueHint: "n", description: "How many to pass over first" },
    ...QUERY_FLAGS,
  },
  run({ args, data }) {
    const { regex, word, "ignore-case": ignoreCase, "files-only": filesOnly } = args;
    const lines = wholeNumber("context", args.context, 0);
    if (lines && lines > MAX_CONTEXT_LINES) {
      throw new UsageError(`Cannot use "${lines}" for --context: give at most ${MAX_CONTEXT_LINES}`);
    }
    const window = windowOf(args, args.json || filesOnly ? WHOLE_LIST : undefined);
    const request = { pattern: args.pattern!, regex, ignoreCase, word, filesOnly, context: lines, ...window };
    return query(args, (context) => {
      const paths = [...args._.slice(1).map((path) => checked(context, path)), ...((data as Lists).file ?? [])];
      return textReply(context, { ...request, path: paths.map((path) => placed(context, path)) });
    });
  },
});

/** A second word of the pattern must not pass for a path in which nothing matches. */
function checked({ workspace }: Call, path: string): string {
  if (/^!|[*?{]/.test(path) || existsSync(path) || existsSync(resolve(workspace.root, path))) return path;
  throw new UsageError(`Unexpected argument "${path}": there is no such path; quote a pattern that has spaces`);
}

function placed(call: Call, path: string): string {
  if (!path.startsWith("!")) return fromHere(call, path)!;
  return path.includes("/") ? `!${fromHere(call, path.slice(1))}` : path;
}
