/** Holds the binary to interface.txt: nothing in it may go or change, and nothing may be missing from it. */
import { afterAll, beforeAll, expect, test } from "bun:test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { MASK } from "../src/base/placeholders.ts";
import { COMMANDS } from "../src/cli/commands.ts";
import { EMBED_MODES } from "../src/index/embedding/embedder.ts";
import { frameworks } from "../src/languages/frameworks.ts";
import { languages } from "../src/languages/registry.ts";
import { listed } from "../src/mcp/listing.ts";
import { loadSettings } from "../src/project/settings.ts";
import { TRANSLATIONS } from "../src/remote/coderover.ts";
import { HOOKS } from "../src/setup/hook-files.ts";
import { commandResults, toolResults } from "./support/interface-results.ts";
import { variables } from "./support/interface-variables.ts";
import { differences, PIN, parseItem, parsePin, shapeOf } from "./support/pin.ts";
import { BINARY, project, REPOSITORY } from "./support/sextant.ts";

const ALWAYS_EMPTY = /callers downstream|callees upstream|uninstall next|testOnly\[] usedBy/;

const listener = { url: "", heard: [] };
const server = createServer(async (request, response) => {
  listener.heard.push(`${request.method} ${request.url} ${request.headers.authorization} ${await text(request)}`);
  if (request.url === "/latest/download/VERSION") response.end("0.0.1\n");
  else response.writeHead(403).end();
});
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  listener.url = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close());

/** Compares `found` with the lines of the pin that start in one of these ways. */
function expectPinned(starts, found) {
  const before = new Map([...PIN].filter(([subject]) => starts.some((start) => subject.startsWith(start))));
  expect(differences(before, new Map(found))).toEqual([]);
}

/** They are only a type in the source, and wording them must name each. */
function findingKinds() {
  const source = readFileSync(join(REPOSITORY, "src/tools/replies/check.ts"), "utf8");
  return source.match(/(?<=case ")\w+/g).sort();
}

async function listedTools(...args) {
  const { client, close } = await project({ "one/a.py": "", "two/b.py": "" }).connect(...args);
  return (await client.listTools().finally(close)).tools;
}

function argumentsOf({ inputSchema: { properties, required = [] } }) {
  const typeOf = (schema) => schema.enum?.join("|") ?? (schema.items ? `${typeOf(schema.items)}[]` : schema.type);
  return Object.entries(properties).map(([name, of]) => `${name}:${typeOf(of)}${required.includes(name) ? "!" : ""}`);
}

test("tools and their arguments", async () => {
  const [tools, core, several] = [
    await listedTools(),
    await listedTools("--tools", "core"),
    await listedTools("one", "two"),
  ];
  const editing = (await listedTools("--edit")).filter(({ name }) => !tools.some((tool) => tool.name === name));
  const added = several.map((tool, at) => argumentsOf(tool).filter((item) => !argumentsOf(tools[at]).includes(item)));
  expectPinned(
    ["tool ", "tools "],
    [
      ...[...tools, ...editing].map((tool) => [`tool ${tool.name}`, argumentsOf(tool)]),
      ["tools that --edit adds", editing.map(({ name }) => name)],
      ["tools in core", core.map(({ name }) => name)],
      ["tools of projects one and two add", added[0].filter((item) => added.every((items) => items.includes(item)))],
    ],
  );
});

test("commands, their flags and their positional arguments", async () => {
  const found = [];
  for (const [name, load] of Object.entries(COMMANDS)) {
    // A positional argument is known by its place: its name is only a word in the help.
    let place = 0;
    const items = Object.entries((await load()).args ?? {}).flatMap(([key, { type, alias, required, repeatable }]) => {
      const values = type === "boolean" ? "" : repeatable ? ":one|many" : ":one";
      if (type === "positional") return `$${++place}${values}${required === false ? "" : "!"}`;
      const flags = [key, alias ?? []].flat().map((flag) => (flag.length === 1 ? `-${flag}` : `--${flag}`));
      return flags.map((flag) => `${flag}${values}${required ? "!" : ""}`);
    });
    found.push([`command ${name}`, items]);
  }
  expectPinned(["command "], found);
});

test("the binary takes every pinned command and flag", () => {
  const p = project();
  const refused = [...PIN].flatMap(([subject, items]) => {
    if (!subject.startsWith("command ")) return [];
    const flags = items.map(parseItem).filter(({ name }) => name.startsWith("-"));
    // A flag with a value may not be given in both of its spellings.
    return Object.values(Object.groupBy(flags, ({ name }) => name.startsWith("--"))).flatMap((spelled) => {
      const args = spelled.flatMap(({ name, types }) => types.flatMap((type) => (type ? [name, "x"] : [name])));
      // Flags are checked in order, so a complaint about this last one means that all before it were taken.
      const { stderr } = p.run(subject.split(" ")[1], ...args, "--not-a-flag");
      return stderr.includes("--not-a-flag") ? [] : [`This breaks users: ${subject}: ${stderr}`];
    });
  });
  for (const flag of ["--version", "-v", "-V", "--help", "-h", "help"]) {
    if (p.run(flag).status !== 0) refused.push(`This breaks users: "sextant ${flag}" fails`);
  }
  expect(refused).toEqual([]);
});

test("the fields of tools' results", async () => expectPinned(["result tool "], await toolResults()));

test("the fields of commands' JSON", async () => {
  const found = await commandResults(listener.url);
  expectPinned(["result command "], found);
  const unseen = [...found].flatMap(([subject, items]) =>
    items.flatMap((item) => (item.endsWith(":[]") ? `${subject} ${item}` : [])),
  );
  expect(
    unseen.filter((item) => !ALWAYS_EMPTY.test(item)),
    "Fill these lists in interface-results.ts",
  ).toEqual([]);
  const run = new Set([...found.keys()].map((subject) => subject.split(" ")[2]));
  const unrun = [...PIN].filter(([subject, items]) => items.includes("--json") && !run.has(subject.split(" ")[1]));
  expect(unrun.map(([subject]) => `Run ${subject} in interface-results.ts, and add it to the pin`)).toEqual([]);
});

test("variables and their aliases", async () => expectPinned(["variable "], await variables(listener)));

test("the keys of .sextant.json", () => {
  const settings = {
    include: ["src/**"],
    exclude: ["src/old"],
    extensions: { ".pyx": "python" },
    maxFileSize: 20,
    entryPoints: ["src/a.pyx"],
  };
  const paths = ["src/a.pyx", "src/old/b.py", "c.py"];
  const p = project({ ...Object.fromEntries(paths.map((path) => [path, "a = 1\n"])), "src/d.py": "d = 1\n".repeat(9) });
  p.write(".sextant.json", JSON.stringify({ $schema: "any", ...settings }));
  const { stdout, stderr } = p.run("export");
  const files = stdout.match(/^\{"type":"file".*/gm)?.map((line) => JSON.parse(line));
  expect(files, `This breaks users of .sextant.json. ${stderr}`).toMatchObject([
    { file: "src/a.pyx", language: "python" },
  ]);
  expectPinned(["settings"], shapeOf("settings", [loadSettings(p.root, {})], [".extensions"]));
});

test("the names of clients, embed modes, languages, frameworks, findings and the mask", () => {
  const { changes } = JSON.parse(project().run("install", "all", "--dry-run", "--json").stdout);
  expectPinned(
    ["names "],
    [
      ["names of clients", [...new Set(changes.map(({ client }) => client))]],
      ["names of embed modes", [...EMBED_MODES]],
      ["names of languages", languages.map(({ name }) => name).sort()],
      ["names of frameworks", frameworks.map(({ name }) => name).sort()],
      ["names of findings", findingKinds()],
      ["names of masks", [MASK]],
    ],
  );
});

test("the files that set-up and plugin write, and the events that are hooked", () => {
  const p = project();
  const { files } = JSON.parse(p.run("build", "--client", "all", "--dry-run", "--json").stdout);
  const inProject = files.map(({ path }) => relative(p.root, path)).filter((path) => !path.startsWith(".."));
  expectPinned(
    ["files ", "hooks "],
    [
      ["files of build", [...new Set(inProject)].sort()],
      ["files of plugin", JSON.parse(p.run("plugin", "plugins", "--json").stdout).files],
      ...Object.entries(HOOKS).map(([client, { events }]) => [`hooks of ${client}`, Object.keys(events)]),
    ],
  );
});

test("the arguments of tools that CodeRover serves", () =>
  expectPinned(
    ["coderover "],
    TRANSLATIONS.map(({ tool }) => [`coderover tool ${tool.name}`, argumentsOf(listed(tool))]),
  ));

test("HTTP routes", async () => {
  const folder = join(REPOSITORY, "src/mcp");
  const inSource = readdirSync(folder, { recursive: true })
    .filter((name) => /http.*\.ts$/.test(name))
    .flatMap((name) => readFileSync(join(folder, name), "utf8").match(/(?<=")\/[\w/.-]+(?=")/g) ?? []);
  const inPin = [...PIN.keys()].flatMap((subject) => /^route (.*)/.exec(subject)?.[1] ?? []);
  const p = project({ "a.py": "" });
  const child = spawn(BINARY, ["serve", "--http", "0"], {
    cwd: p.root,
    env: p.env,
    stdio: ["ignore", "ignore", "pipe"],
  });
  try {
    let url: string | undefined;
    for await (const line of createInterface(child.stderr)) {
      url = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (url) break;
    }
    const found = [];
    for (const path of new Set([...inPin, ...inSource])) {
      const methods = [];
      for (const method of ["GET", "HEAD", "POST", "PUT", "DELETE"]) {
        const body = method.startsWith("P") ? '{"jsonrpc":"2.0","id":1,"method":"ping"}' : undefined;
        const response = await fetch(url + path, { method, body, headers: { "content-type": "application/json" } });
        if (response.ok) methods.push(method);
        if (response.ok && method === "GET") found.push(...shapeOf(`result route ${path}`, [await response.json()]));
      }
      if (methods.length > 0) found.push([`route ${path}`, methods]);
    }
    expectPinned(["route ", "result route "], found);
  } finally {
    child.kill();
  }
});

test.each([
  ["tool a = x:string", "", "breaks users"],
  ["tool a = x:string", "tool a", "breaks users"],
  ["tool a = x:string", "tool a = x:integer", "breaks users"],
  ["tool a = x:string", "tool a = x:string!", "breaks users"],
  ["tool a = x:string", "tool a = x:up|down", "breaks users"],
  ["tool a = x:up|down", "tool a = x:up", "breaks users"],
  ["tool a", "tool a = x:string!", "breaks users"],
  ["command a = --x", "command a = --x:one", "breaks users"],
  ["command a = --x:one|many", "command a = --x:one", "breaks users"],
  ["result a = x:string", "result a = x:null|string", "breaks users"],
  ["", "tool a = x:string!", "add it to the pin"],
  ["tool a", "tool a = x:string", "add it to the pin"],
  ["tool a = x:string!", "tool a = x:string", "add it to the pin"],
  ["tool a = x:up", "tool a = x:up|down", "add it to the pin"],
  ["result a = x:string", "result a = x:string y:number", "add it to the pin"],
])('from "%s" to "%s": %s', (before, now, verdict) => {
  const said = differences(parsePin(before), parsePin(now)).join("\n");
  expect(said.match(/breaks users|add it to the pin/g)).toEqual([verdict]);
});
