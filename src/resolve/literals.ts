/** Folds strings, lists, maps and truth values through the constants, templates and functions that build them. */
import { FORMATS, isLiteral } from "../facts/expr.ts";
import { type Declaration, type Expr, Flag, HOLE, type Op, UNKNOWN } from "../facts/facts.ts";
import { type Bindings, bindArguments, bindReceiver, bound } from "./bindings.ts";
import { ancestry } from "./members.ts";
import type { Resolver } from "./resolver.ts";

/** Constants that each repeat the one before would double in length at every step. */
const MAX_FOLDED = 2000;

type Fallback = (part: Expr) => string | undefined;

/** Undefined if none of it is known to be text. `otherwise` may give the text of a part that is not. */
export function textOf(r: Resolver, expr: Expr | undefined, otherwise?: Fallback): string | undefined {
  const literal = literalBehind(r, expr);
  if (literal?.op !== "text") return expr && otherwise && r.nested(undefined, () => otherwise(expr));
  const { name, args, operand } = literal;
  if (args.length === 0) return name;
  const folded = r.guarded(literal, undefined, () =>
    operand === 0
      ? name.split(HOLE).reduce((text, part, i) => text + (textOf(r, args[i - 1], otherwise) ?? HOLE) + part)
      : filledIn(r, literal, otherwise),
  );
  return folded?.replaceAll(HOLE, "") && folded.length <= MAX_FOLDED ? folded : undefined;
}

/** Only a value that is put in unchanged, with no width or conversion, is `plain`. */
const PLACEHOLDERS = {
  percent:
    /%%|%(?:[([{<](?<key>\w+)[)\]}>]|(?<number>\d+)\$)?(?:(?<plain>[sv@]|(?<=\}))|[-+#\d.*]*(?:l{1,2}(?=[diu]))?[a-zA-Z])/g,
  braces: /\{\{|\}\}|\{(?<key>\w*)(?:(?<plain>\})|[^{}]*\})/g,
};

function filledIn(r: Resolver, { operand, args: [format, ...values] }: Expr, otherwise?: Fallback): string | undefined {
  const style = FORMATS[operand - 1]!;
  const spread = values.findIndex(({ op }) => op === "spread");
  const placed = spread < 0 ? values : values.slice(0, spread);
  let next = 0;
  return textOf(r, format)?.replace(PLACEHOLDERS[style], (written, ...rest) => {
    if (/^(%%|\{\{|\}\})$/.test(written)) return written[0]!;
    const { number, key = number, plain } = rest.at(-1) as Record<string, string | undefined>;
    const position = key ? Number(key) - (style === "percent" ? 1 : 0) : next++;
    const value = Number.isNaN(position) ? entryOf(r, values, key!) : placed[position];
    return (plain === undefined ? undefined : textOf(r, value, otherwise)) ?? HOLE;
  });
}

export function truthOf(r: Resolver, expr: Expr | undefined): boolean | undefined {
  const literal = literalBehind(r, expr);
  return literal?.op === "truth" ? literal.operand === 1 : undefined;
}

/** A spread gives way to its own items, where those are known. */
export function itemsOf(r: Resolver, expr: Expr | undefined): Expr[] | undefined {
  const literal = literalBehind(r, expr);
  if (literal?.op !== "list" && literal?.op !== "tuple") return undefined;
  const items = r.guarded(literal, undefined, () =>
    literal.args.flatMap((item) => (item.op === "spread" && itemsOf(r, item.of)) || item),
  );
  return items && items.length <= MAX_FOLDED ? items : undefined;
}

/** Undefined if there is no such entry, and `UNKNOWN` if that cannot be told. */
export function entryOf(r: Resolver, holder: Expr | Expr[] | undefined, key: string): Expr | undefined {
  if (!holder) return undefined;
  // No spread can replace an argument that is named.
  if (Array.isArray(holder))
    return holder.find(({ op, name }) => op === "named" && name === key)?.of ?? lastEntry(r, holder, key);
  const literal = literalBehind(r, holder);
  return literal?.op === "list" ? r.guarded(literal, UNKNOWN, () => lastEntry(r, literal.args, key)) : UNKNOWN;
}

function lastEntry(r: Resolver, items: Expr[], key: string): Expr | undefined {
  for (const { op, of, name, args, position } of items.toReversed()) {
    if (op === "named") {
      const written = args.length > 0 ? textOf(r, args[0]) : name;
      if (written === key) return of;
      if (written === undefined || written.includes(HOLE)) return UNKNOWN;
    } else if (op === "spread" && position < 0) {
      const found = entryOf(r, of, key);
      if (found) return found;
    }
  }
  return undefined;
}

/** The members through which an enum's case gives the string that it stands for. */
const RAW_VALUE = /^(value|rawValue)$/;

/** What may have a literal behind it. */
const MAY_HOLD = new Set<Op>([
  "named",
  "narrow",
  "call",
  "union",
  "member",
  "index",
  "local",
  "name",
  "implicit",
  "module",
]);

function literalBehind(r: Resolver, expr: Expr | undefined): Expr | undefined {
  if (!expr || isLiteral(expr) || expr.op === "tuple") return expr;
  if (!MAY_HOLD.has(expr.op)) return undefined;
  return r.folded(expr, () => {
    const { op, of, name, args } = expr;
    if (op === "named" || op === "narrow") return literalBehind(r, of);
    if (op === "call") {
      const callee = functionOf(r, of!);
      return callee?.value && literalBehind(r, inCall(r, expr, callee, callee.value));
    }
    if (op === "union") return isProperty(expr) ? literalBehind(r, args[0]) : undefined;
    const holder = op === "member" || op === "index" ? literalBehind(r, of) : undefined;
    if (holder?.op === "text" && RAW_VALUE.test(name)) return holder;
    if (holder?.op === "list" || op === "index") return literalBehind(r, entryAt(r, expr, holder));
    const [alias, other] = expr.declarations;
    if (op === "local" && alias!.form === "alias" && !other) return literalBehind(r, alias!.type);
    return literalBehind(r, heldValue(r, expr));
  });
}

/** The one value that a variable, a field or a getter has. */
function heldValue(r: Resolver, expr: Expr): Expr | undefined {
  const declaration = onlyDeclaration(r, expr);
  if (!declaration || (declaration.form === "function" && !declaration.is(Flag.getter))) return undefined;
  // A parameter's default is only one of its values.
  if (declaration.form === "typeParameter" || declaration.is(Flag.optional | Flag.reassigned)) return undefined;
  return declaration.value && bound(declaration.value, receiverBindings(r, expr, declaration));
}

/** The project's one function that an expression stands for. */
export function functionOf(r: Resolver, expr: Expr): Declaration | undefined {
  const value = r.evaluate(expr);
  if (value.kind === "function") return value.overloads.length === 1 ? value.overloads[0] : undefined;
  const held = (expr.op === "index" || expr.op === "member") && entryAt(r, expr, expr.of);
  return held ? r.nested(undefined, () => functionOf(r, held)) : undefined;
}

function entryAt(r: Resolver, { op, name, args }: Expr, holder: Expr | undefined): Expr | undefined {
  const key = op === "index" ? textOf(r, args[0]) : name;
  return key === undefined ? undefined : entryOf(r, holder, key);
}

/** An expression from the body of `callee`, as it stands for one call of it. */
export function inCall(r: Resolver, call: Expr, callee: Declaration, expr: Expr): Expr {
  const bindings = receiverBindings(r, call.of!.op === "apply" ? call.of!.of! : call.of!, callee);
  bindArguments(callee, call.args, bindings);
  return bound(expr, bindings);
}

/** What a member's value may mention: its receiver, and the arguments of the call that made that. */
function receiverBindings(r: Resolver, access: Expr, member: Declaration): Bindings {
  const bindings: Bindings = new Map();
  const receiver = access.op === "member" ? access.of : access.op === "implicit" ? access.args[0] : undefined;
  if (!receiver || !member.container || member.is(Flag.static)) return bindings;
  if (receiver.op !== "super") bindReceiver(member, receiver, bindings);
  const made = originOf(r, receiver);
  const isMade = made.op === "call" || made.op === "new";
  const factory = made.op === "call" ? functionOf(r, made.of!) : undefined;
  if (factory) bindArguments(factory, made.args, bindings);
  else if (!member.container.is(Flag.object)) bindConstructors(r, receiver, isMade ? made.args : undefined, bindings);
  return bindings;
}

/** Each constructor may pass arguments on to the next. */
function bindConstructors(r: Resolver, object: Expr, given: Expr[] | undefined, bindings: Bindings): void {
  const type = r.concrete(r.evaluate(object));
  let args = given;
  for (const { declaration } of type.kind === "instance" ? ancestry(r, type.declaration).types : []) {
    const [own, other] = r
      .unit(declaration)
      .membersOf(declaration)
      .filter((member) => member.is(Flag.constructor));
    if (other) return;
    if (!own) continue;
    r.units.note(own.file, own.name);
    if (args) bindArguments(own, args, bindings);
    args = own.annotations.find(({ op }) => op === "new")?.args.map((arg) => bound(arg, bindings));
  }
}

/** The expression that gave a value, through the variables and fields that have only held it. */
export function originOf(r: Resolver, expr: Expr): Expr {
  return r.nested(expr, () => {
    const held = /^(await|named|narrow)$/.test(expr.op) ? expr.of : heldValue(r, expr);
    return held && held !== UNKNOWN ? originOf(r, held) : expr;
  });
}

/** A field, or else the getter that another language declares for it. */
function isProperty({ args: [field, getter, other] }: Expr): boolean {
  return !other && field!.op === "member" && getter?.op === "call" && getter.of!.of === field!.of;
}

/** A name that is given several values stands for no one literal. */
function onlyDeclaration(r: Resolver, expr: Expr): Declaration | undefined {
  if (!/^(local|name|implicit|member|module)$/.test(expr.op)) return undefined;
  const [meaning, other] = r.meanings(expr);
  if (other) return undefined;
  if (meaning?.kind === "declared") return meaning.declarations.length === 1 ? meaning.declarations[0] : undefined;
  const whole = meaning?.kind === "module" ? r.moduleValue(meaning) : undefined;
  return whole?.kind === "instance" ? whole.declaration : undefined;
}
