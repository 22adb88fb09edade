/**
 * Packs a file's `Code` into bytes, and back.
 *
 * Only what a site or another file can reach is kept, and equal names and member accesses are stored once, so the
 * graph also resolves them once. What other files can reach comes first: reading that alone skips most of the bytes.
 *
 * @module
 */
import { type Code, Declaration, Expr, FORMS, type Import, OPS, ROLES, type Site, UNKNOWN } from "./facts.ts";

/** A record starts with one of these, or with `Tag.expr` plus an expression's operation. */
const Tag = { end: 0, declaration: 1, expr: 2 } as const;
/** Which optional parts an expression's record has. */
const Has = { of: 1, name: 2, index: 4, args: 8, declarations: 16 } as const;

export function packCode(code: Code): Uint8Array {
  const out: number[] = [];
  const strings = new Map<string, number>([["", 0]]);
  const exprs = new Map<Expr, number>([[UNKNOWN, 0]]);
  const shared = new Map<number, number>();
  const declarations = new Map<Declaration, number>();
  const pending: Declaration[] = [];
  let exprCount = 1;

  function string(text: string): number {
    let id = strings.get(text);
    if (id === undefined) {
      id = strings.size;
      strings.set(text, id);
    }
    return id;
  }

  function declaration(item: Declaration): number {
    let id = declarations.get(item);
    if (id === undefined) {
      id = declarations.size;
      declarations.set(item, id);
      pending.push(item);
    }
    return id;
  }

  function expr(item: Expr): number {
    let id = exprs.get(item);
    if (id !== undefined) return id;
    if (item.op === "local" && item.declarations.every(isOpaque)) return 0;
    const op = OPS.indexOf(item.op);
    const of = item.of ? expr(item.of) : 0;
    const name = item.op === "local" ? 0 : string(item.name);
    const args = item.args.map(expr);
    const ids = item.declarations.map(declaration);
    // Exact, since each part is far below the room that it is given.
    const isSmall = args.length === 0 && ids.length + (item.of ? 1 : 0) <= 1 && item.index >= -1 && item.index < 15;
    const identity =
      isSmall && name < 2 ** 20 ? (((ids[0] ?? of) * 2 ** 20 + name) * 32 + op) * 16 + item.index + 1 : -1;
    id = shared.get(identity);
    if (id === undefined) {
      id = exprCount++;
      if (identity >= 0) shared.set(identity, id);
      const parts = (item.of ? Has.of : 0) | (name ? Has.name : 0) | (item.index ? Has.index : 0);
      out.push(Tag.expr + op, parts | (args.length ? Has.args : 0) | (ids.length ? Has.declarations : 0));
      if (item.of) out.push(id - of);
      if (name) out.push(name);
      if (item.index) out.push(item.index + 1);
      if (args.length) list(args);
      if (ids.length) list(ids);
    }
    exprs.set(item, id);
    return id;
  }

  function list(ids: number[]): void {
    out.push(ids.length);
    for (const id of ids) out.push(id);
  }

  function flush(): void {
    for (let item = pending.pop(); item; item = pending.pop()) {
      const type = item.type ? expr(item.type) + 1 : 0;
      const value = item.value ? expr(item.value) + 1 : 0;
      const bases = item.bases.map(expr);
      const container = item.container ? declaration(item.container) + 1 : 0;
      out.push(Tag.declaration, declaration(item), string(item.name), FORMS.indexOf(item.form) * 8 + item.space);
      out.push(item.flags, item.key, container, type, value);
      list(bases);
      list(item.parameters.map(declaration));
      list(item.generics.map(declaration));
    }
    out.push(Tag.end);
  }

  const lists = [code.declarations.map(declaration), code.opened.map(expr), code.reexported.map(expr)];
  flush();
  lists.forEach(list);

  const sites = code.sites.filter(mayLeadAnywhere);
  const siteExprs = sites.map((site) => expr(site.expr));
  flush();
  out.push(sites.length);
  let owner = 0;
  sites.forEach((site, i) => {
    out.push(siteExprs[i]!, site.line * 16 + ROLES.indexOf(site.role) * 2 + Number(site.owner !== owner));
    if (site.owner !== owner) out.push(site.owner);
    owner = site.owner;
  });

  return toBytes(
    JSON.stringify([code.package, code.condition, code.imports.map(Object.values), [...strings.keys()]]),
    out,
  );
}

/** A variable about which nothing is known. */
function isOpaque({ form, key, type, value }: Declaration): boolean {
  return form === "variable" && !key && (type ?? UNKNOWN) === UNKNOWN && (value ?? UNKNOWN) === UNKNOWN;
}

/** A call always may, if only by its name. Reading a local variable, or a member of something unknown, never does. */
function mayLeadAnywhere({ expr, role }: Site): boolean {
  if (role === "call") return true;
  if (expr.op === "local") return expr.declarations.some(({ key, form }) => key !== 0 || form === "alias");
  const { of } = expr;
  return (
    expr !== UNKNOWN &&
    !(expr.op === "member" && (of === UNKNOWN || (of?.op === "local" && of.declarations.every(isOpaque))))
  );
}

function toBytes(header: string, numbers: number[]): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(4 + header.length * 3 + numbers.length * 5);
  let at = 4 + bytes.write(header, 4);
  bytes.writeUInt32LE(at);
  for (let number of numbers) {
    for (; number >= 0x80; number >>>= 7) bytes[at++] = (number & 0x7f) | 0x80;
    bytes[at++] = number;
  }
  return new Uint8Array(bytes.subarray(0, at));
}

/** `file` is written into every declaration and expression. */
export function unpackCode(packed: Uint8Array, file: number, withSites: boolean): Code {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.length);
  let at = bytes.readUInt32LE(0);
  const header: [string, string, [string, string, string, number][], string[]] = JSON.parse(
    bytes.toString("utf8", 4, at),
  );
  const [name, condition, written, strings] = header;
  const exprs: Expr[] = [UNKNOWN];
  const declarations: Declaration[] = [];

  function number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[at++] ?? 0;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  function declarationAt(id: number): Declaration {
    while (declarations.length <= id) declarations.push(new Declaration("", "variable", 0));
    return declarations[id]!;
  }

  const expr = (): Expr => exprs[number()]!;
  const declaration = (): Declaration => declarationAt(number());

  function list<T>(read: () => T, empty: T[] = []): T[] {
    const length = number();
    if (length === 0) return empty;
    const items: T[] = [];
    while (items.length < length) items.push(read());
    return items;
  }

  function records(): void {
    for (let tag = number(); tag !== Tag.end; tag = number()) {
      if (tag === Tag.declaration) readDeclaration(declaration());
      else {
        const parts = number();
        const of = parts & Has.of ? exprs[exprs.length - number()] : undefined;
        const item = new Expr(
          OPS[tag - Tag.expr]!,
          of,
          parts & Has.name ? strings[number()] : "",
          parts & Has.index ? number() - 1 : 0,
        );
        item.file = file;
        if (parts & Has.args) item.args = list(expr);
        if (parts & Has.declarations) item.declarations = list(declaration);
        exprs.push(item);
      }
    }
  }

  function readDeclaration(item: Declaration): void {
    item.file = file;
    item.name = strings[number()]!;
    const shape = number();
    item.form = FORMS[shape >> 3]!;
    item.space = shape & 7;
    item.flags = number();
    item.key = number();
    const container = number();
    item.container = container ? declarationAt(container - 1) : undefined;
    const type = number();
    item.type = type ? exprs[type - 1] : undefined;
    const value = number();
    item.value = value ? exprs[value - 1] : undefined;
    item.bases = list(expr, item.bases);
    item.parameters = list(declaration, item.parameters);
    item.generics = list(declaration, item.generics);
  }

  records();
  const imports = written.map(([module, name, style, line]): Import => ({ module, name, style, line }));
  const code: Code = {
    package: name,
    condition,
    imports,
    declarations: list(declaration),
    opened: list(expr),
    reexported: list(expr),
    sites: [],
  };
  if (!withSites) return code;

  records();
  let owner = 0;
  code.sites = list((): Site => {
    const used = expr();
    const place = number();
    if (place & 1) owner = number();
    return { expr: used, line: place >>> 4, role: ROLES[(place >> 1) & 7]!, owner };
  });
  return code;
}
