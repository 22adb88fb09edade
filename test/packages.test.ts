/** Names that lead into installed packages. */
import { describe, expect, test } from "bun:test";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "./support/sextant.ts";

const STORE = "node_modules/.pnpm/shapes@2.1.0/node_modules/shapes";
const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

/** Each definition as `package file name`. */
function found(p, ...args) {
  const { stdout, stderr, status } = p.run("read", "--json", ...args);
  if (status !== 0) return stderr;
  return JSON.parse(stdout).map((each) => `${each.package} ${each.file.split("/").at(-1)} ${each.name}`);
}

describe("node_modules", () => {
  const p = project({
    "package.json": "{}",
    "en.json": `{ "circle": "Circle" }`,
    "icons.ts": `export * from "shapes";`,
    "own.ts": "export function area() {}",
    "app.ts": `import { s, circle as round, area, Square, key } from "shapes";
      import { circle } from "shapes/round";
      import { star } from "./icons";
      import pad from "pad";
      import { gone } from "missing";
      import { packed1 } from "bundle";
      import { far } from "linked";
      import { tick } from "node:timers";
      s.circle(); round(); area(); new Square(); pad(); gone(); far(); star(); circle(); tick(key, packed1);`,
    "web/page.ts": `import { blur } from "shapes";\nblur();`,
    "web/node_modules/shapes/package.json": `{ "version": "1.0.0", "main": "main.js" }`,
    "web/node_modules/shapes/main.js": "function blur() {}\nmodule.exports = { blur };",
    [`${STORE}/package.json`]: JSON.stringify({
      version: "2.1.0",
      exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" }, "./*": "./dist/*.js" },
    }),
    [`${STORE}/.env`]: "radius=1",
    [`${STORE}/dist/index.js`]: "export {};",
    [`${STORE}/dist/index.d.ts`]: `import * as s from "./round.js";\nexport { s };\nexport * from "./round.js";\nexport type * from "./square.js";`,
    [`${STORE}/dist/round.d.ts`]: `export declare function circle(radius: number): void;
      export declare function area(): number;
      export declare function star(): void;
      export declare const key = "${TOKEN}";`,
    [`${STORE}/dist/square.d.ts`]: `declare class Base<out T> {\n  draw(): T;\n}\nexport declare class Square extends Base<1> {}`,
    "node_modules/bundle/index.js": Array.from({ length: 30 }, (_, n) => `export function packed${n}(){}`).join(""),
    "node_modules/pad/index.js": "module.exports = function () {};",
    "node_modules/@types/pad/package.json": `{ "version": "3.0.1" }`,
    "node_modules/@types/pad/index.d.ts": "declare function leftPad(text: string): string;\nexport = leftPad;",
    "node_modules/@types/node/timers.d.ts": `declare module "timers" {\n  function tick(): void;\n}\ndeclare module "node:timers" {\n  export * from "timers";\n}`,
  });
  symlinkSync(join(p.root, STORE), join(p.root, "node_modules/shapes"));
  const outside = join(p.root, "../outside");
  mkdirSync(outside);
  writeFileSync(join(outside, "index.d.ts"), "export declare function far(radius: number): void;");
  symlinkSync(outside, join(p.root, "node_modules/linked"));
  symlinkSync(outside, join(p.root, STORE, "out"));

  test.each([
    ["s.circle", "shapes 2.1.0 round.d.ts circle"],
    ["round", "shapes 2.1.0 round.d.ts circle"],
    ["circle", "shapes 2.1.0 round.d.ts circle"],
    ["star", "shapes 2.1.0 round.d.ts star"],
    ["shapes.area", "shapes 2.1.0 round.d.ts area"],
    ["Square.draw", "shapes 2.1.0 square.d.ts Base.draw"],
    ["pad", "@types/pad 3.0.1 index.d.ts leftPad"],
    ["tick", "@types/node timers.d.ts tick"],
    ["blur", "shapes 1.0.0 main.js blur"],
  ])("%s is %s", (name, definition) => expect(found(p, name)).toEqual([definition]));

  test("the project's symbol wins, unless the importing file is given", () => {
    expect(found(p, "area")).toEqual(["undefined own.ts area"]);
    expect(found(p, "area", "--file", "app.ts")).toEqual(["shapes 2.1.0 round.d.ts area"]);
  });

  test("a miss says why", () => {
    for (const name of ["gone", "far"]) expect(found(p, name)).toContain("not installed, or lies outside the root");
    expect(found(p, "s.oval")).toContain('No definition of "s.oval" was found in shapes 2.1.0');
    expect(found(p, "packed1")).toContain("starting from node_modules/bundle/index.js");
    expect(found(p, "Base")).toContain("No symbol named");
  });

  test("secrets are masked", () => {
    const { stdout } = p.run("read", "key");
    expect(stdout).toContain("declare const key");
    expect(stdout).not.toContain(TOKEN);
  });

  test("text is searched only under a path in a package, and never in secrets or through links", () => {
    expect(p.run("grep", "radius").stdout).not.toContain("round.d.ts");
    for (const path of ["node_modules/shapes", "node_modules/shapes/**/*.ts", "node_modules/shapes/dist/round.d.ts"]) {
      const { stdout } = p.run("grep", "radius", path);
      expect(stdout).toContain("circle(radius");
      expect(stdout).not.toMatch(/radius=1|far\(/);
    }
  });

  test("a server names lines that can be read, and sees an upgrade", async () => {
    const server = await p.connect();
    const [{ file, start, end, package: release }] = await server.json("get_symbol", { name: "pad" });
    expect(release).toBe("@types/pad 3.0.1");
    expect((await server.call("get_line_range", { file, start, end })).text).toContain("leftPad(text");
    p.write(file, "\ndeclare function leftPad(width: number): string;\nexport = leftPad;");
    const { text, note } = await server.call("read_symbol_body", { name: "pad", file: "app.ts" });
    expect([text, note]).toEqual([expect.stringContaining(":2-2\ndeclare"), "Installed: @types/pad 3.0.1."]);
    await server.close();
  });
});

test("a virtual environment of any name, with stubs", () => {
  const site = "env311/lib/python3.11/site-packages";
  const p = project({
    "app.py":
      "import os\nimport fast\nfrom db.orm import Session\nfrom native import run\nfast.dumps(run, Session, os.getcwd())\n",
    "env311/pyvenv.cfg": "",
    [`${site}/db/__init__.py`]: "",
    [`${site}/db/orm/__init__.py`]: "from .session import *\n",
    [`${site}/db/orm/session.py`]: "class Base:\n    def execute(self): ...\nclass Session(Base): ...\n",
    [`${site}/Data_Base-2.0.3.dist-info/RECORD`]: "db/orm/session.py,,\r\n",
    [`${site}/fast/__init__.py`]: "from .fast import *\n",
    [`${site}/fast/__init__.pyi`]: "def dumps(value): ...\n",
    [`${site}/native-stubs/__init__.pyi`]: "def run(): ...\n",
  });
  expect(found(p, "Session.execute", "fast.dumps", "run")).toEqual([
    "Data_Base 2.0.3 session.py Base.execute",
    "fast __init__.pyi dumps",
    "native-stubs __init__.pyi run",
  ]);
  expect(found(p, "os.getcwd")).toContain("standard library");
});

test("the vendor folders of Go, Composer and Bundler", () => {
  const p = project({
    ".gitignore": "vendor/\n",
    "go.mod": "module shop\n",
    "main.go": `package main\nimport "example.com/web/v2"\nfunc main() { var c web.Context; c.Send() }\n`,
    "vendor/modules.txt": "# example.com/web/v2 v2.3.0\n",
    "vendor/example.com/web/v2/context.go": "package web\ntype Context struct{}\n",
    "vendor/example.com/web/v2/send.go": "package web\nfunc (c *Context) Send() {}\n",
    "index.php": "<?php\nuse Acme\\Log\\Logger;\nnew Logger();\n",
    "vendor/composer/installed.json": JSON.stringify({
      packages: [{ name: "acme/log", version: "3.1.0", autoload: { "psr-4": { "Acme\\Log\\": "src/" } } }],
    }),
    "vendor/acme/log/src/Logger.php": "<?php\nnamespace Acme\\Log;\nclass Logger extends Base {}\n",
    "vendor/acme/log/src/Base.php": "<?php\nnamespace Acme\\Log;\nclass Base {\n  function info() {}\n}\n",
    "job.rb": "JobQueue::Client.new\n",
    "vendor/bundle/ruby/3.3.0/gems/job_queue-7.2.0/lib/job_queue/client.rb":
      "module JobQueue\n  class Client\n    def push; end\n  end\nend\n",
  });
  expect(found(p, "web.Context.Send", "Logger::info", "JobQueue::Client#push")).toEqual([
    "example.com/web/v2 v2.3.0 send.go Context.Send",
    "acme/log 3.1.0 Base.php Base.info",
    "job_queue 7.2.0 client.rb Client.push",
  ]);
});
