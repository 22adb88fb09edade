import type { Language, Syntax } from "../../src/extract/language.ts";
import { rules } from "./declarations.ts";
import { linking } from "./imports.ts";

const implementation: Syntax = {
  grammar: {
    name: "ocaml",
    package: "tree-sitter-ocaml",
    version: "0.24.2",
    file: "tree-sitter-ocaml.wasm",
    sha256: "761a78a804931cfac1fa0c6238989b4b0e86cc70db461b1315d743de923f8246",
  },
  rules,
};

const signature: Syntax = {
  grammar: {
    name: "ocaml_interface",
    package: "tree-sitter-ocaml",
    version: "0.24.2",
    file: "tree-sitter-ocaml_interface.wasm",
    sha256: "c065e8da9052899592bd68c820ffda076e23394129de14c0bd2c46b189415ea9",
  },
  rules,
};

export const ocaml: Language = {
  name: "ocaml",
  extensions: [".ml", ".mli"],
  interpreters: ["ocaml"],
  linking,
  syntax: {
    variants: [implementation, signature],
    choose: (path) => (/\.mli$/i.test(path) ? signature : implementation),
  },
};
