/** Patterns and files as people really write them, and what a text search says that it could not look at. */
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { positionsIn } from "../src/query/search/line-matches.ts";
import { readingsOf } from "../src/query/search/patterns.ts";
import { matchLines } from "../src/query/search/regex.ts";
import { BINARY, project } from "./support/sextant.ts";

const LINES = ["foo(1)", "food = 22", "a-b]c", "l'école", "préécole", "{x}\tΩ"];

test.each([
  ["[[:digit:]]{2}", [2]],
  ["^[^[:alpha:]]", [6]],
  ["[[:upper:]]$", [6]],
  ["\\<foo\\>", [1]],
  ["[[:<:]]foo[[:>:]]", [1]],
  ["\\bécole\\b", [4]],
  ["^\\w+$", [5]],
  ["\\Afoo.*2\\z", [2]],
  ["(?P<o>o)\\k<o>d", [2]],
  ["(?is)FOO\\(", [1]],
  ["b[]x]c", [3]],
  ["a\\-b]\\pL", [3]],
  ["{x}\\h\\p{Greek}", [6]],
  ["\\x{3a9}", [6]],
  ["\\Qoo(1)\\E$", [1]],
  ["^fo{,2}d", [2]],
])("%s matches as it does in grep or ripgrep", (pattern, lines) => {
  const [reading] = readingsOf({ pattern, regex: true });
  const found = positionsIn(reading, LINES.join("\n"), (line, expression) => line.search(expression));
  expect(found.map(([line]) => line)).toEqual(lines);
});

test("what no dialect here knows is refused, not taken for a letter", () => {
  expect(() => readingsOf({ pattern: "foo\\Kbar", regex: true })).toThrow("\\K is not supported");
  expect(() => readingsOf({ pattern: "[[:digits:]]", regex: true })).toThrow("no character class [:digits:]");
});

test("a pattern with two readings says which one it got", () => {
  const p = project({ "a.txt": "foo(1)\nbar\nx|y\n</div>\n" });
  const grep = (...args) => {
    const { stdout, stderr } = p.run("grep", "--json", ...args);
    return [JSON.parse(stdout).matches.map(({ line }) => line), stderr];
  };
  expect(grep("--regex", "foo\\|bar")).toEqual([[1, 2], expect.stringContaining("basic syntax")]);
  expect(grep("--regex", "foo(\\|bar")).toEqual([[1, 2], expect.stringContaining("basic syntax")]);
  expect(grep("--regex", "x\\|y")).toEqual([[3], expect.stringContaining("matched a bar itself")]);
  expect(grep("--regex", "\\</div")).toEqual([[4], expect.stringContaining("read as those characters")]);
  expect(grep("--regex", "foo(1)")).toEqual([[], expect.stringMatching(/plain text.* 1 matching line.*--regex/)]);
  for (const pattern of ["foo\\|bar", "^(foo|bar)", "[fb][[:alpha:]]{2}"]) {
    expect(grep(pattern)).toEqual([[], expect.stringMatching(/add --regex.* 2 matching lines/)]);
  }
  expect(grep("baz(2)")).toEqual([[], ""]);
});

test("a line on which the engine gives up is not taken for a miss", () => {
  const p = project({ "a.txt": `${"a".repeat(40)} aab\n` });
  const grep = (pattern) => p.run("grep", "--regex", "--json", pattern);
  expect(JSON.parse(grep("(a+)+b").stdout)).toMatchObject({ total: 1, complete: true });
  expect(JSON.parse(grep("(a+)+c").stdout)).toMatchObject({ total: 0, complete: true });
  const undecided = grep("(a+)+\\1b");
  expect(JSON.parse(undecided.stdout)).toMatchObject({ total: 0, complete: false });
  expect(undecided.stderr).toContain("a.txt (the expression backtracks too much");
});

test("a search names what it could not read, and is then not complete", () => {
  const p = project({
    "nul.py": 'def separator():\n    return "\0"  # needle\n',
    "logo.png": new Uint8Array(17 << 20),
    "logo.html": Buffer.from("89504e470d0a1a0a0000000d", "hex"),
    "src/wide.py": Buffer.from("needle = 1\n", "utf16le"),
    "dump.sql": `needle\n${"select 1;\n".repeat(1_700_000)}`,
    "big/large.py": `def far(): pass\n${"# padding\n".repeat(60_000)}`,
    ".env": "ABSENT=1\n",
  });
  symlinkSync(project({ "b.py": "needle = 2\n" }).root, join(p.root, "elsewhere"));
  const { stdout, stderr } = p.run("grep", "needle", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ total: 1, complete: false, matches: [{ symbol: "separator" }] });
  for (const part of ["src/wide.py (it has NUL", "dump.sql (over the limit of 16 MiB)", "elsewhere (symbolic link"]) {
    expect(stderr).toContain(part);
  }
  expect(stderr).not.toMatch(/logo|\.env/);
  expect(p.run("grep", "ABSENT").stderr).toContain(".env (secret file)");
  expect(JSON.parse(p.run("grep", "needle", "--json", "--file", "nul.py").stdout).complete).toBe(true);
  expect(p.run("refs", "separator").stderr).toContain("dump.sql");
  for (const command of ["search", "context", "read", "callers"]) {
    expect(p.run(command, "far").stderr).toContain("big/large.py, dump.sql (larger than 512 KiB)");
  }
});

test("bytes that are not UTF-8 are named in the replies that they spoil, and in no others", () => {
  const p = project({
    "old.py": Buffer.from('def greet():\n    return "déjà vu"\n\ndef plain():\n    return 1\n', "latin1"),
    "new.py": 'REPLACEMENT = "\uFFFD"\n',
  });
  expect(p.run("read", "greet").stderr).toContain("not valid UTF-8");
  for (const command of ["grep", "search", "context"]) {
    expect(p.run(command, "déjà").stderr).toMatch(/: old\.py \(not valid UTF-8/);
  }
  expect(p.run("read", "plain").stderr + p.run("grep", "return 1").stderr).toBe("");
});

test("CRs alone end lines", () => {
  const p = project({ "a.py": "def one():\r    return 1\r\rdef two():\r    return one()\r" });
  expect(p.run("read", "two")).toMatchObject({ stdout: "a.py:4-5\ndef two():\n    return one()\n", stderr: "" });
  expect(p.run("callers", "one").stdout).toContain("a.py:5");
});

test("a name or a word is found in either Unicode form", () => {
  const p = project({ ["été/résumé.py".normalize("NFD")]: "def cv(): pass  # café\n".normalize("NFD") });
  expect(p.run("outline", "été/résumé.py").stdout).toContain("function cv");
  expect(p.run("read", "été/résumé.py#cv").stdout).toContain("def cv");
  for (const path of ["été", "**/ré*.py"])
    expect(p.run("grep", "café", "--file", path).stdout).toStartWith("1 matching");
});

test.skipIf(process.platform !== "linux")("a terminal is shown control characters, and a pipe gets them", () => {
  const p = project({ "e\x1b[2J.py": 'def evil(a="\x9b2J"):\n    return 1  # \x1b]0;title\x07 \rhidden\n' });
  for (const command of ["read evil", "grep title", "context evil", "search evil --json", "export"]) {
    const options = { cwd: p.root, env: { ...p.env, NO_COLOR: "1" }, encoding: "utf8" };
    const { stdout } = spawnSync("script", ["-qec", `'${BINARY}' ${command}`, "/dev/null"], options);
    expect(stdout).toContain("\\u001b");
    expect(stdout.replaceAll(/\r\n|\t/g, "")).not.toMatch(/\p{Cc}/u);
  }
  expect(p.run("read", "evil").stdout).toContain("\x1b]0;title\x07");
});

test("a whole word is one that no letter, digit or _ touches, in plain text and in an expression", () => {
  const p = project({ "a.txt": "unit_id id\nidle\néid\n(ID)\n-id-\n😀😀x 😀\n" });
  const lines = (...args) => JSON.parse(p.run("grep", "--json", "-w", ...args).stdout).matches.map(({ line }) => line);
  expect(lines("id")).toEqual([1, 5]);
  expect(lines("-i", "id")).toEqual([1, 4, 5]);
  expect(lines("-E", "id|idl")).toEqual([1, 5]);
  expect(lines("-E", "id(le)?")).toEqual([1, 2, 5]);
  expect(lines("😀x")).toEqual([6]);
  expect(lines("😀")).toEqual([6]);
});

test("context shows each neighbouring line once, with its relative indentation", async () => {
  const source =
    "class A:\n    def f(self):\n        if hit:\n            hit()\n\n        a()\n        b()\n        hit\n";
  const p = project({ "a.py": source.replaceAll("\n", "\r\n") });
  const expected = ["2- def f(self):", "3:     if hit:", "4:         hit()", "5-", "7-     b()", "8:     hit"];
  const text = `3 matching lines in 1 file\na.py\n A.f\n${expected.map((row) => `  ${row}`).join("\n")}`;
  expect(p.run("grep", "-C1", "hit").stdout).toBe(`${text}\n`);
  expect((await (await p.connect()).call("find_text", { pattern: "hit", context: 1 })).text).toBe(text);
  expect(p.run("grep", "-C", "51", "hit")).toMatchObject({ status: 2, stderr: expect.stringContaining("at most 50") });
});

test("paths narrow a search, and !glob leaves files out at any depth", async () => {
  const files = ["!odd/a.ts", "lib/b.ts", "src/a.ts", "src/old/c.ts", "src/a.md"];
  const p = project(Object.fromEntries(files.map((file) => [file, "hit\nhit\n"])));
  const found = (...args) =>
    p
      .run("grep", "-l", "hit", ...args)
      .stdout.split("\n")
      .filter(Boolean);
  expect(found()).toEqual(files);
  expect(found("src", "lib", "--file", "!*.md", "--file", "!old")).toEqual(["lib/b.ts", "src/a.ts"]);
  expect(found("!odd")).toEqual(["!odd/a.ts"]);
  expect(found("!*")).toEqual([]);
  expect(p.run("grep", "hit", "twice")).toMatchObject({ status: 2, stderr: expect.stringContaining("quote") });
  const server = await p.connect();
  const paths = async (path) => (await server.call("find_text", { pattern: "hit", filesOnly: true, path })).text;
  expect(await paths("src !*.md,!src/old/**")).toBe("src/a.ts");
  expect(await paths("!*.ts")).toBe("src/a.md");
});

test("source comes first, and much of translations and generated code is only counted", async () => {
  const locales = ["de", "es", "fr", "it", "nl", "pl", "pt-BR", "ru", "sv", "tr", "en"];
  const p = project({
    ...Object.fromEntries(locales.map((locale) => [`app/locales/${locale}.json`, '{"save": "x"}\n'])),
    "api/client.ts": '// Code generated by a tool. DO NOT EDIT.\nimport { save } from "../src/save.ts";\n',
    "e2e/a.test.ts": "// save\n",
    "src/save.ts": "export function save() {}\nsave();\n",
  });
  const rest = "The rest: 10 in app/locales/, 1 in api/client.ts.";
  const filesIn = (text) => text.split("\n").filter((row) => /^\S+$/.test(row));
  for (const command of ["grep", "refs"]) {
    const { stdout, stderr } = p.run(command, "save");
    expect(filesIn(stdout)).toEqual(["src/save.ts", "app/locales/en.json", "e2e/a.test.ts"]);
    expect(stderr).toContain(rest);
  }
  const server = await p.connect();
  const first = await server.call("find_text", { pattern: "save" });
  expect(first.note).toContain(`Showing 1-4 of 15 lines; pass offset=4 for more.\n${rest}`);
  expect(filesIn((await server.call("find_text", { pattern: "save", offset: 4 })).text)).toHaveLength(11);
  expect(filesIn((await server.call("find_text", { pattern: "save", limit: 99 })).text)).toHaveLength(14);
  expect(JSON.parse(p.run("grep", "save", "--json").stdout).matches).toHaveLength(15);
  expect(filesIn(p.run("grep", "save", "-l").stdout)).toHaveLength(14);
});

test.skipIf(process.platform === "win32")(
  "an expression's process finds the libraries, and is blamed if it cannot start",
  async () => {
    const { execPath, env } = process;
    const program = join(project().root, "program");
    writeFileSync(program, '#!/bin/sh\necho "no library in $LD_LIBRARY_PATH$API_KEY" >&2\nexit 127\n', { mode: 0o755 });
    Object.assign(process, { execPath: program, env: { LD_LIBRARY_PATH: "/opt/lib", API_KEY: "key" } });
    const matching = matchLines({ expression: /a/ }, ["a"], 10_000);
    Object.assign(process, { execPath, env });
    await expect(matching).rejects.toThrow(
      "Cannot start the process that runs regular expressions (no library in /opt/lib);",
    );
  },
);
