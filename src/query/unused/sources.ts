/** Each file as the search for unused code sees it: its text, its definitions, and which of them each line belongs to. */

import { opensDecorator } from "../../base/decorators.ts";
import { Lines } from "../../base/lines.ts";
import { type Declaration, emptyCode, Flag, isCallable, isType } from "../../facts/facts.ts";
import type { Edge, ImportSet } from "../../facts/links.ts";
import type { Liveness } from "../../facts/liveness.ts";
import { unpackCode } from "../../facts/unpack.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { languageNamed } from "../../languages/detect.ts";
import { livenessOf } from "../../languages/liveness.ts";
import { symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { importsOf, type StoredImport } from "../../store/edges.ts";
import { edgesOf, packedCode } from "../../store/links.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { linesWithWords } from "../search/words.ts";
import { Knot } from "./web.ts";

export interface Source {
  file: FileRow;
  lines: Lines;
  /** Undefined unless it is code in a language with calls. */
  rules: Liveness | undefined;
  family: string;
  /** Alive if the file is needed at all. */
  knot: Knot;
  /** Alive if all that it offers is. */
  whole: Knot;
  /** Empty for a file whose definitions are not judged. */
  definitions: Definition[];
  /** By line, the innermost definition that could be deleted with it. */
  owners: (Definition | undefined)[];
  edges: Edge[];
  imports: StoredImport[];
  /** As written, by the numbers that its facts give them. */
  specifiers: string[];
}

export interface Definition {
  symbol: SymbolRow;
  source: Source;
  declaration: Declaration | undefined;
  parent: Definition | undefined;
  /** One that cannot be deleted alone shares that of what it stands in. */
  knot: Knot;
  isSeparable: boolean;
  /** The word that names it, without a sigil or a `?`. */
  word: string;
  /** Its first line, with the comments and annotations above it. */
  first: number;
  nameLine: number;
  /** Its text before its name. */
  lead: string;
  /** The same without comments, and with its signature. */
  head: string;
}

const NAME = /^[$#@]?([\p{L}_][\p{L}\p{N}\p{M}_]*)[?!=]?$/u;
/** How far below a definition's start its name is sought. */
const HEAD_LINES = 60;

export function sourceOf(
  db: Database,
  file: FileRow,
  text: string,
  isJudged: boolean,
  sets: Map<number, ImportSet>,
): Source {
  const language = languageNamed(file.language);
  const source: Source = {
    file,
    lines: new Lines(text),
    rules: language?.data ? undefined : livenessOf(file.language),
    family: language?.linking?.family ?? "",
    knot: new Knot(),
    whole: new Knot(),
    definitions: [],
    owners: [],
    specifiers: [],
    edges: edgesOf(db, file.id),
    imports: importsOf(db, file.id, sets),
  };
  source.whole.keeps(source.knot);
  // What a template or a component defines is for its own markup and its framework.
  if (isJudged && source.rules && !language?.guests) addDefinitions(db, source, source.rules);
  return source;
}

function addDefinitions(db: Database, source: Source, rules: Liveness): void {
  const { file, lines, definitions, owners } = source;
  const packed = packedCode(db, file.id);
  const code = packed ? unpackCode(packed, file.id, false) : emptyCode();
  const declared = new Map(code.declarations.map((one) => [one.key, one]));
  source.specifiers = code.imports.map(({ module }) => module);
  const symbols = symbolsIn(db, file.id);
  const crowded = sharingLines(symbols);
  const isComment = (line: number): boolean => isCommentLine(lines.slice(line), file.language);
  const isLead = (line: number): boolean =>
    isComment(line) ? !lines.slice(line).startsWith("#!") : /^\s*\*\/?\s*$/.test(lines.slice(line));
  for (const symbol of symbols) {
    const { start, end } = symbol;
    const parent = definitions[symbol.parent];
    const word = NAME.exec(symbol.name)?.[1] ?? "";
    const named = crowded.has(symbol) ? undefined : placeOfName(lines, symbol, word, isComment);
    let first = start;
    while (named && first > 1 && owners[first - 1] === owners[start] && isLead(first - 1)) first--;
    const above = named && named.line > first ? `${lines.slice(first, named.line - 1)}\n` : "";
    const lead = named ? above + lines.slice(named.line).slice(0, named.column) : "";
    const uncommented = lead.split("\n").filter((line) => !isCommentLine(line, file.language));
    const definition: Definition = {
      symbol,
      source,
      declaration: declared.get(symbol.key),
      parent,
      knot: parent?.knot ?? source.knot,
      isSeparable: false,
      word,
      first,
      nameLine: named?.line ?? start,
      lead,
      head: `${uncommented.join("\n")} ${symbol.signature}`,
    };
    definitions.push(definition);
    if (!named || isInExpression(lines.slice(named.line).slice(0, named.column)) || !isSeparable(definition, rules))
      continue;
    definition.isSeparable = true;
    definition.knot = new Knot();
    for (let line = first; line <= end; line++) owners[line] = definition;
  }
}

function placeOfName(
  lines: Lines,
  { start, end }: SymbolRow,
  word: string,
  isComment: (line: number) => boolean,
): { line: number; column: number } | undefined {
  for (let line = start; line <= Math.min(end, start + HEAD_LINES); line++) {
    const text = lines.slice(line);
    const [found] = linesWithWords(text, [word]);
    const before = text.slice(0, found?.column).trimStart();
    // An annotation's argument may spell the name too.
    const isArgument = opensDecorator(before) && /[(,=]\s*["'/{]+$/.test(before);
    if (found && !isComment(line) && !isArgument) return { line, column: found.column };
  }
  return undefined;
}

/** Whether the text before a name leaves a bracket open or assigns, so that the definition is a value in other code. */
function isInExpression(before: string): boolean {
  const bare = before.replace(/\([^()]*\)|\[[^[\]]*\]|<[^<>]*>/g, "");
  return /[({[=;]|^\s*!|\b(new|return)\s/.test(bare);
}

/** The symbols that have a line in common with a sibling, or that start on their parent's first. */
function sharingLines(symbols: SymbolRow[]): Set<SymbolRow> {
  const crowded = new Set<SymbolRow>();
  const latest = new Map<number, SymbolRow>();
  for (const symbol of symbols) {
    const before = latest.get(symbol.parent);
    if (before && before.end >= symbol.start) crowded.add(before).add(symbol);
    if (symbols[symbol.parent]?.start === symbol.start) crowded.add(symbol);
    latest.set(symbol.parent, symbol);
  }
  return crowded;
}

/** Fields, a contract's members and what a function or an object literal holds are never judged alone. */
function isSeparable({ symbol, parent, declaration, source }: Definition, rules: Liveness): boolean {
  const { kind, start, end } = symbol;
  if (declaration?.is(Flag.prototype) || (isCallable(kind) && declaration?.is(Flag.abstract))) return false;
  for (let outer = parent; outer; outer = outer.parent)
    if (outer.symbol.kind === "module" && rules.ambient?.test(source.lines.slice(outer.symbol.start))) return false;
  if (parent) {
    const holder = parent.symbol.kind;
    const isLiteral = holder !== "module" && (!isType(holder) || holder === "interface" || holder === "type");
    if (isLiteral || (!parent.isSeparable && holder !== "module")) return false;
  } else if (!languageNamed(source.file.language)?.linking?.extensions) {
    // It stands in a statement or an expression, or is assigned to something else.
    const isIndented = (rules.hasClosedModules || rules.needsBodies) && /^\s/.test(source.lines.slice(start));
    if (isIndented || kind === "method") return false;
  }
  if (isCallable(kind) || isType(kind)) return true;
  if (kind === "module") return declaration?.form === "class" && rules.modulesAreTypes === true;
  const isValue = !parent && (kind === "constant" || kind === "variable");
  return isValue && rules.plainValue?.test(source.lines.slice(start, end)) === true;
}
