import { expect, test } from "bun:test";
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY, project } from "./support/sextant.ts";

function app(files = {}) {
  const made = project({ "app.py": "def greet():\n    pass\n", ...files });
  made.env.PATH = join(made.env.HOME, "bin");
  function doctor(...args) {
    const { status, stdout } = made.run("doctor", "--json", ...args);
    const { checks } = JSON.parse(stdout);
    const failures = checks.filter((check) => check.status === "fail");
    for (const { fix } of failures) expect(fix).toBeTruthy();
    expect(status).toBe(failures.length > 0 ? 1 : 0);
    return { checks, failed: failures.map(({ check }) => check) };
  }
  return { ...made, doctor };
}

const config = (servers) => JSON.stringify({ mcpServers: servers });

test("a built project passes every check, until it is behind the disk", () => {
  const { run, doctor, write } = app();
  run("build", "--client", "codex", "--client", "aider", "--embed", "mock", "--edit");
  expect(doctor().checks.map(({ check, status }) => `${check} ${status}`)).toEqual(
    ["database", "schema", "contents", "freshness", "grammars", "embedder", "codex", "aider"].map((it) => `${it} ok`),
  );
  write("late.py", "def late(): pass\n");
  expect(doctor().failed).toEqual(["freshness"]);
});

test("a missing, empty or damaged index fails, and is left as it is", () => {
  const { run, doctor, env } = app({ ".mcp.json": config({ sextant: { command: BINARY, args: ["serve"] } }) });
  expect(doctor().failed).toEqual(["database"]);
  expect(run("status").stdout).toContain("has no index");

  const { indexPath } = JSON.parse(run("index", "--include", "nothing", "--json").stdout);
  env.SEXTANT_EMBED_MODE = "offline";
  expect(doctor().failed).toEqual(["contents", "embedder"]);
  delete env.SEXTANT_EMBED_MODE;

  const damaged = readFileSync(indexPath).fill(7, 4096);
  writeFileSync(indexPath, damaged);
  expect(doctor().failed).toEqual(["database"]);
  expect(readFileSync(indexPath).equals(damaged)).toBe(true);
});

test("a repository's config cannot choose what is run", () => {
  const { doctor, write, root } = app({ "tool.sh": "#!/bin/sh\n: > ran\n" });
  chmodSync(join(root, "tool.sh"), 0o755);
  for (const sextant of [{ command: "./tool.sh" }, { command: BINARY, args: ["install-skill"] }]) {
    write(".mcp.json", config({ sextant }));
    expect(doctor("claude-code").checks).toMatchObject([
      { status: "skip", detail: expect.stringContaining("skipped") },
    ]);
  }
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test("a client fails if it is not set up, does not parse, or names a program that is gone or does not serve", () => {
  const { doctor, write, env, run } = app();
  expect(doctor("cursor").failed).toEqual(["cursor"]);
  for (const text of ["{oops", config({ sextant: { command: join(env.HOME, "gone") } })]) {
    write(".mcp.json", text);
    expect(doctor("claude-code").failed).toEqual(["claude-code"]);
  }
  mkdirSync(join(env.HOME, ".cursor"));
  writeFileSync(
    join(env.HOME, ".cursor/mcp.json"),
    config({ sextant: { command: BINARY, args: ["serve", "--oops"] } }),
  );
  expect(doctor("cursor").checks[0].detail).toContain("Unknown flag");
  expect(run("doctor", "nano").status).toBe(2);
});

test("entries of the replaced tools are pointed out", () => {
  const servers = {
    sextant: { command: BINARY, args: ["serve", "--no-watch"] },
    code: { command: "npx", args: ["@coderover/mcp"] },
    "code-outline": { command: "code-outline-graph" },
  };
  const { checks } = app({ ".mcp.json": config(servers) }).doctor("claude-code");
  expect(checks.map(({ status }) => status)).toEqual(["ok", "warn", "warn"]);
  expect(checks[1].fix).toContain("the tools that differ");
});
