/** What a new name means for Elixir. */
import { type Naming, unlessSameCase } from "../../src/facts/naming.ts";

export const naming: Naming = {
  name: /^[\p{ID_Start}_]\p{ID_Continue}*[?!]?$/u,
  keywords: "true false nil when and or not in fn do end catch rescue after else",
  whyUnfit: (symbol, name) => unlessSameCase(symbol, name, "a capital makes the name of a module"),
  protocol: /^def(macro)? (__\w+__|child_spec|start_link)\b/,
  // A function's later clauses, and its type.
  repeatsOwn: ({ start }, text) =>
    /(\bdef(p|macrop?|guardp?)?|@spec)\s+$/.test(text.slice(Math.max(0, start - 20), start)),
  override: /@impl\b/,
};
