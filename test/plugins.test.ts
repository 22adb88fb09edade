/** `sextant plugin`, and the server as a plugin starts it. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, project } from "./support/sextant.ts";

function written(...flags) {
  const p = project({ "a.py": "def alpha():\n    pass\n" });
  const read = (path) => readFileSync(join(p.root, path), "utf8");
  expect(p.run("plugin", "out", ...flags).status).toBe(0);
  return { ...p, read, json: (path) => JSON.parse(read(path)) };
}

test("each plugin holds what build writes for its client", () => {
  const { run, read, json } = written("--command", BINARY);
  run("build", "--client", "claude-code", "--client", "gemini-cli", "--command", BINARY);
  const gemini = json(".gemini/settings.json");
  expect(json("out/claude-code/.mcp.json")).toEqual(json(".mcp.json"));
  expect(json("out/claude-code/hooks/hooks.json")).toEqual(json(".claude/settings.json"));
  expect(json("out/gemini-cli/gemini-extension.json").mcpServers).toEqual(gemini.mcpServers);
  expect(json("out/gemini-cli/hooks/hooks.json").hooks).toEqual(gemini.hooks);
  expect(read("GEMINI.md")).toContain(read("out/gemini-cli/GEMINI.md"));
  expect(json("out/agent-plugin/mcp.json").mcpServers.sextant).toMatchObject({ type: "stdio", args: ["serve"] });
  for (const format of ["claude-code", "gemini-cli", "agent-plugin"]) {
    expect(read(`out/${format}/skills/sextant/SKILL.md`)).toBe(read(".claude/skills/sextant/SKILL.md"));
  }
  const [{ name, source }] = json("out/.claude-plugin/marketplace.json").plugins;
  expect(json(`out/${source}/.claude-plugin/plugin.json`).name).toBe(name);
});

test("a folder with other files is refused, and an edited file is kept before it is replaced", () => {
  const { run, read, write, root } = written();
  expect(run("plugin", ".")).toMatchObject({ status: 1, stderr: expect.stringContaining("holds other files") });
  expect(run("plugin", "a.py")).toMatchObject({ status: 1, stderr: expect.stringContaining("name a new folder") });
  expect(readdirSync(root).sort()).toEqual(["a.py", "out"]);
  write("out/gemini-cli/GEMINI.md", "Mine");
  const copies = [...run("plugin", "out", "--command", "other").stderr.matchAll(/is kept in "(.*)"/g)];
  expect(copies.map(([, path]) => readFileSync(path, "utf8"))).toEqual(["Mine"]);
  expect(read("out/claude-code/hooks/hooks.json")).toContain('"other hook"');
});

test("a server that starts in its plugin's folder serves nothing until it is told the project", async () => {
  const { root: elsewhere } = project({ "a.py": "def alpha():\n    pass\n" });
  const { env, root, connect } = project({ "plugin.json": "{}" });
  env.PLUGIN_ROOT = root;
  const { call, close } = await connect();
  expect(await call("get_context")).toMatchObject({ isError: true, text: expect.stringContaining("index_project") });
  await call("index_project", { path: elsewhere });
  expect((await call("read_symbol_body", { name: "alpha" })).text).toContain("def alpha");
  await close();
});
