/** Moving a header or a source. Only quotes look beside the file. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  isPath: ({ style }) => style !== "module",
  startsBeside: ({ style }) => style !== "system",
};
