/** What an agent hears from its hooks, over a conversation. */
import { expect, test } from "bun:test";
import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { repository } from "../support/repository.ts";
import { BINARY, project } from "../support/sextant.ts";

const FILES = {
  "tin.py": "def seal_lid():\n    return 1\n",
  "use.py": "from tin import seal_lid\nseal_lid()\n",
};
const BROKEN = FILES["tin.py"].replace("seal_lid", "close_lid");

function conversation(p, id = "one") {
  const send = (name, more) => {
    const input = JSON.stringify({ hook_event_name: name, session_id: id, cwd: p.root, ...more });
    return JSON.parse(spawnSync(BINARY, ["hook"], { input, env: p.env, encoding: "utf8" }).stdout);
  };
  const edit = (path, text) => {
    p.write(path, text);
    return send("PostToolUse", { tool_input: { file_path: path } }).hookSpecificOutput?.additionalContext;
  };
  return { send, edit, start: () => send("SessionStart"), stop: () => send("Stop").reason };
}

test("a break is told once after its edit and once at the stop, and a harmless edit adds nothing", () => {
  const agent = conversation(repository(FILES));
  agent.start();
  expect(agent.edit("tin.py", FILES["tin.py"].replace("1", "2"))).toBeUndefined();
  expect(agent.edit("tin.py", BROKEN)).toContain(
    "seal_lid is now close_lid:\n  use.py:1 from tin import seal_lid\n  use.py:2",
  );
  expect(agent.edit("use.py", `\n${FILES["use.py"]}`)).toBeUndefined();
  expect(agent.send("Stop", { stop_hook_active: true })).toEqual({});
  expect(agent.send("Stop")).toEqual({ decision: "block", reason: expect.stringContaining("use.py:3 seal_lid()") });
  expect(agent.stop()).toBeUndefined();
});

test("a break made in the shell and committed is still told at the stop, but not on another branch", () => {
  const p = repository(FILES);
  const [agent, other] = [conversation(p), conversation(p, "two")];
  agent.start();
  other.start();
  p.write("tin.py", BROKEN);
  p.commit();
  agent.start();
  expect(agent.stop()).toContain("use.py:2");
  p.git("switch", "-c", "elsewhere");
  expect(other.stop()).toBeUndefined();
});

test("what was broken before the conversation is none of its business, and what was uncommitted then counts", () => {
  const p = repository(FILES);
  p.write("tin.py", BROKEN);
  p.write("lid.rb", "class Lid\n  def pry_open; end\nend\n");
  p.write("run.rb", "Lid.new.pry_open\n");
  const agent = conversation(p);
  agent.start();
  expect(agent.edit("tin.py", FILES["tin.py"])).toBeUndefined();
  expect(agent.edit("tin.py", BROKEN)).toBeUndefined();
  expect(agent.stop()).toBeUndefined();
  expect(agent.edit("lid.rb", "class Lid\nend\n")).toContain("run.rb:1");
});

test("code that the conversation wrote and then broke is told at the stop, until it is mended", () => {
  const p = repository(FILES);
  const [agent, tidy] = [conversation(p), conversation(p, "two")];
  for (const one of [agent, tidy]) one.start();
  p.write("lid.rb", "class Lid\n  def pry_open; end\nend\n");
  for (const one of [agent, tidy]) one.edit("run.rb", "Lid.new.pry_open\n");
  for (const one of [agent, tidy]) one.edit("lid.rb", "class Lid\nend\n");
  expect(agent.stop()).toContain("run.rb:1");
  p.write("run.rb", "Lid.new\n");
  expect(tidy.stop()).toBeUndefined();
});

test("a Rails model's renamed method is told as a doubt, in its views too", () => {
  const model = "class Story < ApplicationRecord\n  def hidden_from?(user)\n    user.nil?\n  end\nend\n";
  const agent = conversation(
    repository({
      "app/models/story.rb": model,
      "app/views/stories/show.html.erb": "<%= @story.hidden_from?(@user) %>\n",
    }),
  );
  expect(agent.edit("app/models/story.rb", model.replace("hidden_from", "kept_from"))).toContain(
    "May be broken, as Story.hidden_from? is now Story.kept_from?:\n  app/views/stories/show.html.erb:1",
  );
});

test("a syntax error is told, but never holds the agent back", () => {
  const agent = conversation(repository(FILES));
  agent.start();
  expect(agent.edit("use.py", `${FILES["use.py"]}x = = 1\n`)).toContain("use.py:3");
  expect(agent.stop()).toBeUndefined();
});

test("where edits cannot be checked, the agent is told so", () => {
  expect(conversation(project(FILES)).start().hookSpecificOutput.additionalContext).toContain("no git repository");
  const agent = conversation(repository(FILES));
  expect(agent.edit(".sextant.json", "{")).toContain("did not check");
  expect(agent.send("Stop")).toEqual({ systemMessage: expect.stringContaining("did not check") });
});

test("a hook that runs out of time says so, and the next one tells what it found", () => {
  const p = repository(FILES);
  const agent = conversation(p);
  agent.start();
  const [bin, gate] = [join(p.env.HOME, "slow"), join(p.env.HOME, "gate")];
  mkdirSync(bin);
  writeFileSync(gate, "");
  const slowGit = `#!/bin/sh\nwhile [ -e '${gate}' ]; do sleep 0.2; done\nPATH='${p.env.PATH}' exec git "$@"\n`;
  writeFileSync(join(bin, "git"), slowGit, { mode: 0o755 });
  p.env.PATH = `${bin}:${p.env.PATH}`;
  expect(agent.edit("tin.py", BROKEN)).toContain("ran out of time");
  rmSync(gate);
  expect(agent.edit("other.py", "x = 1\n")).toContain("use.py:2");
});

test("of hooks that run side by side, one tells the break", async () => {
  const p = repository(FILES);
  conversation(p).start();
  p.write("tin.py", BROKEN);
  const replies = [1, 2, 3].map(() => {
    const child = spawn(BINARY, ["hook"], { env: p.env });
    child.stdin.end(JSON.stringify({ hook_event_name: "PostToolUse", session_id: "one", cwd: p.root }));
    return text(child.stdout);
  });
  expect((await Promise.all(replies)).sort()).toEqual([expect.stringContaining("use.py:2"), "{}\n", "{}\n"]);
});

const LID = { "lid.rb": "class Lid\n  def pry_open; end\nend\n", "run.rb": "Lid.new.pry_open\n" };

/** Its branch `theirs` has broken `run.rb`. */
function withBrokenBranch() {
  const p = repository({ ...FILES, ...LID });
  p.git("switch", "-c", "theirs");
  p.write("lid.rb", "class Lid\nend\n");
  p.commit();
  p.git("switch", "main");
  return p;
}

test.each([["--rebase"], ["--no-rebase"]])(
  "what a pull %s brings is not the agent's, and its own commit still is",
  (how) => {
    const p = withBrokenBranch();
    const agent = conversation(p);
    agent.start();
    p.write("tin.py", BROKEN);
    p.commit();
    p.git("pull", how, "--no-edit", ".", "theirs");
    const reason = agent.stop();
    expect(reason).toContain("use.py:2");
    expect(reason).not.toContain("run.rb");
  },
);

test("after a switch of branch, only what was done since counts, in the shell too", () => {
  const p = withBrokenBranch();
  const [editor, shell] = [conversation(p), conversation(p, "two")];
  for (const one of [editor, shell]) one.start();
  p.git("switch", "theirs");
  const told = editor.edit("tin.py", BROKEN);
  p.commit();
  for (const report of [told, shell.stop()]) {
    expect(report).toContain("use.py:2");
    expect(report).not.toContain("run.rb");
  }
});

test("a break of the user's is not the agent's, once stashed and brought back or made before a resumption", () => {
  const p = repository({ ...FILES, ...LID });
  p.write("tin.py", BROKEN);
  const agent = conversation(p);
  agent.start();
  p.git("stash");
  expect(agent.edit("new.py", "x = 1\n")).toBeUndefined();
  p.git("stash", "pop");
  expect(agent.edit("new.py", "x = 2\n")).toBeUndefined();
  p.write("lid.rb", "class Lid\nend\n");
  agent.send("SessionStart", { source: "resume" });
  expect(agent.stop()).toBeUndefined();
});

test("a file that the shell has moved is told after the next edit, and set-up's own files never are", () => {
  const p = repository({ ...FILES, ".mcp.json": "{}\n", "[a].py": "x = 1\n" });
  const agent = conversation(p);
  agent.start();
  expect(agent.edit(".mcp.json", "{{\n")).toBeUndefined();
  renameSync(join(p.root, "tin.py"), join(p.root, "can.py"));
  const told = agent.edit("[a].py", "x = = 1\n");
  for (const line of ["use.py:1", "[a].py:1"]) expect(told).toContain(line);
});

test("what is kept of a conversation holds no secret, and goes with its index", () => {
  const p = repository(FILES);
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const agent = conversation(p);
  agent.start();
  p.write(".env", `KEY=${token}\n`);
  p.write("use.py", `from tin import seal_lid\nseal_lid() or "${token}"\n`);
  expect(agent.edit("tin.py", BROKEN)).not.toContain(token);
  const folder = join(p.env.HOME, ".sextant", "conversations");
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const kept = files
    .map((file) => (file.parentPath.endsWith(".locks") ? "" : readFileSync(join(file.parentPath, file.name), "utf8")))
    .join();
  expect([kept.includes("close_lid"), kept.includes(token)]).toEqual([true, false]);
  // The detached process may still have the index open.
  while (p.run("clean", "--older-than", "0h", "--yes").stderr.includes("in use"));
  expect(readdirSync(folder)).toEqual([]);
});

test("edits are judged where the home cannot be written, and the index is refreshed where git is missing", () => {
  const p = repository(FILES);
  writeFileSync(join(p.env.HOME, ".sextant"), "");
  p.env.TMPDIR = p.env.HOME;
  const agent = conversation(p);
  agent.start();
  expect(agent.edit("tin.py", BROKEN)).toContain("use.py:2");
  p.env.PATH = p.env.HOME;
  expect(agent.edit("tin.py", FILES["tin.py"])).toContain("git did not start");
  expect(JSON.parse(p.run("status", "--json").stdout).pending.changed).toBe(0);
});

test("a route that is moved late in a conversation is told", () => {
  const server = 'from flask import Flask\napp = Flask(__name__)\n@app.get("/lids")\ndef lids():\n    return "1"\n';
  const client = 'from server import app\ndef test_lids():\n    app.test_client().get("/lids")\n';
  const agent = conversation(repository({ "server.py": server, "test_lids.py": client }));
  agent.start();
  expect(agent.edit("server.py", server.replace("1", "2"))).toBeUndefined();
  expect(agent.edit("server.py", server.replace("/lids", "/tops"))).toContain("test_lids.py:3");
});

test("a line that was told and mended is told again for another cause, and objected to again for the same", () => {
  const tin = "def seal():\n    return 1\ndef wrap(x):\n    return x\n";
  const agent = conversation(repository({ "tin.py": tin, "use.py": "import tin\ntin.wrap(tin.seal())\n" }));
  agent.start();
  expect(agent.edit("tin.py", tin.replace("seal", "shut"))).toContain("use.py:2");
  expect(agent.stop()).toContain("use.py:2");
  agent.edit("tin.py", tin);
  expect(agent.edit("tin.py", tin.replace("wrap", "fold"))).toContain("use.py:2");
  agent.edit("tin.py", tin);
  agent.edit("tin.py", tin.replace("seal", "shut"));
  expect([agent.stop(), agent.stop()]).toEqual([expect.stringContaining("use.py:2"), undefined]);
});

test("an edit in another worktree is judged there, at the stop too, but one in a strange repository is not", () => {
  const p = repository(FILES);
  const [tree, strange] = [join(p.root, "..", "tree"), repository(FILES)];
  p.git("worktree", "add", tree);
  const agent = conversation(p);
  agent.start();
  expect(agent.edit(relative(p.root, join(strange.root, "tin.py")), BROKEN)).toBeUndefined();
  for (const report of [agent.edit("../tree/tin.py", BROKEN), agent.stop()]) {
    expect(report).toStartWith(`In ${tree}: Sextant`);
    expect(report).toContain("use.py:2");
  }
});

test.each(["inner", "deleted", "../link"])("edits are judged while the agent stands in %s", (folder) => {
  const p = repository({ ...FILES, "inner/.sextant.json": "{}" });
  symlinkSync(p.root, join(p.root, "..", "link"));
  const { send } = conversation(p);
  const cwd = join(p.root, folder);
  p.run("index");
  p.write("tin.py", BROKEN);
  const told = send("PostToolUse", { cwd, tool_input: { file_path: join(p.root, "..", "link", "tin.py") } });
  expect([told.hookSpecificOutput?.additionalContext, send("Stop", { cwd }).reason]).toEqual([TOLD, TOLD]);
});

test("a set-up part of a repository does not index the whole, and is told once from the whole", () => {
  const p = repository({ "part/tin.py": FILES["tin.py"], "part/use.py": FILES["use.py"], "top.py": "" });
  p.run("build", "part", "--client", "claude-code");
  conversation(p, "two").send("PostToolUse", { cwd: join(p.root, "part"), tool_input: { file_path: "../top.py" } });
  expect(JSON.parse(p.run("list", "--json").stdout)).toHaveLength(1);
  expect(
    conversation(p)
      .edit("part/tin.py", BROKEN)
      .match(/use\.py:2/g),
  ).toHaveLength(1);
});

test("a project that cannot be found is told, but the home folder is none", () => {
  const p = repository(FILES);
  const { send, edit } = conversation(p);
  expect(send("PostToolUse", { cwd: p.env.HOME })).toEqual({});
  p.env.SEXTANT_PROJECT = "missing";
  expect(edit("tin.py", BROKEN)).toContain("did not check");
});

test("a local entry keeps its hooks, though the shell has an API URL", () => {
  const p = repository(FILES);
  p.env.CODEROVER_API_URL = "http://127.0.0.1:1";
  const agent = conversation(p);
  expect(agent.start()).toEqual({});
  p.run("build", "--client", "claude-code");
  agent.start();
  expect(agent.edit("tin.py", BROKEN)).toContain("use.py:2");
});

test("opencode's plugin adds the report to the tool's result, or says that the hook did not run", async () => {
  const p = repository(FILES);
  p.run("build", "--client", "opencode");
  const script = `const { Sextant } = await import("./.opencode/plugins/sextant.js");
    const [hooks, result] = [await Sextant({ directory: process.cwd() }), { output: "Done" }];
    await hooks["tool.execute.after"]({ tool: "edit", sessionID: "s", args: { filePath: "tin.py" } }, result);
    console.log(result.output);`;
  p.write("tin.py", BROKEN);
  const output = () =>
    spawnSync(process.execPath, ["-e", script], { cwd: p.root, env: p.env, encoding: "utf8" }).stdout;
  expect(output()).toMatch(/^Done\n\nSextant.*use\.py:2/s);
  p.run("build", "--client", "opencode", "--command", "./gone");
  expect(output()).toContain("did not check");
});

const TOLD = expect.stringContaining("use.py:2");
const CLIENTS = {
  "VS Code": (cwd) => ({
    common: { sessionId: "s", cwd, timestamp: "2026-01-01T00:00:00Z" },
    start: { hookEventName: "SessionStart" },
    idle: { hookEventName: "PostToolUse", tool_name: "read_file" },
    edit: { hookEventName: "PostToolUse", tool_name: "replace_string_in_file", tool_input: { filePath: "tin.py" } },
    stop: { hook_event_name: "Stop" },
    replies: [
      { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: TOLD } },
      { hookSpecificOutput: { hookEventName: "Stop", decision: "block", reason: TOLD } },
    ],
  }),
  Cursor: (root) => ({
    common: { conversation_id: "s", workspace_roots: [root] },
    start: { hook_event_name: "sessionStart" },
    idle: { hook_event_name: "stop", status: "aborted" },
    edit: { hook_event_name: "postToolUse", tool_name: "Write" },
    stop: { hook_event_name: "stop", status: "completed", loop_count: 0 },
    replies: [{ additional_context: TOLD }, { followup_message: TOLD }],
  }),
  Devin: (root) => ({
    env: { DEVIN_PROJECT_DIR: root },
    common: { session_id: "s" },
    start: { hook_event_name: "SessionStart" },
    idle: { hook_event_name: "PostToolUse", tool_name: "read" },
    edit: { hook_event_name: "PostToolUse", tool_name: "edit" },
    stop: { hook_event_name: "Stop" },
    replies: [
      { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: TOLD } },
      { decision: "block", reason: TOLD },
    ],
  }),
  Antigravity: (root) => ({
    common: { conversationId: "s", workspacePaths: [root] },
    start: { invocationNum: 0 },
    idle: { toolCall: { args: { TargetFile: "tin.py" } } },
    edit: { invocationNum: 1 },
    stop: { executionNum: 0, terminationReason: "NO_TOOL_CALL" },
    replies: [{ injectSteps: [{ ephemeralMessage: TOLD }] }, { decision: "continue", reason: TOLD }],
  }),
};

test.each(Object.keys(CLIENTS))("%s is answered in its own form, and once if it runs two hook files", (name) => {
  const p = repository(FILES);
  const { env, common, start, idle, edit, stop, replies } = CLIENTS[name](p.root);
  const send = (event) => {
    const options = { input: JSON.stringify({ ...common, ...event }), cwd: p.env.HOME, env: { ...p.env, ...env } };
    return JSON.parse(spawnSync(BINARY, ["hook"], options).stdout);
  };
  send(start);
  expect(send(start)).toEqual({});
  p.write("tin.py", BROKEN);
  expect([idle, edit, edit, stop, stop].map(send)).toEqual([{}, replies[0], {}, replies[1], {}]);
});

test("a long report of a committed break names a command that lists it all", () => {
  const users = Array.from({ length: 150 }, (_, at) => [`user_${at}.py`, FILES["use.py"]]);
  const p = repository({ ...FILES, ...Object.fromEntries(users) });
  const agent = conversation(p);
  agent.start();
  p.write("tin.py", BROKEN);
  p.commit();
  const [, base] = /sextant check --base (\w+)/.exec(agent.stop());
  expect(JSON.parse(p.run("check", "--base", base, "--json").stdout).findings).toHaveLength(302);
});
