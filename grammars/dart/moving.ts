/** Moving a library or a part. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  isPath: ({ style }) => style !== "library",
  startsBeside: ({ module }) => !module.startsWith("package:"),
};
