/**
 * Says how likely each line of the leading hits is to be one that a task is about.
 *
 * It is a log-linear model. Its weights were fitted to the lines that 533 fixes changed in eight applications, given
 * each fix's subject. See docs/context.md.
 *
 * @module
 */
import { isCallable, isType, type SymbolFact } from "../../facts/facts.ts";
import { termsOf } from "../../index/terms/terms.ts";
import { languageNamed } from "../../languages/detect.ts";
import type { Hit } from "../search/hits.ts";
import { type Page, symbolOn } from "./pages.ts";

/** What a heading names: a symbol, or the lines between symbols. */
export interface Section {
  page: Page;
  name: string;
  start: number;
  end: number;
}

export interface LikelyLine {
  section: Section;
  line: number;
  /** Those of all the lines add up to 1. */
  chance: number;
  /** The most telling of the task's terms that it holds, or "". */
  term: string;
}

const WEIGHT = {
  /** The hit's score and its file's best, as shares of the first hit's. */
  hit: 1,
  file: 1.6,
  logRank: -0.33,
  /** The share of the task's words that the path holds, and then with the symbol's name and the lines around. */
  path: 2.9,
  near: 3.2,
  around: 2.6,
  /** For each of its words on the line itself. */
  word: 0.38,
  call: 0.35,
  string: 0.25,
  signature: -0.6,
  notFunction: -0.2,
  data: -2,
};
const NEAR = 2;
const AROUND = 8;
/** The lines of these files are all weighed, since a fix is often beside the symbol that holds the words. */
const WHOLE_FILES = 3;
const MAX_FILE_LINES = 5000;
/** A longer function is weighed only where it was hit. */
const MAX_FUNCTION_LINES = 200;
/** A function that is shorter stands for the functions inside it. */
const SHORT_FUNCTION_LINES = 80;
/** Shorter lines are brackets and keywords, which tell nothing on their own. */
const MIN_LINE_CHARS = 12;
const MAX_LINE_CHARS = 1000;
const MAX_DOC_LINES = 40;
const MAX_TERMS = 30;
const COMMENT = /^(?:\/[/*]|\*|#(?![a-z[])|--|<!--)/;
const IMPORT = /^(?:import|from \S+ import|use|using|package|require|#include)\s(?!\(.*=)|= require\(|^"[\w./-]+"$/;

/** The most likely first. `worth` says how much each of the task's terms tells. */
export function likelyLines(hits: Hit[], pages: Map<string, Page>, worth: Map<string, number>): LikelyLine[] {
  const words = new TaskWords(worth);
  const top = hits[0]?.score || 1;
  const files = new Map<string, FileLines>();
  const found: LikelyLine[] = [];
  const weigh = (file: FileLines, [first, last]: number[], prior: number, name: string, isFunction?: boolean) => {
    const context = file.path | words.in(name);
    for (let line = first!; line <= Math.min(last!, file.page.lines.count); line++) {
      const owner = file.ownerOf(line);
      // A type's methods compete on their own.
      if (file.weighed.has(line) || (isFunction === false && owner && isCallable(owner.kind))) continue;
      file.weighed.add(line);
      const text = file.page.lines.slice(line).trim();
      const held = file.heldAround(line, 0);
      const isComment = COMMENT.test(text);
      if (text.length < MIN_LINE_CHARS || (isComment ? held === 0 || file.isDoc(line) : IMPORT.test(text))) continue;
      const score =
        prior +
        file.prior +
        WEIGHT.near * words.share(context | file.heldAround(line, NEAR)) +
        WEIGHT.around * words.share(context | file.heldAround(line, AROUND)) +
        WEIGHT.word * words.count(held) +
        (!isComment && text.includes("(") ? WEIGHT.call : 0) +
        (/["']/.test(text) ? WEIGHT.string : 0) +
        (owner?.start === line ? WEIGHT.signature : 0);
      found.push({ section: file.sectionOf(line), line, chance: Math.exp(score), term: words.first(held) });
    }
  };

  for (const [rank, hit] of hits.entries()) {
    const page = pages.get(hit.file);
    if (!page) continue;
    if (!files.has(hit.file)) files.set(hit.file, new FileLines(page, words, hit.score / top));
    const symbol = hit.symbol && symbolOn(page, hit.symbol);
    const isFunction = symbol !== undefined && isCallable(symbol.kind);
    const { start, end } = isFunction && symbol.end - symbol.start < MAX_FUNCTION_LINES ? symbol : hit;
    const prior =
      (WEIGHT.hit * hit.score) / top +
      WEIGHT.logRank * Math.log(rank + 1) +
      (symbol && !isFunction ? WEIGHT.notFunction : 0);
    weigh(files.get(hit.file)!, [start, end], prior, symbol?.qualified ?? "", isFunction);
  }
  for (const file of [...files.values()].slice(0, WHOLE_FILES)) {
    weigh(file, [1, MAX_FILE_LINES], WEIGHT.logRank * Math.log(hits.length + 1), "");
  }

  const total = found.reduce((sum, { chance }) => sum + chance, 0);
  for (const entry of found) entry.chance /= total;
  return found.sort((a, b) => b.chance - a.chance);
}

/** Sets of the task's terms are bits, with the most telling term lowest. */
class TaskWords {
  readonly #terms: [term: string, worth: number][];
  readonly #bits: Map<string, number>;
  readonly #total: number;

  constructor(worth: Map<string, number>) {
    this.#terms = [...worth].sort((a, b) => b[1] - a[1]).slice(0, MAX_TERMS);
    this.#bits = new Map(this.#terms.map(([term], at) => [term, 1 << at]));
    this.#total = this.#terms.reduce((sum, [, value]) => sum + value, 0) || 1;
  }

  in(text: string): number {
    return termsOf(text.slice(0, MAX_LINE_CHARS))
      .split(" ")
      .reduce((bits, term) => bits | (this.#bits.get(term) ?? 0), 0);
  }

  share(bits: number): number {
    return this.#terms.reduce((sum, [, value], at) => sum + ((bits >> at) & 1) * value, 0) / this.#total;
  }

  count(bits: number): number {
    return this.#terms.reduce((sum, _, at) => sum + ((bits >> at) & 1), 0);
  }

  first(bits: number): string {
    return this.#terms.find((_, at) => (bits >> at) & 1)?.[0] ?? "";
  }
}

/** What is known of one file's lines, worked out as it is asked for. */
class FileLines {
  readonly page: Page;
  readonly path: number;
  readonly prior: number;
  readonly weighed = new Set<number>();
  readonly #words: TaskWords;
  readonly #held: number[] = [];
  readonly #owners: (SymbolFact | undefined)[];
  readonly #sections = new Map<SymbolFact | number, Section>();

  constructor(page: Page, words: TaskWords, best: number) {
    this.page = page;
    this.#words = words;
    this.path = words.in(page.path);
    const language = languageNamed(page.language);
    // Templates and styles count as data, yet they link to code.
    const isData = !language || (language.data && !language.linking);
    this.prior = WEIGHT.file * best + WEIGHT.path * words.share(this.path) + (isData ? WEIGHT.data : 0);
    this.#owners = new Array(page.lines.count + 2).fill(undefined);
    for (const symbol of page.symbols) {
      const { kind, start, end, parent } = symbol;
      const outer = this.#owners[start];
      const isMajor = isCallable(kind) || isType(kind) || kind === "section" || (parent < 0 && end > start + 2);
      const isAbsorbed = outer && isCallable(outer.kind) && outer.end - outer.start < SHORT_FUNCTION_LINES;
      if (isMajor && !isAbsorbed) this.#owners.fill(symbol, start, end + 1);
    }
  }

  ownerOf(line: number): SymbolFact | undefined {
    return this.#owners[line];
  }

  /** Whether a comment stands right above a symbol. Its words count for that symbol's first lines. */
  isDoc(line: number): boolean {
    const { lines } = this.page;
    let next = line + 1;
    while (next - line < MAX_DOC_LINES && COMMENT.test(lines.slice(next).trimStart())) next++;
    return this.#owners[next]?.start === next;
  }

  sectionOf(line: number): Section {
    const { page } = this;
    const owner = this.#owners[line];
    const known = this.#sections.get(owner ?? line);
    if (known) return known;
    const section = { page, name: owner?.qualified ?? "", start: owner?.start ?? line, end: owner?.end ?? line };
    if (owner) this.#sections.set(owner, section);
    else {
      while (section.start > 1 && !this.#owners[section.start - 1]) section.start--;
      while (section.end < page.lines.count && !this.#owners[section.end + 1]) section.end++;
      for (let at = section.start; at <= section.end; at++) this.#sections.set(at, section);
    }
    return section;
  }

  heldAround(line: number, reach: number): number {
    const { lines } = this.page;
    let bits = 0;
    for (let at = Math.max(1, line - reach); at <= Math.min(lines.count, line + reach); at++) {
      this.#held[at] ??= this.#words.in(lines.slice(at));
      bits |= this.#held[at]!;
    }
    return bits;
  }
}
