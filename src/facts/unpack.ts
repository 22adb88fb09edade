/** Reads a file's `Code` from the bytes that `pack.ts` wrote. */
import { ByteReader } from "../base/bytes.ts";
import {
  type Build,
  type Code,
  type Conversion,
  Declaration,
  Expr,
  FORMS,
  type Import,
  OPS,
  ROLE_FOLLOWS,
  ROLES,
  type Site,
  UNKNOWN,
  VISIBILITIES,
} from "./facts.ts";
import { Has, Tag } from "./pack.ts";

type Header = [
  name: string,
  condition: string,
  incomplete: number,
  imports: [string, string, string, number][],
  strings: string[],
];

/** `file` is written into every declaration and expression. */
export function unpackCode(packed: Uint8Array, file: number, withSites: boolean): Code {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  const start = bytes.readUInt32LE(0);
  const header: Header = JSON.parse(bytes.toString("utf8", 4, start));
  const unpacker = new Unpacker(new ByteReader(packed, start), header[4], file);
  unpacker.records();
  const code: Code = {
    package: header[0],
    condition: header[1],
    isIncomplete: header[2] === 1,
    imports: header[3].map((item): Import => ({ module: item[0], name: item[1], style: item[2], line: item[3] })),
    declarations: unpacker.declarations([]),
    opened: unpacker.exprs([]),
    reexported: unpacker.exprs([]),
    flows: unpacker.exprs([]),
    sites: withSites ? unpacker.sites() : [],
  };
  if (!withSites || unpacker.isDone) return code;
  // Linking never asks for them.
  let conversions: Conversion[] | undefined;
  return Object.defineProperty(code, "conversions", { get: () => (conversions ??= unpacker.conversions()) });
}

const signed = (step: number): number => (step >>> 1) ^ -(step & 1);

class Unpacker {
  readonly #in: ByteReader;
  readonly #strings: string[];
  readonly #file: number;
  readonly #exprs: Expr[] = [UNKNOWN];
  readonly #declarations: Declaration[] = [];

  constructor(reader: ByteReader, strings: string[], file: number) {
    this.#in = reader;
    this.#strings = strings;
    this.#file = file;
  }

  records(): void {
    for (let tag = this.#in.number(); tag !== Tag.end; tag = this.#in.number()) {
      if (tag === Tag.declaration) this.#readDeclaration();
      else this.#readExpr(tag - Tag.expr);
    }
  }

  exprs(empty: Expr[]): Expr[] {
    let left = this.#in.number();
    if (left-- === 0) return empty;
    const items = [this.#exprs[this.#in.number()]!];
    for (; left > 0; left--) items.push(this.#exprs[this.#in.number()]!);
    return items;
  }

  declarations(empty: Declaration[]): Declaration[] {
    let left = this.#in.number();
    if (left-- === 0) return empty;
    const items = [this.#declarationAt(this.#in.number())];
    for (; left > 0; left--) items.push(this.#declarationAt(this.#in.number()));
    return items;
  }

  sites(): Site[] {
    this.records();
    const functions = Array.from({ length: this.#in.number() }, () => this.#declarations[this.#in.number() - 1]);
    const sites: Site[] = [];
    for (let left = this.#in.number(), owner = 0, id = 0, line = 0; left > 0; left--) {
      id += signed(this.#in.number());
      const expr = this.#exprs[id]!;
      const place = this.#in.number();
      line += signed(place >>> 4);
      const slot = (place >> 1) & 7;
      const use = slot === ROLE_FOLLOWS ? this.#in.number() : slot;
      if (place & 1) owner = this.#in.number();
      sites.push({ expr, line, role: ROLES[use & 7]!, owner, build: (use >> 3) as Build });
    }
    for (const [at, within] of functions.entries()) sites[at]!.within = within;
    return sites;
  }

  get isDone(): boolean {
    return this.#in.at >= this.#in.bytes.length;
  }

  conversions(): Conversion[] {
    this.records();
    const next = (): Expr => this.#exprs[this.#in.number()]!;
    return Array.from({ length: this.#in.number() / 3 }, () => ({
      given: next(),
      wanted: next(),
      line: this.#in.number(),
    }));
  }

  #declarationAt(id: number): Declaration {
    const declarations = this.#declarations;
    while (declarations.length <= id) declarations.push(new Declaration("", "variable", 0));
    return declarations[id]!;
  }

  #readOperand(): Expr {
    const distance = this.#in.number();
    return distance === 0 ? UNKNOWN : this.#exprs[this.#exprs.length - distance]!;
  }

  #readExpr(op: number): void {
    const reader = this.#in;
    const parts = reader.number();
    const of = parts & Has.of ? this.#readOperand() : undefined;
    const name = parts & Has.name ? this.#strings[reader.number()]! : "";
    const item = new Expr(OPS[op]!, of, name, parts & Has.index ? reader.number() - 1 : 0);
    item.file = this.#file;
    if (parts & Has.args) {
      let left = reader.number();
      item.args = [this.#readOperand()];
      while (--left > 0) item.args.push(this.#readOperand());
    }
    if (parts & Has.declarations) item.declarations = this.declarations(item.declarations);
    this.#exprs.push(item);
  }

  #readDeclaration(): void {
    const reader = this.#in;
    const item = this.#declarationAt(reader.number());
    item.file = this.#file;
    item.name = this.#strings[reader.number()]!;
    const shape = reader.number();
    item.form = FORMS[(shape >> 3) & 7]!;
    item.visibility = VISIBILITIES[shape >> 6]!;
    item.space = shape & 7;
    item.flags = reader.number();
    item.line = reader.number();
    item.key = reader.number();
    const container = reader.number();
    item.container = container ? this.#declarationAt(container - 1) : undefined;
    const type = reader.number();
    item.type = type ? this.#exprs[type - 1] : undefined;
    const value = reader.number();
    item.value = value ? this.#exprs[value - 1] : undefined;
    item.bases = this.exprs(item.bases);
    item.annotations = this.exprs(item.annotations);
    item.parameters = this.declarations(item.parameters);
    item.generics = this.declarations(item.generics);
  }
}
