/** Takes the source that a caller gives as it was meant, without what a copy from a reply brings along. */
import { Refusal } from "../plan.ts";

/** As `read -n`, `cat -n` and agents' own file readers write them. */
const NUMBERED = /^ *(\d+)(?:[\t→]|$)/;
const FENCED = /^ *```[\w+#-]*\n([\s\S]*)\n *```$/;

/** Its lines end in LF, and none at either end is blank. In `prose`, a fence is text. */
export function cleanSource(given: string, path: string, isProse: boolean): string {
  const ends = given.includes("\n") ? /\r\n|\r$/g : /\r/g;
  let source = trimmed(given.replace(/^\uFEFF/, "").replace(ends, "\n"));
  if (!isProse) source = FENCED.exec(source)?.[1] ?? source;
  const lines = source.split("\n");
  const isHeading = (line: string): boolean =>
    line.startsWith(`${path}:`) && /^\d+-\d+$/.test(line.slice(path.length + 1));
  if (isHeading(lines[0]!)) lines.shift();
  if (!isProse && lines.some(isHeading))
    throw new Refusal("Cannot use the source: it holds the headings of several symbols; send one symbol");

  const numbers = lines.flatMap((line) => NUMBERED.exec(line)?.[1] ?? []).map(Number);
  const isNumbered = numbers.length * 2 > lines.length && lines.some((line) => /^ *\d+[\t→]/.test(line));
  if (!isNumbered) return trimmed(lines.join("\n"));
  if (numbers.length < lines.length) {
    throw new Refusal("Cannot use the source: some of its lines start with line numbers; send it without them");
  }
  return trimmed(lines.map((line) => line.replace(NUMBERED, "")).join("\n"));
}

function trimmed(text: string): string {
  const lines = text.split("\n");
  const isFilled = (line: string): boolean => line.trim() !== "";
  return lines.slice(Math.max(0, lines.findIndex(isFilled)), lines.findLastIndex(isFilled) + 1).join("\n");
}
