/** Calls that stand for a function: one that is wrapped, as by `useCallback`, or a component that is loaded later. */

import type { Node } from "../../src/extract/node.ts";
import { literalIn, memberOf, unapplied } from "../../src/facts/expr.ts";
import { type Expr, Space } from "../../src/facts/facts.ts";
import { isFunction, unwrap } from "./functions.ts";

/** What these give runs their first argument. */
const WRAPPER =
  /^(useCallback|useEffectEvent|useEvent(Callback)?|useMemoizedFn|use(Debounced?|Throttled?)(Callback|Fn)|memo|forwardRef|observer|debounce|throttle|memoize(One)?|cache|unstable_cache)$/;
const LIBRARY = /^(React|_|lodash)$/;
const LOADER = /^(lazy|dynamic|loadable|defineAsyncComponent)$/;

/** The first argument of a wrapper's call. */
function wrappedBy(call: Node | undefined): Node | undefined {
  if (call?.type !== "call_expression") return undefined;
  const callee = call.first!;
  const name = callee.type === "member_expression" && LIBRARY.test(callee.first!.text) ? callee.last! : callee;
  if (name.children.length > 0 || !WRAPPER.test(name.text)) return undefined;
  const [first, second] = call.get("arguments")?.children ?? [];
  // `memo(() => inputs, (inputs) => result)` is another library's, and React's second function only compares.
  return isFunction(second) && first?.get("parameters")?.children.length === 0 ? undefined : unwrap(first);
}

/** What a value is inside all its wrappers. */
export function innermost(value: Node | undefined): Node | undefined {
  let inner = unwrap(value);
  for (let next = wrappedBy(inner); next; next = wrappedBy(inner)) inner = next;
  return inner;
}

/** The export that `lazy(() => import("./Page"))` stands for, also where `then` picks one. */
export function loadedBy({ op, of, args }: Expr): Expr | undefined {
  return op === "call" && LOADER.test(unapplied(of!).name) ? loadedIn(args[0]) : undefined;
}

export function loadedIn(loader: Expr | undefined): Expr | undefined {
  const loaded = returnedBy(loader);
  if (loaded?.op === "module") return memberOf(loaded, "default", Space.any);
  const picked = loaded?.op === "call" && loaded.of!.name === "then" ? returnedBy(loaded.args[0]) : loaded;
  const target = (picked && literalIn(picked)?.args.find(({ name }) => name === "default")?.of) ?? picked;
  return target?.op === "member" ? target : undefined;
}

function returnedBy(callback: Expr | undefined): Expr | undefined {
  const value = callback?.op === "local" ? callback.declarations[0]!.value : undefined;
  // An async function's result is wrapped as `Promise<typeof await value>`.
  let inner = value?.of?.op === "apply" && value.op === "instance" ? value.of.args[0]!.of : value;
  while (inner?.op === "await") inner = inner.of;
  return inner;
}
