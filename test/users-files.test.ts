/** No command loses what a user wrote: in our guides, entries and hooks, or in a file that is replaced. */
import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { existsSync, linkSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { fingerprint, putGuide } from "../src/setup/guide-files.ts";
import { cliGuide, instructions, PLUGIN, skillFiles, WRITTEN_GUIDES } from "../src/setup/guides.ts";
import { BINARY, project } from "./support/sextant.ts";

function app(files = {}) {
  const p = project({ "app.py": "def greet():\n    pass\n", ...files });
  p.env.PATH = join(p.env.HOME, "bin");
  const read = (path) => readFileSync(join(p.root, path), "utf8");
  const change = (path, from, to) => p.write(path, read(path).replace(from, to));
  const folder = join(p.env.HOME, ".sextant", "copies");
  const copies = () =>
    (existsSync(folder) ? readdirSync(folder) : []).map((n) => readFileSync(join(folder, n), "utf8"));
  return { ...p, read, change, copies };
}

const config = (sextant) => JSON.stringify({ mcpServers: { sextant } });

test("every guide's fingerprint is listed, so that a later version knows it for ours", () => {
  const current = [false, true]
    .flatMap((mayEdit) => [instructions(mayEdit), cliGuide(mayEdit), PLUGIN, ...Object.values(skillFiles(mayEdit))])
    .map(fingerprint);
  expect(current.filter((each) => !WRITTEN_GUIDES.includes(each))).toEqual([]);
});

test("an edited skill, block or guide outlasts build, install-skill and uninstall, which say so", () => {
  const { run, read, change, root } = app();
  const build = ["build", "--client", "claude-code", "--client", "aider"];
  run(...build);
  const edited = [".claude/skills/sextant/SKILL.md", "AGENTS.md", ".aider.sextant.md"];
  for (const path of edited) change(path, /^#+ .*/m, "$&\n\nNever touch billing.");
  change(".claude/skills/sextant/examples.md", /\n/g, "\r\n");
  const before = edited.map(read);
  for (const [warnings, ...args] of [
    [3, ...build],
    [1, "install-skill", "--project", "."],
    [3, "uninstall", "--all"],
  ]) {
    const { status, stderr } = run(...args);
    expect([status, stderr.match(/has been edited/g).length]).toEqual([0, warnings]);
    expect(edited.map(read)).toEqual(before);
  }
  expect(readdirSync(join(root, ".claude/skills/sextant"))).toEqual(["SKILL.md"]);
});

test("a text that an earlier version wrote is replaced", () => {
  const { root, read } = app({ "SKILL.md": skillFiles(false)["SKILL.md"] });
  expect(putGuide(join(root, "SKILL.md"), "Newer", {}).outcome).toBe("updated");
  expect(read("SKILL.md")).toBe("Newer");
});

test.each([
  [
    ["old/sextant", "serve", "/gone", "--tools", "core", "--watch"],
    [BINARY, "serve", "--tools", "core", "--watch"],
  ],
  [
    ["sextant", "serve", "--tools=core", ".", "../lib"],
    [BINARY, "serve", ".", "../lib", "--tools=core"],
  ],
  [
    ["nice", "-n", "5", "sextant", "serve"],
    ["nice", "-n", "5", "sextant", "serve"],
  ],
  [
    ["/b/bun", "--no-env-file", "--config=/dev/null", "--no-install", "/m.js", "serve"],
    [BINARY, "serve"],
  ],
])("install keeps what was added to the command line %j", ([command, ...args], expected) => {
  const env = { SEXTANT_EMBED_MODE: "mock", SEXTANT_DB: "/mine.db" };
  const { run, read, copies } = app({ ".mcp.json": config({ command, args, env }) });
  run("install", "claude-code", "--project", ".");
  const entry = JSON.parse(read(".mcp.json")).mcpServers.sextant;
  expect([entry.command, ...entry.args]).toEqual(expected);
  expect(entry.env).toMatchObject(env);
  expect(copies()).toEqual([]);
});

test("build keeps a repository's wrapper, and does not run it", () => {
  const { run, root } = app({ ".mcp.json": config({ command: "/bin/sh", args: ["-c", ": > ran", "serve"] }) });
  expect(run("build").stderr).toContain("still starts");
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("comments inside an entry stay, and so does the choice to disable it", () => {
  const { run, read } = app({
    "opencode.json":
      '{"mcp": {"sextant": {\n  // slow here\n  "enabled": false,\n  "command": ["sextant", "serve"]\n}}}',
    ".codex/config.toml":
      '[mcp_servers.sextant]\n# slow here\ncommand = "sextant" # mine\n\n[mcp_servers.sextant.env]\n# why\nA = "b"\n',
  });
  run("install", "opencode", "codex", "--project", ".");
  expect(read("opencode.json")).toContain("// slow here");
  expect(parseJsonc(read("opencode.json")).mcp.sextant).toMatchObject({ enabled: false, command: [BINARY, "serve"] });
  expect(read(".codex/config.toml")).toMatch(/# slow here.*# mine.*# why/s);
  expect(parseToml(read(".codex/config.toml")).mcp_servers.sextant).toMatchObject({
    command: BINARY,
    args: ["serve"],
    env: { A: "b", SEXTANT_MODE: "local" },
  });
});

test.each([
  ["install", { url: "http://127.0.0.1:9/mcp", headers: { A: "mine" } }],
  ["install", { command: "/mine.sh", args: ["serve"] }],
  ["uninstall", { command: "sextant", args: ["serve", "--tools", "mine"] }],
  ["uninstall", { command: "sextant", args: ["serve"], env: { A: "mine", SEXTANT_API_TOKEN: "hush" } }],
])("%s keeps a copy of the entry %j, without a token", (command, entry) => {
  const { run, read, copies } = app({ ".mcp.json": config(entry) });
  run(command, "claude-code", "--project", ".", "--dry-run");
  expect([read(".mcp.json"), copies()]).toEqual([config(entry), []]);
  expect(run(command, "claude-code", "--project", ".").stderr).toContain("is kept in");
  expect(copies()).toEqual([config(entry).replace("hush", "")]);
});

test("a copy holds no token that TOML spells as a literal", () => {
  const entry = "[mcp_servers.sextant]\ncommand = 'mine'\nenv = { SEXTANT_API_TOKEN = 'hush' }\n";
  const { run, copies } = app({ ".codex/config.toml": entry });
  run("uninstall", "codex", "--project", ".");
  expect(copies()).toEqual([entry.replace("hush", "")]);
});

test("a hook keeps the user's timeout, matcher and command, and uninstall keeps a copy", () => {
  const { run, read, change, copies } = app();
  const path = ".claude/settings.json";
  run("build");
  change(path, ' hook"', ' hook 2>>log"');
  change(path, /"timeout": 30/g, '"timeout": 5, "async": true');
  change(path, "NotebookEdit", "Bash");
  expect(run("build", "--command", "sextant").stderr).toContain("has been edited");
  const { SessionStart, PostToolUse } = JSON.parse(read(path)).hooks;
  expect(SessionStart).toMatchObject([{ hooks: [{ command: expect.stringContaining("hook 2>>log"), timeout: 5 }] }]);
  expect(PostToolUse).toMatchObject([
    { matcher: "Edit|MultiEdit|Write|Bash", hooks: [{ command: "sextant hook", timeout: 5, async: true }] },
  ]);
  const before = read(path);
  run("uninstall", "--all");
  expect(copies()).toEqual([before]);
});

test.each([1000, 3000])("a hard-linked config of %d bytes is whole after a write that fails", (size) => {
  const text = JSON.stringify({ mcpServers: {}, pad: "x".repeat(size - 26) });
  const { root, env, read } = app({ ".mcp.json": text });
  linkSync(join(root, ".mcp.json"), join(root, "twin"));
  const limited = `trap '' XFSZ; ulimit -f 1; exec "$0" install claude-code --project .`;
  expect(spawnSync("/bin/bash", ["-c", limited, BINARY], { cwd: root, env }).status).toBe(1);
  expect([read("twin"), readdirSync(root).sort()]).toEqual([text, [".mcp.json", "app.py", "twin"]]);
});

test("graph --output keeps a copy of what it replaces, unless that is its own picture", () => {
  const { run, write, copies } = app({ "notes.md": "Mine\n" });
  expect(run("graph", "--output", "notes.md").stderr).toContain("is kept in");
  write("lib/b.py", "import app\n");
  expect(run("graph", "--output", "notes.md", "--format", "dot").status).toBe(0);
  expect(copies()).toEqual(["Mine\n"]);
});
