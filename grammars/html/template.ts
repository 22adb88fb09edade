/** What the languages that put code into a page share: the file's component, its blocks, and the page around the code. */

import type { Lines } from "../../src/base/lines.ts";
import { type Convention, withTemplates } from "../../src/extract/imports/templates.ts";
import type { Language, Region, Scanned, Syntax } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { Findings, MAX_DEPTH } from "../../src/extract/scanning/findings.ts";
import type { Draft, SymbolSpec } from "../../src/extract/symbols.ts";
import { componentOf, invoke } from "../../src/facts/expr.ts";
import { type Declaration, Expr, type Kind, Space, UNKNOWN } from "../../src/facts/facts.ts";
import type { Linking } from "../../src/facts/linking.ts";
import { html } from "./language.ts";
import { scanPage } from "./scan.ts";
import { IN_SCRIPT } from "./scripts.ts";

/** Marks the style of an import that the page makes, such as a script's address. */
const PAGE = "page ";

/** A stretch of template code. One that `prints` stands for a value in a script. */
interface Hole extends Range {
  prints: boolean;
}

/** The parts of a `Language` for templates whose code is in `guests`, and is linked as `linking` says. */
export function templateLanguage(
  linking: Linking,
  ...guests: Syntax[]
): Pick<Language, "guests" | "linking" | "longLines"> {
  const resolveImport = withTemplates((request, from, project) =>
    request.style.startsWith(PAGE) || request.style === IN_SCRIPT
      ? html.linking!.resolveImport({ ...request, style: request.style.replace(PAGE, "") }, from, project)
      : linking.resolveImport(request, from, project),
  );
  return { guests: [...guests, ...(html.guests ?? [])], linking: { ...linking, resolveImport }, longLines: true };
}

export class Template extends Findings {
  readonly text: string;
  /** An empty file has no line for it. */
  readonly whole: Declaration | undefined;
  readonly regions: Region[] = [];
  /** For a language without tags, the scripts that it has found itself. */
  readonly scripts: Region[] = [];
  readonly #holes: Hole[] = [];
  readonly #open: { word: string; symbol: Draft | undefined }[] = [];
  /** From each offset on, the innermost block. */
  readonly #holders: { from: number; symbol: Draft | undefined }[] = [];
  #passed = 0;

  constructor(lines: Lines, path: string) {
    super(lines);
    this.text = lines.text;
    this.whole = lines.count > 0 ? this.component(path) : undefined;
  }

  /** Keeps a range from the page. Ranges come in source order. */
  hide(start: number, end: number, prints = false): void {
    const from = Math.max(start, this.#holes.at(-1)?.end ?? 0);
    if (end > from) this.#holes.push({ start: from, end, prints });
  }

  /** Records that the file takes in another template, and returns that module. */
  renders(at: number, name: string, convention: Convention): Expr {
    const module = this.import(at, name, convention);
    this.site(at, componentOf(module));
    return module;
  }

  /** Records a call of a member of something unknown. */
  callsByName(at: number, name: string, args: Expr[] = []): void {
    this.site(at, invoke(new Expr("member", UNKNOWN, name, Space.value), args), "call");
  }

  /** Starts a block that `end(word)` ends. Without a name it is no symbol. */
  begin(word: string, head: Range, name?: string, kind: Kind = "section"): Draft | undefined {
    const parent = this.#holders.at(-1)?.symbol;
    const isListed = name && this.#open.length < MAX_DEPTH - 1;
    const symbol = isListed ? super.add({ name, kind, span: head, head, parent }) : undefined;
    this.#open.push({ word, symbol: symbol ?? parent });
    if (symbol) this.#holders.push({ from: head.start, symbol });
    return symbol;
  }

  end(word: string, at: number): void {
    if (this.#open.at(-1)?.word !== word) return;
    const { symbol } = this.#open.pop()!;
    const outer = this.#open.at(-1)?.symbol;
    if (symbol === outer) return;
    this.close(symbol, at);
    this.#holders.push({ from: at, symbol: outer });
  }

  /** The page's elements are nested in the blocks around them. */
  override add(spec: SymbolSpec): Draft {
    while ((this.#holders[this.#passed]?.from ?? Infinity) <= spec.span.start) this.#passed++;
    const block = this.#holders[this.#passed - 1]?.symbol;
    return super.add(block && block.offset > (spec.parent?.offset ?? -1) ? { ...spec, parent: block } : spec);
  }

  /** Reads the page around the code, if there is one, and gives all the facts. */
  scanned(hasPage = true): Scanned {
    while (this.#open.length > 0) this.end(this.#open.at(-1)!.word, this.text.length);
    const own = this.code.imports.length;
    const scripts = hasPage ? scanPage(this, this.#blanked(), this.text) : this.scripts;
    for (const request of this.code.imports.slice(own)) request.style = PAGE + request.style;
    return { ...this.finish(), regions: [...this.regions, ...this.#aroundHoles(scripts)] };
  }

  /** Braces are left, by which the page knows that an id or an address is computed. */
  #blanked(): string {
    let text = "";
    for (const { start, end } of this.#holes) {
      const blank = this.text.slice(start, end).replace(/[^\n]/g, " ");
      text += this.text.slice(text.length, start) + (blank.length > 1 ? `{${blank.slice(2)}}` : blank);
    }
    return text + this.text.slice(text.length);
  }

  #aroundHoles(scripts: Region[]): Region[] {
    const pieces: Region[] = [];
    let next = 0;
    for (const script of scripts.toSorted((a, b) => a.start - b.start)) {
      let piece: Region = { ...script, isSketch: true };
      for (; (this.#holes[next]?.start ?? Infinity) < script.end; next++) {
        const { start, end, prints } = this.#holes[next]!;
        if (start < script.start) continue;
        pieces.push({ ...piece, end: start, after: prints ? "_" : "" });
        piece = { ...piece, start: Math.min(end, script.end), before: "" };
      }
      pieces.push(piece);
    }
    return pieces;
  }
}
