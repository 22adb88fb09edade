/** What a new name means for Lua. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^[A-Za-z_]\w*$/,
  keywords:
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while",
  protocol: /[.: ]__\w+\b/,
  isDuckTyped: true,
};
