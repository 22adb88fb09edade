/** `sextant callees`: the downstream half of the `find_dependencies` tool. */
import { defineCommand } from "citty";
import { dependencies, LIST_FLAGS, SYMBOL_ARGUMENT } from "../dependencies.ts";

export const callees = defineCommand({
  meta: { name: "callees", description: "List what a symbol calls or uses" },
  args: { symbol: SYMBOL_ARGUMENT, ...LIST_FLAGS },
  run: ({ args }) => dependencies(args.symbol, "downstream", args),
});
