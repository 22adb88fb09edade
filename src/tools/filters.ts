/** The arguments that narrow a search. */
import * as z from "zod";

export const filterArgs = {
  kind: z.string().optional(),
  language: z.string().optional(),
  path: z.string().optional().describe("File, folder or glob"),
};
