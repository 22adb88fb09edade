/** How a plan reaches the disk: what is kept, what is refused, the diff, and recovery after a kill. */
import { describe, expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { editedBytes } from "../src/edit/writing/bytes.ts";
import { markStep, writeJournal } from "../src/edit/writing/journal.ts";
import { baseOf, merge } from "../src/edit/writing/merging.ts";
import { plainText } from "../src/project/decode.ts";
import { journalPaths } from "../src/project/journals.ts";
import { BINARY, project } from "./support/sextant.ts";

const ACTOR = join(import.meta.dirname, "support", "edit-actor.ts");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

function editable(files) {
  const it = project(files);
  const read = (path) => readFileSync(join(it.root, path), "utf8");
  async function act(edits, options = {}, folder = ".") {
    const command = [process.execPath, ACTOR, JSON.stringify({ edits, ...options })];
    const { stdout } = Bun.spawn(command, { cwd: join(it.root, folder), env: it.env });
    return new Response(stdout).json();
  }
  /** Every file's bytes, and every folder. */
  const tree = () =>
    Object.fromEntries(
      readdirSync(it.root, { recursive: true })
        .filter((path) => !/^\.git(\/|$)/.test(path))
        .map((path) => [path, statSync(join(it.root, path)).isFile() && readFileSync(join(it.root, path), "latin1")]),
    );
  const git = (args, input, folder = ".") =>
    spawnSync("git", args, { cwd: join(it.root, folder), env: it.env, input, encoding: "utf8" });
  return { ...it, read, act, tree, git };
}

const rename = (path, movedTo) => ({ path, from: "old", to: "newer", movedTo });

describe("bytes", () => {
  function edited(content, from, to) {
    const bytes = Buffer.from(content);
    const text = plainText(bytes);
    const { index: start, 0: found } = from.exec(text);
    const replacements = [{ start, end: start + found.length, text: to }];
    return editedBytes({ original: { path: "a.py", bytes, text }, replacements });
  }

  test.each([
    ["CRLF", "a\r\nb\r\n", /b/, "x\ny", "a\r\nx\r\ny\r\n"],
    ["CRLF, given CRLF", "a\r\nb\r\n", /b/, "x\r\ny", "a\r\nx\r\ny\r\n"],
    ["CRLF, on an unended last line", "a\r\nb", /b/, "x\ny", "a\r\nx\r\ny"],
    ["CRLF, up to the LF", "a\r\nb\r\n", /a\r/, "x\ny", "x\r\ny\r\nb\r\n"],
    ["CRLF, inserted before the LF", "a\r\nb\r\n", /(?=\n)/, "\nx", "a\r\nx\r\nb\r\n"],
    ["CR", "a\rb\rc\r", /b/, "x\ny", "a\rx\ry\rc\r"],
    ["mixed", "a\nb\r\nc\n", /b/, "x\ny", "a\nx\r\ny\r\nc\n"],
    ["mixed, within the range", "a\nb\r\nc\nd\r\n", /a[^d]*d/, "a\nx\nc\nd", "a\nx\r\nc\nd\r\n"],
    ["a BOM", "\ufeffa é\n", /a/, "ü", "\ufeffü é\n"],
    ["UTF-16", utf16("a 😀\r\n"), /a/, "é\nb", utf16("é\r\nb 😀\r\n")],
    ["UTF-16, big end first", utf16("a\n").swap16(), /a/, "é", utf16("é\n").swap16()],
  ])("keeps %s", (_, content, from, to, expected) => {
    expect(edited(content, from, to)).toEqual(Buffer.from(expected));
  });

  test("refuses what would not survive", () => {
    expect(() => edited(Buffer.from("a = 'é'\n", "latin1"), /a/, "b")).toThrow("not valid UTF-8");
    expect(() => edited(Buffer.concat([utf16("a\n"), Buffer.of(1)]), /a/, "b")).toThrow("not valid UTF-16LE");
    expect(() => edited("a\n", /a/, "\ud800")).toThrow("half of a character");
  });
});

test("modes, owners and links stay, folders come and go, and nothing else appears", async () => {
  const it = editable({ "run.py": "old\n", "a/b/c.py": "old\n", "Case.py": "x\n" });
  const at = (path) => join(it.root, path);
  chmodSync(at("run.py"), 0o751);
  if (process.getuid() === 0) chownSync(at("run.py"), 12, 34);
  linkSync(at("run.py"), at("hard.py"));
  symlinkSync("run.py", at("soft.py"));
  const { mode, uid, gid, ino } = statSync(at("run.py"));
  const edits = [rename("run.py"), rename("hard.py"), rename("a/b/c.py", "d/e/c.py"), rename("Case.py", "case.py")];
  expect(await it.act(edits)).toEqual({ text: "", notes: [] });
  const text = "newer\n";
  const folders = { d: false, "d/e": false };
  expect(it.tree()).toEqual({
    "run.py": text,
    "hard.py": text,
    "soft.py": text,
    "d/e/c.py": text,
    "case.py": "x\n",
    ...folders,
  });
  expect(statSync(at("hard.py"))).toMatchObject({ mode, uid, gid, ino });
  expect(readdirSync(join(it.env.HOME, ".sextant", "edits"))).toEqual([".gitignore"]);
});

test("a refusal writes nothing, and a dry run refuses too", async () => {
  const names = ["a.py", "b.py", "locked.py", "linked.py", "built/x.py", ".env", "../outside.py"];
  const it = editable({ ...Object.fromEntries(names.map((name) => [name, "old\n"])), ".gitignore": "built/\n" });
  chmodSync(join(it.root, "locked.py"), 0o444);
  symlinkSync("linked.py", join(it.root, "link.py"));
  symlinkSync(it.env.HOME, join(it.root, "away"));
  it.run("update");
  const texts = () => names.map(it.read);
  const before = texts();
  const refusals = [
    [rename("locked.py"), "read-only"],
    [rename("built/x.py"), "ignored"],
    [rename(".env"), "secret"],
    [rename("../outside.py"), "outside"],
    [rename("b.py", "a.py"), "exists"],
    [rename("b.py", "built/b.py"), "ignored"],
    [rename("b.py", "b.pem"), "secret"],
    [rename("b.py", "../b.py"), "outside"],
    [rename("b.py", "away/b.py"), "outside"],
    [rename("b.py", ".GIT/hooks/b.py"), "never"],
    [rename("b.py", "a.py/b.py"), "is a file"],
    [rename("linked.py", "c.py"), "would lead nowhere"],
  ];
  for (const [index, [edit, cause]] of refusals.entries()) {
    const reply = await it.act([rename("a.py"), edit], { dryRun: index % 3 === 0 });
    expect(reply).toEqual({ kind: "Refusal", error: expect.stringContaining(cause) });
  }
  expect(texts()).toEqual(before);
  const { error } = await it.act([rename("a.py"), rename("b.py")], { meanwhile: { "b.py": "mine\n" } });
  expect([error, it.read("a.py"), it.read("b.py")]).toEqual([expect.stringContaining("changed"), "old\n", "mine\n"]);
});

test("editors take turns", async () => {
  const it = editable({ "a.py": "p q r\n" });
  await Promise.all(["p", "q", "r"].map((from) => it.act([{ path: "a.py", from, to: "x" }], { pauseMs: 200 })));
  expect(it.read("a.py")).toBe("x x x\n");
});

describe("a dry run", () => {
  const secret = 'password = "hunter2-Zq81xLm0"';

  test("gives git a patch that does what the edit does", async () => {
    const files = {
      "crlf.py": "a\r\nold\r\n",
      "cr.py": "a\rold\r",
      "bom.py": "\ufeffold\n",
      "unended.py": "a\nold",
      "wide.py": utf16(`${Array.from({ length: 60 }, (_, at) => at ** 3)}\nold\n`),
      'é "q"\tx.py': "old\n",
      "with space.py": "old\n",
      "near.py": `${secret}\nb\nold\n`,
      "moved/plain.py": "a\n",
      "moved/edited.py": "old\n",
    };
    const [patched, written] = [0, 1].map(() => {
      const it = editable(Object.fromEntries(Object.entries(files).map(([path, text]) => [`app/${path}`, text])));
      it.git(["init"]);
      return it;
    });
    const edits = Object.keys(files).map((path) => rename(path, path.replace("moved/", "to there/")));
    const before = patched.tree();
    const { text, notes } = await patched.act(edits, { dryRun: true }, "app");
    expect([patched.tree(), notes, text.includes("hunter2")]).toEqual([before, [], false]);
    expect(patched.git(["apply"], text, "app").status).toBe(0);
    await written.act(edits, {}, "app");
    expect(patched.tree()).toEqual(written.tree());
    expect(written.read("app/crlf.py")).toBe("a\r\nnewer\r\n");
  });

  test.each([
    ["beside the change", `${secret}\nold\n`, "old"],
    ["that the change would unmask", `\ufeff${secret}\r\n`, "password"],
    ["in UTF-16", utf16(`${secret}\nold\n`), "old"],
    ["in a file of CRs", `${secret}\rold\r`, "old"],
  ])("hides a secret %s, and git then applies nothing", async (_, content, from) => {
    const it = editable({ "a.py": "old\n", "b.py": content });
    const { text, notes } = await it.act([rename("a.py"), { path: "b.py", from, to: "x" }], { dryRun: true });
    expect(text).not.toMatch(/hunter2|literal/);
    expect(notes.join()).toContain("cannot be applied");
    expect([it.git(["apply"], text).status > 0, it.read("a.py")]).toEqual([true, "old\n"]);
  });
});

describe("after a kill", () => {
  const [OLD, NEW] = ["def oldest(): pass\nx = 1\n", "def new(): pass\nx = 1\n"];
  const UNCUT = NEW + OLD.slice(NEW.length);
  const mine = (text) => text.replace("x = 1", "x = 2");

  /** An edit of three files, of which the second moves, that was killed in the turn of the last. */
  async function interrupted(files) {
    const it = editable(files);
    const journal = join(it.env.HOME, ".sextant", "edits", basename(journalPaths(it.root)[0]));
    mkdirSync(dirname(journal), { recursive: true, mode: 0o700 });
    const changes = [["a.py"], ["b.py", "to/b.py"], ["c.py"]].map(([path, to = path]) => ({
      path,
      to,
      before: Buffer.from(OLD),
      after: Buffer.from(NEW),
    }));
    await writeJournal(journal, it.root, { changes, made: ["to"], left: [], markers: [] });
    for (let step = 0; step < 5; step++) markStep(journal);
    return { ...it, journal };
  }

  const undone = { "a.py": OLD, "b.py": OLD, "c.py": OLD };
  const completed = { "a.py": NEW, to: false, "to/b.py": NEW, "c.py": NEW };
  const half = { "a.py": NEW, "to/b.py": NEW, "c.py": OLD };

  test.each([
    ["half of it is undone", half, undone],
    ["a torn file is mended", { ...half, "c.py": UNCUT }, undone],
    ["all of it stays", { ...half, "c.py": NEW }, completed],
    ["a change to an unwritten file stays", { ...half, "c.py": mine(OLD) }, { ...undone, "c.py": mine(OLD) }],
    ["a change to a written file completes it", { ...half, "a.py": mine(NEW) }, { ...completed, "a.py": mine(NEW) }],
    [
      "a third name stays",
      { ...half, "a.py": NEW.replace("new", "z") },
      { ...undone, "a.py": NEW.replace("new", "z") },
    ],
    ["an addition that looks like a tear stays", { ...half, "a.py": UNCUT }, { ...completed, "a.py": UNCUT }],
    ["a change to a torn file stays", { ...half, "c.py": `# hi\n${UNCUT}` }, { ...undone, "c.py": `# hi\n${OLD}` }],
    [
      "changes to both kinds are merged",
      { ...half, "to/b.py": mine(NEW), "c.py": mine(OLD) },
      { ...undone, "b.py": mine(OLD), "c.py": mine(OLD) },
    ],
  ])("%s", async (_, files, expected) => {
    const it = await interrupted(files);
    const { notes } = await it.act([]);
    expect(it.tree()).toEqual(expected);
    expect(notes).toEqual([expect.stringContaining(`3 files was ${"to" in expected ? "completed" : "undone"}`)]);
    expect(existsSync(it.journal)).toBe(false);
  });

  test.each([
    ["before", (text) => `# hi\n${text}`],
    ["after", (text) => `${text}# hi\n`],
  ])("a change %s a tear between two pages stays", (_, changed) => {
    const text = Array.from({ length: 900 }, (_, at) => `v${at} = ${at % 100 ? at : "old"}\n`).join("");
    const [before, after] = [text, text.replaceAll("old", "newer")].map((version) => Buffer.from(version));
    const bytes = Buffer.from(changed(`${after.subarray(0, 4096)}${before.subarray(4096)}`));
    expect(String(merge(baseOf({ before, after, mayBeTorn: true }, bytes), before, bytes))).toBe(changed(text));
  });

  test("an addition to a file that had not grown to its length stays", () => {
    const [before, after] = ["old", "newer"].map((name) => Buffer.from(`${name}\n${"abc\n".repeat(1023)}`));
    const bytes = Buffer.from(`${after.subarray(0, 4096)}# hi\n`);
    expect(String(merge(baseOf({ before, after, mayBeTorn: true }, bytes), before, bytes))).toBe(`${before}# hi\n`);
  });

  test("a file that cannot be merged is left, named and copied", async () => {
    const theirs = "def new(): pass\n".repeat(2000);
    const it = await interrupted({ ...half, "a.py": theirs });
    const { notes } = await it.act([]);
    expect(it.tree()).toEqual({ ...undone, "a.py": theirs });
    const [, copies] = /part of it: a\.py.* in (.*)\.$/.exec(notes[1]);
    expect(readFileSync(join(copies, "a.py"), "utf8")).toBe(OLD);
  });

  test("readers say so, and write nothing", async () => {
    const it = await interrupted(half);
    const before = it.tree();
    expect(statSync(it.journal).mode & 0o077).toBe(0);
    for (const command of ["refs new", "outline a.py", "status", "update", "export", "doctor"]) {
      const { stdout, stderr } = it.run(...command.split(" "));
      expect([command, (stdout + stderr).match(/half-done/g)?.length]).toEqual([command, 1]);
    }
    for (const hook_event_name of ["SessionStart", "PostToolUse", "Stop"]) {
      const input = JSON.stringify({ hook_event_name, session_id: "s", cwd: it.root, tool_name: "Edit" });
      expect(spawnSync(BINARY, ["hook"], { cwd: it.root, env: it.env, input, encoding: "utf8" }).stdout).toContain(
        "half-done",
      );
    }
    expect((await it.act([], { dryRun: true })).notes.join()).toContain("half-done");
    const server = await it.connect();
    expect((await server.call("list_outline", { file: "a.py" })).note).toContain("half-done");
    expect((await server.call("find_references", { name: "new" })).note).toContain("half-done");
    await server.close();
    expect(it.tree()).toEqual(before);
  });

  test("a journal that was copied into place is not followed", async () => {
    const it = await interrupted(half);
    copyFileSync(it.journal, `${it.journal}.copy`);
    renameSync(`${it.journal}.copy`, it.journal);
    expect((await it.act([])).notes.join()).toContain("not followed");
    expect(it.tree()).toEqual({ ...half, to: false });
  });
});
