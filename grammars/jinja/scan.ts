/** Reads the templates that write `{{ value }}` and `{% tag %}`: Jinja's, Django's and Twig's. */

import type { Lines } from "../../src/base/lines.ts";
import type { Convention } from "../../src/extract/imports/templates.ts";
import type { Scanned } from "../../src/extract/language.ts";
import { matchAt, past } from "../../src/extract/scanning/text.ts";
import { invoke, local, memberOf, named, plainText, registered, spread } from "../../src/facts/expr.ts";
import { Expr, UNKNOWN } from "../../src/facts/facts.ts";
import { Template } from "../html/template.ts";

export interface Dialect {
  /** Starts the names of the registries of its filters, functions and tests. */
  registry: string;
  convention: Convention;
  /** The methods that reading an attribute may call. */
  methodsFor(attribute: string): string[];
}

const OPENING = /\{([{%#])[-+~]?\s*/g;
const STOP = /"[^"\n]*"|'[^'\n]*'|\{|%?\}/g;
const TOKEN =
  /"(?:[^"\\#]|\\.|#(?!\{))*"|'(?:[^'\\]|\\.)*'|(\|\s*|\.|\bis\s+(?:not\s+)?)?([\p{L}_][\p{L}\p{N}_]*)(\s*\()?/gu;
/** The page reads these, as the addresses of its scripts and styles. */
const ADDRESS = /^(static\s|asset\(|url_for\(["']static)/;
/** A whole string, which may be a branch of a condition or an item of a list. */
const NAME = /(?:^|[[,?:]|\belse)\s*(["'])([^"'#]+)\1(?=\s*(?:$|[\],:)]|\w))/g;
const ARGUMENTS = /.{0,400}/sy;
const MAX_LIBRARIES = 32;

interface Piece {
  start: number;
  end: number;
  /** Empty for a value. */
  tag: string;
  /** What follows the tag's name, and its offset. */
  code: string;
  at: number;
}

export function scanTemplate(lines: Lines, path: string, dialect: Dialect): Scanned {
  const template = new Template(lines, path);
  const reader = new Reader(template, dialect);
  const pieces = piecesOf(template);
  // A macro may be called above its definition.
  for (const piece of pieces) reader.declare(piece);
  for (const piece of pieces) reader.use(piece);
  return template.scanned();
}

function piecesOf(template: Template): Piece[] {
  const { text } = template;
  const pieces: Piece[] = [];
  const lastComment = text.lastIndexOf("#}");
  for (let end = 0, match = matchAt(OPENING, text, 0); match; match = matchAt(OPENING, text, end)) {
    const { 0: opening, 1: form, index: start } = match;
    const inside = start + opening.length;
    end = inside;
    // Django takes a comment that is never closed for text, as in the style `@media print{#menu`.
    if (form === "#" && start >= lastComment) continue;
    end = form === "#" ? past(text, "#}", start + 2) : codeEnd(text, inside, form === "%");
    const written = text.slice(inside, end - 2).replace(/[-+~]$/, "");
    const tag = form === "%" ? (/^\w*/.exec(written)?.[0] ?? "") : "";
    if (/^(comment|raw|verbatim)$/.test(tag)) {
      const closing = matchAt(new RegExp(`\\{%[-+~]?\\s*end${tag}\\b[^%]*%\\}`, "g"), text, end);
      end = closing ? closing.index + closing[0].length : text.length;
    } else if (form !== "#") pieces.push({ start, end, tag, code: written.slice(tag.length), at: inside + tag.length });
    if (!ADDRESS.test(written)) template.hide(start, end, form === "{");
  }
  return pieces;
}

function codeEnd(text: string, from: number, isTag: boolean): number {
  let depth = 0;
  for (let stop = matchAt(STOP, text, from); stop; stop = STOP.exec(text)) {
    if (isTag && stop[0] === "%}") return stop.index + 2;
    if (stop[0] === "{") depth++;
    else if (stop[0] === "}" && depth-- <= 0 && !isTag) return stop.index + 2;
  }
  return text.length;
}

/** Only their number and their keywords. `from` is after the opening bracket. */
function argumentsAt(code: string, from: number): Expr[] {
  let [own, depth] = ["", 0];
  for (const [part] of matchAt(ARGUMENTS, code, from)![0].matchAll(/"[^"]*"|'[^']*'|./gs)) {
    if (/^[)\]}]$/.test(part) && depth-- === 0)
      return own.split(",").flatMap((written) => {
        const [, stars, keyword] = /^\s*(?:(\*+|\.{3})|(\w+)\s*(?:=(?!=)|:))?/.exec(written)!;
        if (stars) return spread(UNKNOWN, stars === "**");
        return keyword ? named(keyword, UNKNOWN) : written.trim() ? UNKNOWN : [];
      });
    if (depth === 0) own += part.length > 1 ? '"' : part;
    if (/^[([{]$/.test(part)) depth++;
  }
  return [spread(UNKNOWN, false)];
}

class Reader {
  readonly #template: Template;
  readonly #dialect: Dialect;
  /** Macros, and the modules that hold them. */
  readonly #names = new Map<string, Expr>();
  readonly #macros = new Map<string, Expr>();
  /** The libraries of tags and filters that Django's `load` has named. */
  readonly #libraries = new Set<string>();
  #parent: Expr | undefined;

  constructor(template: Template, dialect: Dialect) {
    this.#template = template;
    this.#dialect = dialect;
  }

  declare(piece: Piece): void {
    const template = this.#template;
    const { start, end, tag, code } = piece;
    const [, name, rest = ""] = /^\s*([\p{L}\p{N}_-]+)(.*)/su.exec(code) ?? [];
    if (/^end(block|macro|partialdef)$/.test(tag)) template.end(tag.slice(3), end);
    else if (tag === "block" && name) {
      const symbol = template.begin(tag, piece, name);
      if (symbol) template.declare(symbol, `block ${name}`);
      if (this.#parent) template.site(start, memberOf(this.#parent, `block ${name}`));
      // Twig's short form has its content in the tag.
      if (rest.replace(/\b(scoped|required)\b/g, "").trim()) template.end(tag, end);
    } else if (tag === "macro" || tag === "partialdef") {
      const symbol = template.begin(tag, piece, name, "macro");
      if (symbol) this.#macros.set(symbol.name, local(template.declare(symbol)));
    } else if (tag === "load") {
      for (const library of code.replace(/.*\sfrom\s/s, "").match(/[\w.]+/g) ?? []) {
        template.import(start, library, "load");
        if (this.#libraries.size < MAX_LIBRARIES) this.#libraries.add(library);
      }
    } else if (/^(extends|include|embed|use|import|from|form_theme)$/.test(tag)) this.#takeIn(piece);
    else if (tag === "endembed") this.#parent = template.code.reexported[0];
  }

  #takeIn({ start, end, tag, code }: Piece): void {
    const template = this.#template;
    const subject =
      tag === "form_theme" ? code.replace(/^\s*\S+(\s+with)?/, "") : code.split(/\s(?:with|import|as)\s/)[0]!;
    const [module] = this.#rendered(start, subject);
    if (tag === "extends" || tag === "embed") this.#parent = module;
    if (module && (tag === "extends" || tag === "use")) template.code.reexported.push(module);
    if (module && /^(extends|import|from|use)$/.test(tag)) template.header({ start, end });
    const alias = tag === "import" ? /\sas\s+(\w+)/.exec(code)?.[1] : undefined;
    if (alias) this.#names.set(alias, module ?? (subject.trim() === "_self" ? SELF : NOWHERE));
    const listed = tag === "from" ? code.slice(subject.length).replace(/^\s*import|\swith(out)?\s+context/g, "") : "";
    for (const [, name, as] of listed.matchAll(/(\w+)(?:\s+as\s+(\w+))?/g)) {
      const macro = module ? memberOf(module, name!) : NOWHERE;
      this.#names.set(as ?? name!, macro);
      template.site(start, macro, "import");
    }
  }

  #rendered(at: number, subject: string): Expr[] {
    const names = [...subject.trim().matchAll(NAME)].map((found) => found[2]!);
    const isJoined = /[~+%]|\|\s*(add|format)/.test(subject.replace(/"[^"]*"|'[^']*'/g, ""));
    return isJoined ? [] : names.map((name) => this.#template.renders(at, name, this.#dialect.convention));
  }

  use({ start, tag, code, at }: Piece): void {
    const template = this.#template;
    if (/^(macro|load|import|from|end.*)$/.test(tag)) return;
    if (tag) this.#registered(start, "tag", tag);
    if (tag === "url") this.#namesRoute(start, "tag:url", code);
    let holder: Expr | undefined;
    for (const { 0: token, 1: mark = "", 2: name, 3: isCalled, index } of code.matchAll(TOKEN)) {
      if (!name) continue;
      const place = at + index + mark.length;
      const own = mark ? undefined : name === "_self" ? SELF : (this.#names.get(name) ?? this.#macros.get(name));
      const isFilter = mark.startsWith("|") || (/^(filter|apply)$/.test(tag) && code.slice(0, index).trim() === "");
      if (isFilter) this.#registered(place, "filter", name);
      else if (mark.startsWith("is")) this.#registered(place, "test", name);
      else if (mark === "." && holder)
        this.#useMacro(place, holder === SELF ? this.#macros.get(name) : memberOf(holder, name));
      else if (mark === ".") {
        const args = isCalled ? argumentsAt(code, index + token.length) : [];
        for (const method of this.#dialect.methodsFor(name)) template.callsByName(place, method, args);
      } else if (own && (isCalled || tag === "partial")) this.#useMacro(place, own);
      else if (isCalled) {
        this.#registered(place, "function", name);
        const first = /\s*(?:"[^"]*"|'[^']*')(?=\s*[,)])/y;
        const argument = matchAt(first, code, index + token.length)?.[0];
        if (argument && /^(url|url_for|path)$/.test(name))
          this.#namesRoute(place, `function:${name}`, argument, matchAt(ARGUMENTS, code, index + token.length)?.[0]);
        if (argument && /^(include|source)$/.test(name)) this.#rendered(place, argument);
      }
      holder = isCalled ? undefined : own;
    }
  }

  /** The framework's rules know what the name means. */
  #namesRoute(at: number, callee: string, code: string, rest = code): void {
    const name = /^\s*(["'])([\w.:-]+)\1(\s|$)/.exec(code)?.[2];
    const [sort, word] = callee.split(":");
    if (!name) return;
    const own = rest.replace(/"[^"]*"|'[^']*'|\([^()]*\)/g, "").split(")")[0]!;
    const keywords = (own.match(/\b\w+(?= ?=(?!=))/g) ?? []).map((keyword) => named(keyword, UNKNOWN));
    const args = [plainText(UNKNOWN, name), ...keywords];
    this.#template.site(at, invoke(registered(`${this.#dialect.registry} ${sort}`, word!), args));
  }

  #useMacro(at: number, macro: Expr | undefined): void {
    if (macro) this.#template.site(at, macro);
  }

  #registered(at: number, sort: string, name: string): void {
    this.#template.site(at, registered(`${this.#dialect.registry} ${sort}`, name));
    for (const library of this.#libraries) this.#template.site(at, registered(`${library} ${sort}`, name));
  }
}

/** Stand for the file itself, and for one whose name is computed. */
const SELF = new Expr("unknown");
const NOWHERE = new Expr("unknown");
