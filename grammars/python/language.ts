import type { Language } from "../../src/extract/language.ts";
import { definitions } from "./definitions.ts";
import { expressions, types } from "./expressions.ts";
import { linking } from "./imports.ts";
import { patterns } from "./patterns.ts";
import { respell } from "./respell.ts";
import { statements } from "./statements.ts";

export const python: Language = {
  name: "python",
  aliases: ["python3"],
  kindWords: { def: "function" },
  extensions: [".py", ".pyi", ".pyw"],
  commentLine: /^\s*#\s/,
  tests: {
    byNameOnly: true,
    support: /(?:^|\/)conftest\.py$/,
    runsClassBodies: true,
    linksToRoutes: true,
    loadsWith(path) {
      const folder = /^(.+\/)__init__\.py$/.exec(path)?.[1];
      return folder ? (other) => other.startsWith(folder) : undefined;
    },
  },
  traceback: { frame: /^\s*File ".*", line \d/, source: /^\s(?!\s*[\w.]+(?::\s|:?$))/ },
  linking,
  interpreters: ["python", "pypy"],
  syntax: {
    grammar: {
      name: "python",
      package: "tree-sitter-python",
      version: "0.25.0",
      file: "tree-sitter-python.wasm",
      sha256: "16108b50df4ee9a30168794252ab55e7c93bfc5765d7fa0aa3e335752c515f47",
    },
    rules: { ...definitions, ...statements, ...patterns, ...expressions },
    types,
    wrappers: ["decorated_definition"],
    annotations: ["decorator"],
    members: "body",
    offside: {
      block: "block",
      filler: "pass",
      isDocstring: ({ parent }) => parent?.type === "expression_statement" && parent.children.length === 1,
    },
    respell,
  },
};
