/**
 * Finds where names and bodies stand in a file, to the character.
 *
 * An index keeps only lines. What needs more, such as an edit, extracts the file again and asks for these.
 *
 * @module
 */
import type { Lines } from "../base/lines.ts";
import type { Code, Expr, Facts, Range, Site, Token } from "../facts/facts.ts";
import type { Node, Tree } from "./node.ts";
import { Composed } from "./regions.ts";

/** A symbol's ranges in the text that was parsed. */
export interface ParsedRanges {
  span: Range;
  head: Range;
}

const NODES_KEPT = 6;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** `parsed` is `source` as the parser saw it: prepared or repaired, with every line in its place. */
export function addOffsets(facts: Facts, ranges: Map<number, ParsedRanges>, parsed: Lines, source: Lines): void {
  const { inSource, inFile } = mappingOf(parsed, source);
  /** Glue may spell the name too, and has no place in the file. */
  const written = (name: string, within: Range): Range[] =>
    occurrences(source.text, name, inSource(within))
      .map(inFile)
      .filter(({ start, end }) => end - start === name.length);

  const used = new Set<number>();
  for (const site of facts.code?.sites ?? []) {
    [site.name] = written(nameAt(site, facts.code!), site.parsed!);
    if (site.name && site.role !== "import") used.add(site.name.start);
  }
  for (const symbol of facts.symbols) {
    const { span, head } = ranges.get(symbol.key)!;
    // In `Item Item()`, the first is a use.
    const name = written(symbol.name, pastComments(parsed.text, head)).find(({ start }) => !used.has(start));
    const body = head.end < span.end ? inFile(inSource({ start: head.end, end: span.end })) : undefined;
    symbol.offsets = { span: inFile(inSource(span)), name, body };
  }
}

/** The words may stand anywhere: in code, in a string or in a comment. */
export function tokensOf(words: string[], { root, comments }: Tree, parsed: Lines, source: Lines): Token[] {
  const { inSource, inFile } = mappingOf(parsed, source);
  const found = words.flatMap((word) => occurrences(parsed.text, word, { start: 0, end: parsed.text.length }));
  let next = 0;
  return found
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end }) => {
      const place = inFile(inSource({ start, end }));
      if (place.end - place.start !== end - start) return [];
      while (next < comments.length && comments[next]!.end <= start) next++;
      const nodes = nodesAt(root, start)
        .slice(-NODES_KEPT)
        .map((node) => ({ ...inFile(inSource(node)), type: node.type, field: node.field }));
      return { ...place, isComment: (comments[next]?.start ?? Infinity) <= start, nodes: nodes.reverse() };
    });
}

/** From the root inwards. */
function nodesAt(root: Node, offset: number): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | undefined = root; node && node.start <= offset; ) {
    nodes.push(node);
    const children: Node[] = node.children;
    let low = 0;
    for (let high = children.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (children[middle]!.end <= offset) low = middle + 1;
      else high = middle;
    }
    node = children[low];
  }
  return nodes;
}

export function mappingOf(parsed: Lines, source: Lines): Record<"inSource" | "inFile", (range: Range) => Range> {
  return {
    inSource: ({ start, end }) => ({ start: offsetIn(source, parsed, start), end: offsetIn(source, parsed, end) }),
    inFile: (range) => (source instanceof Composed ? source.inFile(range) : range),
  };
}

function nameAt({ expr }: Site, { imports }: Code): string {
  let named: Expr = expr;
  while (named.of && (named.op === "call" || named.op === "new" || named.op === "apply")) named = named.of;
  if (named.op === "registered") return named.name.slice(named.name.indexOf(":") + 1);
  return named.name || (named.op === "module" ? imports[named.importNumber]!.name : "");
}

/** As a whole word. */
function occurrences(text: string, name: string, { start, end }: Range): Range[] {
  const found: Range[] = [];
  const part = text.slice(start, end);
  for (let at = name ? part.indexOf(name) : -1; at !== -1; at = part.indexOf(name, at + 1)) {
    const isInWord = WORD_CHARACTER.test((part[at - 1] ?? "") + (part[at + name.length] ?? ""));
    if (!isInWord) found.push({ start: start + at, end: start + at + name.length });
  }
  return found;
}

/** A comment may stand between a definition's annotations and the rest of its head. */
function pastComments(text: string, { start, end }: Range): Range {
  return { start: start + /^(\s*(\/\/.*|\/\*[\s\S]*?\*\/))*/.exec(text.slice(start, end))![0].length, end };
}

/** Where a line was rewritten to another length, an offset keeps its distance from the end that is unchanged. */
function offsetIn(source: Lines, parsed: Lines, offset: number): number {
  if (source === parsed) return offset;
  const line = parsed.lineAt(offset);
  const column = offset - parsed.startOf(line);
  const [was, is] = [source.slice(line), parsed.slice(line)];
  const fromEnd = was.length - (is.length - column);
  const isHeadKept = was.length === is.length || was.startsWith(is.slice(0, column));
  return source.startOf(line) + (isHeadKept ? column : Math.max(0, fromEnd));
}
