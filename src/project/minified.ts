/**
 * Tells minified output from what people wrote, by content alone.
 *
 * Long lines are not enough: prose has unwrapped paragraphs, and source has embedded data.
 *
 * @module
 */

/** Some minifiers wrap their output at 500 columns. */
const LONG_LINE = 450;
const MIN_MINIFIED_CHARS = 1000;
/** A file with this many ordinary lines for each long one is source that holds some data. */
const ORDINARY_LINES_PER_LONG = 3;
const COMMENT_LINE = /^\s*(\/[/*]|\*|#|$)/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const CODE_MARKS = /[;{}=<>]/g;

export function isMinified(text: string): boolean {
  const long: string[] = [];
  let longChars = 0;
  for (let start = 0; start < text.length; ) {
    const newline = text.indexOf("\n", start);
    const end = newline < 0 ? text.length : newline;
    if (end - start >= LONG_LINE && isDense(text.slice(start, end))) {
      long.push(text.slice(start, end));
      longChars += end - start;
    }
    start = end + 1;
  }
  if (longChars < MIN_MINIFIED_CHARS || longChars * 2 < text.length) return false;

  // A licence banner does not make a bundle readable.
  const ordinary = text.split("\n").filter((line) => line.length < LONG_LINE && !COMMENT_LINE.test(line)).length;
  if (ordinary === 0) return true;
  // Beside hand-written lines, a long string or table is data: only packed statements count.
  const marks = long.reduce((sum, line) => sum + (line.replace(QUOTED, "").match(CODE_MARKS)?.length ?? 0), 0);
  return marks * 50 > longChars && (ordinary < long.length * ORDINARY_LINES_PER_LONG || longChars > text.length * 0.9);
}

/** Prose has spaces between its words or, in scripts that use none, few ASCII characters. */
function isDense(line: string): boolean {
  let loose = 0;
  for (let index = 0; index < line.length; index++) {
    const code = line.charCodeAt(index);
    if (code === 32 || code > 127) loose++;
  }
  const punctuation = line.match(CODE_MARKS)?.length ?? 0;
  return loose * 12 < line.length || punctuation * 10 > line.length;
}
