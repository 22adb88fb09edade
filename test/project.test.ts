/**
 * The project layer on real folders, with git itself as the reference for ignore rules.
 *
 * @module
 */

import { afterAll, afterEach, beforeEach, describe, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { UsageError } from "../src/base/errors.ts";
import { LARGE_FILE_BYTES, MAX_FILE_BYTES } from "../src/base/limits.ts";
import { homeIndexPath } from "../src/project/locations.ts";
import { MissingFileError, pathFilter, resolveFile } from "../src/project/paths.ts";
import { contentSkip, readContent } from "../src/project/read.ts";
import { findRoot } from "../src/project/root.ts";
import { Scanner } from "../src/project/scan.ts";
import { isSecret } from "../src/project/secrets.ts";
import { hiddenByLink } from "../src/project/selection.ts";
import { loadSettings, workerCount } from "../src/project/settings.ts";
import { variable } from "../src/project/variables.ts";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "sextant-project-")));
const savedEnv = { ...process.env };
let home = "";

beforeEach(() => {
  home = folder({});
  for (const name of Object.keys(process.env)) {
    if (/^(SEXTANT|CODEROVER|CODE_OUTLINE|GIT|XDG)_/.test(name)) delete process.env[name];
  }
  Object.assign(process.env, { HOME: home, SEXTANT_HOME: join(home, ".sextant"), GIT_CONFIG_NOSYSTEM: "1" });
});
afterEach(() => {
  for (const name of Object.keys(process.env)) if (!(name in savedEnv)) delete process.env[name];
  Object.assign(process.env, savedEnv);
});
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

const folder = (files) => write(mkdtempSync(join(scratch, "p")), files);
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

function git(cwd, ...args) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd, env: process.env, encoding: "utf8", stdio: "pipe" });
}

function repository(files) {
  const root = folder(files);
  git(root, "init", "-q");
  return root;
}

/** What a scan lists, without the ignore files themselves. */
function listed(root, choices = {}, scanner = new Scanner(root)) {
  return scanner
    .scan(loadSettings(root, choices))
    .filter(({ path }) => !/\.(git|sextant)ignore$/.test(path))
    .map(({ path, skip }) => (skip ? `${path}: ${skip}` : path));
}

const why = (root, path, choices = {}) => new Scanner(root).whyExcluded(path, loadSettings(root, choices));

describe("ignore rules", () => {
  test("agree with git, from the top and from a subfolder, on a scanner that is kept", () => {
    const folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/[c]/", "B/a/"];
    const paths = folders.flatMap((base) => ["x.js", "y.py", "c"].map((name) => base + name));
    const part = fc.constantFrom("a", "b", "c", "*", "**", "*.js", "x.*", "?", "[ab]", "\\[c]", "Y.py");
    const rule = fc
      .tuple(
        fc.constantFrom("", "", "!", "!", "/", "!/"),
        fc.array(part, { minLength: 1, maxLength: 2 }),
        fc.constantFrom("", "", "/", " "),
      )
      .map(([start, parts, end]) => start + parts.join("/") + end);
    const text = fc.array(rule, { maxLength: 3 }).map((rules) => rules.join("\n"));
    const places = [".git/info/exclude", ".gitignore", "a/.gitignore", "a/b/.gitignore", "b/.gitignore"];
    const root = repository(empty(...paths));
    const scanners = [root, join(root, "a")].map((at) => ({ at, scanner: new Scanner(at) }));

    const agrees = fc.property(text, fc.tuple(...places.map(() => text)), fc.boolean(), (global, texts, anyCase) => {
      write(home, { ".config/git/ignore": global });
      write(root, Object.fromEntries(places.map((place, index) => [place, texts[index]])));
      write(root, { ".git/config": `[core]\n\tignoreCase = ${anyCase}\n` });
      const settings = loadSettings(root, {});
      for (const { at, scanner } of scanners) {
        // Here we differ on purpose: an ignored folder that is asked for is indexed.
        if (at !== root && why(root, "a")) continue;
        const expected = git(at, "ls-files", "-coz", "--exclude-standard").split("\0").filter(Boolean).sort();
        const scanned = scanner.scan(settings).map(({ path }) => path);
        expect(scanned.sort()).toEqual(expected);
        if (at !== root) continue;
        expect(paths.filter((path) => !scanner.whyExcluded(path, settings))).toEqual(
          paths.filter((path) => expected.includes(path)),
        );
      }
    });
    fc.assert(agrees, { seed: 1, numRuns: 80 });
  });

  test("a folder let back in is still judged by the outer file's other rules", () => {
    const root = folder({
      ".gitignore": "build/\n*.log",
      "a/.gitignore": "!build/",
      ...empty("a/build/x.ts", "a/build/x.log", "a/build/build/y.ts", "build/z.ts"),
    });
    expect(listed(root)).toEqual(["a/build/build/y.ts", "a/build/x.ts"]);
  });

  test(".sextantignore beats even a deeper .gitignore, in any encoding", () => {
    const root = folder({
      ".sextantignore": utf16("!gen/\r\n*.snap\r\n"),
      "a/.gitignore": "\uFEFFgen/\r\nout/\r\n!*.snap\r\n",
      ...empty("a/gen/x.ts", "a/out/x.ts", "a/x.snap"),
    });
    expect(listed(root)).toEqual(["a/gen/x.ts"]);
    expect(why(root, "a/out/x.ts")).toBe('ignored by "out/" in a/.gitignore');
    expect(why(root, "deleted/x.snap")).toBe('ignored by "*.snap" in .sextantignore');
    expect(why(root, "deleted/x.ts")).toBeUndefined();
  });

  test("an ignored folder is indexed when it is the root", () => {
    const root = repository({
      ".gitignore": "*",
      "vendor/lib/.gitignore": "b",
      ...empty("vendor/lib/a", "vendor/lib/b"),
    });
    expect(listed(join(root, "vendor/lib"))).toEqual(["a"]);
  });

  test("core.excludesFile is found through includes and quotes", () => {
    const root = repository(empty("a.ts", "a.bak"));
    write(home, {
      ".gitconfig": `[includeIf "gitdir:${root}/"]\n\tpath = more\n`,
      more: '[Core]\n\texcludesFile = "~/my ignore" ; a comment\n',
      "my ignore": "*.bak",
    });
    expect(git(root, "ls-files", "-o", "--exclude-standard")).toBe("a.ts\n");
    expect(listed(root)).toEqual(["a.ts"]);
  });

  test("a submodule starts its own rules", () => {
    const root = repository({
      ".gitignore": "*.c",
      ".git/modules/sub/info/exclude": "*.o",
      "sub/.git": "gitdir: ../.git/modules/sub\n",
      ...empty("a.c", "sub/a.c", "sub/a.o"),
    });
    expect(listed(root)).toEqual(["sub/a.c"]);
  });

  test("a linked worktree is a project of its own, under the shared info/exclude", () => {
    const root = repository(empty("a.ts"));
    git(root, "add", ".");
    git(root, "commit", "-qm", "First");
    git(root, "worktree", "add", "-q", "tree");
    write(root, { ".git/info/exclude": "*.tmp", ...empty("tree/b.tmp", ".sextant/index.db") });
    expect(listed(root)).toEqual(["a.ts", "tree/: linked git worktree"]);
    expect(listed(join(root, "tree"))).toEqual(["a.ts"]);
    expect(findRoot(undefined, join(root, "tree"))).toBe(join(root, "tree"));
  });
});

describe("what git tracks", () => {
  const paths = [
    "a.log",
    "a.ts",
    "out/a.ts",
    "out/é/b.ts",
    "out.d/c.log",
    "src/out/d.ts",
    "src/out/e/f.ts",
    "src/g.log",
  ];
  const filler = Array.from({ length: 150 }, (_, at) => `out/${"long".repeat(40)}/${at}.ts`);

  test.each([
    ["version 2", [], []],
    ["version 3", [], [["add", "-fN", "out/a.ts"]]],
    ["version 4", [], [["update-index", "--index-version", "4"]]],
    ["SHA-256", ["--object-format=sha256"], []],
    [
      "a split index",
      [],
      [
        ["config", "splitIndex.maxPercentChange", "100"],
        ["update-index", "--split-index"],
      ],
    ],
    ["a split index of version 4", [], [["update-index", "--index-version", "4", "--split-index"]]],
    ["a sparse index", [], [["sparse-checkout", "set", "--sparse-index", "out", "src", "out.d"]]],
  ])("is listed though ignored, as soon as it is added or dropped: %s", async (_, init, commands) => {
    const root = folder({ ".gitignore": "out/\n*.log", ...empty(...paths, ...filler, "far/x.log") });
    git(root, "init", "-q", ...init);
    git(root, "add", "-f", ".gitignore", "far", "src/g.log", ...filler);
    git(root, "commit", "-qm", "First");
    for (const command of commands) git(root, ...command);
    const scanners = [root, join(root, "src")].map((at) => ({ at, scanner: new Scanner(at) }));
    const steps = [
      ["status"],
      ["add", "-f", "out/é", "src/out/e", "out.d"],
      ["rm", "-rq", "--cached", dirname(filler[0]), "src/g.log"],
      ["add", "-f", "a.log", "src/out"],
      ["rm", "-rqf", "--cached", "out"],
    ];
    write(root, { [filler[3]]: "edited" });
    git(root, "add", "-f", filler[3]);
    // Only listings older than the clock's grain are kept.
    await sleep(70);
    for (const step of steps) {
      git(root, ...step);
      for (const { at, scanner } of scanners) {
        const seen = git(at, "ls-files", "-coz", "--exclude-standard").split("\0");
        const expected = seen.filter((path) => path && path !== ".gitignore" && existsSync(join(at, path)));
        expect(listed(at, {}, scanner).sort()).toEqual(expected.sort());
      }
    }
  });

  test("the user's own rules and the rules for secrets still win", () => {
    const root = repository({
      ".gitignore": "out/",
      ".sextantignore": "mine.ts",
      "out/deep/.sextantignore": "b.ts",
      ...empty("out/.env", "out/a.ts", "out/mine.ts", "out/gen/a.ts", "out/deep/b.ts", ".code-outline-graph/x.json"),
    });
    git(root, "add", "-f", ".");
    write(root, empty("out/new.ts"));
    expect(listed(root, { exclude: ["gen"] })).toEqual(["out/.env: secret file", "out/a.ts"]);
    expect(why(root, "out/a.ts")).toBeUndefined();
    expect(why(root, "out/new.ts")).toBe('ignored by "out/" in .gitignore');
    expect(why(root, "out/mine.ts")).toBe('ignored by "mine.ts" in .sextantignore');
  });

  test("counts in node_modules and in a virtual environment, and nothing else there does", () => {
    const root = repository(
      empty("node_modules/own/a.js", "node_modules/dep/a.js", "py/pyvenv.cfg", "py/a.py", "py/lib/b.py"),
    );
    git(root, "add", "node_modules/own", "py/a.py");
    expect(listed(root)).toEqual(["node_modules/own/a.js", "py/a.py"]);
  });

  test("goes by each repository's own index: a submodule's, a nested clone's and a worktree's", () => {
    const tracking = (files) => {
      const top = repository(files);
      git(top, "add", "-f", ".");
      git(top, "commit", "-qm", "First");
      return top;
    };
    const inner = tracking({ ".gitignore": "*.c", "a.c": "" });
    const root = tracking({ ".gitignore": "vendor/\n*.h", "a.h": "" });
    git(root, "worktree", "add", "-q", "vendor/tree");
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", "-f", inner, "vendor/sub");
    for (const place of ["nested", "vendor/clone"]) git(root, "clone", "-q", inner, place);
    write(root, empty("vendor/sub/b.c", "vendor/sub/new.ts", "nested/b.c", "vendor/tree/b.h", "b.h"));
    git(join(root, "vendor/tree"), "add", "-f", "b.h");
    expect(listed(root)).toEqual([".gitmodules", "a.h", "nested/a.c", "vendor/sub/a.c", "vendor/sub/new.ts"]);
    expect(listed(join(root, "vendor/tree"))).toEqual(["a.h", "b.h"]);
  });

  test("a damaged index, or one that names a path above its folder, adds nothing", () => {
    const root = repository({ ".gitignore": "out/\n*.log", ...empty("a.ts", "b.log", "out/xx/b.log") });
    git(root, "add", "-f", "out");
    const index = readFileSync(join(root, ".git/index"), "latin1");
    for (const damaged of [index.replace("out/xx", "out/.."), index.slice(0, 70), ""]) {
      write(root, { ".git/index": Buffer.from(damaged, "latin1") });
      expect(listed(root)).toEqual(["a.ts"]);
    }
  });
});

describe("scanning", () => {
  test("skips have reasons, and a folder's name hides no source", () => {
    const root = folder({
      "big.ts": "x".repeat(LARGE_FILE_BYTES),
      ...empty(".env", "venv/a.py", "py/pyvenv.cfg", "py/a.py", "conda/conda-meta/history", "node_modules/a.js"),
    });
    symlinkSync("venv", join(root, "link"));
    execFileSync("mkfifo", [join(root, "pipe")]);
    expect(listed(root)).toEqual([
      ".env: secret file",
      "big.ts: larger than 512 KiB",
      "conda/: virtual environment",
      "link: symbolic link to the folder venv",
      "pipe: not a regular file",
      "py/: virtual environment",
      "venv/a.py",
    ]);
    expect(why(root, "py/a.py")).toBe("inside py/: virtual environment");
    expect(why(root, "link/a.py")).toBe("inside link/: symbolic link to the folder venv");
    expect(why(root, "big.ts", { backgroundLargeFiles: true })).toBeUndefined();
  });

  test("a link's reason says where it leads", () => {
    const root = folder({ ".gitignore": "out", ...empty(".env", "out/a.js", "src/a.ts") });
    const outside = folder(empty("x"));
    const targets = ["src/a.ts", "l0", ".", "out", ".env", outside, join(outside, "x"), "absent", "l8"];
    for (const [at, target] of targets.entries()) symlinkSync(target, join(root, `l${at}`));
    const links = new Scanner(root).scan(loadSettings(root, {})).filter(({ path }) => path.startsWith("l"));
    expect(links.map(({ skip }) => [skip.replace("symbolic link ", ""), hiddenByLink(skip)])).toEqual([
      ["to the file src/a.ts", undefined],
      ["to the file src/a.ts", undefined],
      ["to the folder .", undefined],
      ["to a folder that is left out", "folder"],
      ["to a file that is left out", "file"],
      ["to a folder outside the project", "folder"],
      ["to a file outside the project", "file"],
      ["that leads nowhere", undefined],
      ["that leads nowhere", undefined],
    ]);
  });

  test("include and exclude take globs and folders", () => {
    const root = folder(empty("a.ts", "src/b.ts", "src/b.py", "src/gen/c.ts"));
    expect(listed(root, { include: ["*.ts"], exclude: ["gen"] })).toEqual(["a.ts", "src/b.ts"]);
    expect(listed(root, { include: ["./src/"], exclude: ["src/gen/**"] })).toEqual(["src/b.py", "src/b.ts"]);
    expect(listed(root, { exclude: ["src/*.ts"] })).toEqual(["a.ts", "src/b.py", "src/gen/c.ts"]);
    expect(why(root, "src/gen/c.ts", { exclude: ["gen"] })).toContain('excluded by "gen"');
  });

  test("Sextant's own files are never listed", () => {
    const root = folder(empty("a.ts", "home/x.db", "my.db", "my.db-journal", "my.db.locks/1"));
    Object.assign(process.env, { SEXTANT_HOME: join(root, "home"), CODEROVER_LOCAL_DB: join(root, "my.db") });
    expect(listed(root)).toEqual(["a.ts"]);
  });

  test("a kept scanner notices every change", async () => {
    const root = folder({ "a/.gitignore": "x", ...empty("a/b/x", "a/b/y", "c/z") });
    const scanner = new Scanner(root);
    const changes = [
      () => write(root, { "a/.gitignore": "y" }),
      () => write(root, empty("a/b/new")),
      () => rmSync(join(root, "a/.gitignore")),
      () => write(root, { "c/.sextantignore": "z" }),
      () => write(root, empty("a/pyvenv.cfg")),
      () => rmSync(join(root, "a/pyvenv.cfg")),
    ];
    for (const change of changes) {
      // Only listings older than the clock's grain are kept.
      await sleep(70);
      const before = listed(root, {}, scanner);
      change();
      expect(listed(root, {}, scanner)).toEqual(listed(root));
      expect(listed(root)).not.toEqual(before);
    }
    const settings = loadSettings(root, {});
    rmSync(root, { recursive: true });
    expect(() => scanner.scan(settings)).toThrow("no longer exists");
  });
});

describe("the root", () => {
  test("is the git top, else a manifest, else the current folder", () => {
    const top = folder(empty("a/b/c/x"));
    const cwd = join(top, "a/b/c");
    expect(findRoot(undefined, cwd)).toBe(cwd);
    write(top, empty("a/b/go.mod"));
    expect(findRoot(undefined, cwd)).toBe(join(top, "a/b"));
    git(top, "init", "-q");
    expect(findRoot(undefined, cwd)).toBe(top);
    write("/", empty(homeIndexPath(join(top, "a"))));
    expect(findRoot(undefined, cwd)).toBe(top);
    process.env.CODE_OUTLINE_GRAPH_PROJECT = join(top, "a");
    expect(findRoot(undefined, cwd)).toBe(join(top, "a"));
    expect(findRoot(".", cwd)).toBe(cwd);
  });

  test("is never /, the home folder, a file or a missing path", () => {
    const cwd = folder(empty("file"));
    expect(() => findRoot("/")).toThrow("root of the file system");
    expect(() => findRoot(homedir())).toThrow("home folder");
    expect(() => findRoot("file", cwd)).toThrow("it is a file");
    expect(() => findRoot("nowhere", cwd)).toThrow("does not exist");
  });
});

describe("settings", () => {
  test("choices beat variables, which beat the file", () => {
    const json = '// ours\n{"exclude": ["a"], "extensions": {"INC": "PHP"}, "maxFileSize": 1000,}';
    const root = folder({ ".sextant.json": utf16(json) });
    expect(loadSettings(root, {})).toEqual({
      include: [],
      exclude: ["a"],
      extensions: { ".inc": "php" },
      maxFileSize: 1000,
      entryPoints: [],
    });
    process.env.CODE_OUTLINE_BACKGROUND_LARGE_FILES = "1";
    expect(loadSettings(root, {}).maxFileSize).toBe(MAX_FILE_BYTES);
    expect(loadSettings(root, { exclude: ["b"], backgroundLargeFiles: false })).toMatchObject({
      exclude: ["b"],
      maxFileSize: 1000,
    });
  });

  test.each([
    ['{\n"include": [}', "line 2"],
    ['{"include": "src"}', '"include"'],
    ['{"maxFileSize": "1MB"}', '"maxFileSize"'],
    ['{"apiUrl": "x"}', '"apiUrl"'],
    ["[]", "object"],
  ])("a bad file is explained: %j", (json, part) => {
    expect(() => loadSettings(folder({ ".sextant.json": json }), {})).toThrow(part);
  });

  test("the file is not read through a link", () => {
    const root = folder({ other: "{}" });
    symlinkSync("other", join(root, ".sextant.json"));
    expect(() => loadSettings(root, {})).toThrow("link");
  });

  test("an empty variable gives way to its alias, and a flag beats both", () => {
    Object.assign(process.env, { SEXTANT_WORKERS: "", CODE_OUTLINE_INDEX_WORKERS: "3" });
    expect([variable("SEXTANT_WORKERS"), workerCount(), workerCount("7")]).toEqual(["3", 3, 7]);
    for (const bad of ["0", "-1", "1.5", "many", ""]) expect(() => workerCount(bad)).toThrow(UsageError);
  });
});

describe("reading", () => {
  test("byte-order marks are honoured, and binaries have no text", () => {
    const root = folder({ a: "\uFEFFé", b: utf16("é"), c: utf16("é").swap16(), d: "a\0b", e: "" });
    expect([..."abcde"].map((name) => readContent(root, name).text)).toEqual(["é", "é", "é", undefined, ""]);
    expect(readContent(root, "e").hash).toBe("47DEQpj8HBSa-_TImW-5JC");
  });

  test("a stamp vouches only for a file older than the clock's grain", async () => {
    const root = folder(empty("old", "new"));
    utimesSync(join(root, "old"), 1000, 1000);
    await sleep(70);
    const nextSecond = Math.ceil(Date.now() / 1000);
    utimesSync(join(root, "new"), nextSecond, nextSecond);
    expect([readContent(root, "new").racy, readContent(root, "old").racy]).toEqual([true, false]);
  });

  test("links, pipes and huge files are refused", () => {
    const root = folder(empty("huge"));
    truncateSync(join(root, "huge"), MAX_FILE_BYTES + 1);
    symlinkSync("huge", join(root, "link"));
    execFileSync("mkfifo", [join(root, "pipe")]);
    expect(() => readContent(root, "huge")).toThrow("16 MiB");
    expect(() => readContent(root, "link")).toThrow("ELOOP");
    expect(() => readContent(root, "pipe")).toThrow("not a regular file");
  });

  test.each([
    ["a bundle", `/*!\n * Licence\n */\n${"function a(b){return b+1};".repeat(200)}`, "minified"],
    ["a wrapped bundle", `${"a.b=function(c){d(c)};".repeat(23)}\n`.repeat(20), "minified"],
    ["packed JSON", JSON.stringify(Array(500).fill({ a: 1 })), "minified"],
    [
      "source with a blob",
      `const logo = "${"QUJD".repeat(9000)}";\nexport function f() {\n  return logo;\n}\n`,
      undefined,
    ],
    ["source with a table", `T = [${"1,".repeat(9000)}]\ndef f():\n    return T\n`, undefined],
    ["unwrapped prose", `# Title\n\n${"Some words, and then some more. ".repeat(200)}\n`, undefined],
    ["prose without spaces", "这是一个很长的段落。".repeat(300), undefined],
    ["a key", "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n", "secret file"],
    ["code about keys", 'const header = "-----BEGIN RSA PRIVATE KEY-----";', undefined],
  ])("content: %s", (_name, text, skip) => {
    expect(contentSkip(text)).toBe(skip);
  });

  test("secrets are matched by exact patterns", () => {
    const secrets = ".env a/.ENV.local .envrc prod.env id_rsa a.pem .npmrc x/.aws/credentials a.tfstate.backup";
    const others = ".env.example .env.local.sample .envrc.js env.py secrets.ts id_rsa.pub credentials .env/a.py key.go";
    expect(secrets.split(" ").filter((path) => !isSecret(path))).toEqual([]);
    expect(others.split(" ").filter(isSecret)).toEqual([]);
  });
});

describe("path arguments", () => {
  test("a file is found from the current folder, the root, or through links that stay inside", () => {
    const root = folder(empty("a.ts", "b.ts", "src/a.ts", "..odd"));
    const alias = join(folder({}), "alias");
    symlinkSync(root, alias);
    symlinkSync("src/a.ts", join(root, "link"));
    expect(resolveFile(root, "a.ts", join(root, "src"))).toBe("src/a.ts");
    expect(resolveFile(root, "b.ts", join(root, "src"))).toBe("b.ts");
    expect(resolveFile(root, join(alias, "a.ts"))).toBe("a.ts");
    expect(resolveFile(root, "link")).toBe("src/a.ts");
    expect(resolveFile(root, "..odd")).toBe("..odd");
  });

  test("refusals name their cause", () => {
    const root = folder(empty("src/a.ts", ".env", ".git/config"));
    const other = folder(empty("there"));
    const links = { out: other, gone: join(other, "absent"), plain: ".env", ".npmrc": "src/a.ts", loop: "loop" };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
    expect(() => resolveFile(root, "absent.ts")).toThrow(MissingFileError);
    const causes = {
      "outside the project": ["../x", join(other, "there"), "out/there", "out/absent", "gone"],
      "secret file": [".env", "plain", ".npmrc"],
      "inside .git": [".git/config"],
      "a folder": ["src", ""],
      ELOOP: ["loop"],
    };
    for (const [cause, paths] of Object.entries(causes)) {
      for (const path of paths) expect(() => resolveFile(root, path)).toThrow(cause);
    }
  });

  test("a filter is a file, a folder or a glob", () => {
    const paths = ["a.ts", "app/[id]/page.tsx", "app/i/page.tsx", "apple/b.ts", "apple/x/c.py"];
    const root = folder(empty(...paths));
    const matching = (given) => paths.filter(pathFilter(root, given));
    expect(matching(".")).toEqual(paths);
    expect(matching("app/")).toEqual(["app/[id]/page.tsx", "app/i/page.tsx"]);
    expect(matching("app/[id]/page.tsx")).toEqual(["app/[id]/page.tsx"]);
    expect(matching("*.ts")).toEqual(["a.ts", "apple/b.ts"]);
    expect(matching("apple/*")).toEqual(["apple/b.ts"]);
    expect(matching(join(root, "*.ts"))).toEqual(["a.ts"]);
    expect(matching("apple/**/*.{py,go}")).toEqual(["apple/x/c.py"]);
    expect(() => matching("../*")).toThrow("outside the project");
  });
});
