/** Notes how a file is laid out while it is extracted, for an edit that has to fit into it. */
import { Lines } from "../base/lines.ts";
import type { Layout } from "../facts/layout.ts";
import type { Syntax } from "./language.ts";
import type { Node, Range, Tree } from "./node.ts";

const LITERAL = /string|heredoc|nowdoc|text_block|template_literal|sigil|charlist|quasiquote|(^|_)(str|regex)(_|$)/;

/** Given to an extraction in place of plain lines, it collects their layout. Scanners need not know of it. */
export class Surveyed extends Lines {
  readonly layout: Layout = { spans: new Map(), comments: [], literals: [], emptyBlocks: [], errors: [] };
}

/** `inFile` maps a range of the tree's text, `parsed`, to the file's. */
export function surveyTree(
  layout: Layout,
  { root, comments, errors }: Tree,
  { offside }: Syntax,
  parsed: Lines,
  inFile: (range: Range) => Range,
): void {
  for (const comment of comments) layout.comments.push(inFile(comment));
  for (const error of errors) layout.errors.push(inFile(error).start);
  const nodes = [root];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    if (node.type === offside?.block && node.children.length === 0) layout.emptyBlocks.push(inFile(node).start);
    if (LITERAL.test(node.type) && !node.type.startsWith("concatenated")) {
      if (parsed.lineAt(node.start) < parsed.lineAt(node.end) && !offside?.isDocstring(node))
        layout.literals.push(inFile(node));
      continue;
    }
    const stray = offside && (node === root || node.type === offside.block) && outOfLine(node, parsed);
    if (stray) layout.errors.push(inFile(stray).start);
    for (const child of node.children) nodes.push(child);
  }
}

/** The first statement that is not indented as the rest of its block, which a grammar may let pass. */
function outOfLine(block: Node, lines: Lines): Node | undefined {
  let indent = block.parent ? undefined : "";
  return block.children.find(({ start }) => {
    const before = lines.text.slice(lines.startOf(lines.lineAt(start)), start);
    if (/[^ \t]/.test(before)) return false;
    indent ??= before;
    return before !== indent;
  });
}
