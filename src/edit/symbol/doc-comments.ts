/** Tells which of the comments above a symbol are its own. */
import type { Document } from "./document.ts";

/** A shebang, a module's own doc, the mark of a region, or a rule between sections. */
const OF_THE_FILE =
  /^\s*(#!|\/[/*]!|\W+(MARK:|(end)?region\b|<\/?editor-fold|<reference\b)|\W{1,3}\s*([-=#*~_─])\4{3})/;
const FILE_HEADER =
  /copyright|licen[cs]e|spdx|coding[:=]|frozen_string_literal|@(file|module|flow|ts-(no)?check)|\$schema/i;
/** A comment that a tool obeys is no doc, so a new doc does not replace it. */
const DIRECTIVE =
  /^\s*(\/\/(go:|export |nolint|lint:)|\W+(eslint-|@ts-|biome-ignore|prettier-ignore|deno-lint|istanbul |[cv]8 ignore|noinspection|NOLINT|rubocop:|pylint:|noqa|shellcheck |swiftlint:|phpcs:|ignore:|\+kubebuilder))/;

/** The first line of the comments that stand directly above a line; or that line. */
export function docStart(document: Document, line: number): number {
  let top = line;
  for (const { start, end } of document.layout.comments.toReversed()) {
    const [first, last] = [document.lineAt(start), document.lastLine(start, end)];
    if (first >= top) continue;
    if (last !== top - 1 || !document.isComment(first) || !document.isComment(last)) break;
    // A deeper comment ends the block above.
    if (document.indent(first) > document.indent(line) + 1) break;
    if (first === last && OF_THE_FILE.test(document.slice(first))) break;
    top = first;
  }
  const opensFile = /^(<\?php|#!.*)?\s*$/.test(document.code.quote(0, document.startOf(top)));
  return opensFile && top < line && FILE_HEADER.test(document.slice(top, line - 1)) ? line : top;
}

export function isDirective(line: string): boolean {
  return DIRECTIVE.test(line);
}
