import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { project } from "./support/sextant.ts";

const FILES = {
  "a.py": "def alpha(): pass\n",
  "b.py": "from a import alpha\ndef beta(): alpha()\n",
  "c.py": "def gamma(): pass\n",
};

function repository(files: Record<string, string> = FILES) {
  const disk = project(files);
  const git = (...args: string[]) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: disk.root,
      env: disk.env,
      stdio: "pipe",
    });
  git("init");
  git("add", "--all");
  git("commit", "--message", "Start");
  const addWorktree = (name: string) => {
    const folder = join(disk.root, "..", name);
    git("worktree", "add", "--detach", folder);
    return folder;
  };
  const index = (folder: string, ...flags: string[]) =>
    JSON.parse(disk.run("index", folder, "--json", ...flags).stdout);
  const expectFresh = (folder: string) => {
    const { stdout } = disk.run("export", folder);
    const fresh = project();
    const copy = join(fresh.root, basename(folder));
    cpSync(folder, copy, { recursive: true, filter: (path) => !/^\.(git|sextant)$/.test(basename(path)) });
    expect(stdout).toBe(fresh.run("export", copy).stdout);
    return stdout;
  };
  return { ...disk, addWorktree, index, expectFresh, home: join(disk.env.HOME, ".sextant") };
}

test.each([[[]], [["--in-project"]]])("a new worktree parses only what differs, and stays apart (%j)", (flags) => {
  const disk = repository();
  disk.index(".", ...flags);
  const before = disk.exported();
  const other = disk.addWorktree("other");
  writeFileSync(join(other, "a.py"), "def delta(): pass\n");
  rmSync(join(other, "c.py"));
  expect(disk.index(other, ...flags)).toMatchObject({ files: 2, updated: 1, unchanged: 1, pruned: 1 });
  expect(disk.expectFresh(other)).toContain("delta");
  expect(disk.exported()).toEqual(before);
});

test("a project inside a repository starts from the same folder of any worktree", () => {
  const disk = repository({ "part/a.py": FILES["a.py"] });
  disk.index(join(disk.addWorktree("first"), "part"));
  expect(disk.index(join(disk.addWorktree("second"), "part"))).toMatchObject({ updated: 0, unchanged: 1 });
  expect(readdirSync(disk.home).filter((name) => name.includes("seed"))).toEqual([]);
});

test("links that depend on the root folder's name are made again", () => {
  const disk = repository({
    "util/util.go": "package util\nfunc Help() {}\n",
    "main.go": 'package main\nimport "example.com/project/util"\nfunc main() { util.Help() }\n',
  });
  expect(disk.expectFresh(disk.root)).toContain('"to":"util/util.go#Help"');
  expect(disk.expectFresh(disk.addWorktree("other"))).not.toContain('"to":"util/util.go#Help"');
});

test("the embed mode and the vectors carry over, and the choice of files does not", () => {
  const disk = repository();
  const { embedder } = disk.index(".", "--embed", "mock", "--exclude", "c.py");
  expect(disk.index(disk.addWorktree("other"))).toMatchObject({ files: 3, updated: 1, embedder, embedded: 1 });
});

test("a sibling's index is passed over if it is damaged or came with the repository", () => {
  const disk = repository();
  writeFileSync(disk.index(".").indexPath, "damaged".repeat(1000));
  const { indexPath, updated } = disk.index(disk.addWorktree("first"));
  expect(updated).toBe(3);
  mkdirSync(join(disk.root, ".sextant"));
  const { indexPath: rebuilt } = disk.index(".");
  cpSync(rebuilt, join(disk.root, ".sextant", "index.db"));
  for (const path of [indexPath, rebuilt]) rmSync(path);
  expect(disk.index(disk.addWorktree("second")).updated).toBe(3);
});

test("a folder that only claims to be a worktree gets nothing from the repository", () => {
  const disk = repository();
  disk.index(".", "--embed", "mock");
  const copy = join(disk.root, "..", "copy");
  cpSync(disk.addWorktree("other"), copy, { recursive: true });
  expect(existsSync(join(copy, ".git"))).toBe(true);
  const report = disk.index(copy);
  expect([report.updated, report.embedder]).toEqual([3, undefined]);
});
