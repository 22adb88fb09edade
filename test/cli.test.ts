/** The commands, through the real binary. */
import { describe, expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json";
import { COMMANDS } from "../src/cli/commands.ts";
import { BINARY, project } from "./support/sextant.ts";

const FILES = {
  "src/auth.ts": "export class Auth {\n  verifyToken(token: string): boolean {\n    return token !== '';\n  }\n}\n",
  "lib/cart.py": "def checkout(cart):\n    return total(cart)\n\n\ndef total(cart):\n    return sum(cart)\n",
};

function json(app, ...args) {
  const { status, stdout, stderr } = app.run(...args, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function filesOf(app) {
  return app.exported().flatMap(({ type, file }) => (type === "file" ? [file] : []));
}

describe("usage", () => {
  const app = project(FILES);

  test("prints the version, help without colour, and licences", () => {
    expect(app.run("--version").stdout).toBe(`${manifest.version}\n`);
    expect(app.run("--help").stdout).toMatch(/reindex +Parse every file/);
    const help = app.run("index", "--help");
    expect(help.stdout).toContain("--background-large-files");
    expect(help.stdout).not.toContain("\x1b");
    expect(app.run("licences").stdout).toContain("tree-sitter-python");
  });

  test("the help lists every command once, under a heading", () => {
    const { stdout } = app.run("--help");
    expect(stdout.match(/(?<=^ {2})\S+/gm).sort()).toEqual(Object.keys(COMMANDS).sort());
    expect(stdout).toMatch(/\nSET UP AGENTS\n {2}build .*\n {2}install /);
  });

  test.each([
    [["indx"], 'try "index"'],
    [["constructor"], "Unknown command"],
    [["version"], 'try "--version"'],
    [["index", "--froce"], 'Unknown flag "--froce" (did you mean --force?)'],
    [["grep", "--no-such-flag"], 'put "--" before it'],
    [["search", "sum", "lib"], "a path goes after --file"],
    [["refs", "total", "--role", "caller"], 'Cannot use "caller" for --role: give one of call,'],
    [["deps", "total", "--direction", "up"], 'Cannot use "up" for --direction'],
    [["read", "lib/cart.py:0"], "counted from 1"],
    [["index", "--force=no"], "takes no value"],
    [["index", "--workers"], "needs a value"],
    [["index", "--include", "--force"], "needs a value"],
    [["index", "--workers", "0"], "at least 1"],
    [["index", "src", "lib"], 'Unexpected argument "lib"'],
    [["index", ""], "empty"],
    [["search"], "Missing QUERY"],
    [["search", "x", "--kind", "gadget"], "kind"],
    [["search", "x", "--limit", "1", "--limit", "2"], "only once"],
    [["read"], "Missing SYMBOL"],
  ])("%j exits with 2", (args, message) => {
    expect(app.run(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  test.each([
    [["index", "nowhere"], "does not exist"],
    [["outline", "nowhere.py"], "no such file"],
    [["read", "checkuot"], "checkout"],
    [["read", "checkuot"], '"sextant grep"'],
    [["read", "lib/cart.py"], 'is a file, not a symbol; "sextant outline" shows'],
    [["status", "--why", "lib/cart.py/nowhere.py"], "no such file"],
  ])("%j exits with 1 and no stack", (args, message) => {
    const result = app.run(...args);
    expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });

  test("serves when it has no command and stdin is a pipe", () => {
    const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`;
    const { stdout } = spawnSync(BINARY, [], { cwd: app.root, env: app.env, input, encoding: "utf8" });
    expect(JSON.parse(stdout)).toMatchObject({ id: 1, result: {} });
  });
});

describe("indexing", () => {
  test("reports on stdout, and warns on stderr a few times for each reason", () => {
    const images = Object.fromEntries([..."abcdefgh"].map((name) => [`img/${name}.dat`, new Uint8Array(9)]));
    const app = project({ ...FILES, ...images, "lib/broken.py": "def broken(:\n" });
    const { status, stdout, stderr } = app.run("index");
    expect(status).toBe(0);
    expect(stdout).toMatch(/src\/ +1 +2\n/);
    expect(stdout).toContain("3 files");
    expect(stderr).toMatch(/^WARN lib\/broken.py: syntax error/m);
    expect(stderr.match(/^SKIP img/gm)).toHaveLength(5);
    expect(stderr).toContain("SKIP and 3 more: binary");
    expect(stdout + stderr).not.toContain("\x1b");

    const verbose = app.run("reindex", "--verbose").stderr;
    expect(verbose.match(/^SKIP img/gm)).toHaveLength(8);
    expect(verbose).toContain("src/auth.ts: typescript, 2 symbols");
  });

  test("status, update and prune follow the disk", () => {
    const app = project(FILES);
    expect(json(app, "prune")).toEqual({ pruned: 0 });
    expect(json(app, "status").indexed).toBe(false);
    expect(json(app, "index")).toMatchObject({ files: 2, symbols: 4, updated: 2 });
    expect(json(app, "update")).toMatchObject({ updated: 0, unchanged: 2 });
    app.write("new.go", "package main\n");
    app.remove("lib/cart.py");
    expect(json(app, "status")).toMatchObject({ languages: { python: 1 }, pending: { changed: 1, removed: 1 } });
    expect(json(app, "prune")).toEqual({ pruned: 1 });
    expect(json(app, "update").updated).toBe(1);
    expect(app.run("status").stdout).toContain("up to date");
    expect(json(app, "reindex").updated).toBe(2);
  });

  test("repeated globs are stored until --reset", () => {
    const app = project({ ...FILES, "lib/a.py": "", "lib/b.py": "", "other.py": "" });
    json(app, "index", "--include", "src/**", "--include=lib/**", "--exclude", "a.py", "--exclude", "b.py");
    expect(filesOf(app)).toEqual(["lib/cart.py", "src/auth.ts"]);
    expect(json(app, "index", "--reset").files).toBe(5);
  });

  test("large files come in on request, and the index can live in the project", () => {
    const app = project({ "big.txt": "some words\n".repeat(50_000) });
    expect(app.run("index", "--in-project").stderr).toContain("SKIP big.txt: larger than 512 KiB");
    expect(existsSync(join(app.root, ".sextant", "index.db"))).toBe(true);
    expect(json(app, "index", "--background-large-files").files).toBe(1);
  });

  test("status --why gives the reason", () => {
    const app = project({
      ...FILES,
      ".gitignore": "out/\n",
      "out/a.js": "",
      ".env": "A=1",
      "a.dat": new Uint8Array(9),
    });
    app.run("index");
    expect(app.run("status", "--why", "out/a.js").stdout).toContain('ignored by "out/" in .gitignore');
    expect(app.run("status", "--why", ".env").stdout).toContain("secret");
    expect(app.run("status", "--why", "a.dat").stdout).toContain("binary");
    expect(app.runIn("lib", "status", "--why", "cart.py").stdout).toBe("lib/cart.py is indexed as python\n");
  });

  test("a project's bunfig.toml and .env do nothing", () => {
    const app = project({
      "bunfig.toml": 'preload = ["./preload.js"]\n',
      "preload.js": 'require("fs").writeFileSync("ran", "");\n',
      ".env": "SEXTANT_HOME=moved\n",
    });
    expect(json(app, "index").indexPath).toStartWith(app.env.HOME);
    expect(readdirSync(app.root).sort()).toEqual([".env", "bunfig.toml", "preload.js"]);
  });
});

describe("queries", () => {
  const app = project({ ...FILES, "package.json": "{}", "notes.txt": "pass --help for help\n" });

  test("search indexes on first use, ranks and filters", () => {
    expect(app.run("search", "verify token").stdout).toStartWith("src/auth.ts:2-4  method Auth.verifyToken\n");
    expect(json(app, "search", "cart", "--language", "python", "--limit", "1")).toHaveLength(1);
    expect(json(app, "search", "auth", "--kind", "class").map(({ name }) => name)).toEqual(["Auth"]);
  });

  test("read takes names, a line or a span", () => {
    const total = "lib/cart.py:5-6\ndef total(cart):\n    return sum(cart)\n";
    expect(app.run("read", "total").stdout).toBe(total);
    expect(app.run("read", "lib/cart.py:5-6").stdout).toBe(total);
    expect(app.run("read", "--file", "lib/cart.py", "--line", "6").stdout).toBe(total);
    expect(app.run("read", "total", "Auth.verifyToken").stdout).toContain("src/auth.ts:2-4\n");
  });

  test("read takes several places, among names, and passes over a wrong one", () => {
    const { stdout, stderr } = app.run("read", "lib/cart.py:6:12", "lib/cart.py:1-1", "gone.py:1", "Auth.verifyToken");
    expect(stdout.match(/^\S+:\d+-\d+$/gm)).toEqual(["lib/cart.py:5-6", "lib/cart.py:1-1", "src/auth.ts:2-4"]);
    expect(stderr).toContain('"gone.py": there is no such file');
    expect(json(app, "read", "lib/cart.py:6", "lib/cart.py:1-1").map(({ start }) => start)).toEqual([5, 1]);
    expect(app.run("read", "gone.py:1", "gone.py:2").status).toBe(1);
  });

  test.each([
    [["search", "zzqq"], '"sextant grep", which'],
    [["context", "zzqq"], '"sextant grep", which'],
    [["graph", "zzqq"], '"sextant search" or "sextant grep"'],
    [["read", "zzqq", "--file", "lib/cart.py"], '"sextant outline"'],
    [["read", "lib/cart.py:3"], '"sextant read FILE:START-END"'],
    [["outline", "notes.txt"], '"sextant read FILE:START-END"'],
    [["deps", "pkg:sum"], '"sextant grep"'],
    [["grep", "return", "--limit", "1"], "pass --offset 1 "],
    [["grep", "a|zzqq"], "add --regex"],
    [["grep", "(", "--regex"], "leave out --regex"],
  ])("%j advises commands and flags, not tools", (args, advice) => {
    const { stdout, stderr } = app.run(...args);
    expect(stdout + stderr).toContain(advice);
    expect(stdout + stderr).not.toMatch(/[a-z]_[a-z]/);
  });

  test("advice leaves the user's own words alone", () => {
    expect(app.run("read", "go with find_text").stderr).toContain('named "go with find_text".');
  });

  test("files are named from the current folder, and --project works from outside", () => {
    const outline = "1-2 function checkout\n5-6 function total\n";
    expect(app.runIn("lib", "outline", "cart.py").stdout).toBe(outline);
    expect(app.runIn("..", "outline", "lib/cart.py", "--project", "project").stdout).toBe(outline);
    const { stdout } = app.runIn("lib", "grep", "return", "--file", ".");
    expect(stdout).toContain("sum(cart)");
    expect(stdout).not.toContain("token");
  });

  test("grep takes a regular expression, and a pattern that looks like a flag", () => {
    expect(app.run("grep", "--regex", "s.m\\(").stdout).toContain("return sum(cart)");
    expect(app.run("grep", "-i", "SUM").stdout).toContain("return sum(cart)");
    expect(app.run("grep", "--", "--help").stdout).toContain("pass --help for help");
  });

  test("every query prints JSON on request", () => {
    expect(JSON.stringify(json(app, "grep", "sum"))).toContain("sum(cart)");
    expect(JSON.stringify(json(app, "read", "total"))).toContain("sum(cart)");
    expect(JSON.stringify(json(app, "read", "lib/cart.py:6-6"))).toContain("sum(cart)");
    expect(JSON.stringify(json(app, "outline", "lib/cart.py"))).toContain("checkout");
    expect(JSON.stringify(json(app, "outline", "lib/cart.py", "--signatures"))).toContain("checkout(cart)");
  });
});

describe("export", () => {
  test("depends on content, not on the order of indexing", () => {
    const grown = project({ "src/auth.ts": FILES["src/auth.ts"] });
    grown.run("index");
    grown.write("lib/cart.py", FILES["lib/cart.py"]);
    const records = grown.exported();
    expect(records).toEqual(project(FILES).exported());
    expect(records[0]).toEqual({ type: "file", file: "lib/cart.py", language: "python" });
    expect(records[1]).toMatchObject({ type: "symbol", qualified: "checkout", kind: "function", start: 1, end: 2 });
  });

  test("a long one arrives whole, and ends quietly when its reader does", () => {
    const names = Array.from({ length: 4000 }, (_, index) => `é${index}`);
    const path = `${`${"long".repeat(60)}/`.repeat(3)}a.py`;
    const source = names.map((name) => `def ${name}(): pass\n`).join("");
    const app = project({ [`a/${path}`]: source, [`b/${path}`]: source });
    expect(app.exported().flatMap(({ name }) => name ?? [])).toEqual([...names, ...names]);

    const options = { cwd: app.root, env: app.env, encoding: "utf8" };
    const piped = spawnSync("bash", ["-o", "pipefail", "-c", '"$0" export | head -n 1', BINARY], options);
    expect(piped).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining('"type":"file"') });
  });
});
