/** What a new name means for a shell's function. */
import type { Naming } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^[A-Za-z_][\w:-]*$/,
  keywords: "case do done elif else esac fi for function if in select then time until while",
};
