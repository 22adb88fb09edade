/** What keeps Go code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  exposure(path, project) {
    if (/(^|\/)internal\//.test(path) || /^package main\b/m.test(project.read(path))) return undefined;
    const isProgram = project.some(/^(cmd\/.*)?[^/]+\.go$/, /^package main\b/m);
    const isLibrary = project.some(/^[^/]+\.go$/, /^package (?!main\b)/m);
    return isProgram && !isLibrary && !/(^|\/)pkg\//.test(path) && project.isImported(path) ? undefined : "all";
  },
  isPublic: ({ name }) => /^\p{Lu}/u.test(name),
  entryNames: /^(main|init|_)$/,
  entryFiles: /(^|\/)(magefiles\/|(magefile|doc|tools)\.go$)/,
  exported: /^\/\/(export|go:(linkname|wasmexport|embed|generate))\b/m,
  preamble: /^package \w+|^import \([^)]*\)|^import .*|^(const|var|type) \(/gm,
  // Without one of a run of constants, the rest would have other values.
  plainValue: /^(?![\s\S]*\biota\b)[^=(,]*=[^(]*$/,
  hasExactNames: true,
};
