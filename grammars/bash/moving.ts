/** Moving a script, which finds others from a folder that it computes. */
import type { Moving } from "../../src/facts/moving.ts";

export const moving: Moving = {
  here: /^\$(\(dirname [^/]*\)|\{?(SCRIPT_?DIR|HERE|DIR|PSScriptRoot)\}?|\{(0|BASH_SOURCE(\[0\])?)%\/\*\})\//i,
  ownPlace: /\$\{?0\b|BASH_SOURCE|\$PSScriptRoot/i,
};
