/** What keeps C, C++ and Objective-C code alive without naming it. */
import type { Liveness } from "../../src/facts/liveness.ts";

export const liveness: Liveness = {
  // Whether a symbol is linked from outside is for the build to say, so only what is `static` in a source file is judged.
  exposure: () => "all",
  isPublic: ({ name, qualified, kind }, head) => kind !== "function" || name !== qualified || !/\bstatic\b/.test(head),
  keptFiles: /\.(h|hh|hpp|hxx|inc|inl|ipp)$/i,
  exported: /__attribute__|__declspec|\[\[|\b[A-Z_]{4,}\s*\(/,
  preamble: /^#\s*include.*/gm,
};
