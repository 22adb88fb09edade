import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "./support/sextant.ts";

const AUTH = `"""Signing in."""
import os
from hashlib import sha256

TIMEOUT = 30


class Auth:
    """Checks tokens."""

    retries = 3

    @staticmethod
    def verify(token: str) -> bool:
        """Whether the token is genuine."""
        def digest():
            return sha256(token)
        return bool(digest())

    def close(self):
        pass


def verify(user):
    return Auth.verify(user.token)
`;
const range = (count, each) => Array.from({ length: count }, (_, index) => each(index));
const lines = (text, start, end) =>
  text
    .split("\n")
    .slice(start - 1, end)
    .join("\n");

const LONG = `def long_one():\n${range(3000, (n) => `    print("line number ${n}")\n`).join("")}`;
const FILES = {
  "app/auth.py": AUTH,
  "stack/stack.go": "package stack\n\ntype Stack struct {\n\titems []int\n}\n",
  "stack/push.go": "package stack\n\nfunc (s *Stack) Push(v int) {\n\ts.items = append(s.items, v)\n}\n",
  "Calc.java":
    "class Calc {\n  Calc() {}\n  int add(int a) {\n    return a;\n  }\n  int add(int a, int b) {\n    return a + b;\n  }\n}\n",
  "vault.ts": "export class Vault {\n  #open() {\n    return 1;\n  }\n}\n",
  "broken.py": "def before():\n    pass\n\ndef half(:\n\ndef after():\n    pass\n",
  "long.py": LONG,
  "huge.py": `class Huge:\n    """Big."""\n\n${range(200, (n) => `    def step_${n}(self):\n        return "${"x ".repeat(70)}"\n`).join("")}`,
  "many.py": range(2000, (n) => `class Holder${n}:\n    def shared(self):\n        pass\n`).join(""),
  "wide.txt": `${"word ".repeat(10_000)}\nnext\n`,
  ".gitignore": "generated/\n",
  "generated/out.py": "def produced():\n    pass\n",
  ".env": "TOKEN=hunter2\n",
};

const fixture = project(FILES);
let server: Awaited<ReturnType<typeof fixture.connect>>;
beforeAll(async () => {
  writeFileSync(join(fixture.root, "..", "outside.py"), "def hunter2():\n    pass\n");
  symlinkSync(join(fixture.root, "..", "outside.py"), join(fixture.root, "link.py"));
  server = await fixture.connect();
});
afterAll(() => server.close());

async function text(tool, args) {
  const reply = await server.call(tool, args);
  expect(reply).toMatchObject({ isError: false });
  return reply.text;
}

async function error(tool, args) {
  const reply = await server.call(tool, args);
  expect(reply).toMatchObject({ isError: true });
  return reply.text;
}

describe("names", () => {
  test("get_symbol gives the span, signature and doc", async () => {
    expect(await server.json("get_symbol", { name: "Auth.verify" })).toEqual([
      {
        name: "Auth.verify",
        kind: "method",
        file: "app/auth.py",
        start: 13,
        end: 18,
        signature: expect.stringContaining("def verify(token: str) -> bool"),
        doc: "Whether the token is genuine.",
        language: "python",
      },
    ]);
  });

  test.each([
    ["Auth::verify", ["Auth.verify"]],
    ["Auth#verify", ["Auth.verify"]],
    ["auth.VERIFY", ["Auth.verify"]],
    ["app/auth.py#Auth.verify", ["Auth.verify"]],
    ["app/auth.py#verify", ["verify"]],
    ["app.auth.verify", ["verify"]],
    ["verify.digest", ["Auth.verify.digest"]],
    ["verify", ["verify", "Auth.verify"]],
    ["Vault.#open", ["Vault.#open"]],
    ["vault.ts#Vault.#open", ["Vault.#open"]],
  ])("%s means %j", async (name, expected) => {
    expect((await server.json("get_symbol", { name })).map((match) => match.name)).toEqual(expected);
  });

  test("find_symbol lists a type, then its members from other files too", async () => {
    const { results, totalFound } = await server.json("find_symbol", { symbolName: "Stack" });
    expect(results.map(({ symbol }) => symbol)).toEqual(["Stack", "Stack.Push", "Stack.items"]);
    expect(totalFound).toBe(3);
    const methods = await server.json("find_symbol", { symbolName: "Stack", kind: "method" });
    expect(methods.results).toMatchObject([{ filePath: "stack/push.go", lineStart: 3, confidence: "EXTRACTED" }]);
  });

  test("overloads have different ids", async () => {
    const { results } = await server.json("find_symbol", { symbolName: "Calc.add" });
    expect(new Set(results.map(({ node_id }) => node_id)).size).toBe(2);
  });

  test("the search tools find a symbol", async () => {
    const resolved = await server.json("resolve_edit_target", { description: "whether a token is genuine" });
    expect(resolved[0].name).toBe("Auth.verify");
    expect((await server.json("find_by_keyword", { query: "push" }))[0].name).toBe("Stack.Push");
    expect((await server.json("search_code", { query: "append items" })).results[0].filePath).toBe("stack/push.go");
    expect(await text("find_text", { pattern: "user.token" })).toContain("app/auth.py");
  });
});

describe("reading", () => {
  test("a body costs its source and one line", async () => {
    expect(await server.call("read_symbol_body", { name: "Auth.verify" })).toEqual({
      text: `app/auth.py:13-18\n${lines(AUTH, 13, 18)}`,
      note: undefined,
      isError: false,
    });
  });

  test("one wrong name among several becomes a note", async () => {
    const reply = await server.call("read_symbol_body", { names: ["Auth.close", "Auth.clsoe", "Push"] });
    expect(reply.text.match(/^\S+:\d+-\d+$/gm)).toEqual(["app/auth.py:20-21", "stack/push.go:3-5"]);
    expect(reply.note).toContain('No symbol named "Auth.clsoe". Near names: Auth.close');
  });

  test("a line picks an overload, or the symbol there", async () => {
    expect((await text("read_symbol_body", { name: "add" })).match(/^Calc\.java:/gm)).toHaveLength(2);
    const second = `Calc.java:6-8\n${lines(FILES["Calc.java"], 6, 8)}`;
    expect(await text("read_symbol_body", { name: "add", line: 7 })).toBe(second);
    expect(await text("read_symbol_body", { file: "Calc.java", line: "7" })).toBe(second);
  });

  test("a class is not followed by its constructor", async () => {
    expect((await text("read_symbol_body", { name: "Calc" })).match(/^Calc\.java:.*/gm)).toEqual(["Calc.java:1-9"]);
  });

  test("a name with many matches lists candidates", async () => {
    const reply = await text("read_symbol_body", { name: "shared" });
    expect(reply).toContain("matches 2000 symbols");
    expect(reply).toContain("Holder0.shared at many.py:2-3");
  });

  test("list_outline nests, and obeys depth", async () => {
    expect(await text("list_outline", { file: "app/auth.py" })).toContain("  13-18 method verify\n    16-17 function");
    expect(await text("list_outline", { file: join(fixture.root, "app/auth.py"), depth: 1 })).toBe(
      "5-5 constant TIMEOUT\n8-21 class Auth\n24-25 function verify",
    );
    expect(await text("list_outline", { file: "stack/push.go" })).toBe("3-5 method Stack.Push");
  });

  test("get_outline_summary has no fields or local symbols", async () => {
    const summary = await text("get_outline_summary", { file: "app/auth.py" });
    expect(summary.match(/^ *\d+-\d+/gm)).toEqual(["8-21", "  13-18", "  20-21", "24-25"]);
    expect(summary).toContain("def verify(token: str) -> bool");
  });

  test("get_file_header gives the doc, imports and constants", async () => {
    expect(await text("get_file_header", { file: "app/auth.py" })).toBe(`app/auth.py:1-5\n${lines(AUTH, 1, 5)}`);
  });

  test("get_line_range stops at the end of the file", async () => {
    const reply = await text("get_line_range", { file: "app/auth.py", start: 24, end: 900 });
    expect(reply).toBe(`app/auth.py:24-25\n${lines(AUTH, 24, 25)}`);
  });

  test("an ignored file is read when named", async () => {
    expect(await error("read_symbol_body", { name: "produced" })).toContain("No symbol");
    expect(await text("read_symbol_body", { name: "produced", file: "generated/out.py" })).toContain("def produced");
  });

  test("a syntax error becomes a note", async () => {
    for (const [tool, args] of [
      ["list_outline", { file: "broken.py" }],
      ["get_symbol", { name: "after" }],
      ["read_symbol_body", { name: "after" }],
    ]) {
      const reply = await server.call(tool, args);
      expect(reply.text).toContain("after");
      expect(reply.note).toMatch(/broken\.py: syntax error at line \d/);
    }
  });
});

describe("bad input", () => {
  test.each([
    ["nope.py", "no such file"],
    ["../outside.py", "outside the project"],
    ["link.py", "outside the project"],
    [".env", "secret"],
    ["app", "folder"],
  ])("%s is refused by every file tool", async (file, cause) => {
    for (const [tool, args] of [
      ["list_outline", {}],
      ["get_outline_summary", {}],
      ["get_file_header", {}],
      ["get_line_range", { start: 1, end: 2 }],
      ["get_symbol", { name: "f" }],
      ["read_symbol_body", { line: 1 }],
    ]) {
      const message = await error(tool, { file, ...args });
      expect(message).toContain(cause);
      expect(message).not.toContain("hunter2");
    }
  });

  test.each([
    ["get_line_range", { file: "app/auth.py", start: 9, end: 2 }, "start is after end"],
    ["get_line_range", { file: "app/auth.py", start: 90, end: 99 }, "it has 25 lines"],
    ["get_line_range", { file: "app/auth.py", start: 0, end: 2 }, '"start" is wrong'],
    ["get_symbol", {}, '"name" is missing'],
    ["get_symbol", { name: "a", fil: "b" }, 'no argument "fil"'],
    ["get_symbol", { name: "verfy" }, "Near names: verify"],
    ["get_symbol", { name: "app/gone.py#verify" }, "no such file"],
    ["get_symbol", { name: `"x' OR *%` }, "No symbol named"],
    ["read_symbol_body", { name: "Other.close" }, "Near names: Auth.close"],
    ["read_symbol_body", { name: "clse", file: "app/auth.py" }, "Near names: Auth.close"],
    ["read_symbol_body", { file: "app/auth.py", line: 2 }, "No symbol at line 2"],
    ["read_symbol_body", {}, "give name"],
    ["index_project", { path: "nowhere" }, "does not exist"],
  ])("%s %j names the cause", async (tool, args, cause) => {
    expect(await error(tool, args)).toContain(cause);
  });

  test("find_symbol suggests near names in a note", async () => {
    const reply = await server.call("find_symbol", { symbolName: "Stak" });
    expect(JSON.parse(reply.text)).toEqual({ symbolName: "Stak", results: [], totalFound: 0 });
    expect(reply.note).toContain("Stack");
  });
});

describe("the size limit", () => {
  async function limited(tool, args) {
    const reply = await server.call(tool, args);
    expect(reply.text.length + (reply.note?.length ?? 0)).toBeLessThanOrEqual(24_000);
    return reply;
  }

  test("source stops at a line, and says where to go on", async () => {
    const reply = await limited("read_symbol_body", { name: "long_one" });
    const end = Number(reply.text.match(/^long\.py:1-(\d+)/)[1]);
    expect(reply.text).toBe(`long.py:1-${end}\n${lines(LONG, 1, end)}`);
    expect(reply.note).toContain(`start=${end + 1}, end=3001`);
  });

  test("one overlong line is cut", async () => {
    expect((await limited("get_line_range", { file: "wide.txt", start: 1, end: 2 })).note).toContain(
      "Line 1 has 50000",
    );
  });

  test("an oversized class gives its head and its members", async () => {
    const reply = await limited("read_symbol_body", { name: "Huge" });
    expect(reply.text).toStartWith('huge.py:1-3\nclass Huge:\n    """Big."""');
    expect(reply.text).toContain("402-403 def step_199(self)");
  });

  test("paging an outline gives every symbol once", async () => {
    const seen = [];
    for (let more = true; more; ) {
      const reply = await limited("list_outline", { file: "many.py", offset: seen.length });
      seen.push(...reply.text.split("\n"));
      more = reply.note?.includes(`offset=${seen.length}`);
    }
    expect(seen).toHaveLength(4000);
    expect(new Set(seen).size).toBe(4000);
  });

  test("JSON drops whole entries", async () => {
    const reply = await limited("get_symbol", { name: "shared", limit: 5000 });
    expect(reply.note).toContain(`offset=${JSON.parse(reply.text).length}`);
    const found = await limited("find_symbol", { symbolName: "shared", limit: 5000 });
    expect(JSON.parse(found.text).totalFound).toBe(2000);
  });

  test("a long argument is not echoed whole", async () => {
    expect((await limited("list_outline", { file: "a/".repeat(20_000) })).isError).toBe(true);
    expect(JSON.parse((await limited("find_symbol", { symbolName: "q".repeat(30_000) })).text).symbolName).toHaveLength(
      200,
    );
  });
});

test("numbered reads give each line's number, and stay within the size limit", async () => {
  const p = project({ "auth.py": AUTH.replaceAll("\n", "\r\n"), "long.py": LONG, "wide.txt": "x".repeat(30_000) });
  const { call, close } = await p.connect();
  const verify = "auth.py:24-25\n24\tdef verify(user):\n25\t    return Auth.verify(user.token)";
  expect((await call("read_symbol_body", { file: "auth.py", line: 25, numbers: true })).text).toBe(verify);
  expect(p.run("read", "-n", "auth.py:25", "auth.py:4-5").stdout).toBe(
    `${verify}\n\nauth.py:4-5\n4\n5\tTIMEOUT = 30\n`,
  );

  const { text, note } = await call("get_line_range", { file: "long.py", start: 1, end: 3001, numbers: true });
  const last = Number.parseInt(text.split("\n").at(-1), 10);
  expect(text).toStartWith(`long.py:1-${last}\n1\tdef long_one():`);
  expect(text).toEndWith(`number ${last - 2}")`);
  expect(text.length + note.length).toBeLessThan(24_000);
  expect(note).toContain(`start=${last + 1}`);
  const wide = await call("get_line_range", { file: "wide.txt", start: 1, end: 1, numbers: true });
  expect([wide.text.length < 24_000, wide.note]).toEqual([true, expect.stringContaining("Line 1 has 30000")]);
  await close();
});

test("a brief outline has the names of types and functions", () => {
  expect(project({ "auth.py": AUTH }).run("outline", "auth.py", "--brief").stdout).toBe(
    "8-21 class Auth\n  13-18 verify\n  20-21 close\n24-25 verify\n",
  );
});

test("the very next call sees each edit", async () => {
  const { write, remove, connect } = project({ "a.py": "def first():\n    return 1\n" });
  const { call, json, close } = await connect();
  const body = (name) => call("read_symbol_body", { name });
  const id = async () => (await json("find_symbol", { symbolName: "first" })).results[0].node_id;
  const before = await id();

  write("a.py", "def other():\n    pass\n\ndef first():\n    return 1\n");
  expect((await body("first")).text).toBe("a.py:4-5\ndef first():\n    return 1");
  expect(await id()).toBe(before);

  // The same size, so only the file's times or hash can tell.
  write("a.py", "def other():\n    pass\n\ndef fresh():\n    return 1\n");
  expect((await body("first")).isError).toBe(true);
  expect((await call("list_outline", { file: "a.py" })).text).toContain("4-5 function fresh");

  write("new/b.ts", "export function added() {}\n");
  expect(await json("get_symbol", { name: "added" })).toMatchObject([{ file: "new/b.ts" }]);

  remove("a.py");
  expect((await json("find_symbol", { symbolName: "fresh" })).totalFound).toBe(0);
  await close();
});

test("a name may carry its namespace, though qualified names do not", () => {
  const { run } = project({
    "a.ts": "export namespace Net.Http {\n  export function open() {}\n}\n",
    "b.ts": "export function open() {}\n",
  });
  for (const name of ["Net.Http.open", "Http::open"])
    expect(run("read", name).stdout).toBe("a.ts:2-2\n  export function open() {}\n");
});

describe("replies that would mislead", async () => {
  const own = await project({
    "a.rs": "struct A;\nimpl A {\n    fn new() -> A { A }\n}\nfn free() {}\n",
    "b.go": "package b\n\nfunc (b *B) Run() {}\n",
  }).connect();
  afterAll(() => own.close());

  test("a summary names a method's type where neither its place nor its signature does", async () => {
    const summary = async (file) => (await own.call("get_outline_summary", { file })).text;
    expect(await summary("a.rs")).toBe("1-1 struct A\n3-3 fn new() -> A (in A)\n5-5 fn free()");
    expect(await summary("b.go")).toBe("3-3 func (b *B) Run()");
  });

  test.each([
    ["resolve_edit_target", "description"],
    ["find_by_keyword", "query"],
    ["search_code", "query"],
  ])("%s blames a filter that leaves no file, and only then", async (tool, key) => {
    expect((await own.call(tool, { [key]: "free", path: "nowhere/" })).note).toContain("No indexed file has that path");
    expect((await own.call(tool, { [key]: "free", path: "b.go" })).note).toContain("Try");
  });

  test("find_text says that a regular expression cannot span lines", async () => {
    expect((await own.call("find_text", { pattern: "A;\\nimpl", regex: true })).note).toContain("within one line");
  });

  test("a lone name is taken for a list, and a file is not taken for a name", async () => {
    expect((await own.call("read_symbol_body", { names: "free" })).text).toBe("a.rs:5-5\nfn free() {}");
    expect((await own.call("get_symbol", { name: "a.rs" })).text).toContain("is a file, not a symbol");
  });
});

test("a missing file suggests its namesakes, but no ignored or secret one", async () => {
  const p = project({
    ".gitignore": "out\n",
    "out/Cart.ts": "",
    "config/.env": "",
    "source/core/Cart.ts": "",
    "source/Cart.ts": "",
  });
  const server = await p.connect();
  const remedy = async (name, args) => (await server.call(name, args)).text.split("no such file; ")[1];
  const both = 'did you mean "source/Cart.ts" or "source/core/Cart.ts"?';
  expect(await remedy("list_outline", { file: "cart.ts" })).toBe(both);
  expect(await remedy("find_dependencies", { target: "Cart.js" })).toBe(both);
  expect(await remedy("get_symbol", { name: "core/Cart.ts#a" })).toStartWith('did you mean "source/core/Cart.ts"');
  expect(await remedy("list_outline", { file: "other.ts" })).toStartWith("give a path relative");
  expect((await server.call("list_outline", { file: ".env" })).text).not.toContain("config");
  await server.close();
  expect(p.run("outline", "Cart.ts").stderr).toContain(both);
});
