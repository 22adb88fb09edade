import { expect, test } from "bun:test";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { BINARY, project } from "./support/sextant.ts";

const FILES = { "a.py": "def alpha():\n    pass\n", "b.py": "def beta():\n    pass\n" };
const WRITERS = ["index_project", "update_project", "prune_project"];

const HANDSHAKE = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } },
  },
  { method: "notifications/initialized" },
];
const wire = (messages) => messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");

test("the listing is flat, annotated and small", async () => {
  const { client, close } = await project(FILES).connect();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["read_symbol_body", "find_text", ...WRITERS]));
  expect(tools).toHaveLength(18);
  for (const tool of tools) {
    expect(tool.annotations.readOnlyHint).toBe(!WRITERS.includes(tool.name));
    for (const property of Object.values(tool.inputSchema.properties)) expect(property.type).toBeString();
  }
  const listing = JSON.stringify(tools);
  expect(listing).not.toMatch(/\$schema|\$ref|anyOf|oneOf|additionalProperties|outputSchema|maximum/);
  expect(client.getInstructions()).toMatch(/instead of grep.*get_context.*read_symbol_body.*get_impact/);
  expect(Buffer.byteLength(listing + client.getInstructions())).toBeLessThan(10_000);
  await close();
});

test("the core tools, and no others, ask to be loaded at once", async () => {
  const fixture = project(FILES);
  const [all, core] = await Promise.all(
    [[], ["--tools", "core"]].map(async (flags) => {
      const { client, close } = await fixture.connect(...flags);
      return (await client.listTools().finally(close)).tools;
    }),
  );
  expect(all.filter(({ _meta }) => _meta?.["anthropic/alwaysLoad"])).toEqual(core);
});

test("--tools narrows the tools and the instructions", async () => {
  const fixture = project(FILES);
  const { client, call, close } = await fixture.connect("--tools", "list_outline,read_symbol_body");
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["read_symbol_body", "list_outline"]);
  expect(client.getInstructions()).not.toContain("get_context");
  expect(await call("get_symbol", { name: "alpha" })).toMatchObject({ isError: true });
  await close();
});

test("wrong usage ends the server before it starts", () => {
  const { run } = project(FILES);
  const failure = (status, cause) => ({ status, stdout: "", stderr: expect.stringContaining(cause) });
  expect(run("serve", "--tools", "nope")).toEqual(failure(2, 'no tool "nope"'));
  expect(run("serve", "nowhere")).toEqual(failure(1, "does not exist"));
});

test("index, update and prune report what they did", async () => {
  const { connect, write, remove } = project(FILES);
  const { json, close } = await connect();
  expect(await json("index_project")).toMatchObject({ files: 2, symbols: 2, skipped: 0, errors: 0, pruned: 0 });
  expect(await json("index_project")).toMatchObject({ unchanged: 2 });
  write("c.py", "def gamma():\n    pass\n");
  expect(await json("update_project")).toMatchObject({ updated: 1, pruned: 0, errors: 0 });
  remove("a.py");
  expect(await json("prune_project")).toEqual({ pruned: 1 });
  await close();
});

test("only index_project changes the active project", async () => {
  const other = project({ "z.py": "def zeta():\n    pass\n" });
  const { call, json, close } = await project(FILES).connect();
  expect(await json("update_project", { path: other.root })).toMatchObject({ updated: 1 });
  expect(await json("get_symbol", { name: "alpha" })).toHaveLength(1);
  expect(await json("index_project", { path: other.root })).toMatchObject({ files: 1 });
  expect((await call("list_outline", { file: "z.py" })).text).toBe("1-2 function zeta");
  expect((await call("get_symbol", { name: "alpha" })).isError).toBe(true);
  await close();
});

test("a server started in the home folder waits to be given a project", async () => {
  const fixture = project(FILES);
  const { call, json, close } = await fixture.connect(fixture.env.HOME);
  const refused = await call("get_symbol", { name: "alpha" });
  expect(refused.isError).toBe(true);
  expect(refused.text).toMatch(/index_project.*home folder/);
  await json("index_project", { path: fixture.root });
  expect(await json("get_symbol", { name: "alpha" })).toHaveLength(1);
  await close();
});

test("an index worker that dies fails its call alone, and the next call starts another", async () => {
  const fixture = project(FILES);
  fixture.env.SEXTANT_WORKERS = "several";
  const { client, call, close } = await fixture.connect();
  for (const name of ["alpha", "beta"]) {
    expect((await call("get_symbol", { name })).text).toMatch(/index worker stopped.*SEXTANT_WORKERS/);
  }
  expect((await client.listTools()).tools.length).toBeGreaterThan(0);
  await close();
});

test("calls sent before stdin closes are answered, and stdout holds only protocol", () => {
  const { root, env } = project(FILES);
  const calls = [
    { id: 2, method: "tools/call", params: { name: "read_symbol_body", arguments: { name: "alpha" } } },
    { id: 3, method: "tools/call", params: { name: "list_outline", arguments: { file: "b.py" } } },
  ];
  const input = `${wire(HANDSHAKE)}not json\n${wire(calls)}`;
  const { status, stdout, stderr } = spawnSync(BINARY, ["serve"], { cwd: root, env, input, encoding: "utf8" });
  expect(status).toBe(0);
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.id - b.id);
  expect(replies.map(({ result }) => result.content?.[0].text)).toEqual([
    undefined,
    "a.py:1-2\ndef alpha():\n    pass",
    "1-2 function beta",
  ]);
  expect(stderr).toMatch(/^(\[sextant\] .*\n)+$/);
});

test.each(["SIGINT", "SIGTERM"])("%s ends the server cleanly", async (signal) => {
  const { root, env } = project(FILES);
  const child = spawn(BINARY, ["serve"], { cwd: root, env });
  child.stdin.write(wire(HANDSHAKE));
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a project's bunfig.toml and .env do nothing", async () => {
  const { root, env, write, connect } = project(FILES);
  write("bunfig.toml", 'preload = ["./preload.js"]\n');
  write("preload.js", `require("node:fs").writeFileSync(${JSON.stringify(join(root, "ran"))}, "");\n`);
  write(".env", `SEXTANT_HOME=${join(root, "moved")}\n`);
  const { json, close } = await connect();
  expect(await json("get_symbol", { name: "alpha" })).toHaveLength(1);
  await close();
  expect(existsSync(join(root, "ran"))).toBe(false);
  expect(existsSync(join(root, "moved"))).toBe(false);
  expect(existsSync(join(env.HOME, ".sextant"))).toBe(true);
});
