import { afterAll, describe, expect, test } from "bun:test";
import { project } from "./support/sextant.ts";

const FILES = {
  "package.json": '{"name":"app","dependencies":{"left-pad":"1"}}',
  "README.md": "Call format to print.\n",
  "src/shape.ts": `export interface Shape {
  area(): number;
}
export class Box implements Shape {
  constructor(public side: number) {}
  area(): number {
    return 1;
  }
}
export class Cube extends Box {
  area(): number {
    return 6;
  }
}
export class Frame extends Box {
  area(): number {
    return super.area() - 1;
  }
}
`,
  "src/format.ts": `export function format(value: string): string;
export function format(value: number): string;
export function format(value: unknown): string {
  return String(value);
}
export function onlyByName() {}
`,
  "src/main.ts": `import pad from "left-pad";
import { format as show } from "./format";
import { gone } from "./gone";
import { Box, Cube, type Shape } from "./shape";
export function total(shape: Shape) {
  return show(shape.area());
}
export function make() {
  new Box(1);
  new Cube(2).area();
  return ["a"].map(show);
}
export function loose(thing: any) {
  // format is not called here
  return thing.area() + thing.send("onlyByName");
}
`,
  "tool.py": "def measure(thing):\n    return thing.area()\n",
  "go.mod": "module example.com/app\n",
  "store/store.go": `package store

type Store interface {
	Get() int
	Put()
}

func Read(s Store) int { return s.Get() }
`,
  "store/disk.go": `package store

type base struct{}

func (base) Put() {}

type Disk struct{ base }

func (d Disk) Get() int { return Read(nil) }

type Half struct{}

func (h Half) Get() int { return 0 }
`,
};

const app = project(FILES);
const server = await app.connect();
afterAll(() => server.close());

const dependencies = (target, more = {}) => server.json("find_dependencies", { target, ...more });
const brief = (entries) =>
  entries.map(({ symbol, line, confidence, role }) => `${symbol}:${line} ${role ?? confidence}`);
const paths = (entries) => entries.map(({ filePath }) => filePath);

describe("find_dependencies", () => {
  test("a file has importers and imports, and says which did not resolve", async () => {
    const { text, note } = await server.call("find_dependencies", { target: "src/main.ts" });
    expect(paths(JSON.parse(text).downstream)).toEqual(["src/format.ts", "src/shape.ts", "pkg:left-pad"]);
    expect(note).toContain("Unresolved imports: ./gone");
    expect(await dependencies("src/shape.ts")).toEqual({
      target: "src/shape.ts",
      targetKind: "file",
      upstream: [{ filePath: "src/main.ts", confidence: "EXTRACTED", confidence_score: 1 }],
      downstream: [],
    });
    for (const name of ["pkg:left-pad", "left-pad"]) {
      expect(paths((await dependencies(name)).upstream)).toEqual(["src/main.ts"]);
    }
  });

  test("files of one package depend on each other without imports", async () => {
    expect((await dependencies("store/store.go")).upstream).toMatchObject([{ filePath: "store/disk.go", role: "use" }]);
    expect(paths((await dependencies("store/disk.go")).downstream)).toEqual(["store/store.go"]);
  });

  test("a method's callers: its own, then through its bases, then by name in its family", async () => {
    const { upstream } = await dependencies("Cube.area");
    expect(brief(upstream)).toEqual([expect.stringMatching(/^make:10/), "total:6 INFERRED", "loose:15 AMBIGUOUS"]);
    expect(upstream[1]).toMatchObject({ via: "Shape.area", code: "return show(shape.area());" });
  });

  test("an interface is implemented by a type that has all of its methods", async () => {
    expect(brief((await dependencies("Disk.Get")).upstream)).toEqual(["Read:8 INFERRED"]);
    expect((await dependencies("Half.Get")).upstream).toEqual([]);
    expect(brief((await dependencies("Store.Get")).upstream)).toEqual(["Read:8 EXTRACTED", "Disk.Get:9 overrides"]);
  });

  test("a constructor is called through its class and the subclasses that inherit it", async () => {
    expect(brief((await dependencies("Box.constructor")).upstream)).toEqual(["make:9 EXTRACTED", "make:10 INFERRED"]);
  });

  test("overloads count together, and a callback is a use", async () => {
    const { text, note } = await server.call("find_dependencies", { target: "format" });
    expect(brief(JSON.parse(text).upstream)).toEqual(["total:6 EXTRACTED", "make:11 use"]);
    expect(note).toBe('"format" has 2 other mentions, in README.md, src/main.ts; see them with find_references.');
  });

  test("callees are given at their definitions", async () => {
    const { upstream, downstream } = await dependencies("total", { direction: "downstream" });
    expect(upstream).toEqual([]);
    expect(downstream).toContainEqual(
      expect.objectContaining({ filePath: "src/shape.ts", symbol: "Shape.area", line: 2 }),
    );
    expect((await server.call("find_dependencies", { target: "loose" })).note).toContain("unknown type: area");
  });

  test("an ambiguous name covers every match and says which is which", async () => {
    const { text, note } = await server.call("find_dependencies", { target: "area" });
    expect(JSON.parse(text).upstream).toContainEqual(
      expect.objectContaining({ symbol: "total", target: "Shape.area" }),
    );
    expect(note).toContain("src/shape.ts#Cube.area");
  });

  test("an empty list says what else there is to see", async () => {
    const noteFor = async (target) => (await server.call("find_dependencies", { target })).note;
    expect(await noteFor("onlyByName")).toMatch(/1 other mention, in src\/main.ts/);
    expect(await noteFor("measure")).toContain("no other mentions");
    expect(await noteFor("README.md")).toContain("no import or call edges");
  });

  test("a wrong target is an error with a remedy", async () => {
    const failure = (text) => ({ isError: true, text: expect.stringContaining(text) });
    expect(await server.call("find_dependencies", { target: "totl" })).toMatchObject(failure("Near names: total"));
    expect(await server.call("find_dependencies", { target: "src/no.ts" })).toMatchObject(failure("no such file"));
    expect(await server.call("find_references", { name: "totl" })).toMatchObject(failure("Near names: total"));
  });
});

describe("find_references", () => {
  test("roles are counted first, and aliases and mentions are there", async () => {
    const { text } = await server.call("find_references", { name: "format" });
    expect(text.split("\n")).toEqual([
      "5 lines in 2 files: 1 call, 1 import, 1 use, 2 mention",
      "Defined: function format src/format.ts:1",
      "src/main.ts",
      ' 2 import: import { format as show } from "./format";',
      " total",
      "  6 call: return show(shape.area());",
      " make",
      '  11 use: return ["a"].map(show);',
      " loose",
      "  14 mention: // format is not called here",
      "README.md",
      " 1 mention: Call format to print.",
    ]);
  });

  test("the definition's file and name are not repeated to a caller that gave them", async () => {
    const second = async (args) => (await server.call("find_references", args)).text.split("\n")[1];
    expect(await second({ name: "format", file: "src/format.ts" })).toBe("Defined: line 1");
    expect(await second({ name: "FORMAT", file: "src/format.ts" })).toBe("Defined: function format src/format.ts:1");
  });

  test("every line with the word is covered, but for the definition", () => {
    const { references } = JSON.parse(app.run("refs", "Box.area", "--json").stdout);
    const expected = Object.entries(FILES).flatMap(([file, text]) =>
      text.split("\n").flatMap((line, i) => (/\barea\b/.test(line) ? `${file}:${i + 1}` : [])),
    );
    const found = references.map(({ file, line }) => `${file}:${line}`);
    expect([...found, "src/shape.ts:6"].sort()).toEqual(expected.sort());
  });

  test("role narrows the lines, and a name that is no symbol has mentions", async () => {
    const { text } = await server.call("find_references", { name: "Box", role: "extends" });
    expect(text.match(/\d+ \w+(?=:)/g).slice(1)).toEqual(["10 extends", "15 extends"]);
    expect((await server.call("find_references", { name: "thing" })).text).toStartWith("4 lines in 2 files: 4 mention");
  });
});

test("long lists fit the limit, and paging reaches every entry", async () => {
  const callers = Array.from({ length: 900 }, (_, i) => `def caller_number_${i}():\n    hub()\n`);
  const { call, close } = await project({ "a.py": `def hub():\n    pass\n${callers.join("")}` }).connect();
  const seen = new Set();
  for (let more = true; more; ) {
    const { text, note = "" } = await call("find_dependencies", { target: "hub", offset: seen.size });
    expect(text.length + note.length).toBeLessThanOrEqual(24_000);
    for (const { symbol } of JSON.parse(text).upstream) seen.add(symbol);
    more = note.includes(`offset=${seen.size} `);
  }
  expect(seen.size).toBe(900);
  const { text, note } = await call("find_references", { name: "hub" });
  expect(text).toStartWith("900 lines in 1 file: 900 call");
  expect(note).toContain(`offset=${text.match(/call: hub\(\)/g).length} `);
  await close();
});

describe("commands", () => {
  test("callers, callees and deps print a line an entry", () => {
    expect(app.run("callers", "Read").stdout).toBe(
      "Callers: 1\n  store/disk.go:9 Disk.Get: func (d Disk) Get() int { return Read(nil) }\n",
    );
    expect(app.run("callees", "Read").stdout).toContain("store/store.go:4 Store.Get");
    expect(app.runIn("src", "deps", "shape.ts").stdout).toBe("Imported by: 1\n  src/main.ts\nImports: 0\n");
    expect(app.run("deps", "total", "--direction", "sideways").status).toBe(2);
  });

  test("a heading counts the whole list, not the page", () => {
    const { run } = project({ "a.py": "def hub(): pass\ndef a(): hub()\ndef b(): hub()\n" });
    expect(run("callers", "hub", "--limit", "1").stdout).toStartWith("Callers: 1 of 2\n");
  });

  test("export has each proven edge once, and no guess", () => {
    const records = app.exported();
    const confidence = "EXTRACTED";
    for (const record of [
      { type: "import", from: "src/main.ts", to: "pkg:left-pad", confidence },
      { type: "call", from: "src/main.ts#total", to: "src/shape.ts#Shape.area", line: 6, confidence },
      { type: "reference", from: "src/shape.ts#Cube", to: "src/shape.ts#Box", line: 10, role: "extends", confidence },
    ]) {
      expect(records.filter((other) => Bun.deepEquals(other, record))).toHaveLength(1);
    }
    expect(records.filter(({ from }) => from === "src/main.ts#loose")).toEqual([]);
  });

  test("status gives the share of imports resolved", () => {
    app.run("index");
    const { imports } = JSON.parse(app.run("status", "--json").stdout);
    expect(imports.typescript).toEqual({ project: 2, packages: 1, unresolved: 1, resolved: 0.75 });
    expect(app.run("status").stdout).toMatch(/typescript +2 +1 +1 +75\.0%/);
  });
});

test("a definition for another build gets its twin's uses, as unproven", () => {
  const p = project({
    "go.mod": "module example.com/app\n",
    "hook.go": "//go:build !windows\n\npackage app\n\nfunc hook() {}\nfunc own() { hook() }\n",
    "hook_windows.go": "package app\n\nfunc hook() {}\n",
    "run.go": "package app\n\nfunc Run() { hook() }\n",
    "other/other.go": "package other\n\nfunc hook() {}\nfunc Else() { hook() }\n",
  });
  const target = "hook_windows.go#hook";
  const { stdout, stderr } = p.run("deps", target, "--json");
  expect(JSON.parse(stdout).upstream).toMatchObject([{ filePath: "run.go", symbol: "Run", confidence: "AMBIGUOUS" }]);
  expect(stderr).toContain("Another build defines it as hook.go#hook");
  expect(p.run("refs", target).stderr).toContain("Another build defines it as hook.go#hook");
  expect(p.run("impact", target).stdout).toContain("not proven:\n  run.go Run:3");
  expect(p.run("callers", "hook.go#hook").stderr).not.toContain("Another build");
});

test("so do the twins that #ifdef, cfg and platform files give, but not file-local namesakes", () => {
  const p = project({
    "pipe-posix.c":
      "int drain(void) { return 0; }\nstatic int own(void) { return 0; }\nint a(void) { return own(); }\n",
    "pipe-win32.c": "int drain(void) { return 1; }\nstatic int own(void) { return 1; }\n",
    "main.c": "int main(void) { return drain(); }\n",
    "lib.rs": "#[cfg(windows)]\nfn home() {}\n#[cfg(unix)]\nfn home() {}\nfn run() { home() }\n",
  });
  const upstream = (target) => JSON.parse(p.run("deps", target, "--json").stdout).upstream;
  expect(upstream("pipe-win32.c#drain")).toMatchObject([{ symbol: "main", confidence: "AMBIGUOUS" }]);
  expect(upstream("pipe-posix.c#drain")).toMatchObject([{ symbol: "main", confidence: "EXTRACTED" }]);
  expect(upstream("pipe-win32.c#own")).toEqual([]);
  expect(upstream("home")).toMatchObject([{ symbol: "run", confidence: "EXTRACTED" }]);
});

test("a blanket impl's method is named after the bound that it extends", () => {
  const p = project({
    "lib.rs": `trait Markup {}
trait Export { fn save(&self); }
impl<T: Markup> Export for T { fn save(&self) {} }
`,
  });
  const methods = p.exported().filter(({ kind }) => kind === "method");
  expect(methods.map(({ qualified }) => qualified)).toEqual(["Export.save", "Markup.save"]);
});

test("mentions are found in files too large for the index, in any encoding", () => {
  const padding = "some words\n".repeat(60_000);
  const p = project({
    "a.py": "def alpha(): pass\n",
    "holds.txt": `${padding}alpha\n`,
    "lacks.txt": padding,
    "wide.txt": Buffer.from(`\ufeff${padding}alpha\n`, "utf16le"),
    "binary.py": Buffer.alloc(600_000),
  });
  const { stderr } = p.run("callers", "alpha");
  expect(stderr).toContain('"alpha" has 2 other mentions, in holds.txt, wide.txt;');
  expect(stderr).toContain("Not searched: binary.py (it has NUL bytes");
});

test("a common name's mentions are counted by folder, and listed on request", () => {
  const p = project({
    "a.py": "def run():\n    pass\n\nrun()\n",
    "docs/a.md": "run\n".repeat(30),
    "docs/b.md": "run\n".repeat(30),
    "generated/api.py": "def run():\n    pass\n",
    "z.py": "def run():\n    pass\n",
  });
  const { stdout, stderr } = p.run("refs", "run");
  expect(stdout).toMatch(
    /^61 lines in 3 files: 1 call, 60 mention\n.*\[3\] function run generated.* 4 call\[1\]: run\(\)\n$/s,
  );
  expect(stderr).toContain("pass --offset 1 for more.\nThe rest: 60 in docs/.");
  for (const flags of [
    ["--offset", "1"],
    ["--role", "mention"],
    ["--limit", "99"],
  ]) {
    expect(p.run("refs", "run", ...flags).stdout.match(/ mention: /g)).toHaveLength(60);
  }
});
