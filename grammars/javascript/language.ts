import type { Language, Syntax } from "../../src/extract/language.ts";
import { classes, field } from "./classes.ts";
import { expressions } from "./expressions.ts";
import { functions } from "./functions.ts";
import { linking } from "./imports.ts";
import { jsx } from "./jsx.ts";
import { modules } from "./modules.ts";
import { statements } from "./statements.ts";

/** What TypeScript inherits. The rules read its extra fields, such as annotations, wherever they are present. */
export const ecmascript = {
  rules: { ...functions, ...classes, ...statements, ...expressions, ...modules },
  wrappers: ["export_statement", "ambient_declaration"],
  annotations: ["decorator"],
} satisfies Partial<Syntax>;

export const javascriptSyntax: Syntax = {
  ...ecmascript,
  wrappers: ["export_statement"],
  grammar: {
    name: "javascript",
    package: "tree-sitter-javascript",
    version: "0.25.0",
    file: "tree-sitter-javascript.wasm",
    sha256: "5fb488d0cabb4775a594bab85682de5ad6ce83c0d6ac997a9f82dd084d571240",
  },
  rules: { ...ecmascript.rules, ...jsx, field_definition: field },
};

export const javascript: Language = {
  name: "javascript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  linking,
  interpreters: ["node", "nodejs"],
  syntax: javascriptSyntax,
};
