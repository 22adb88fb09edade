/** What Rust's frameworks share: routers and requests that are built in a chain. */

import { Build, type Expr, type Site } from "../../facts/facts.ts";
import type { Program } from "../../facts/framework.ts";
import type { RouterId } from "../../facts/routing.ts";
import { calleeOf, httpMethod, receiverOf } from "./calls.ts";
import type { Routers } from "./routers.ts";

/** The router that a method is called on. Code under `#[cfg(test)]` sends requests, but its routers are not the project's. */
export function routerAddedTo({ expr, build }: Site, routers: Routers): RouterId | undefined {
  const receiver = expr.args.length > 0 && build !== Build.optional ? receiverOf(expr) : undefined;
  return receiver && routers.certaintyOf(receiver) ? routers.idOf(receiver) : undefined;
}

export function calledName(call: Expr, program: Program): string {
  return call.op === "call" ? (program.libraryName(calleeOf(call)) ?? "") : "";
}

/** A method that is written as a string, or as `Method::GET`. */
export function methodIn(value: Expr | undefined, program: Program): string | undefined {
  return httpMethod(program.textOf(value) ?? (value?.op === "member" ? value.name : undefined));
}
