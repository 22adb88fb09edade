/** Rust's tests, which stand in the same file as the code that they test, so that no path gives them away. */
import { Lines } from "../extract/lines.ts";
import { symbolsNamed } from "../store/catalog.ts";
import type { Database } from "../store/database.ts";
import type { ChunkRow } from "../store/search.ts";
import { isSecondary } from "./paths.ts";
import { currentText } from "./preview.ts";

/** `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[test_case(1)]` and their like, but not `#[cfg(test)]`. */
const TEST_ATTRIBUTE = /#\[\s*(?:\w+::)*(?:\w*test|test_case)\s*[\](]/;
const FUNCTION_HEAD = /^[^/]*\bfn\s/;
export const TEST_MODULES: readonly string[] = ["tests", "test"];

/** The index keeps no attributes, but a function's span starts at them. */
export function hasTestAttribute(span: { start: number; end: number }, lineAt: (line: number) => string): boolean {
  for (let line = span.start; line <= span.end; line++) {
    const text = lineAt(line).trim();
    if (text.startsWith("#") && TEST_ATTRIBUTE.test(text)) return true;
    if (FUNCTION_HEAD.test(text)) break;
  }
  return false;
}

/** The hits in a test module or a test function, but for those in files that already rank lower by their path. */
export function inlineTestsAmong<T extends Omit<ChunkRow, "id">>(db: Database, root: string, hits: T[]): T[] {
  const inRust = hits.filter(({ language }) => language === "rust");
  if (inRust.length === 0) return [];
  const modules = Map.groupBy(
    TEST_MODULES.flatMap((name) => symbolsNamed(db, name)).filter(({ kind }) => kind === "module"),
    ({ fileId }) => fileId,
  );
  return [...Map.groupBy(inRust, ({ file }) => file)].flatMap(([file, inFile]) => {
    if (isSecondary(file)) return [];
    let lines: Lines | undefined;
    const lineAt = (line: number): string => {
      lines ??= new Lines(currentText(root, file) ?? "");
      return lines.slice(line);
    };
    return inFile.filter(
      ({ fileId, start, end, symbol }) =>
        modules.get(fileId)?.some((module) => module.start <= start && end <= module.end) ||
        (symbol?.kind === "function" && hasTestAttribute(symbol, lineAt)),
    );
  });
}
