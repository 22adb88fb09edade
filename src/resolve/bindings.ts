/** Rewrites an expression from a function's body as it stands for one call, with the arguments and the receiver put in. */
import { list } from "../facts/expr.ts";
import { type Declaration, Expr, Flag, UNKNOWN } from "../facts/facts.ts";

/** What parameters stand for. A class as a key stands for the receiver of its methods. */
export type Bindings = Map<Declaration, Expr>;

/** An argument that is left out has no entries. */
const LEFT_OUT = list(UNKNOWN, []);
const COMPOUND = /^(call|new|member|index|text|list|tuple|named|spread|await|union|apply)$/;

export function bindArguments({ parameters }: Declaration, args: Expr[], bindings: Bindings): void {
  const spread = args.findIndex(({ op }) => op === "spread");
  const placed = (spread < 0 ? args : args.slice(0, spread)).filter(({ op }) => op !== "named");
  for (const [at, parameter] of parameters.filter((item) => !item.is(Flag.receiver)).entries()) {
    const named = args.filter(({ op }) => op === "named" || op === "spread");
    let given = named.find(({ name }) => name && name === parameter.name)?.of;
    if (!parameter.is(Flag.keywordOnly)) given ??= placed[at];
    if (parameter.is(Flag.keywordRest)) given = list(UNKNOWN, named);
    else if (parameter.is(Flag.rest)) given = list(UNKNOWN, placed.slice(at));
    else if (!given && spread < 0) given = parameter.value?.op === "text" ? parameter.value : LEFT_OUT;
    bindings.set(parameter, given ?? UNKNOWN);
  }
}

export function bindReceiver({ container, parameters: [first] }: Declaration, value: Expr, bindings: Bindings): void {
  if (container) bindings.set(container, value);
  if (first?.is(Flag.receiver)) bindings.set(first, value);
}

/** What mentions nothing that is bound stays the very same expression. */
export function bound(expr: Expr, bindings: Bindings, done: Map<Expr, Expr> = new Map()): Expr {
  if (bindings.size === 0) return expr;
  if (!done.has(expr)) {
    done.set(expr, expr);
    done.set(
      expr,
      rewritten(expr, bindings, (part) => bound(part, bindings, done)),
    );
  }
  return done.get(expr)!;
}

function rewritten(expr: Expr, bindings: Bindings, rewrite: (part: Expr) => Expr): Expr {
  const [declaration, other] = expr.declarations;
  const given = declaration && !other ? bindings.get(declaration) : undefined;
  if (given) return expr.op === "implicit" ? copyOf(expr, rewrite(expr.of!), [given]) : given;
  if (expr.op === "narrow") return rewrite(expr.of!);
  if (expr.op === "implicit") return rewrite(expr.of!) === expr.of ? expr : rewrite(expr.of!);
  if (expr.op === "local") {
    const held = other ? undefined : heldBy(declaration!);
    return held && rewrite(held) !== held ? rewrite(held) : expr;
  }
  if (!COMPOUND.test(expr.op)) return expr;
  const of = expr.op === "text" || expr.op === "list" ? expr.of : expr.of && rewrite(expr.of);
  const args = expr.args.map(rewrite);
  return of === expr.of && args.every((arg, at) => arg === expr.args[at]) ? expr : copyOf(expr, of, args);
}

/** Only a local variable or an object literal can depend on the arguments. */
function heldBy(local: Declaration): Expr | undefined {
  if (local.key !== 0 || local.is(Flag.exported | Flag.reassigned | Flag.optional)) return undefined;
  if (local.form === "alias") return local.type;
  return local.form === "variable" || local.is(Flag.object) ? local.value : undefined;
}

function copyOf({ op, name, operand, file, declarations }: Expr, of: Expr | undefined, args: Expr[]): Expr {
  return Object.assign(new Expr(op, of, name, operand), { file, declarations, args });
}
