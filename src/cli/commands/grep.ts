/** `sextant grep`: the `find_text` tool. */
import { defineCommand } from "citty";
import { findText } from "../../tools/find-text.ts";
import { wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const grep = defineCommand({
  meta: { name: "grep", description: "Find text, grouped by file and enclosing symbol" },
  args: {
    pattern: { type: "positional", description: "The text to find" },
    regex: { type: "boolean", description: "Read the pattern as a JavaScript regular expression" },
    "ignore-case": { type: "boolean", alias: "i", description: "Match upper and lower case alike" },
    file: { type: "string", valueHint: "path", description: "Only this file, folder or glob" },
    limit: { type: "string", valueHint: "n", description: "How many lines to print" },
    offset: { type: "string", valueHint: "n", description: "How many to pass over first" },
    ...QUERY_FLAGS,
  },
  run({ args }) {
    const input = {
      pattern: args.pattern,
      regex: args.regex,
      ignoreCase: args["ignore-case"],
      path: args.file,
      limit: wholeNumber("limit", args.limit),
      offset: wholeNumber("offset", args.offset, 0),
    };
    return query(findText, input, args);
  },
});
