/** Moving a module, which `require` names with dots or with slashes. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  startsBeside: () => false,
  separator: ({ module, style }) => (style === "file" || module.includes("/") ? "/" : "."),
  ownPlace: /\bdebug\.getinfo\(|\(\.\.\.\):/,
};
