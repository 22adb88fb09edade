/** `sextant edit`: replaces a symbol with stdin, inserts beside it or deletes it. */
import { buffer } from "node:stream/consumers";
import { isatty } from "node:tty";
import { defineCommand } from "citty";
import { UsageError } from "../../base/errors.ts";
import type { Action } from "../../edit/symbol/rewrite.ts";
import { plainText } from "../../project/decode.ts";
import { editReply } from "../../tools/replies/edit.ts";
import { wholeNumber } from "../arguments.ts";
import { QUERY_FLAGS, query } from "../query.ts";

export const edit = defineCommand({
  meta: { name: "edit", description: "Replace a symbol with stdin, insert beside it or delete it" },
  args: {
    symbol: { type: "positional", description: "name, Type.name, path#Type.name or a route" },
    file: { type: "string", valueHint: "path", description: "Look only in this file" },
    line: { type: "string", valueHint: "n", description: "Pick the overload at this line" },
    before: { type: "boolean", description: "Insert above it and its doc comment" },
    after: { type: "boolean", description: "Insert below it" },
    delete: { type: "boolean", description: "Delete it with its doc comment" },
    force: { type: "boolean", description: "Write despite a syntax error" },
    "dry-run": { type: "boolean", description: "Print a diff, and write nothing" },
    ...QUERY_FLAGS,
  },
  async run({ args }) {
    const [flag, other] = (["before", "after", "delete"] as const).filter((name) => args[name]);
    if (other) throw new UsageError(`Cannot use --${flag} with --${other}; give one of them`);
    const action: Action = flag ?? "replace";
    const { symbol: name = "", file, force, "dry-run": dryRun } = args;
    const line = wholeNumber("line", args.line);
    const source = action === "delete" ? undefined : await piped();
    const request = { name, file, line, action, source, force, dryRun };
    return query(args, (context) => editReply(context, request, "add --delete"));
  },
});

async function piped(): Promise<string> {
  if (isatty(0))
    throw new UsageError('Cannot read the source from a terminal; pipe it in, as in "sextant edit NAME < new.txt"');
  const text = plainText(await buffer(process.stdin));
  if (text === undefined) throw new UsageError("Cannot use the source: it is not text; send it as UTF-8");
  return text;
}
