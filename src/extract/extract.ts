/**
 * Turns one file's text into facts. Touches neither the disk nor SQL.
 *
 * Agents query mid-edit, so a syntax error yields whatever can be parsed, and says where the error is.
 *
 * @module
 */
import { MAX_PARSE_MS } from "../project/limits.ts";
import { Extractor } from "./extractor.ts";
import type { Facts } from "./facts.ts";
import { type Language, syntaxFor } from "./language.ts";
import { Lines } from "./lines.ts";
import type { Tree } from "./node.ts";
import { loadRuntime, ParseTimeout } from "./parser.ts";
import { type Parsed, repair } from "./repair.ts";

/** In a lenient language, an error of up to this many lines is taken for a gap in the grammar. */
const LENIENT_LINES = 20;

export async function extract(language: Language | undefined, path: string, source: Lines): Promise<Facts> {
  if (language?.scan) return language.scan(source, path);
  const syntax = language && syntaxFor(language, path, source.text);
  if (!syntax) return { symbols: [], header: [] };

  const runtime = await loadRuntime();
  const deadline = performance.now() + MAX_PARSE_MS;
  const parse = (text: string): Tree => runtime.parse(syntax.grammar.name, text, deadline, syntax.comments);
  const read = ({ tree, lines }: Parsed): Facts => new Extractor(syntax, tree, lines).run();

  const lines = syntax.prepare ? new Lines(syntax.prepare(source.text)) : source;
  const original = { lines, tree: parse(lines.text) };
  let facts = read(original);
  const { errors } = original.tree;
  if (errors.length === 0) return facts;

  let line = lines.lineAt(errors[0]!.start);
  const widespread = errors.some(({ start, end }) => lines.lineAt(end) - lines.lineAt(start) > LENIENT_LINES);
  if (
    !syntax.lenient ||
    widespread ||
    errors.some(({ start, end }) => start === end && end >= original.tree.root.end)
  ) {
    try {
      const repaired = repair(original, parse);
      const better = repaired && read(repaired);
      if (repaired?.tree.cost === 0) line = repaired.line;
      if (better && soundSymbols(better, lines) >= soundSymbols(facts, lines)) facts = better;
    } catch (error) {
      if (!(error instanceof ParseTimeout)) throw error;
    }
  }
  return { ...facts, problem: `syntax error at line ${line}` };
}

/** Counts the symbols that are nested as their indentation suggests. */
function soundSymbols({ symbols }: Facts, lines: Lines): number {
  return symbols.filter(({ start, parent }) => {
    const outer = symbols[parent];
    if (!outer) return lines.indent(start) === 0;
    return outer.start === start || lines.indent(start) > lines.indent(outer.start);
  }).length;
}
