/** What keeps shell code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  // A file that is not a program is there to be sourced.
  exposure: (path, project) => (project.read(path).startsWith("#!") ? undefined : "all"),
  isPublic: () => true,
  entryNames: /^command_not_found_handle$/,
  preamble: /^#.*/gm,
  reflection: /^\s*(?:eval\b|"?\$\{?[@1]\}?"?(?:\s|$))/gm,
  needsBodies: true,
};
