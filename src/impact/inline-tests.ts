/** Tests that stand in the same file as the code that they test. */
import { isCallable } from "../extract/facts.ts";
import type { SymbolRow } from "../store/rows.ts";
import { lineReader } from "../tools/mentions.ts";

/** `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[test_case(1)]` and their like, but not `#[cfg(test)]`. */
const TEST_ATTRIBUTE = /#\[\s*(?:\w+::)*(?:\w*test|test_case)\s*[\](]/;
const FUNCTION_HEAD = /^[^/]*\bfn\s/;

/** `siblings` is the outline of the symbol's file. */
export type InlineTests = (symbol: SymbolRow, siblings: SymbolRow[]) => boolean;

/** Knows a function in a module called `tests`, and a Rust function that is marked as a test wherever it stands. */
export function inlineTests(root: string): InlineTests {
  const lineOf = lineReader(root);
  return ({ kind, parent, language, file, start, end }, siblings) => {
    if (!isCallable(kind)) return false;
    const outer = siblings[parent];
    if (outer?.kind === "module" && /^tests?$/.test(outer.name)) return true;
    if (language !== "rust") return false;
    // The index keeps no attributes, but a span starts at them.
    for (let line = start; line <= end; line++) {
      const text = lineOf(file, line).trim();
      if (text.startsWith("#") && TEST_ATTRIBUTE.test(text)) return true;
      if (FUNCTION_HEAD.test(text)) break;
    }
    return false;
  };
}
