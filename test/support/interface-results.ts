/** Runs every tool and command that gives JSON on the sample, so that each field shows at least once. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Surface, shapeOf } from "./pin.ts";
import { SAMPLE } from "./sample.ts";
import { BINARY, project } from "./sextant.ts";

const TARGETS = ["rounded", "total", "GiftCart.total", "GiftCart", "checkout", "shop/checkout.py"];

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

const TEXT_TOOLS =
  /^(get_(context|impact|outline_summary|file_header|line_range)|read_symbol_body|list_outline|find_(text|references))$/;

const CALLS = {
  resolve_edit_target: [{ description: "add up the prices" }],
  find_by_keyword: [{ query: "cart" }, { query: "/teas" }],
  get_symbol: [{ name: "Cart.total" }, { name: "express" }],
  search_code: [{ query: "add up the prices" }, { query: "import math" }],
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

/** `releases` is the address of a server that names a version. */
export async function commandResults(releases: string): Promise<Surface> {
  const p = project(SAMPLE);
  const seen = new Map();
  const add = (name, value) => seen.set(name, [...(seen.get(name) ?? []), value]);
  function run(line, on = p) {
    const { stdout, stderr } = on.run(...line.split(" "), "--json");
    if (!stdout) throw new Error(`"${line} --json" printed nothing: ${stderr}`);
    add(line.split(" ")[0] + (/ --(why|tests)/.exec(line)?.[0] ?? ""), JSON.parse(stdout));
  }
  /** For a command that does not end, or that needs this process to answer it. */
  async function firstLine(args, input = "") {
    const env = { ...p.env, SEXTANT_RELEASES_URL: releases };
    const child = spawn(BINARY, args, { cwd: p.root, env, stdio: ["pipe", "pipe", "ignore"] });
    const closed = once(child, "close");
    child.stdin.end(input);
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
  for (const name of ["SessionStart", "sessionStart"]) {
    await firstLine(["hook"], JSON.stringify({ hook_event_name: name }));
  }

  const git = (...args) => execFileSync("git", args, { cwd: p.root, env: p.env, stdio: "ignore" });
  git("init");
  git("add", ".");
  git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
  p.write("shop/cart.py", SAMPLE["shop/cart.py"].replace("def rounded", "def whole"));
  run("impact");
  run("check");
  run("edit shop/checkout.py#checkout --delete --dry-run");
  run("rename shop/checkout.py#checkout pay --dry-run");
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
