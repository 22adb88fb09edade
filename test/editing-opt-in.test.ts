/** A server edits only with `--edit`, which set-up writes only when asked. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { EDITING_TOOLS } from "../src/tools/index.ts";
import { project } from "./support/sextant.ts";

const EDITING = EDITING_TOOLS.map(({ name }) => name);
const APP = { "app.py": "def one():\n    pass\n" };
const read = ({ root }, path) => readFileSync(join(root, path), "utf8");

test("--edit adds destructive tools, and leaves the others as they are", async () => {
  const it = project(APP);
  const [plain, editing, core] = await Promise.all([
    it.connect(),
    it.connect("--edit"),
    it.connect("--edit", "--tools", "core"),
  ]);
  const [before, after, few] = await Promise.all(
    [plain, editing, core].map(async ({ client }) => (await client.listTools()).tools),
  );
  expect(after.slice(0, before.length)).toEqual(before);
  const annotations = { readOnlyHint: false, destructiveHint: true };
  expect(after.slice(before.length)).toMatchObject(EDITING.map((name) => ({ name, annotations })));
  expect(few.slice(6).map(({ name }) => name)).toEqual(EDITING);
  expect(editing.client.getInstructions()).toContain("edit_symbol");
  expect(plain.client.getInstructions() + JSON.stringify(before)).not.toMatch(/edit_symbol|rename_symbol/);
  expect((await plain.call("edit_symbol", { name: "one", action: "delete" })).text).toContain("There is no tool");
  await Promise.all([plain, editing, core].map(({ close }) => close()));
});

test("nothing else lets a server edit", () => {
  const it = project(APP);
  const refusal = (cause) => ({ status: 2, stderr: expect.stringContaining(cause) });
  expect(it.run("serve", "--edit", "--http", "0")).toMatchObject(refusal("--edit with --http"));
  expect(it.run("serve", "--tools", "edit_symbol")).toMatchObject(refusal("needs --edit"));
  expect(it.run("install", "cursor", "--remote", "--edit")).toMatchObject(refusal("--remote with --edit"));
  Object.assign(it.env, { SEXTANT_MODE: "remote", SEXTANT_API_URL: "https://backend.invalid", SEXTANT_API_TOKEN: "t" });
  expect(it.run("serve", "--edit")).toMatchObject(refusal("remote mode"));
});

test("edits run in the order of asking, in each of several projects", async () => {
  const it = project({ "a/app.py": APP["app.py"], "b/app.py": APP["app.py"] });
  const server = await it.connect("--edit", "a", "b");
  const names = ["one", "two", "three", "four"];
  const calls = ["a", "b"].flatMap((project) =>
    names
      .slice(1)
      .map((name, at) => server.call("edit_symbol", { project, name: names[at], source: `def ${name}():\n    pass` })),
  );
  expect((await Promise.all(calls)).filter(({ isError }) => isError)).toEqual([]);
  await server.close();
  for (const path of ["a/app.py", "b/app.py"]) expect(read(it, path)).toBe("def four():\n    pass\n");
});

test("an edit that has begun outlasts its cancellation and a SIGTERM, and one that waits is dropped", async () => {
  const it = project(APP);
  const { client } = await it.connect("--edit");
  const stopped = new Promise((done) => (client.onclose = done));
  const cancel = new AbortController();
  for (const [name, next] of [
    ["one", "two"],
    ["two", "three"],
  ]) {
    const args = { name, source: `def ${next}():\n    pass` };
    client.callTool({ name: "edit_symbol", arguments: args }, undefined, { signal: cancel.signal }).catch(() => {});
  }
  await client.ping();
  cancel.abort();
  process.kill(client.transport.pid, "SIGTERM");
  await stopped;
  expect(read(it, "app.py")).toBe("def two():\n    pass\n");
});

test("build and install write the flag and the advice when asked, keep them, and take them back", () => {
  const it = project(APP);
  const build = (...flags) =>
    it.run("build", ...["claude-code", "codex", "aider"].flatMap((name) => ["--client", name]), ...flags);
  const files = [
    ".mcp.json",
    ".codex/config.toml",
    "AGENTS.md",
    ".claude/skills/sextant/SKILL.md",
    ".aider.sextant.md",
  ];
  const editing = () => files.filter((path) => /"--edit"|sextant rename/.test(read(it, path)));
  build();
  expect(editing()).toEqual([]);
  expect(build("--edit").stderr).toContain("approved all of its tools");
  expect(editing()).toEqual(files);
  expect(build().stdout).toContain("Wrote 0 files");
  it.run("install", "claude-code", "--project", ".");
  it.run("install-skill", "--project", ".");
  it.run("build", "--client", "cursor");
  expect(editing()).toEqual(files);
  expect(read(it, ".cursor/mcp.json")).not.toContain("--edit");
  build("--no-edit");
  expect(editing()).toEqual([]);
  it.run("install", "cursor", "--project", ".", "--edit");
  expect(read(it, ".cursor/mcp.json")).toContain('"--edit"');
});
