/**
 * Turns one file's text into facts. Touches neither the disk nor SQL.
 *
 * A file is read by one grammar, or by a scanner that may leave regions of it to the grammars of its guests.
 *
 * Agents query mid-edit, so a syntax error yields whatever can be parsed, and says where the error is.
 *
 * @module
 */

import { Lines } from "../base/lines.ts";
import type { Facts, SymbolFact } from "../facts/facts.ts";
import type { Layout } from "../facts/layout.ts";
import { Extractor } from "./extractor.ts";
import { type Language, type Syntax, syntaxFor } from "./language.ts";
import { surveyTree } from "./layout.ts";
import { mergeFacts, sketchOf } from "./merge.ts";
import type { Range, Tree } from "./node.ts";
import { addOffsets, mappingOf, tokensOf } from "./offsets.ts";
import { loadRuntime, ParseTimeout, parseDeadline } from "./parser.ts";
import { Composed, GLUE_BREAK } from "./regions.ts";
import { type Parsed, repair } from "./repair.ts";
import { hasConflict } from "./rewrites.ts";
import { MAX_DEPTH } from "./scanning/findings.ts";

/** In a lenient language, an error of up to this many lines is taken for a gap in the grammar. */
const LENIENT_LINES = 20;

export interface Wanted {
  /** Also the keys that are too many for the index. */
  whole?: boolean | undefined;
  offsets?: boolean | undefined;
  /** Whose tokens are wanted. */
  words?: string[] | undefined;
  /** It is given what the grammars see. */
  layout?: Layout | undefined;
  inlineName?: Extractor["inlineName"];
}

export async function extract(
  language: Language | undefined,
  path: string,
  source: Lines,
  wanted: Wanted = {},
): Promise<Facts> {
  if (language?.scan) {
    const { regions = [], ...own } = language.scan(source, path, wanted.whole);
    let facts = withDepthNote(own);
    for (const [guest, ranges] of Map.groupBy(regions, ({ guest }) => guest)) {
      const parsed = await parsedFacts(guest, new Composed(source, ranges), wanted, facts);
      facts = mergeFacts(facts, ranges[0]!.isSketch ? sketchOf(parsed) : parsed);
    }
    return facts;
  }
  const syntax = language && syntaxFor(language, path, source.text);
  return syntax ? parsedFacts(syntax, source, wanted) : { symbols: [], header: [] };
}

async function parsedFacts(syntax: Syntax, source: Lines, wanted: Wanted, earlier?: Facts): Promise<Facts> {
  const runtime = await loadRuntime();
  const deadline = parseDeadline();
  let respell: Syntax["respell"];
  const parse = (given: string): Tree => {
    // Many grammars take a last line without its end for an error.
    const ended = given.endsWith("\n") ? given : `${given}\n`;
    const text = source instanceof Composed ? ended.replaceAll(GLUE_BREAK, "\n") : ended;
    const shown = syntax.disguise?.(text) ?? text;
    return runtime.parse(syntax.grammar.name, respell?.(shown) ?? shown, deadline, syntax.comments, text);
  };
  const read = ({ tree, lines }: Parsed, written?: Lines): Facts => {
    const extractor = new Extractor(syntax, tree, lines, written);
    extractor.inlineName = wanted.inlineName;
    if (wanted.offsets) extractor.ranges = new Map();
    extractor.notesKeys = wanted.words !== undefined;
    const facts = extractor.run(earlier);
    if (extractor.ranges) addOffsets(facts, extractor.ranges, lines, source);
    return wanted.words ? { ...facts, tokens: tokensOf(wanted.words, tree, lines, source) } : facts;
  };

  const lines = syntax.prepare ? new Lines(syntax.prepare(source.text)) : source;
  const original = { lines, tree: parse(lines.text) };
  if (original.tree.errors.length > 0 && syntax.respell && syntax.respell(lines.text) !== lines.text) {
    respell = syntax.respell;
    const tree = parse(lines.text);
    if (tree.cost < original.tree.cost) original.tree = tree;
    else respell = undefined;
  }
  let facts = read(original, lines.text.length === source.text.length ? source : undefined);
  if (wanted.layout) {
    const { inSource, inFile } = mappingOf(lines, source);
    surveyTree(wanted.layout, original.tree, syntax, lines, (range) => inFile(inSource(range)));
  }
  const { errors } = original.tree;
  if (errors.length === 0) return facts;
  if (syntax.guesses && lines.text !== source.text && parse(source.text).errors.length === 0) return facts;

  const fault = source instanceof Composed ? writtenFault(source, original, syntax, parse) : errors[0];
  let line = lines.lineAt((fault ?? errors[0]!).start);
  const isGrave = ({ start, end }: Range): boolean =>
    lines.lineAt(end) - lines.lineAt(start) > LENIENT_LINES || (start === end && end >= original.tree.root.end);
  if (!syntax.lenient || errors.some(isGrave) || hasConflict(lines)) {
    try {
      const repaired = repair(original, parse);
      if (repaired) {
        const isCured = repaired.tree.cost < original.tree.cost / 4;
        // An error that swallows much of the file starts far above its cause.
        if (fault === errors[0] && (isCured || hasConflict(lines) || isGrave(fault!))) line = repaired.line;
        const mended = overBlanked(read(repaired), repaired.lines, lines);
        if (hasConflict(lines) || isBetter(mended, facts, lines, isCured)) facts = mended;
      }
    } catch (error) {
      if (!(error instanceof ParseTimeout)) throw error;
    }
  }
  return fault && !syntax.unchecked ? { ...facts, problem: `syntax error at line ${line}` } : facts;
}

/** The first error that is the file's, and not the glue's. */
function writtenFault(
  source: Composed,
  { lines, tree: { errors } }: Parsed,
  { prepare }: Syntax,
  parse: (text: string) => Tree,
): Range | undefined {
  // `prepare` may have moved offsets, though no line.
  const unprepared = (at: number): number => at - lines.startOf(lines.lineAt(at)) + source.startOf(lines.lineAt(at));
  const fault = errors.find(({ start, end }) => source.isWritten({ start: unprepared(start), end: unprepared(end) }));
  if (fault) return fault;
  // A bracket that the file leaves open is missed only at the end, which may be glue.
  const { text } = source.withoutGlue();
  return parse(prepare?.(text) ?? text).errors.length > 0 ? errors[0] : undefined;
}

/** Scanners list nothing below `MAX_DEPTH`. */
function withDepthNote(facts: Facts): Facts {
  const depths: number[] = [];
  const deepest = facts.symbols.find(({ parent }, index) => {
    depths[index] = (depths[parent] ?? 0) + 1;
    return depths[index] === MAX_DEPTH;
  });
  return deepest
    ? { problem: `nesting reaches the limit of ${MAX_DEPTH} levels at line ${deepest.start}`, ...facts }
    : facts;
}

/** A repair can drop valid code that the grammar does not know, so its facts must earn their place. */
function isBetter(mended: Facts, original: Facts, lines: Lines, isCured: boolean): boolean {
  const identity = ({ qualified, start, end }: SymbolFact): string => `${start} ${end} ${qualified}`;
  const known = new Set(original.symbols.map(identity));
  const addsNothing = mended.symbols.every((symbol) => known.has(identity(symbol)));
  const [gained, had] = [soundSymbols(mended, lines), soundSymbols(original, lines)];
  // Error recovery invents a few definitions, which a clean parse need not match.
  return addsNothing ? gained >= had && mended.symbols.length < known.size : gained >= (isCured ? had * 0.75 - 2 : had);
}

/** Counts the symbols that are nested as their indentation suggests. Misread statements pass for fields too easily. */
function soundSymbols({ symbols }: Facts, lines: Lines): number {
  let line = 0;
  let indent = 0;
  return symbols.filter(({ kind, start, parent }) => {
    const outer = symbols[parent];
    if (start !== line) [line, indent] = [start, lines.indent(start)];
    if (!outer) return indent === 0;
    return kind !== "field" && kind !== "variable" && (outer.start === start || indent > lines.indent(outer.start));
  }).length;
}

/** Where no bracket ends a definition, it keeps the last lines of its body that the repair blanked. */
function overBlanked(facts: Facts, repaired: Lines, lines: Lines): Facts {
  for (const symbol of facts.symbols) {
    if (symbol.end >= lines.count || repaired.indent(symbol.end + 1) >= 0) continue;
    const indent = lines.indent(symbol.start);
    for (let line = symbol.end + 1; line <= lines.count && repaired.indent(line) < 0; line++) {
      const written = lines.indent(line);
      if (written > indent) symbol.end = line;
      else if (written >= 0 && !/^([<|=>])\1{6}/.test(lines.slice(line))) break;
    }
  }
  return facts;
}
