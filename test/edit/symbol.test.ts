/** The rules by which a symbol is replaced, inserted beside and deleted, in memory. */
import { describe, expect, test } from "bun:test";
import { editable } from "../support/editing.ts";

async function edit(path, text, name, action, source, force) {
  const file = await editable(path, text);
  return file.edit(
    file.symbols.find((symbol) => symbol.qualified === name),
    action,
    source,
    force,
  );
}

/** Each row is a title, a path, its text, a symbol, an action, a source, and the text or the refusal that results. */
function check(rows) {
  test.each(rows)("%s", async (_, path, text, name, action, source, expected) => {
    const result = await edit(path, text, name, action, source).then(
      ({ text }) => text,
      ({ message }) => `refused: ${message}`,
    );
    if (expected instanceof RegExp) expect(result).toMatch(new RegExp(`^refused: .*${expected.source}`));
    else expect(result).toBe(expected);
  });
}

const PY = "class A:\n    def f(self):\n        return 1\n\n    def g(self):\n        return 2\n";
const NEW_PY = PY.replace("return 1", "if self:\n            return 3");
const TS = "class A {\n  /** Old. */\n  f() {\n    return 1;\n  }\n\n  g() {}\n}\n";
const GO = "package a\n\n// F is old.\n//go:noinline\nfunc F() {\n\tg()\n}\n";

describe("indentation", () =>
  check([
    ["flush left", "a.py", PY, "A.f", "replace", "def f(self):\n    if self:\n        return 3\n", NEW_PY],
    [
      "as in the file",
      "a.py",
      PY,
      "A.f",
      "replace",
      "    def f(self):\n        if self:\n            return 3",
      NEW_PY,
    ],
    [
      "too deep",
      "a.py",
      PY,
      "A.f",
      "replace",
      "      def f(self):\n          if self:\n              return 3",
      NEW_PY,
    ],
    [
      "first line stripped",
      "a.py",
      PY,
      "A.f",
      "replace",
      "def f(self):\n        if self:\n            return 3",
      NEW_PY,
    ],
    ["tabs for spaces", "a.py", PY, "A.f", "replace", "def f(self):\n\tif self:\n\t\treturn 3", NEW_PY],
    [
      "CRLF and blank ends",
      "a.py",
      PY,
      "A.f",
      "replace",
      "\r\ndef f(self):\r\n    if self:\r\n        return 3\r\n\r\n",
      NEW_PY,
    ],
    [
      "spaces for tabs",
      "a.go",
      GO,
      "F",
      "replace",
      "func F() {\n  if x {\n    h()\n  }\n}",
      GO.replace("g()", "if x {\n\t\th()\n\t}"),
    ],
    [
      "a stripped head above braces",
      "a.ts",
      TS,
      "A.f",
      "replace",
      "f(a) {\n    return a;\n  }",
      TS.replace("f()", "f(a)").replace("1", "a"),
    ],
    [
      "a stripped decorator",
      "a.py",
      PY,
      "A.f",
      "replace",
      "@cache\n    def f(self):\n        return 1",
      PY.replace("def f", "@cache\n    def f"),
    ],
    [
      "a string stays, and a docstring moves",
      "a.py",
      PY,
      "A.f",
      "replace",
      'def f(self):\n    """One.\n\n    Two.\n    """\n    return """\na\n\tb"""',
      PY.replace("return 1", '"""One.\n\n        Two.\n        """\n        return """\na\n\tb"""'),
    ],
    ["a template stays", "a.ts", TS, "A.f", "replace", "f() {\n  return `\na\n  b`;\n}", TS.replace("1", "`\na\n  b`")],
    [
      "a heredoc stays",
      "a.rb",
      "class A\n  def f\n    1\n  end\nend\n",
      "A.f",
      "replace",
      "def f\n  <<X\na\nX\nend",
      "class A\n  def f\n    <<X\na\nX\n  end\nend\n",
    ],
    [
      "a script's heredoc keeps its spaces",
      "a.sh",
      "f() {\n\techo\n}\n",
      "f",
      "replace",
      "f() {\n  cat <<X\n  a\nX\n}",
      "f() {\n\tcat <<X\n  a\nX\n}\n",
    ],
    [
      "a block scalar moves",
      "a.yml",
      "a:\n  run: x\n  b: 1\n",
      "a.run",
      "replace",
      'run: |\n  echo "a\n  b"',
      'a:\n  run: |\n    echo "a\n    b"\n  b: 1\n',
    ],
    ["a recipe gets its tab", "Makefile", "a:\n\techo a\n", "a", "replace", "a:\n    echo b", "a:\n\techo b\n"],
    [
      "prose is left alone",
      "a.md",
      "# A\n\n## B\n\nOld.\n\n## C\n",
      "B",
      "replace",
      "## B\n\n    code\n",
      "# A\n\n## B\n\n    code\n\n## C\n",
    ],
  ]));

describe("comments above", () =>
  check([
    ["are kept", "a.ts", TS, "A.f", "replace", "f() {}", "class A {\n  /** Old. */\n  f() {}\n\n  g() {}\n}\n"],
    [
      "are replaced",
      "a.ts",
      TS,
      "A.f",
      "replace",
      "/**\n * New.\n */\nf() {}",
      "class A {\n  /**\n   * New.\n   */\n  f() {}\n\n  g() {}\n}\n",
    ],
    [
      "keep their directives",
      "a.go",
      GO,
      "F",
      "replace",
      "// F is new.\nfunc F() {}",
      "package a\n\n// F is new.\n//go:noinline\nfunc F() {}\n",
    ],
    [
      "are replaced from below an attribute",
      "a.rs",
      "/// Old.\nfn f() {}\n",
      "f",
      "replace",
      "#[a]\n/// New.\nfn f() {}",
      "#[a]\n/// New.\nfn f() {}\n",
    ],
    ["stay with their symbol", "a.ts", TS, "A.f", "before", "e() {}", TS.replace("  /**", "  e() {}\n\n  /**")],
    ["go with it", "a.rs", "/// Old.\n#[inline]\nfn f() {}\n\nfn g() {}\n", "f", "delete", "", "fn g() {}\n"],
    ["are not a shebang", "a.sh", "#!/bin/sh\n# Old.\nf() { :; }\n", "f", "delete", "", "#!/bin/sh\n"],
    ["are not a licence", "a.ts", "// Copyright A\nfunction f() {}\n", "f", "delete", "", "// Copyright A\n"],
    ["are not the end of a line", "a.py", "a = 1  # One.\nb = 2\n", "b", "delete", "", "a = 1  # One.\n"],
  ]));

describe("blank lines", () =>
  check([
    [
      "between methods",
      "a.py",
      PY,
      "A.g",
      "after",
      "def h(self):\n    pass",
      `${PY}\n    def h(self):\n        pass\n`,
    ],
    [
      "between functions",
      "a.py",
      "def f():\n    pass\n\n\ndef g():\n    pass\n",
      "f",
      "after",
      "def h():\n    pass",
      "def f():\n    pass\n\n\ndef h():\n    pass\n\n\ndef g():\n    pass\n",
    ],
    ["none between constants", "a.py", "A = 1\nB = 2\n", "A", "after", "C = 3", "A = 1\nC = 3\nB = 2\n"],
    [
      "on both sides of a block",
      "a.ts",
      "const a = 1;\nconst b = 2;\n",
      "a",
      "after",
      "function f() {\n  g();\n}",
      "const a = 1;\n\nfunction f() {\n  g();\n}\n\nconst b = 2;\n",
    ],
    ["the first of a block goes", "a.ts", TS, "A.f", "delete", "", "class A {\n  g() {}\n}\n"],
    ["the last of a block goes", "a.ts", TS, "A.g", "delete", "", TS.replace("\n  g() {}\n", "")],
    ["a file without a last line end", "a.py", "a = 1\nb = 2", "b", "delete", "", "a = 1"],
    [
      "an empty block is filled",
      "a.py",
      "class A:\n    def f(self):\n        pass\n\n\nb = 1\n",
      "A.f",
      "delete",
      "",
      "class A:\n    pass\n\n\nb = 1\n",
    ],
    ["a heredoc goes with its line", "a.rb", "A = <<~X\n  a\nX\nB = 1\n", "A", "delete", "", "B = 1\n"],
    [
      "in a component's script",
      "a.vue",
      "<script setup>\nfunction f() {}\n\nfunction g() {}\n</script>\n",
      "g",
      "delete",
      "",
      "<script setup>\nfunction f() {}\n</script>\n",
    ],
  ]));

const JSON_TEXT = '{\n  "a": 1,\n  "b": 2\n}\n';
const ENUM = "enum E {\n  A,\n  B;\n\n  void f() {}\n}\n";

describe("separators", () =>
  check([
    ["a comma is kept", "a.json", JSON_TEXT, "a", "replace", '"a": 3', JSON_TEXT.replace("1", "3")],
    ["a tuple's comma is not", "a.py", "a = 1,\n", "a", "replace", "a = 2", "a = 2\n"],
    ["nor is a string's", "a.yml", "a: x,\nb: y\n", "b", "delete", "", "a: x,\n"],
    ["a comma too many", "a.json", JSON_TEXT, "b", "replace", '"b": 3,', JSON_TEXT.replace("2", "3")],
    ["after the last key", "a.json", JSON_TEXT, "b", "after", '"c": 3', JSON_TEXT.replace("2", '2,\n  "c": 3')],
    ["after the only key", "a.json", '{\n  "a": 1\n}\n', "a", "after", '"b": 2', JSON_TEXT],
    ["before a key", "a.json", '{\n  "b": 2\n}\n', "b", "before", '"a": 1', JSON_TEXT],
    ["the last key goes", "a.json", JSON_TEXT, "b", "delete", "", '{\n  "a": 1\n}\n'],
    ["the last member goes", "E.java", ENUM, "E.B", "delete", "", ENUM.replace("A,\n  B", "A")],
    ["after the last member", "E.java", ENUM, "E.B", "after", "C // New.", ENUM.replace("B;", "B,\n  C; // New.")],
  ]));

const ROUTE =
  'import express from "express";\nconst app = express();\napp.get("/a", (req, res) => {\n  res.end();\n});\n';

describe("a shared line", () =>
  check([
    [
      "the symbol alone",
      "a.ts",
      "class A { f() { a(); } g() {} }\n",
      "A.f",
      "replace",
      "f() { b(); }",
      "class A { f() { b(); } g() {} }\n",
    ],
    [
      "the whole line",
      "a.ts",
      "class A { f() { a(); } }\n",
      "A.f",
      "replace",
      "class A { f() { b(); } }",
      "class A { f() { b(); } }\n",
    ],
    ["a key", "a.json", '{"a": 1, "b": 2}\n', "a", "replace", '"a": 3', '{"a": 3, "b": 2}\n'],
    ["a key is added", "a.json", '{"a": 1}\n', "a", "after", '"b": 2', '{"a": 1, "b": 2}\n'],
    ["the last key goes", "a.json", '{"a": 1, "b": 2}\n', "b", "delete", "", '{"a": 1}\n'],
    ["a member goes", "a.ts", "enum E { A, B, C }\n", "E.B", "delete", "", "enum E { A, C }\n"],
    ["a member is added", "a.ts", "enum E { A, C }\n", "E.A", "after", "B", "enum E { A, B, C }\n"],
    ["a declarator goes", "a.ts", "const a = 1, b = 2;\n", "a", "delete", "", "const b = 2;\n"],
    [
      "an item's first key",
      "a.yml",
      "s:\n  - run: a\n    if: b\n",
      "s[0].run",
      "replace",
      "run: c",
      "s:\n  - run: c\n    if: b\n",
    ],
    ["its lines below", "a.yml", "s:\n  - run: a\n", "s[0].run", "replace", "run: |\n  c", "s:\n  - run: |\n      c\n"],
    [
      "a key after it",
      "a.yml",
      "s:\n  - run: a\n    if: b\n",
      "s[0].run",
      "after",
      "x: 1",
      "s:\n  - run: a\n    x: 1\n    if: b\n",
    ],
    ["a tuple, whole", "a.py", "a, b = 1, 2\n", "a", "replace", "a, b = 3, 4", "a, b = 3, 4\n"],
    ["a tuple, in part", "a.py", "a, b = 1, 2\n", "a", "replace", "a = 3", /shares its line with b/],
    ["a tuple's name cannot go", "a.py", "a, b = 1, 2\n", "a", "delete", "", /shares its line with b/],
    ["a pattern's name cannot go", "a.ts", "const [a, b] = f();\n", "a", "delete", "", /shares its line with b/],
    ["a column cannot go", "a.csv", "a,b\n1,2\n", "a", "delete", "", /shares its line with b/],
    [
      "a handler alone",
      "a.js",
      ROUTE,
      "GET /a",
      "replace",
      "(req, res) => {\n  res.send();\n}",
      ROUTE.replace("end", "send"),
    ],
    [
      "a handler with its call",
      "a.js",
      ROUTE,
      "GET /a",
      "replace",
      'app.get("/b", (req, res) => {\n  res.end();\n});',
      ROUTE.replace("/a", "/b"),
    ],
    [
      "a script on one line",
      "a.svelte",
      "<script>function f() {}</script>\n",
      "f",
      "after",
      "function g() {}",
      "<script>function f() {} function g() {}</script>\n",
    ],
  ]));

describe("bad source", () =>
  check([
    [
      "numbered lines",
      "a.py",
      PY,
      "A.f",
      "replace",
      "a.py:2-4\n2\t    def f(self):\n3\t        if self:\n4\t            return 3\n",
      NEW_PY,
    ],
    [
      "some numbered lines",
      "a.py",
      PY,
      "A.f",
      "replace",
      "2\t    def f(self):\n        a()\n3\t        return 1",
      /line numbers/,
    ],
    ["a fence", "a.ts", "function f() {}\n", "f", "replace", "```ts\nfunction f(a) {}\n```", "function f(a) {}\n"],
    ["an open bracket", "a.ts", TS, "A.f", "replace", "f() {\n  g(;\n}", /syntax error/],
    [
      "a body that is not indented",
      "a.py",
      "def f():\n    pass\n",
      "f",
      "replace",
      "def f():\nreturn 1",
      /syntax error/,
    ],
    ["a line out of step", "a.py", PY, "A.f", "replace", "def f(self):\n    a()\n      b()", /syntax error/],
    [
      "a second error",
      "a.ts",
      "function e() { (; }\n\nfunction f() {}\n",
      "f",
      "replace",
      "function f() { [; }",
      /syntax error/,
    ],
    ["a fence that swallows the rest", "a.md", "# A\n\n# B\n", "A", "replace", "# A\n\n```\nx", /also remove B/],
  ]));

test("a syntax error can be forced, and mended", async () => {
  const { text } = await edit("a.ts", "function f() {}\n", "f", "replace", "function f() { (; }", true);
  expect(text).toBe("function f() { (; }\n");
  expect((await edit("a.ts", text, "f", "replace", "function f() {}")).text).toBe("function f() {}\n");
});

test("the remarks say what was kept and dropped", async () => {
  const text = '# Above.\n@login_required\n@cache(1)\ndef f():\n    """Inside."""\n';
  expect(await edit("a.py", text, "f", "replace", "@cache(2)\ndef f():\n    pass")).toMatchObject({
    start: 2,
    end: 4,
    remarks: ["The comment above it was kept.", "Dropped @login_required, its docstring, which the new source lacks."],
  });
  expect((await edit("a.py", "def f():\n    pass\n", "f", "after", "def f():\n    pass")).remarks).toEqual([
    "f is now defined more than once.",
  ]);
  expect((await edit("a.py", "a = 1  # noqa\n", "a", "replace", "a = 2")).remarks).toEqual([
    "Dropped the comment at its end, which the new source lacks.",
  ]);
  expect((await edit("a.py", "def f():\n    pass\n", "f", "replace", "g = 1")).remarks).toEqual([
    "The new source does not define f.",
  ]);
});
