/** `install` and `uninstall` for every client through the binary, and the config editors on odd layouts. */
import { describe, expect, test } from "bun:test";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { addItem, getKey, removeItems, removeKey, setKey } from "../src/setup/config/json.ts";
import { removeTable, setTable } from "../src/setup/config/toml.ts";
import { addListItem, removeListItem } from "../src/setup/config/yaml.ts";
import { BINARY, project } from "./support/sextant.ts";

const APPS = process.platform === "darwin" ? "Library/Application Support" : ".config";
/** Client, the key of its servers, its user file and its project file. */
const FILES = [
  ["claude-code", "mcpServers", ".claude.json", ".mcp.json"],
  ["claude-desktop", "mcpServers", `${APPS}/Claude/claude_desktop_config.json`],
  ["cursor", "mcpServers", ".cursor/mcp.json", ".cursor/mcp.json"],
  ["codex", "mcp_servers", ".codex/config.toml", ".codex/config.toml"],
  ["gemini-cli", "mcpServers", ".gemini/settings.json", ".gemini/settings.json"],
  ["antigravity", "mcpServers", ".gemini/config/mcp_config.json", ".agents/mcp_config.json"],
  ["aider", "read", ".aider.conf.yml", ".aider.conf.yml"],
  ["vscode", "servers", `${APPS}/Code/User/mcp.json`, ".vscode/mcp.json"],
  ["windsurf", "mcpServers", ".codeium/windsurf/mcp_config.json", ".devin/mcp_config.json"],
  ["zed", "context_servers", ".config/zed/settings.json", ".zed/settings.json"],
  ["opencode", "mcp", ".config/opencode/opencode.json", "opencode.json"],
];

function configs(p, scope) {
  return FILES.map(([client, key, user, local]) => ({
    client,
    key,
    path: scope === "project" && local ? join(p.root, local) : join(p.env.HOME, user),
  }));
}

function put(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
}

function parsed(path) {
  const text = fs.readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  if (path.endsWith(".toml")) return parseToml(text);
  return path.endsWith(".yml") ? parseYaml(text) : strictJsonc(text);
}

function strictJsonc(text) {
  const errors = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return value;
}

/** Every file and folder of the project and the home, with its permissions and bytes. */
function snapshot(p) {
  const top = dirname(p.root);
  return Object.fromEntries(
    fs.readdirSync(top, { recursive: true }).map((name) => {
      const stats = fs.lstatSync(join(top, name));
      return [name, [stats.mode, stats.isFile() && fs.readFileSync(join(top, name), "latin1")]];
    }),
  );
}

function succeed(p, ...args) {
  const result = p.run(...args);
  expect(result.status, result.stderr).toBe(0);
  return result.stdout;
}

function commented({ key, path }) {
  if (path.endsWith(".yml")) return "# mine\nmodel: x   # why\nread:\n  - NOTES.md # keep\n\n# end\n";
  if (path.endsWith(".toml")) return `# mine\nmodel = 'x'\n\n[${key}.other] # keep\ncommand = "é"\n\n# end\n`;
  return `// mine\n{\n\t"${key}": {\n\t\t/* keep */ "other": {"command":"é"} // why\n\t},\n\t"z": [1,2.50]\n}\n`;
}

const CONTENTS = {
  "no config": () => undefined,
  "comments and other servers": commented,
  "a BOM, CRLF and no final line end": (config) => `\uFEFF${commented(config).trimEnd().replaceAll("\n", "\r\n")}`,
  "a blank file": () => "\n",
  "an empty list of servers": ({ key, path }) =>
    path.endsWith(".yml") ? "read: []\n" : path.endsWith(".toml") ? `[${key}]\n` : `{ "${key}": { } }`,
};

describe.each(["user", "project"])("every client's %s config", (scope) => {
  test.each(Object.keys(CONTENTS))("is given back byte for byte, with %s", (kind) => {
    const p = project();
    const flags = scope === "project" ? ["--project", p.root] : [];
    for (const config of configs(p, scope)) {
      const content = CONTENTS[kind](config);
      if (content !== undefined) put(config.path, content);
    }
    const before = snapshot(p);
    expect(succeed(p, "install", "all", "--dry-run", ...flags)).toContain("would");
    expect(snapshot(p)).toEqual(before);

    succeed(p, "install", "all", ...flags);
    for (const { client, key, path } of configs(p, scope)) {
      const servers = parsed(path)[key];
      if (kind.includes("CRLF")) expect(fs.readFileSync(path, "utf8")).not.toMatch(/[^\r]\n/);
      if (client === "aider") {
        expect(fs.readFileSync(servers.at(-1), "utf8")).toContain("sextant context");
        continue;
      }
      const words = [servers.sextant.command, servers.sextant.args ?? []].flat();
      const needsRoot = ["claude-desktop", "antigravity", "windsurf"].includes(client);
      expect(words).toEqual([BINARY, "serve", ...(needsRoot ? flags.slice(1) : [])]);
    }
    const installed = snapshot(p);
    const again = JSON.parse(succeed(p, "install", "all", "--json", ...flags));
    expect(new Set(again.changes.map(({ outcome }) => outcome))).toEqual(new Set(["unchanged"]));
    expect(snapshot(p)).toEqual(installed);

    succeed(p, "uninstall", "all", ...flags);
    expect(snapshot(p)).toEqual(before);
  });
});

test("the entry starts a server for the project, whatever its path, from any of its folders", async () => {
  const name = `it's "a" $b\\c`;
  const p = project({ [`${name}/src/b.py`]: "", [`${name}/a.py`]: "def hello():\n    pass\n" });
  succeed(p, "install", "codex", "--project", name);
  const { command, args } = parsed(join(p.root, name, ".codex/config.toml")).mcp_servers.sextant;
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command, args, cwd: join(p.root, name, "src"), env: p.env }));
  const { content } = await client.callTool({ name: "list_outline", arguments: { file: "a.py" } });
  await client.close();
  expect(content[0].text).toContain("hello");
});

test("flags reach the entry, the key goes by name, and the user's additions outlast a new install", () => {
  const p = project({ ".mcp.json": '{"mcpServers":{"sextant":{"command":"old","timeout":5,"env":{"A":"b"}}}}' });
  p.env.OPENAI_API_KEY = "not-to-be-written";
  const entry = (path, key = "mcpServers") => parsed(join(p.root, path))[key].sextant;
  const install = (...flags) => succeed(p, "install", "all", "--project", ".", "--command", "sextant", ...flags);
  install("--embed", "openai", "--db-path", "x.db");
  const env = { SEXTANT_MODE: "local", SEXTANT_EMBED_MODE: "openai", SEXTANT_DB: join(p.root, "x.db") };
  expect(entry("opencode.json", "mcp").environment).toEqual(env);
  expect(entry(".gemini/settings.json").env).toEqual({ ...env, OPENAI_API_KEY: "$OPENAI_API_KEY" });
  expect(entry(".codex/config.toml", "mcp_servers")).toMatchObject({
    env,
    env_vars: expect.arrayContaining(["OPENAI_API_KEY"]),
  });
  expect(JSON.stringify(snapshot(p))).not.toContain("not-to-be-written");

  install();
  expect(entry(".mcp.json")).toEqual({
    type: "stdio",
    command: "sextant",
    args: ["serve"],
    timeout: 5,
    env: { A: "b", SEXTANT_MODE: "local" },
  });
  for (const [, , , local] of FILES) {
    if (local) expect(fs.readFileSync(join(p.root, local), "utf8")).not.toContain(dirname(p.root));
  }
});

test("a file that does not parse is left alone with its line named, and the other clients get done", () => {
  const p = project();
  const broken = {
    ".mcp.json": '{\n"a": 1\n"b": 2}',
    ".codex/config.toml": "a = 1\n\na = 2\n",
    ".aider.conf.yml": "a: 1\nb: 2\nc: d: e\n",
    ".zed/settings.json": '{\n\n"context_servers": []}',
  };
  for (const [path, text] of Object.entries(broken)) p.write(path, text);
  const { status, stderr } = p.run("install", "all", "--project", ".");
  expect(status).toBe(1);
  for (const [path, text] of Object.entries(broken)) {
    expect(stderr).toContain(`${path}": line 3`);
    expect(fs.readFileSync(join(p.root, path), "utf8")).toBe(text);
  }
  expect(fs.existsSync(join(p.root, ".aider.sextant.md"))).toBe(false);
  expect(parsed(join(p.root, "opencode.json")).mcp.sextant.type).toBe("local");
});

test("links, permissions and encodings are kept", () => {
  const p = project();
  const at = (path) => join(p.env.HOME, path);
  put(at("dotfiles/claude.json"), "{}\n");
  fs.chmodSync(at("dotfiles/claude.json"), 0o640);
  fs.symlinkSync("dotfiles/claude.json", at(".claude.json"));
  put(at(".cursor/mcp.json"), Buffer.from('\uFEFF{"a":"é"}', "utf16le"));
  put(at(".gemini/settings.json"), Buffer.from('// é\n{"a":1}', "latin1"));
  fs.linkSync(at(".gemini/settings.json"), at("twin.json"));
  const before = snapshot(p);
  succeed(p, "install", "claude-code", "cursor", "gemini-cli");
  expect(fs.lstatSync(at(".claude.json")).isSymbolicLink()).toBe(true);
  expect(fs.statSync(at(".claude.json")).mode & 0o777).toBe(0o640);
  expect(fs.readFileSync(at(".cursor/mcp.json"), "utf16le")).toContain('"sextant"');
  expect(fs.readFileSync(at("twin.json"), "latin1")).toMatch(/é.*"sextant"/s);
  succeed(p, "uninstall", "claude-code", "cursor", "gemini-cli");
  expect(snapshot(p)).toEqual(before);
});

test("a project's config is never written through a link that leaves it", () => {
  const p = project();
  put(join(p.env.HOME, "real.json"), "{}");
  fs.symlinkSync(join(p.env.HOME, "real.json"), join(p.root, ".mcp.json"));
  fs.symlinkSync(p.env.HOME, join(p.root, ".cursor"));
  fs.symlinkSync(join(p.env.HOME, "missing.json"), join(p.root, "opencode.json"));
  const before = snapshot(p);
  const { status, stderr } = p.run("install", "claude-code", "cursor", "opencode", "--project", ".");
  expect([status, stderr.match(/outside the project/g).length]).toEqual([1, 3]);
  expect(snapshot(p)).toEqual(before);
});

test("clients' own variables and existing files decide the place", () => {
  const p = project({ "opencode.jsonc": "{}" });
  p.env.CODEX_HOME = join(p.env.HOME, "elsewhere");
  fs.mkdirSync(p.env.CODEX_HOME);
  fs.mkdirSync(join(p.env.HOME, ".gemini/antigravity"), { recursive: true });
  const before = snapshot(p);
  expect(succeed(p, "install", "codex", "antigravity")).toMatch(/elsewhere.config\.toml.*antigravity.mcp_config/s);
  expect(succeed(p, "install", "opencode", "--project", ".")).toContain("opencode.jsonc");
  succeed(p, "uninstall", "--all");
  expect(snapshot(p)).toEqual(before);
});

test("uninstall --all undoes build", () => {
  const p = project({
    "a.py": "x = 1\n",
    "AGENTS.md": "# Rules",
    "CLAUDE.md": "Mine\n",
    ".gemini/settings.json": "{ }",
  });
  succeed(p, "index");
  const outsideIndex = () =>
    Object.entries(snapshot(p))
      .filter(([name]) => !/\.db\b/.test(name))
      .sort();
  const before = outsideIndex();
  succeed(p, "build", "--client", "all");
  succeed(p, "install", "all");
  succeed(p, "install-skill");
  succeed(p, "uninstall", "--all");
  expect(outsideIndex()).toEqual(before);
});

test("with a backend's address in the environment, install stays local and mentions --remote", () => {
  const p = project();
  p.env.CODEROVER_API_URL = "http://127.0.0.1:9";
  expect(p.run("install", "cursor").stderr).toMatch(/CODEROVER_API_URL is set.*--remote/);
  expect(parsed(join(p.env.HOME, ".cursor/mcp.json")).mcpServers.sextant.env.SEXTANT_MODE).toBe("local");
  expect(p.run("install", "cursor", "--local").stderr).toBe("");
});

test("wrong usage exits with 2 and writes nothing", () => {
  const p = project();
  const before = snapshot(p);
  for (const args of [["install"], ["install", "zed", "emacs"], ["install", "zed", "--embed", "x"], ["uninstall"]]) {
    expect(p.run(...args).status).toBe(2);
  }
  expect(snapshot(p)).toEqual(before);
});

describe("editors", () => {
  test("JSON edits are undone in either order, in any layout", () => {
    const gap = fc.array(fc.constantFrom(" ", "\n", "\r\n", "\t", "// a, }\n", "/* , */"), { maxLength: 3 });
    const shapes = fc.constantFrom(
      "_",
      "_{_}_",
      '_{_"a"_:_1_}_',
      '_{_"a":1_,_}_',
      '_{_"s":_{_}_,_"h":_[_]_}_',
      '_{_"h":[_1_,_],_"s":_{_"b":{}_}_}_',
      '_{_"s":{_"b":1_,_},"h":[_1_]_}_',
    );
    const isOurs = (item) => item?.ours === true;
    fc.assert(
      fc.property(shapes, fc.array(gap, { minLength: 12, maxLength: 12 }), fc.boolean(), (shape, gaps, keyFirst) => {
        let used = 0;
        const text = shape.replaceAll("_", () => gaps[used++].join(""));
        fc.pre(text.trim() !== "");
        const memo = new Map();
        const both = addItem(setKey(text, ["s", "k"], { v: [1] }, memo), ["h"], { ours: true }, isOurs, memo);
        expect(strictJsonc(both).s.k).toEqual({ v: [1] });
        expect(getKey(both, ["h"]).at(-1)).toEqual({ ours: true });
        const undo = [(t) => removeKey(t, ["s", "k"], memo), (t) => removeItems(t, ["h"], isOurs, memo)];
        expect((keyFirst ? undo : undo.reverse()).reduce((t, step) => step(t), both)).toBe(text);
      }),
      { numRuns: 2000 },
    );
  });

  test("a JSON entry leaves what was added after it", () => {
    const text = '{"s": {\n  // note\n  "k": 1, "later": 2 // why\n}}';
    expect(removeKey(text, ["s", "k"], new Map())).toBe('{"s": {\n  // note\n   "later": 2 // why\n}}');
  });

  test.each([
    "s = {}",
    's = { other = { command = "x" } } # inline\n',
    's.other.command = "x"\n\n\n',
    'note = """\n[s.k]\n"""\n[[list]]\na = 1 # last',
    "# only a comment",
  ])("TOML %j", (text) => {
    const table = { command: 'C:\\a "b"', env: { "A.B": "c" } };
    const edited = setTable(text, "s", "k", table);
    expect(parseToml(edited).s.k).toEqual(table);
    expect(removeTable(edited, "s", "k")).toBe(text);
  });

  test.each([
    '[s."k"]\na = 1\n[s.k.env]\nB = "c"\n# theirs\n[s.kept]\na = 1\n',
    "[s]\nk.a = 1\nk.b = 2\n# theirs\nkept = { a = 1 }\n",
    "# theirs\ns = { k = { a = 1 }, kept = { a = 1 } }\n",
  ])("a TOML entry in another spelling is replaced: %j", (text) => {
    const edited = setTable(text, "s", "k", { b: 3 });
    expect(parseToml(edited)).toEqual({ s: { k: { b: 3 }, kept: { a: 1 } } });
    expect(edited).toContain("# theirs");
  });

  test.each([
    "read: A.md # one\nb: 1\n",
    "read:\n  # why\n  'a, b.md'",
    "read:   # none\nb: 1\n",
    "read: ~ # none\n",
    "read: [A.md, B.md,] # flow\n",
    "read:\n- A.md\n# tail\nb: 1",
    "---\nb: |\n  text\n...\n",
    "---\n# only a comment\n",
    "{}\n",
    "{ b: 1 }\n",
  ])("YAML %j", (text) => {
    const memo = new Map();
    const isOurs = (item) => item === "/my: guide";
    const edited = addListItem(text, "read", "/my: guide", isOurs, memo);
    const before = parseYaml(text) ?? {};
    expect(parseYaml(edited)).toEqual({ ...before, read: [before.read ?? [], "/my: guide"].flat() });
    expect(removeListItem(edited, "read", isOurs, memo)).toBe(text);
  });
});
