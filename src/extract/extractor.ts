/**
 * Walks one syntax tree with a language's rules, and is the vocabulary in which those rules report what they find.
 *
 * Knows kinds of fact, never a grammar's node types. Reads no other file: linking belongs to the graph.
 *
 * @module
 */

import type { Lines } from "../base/lines.ts";
import { compound, local, union } from "../facts/expr.ts";
import {
  Build,
  type Code,
  Declaration,
  Expr,
  emptyCode,
  type Facts,
  Flag,
  type Form,
  type Import,
  type Kind,
  type Role,
  type Site,
  Space,
  UNKNOWN,
  type Visibility,
} from "../facts/facts.ts";
import type { Rule, Rules, Syntax } from "./language.ts";
import type { Node, Range, Tree } from "./node.ts";
import type { ParsedRanges } from "./offsets.ts";
import { Reassignments } from "./reassignments.ts";
import { Scope } from "./scope.ts";
import { headStart, spanOf } from "./spans.ts";
import { type Draft, SymbolTable } from "./symbols.ts";
import { MAX_NESTING } from "./tree-copy.ts";

export interface Definition {
  /** Without a name it is anonymous. */
  name?: string | undefined;
  /** Without a kind it is no symbol, as with a local variable. */
  kind?: Kind | undefined;
  /** Where the signature stops; by default, at the end of the node. */
  body?: Range | undefined;
  signature?: string | undefined;
  doc?: string | undefined;
  /** The type that qualifies it, where it is declared outside that type. */
  qualifier?: string | undefined;
  /** The symbol to nest it under, if not the enclosing one. */
  under?: Draft | undefined;
  space?: number | undefined;
  flags?: number | undefined;
  visibility?: Visibility | undefined;
  /** Those that were visited before it is declared. `annotate` adds others. */
  annotations?: Expr[] | undefined;
  /** The class that it is a member of, if not the one whose body this is. */
  container?: Declaration | undefined;
  /** The scope that binds it, if not the current one; null for none. */
  scope?: Scope | null | undefined;
  /** Whether other files can name it. By default, all that the file's scope binds. */
  exported?: boolean | undefined;
  /** The offset from which its name is visible. By default it is hoisted. */
  from?: number | undefined;
  /** The end of the branch that binds it, where assignments declare. */
  certainUntil?: number | undefined;
  type?: Expr | undefined;
  value?: Expr | undefined;
}

/** The function whose body is being visited. */
export interface Frame {
  declaration: Declaration;
  returns: Expr[];
  yielded: Expr[];
  /** The type that a returned value is expected to have. */
  expected: Expr | undefined;
}

const SPACES: Record<Form, number> = {
  variable: Space.variable,
  function: Space.function,
  class: Space.any,
  alias: Space.any,
  typeAlias: Space.type,
  typeParameter: Space.type,
  extension: 0,
};

/** A function that is declared to return one of these keeps what it returns, which may be a URL or a key. */
const STRING_TYPE = /^(str|[sS]tring)$/;

/** The walk recurses this far at a time, so that no chain of branches, operators or calls overflows the stack. */
const STRIDE = 300;

/** A node that is to be visited once the stack has unwound, and where it stood. */
interface Postponed extends Pick<Extractor, "scope" | "frame" | "enclosing"> {
  node: Node;
  isType: boolean;
  /** The call whose callee it is. */
  call?: Expr;
}

const tables = new WeakMap<Rules, Map<string, Rule>>();

function tableOf(rules: Rules): Map<string, Rule> {
  let table = tables.get(rules);
  if (!table) {
    table = new Map(Object.entries(rules));
    tables.set(rules, table);
  }
  return table;
}

export class Extractor {
  readonly lines: Lines;
  /** The same object as `lines`, where the text as written is not to be had. */
  readonly written: Lines;
  readonly fileScope: Scope = new Scope("file");
  scope: Scope = this.fileScope;
  frame: Frame | undefined;
  /** The symbol whose body is being visited. */
  enclosing: Draft | undefined;
  readonly code: Code = emptyCode();
  /** If set, it may name a function that is written among the arguments of a call. */
  inlineName: ((call: Expr, code: Code, around?: Expr) => string | undefined) | undefined;
  /** If set, it is given each symbol's ranges, by key. */
  ranges: Map<number, ParsedRanges> | undefined;
  /** For a rename: a key that fills a member of the type that is expected is a use of it. An index has no room for those. */
  notesKeys = false;

  readonly #syntax: Syntax;
  readonly #tree: Tree;
  readonly #rules: Map<string, Rule>;
  readonly #types: Map<string, Rule>;
  readonly #symbols: SymbolTable;
  readonly #drafts = new Map<Declaration, Draft>();
  readonly #header: [number, number][] = [];
  readonly #names: { expr: Expr; scope: Scope; position: number }[] = [];
  readonly #reassignments = new Reassignments();
  readonly #later: (() => void)[] = [];
  /** By the unknown value that stands for each. */
  readonly #postponed = new Map<Expr, Postponed>();
  /** By line, once any is outside the ordinary build. */
  #builds: Uint8Array | undefined;
  #depth = 0;
  /** The innermost call whose arguments are being visited, within the current function. */
  #argumentOf: Expr | undefined;
  /** The call that has that one among its own arguments. */
  #around: Expr | undefined;

  /** `written` is the text before it was prepared, where that moved no offset: signatures quote it. */
  constructor(syntax: Syntax, tree: Tree, lines: Lines, written: Lines = lines) {
    this.lines = lines;
    this.written = written;
    this.#syntax = syntax;
    this.#tree = tree;
    this.#rules = tableOf(syntax.rules);
    this.#types = tableOf(syntax.types ?? syntax.rules);
    this.#symbols = new SymbolTable(written, tree.comments);
  }

  /** `earlier` are the facts of the file's other parts, whose imports keep their numbers and whose symbols their keys. */
  run(earlier?: Facts): Facts {
    this.code.imports = [...(earlier?.code?.imports ?? [])];
    this.#symbols.avoid(earlier?.symbols ?? []);
    this.#leadingComments();
    this.visit(this.#tree.root);
    for (const postponed of this.#postponed.values()) this.#resume(postponed);
    const members = this.#syntax.members ?? "qualified";
    for (const { expr, scope, position } of this.#names) scope.resolve(expr, position, members);
    for (const step of this.#later) step();
    if (this.#builds) for (const site of this.code.sites) site.build = this.buildAt(site.line);
    this.#reassignments.mark(this.code.declarations);
    const facts = { symbols: this.#symbols.finish(), header: this.#header, code: this.code };
    const { cutAt } = this.#tree;
    if (cutAt === undefined) return facts;
    return {
      ...facts,
      problem: `code at line ${this.lines.lineAt(cutAt)} is nested past the limit of ${MAX_NESTING} levels`,
    };
  }

  // Walking

  visit(node: Node | undefined, expected?: Expr): Expr {
    if (!node) return UNKNOWN;
    if (this.#depth > STRIDE && node.children.length > 0) return this.#postpone(node);
    const rule = this.#rules.get(node.type);
    this.#depth++;
    const value = rule ? rule(node, this, expected) : this.visitChildren(node);
    this.#depth--;
    return value ?? UNKNOWN;
  }

  #postpone(node: Node, isType = false): Expr {
    const value = new Expr("unknown");
    this.#postponed.set(value, { node, isType, scope: this.scope, frame: this.frame, enclosing: this.enclosing });
    return value;
  }

  #resume({ node, isType, scope, frame, enclosing, call }: Postponed): void {
    [this.scope, this.frame, this.enclosing] = [scope, frame, enclosing];
    const value = isType ? this.type(node) : this.visit(node);
    if (call) this.call(value, undefined, call.op as "call" | "new").args = call.args;
  }

  visitAll(nodes: readonly Node[] | undefined): Expr[] {
    return nodes?.map((node) => this.visit(node)) ?? [];
  }

  visitChildren(node: Node | undefined): void {
    if (node) for (const child of node.children) this.visit(child);
  }

  /** Visits a node that stands for a type. */
  type(node: Node | undefined): Expr {
    if (!node) return UNKNOWN;
    if (this.#depth > STRIDE && node.children.length > 0) return this.#postpone(node, true);
    const rule = this.#types.get(node.type) ?? this.#rules.get(node.type);
    this.#depth++;
    const value = rule?.(node, this);
    if (!rule) for (const child of node.children) this.type(child);
    this.#depth--;
    return value ?? UNKNOWN;
  }

  /** The same, where a missing node means that no type was declared. */
  optionalType(node: Node | undefined): Expr | undefined {
    return node && this.type(node);
  }

  /** Visits code a second time, without recording its uses again. */
  quietly<T>(body: () => T): T {
    const { length } = this.code.sites;
    const result = body();
    this.code.sites.length = length;
    return result;
  }

  /** Runs once the file's names are bound. */
  later(step: () => void): void {
    this.#later.push(step);
  }

  /** Says which builds compile some lines, before they are visited. */
  builtIn(build: Build, first: number, last: number): void {
    if (build === Build.ordinary) return;
    this.#builds ??= new Uint8Array(this.lines.count + 2);
    for (let line = first; line <= last; line++) this.#builds[line] = Math.max(build, this.buildAt(line));
  }

  buildAt(line: number): Build {
    return (this.#builds?.[line] ?? Build.ordinary) as Build;
  }

  // Scopes

  within<T>(scope: Scope, body: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    const result = body();
    this.scope = outer;
    return result;
  }

  block<T>(body: () => T): T {
    return this.within(new Scope("block", this.scope), body);
  }

  /** Visits code as part of a symbol, if there is one. */
  inside<T>(symbol: Draft | undefined, body: () => T): T {
    const outer = this.enclosing;
    this.enclosing = symbol ?? outer;
    const result = body();
    this.enclosing = outer;
    return result;
  }

  /** The class or extension whose code this is. */
  get enclosingClass(): Declaration | undefined {
    return this.scope.nearest("class")?.declaration;
  }

  // Definitions

  /** A symbol that binds no name, such as a config key. */
  symbol(node: Node, name: string, kind: Kind, definition: Definition = {}): Draft {
    const { outer, span } = spanOf(node, this.#syntax);
    const head = { start: headStart(outer, this.#syntax, this.lines.text), end: definition.body?.start ?? node.end };
    const draft = this.#symbols.add({
      name,
      kind,
      span,
      head: definition.signature ?? head,
      parent: definition.under ?? this.enclosing,
      qualifier: definition.qualifier,
      doc: definition.doc,
    });
    this.ranges?.set(draft.key, { span, head });
    return draft;
  }

  symbolOf(declaration: Declaration | undefined): Draft | undefined {
    return declaration && this.#drafts.get(declaration);
  }

  declare(node: Node, form: Form, definition: Definition): Declaration {
    const { name = "", kind, scope = this.scope } = definition;
    const declaration = new Declaration(name, form, definition.space ?? SPACES[form]);
    declaration.flags = definition.flags ?? 0;
    declaration.visibility = definition.visibility ?? "public";
    declaration.line = this.lines.lineAt(node.start);
    // Its first line alone may be under a condition, as an attribute for one compiler is.
    const build =
      this.buildAt(declaration.line) &&
      Math.min(this.buildAt(declaration.line), this.buildAt(this.lines.lastLine(node.start, node.end)));
    if (build) declaration.flags |= build === Build.foreign ? Flag.foreign : Flag.optionalBuild;
    declaration.type = definition.type;
    declaration.value = definition.value;
    if (definition.annotations) this.annotate(declaration, definition.annotations);
    if (kind && name) this.#attach(declaration, this.symbol(node, name, kind, definition));
    if (!name) return declaration;

    const isMember = scope?.kind === "class" && form !== "typeParameter";
    declaration.container = definition.container ?? (isMember ? scope.declaration : undefined);
    if (definition.exported ?? (scope === this.fileScope && !declaration.container)) declaration.flags |= Flag.exported;
    if (declaration.container || declaration.is(Flag.exported) || form === "extension") {
      this.code.declarations.push(declaration);
    }
    if (!definition.container && (!isMember || scope.lexical || this.#syntax.members === "body")) {
      const { from = 0, certainUntil = Infinity } = definition;
      scope?.bind({ declaration, from, to: Infinity, certainUntil });
    }
    return declaration;
  }

  variable(node: Node, definition: Definition): Declaration {
    return this.declare(node, "variable", definition);
  }

  /** Declares a function, and runs `body` in its scope. */
  function(node: Node, definition: Definition, body: (declaration: Declaration, frame: Frame) => void): Declaration {
    const declaration = this.declare(node, "function", definition);
    const call = this.#argumentOf;
    const given = call && !definition.name ? this.inlineName?.(call, this.code, this.#around) : undefined;
    if (given) this.#attach(declaration, this.symbol(node, given, "function", definition));
    this.#argumentOf = undefined;
    const { scope, frame: outer, enclosing } = this;
    const frame: Frame = { declaration, returns: [], yielded: [], expected: undefined };
    this.scope = new Scope("function", scope, declaration);
    this.frame = frame;
    this.enclosing = this.#drafts.get(declaration) ?? enclosing;
    body(declaration, frame);
    if (frame.returns.length > 0 && (!declaration.type || STRING_TYPE.test(declaration.type.name)))
      declaration.value = union(frame.returns);
    else for (const value of frame.returns) this.flow(local(declaration), value);
    this.scope = scope;
    this.frame = outer;
    this.enclosing = enclosing;
    this.#argumentOf = call;
    return declaration;
  }

  /** Gives a declaration its symbol. An anonymous one still binds no name. */
  #attach(declaration: Declaration, symbol: Draft): void {
    declaration.key = symbol.key;
    this.#drafts.set(declaration, symbol);
  }

  /**
   * Declares a type with members. `head` reads its type parameters and bases, and `body` its members.
   * An `extension` adds members to the type in its definition's `type`, whose simple name is its `name`.
   */
  class(
    node: Node,
    definition: Definition & { extension?: boolean },
    head: ((declaration: Declaration) => void) | undefined,
    body: (declaration: Declaration) => void,
  ): Declaration {
    const declaration = definition.extension
      ? this.declare(node, "extension", { ...definition, scope: null })
      : this.declare(node, "class", definition);
    this.inside(this.#drafts.get(declaration), () =>
      this.block(() => {
        head?.(declaration);
        this.within(new Scope("class", this.scope, declaration), () => body(declaration));
      }),
    );
    return declaration;
  }

  /** Adds the next parameter of the function being visited. */
  parameter(node: Node, definition: Definition): Declaration {
    const parameter = this.variable(node, definition);
    const owner = this.frame?.declaration;
    if (owner) owner.parameters = [...owner.parameters, parameter];
    return parameter;
  }

  typeParameter(owner: Declaration, name: Node): Declaration {
    const parameter = this.declare(name, "typeParameter", { name: name.text });
    owner.generics = [...owner.generics, parameter];
    return parameter;
  }

  /** Records a base type, which has just been visited. */
  extend(type: Declaration, base: Expr): void {
    if (base === UNKNOWN) {
      type.flags |= Flag.incomplete;
      return;
    }
    type.bases = [...type.bases, base];
    this.mark(base, "extends");
  }

  /** Records decorators, annotations or attributes, which have just been visited. */
  annotate(declaration: Declaration, annotations: Expr[]): void {
    if (annotations.length > 0)
      declaration.annotations = [...declaration.annotations, ...annotations.filter((item) => item !== UNKNOWN)];
  }

  /** Records that `target`, which has just been visited, is given a new value. */
  assigned(target: Expr): Expr {
    this.#reassignments.noteAssignment(target);
    return target;
  }

  /** Notes a value that is not its holder's first, or that a declared type hides; see `Code.flows`. */
  flow(target: Expr, value: Expr): void {
    const { op } = value;
    if (op !== "call" && op !== "new" && op !== "name" && op !== "member") return;
    this.code.flows ??= [];
    this.code.flows.push(target, value);
  }

  /** Records that the function being visited yields, and what. */
  yields(item: Expr = UNKNOWN): void {
    this.frame?.yielded.push(item);
    if (this.frame) this.frame.declaration.flags |= Flag.generator;
  }

  /** Records that a method may override an inherited one. */
  mayOverride(method: Declaration, at: Range): void {
    const { container } = method;
    if (!container || !method.key || (container.form === "class" && container.bases.length === 0)) return;
    this.site(local(method), at, "overrides");
  }

  /** Visits a returned expression. */
  returns(node: Node | undefined): void {
    const value = this.visit(node, this.frame?.expected);
    this.frame?.returns.push(value);
  }

  /** Over `range`, the variable `name` has passed `test`: a type, or a call of a guard. */
  narrow(name: Node, test: Expr, range: Range): void {
    const declaration = new Declaration(name.text, "alias", Space.variable);
    declaration.type = compound("narrow", this.lookup(name.text, name.start, Space.value), [test]);
    this.scope.bind({ declaration, from: range.start, to: range.end, certainUntil: range.end });
  }

  // Uses

  /** What a name means at an offset, without recording a use. */
  lookup(name: string, position: number, space: number = Space.value): Expr {
    const expr = new Expr("name", undefined, name, space);
    this.#names.push({ expr, scope: this.scope, position });
    return expr;
  }

  name(node: Node, space: number = Space.value): Expr {
    return this.site(this.lookup(node.text, node.start, space), node);
  }

  member(of: Expr, name: Node | undefined, space: number = Space.value): Expr {
    return name ? this.site(new Expr("member", of, name.text, space), name) : UNKNOWN;
  }

  /** Records a call of `callee`, which has just been visited, and visits the arguments. */
  call(callee: Expr, args: readonly Node[] | undefined, op: "call" | "new" = "call", expected?: Expr): Expr {
    const call = new Expr(op, callee);
    this.#reassignments.noteCall(callee);
    const { sites } = this.code;
    const postponed = callee.op === "unknown" ? this.#postponed.get(callee) : undefined;
    if (postponed) postponed.call = call;
    else if (callee.op === "index" || callee.op === "typeof") {
      // What is called has no name of its own, as in `table[key]()`, so the call stands beside the last name.
      if (sites.length > 0) sites.push({ ...sites.at(-1)!, expr: call, role: "call" });
    } else if (callee.op === "module" && args?.length) this.site(call, args[0]!, "call");
    else {
      const site = this.mark(callee, "call");
      if (site) site.expr = call;
    }
    return this.visitArguments(call, args, expected);
  }

  /** Gives a call its arguments, each of which is told what the callee expects of it. */
  visitArguments(call: Expr, args: readonly Node[] | undefined, expected?: Expr): Expr {
    // A declared type that the result must have can decide the callee's type arguments.
    const context = expected?.op === "instance" ? [expected] : undefined;
    const outer = this.#argumentOf;
    if (args?.length) call.args = [];
    for (const arg of args ?? []) {
      const wanted = new Expr("argument", call, "", call.args.length);
      if (context) wanted.args = context;
      this.#argumentOf = call;
      this.#around = outer;
      call.args.push(this.visit(arg, wanted));
    }
    this.#argumentOf = outer;
    return call;
  }

  site(expr: Expr, at: Range, role: Role = "use"): Expr {
    const owner = this.enclosing?.owner?.key ?? 0;
    this.code.sites.push({
      expr,
      line: this.lines.lineAt(at.start),
      role,
      owner,
      within: this.frame?.declaration,
      parsed: at,
    });
    return expr;
  }

  /** Gives a role to the use of `expr`, which has just been visited. */
  mark(expr: Expr, role: Role): Site | undefined {
    const named = expr.op === "apply" ? expr.of : expr;
    if (named?.op === "call" || named?.op === "new") return undefined;
    const { sites } = this.code;
    // Only type arguments can have been recorded since.
    for (let i = sites.length - 1, stop = Math.max(0, i - 64); i >= stop; i--) {
      const site = sites[i]!;
      if (site.expr !== named) continue;
      site.role = role;
      return site;
    }
    return undefined;
  }

  // Modules

  /** Records an import, and returns what it gives. Without a place it is only implied, and makes no edge. */
  import(at: Range | undefined, module: string, details: Partial<Pick<Import, "name" | "style">> = {}): Expr {
    const { name = "", style = "" } = details;
    this.code.imports.push({ module, name, style, line: at ? this.lines.lineAt(at.start) : 0 });
    return new Expr("module", undefined, "", this.code.imports.length - 1);
  }

  /** Binds a name to something imported, and records that as a use of it. */
  alias(node: Node, target: Expr, definition: Definition): Declaration {
    this.site(target, node, "import");
    return this.declare(node, "alias", { ...definition, type: target });
  }

  /** Makes a statement part of the file's header, unless it is inside a definition. */
  header({ start, end }: Range): void {
    if (!this.frame && !this.enclosing?.owner)
      this.#header.push([this.lines.lineAt(start), this.lines.lastLine(start, end)]);
  }

  /** The comments before any code are the module's doc. */
  #leadingComments(): void {
    const codeStart = this.#tree.root.first?.start ?? Infinity;
    for (const comment of this.#tree.comments) {
      if (comment.start >= codeStart) break;
      this.header(comment);
    }
  }
}
