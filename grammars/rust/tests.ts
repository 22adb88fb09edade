/** Tells Rust's test functions, which stand in the same file as the code that they test. */

/** `#[test]`, `#[tokio::test]`, `#[rstest]`, `#[test_case(1)]` and their like, but not `#[cfg(test)]`. */
const TEST_ATTRIBUTE = /#\[\s*(?:\w+::)*(?:\w*test|test_case)\s*[\](]/;
const FUNCTION_HEAD = /^[^/]*\bfn\s/;

/** The index keeps no attributes, but a function's span starts at them. */
export function hasTestAttribute(span: { start: number; end: number }, lineAt: (line: number) => string): boolean {
  for (let line = span.start; line <= span.end; line++) {
    const text = lineAt(line).trim();
    if (text.startsWith("#") && TEST_ATTRIBUTE.test(text)) return true;
    if (FUNCTION_HEAD.test(text)) break;
  }
  return false;
}
