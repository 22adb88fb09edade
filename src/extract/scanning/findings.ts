/** What a scanner has found so far. A scanner meets a symbol's start long before it knows the end. */

import type { Lines } from "../../base/lines.ts";
import { local, register } from "../../facts/expr.ts";
import {
  COMPONENT,
  type Code,
  Declaration,
  Expr,
  emptyCode,
  type Facts,
  Flag,
  type Role,
  Space,
} from "../../facts/facts.ts";
import type { Range } from "../node.ts";
import { type Draft, type SymbolSpec, SymbolTable } from "../symbols.ts";

/** Deeper symbols are left out: no outline wants them, and their names would grow with the depth. */
export const MAX_DEPTH = 32;

export class Findings {
  readonly code: Code = emptyCode();
  readonly #lines: Lines;
  readonly #comments: Range[];
  readonly #symbols: SymbolTable;
  readonly #header: [number, number][] = [];
  #fault: number | undefined;

  /** `comments` are in source order, and the scanner may add to them as it goes. */
  constructor(lines: Lines, comments: Range[] = []) {
    this.#lines = lines;
    this.#comments = comments;
    this.#symbols = new SymbolTable(lines, comments);
  }

  /** Takes the comments before any code for the file's doc. */
  withLeadingComments(): this {
    let from = 0;
    for (const comment of this.#comments) {
      if (this.#lines.text.slice(from, comment.start).trim() !== "") break;
      this.header(comment);
      from = comment.end;
    }
    return this;
  }

  add(spec: SymbolSpec): Draft {
    const { start } = spec.span;
    const isShebang = start < 2000 && this.#lines.text.startsWith("#!") && this.commentAbove(start).startsWith("!");
    return this.#symbols.add(isShebang ? { doc: "", ...spec } : spec);
  }

  commentAbove(offset: number): string {
    return this.#symbols.commentAbove(offset);
  }

  /** Ends a symbol at the last visible character before `end`. */
  close(symbol: Draft | undefined, end: number): void {
    if (!symbol) return;
    symbol.end = this.#lines.lastLine(symbol.offset, end);
    this.#symbols.place(symbol, end);
  }

  /** Records an import, and returns what it gives. */
  import(at: number, module: string, style = "", name = ""): Expr {
    this.code.imports.push({ module, name, style, line: this.#lines.lineAt(at) });
    return new Expr("module", undefined, "", this.code.imports.length - 1);
  }

  /** The same for one that the source only implies, which makes no edge. */
  implied(module: string, style: string, name = ""): Expr {
    return new Expr("module", undefined, "", this.code.imports.push({ module, name, style, line: 0 }) - 1);
  }

  /**
   * The symbol that stands for the whole file, by default named as the file is up to its first dot. It is the parent
   * of nothing, and owns no site. Other files reach it by `componentOf`.
   */
  component(path: string, name = /([^/][^/.]*)[^/]*$/.exec(path)![1]!): Declaration {
    const span = { start: 0, end: this.#lines.text.length };
    const symbol = this.#symbols.add({ name, kind: "component", span, head: name, doc: "" });
    symbol.offset = -1;
    return this.declare(symbol, COMPONENT);
  }

  /** Lets expressions name a symbol: `local` in this file, and as a member of the module in others. */
  declare(symbol: Draft, name = symbol.name): Declaration {
    const declaration = new Declaration(name, "variable", Space.any);
    declaration.flags = Flag.exported;
    declaration.key = symbol.key;
    declaration.line = symbol.start;
    this.code.declarations.push(declaration);
    return declaration;
  }

  /** Gives other files a further name for a declaration. */
  exportAs(name: string, declaration: Declaration): void {
    const alias = new Declaration(name, "alias", Space.any);
    alias.flags = Flag.exported;
    alias.type = local(declaration);
    this.code.declarations.push(alias);
  }

  /** Makes a declaration what `registered(registry, name)` leads to. */
  register(registry: string, name: string, declaration: Declaration): void {
    register(this.code, registry, name, local(declaration));
  }

  /** Records that the file names something at an offset. */
  site(at: number, expr: Expr, role: Role = "use", owner?: Draft): void {
    this.code.sites.push({ expr, line: this.#lines.lineAt(at), role, owner: owner?.owner?.key ?? 0 });
  }

  header({ start, end }: Range): void {
    this.#header.push([this.#lines.lineAt(start), this.#lines.lastLine(start, end)]);
  }

  /** Reports a syntax error. The first report stands, since the later ones follow from it. */
  fault(at: number | undefined): void {
    this.#fault ??= at;
  }

  finish(): Facts {
    return {
      symbols: this.#symbols.finish(),
      header: this.#header.sort((a, b) => a[0] - b[0]),
      code: this.code,
      ...problemAt(this.#lines, this.#fault),
    };
  }
}

export function problemAt(lines: Lines, error: number | undefined): Pick<Facts, "problem"> {
  return error === undefined ? {} : { problem: `syntax error at line ${lines.lineAt(error)}` };
}
