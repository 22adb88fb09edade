/** Runs every tool and command that gives JSON on the sample, so that each field shows at least once. */
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Surface, shapeOf } from "./pin.ts";
import { repository } from "./repository.ts";
import { SAMPLE } from "./sample.ts";
import { BINARY, project } from "./sextant.ts";

const TARGETS = ["rounded", "total", "GiftCart.total", "GiftCart", "checkout", "shop/checkout.py", "list", "load"];

const SERVER = {
  "node_modules/express/index.js": "module.exports = function create() {};\n",
  "server.js": 'import express from "express";\nexpress();\n',
  "app.js":
    'const app = require("express")();\nfunction list() {}\napp.get("/teas", list);\nfunction load() { fetch("/teas"); }\n',
};
const SERVER_RUNS = [
  "routes",
  "outline app.js",
  "callees load",
  "impact list",
  "graph list",
  "unused",
  "trace load list",
  "trace list load",
  "read express",
];

/** For the lists and the fields that the sample leaves empty. */
const TANGLE = {
  "package.json": '{ "private": true, "main": "app.js", "dependencies": { "express": "5" } }\n',
  "app.js": SERVER["app.js"],
  "ring/a.py":
    "import ring.b\nclass Tin:\n    def seal(self): ...\ndef used(): ...\ndef lone(): ...\ndef dead(): lone()\ndef tried(): ...\n",
  "ring/b.py":
    "import ring.a, ring.c\n[each.seal() for each in unknown]\ndef poke(thing):\n    thing.seal()\ndef first(thing):\n    poke(thing)\n    thing.twin()\n",
  "ring/c.py": "import ring.b\ndef last(): ...\ndef outer():\n    last()\n",
  "ring/long.py": `def lengthy():\n${"    step = 'brew the tea, and then wait'\n".repeat(200)}`,
  "main.py": "from ring.a import used\nif __name__ == '__main__':\n    used()\n",
  "tasks.py": "from celery import shared_task\n@shared_task\ndef sweep(): ...\n",
  "test_ring.py": "from ring.a import tried\ndef test_it():\n    tried()\n",
  "pack/One.java": "package pack;\nclass One { Two two; }\n",
  "pack/Two.java": "package pack;\nclass Two {}\n",
  "plot.r": "plot <- function() 1\n",
  "vast.py": "#".repeat(17 * 2 ** 20),
  "huge.py": "# lone seal\n".repeat(50_000),
  ...Object.fromEntries(
    [..."abcdefghijklm"].map((name) => [`many/${name}.py`, "class Pot:\n    def twin(self): ...\n"]),
  ),
};
const TANGLE_RUNS = [
  "context",
  "context lengthy --budget 200",
  "context brew --budget 200",
  ["context", "how does outer reach last"],
  "unused",
  "graph",
  "graph ring/a.py",
  "trace first last",
  "trace first many/a.py#Pot.twin",
  "graph pack",
  ["search", "unobtainium zirconium tin"],
  "read twin",
  "callers list",
  "deps list",
  "deps load",
  "rename Tin.seal shut --dry-run",
  "rename ring/c.py ring/d.py --dry-run",
  "edit Tin.seal --delete --dry-run",
];

const TEXT_TOOLS =
  /^(get_(context|impact|outline_summary|file_header|line_range)|read_symbol_body|list_outline|find_(text|references))$/;

const CALLS = {
  resolve_edit_target: [{ description: "add up the prices" }, { description: "unobtainium zirconium cart" }],
  find_by_keyword: [{ query: "cart" }, { query: "/teas" }],
  get_symbol: [{ name: "Cart.total" }, { name: "express" }],
  search_code: [{ query: "add up the prices" }, { query: "import math" }, { query: "unobtainium zirconium cart" }],
  find_symbol: [{ symbolName: "Cart" }],
  find_dependencies: TARGETS.map((target) => ({ target })),
  index_project: [{}],
  update_project: [{}],
  prune_project: [{}],
};

/** In order: some runs prepare the next. */
const RUNS = [
  "status",
  "index --embed mock",
  "update",
  "reindex",
  "prune",
  "status",
  "status --why shop/broken.py",
  "status --why web/packed.min.js",
  "search total",
  "grep rounded",
  "grep rounded -C 1",
  "grep rounded -l",
  "outline shop/cart.py",
  "outline shop/cart.py --signatures",
  "read rounded",
  "read shop/cart.py:1-2",
  "refs total",
  "refs rounded",
  "deps total",
  "deps GiftCart",
  "callers total",
  "callers GiftCart",
  "callees checkout",
  "callees GiftCart",
  "context",
  "context rounded",
  "impact rounded",
  "impact rounded --tests",
  "graph",
  "graph rounded",
  "install-skill",
  "plugin ../plugins",
  "build --client claude-code",
  "install cursor",
  "doctor",
  "uninstall cursor",
];

function shapes(kind: string, seen: Map<string, unknown[]>): Surface {
  const keyedByData = [".languages", ".imports", ".skips"];
  return new Map([...seen].flatMap(([name, values]) => [...shapeOf(`result ${kind} ${name}`, values, keyedByData)]));
}

export async function toolResults(): Promise<Surface> {
  const server = await project({ ...SAMPLE, ...SERVER }).connect();
  const seen = new Map();
  try {
    for (const { name } of (await server.client.listTools()).tools) {
      if (name in CALLS || TEXT_TOOLS.test(name)) continue;
      throw new Error(`New: the result of ${name}; list it in CALLS or TEXT_TOOLS, and add it to the pin`);
    }
    for (const [name, calls] of Object.entries(CALLS)) {
      const values = [];
      for (const args of calls) values.push(await server.json(name, args));
      seen.set(name, values);
    }
  } finally {
    await server.close();
  }
  return shapes("tool", seen);
}

/** What each client hears at a start, after a break, at the stop, and when the check fails. */
function hookReplies(): unknown[] {
  const p = repository({ "a.py": "def a(): ...\n", "b.py": "from a import a\n" });
  const send = (event) =>
    JSON.parse(spawnSync(BINARY, ["hook"], { cwd: p.root, env: p.env, input: JSON.stringify(event) }).stdout);
  const conversations = [
    ["SessionStart", "PostToolUse", "Stop"].map((name) => ({ session_id: "claude", hook_event_name: name })),
    ["SessionStart", "PostToolUse", "Stop"].map((name) => ({ sessionId: "vscode", hookEventName: name })),
    ["sessionStart", "postToolUse", "stop"].map((name) => ({ conversation_id: "cursor", hook_event_name: name })),
    [{}, {}, { executionNum: 0 }].map((more) => ({ conversationId: "antigravity", workspacePaths: [p.root], ...more })),
  ];
  const started = conversations.map(([start]) => send(start));
  p.write("a.py", "");
  const told = conversations.flatMap(([, ...later]) => later.map(send));
  p.write(".sextant.json", "{");
  return [...started, ...told, send(conversations[0][2])];
}

/** `releases` is the address of a server that names a version. */
export async function commandResults(releases: string): Promise<Surface> {
  const p = project(SAMPLE);
  const seen = new Map();
  const add = (name, value) => seen.set(name, [...(seen.get(name) ?? []), value]);
  function run(command: string | string[], on = p) {
    const words = typeof command === "string" ? command.split(" ") : command;
    const line = words.join(" ");
    const { stdout, stderr } = on.run(...words, "--json");
    if (!stdout) throw new Error(`"${line} --json" printed nothing: ${stderr}`);
    add(words[0] + (/ --(why|tests)/.exec(line)?.[0] ?? ""), JSON.parse(stdout));
  }
  /** For a command that does not end, or that needs this process to answer it. */
  async function firstLine(args) {
    const env = { ...p.env, SEXTANT_RELEASES_URL: releases };
    const child = spawn(BINARY, args, { cwd: p.root, env, stdio: ["pipe", "pipe", "ignore"] });
    const closed = once(child, "close");
    child.stdin.end();
    for await (const line of createInterface(child.stdout)) {
      add(args[0], JSON.parse(line));
      break;
    }
    child.kill();
    await closed;
  }

  for (const line of RUNS) run(line);
  const served = project(SERVER);
  for (const line of SERVER_RUNS) run(line, served);
  for (const line of [...p.exported(), ...served.exported()]) add(`export ${line.type}`, line);
  await firstLine(["watch", "--json"]);
  await firstLine(["upgrade", "--check", "--json"]);
  const tangle = repository(TANGLE);
  for (const line of TANGLE_RUNS) run(line, tangle);
  tangle.write("ring/a.py", TANGLE["ring/a.py"].replace("seal", "shut"));
  for (const line of ["check", "impact"]) run(line, tangle);
  for (const reply of hookReplies()) add("hook", reply);

  const git = (...args) => execFileSync("git", args, { cwd: p.root, env: p.env, stdio: "ignore" });
  git("init");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
  p.write("shop/cart.py", SAMPLE["shop/cart.py"].replace("def rounded", "def whole"));
  run("impact");
  run("check");
  run("edit shop/checkout.py#checkout --delete --dry-run");
  run("rename shop/checkout.py#checkout pay --dry-run");
  // Each of these has something to note about the user's own text.
  p.write(".claude/skills/sextant/SKILL.md", "Mine\n");
  for (const line of [
    "install-skill --project .",
    "build --client claude-code",
    "install zed --edit",
    "uninstall --all",
  ])
    run(line);
  p.write(".cursor/mcp.json", "{ not JSON");
  for (const line of [
    "install cursor --project .",
    "uninstall cursor --project .",
    "build --client cursor",
    "doctor",
  ]) {
    run(line);
  }

  const server = await p.connect();
  await server.call("get_symbol", { name: "Cart" });
  const damaged = join(p.env.HOME, ".sextant", `${"0".repeat(16)}.db`);
  writeFileSync(damaged, "");
  run("list");
  run("clean --older-than 0h --unattributed");
  await server.close();
  rmSync(damaged);
  run("clean --older-than 0h");
  return shapes("command", seen);
}
