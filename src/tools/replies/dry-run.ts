/** How an edit reports: in a dry run the text is the diff alone, so that it can be applied, and the report is a note. */
import type { Context, Rendered } from "../answer.ts";

export function reported({ notes }: Context, report: string, diff: string | undefined, data: unknown): Rendered {
  if (diff !== undefined) notes.lead(report);
  return { text: diff ?? report, data };
}
