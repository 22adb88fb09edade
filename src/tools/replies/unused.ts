/** Unused code as text: the lines to delete, under their files. */
import { counted, printable } from "../../base/format.ts";
import { findUnused, type Unused, type UnusedDefinition } from "../../query/unused/unused.ts";
import type { Context, Rendered } from "../answer.ts";

export async function unusedReply(context: Context, path: string | undefined): Promise<Rendered> {
  const found = await findUnused(context, path);
  const { unused, files, testOnly, unread } = found;
  const whole = new Set(files);
  const lines = [
    ...(unused.length > 0 ? rows(unused, whole) : [`Found nothing unused in ${counted(found.judged, "file")}.`]),
    ...(testOnly.length > 0 ? ["", "Used only by tests:", ...rows(testOnly, whole)] : []),
  ];
  if (unread.length > 0) context.notes.add({ type: "not-searched", spots: unread });
  for (const remark of limitsOf(found)) context.notes.say(remark);
  return { text: lines.map(printable).join("\n"), data: found };
}

function rows(definitions: UnusedDefinition[], whole: Set<string>): string[] {
  return [...Map.groupBy(definitions, ({ file }) => file)].flatMap(([file, inFile]) => [
    whole.has(file) ? `${file} (whole file)` : file,
    ...inFile.map(({ start, end, kind, symbol, usedBy }) => {
      const users = usedBy.map((user) => user.replace(`${file}#`, ""));
      return `  ${start}-${end} ${kind} ${symbol}${users.length > 0 ? ` (goes with ${users.join(", ")})` : ""}`;
    }),
  ]);
}

function limitsOf({ published, unjudged }: Unused): string[] {
  return [
    ...(published > 0
      ? [`In ${counted(published, "file")}, what is public counts as used: other projects may use it.`]
      : []),
    ...(unjudged.length > 0 ? [`Not judged, for want of call edges: ${unjudged.join(", ")}.`] : []),
    "Not judged: fields, tests, generated code and files with syntax errors. Not seen: uses in ignored or excluded files, in other projects, or by names that come from data; list those under entryPoints in .sextant.json.",
  ];
}
