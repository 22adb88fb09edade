import type { Strictness } from "../../src/facts/strictness.ts";

export const closed: Strictness = {
  types: true,
  modules: /\.go$/,
  typed: /./,
  arity: /./,
  manyResults: true,
  boundNames: true,
  imports: {
    files: /\.go$/,
    ambient: /^(_|C|nil|true|false|iota|uintptr|complex(64|128)?|real|imag)$/,
    isExact: true,
    // `steps[at](tx)` and `rows[a.b][c]` may be read as generic types.
    misread: /\][([]/,
  },
  globals: /^(min|max|clear|any|comparable|new|make|len|cap|copy|close|delete|append|print(ln)?|panic|recover)$/,
  distinctTypes: /^(string|error|bool|u?int(8|16|32|64)?|float(32|64))$/,
  privacy: "package",
  // What a pattern matches may all be ignored by git.
  ownImport: /^(?!\s*\/\/go:embed .*[*?[:])(.*"|\s*\/\/go:embed )/,
  generated: /(^|\/)(gen|generated|pb|\w+pb|protos?|mocks?|ent|docs|sqlc)(\/|$)/,
};
