/** Renders source: a line `file:start-end`, then those lines exactly as written. */

import { cut } from "../../base/format.ts";
import type { Lines } from "../../base/lines.ts";
import type { Span } from "../../query/outline/span.ts";
import type { Context } from "../answer.ts";

export interface Excerpt {
  text: string;
  /** The last line that it holds whole. */
  last: number;
}

/** Within `chars`. It stops at a line, and its heading gives the lines that it holds. */
export function excerpt({ file: { path, lines }, start, end }: Span, chars: number, numbers = false): Excerpt {
  if (numbers) return numberedExcerpt(path, lines, start, end, chars);
  const render = (last: number) => `${path}:${start}-${last}\n${lines.slice(start, last)}`;
  const whole = render(end);
  if (whole.length <= chars) return { text: whole, last: end };

  const bodyChars = Math.max(0, chars - `${path}:${start}-${end}\n`.length);
  const last = Math.min(end - 1, lines.lineAt(lines.startOf(start) + bodyChars) - 1);
  return last >= start ? { text: render(last), last } : { text: cut(render(start), chars), last: start - 1 };
}

function numberedExcerpt(path: string, lines: Lines, start: number, end: number, chars: number): Excerpt {
  const rows: string[] = [];
  let left = chars - `${path}:${start}-${end}`.length;
  for (let line = start; line <= end && left >= 0; line++) {
    rows.push(numbered(line, lines.slice(line)));
    left -= rows.at(-1)!.length + 1;
  }
  const last = start + rows.length - (left < 0 ? 2 : 1);
  const shown = rows.slice(0, Math.max(1, last - start + 1));
  const text = [`${path}:${start}-${Math.max(start, last)}`, ...shown].join("\n");
  return { text: cut(text, chars), last: Math.max(start - 1, last) };
}

/** A tab parts the two, as in `cat -n`, so the line's own indentation can be told. */
export function numbered(line: number, text: string): string {
  return text === "" ? String(line) : `${line}\t${text}`;
}

/** Says where the rest is, if an excerpt is not the whole span. */
export function noteCut({ notes, advise }: Context, { file, start, end }: Span, { last }: Excerpt): void {
  if (last === end) return;
  const reader = advise`${"read-lines"}`;
  const rest = (first: number) =>
    reader
      ? `${reader} with start=${first}, end=${end} gives the rest of ${file.path}.`
      : `lines ${first}-${end} of ${file.path} are not shown.`;
  const more = start < end ? ` After it, ${rest(start + 1)}` : "";
  notes.say(
    last >= start
      ? `Stopped at the size limit; ${rest(last + 1)}`
      : `Line ${start} has ${file.lines.slice(start).length} characters and is cut at the size limit.${more}`,
  );
}
