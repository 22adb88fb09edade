/**
 * Packs a file's `Code` into bytes.
 *
 * Only what a site or another file can reach is kept, and equal names and member accesses are stored once, so the
 * graph also resolves them once. What other files can reach comes first: reading that alone skips most of the bytes.
 *
 * @module
 */
import { ByteWriter } from "../base/bytes.ts";
import {
  type Code,
  type Conversion,
  type Declaration,
  type Expr,
  FORMS,
  OPS,
  ROLE_FOLLOWS,
  ROLES,
  type Site,
  UNKNOWN,
  VISIBILITIES,
} from "./facts.ts";

/** A record starts with one of these, or with `Tag.expr` plus an expression's operation. */
export const Tag = { end: 0, declaration: 1, expr: 2 } as const;
/** Which optional parts an expression's record has. */
export const Has = { of: 1, name: 2, index: 4, args: 8, declarations: 16 } as const;

const OP_NUMBERS = new Map(OPS.map((op, number) => [op, number]));

/**
 * What has been packed carries its id plus the `base` of its file, since a map from objects was a third of the cost.
 * Bases only grow, so an expression that rules share between files is packed anew in each.
 */
let nextBase = 1;

export function packCode(code: Code): Uint8Array {
  const packer = new Packer(code.isKeptWhole ?? false);
  const lists = [packer.declarations(code.declarations), packer.exprs(code.opened), packer.exprs(code.reexported)];
  lists.push(packer.exprs((code.isKeptWhole && code.flows) || []));
  packer.flush();
  for (const ids of lists) packer.list(ids);
  packer.sites(keptSites(code));
  if (code.conversions) packer.conversions(code.conversions);
  return packer.finish([code.package, code.condition, Number(code.isIncomplete ?? 0), code.imports.map(Object.values)]);
}

/** The sites that are packed, in their order. */
export function keptSites({ sites }: Code): Site[] {
  return sites.filter(mayLeadAnywhere);
}

const NO_IDS: readonly number[] = [];

class Packer {
  readonly #base = ++nextBase;
  readonly #out = new ByteWriter();
  readonly #strings = new Map<string, number>([["", 0]]);
  readonly #shared = new Map<number, number>();
  readonly #pending: Declaration[] = [];
  #exprCount = 1;
  #declarationCount = 0;
  readonly #keepsWhole: boolean;

  constructor(keepsWhole: boolean) {
    this.#keepsWhole = keepsWhole;
  }

  exprs(items: Expr[], keepsOpaque: boolean = this.#keepsWhole): readonly number[] {
    if (items.length === 0) return NO_IDS;
    const ids: number[] = [];
    for (let i = 0; i < items.length; i++) ids.push(this.#expr(items[i]!, keepsOpaque));
    return ids;
  }

  declarations(items: Declaration[]): readonly number[] {
    if (items.length === 0) return NO_IDS;
    const ids: number[] = [];
    for (let i = 0; i < items.length; i++) ids.push(this.#declaration(items[i]!));
    return ids;
  }

  list(ids: readonly number[]): void {
    this.#out.number(ids.length);
    for (let i = 0; i < ids.length; i++) this.#out.number(ids[i]!);
  }

  /** Writes the declarations that have been referred to, and ends a run of records. */
  flush(): void {
    const out = this.#out;
    for (let item = this.#pending.pop(); item; item = this.#pending.pop()) {
      const type = item.type ? this.#expr(item.type) + 1 : 0;
      const value = item.value ? this.#expr(item.value) + 1 : 0;
      const bases = this.exprs(item.bases);
      const annotations = this.exprs(item.annotations);
      out.number(Tag.declaration);
      out.number(item.serial - this.#base);
      out.number(this.#string(item.name));
      out.number((VISIBILITIES.indexOf(item.visibility) * 8 + FORMS.indexOf(item.form)) * 8 + item.space);
      out.number(item.flags);
      out.number(item.line);
      out.number(item.key);
      out.number(item.container ? this.#declaration(item.container) + 1 : 0);
      out.number(type);
      out.number(value);
      this.list(bases);
      this.list(annotations);
      this.list(this.declarations(item.parameters));
      this.list(this.declarations(item.generics));
    }
    out.number(Tag.end);
  }

  sites(sites: Site[]): void {
    const out = this.#out;
    for (let i = 0; i < sites.length; i++) this.#expr(sites[i]!.expr);
    const functions = this.#keepsWhole
      ? sites.map(({ within }) => (within ? this.#declaration(within) + 1 : 0))
      : NO_IDS;
    this.flush();
    this.list(functions);
    out.number(sites.length);
    for (let i = 0, previous = 0, lastId = 0, lastLine = 0; i < sites.length; i++) {
      const { expr, line, role, owner, build } = sites[i]!;
      const id = this.#expr(expr);
      out.number(unsigned(id - lastId));
      const slot = build ? ROLE_FOLLOWS : ROLES.indexOf(role);
      out.number(unsigned(line - lastLine) * 16 + slot * 2 + (owner === previous ? 0 : 1));
      if (build) out.number(build * 8 + ROLES.indexOf(role));
      if (owner !== previous) out.number(owner);
      previous = owner;
      lastId = id;
      lastLine = line;
    }
  }

  conversions(conversions: Conversion[]): void {
    const numbers: number[] = [];
    for (const { given, wanted, line } of conversions) {
      const from = this.#expr(given);
      const to = from && this.#expr(wanted);
      if (to) numbers.push(from, to, line);
    }
    this.flush();
    this.list(numbers);
  }

  /** The offset at which the numbers start, a header of JSON, and the numbers. */
  finish(facts: unknown[]): Uint8Array {
    const header = Buffer.from(JSON.stringify([...facts, [...this.#strings.keys()]]));
    const bytes = new Uint8Array(4 + header.length + this.#out.length);
    new DataView(bytes.buffer).setUint32(0, 4 + header.length, true);
    bytes.set(header, 4);
    bytes.set(this.#out.take(), 4 + header.length);
    return bytes;
  }

  #string(text: string): number {
    if (text === "") return 0;
    let id = this.#strings.get(text);
    if (id === undefined) {
      id = this.#strings.size;
      this.#strings.set(text, id);
    }
    return id;
  }

  #declaration(item: Declaration): number {
    if (item.serial < this.#base) {
      item.serial = this.#base + this.#declarationCount++;
      nextBase++;
      this.#pending.push(item);
    }
    return item.serial - this.#base;
  }

  /** A text keeps even the opaque variables in its holes, since a call may fill them. */
  #expr(item: Expr, keepsOpaque: boolean = this.#keepsWhole): number {
    if (item.serial >= this.#base) return item.serial - this.#base;
    if (item === UNKNOWN || (item.op === "local" && !keepsOpaque && areOpaque(item.declarations))) return 0;
    const index = item.operand;
    const op = OP_NUMBERS.get(item.op)!;
    const of = item.of ? this.#expr(item.of, keepsOpaque) : 0;
    const name = item.op === "local" ? 0 : this.#string(item.name);
    const args = this.exprs(item.args, keepsOpaque || item.op === "text");
    const ids = this.declarations(item.declarations);
    // Exact, since each part is far below the room that it is given.
    const isSmall = args.length === 0 && ids.length + (item.of ? 1 : 0) <= 1 && index >= -1 && index < 15;
    const subject = ids.length > 0 ? ids[0]! : of;
    // Two calls that read the same make two routers.
    const isOwn = this.#keepsWhole && (item.op === "call" || item.op === "new" || item.op === "instance");
    const identity =
      isSmall && !isOwn && name < 0x100000 ? ((subject * 0x100000 + name) * 32 + op) * 16 + index + 1 : -1;
    let id = identity < 0 ? undefined : this.#shared.get(identity);
    if (id === undefined) {
      id = this.#exprCount++;
      nextBase++;
      if (identity >= 0) this.#shared.set(identity, id);
      const out = this.#out;
      const parts = (item.of ? Has.of : 0) | (name ? Has.name : 0) | (index ? Has.index : 0);
      out.number(Tag.expr + op);
      out.number(parts | (args.length ? Has.args : 0) | (ids.length ? Has.declarations : 0));
      // Operands were written just before, so their distance is a smaller number than their id. 0 is the unknown.
      if (item.of) out.number(of && id - of);
      if (name) out.number(name);
      if (index) out.number(index + 1);
      if (args.length) out.number(args.length);
      for (let i = 0; i < args.length; i++) out.number(args[i]! && id - args[i]!);
      if (ids.length) this.list(ids);
    }
    item.serial = this.#base + id;
    return id;
  }
}

/** Keeps a small step small, whichever way it goes. */
function unsigned(step: number): number {
  return (step << 1) ^ (step >> 31);
}

/** Variables about which nothing is known. */
function areOpaque(declarations: Declaration[]): boolean {
  for (let i = 0; i < declarations.length; i++) {
    const { form, key, type = UNKNOWN, value = UNKNOWN, annotations } = declarations[i]!;
    if (form !== "variable" || key !== 0 || type !== UNKNOWN || value !== UNKNOWN || annotations.length > 0)
      return false;
  }
  return true;
}

/** A call always may, if only by its name. Reading a local variable, or a member of something unknown, never does. */
function mayLeadAnywhere({ expr, role }: Site): boolean {
  if (role === "call") return true;
  if (expr.op === "local") return expr.declarations.some(({ key, form }) => key !== 0 || form === "alias");
  const { of } = expr;
  return (
    expr !== UNKNOWN &&
    !(expr.op === "member" && (of === UNKNOWN || (of?.op === "local" && areOpaque(of.declarations))))
  );
}
