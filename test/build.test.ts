import { expect, test } from "bun:test";
import { spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, project } from "./support/sextant.ts";

/** No client of the developer's is on its PATH. */
function app(files = {}) {
  const made = project({ "app.py": "def greet():\n    pass\n", ...files });
  made.env.PATH = join(made.env.HOME, "bin");
  const read = (path) => readFileSync(join(made.root, path), "utf8");
  const hook = (input, ...args) =>
    spawnSync(BINARY, ["hook", ...args], { input, cwd: made.env.HOME, env: made.env, encoding: "utf8" });
  /** On a busy machine the refresh outlasts the hook. */
  function status() {
    for (let tries = 0; ; tries++) {
      const report = JSON.parse(made.run("status", "--json").stdout);
      if (report.pending?.changed === 0 || tries === 30) return report;
    }
  }
  return { ...made, read, hook, status };
}

function snapshot(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path.slice(folder.length + 1), entry.isFile() ? readFileSync(path, "latin1") : "folder"];
  });
  return Object.fromEntries(entries);
}

test("with no client around, build sets up .mcp.json, shakes hands, and names the clients that it skipped", () => {
  const { run, read, root } = app();
  const { status, stdout } = run("build");
  expect(status).toBe(0);
  expect(stdout).toMatch(/\[1\/7\] Index[\s\S]*created +\.mcp\.json[\s\S]*\[7\/7\] Skill[\s\S]*Handshake: Sextant/);
  expect(stdout).toMatch(/Skipped, not found: .*codex/);
  expect(JSON.parse(read(".mcp.json")).mcpServers.sextant.args).toEqual(["serve"]);
  expect(read(".claude/skills/sextant/SKILL.md")).toStartWith("---\nname: sextant\n");
  expect(readdirSync(root).sort()).toEqual([".claude", ".mcp.json", "AGENTS.md", "app.py"]);
  expect(run("build").stdout).toContain("Wrote 0 files");
});

test("build lists what it writes, changes nothing when repeated, and is undone to the same bytes", () => {
  const { run, read, root } = app({
    "AGENTS.md": "# Ours\r\n\r\nNo final line end",
    "CLAUDE.md": "",
    "GEMINI.md": "Text\n\n\n",
    ".claude/settings.json":
      '{\n\t"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "x hook"}]}]}\n}',
    ".cursor/hooks.json": '{"hooks": {}}',
    ".gemini/settings.json": '{\n  // Why\n  "hooks": {}\n}\n',
  });
  const before = snapshot(root);
  expect(run("build", "--client", "all", "--dry-run").stdout).toContain("would be created .mcp.json");
  expect(snapshot(root)).toEqual(before);
  expect(run("status").stdout).toContain("has no index");

  const report = JSON.parse(run("build", "--client", "all", "--json").stdout);
  const after = snapshot(root);
  const written = Object.keys(after).filter((path) => after[path] !== before[path] && after[path] !== "folder");
  const listed = report.files.map(({ path }) => path).filter((path) => path.startsWith(root));
  expect(listed.sort()).toEqual(written.map((path) => join(root, path)).sort());
  expect(report).toMatchObject({ errors: [], handshake: { ok: true } });
  expect(read("AGENTS.md")).not.toMatch(/[^\r]\n/);
  expect(JSON.parse(read(".claude/settings.json")).hooks.SessionStart).toHaveLength(2);

  run("build", "--client", "all");
  expect(snapshot(root)).toEqual(after);
  expect(run("uninstall", "--all", "--project", root).status).toBe(0);
  expect(snapshot(root)).toEqual(before);
});

test("doctor notices a set-up without the stop hook, and build adds it", () => {
  const { run, read, write } = app({ ".cursor/hooks.json": '{"hooks": {}}' });
  const build = () => run("build", "--client", "claude-code", "--client", "cursor");
  build();
  expect(JSON.parse(read(".cursor/hooks.json"))).toMatchObject({ version: 1, hooks: { stop: [{ loop_limit: 5 }] } });
  const whole = JSON.parse(read(".claude/settings.json"));
  write(".claude/settings.json", JSON.stringify({ hooks: { ...whole.hooks, Stop: undefined } }));
  expect(run("doctor", "claude-code").stdout).toContain("no hook for Stop");
  build();
  expect(JSON.parse(read(".claude/settings.json"))).toEqual(whole);
  expect(run("doctor", "claude-code").stdout).not.toContain("no hook");
});

test("removing one client keeps what another shares, and a handler that the user put beside ours", () => {
  const { run, read, root, write } = app();
  run("build", "--client", "codex", "--client", "gemini-cli");
  const settings = JSON.parse(read(".codex/hooks.json"));
  const mine = { type: "command", command: "mine" };
  settings.hooks.SessionStart[0].hooks.push(mine);
  write(".codex/hooks.json", JSON.stringify(settings));
  run("uninstall", "codex", "--all", "--project", root);
  expect(JSON.parse(read(".codex/hooks.json"))).toEqual({ hooks: { SessionStart: [{ hooks: [mine] }] } });
  expect(read("AGENTS.md")).toContain("sextant:start");
  expect(existsSync(join(root, ".agents/skills/sextant/examples.md"))).toBe(true);
});

test("files that cannot be edited are named and left alone, and the rest is done", () => {
  const files = { ".mcp.json": '{\n"a": oops}', "AGENTS.md": "<!-- sextant:start -->\nMy own text\n" };
  const { run, read } = app({ ...files, ".codex/config.toml": "" });
  const { status, stderr } = run("build", "--no-hooks", "--no-skill");
  expect(status).toBe(1);
  expect(stderr).toMatch(/\.mcp\.json": line 2[\s\S]*AGENTS\.md": line 1/);
  for (const [path, text] of Object.entries(files)) expect(read(path)).toBe(text);
  expect(read(".codex/config.toml")).toContain("[mcp_servers.sextant]");
});

test("the --no flags leave only the entry, and a command that does not serve fails the handshake", () => {
  const { run, root } = app();
  const { status, stderr } = run("build", "--command", "sextant", "--no-hooks", "--no-instructions", "--no-skill");
  expect([status, stderr]).toEqual([1, expect.stringContaining('"sextant" is not on the PATH')]);
  expect(readdirSync(root).sort()).toEqual([".mcp.json", "app.py"]);
  expect(run("build", "--client", "nano").status).toBe(2);
});

test("a hook's command line survives a shell, whatever the program's path", () => {
  const { run, read, root, env, write, status } = app();
  const folder = join(env.HOME, `it's "a" $HOME \`b\``);
  mkdirSync(folder);
  symlinkSync(BINARY, join(folder, "tool"));
  expect(run("build", "--command", join(folder, "tool")).status).toBe(0);
  write("late.py", "def late(): pass\n");
  const { command } = JSON.parse(read(".claude/settings.json")).hooks.PostToolUse[0].hooks[0];
  expect(spawnSync("/bin/sh", ["-c", command], { cwd: root, env, encoding: "utf8" }).stdout).toBe("{}\n");
  expect(status().pending).toEqual({ changed: 0, removed: 0 });
});

test("hook refreshes the event's project, and answers in each client's form", () => {
  const { hook, root, status, write } = app();
  const answer = (event) => JSON.parse(hook(JSON.stringify(event)).stdout);
  expect(answer({ hook_event_name: "SessionStart", cwd: root }).hookSpecificOutput).toEqual({
    hookEventName: "SessionStart",
    additionalContext: expect.stringContaining("get_context"),
  });
  expect(answer({ hook_event_name: "sessionStart", workspace_roots: [root] }).additional_context).toContain("Sextant");
  write("late.py", "def late(): pass\n");
  expect(answer({ hook_event_name: "AfterTool", cwd: root })).toEqual({});
  expect(status()).toMatchObject({ files: 2, pending: { changed: 0 } });
});

test("hook indexes nothing once its client is served by a remote backend", () => {
  const { run, hook, root, env, write } = app();
  run("build", "--client", "claude-code");
  const entry = { command: BINARY, env: { SEXTANT_MODE: "remote" } };
  writeFileSync(join(env.HOME, ".claude.json"), JSON.stringify({ mcpServers: { sextant: entry } }));
  const start = () => hook(JSON.stringify({ hook_event_name: "SessionStart", cwd: root })).stdout;
  // The project's own entry comes first, and it is local.
  expect(start()).toContain("additionalContext");
  run("uninstall", "claude-code", "--project", ".");
  run("index");
  write("late.py", "def late(): pass\n");
  expect(start()).toBe("{}\n");
  expect(JSON.parse(run("status", "--json").stdout).pending.changed).toBe(1);
});

test("hook exits with 0 whatever it is given, even a pipe that stays open", async () => {
  const { hook, root, env } = app({ ".sextant.json": "{" });
  for (const input of ["", "null", "{not json", '{"cwd": 3}', JSON.stringify({ cwd: root })]) {
    expect(hook(input)).toMatchObject({ status: 0, stdout: "{}\n" });
  }
  expect(hook("", "--unknown", "a", "b").status).toBe(0);
  const child = spawn(BINARY, ["hook"], { cwd: root, env });
  expect(await new Promise((done) => child.on("exit", done))).toBe(0);
});

test("install-skill installs for the user, or in a project", () => {
  const { run, read, root, env } = app();
  expect(run("install-skill").status).toBe(0);
  for (const folder of [".claude", ".agents"]) {
    expect(readdirSync(join(env.HOME, folder, "skills/sextant")).sort()).toEqual(["SKILL.md", "examples.md"]);
  }
  expect(run("install-skill", "--project", root, "--client", "claude-code").stdout).toMatch(/created .*SKILL\.md/);
  expect(read(".claude/skills/sextant/SKILL.md")).toContain("resolve_edit_target");
});

test("the guides name only tools that the server has, and every example's arguments", async () => {
  const { run, read, connect } = app();
  run("build");
  const server = await connect();
  const { tools } = await server.client.listTools();
  await server.close();
  const examples = read(".claude/skills/sextant/examples.md");
  const text = read("AGENTS.md") + read(".claude/skills/sextant/SKILL.md") + examples;
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(text.match(/\b[a-z]+(_[a-z]+)+\b/g)));
  for (const [, name, json] of examples.matchAll(/^(\w+) (\{.*\})$/gm)) {
    const known = Object.keys(tools.find((tool) => tool.name === name).inputSchema.properties);
    expect(known).toEqual(expect.arrayContaining(Object.keys(JSON.parse(json))));
  }
});
