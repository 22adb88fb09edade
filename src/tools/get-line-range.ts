/** Exact lines of any readable file in the project. */
import * as z from "zod";
import { spanOf } from "../query/outline/span.ts";
import { textRoom } from "./paging.ts";
import { excerpt, noteCut } from "./replies/excerpt.ts";
import { defineTool } from "./tool.ts";

export const getLineRange = defineTool({
  name: "get_line_range",
  description: "Lines of a file, from 1.",
  input: { file: z.string().min(1), start: z.int().min(1), end: z.int().min(1), numbers: z.boolean().optional() },
  readOnly: true,
  usesIndex: () => false,
  async run({ file, start, end, numbers }, context) {
    const span = spanOf(context, file, start, end);
    const shown = excerpt(span, textRoom(context), numbers);
    noteCut(context, span, shown);
    return { text: shown.text };
  },
});
