/** Recent syntax of JavaScript, TypeScript and Python, and the outlines of spec files. */
import { expect, test } from "bun:test";
import { inMemory } from "./support/memory.ts";

const factsOf = async (path, text) => (await inMemory({ [path]: text })).facts.get(path);

test.each([
  ["a.ts", "class A {\n  static accessor b = 1;\n  private accessor c = 1;\n  @tag() accessor d;\n}", "A A.b A.c A.d"],
  ["a.js", "class A {\n  accessor b = 1;\n  static accessor c = 1;\n}", "A A.b A.c"],
  ["a.ts", 'import defer * as m from "m";\nconst a = import.defer("m");', "a"],
  ["a.js", 'import defer * as m from "m";\nimport source w from "w";', ""],
  ["a.ts", 'const a = await f<typeof import("m")>();', "a"],
  ["a.ts", "async function f() { await using a = g(); using b: B = g(); for (using c of d) {} }", "f"],
  ["a.js", "async function f() { await using a = g(); for (await using c of d) {} }", "f"],
  [
    "a.tsx",
    'type T = A & { b: 1 };\nconst f = () => <a href="?a=1&b=2">Q&A, this & that &\n more &amp; {x} & y</a>;',
    "T T.b f",
  ],
  ["a.ts", "interface A {\n  all: number\n  in_use: number\n  in?: string\n}", "A A.all A.in_use A.in"],
  [
    "a.ts",
    "interface A {\n  <T>(a: T): T\n  // b\n  <T extends B>(a: T, b: T): T\n}\nconst f =\n  <T>(a: T) => a",
    "A f",
  ],
  ["a.ts", "type F = (any) => void", "F"],
  ["a.jsx", "const f = () => <p>R&D & a && b</p>;", "f"],
  [
    "a.py",
    "class A[T: B = C, *Ts = *tuple[int], **P = [int, str]]:\n    def f[U = int](self, a=1): pass\ntype X[T = int] = list[T]",
    "A A.f X",
  ],
  [
    "a.py",
    'def f(*a: *Ts):\n    try: t"{a!r:>{b}}"; f"{a["k"]}"\n    except A, B: pass\n    try: pass\n    except* C as e: pass',
    "f",
  ],
  ["a.py", "class A:\n    def f(self):\n        return (a +  # (\n  b.\nc)\n    def g(self): pass", "A A.f A.g"],
])("%s parses: %s", async (path, text, names) => {
  const { problem, symbols } = await factsOf(path, text);
  expect([problem, symbols.map(({ qualified }) => qualified).join(" ")]).toEqual([undefined, names]);
});

test("a spec's examples are sections, which own no calls", async () => {
  const { facts, edges } = await inMemory({
    "a.test.ts": `
      describe("cart", () => {
        function fill() {}
        it.each([1, 2])("adds %d", () => {
          fill();
        });
        test.skip(\`pays\`, fakeAsync(() => {}));
        pattern.test("no", () => {});
      });`,
  });
  expect(facts.get("a.test.ts").symbols.map((s) => `${s.start}-${s.end} ${s.kind} ${s.qualified} ${s.parent}`)).toEqual(
    ["1-8 section cart -1", "2-2 function fill 0", "3-5 section adds %d 0", "6-6 section pays 0"],
  );
  expect(edges("a.test.ts").map(({ from, to }) => [from, to])).toEqual([["a.test.ts#", "a.test.ts#fill"]]);
});
