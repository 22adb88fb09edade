/** `get_file_header`: a file's doc, imports and constants, as source. */
import * as z from "zod";
import { headerOf } from "../query/outline/header.ts";
import { textRoom } from "./paging.ts";
import { excerpt } from "./replies/excerpt.ts";
import { NOTE_CHARS, Room } from "./room.ts";
import { defineTool } from "./tool.ts";

export const getFileHeader = defineTool({
  name: "get_file_header",
  description: "A file's imports, doc and constants.",
  input: { file: z.string().min(1) },
  readOnly: true,
  usesIndex: () => false,
  async run({ file }, context) {
    const { notes, advise } = context;
    const { source, ranges, shortened } = await headerOf(context, file);
    const room = new Room(textRoom(context));
    const parts: string[] = [];
    for (const [start, end] of ranges) {
      const { text, last } = excerpt({ file: source, start, end }, room.chars);
      // With little room left, not even a part's heading would be whole.
      if (last === end || room.chars > NOTE_CHARS) parts.push(text);
      room.spend(`${text}\n`);
      if (last === end) continue;
      const remedy = advise` Use ${"read-lines"}.`;
      notes.lead(`Stopped at the size limit; the header goes on to line ${ranges.at(-1)?.[1]}.${remedy}`);
      break;
    }
    const names = shortened.slice(0, 10).map(({ name, start, end }) => `${name} (${start}-${end})`);
    if (names.length > 0)
      notes.say(`Long constants show one line${advise`; use ${"read-symbol"}`}: ${names.join(", ")}.`);
    return { text: parts.join("\n\n") || `No imports, module doc or constants in ${source.path}.` };
  },
});
