/** Builders for the expressions that rules return. None of them records a site; `Extractor` does that. */

import { COMPONENT, type Code, Declaration, Expr, Flag, HOLE, LIBRARY_ONLY, type Op, Space, UNKNOWN } from "./facts.ts";

export function compound(op: Op, of: Expr | undefined, args: Expr[]): Expr {
  const expr = new Expr(op, of);
  expr.args = args;
  return expr;
}

function about(op: Op, declaration: Declaration): Expr {
  const expr = new Expr(op);
  expr.declarations = [declaration];
  return expr;
}

function unary(op: Op, of: Expr | undefined, name = "", operand = 0): Expr {
  const subject = of && withoutLiteral(of);
  return !subject || subject === UNKNOWN ? UNKNOWN : new Expr(op, subject, name, operand);
}

export const local = (declaration: Declaration): Expr => about("local", declaration);
export const selfOf = (type: Declaration | undefined): Expr => (type ? about("self", type) : UNKNOWN);
export const superOf = (type: Declaration | undefined): Expr => (type ? about("super", type) : UNKNOWN);
export const instanceOf = (type: Expr | undefined): Expr => unary("instance", type);
export const typeOf = (value: Expr): Expr => unary("typeof", value);
export const awaited = (value: Expr): Expr => unary("await", value);
export const itemOf = (value: Expr, position = -1): Expr => unary("index", value, "", position);
export const memberOf = (of: Expr, name: string, space: number = Space.value): Expr => unary("member", of, name, space);
export const componentOf = (module: Expr): Expr => memberOf(module, COMPONENT, Space.any);
export const named = (name: string, value: Expr): Expr => new Expr("named", value, name);
export const tuple = (items: Expr[]): Expr => compound("tuple", undefined, items);
export const resultOf = (expected: Expr | undefined): Expr => unary("result", expected);
export const parameterOf = (expected: Expr | undefined, index: number): Expr => unary("parameter", expected, "", index);

/** A list of strings or of rows is kept, since a loop over it may add a route for each. */
export function elementOf(value: Expr): Expr {
  const isTable = value.op === "list" && /^(text|list|tuple)$/.test(value.args[0]?.op ?? "");
  return isTable ? new Expr("element", value) : unary("element", value);
}

/** `map[key]`. */
export function entryAt(map: Expr, key: string): Expr {
  const item = itemOf(map);
  if (item !== UNKNOWN) item.args = [plainText(UNKNOWN, key)];
  return item;
}

/** A call that the source implies but does not spell, such as `__enter__()`. */
export function invoke(callee: Expr, args: Expr[] = []): Expr {
  return callee === UNKNOWN ? UNKNOWN : compound("call", callee, args);
}

export function applied(type: Expr, args: Expr[]): Expr {
  return type === UNKNOWN || args.length === 0 ? type : compound("apply", type, args);
}

/** An expression without its type arguments. */
export function unapplied(expr: Expr): Expr {
  return expr.op === "apply" ? expr.of! : expr;
}

/** A type of the language's library, which no name in the file can shadow. */
export function builtin(name: string, ...args: Expr[]): Expr {
  return applied(new Expr("name", undefined, name, Space.type | LIBRARY_ONLY), args);
}

/** No path, key or name is longer, or is a sentence. Other strings would only make the index larger. */
export const MAX_TEXT = 200;
/** A path's query may hold a sentence. */
const PROSE = /^(?!\/\S*\?).*?\w [^ ]+ \w/;

/** A string of the given type. `parts` are its pieces of text and, between them, the values that it takes in. */
export function text(type: Expr, parts: (string | Expr)[]): Expr {
  let written = "";
  const holes: Expr[] = [];
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i]!;
    if (typeof part === "string") {
      if (part.includes(HOLE)) return withoutLiteral(type);
      written += part;
    } else if (part.op === "text" && part.operand === 0) {
      written += part.name;
      holes.push(...part.args);
    } else {
      written += HOLE;
      holes.push(part);
    }
  }
  const plain = withoutLiteral(type);
  const expr = keptText(plain, written);
  if (expr !== plain && holes.length > 0) expr.args = holes;
  return expr;
}

/** The same for one piece of text, as most strings are. */
export function plainText(type: Expr, written: string): Expr {
  return written.includes(HOLE) ? type : keptText(type, written);
}

function keptText(type: Expr, written: string): Expr {
  if (written.length > MAX_TEXT || written.includes("\n")) return type;
  return written.includes(" ") && PROSE.test(written) ? type : new Expr("text", type, written);
}

/** `left + right`, which may join strings or lists. */
export function joined(type: Expr, left: Expr, right: Expr): Expr {
  if (left.op === "list" || right.op === "list") return list(derived(type), [spread(left), spread(right)]);
  const mayBeText = left.op === "text" || right.op === "text" || (tells(left) && tells(right));
  const result = mayBeText ? text(type, [left, right]) : type;
  return result.op === "text" && mayBeText ? result : derived(type);
}

/** How a format marks its holes: `%s`, or `{}`. */
export const FORMATS = ["percent", "braces"] as const;

/** What a call such as `sprintf` gives. `args` are the format, which may be a constant, and then its values. */
export function formatted(type: Expr, style: (typeof FORMATS)[number], args: Expr[]): Expr {
  if (!args[0] || !tells(args[0])) return type;
  const expr = new Expr("text", withoutLiteral(type), "", FORMATS.indexOf(style) + 1);
  expr.args = args;
  return expr;
}

export const truth = (type: Expr, isTrue: boolean): Expr => new Expr("truth", type, "", isTrue ? 1 : 0);

const MAX_ITEMS = 300;
/** Up to this many, items are kept whatever they are, so that a rule can tell which options are not given. */
const FEW_ITEMS = 8;

/** A list or a map of the given type. A table of data is left out, as is a long run of numbers or sentences. */
export function list(type: Expr, items: Expr[]): Expr {
  const isKept =
    items.length <= FEW_ITEMS || (items.length <= MAX_ITEMS && items.some((item) => tells(item) && !isRow(item)));
  return isKept ? compound("list", withoutLiteral(type), items) : withoutLiteral(type);
}

/** Whether a value is more than a number, a sentence or something unknown. */
function tells({ op, of }: Expr): boolean {
  if (op === "named") return tells(of!);
  return op !== "unknown" && !(op === "instance" && of!.op === "name" && (of!.space & LIBRARY_ONLY) !== 0);
}

/** A list or a map that names nothing. */
function isRow(item: Expr): boolean {
  const value = item.op === "named" ? item.of! : item;
  const row = value.op === "tuple" ? value : literalIn(value);
  const isData = (cell: Expr): boolean => !tells(cell) || isLiteral(cell.op === "named" ? cell.of! : cell);
  return (row?.op === "list" || row?.op === "tuple") && row.args.every(isData);
}

/** A map's entry. */
export function entry(key: Expr, value: Expr): Expr {
  const isPlain = key.op === "text" && key.args.length === 0;
  const expr = named(isPlain ? key.name : "", value);
  if (!isPlain) expr.args = [key];
  return expr;
}

/** The entry that a call of `method` makes, as in `key to value`. Anything else may stand for any entry. */
export function pairOf({ op, of, args }: Expr, method: string): Expr {
  return op === "call" && of!.name === method && of!.of && args[0] ? entry(of!.of, args[0]) : spread(UNKNOWN, true);
}

export function isLiteral({ op }: Expr): boolean {
  return op === "text" || op === "list" || op === "truth";
}

/** The literal that a value is written as. An object literal is a class, which holds its own. */
export function literalIn(value: Expr): Expr | undefined {
  if (isLiteral(value)) return value;
  return value.op === "local" && value.declarations[0]!.is(Flag.object) ? value.declarations[0]!.value : undefined;
}

/** A value without the literal that it was written as. */
export function withoutLiteral(value: Expr): Expr {
  return isLiteral(value) ? value.of! : value;
}

/** What a cast gives: `type`, with the literal that `value` is written as. */
export function withType(type: Expr, value: Expr): Expr {
  const literal = literalIn(value);
  if (!literal) return type;
  const expr = new Expr(literal.op, type, literal.name, literal.operand);
  expr.args = literal.args;
  return expr;
}

/** Another value of the same type, as a negation or a slice is. */
export function derived(value: Expr): Expr {
  const plain = withoutLiteral(value);
  return plain.op === "instance" ? plain : instanceOf(typeOf(plain));
}

/** An annotation or an attribute, which calls nothing where it is written. */
export function annotation(name: Expr, args: Expr[] | undefined): Expr {
  return args ? invoke(name, args) : name;
}

export const spread = (of: Expr, isNamed = false): Expr => new Expr("spread", of, "", isNamed ? -1 : 0);

/** What is known by a name in a registry, such as a template's filter, and not through scopes and imports. */
export function registered(registry: string, name: string): Expr {
  return new Expr("registered", undefined, `${registry}:${name}`, Space.any);
}

/** Makes `target` what `registered(registry, name)` leads to. */
export function register(code: Code, registry: string, name: string, target: Expr): void {
  const alias = new Declaration(registered(registry, name).name, "alias", Space.any);
  alias.flags = Flag.registered;
  alias.type = target;
  code.declarations.push(alias);
}

export function supplied(framework: string, ...args: Expr[]): Expr {
  const expr = compound("supplied", undefined, args);
  expr.name = framework;
  return expr;
}

const MAX_ALTERNATIVES = 8;

/** A request may go to either of two paths. */
function isPath({ op, name, args }: Expr): boolean {
  return op === "text" ? /^\0?\/./.test(name) : op === "union" && args.every(isPath);
}

/** Whether a text only adds to a variable, as when a base or a query is put on a path that lacks one. */
function extendsName({ op, args }: Expr, other: Expr): boolean {
  return op === "text" && other.op === "name" && args.some((hole) => hole.op === "name" && hole.name === other.name);
}

/** One of several values is no one literal, unless it is the other with something added. */
export function union(alternatives: Expr[]): Expr {
  if (alternatives.length === 1) return alternatives[0]!;
  const [first, second] = alternatives;
  if (alternatives.length === 2 && (extendsName(first!, second!) || extendsName(second!, first!)))
    return first!.op === "text" ? first! : second!;
  if (alternatives.length === 2 && alternatives.every(isPath)) return compound("union", undefined, alternatives);
  const known = alternatives.map(withoutLiteral).filter((expr) => expr !== UNKNOWN);
  return known.length > 1 ? compound("union", undefined, known.slice(0, MAX_ALTERNATIVES)) : (known[0] ?? UNKNOWN);
}

/** The last name that an expression spells, which can be told before any file is linked. */
export function spelledName(expr: Expr | undefined): string {
  if (!expr) return "";
  if (/^(apply|instance|call|new)$/.test(expr.op)) return spelledName(expr.of);
  return expr.op === "local" ? expr.declarations[0]!.name : expr.name;
}
