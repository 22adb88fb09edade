/** Turns a component's markup into regions, with the glue that makes its code statements of the component's script. */
import type { Region, Syntax } from "../../src/extract/language.ts";
import type { Range } from "../../src/extract/node.ts";
import { GLUE_BREAK } from "../../src/extract/regions.ts";
import { lineEnd, matchAt, past, stringEnd } from "../../src/extract/scanning/text.ts";

export interface Attribute extends Range {
  name: string;
  /** Inside its quotes, if it has any. */
  value: Range | undefined;
}

/** A start tag. Its range is its name's. */
export interface Element extends Range {
  name: string;
  attributes: Attribute[];
}

/** What the formats differ in. */
export interface Dialect {
  /** Starts code in text. If it is `{`, it does in tags too. */
  opener: "{" | "{{";
  /** Reads the code that starts at an opener, and gives the offset after it. */
  code(at: number): number;
  /** Braces hold code in quoted values too. */
  quotedCode?: boolean;
  /** A script's comments may stand between attributes. */
  comments?: boolean;
  /** The attributes that give an element a scope. */
  scoping?: RegExp;
  element?(element: Element): void;
  attribute?(attribute: Attribute): void;
  /** An element whose content is not code. */
  verbatim?: string;
}

export const VOID: RegExp = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const NEXT = { "{": /<!--|<(\/?)([a-zA-Z][^\s/<>{]*|(?=>))|\{/g, "{{": /<!--|<(\/?)([a-zA-Z][^\s/<>]*)|\{\{/g };
const ATTRIBUTE = /[\s/]*(?:([^\s/<>={"']+)(\s*=\s*)?|[={"'])/y;
const COMMENT = /\s*(?:\/\/.*|\/\*[\s\S]*?\*\/)/y;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'" };
/** After these, a slash starts a pattern and `<` an element. */
const BEFORE_OPERAND = /(^|[(,=:[!&|?{;]|=>|\breturn)$/;
const MAX_OPEN = 256;

export class Markup {
  readonly text: string;
  readonly regions: Region[] = [];
  /** Where code was first left out, since its brackets or quotes do not close. */
  fault: number | undefined;
  readonly #guest: Syntax;
  #faults = 0;

  /** Without a guest, it only steps over markup. */
  constructor(text: string, guest?: Syntax) {
    this.text = text;
    this.#guest = guest!;
  }

  glue(at: number, code: string): void {
    this.regions.push({ guest: this.#guest, start: at, end: at, before: code });
  }

  write(before: string, { start, end }: Range, after: string): void {
    const written = this.text.slice(start, end);
    let [from, glue] = [start, before || " "];
    for (const { 0: entity, 1: name, index } of written.includes("&")
      ? written.matchAll(/&(amp|[lg]t|quot|apos|#39);/g)
      : []) {
      this.regions.push({ guest: this.#guest, start: from, end: start + index, before: glue });
      [from, glue] = [start + index + entity.length, ENTITIES[name!]!];
    }
    const closer = written.includes("//") ? GLUE_BREAK + after : after;
    this.regions.push({ guest: this.#guest, start: from, end, before: glue, after: closer });
  }

  /** A list allows what a tag does: a spread, several values, a comment or nothing. */
  expression(range: Range): void {
    this.write("with($markup)[", range, "];");
  }

  /** Declares the names in a pattern, for the children of the element whose tag this is. */
  slot(range: Range): void {
    this.write("with($slot)(", range, ")=>0;");
  }

  /** A loop over `items`. It declares `names` in the block that it stands in. */
  each(items: Range, names: Range): void {
    const parts: [string, Range, string][] = [
      ["(", items, ");"],
      ["(", names, ")=>0;"],
    ];
    if (names.start < items.start) parts.reverse();
    this.write(`with($each){${parts[0]![0]}`, parts[0]![1], parts[0]![2]);
    this.write(parts[1]![0], parts[1]![1], `${parts[1]![2]}}`);
  }

  /** Whether code can be parsed without harm to the script that follows it. */
  isClosed({ start, end }: Range): boolean {
    const isClosed = codeEnd(`${this.text.slice(start, end)}\n}`, 0) === end - start + 1;
    if (!isClosed) this.fault ??= start;
    return isClosed;
  }

  /** The offset of the brace that closes the one at `at`, or -1. */
  closerOf(at: number, element?: (at: number) => number): number {
    // Each miss may cost a pass over the rest of the file.
    const end = this.#faults > 8 ? -1 : codeEnd(this.text, at + 1, element);
    if (end >= 0 && this.text[end] === "}") return end;
    this.#faults++;
    this.fault ??= at;
    return -1;
  }

  /** Reads the markup in a range or, if it is `nested` in code, the elements at its start. Gives where it stopped. */
  read({ start, end }: Range, dialect: Dialect, nested = false): number {
    const { text } = this;
    const open: { name: string; closer: string }[] = [];
    const closeTo = (depth: number, at: number): void => {
      for (const { closer } of open.splice(depth)) if (closer) this.glue(at, closer);
    };
    let at = start;
    let verbatimFrom = Infinity;
    while (!(nested && open.length === 0 && !matchAt(/\s*<[a-zA-Z>!]/y, text, at))) {
      const match = matchAt(NEXT[dialect.opener], text, at);
      if (!match || match.index >= end) break;
      const { 0: opening, 1: slash, 2: name, index } = match;
      if (open.length <= verbatimFrom) verbatimFrom = Infinity;
      const isRead = verbatimFrom === Infinity;
      if (opening === "<!--") at = past(text, "-->", index + 2);
      else if (name === undefined) at = isRead ? dialect.code(index) : index + 1;
      else if (slash) {
        const depth = open.findLastIndex((element) => element.name === name);
        if (depth >= 0) closeTo(depth, index);
        at = past(text, ">", index);
      } else {
        const first = this.regions.length;
        const element: Element = { name, start: index + 1, end: index + opening.length, attributes: [] };
        at = this.attributes(element, dialect);
        const isSingle = text[at - 1] === "/" || VOID.test(name);
        if (dialect.verbatim && element.attributes.some((item) => item.name === dialect.verbatim)) {
          verbatimFrom = Math.min(verbatimFrom, open.length);
        }
        let closer = "";
        if (verbatimFrom === Infinity) {
          if (element.attributes.some((item) => dialect.scoping?.test(item.name))) {
            this.glue(index, "{");
            closer = "}}";
          }
          dialect.element?.(element);
          for (const attribute of element.attributes) dialect.attribute?.(attribute);
          if (closer) this.glue(at, "with($children){");
        } else this.regions.length = first;
        if (text[at] === ">") at++;
        open.push({ name, closer });
        if (isSingle || open.length > MAX_OPEN) closeTo(open.length - 1, at);
        else if (name === "script" || name === "style")
          at = matchAt(new RegExp(`</${name}[\\s>]`, "g"), text, at)?.index ?? end;
      }
    }
    closeTo(0, Math.min(at, end));
    return at;
  }

  /** Gives the offset of the tag's `>`. */
  attributes({ end, attributes }: Element, { opener, code, quotedCode, comments }: Dialect): number {
    const { text } = this;
    let at = end;
    const next = () => (comments && matchAt(COMMENT, text, at)) || matchAt(ATTRIBUTE, text, at);
    for (let part = next(); part; part = next()) {
      const { 0: whole, 1: name, 2: equals = "" } = part;
      at += whole.length;
      if (opener === "{" && !name && /^[\s/]*\{$/.test(whole)) at = code(at - 1);
      if (!name) continue;
      const attribute: Attribute = {
        name,
        start: at - equals.length - name.length,
        end: at - equals.length,
        value: undefined,
      };
      attributes.push(attribute);
      if (!equals) continue;
      const quote = /["'`]/.test(text[at] ?? "") ? text[at++]! : "";
      const start = at;
      while (at < text.length && (quote ? text[at] !== quote : !/[\s>]/.test(text[at]!))) {
        const isCode =
          text[at] === "{" && opener === "{" && (quote === "`" ? text[at - 1] === "$" : !quote || quotedCode);
        at = isCode ? code(at) : at + 1;
      }
      attribute.value = { start, end: at };
      if (quote && at < text.length) at++;
    }
    return at + matchAt(/[\s/]*/y, text, at)![0].length;
  }
}

/**
 * The offset of the first bracket that closes none opened since `from`, or -1. `element` steps over markup that stands
 * for a value.
 */
export function codeEnd(text: string, from: number, element?: (at: number) => number): number {
  const closers: string[] = [];
  let last = from - 1;
  const expectsOperand = (): boolean => BEFORE_OPERAND.test(text.slice(Math.max(from, last - 6), last + 1));
  for (let at = from; at < text.length && at >= from; at++) {
    const char = text[at]!;
    if (closers.at(-1) === "`") {
      if (char === "\\") at++;
      else if (char === "`") closers.pop();
      else if (char === "{" && text[at - 1] === "$") closers.push("}");
    } else if (char <= " ") continue;
    else if (char === "/" && (text[at + 1] === "/" || text[at + 1] === "*")) {
      at = text[at + 1] === "/" ? lineEnd(text, at) : past(text, "*/", at + 2) - 1;
      continue;
    } else if (char === '"' || char === "'") at = stringEnd(text, at, char, true) - 1;
    else if (char === "/" && expectsOperand()) at = Math.max(at, stringEnd(text, at, "/", true) - 1);
    else if (char === "<" && element && /[a-zA-Z>!]/.test(text[at + 1] ?? "") && expectsOperand()) at = element(at) - 1;
    else if ("([{`".includes(char)) closers.push(")]}`"["([{`".indexOf(char)]!);
    else if (")]}".includes(char)) {
      if (closers.length === 0) return at;
      if (closers.pop() !== char) return -1;
    }
    if (at < last) return -1;
    last = at;
  }
  return -1;
}
