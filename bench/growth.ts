/**
 * Generates projects in the shapes that invite work to grow with the square, each at a size and at ten times it, and
 * compares what the commands cost there. It exits with 1 if a cost grows more than twelvefold. It needs git and GNU time.
 *
 *     bun bench/growth.ts [SHAPE...]
 *
 * @module
 */
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { BINARY } from "./subject.ts";

type Files = Record<string, string>;

interface Shape {
  size: number;
  files: (n: number) => Files;
  /** Each is split at its spaces. */
  commands: (n: number) => string[];
  /** What is then changed, for `check` and `impact`. */
  change?: (n: number) => Files;
}

const MOST_GROWTH = 12;

const each = (n: number, file: (i: number) => [string, string]): Files =>
  Object.fromEntries(Array.from({ length: n }, (_, i) => file(i)));
const lines = (n: number, line: (i: number) => string): string =>
  Array.from({ length: n }, (_, i) => `${line(i)}\n`).join("");
const surveys = ["unused", "context", "graph"];

const longFile = (n: number, parameters: string): Files => ({
  "long.ts": `export function base(${parameters}) {}\n${lines(n, (i) => `export function f${i}() {\n  base();\n  ${i ? `f${i - 1}();` : ""}\n}`)}`,
});

const SHAPES: Record<string, Shape> = {
  interfaces: {
    size: 30,
    files: (n) => ({
      "go.mod": "module example.com/app\n",
      ...each(n, (i) => [
        `p${i}/p.go`,
        `package p${i}\ntype Store interface {\n\tGet() int\n\tPut()\n}\ntype Disk struct{}\nfunc (d Disk) Get() int { return 0 }\nfunc (d Disk) Put() {}\nfunc Use(s Store, d Disk) { s.Get(); d.Put() }\n`,
      ]),
    }),
    commands: () => [
      "callers Get",
      "callers p0/p.go#Disk.Get",
      "impact p0/p.go#Disk.Get",
      "trace p1/p.go#Use p0/p.go#Disk.Get",
      "rename p0/p.go#Disk.Get Fetch --dry-run",
      "unused",
    ],
  },
  barrel: {
    size: 150,
    files: (n) => ({
      "lib/index.ts": lines(n, (i) => `export * from "./m${i}";`),
      ...each(n, (i) => [`lib/m${i}.ts`, `export function f${i}() {}\n`]),
      ...each(n, (i) => [`app/u${i}.ts`, `import { f${i} } from "../lib";\nexport const u${i} = () => f${i}();\n`]),
    }),
    commands: () => ["rename f1 g1 --dry-run", "rename lib/index.ts all/index.ts --dry-run", "impact f1", ...surveys],
    change: () => ({ "lib/m1.ts": "export function g1() {}\n" }),
  },
  glob: {
    size: 100,
    files: (n) => ({
      "Cargo.toml": '[package]\nname = "app"\n',
      "src/lib.rs": `mod prelude;\n${lines(n, (i) => `mod m${i};`)}`,
      "src/prelude.rs": lines(n, (i) => `pub use crate::m${i}::*;`),
      ...each(n, (i) => [
        `src/m${i}.rs`,
        `use crate::prelude::*;\npub fn f${i}() -> Option<String> {\n    f${(i + 1) % n}();\n    Some(String::new())\n}\n`,
      ]),
    }),
    commands: () => ["callers f1", "rename f1 g1 --dry-run", "unused"],
    change: () => ({ "src/m1.rs": "pub fn g1() {}\n" }),
  },
  prelude: {
    size: 100,
    files: (n) => ({
      "Cargo.toml": '[package]\nname = "app"\n[dependencies]\nbevy = "1"\n',
      "src/lib.rs": `${lines(n, (i) => `mod m${i};`)}mod prelude {\n${lines(n, (i) => `    pub use crate::m${i}::*;`)}}\n`,
      ...each(n, (i) => [
        `src/m${i}.rs`,
        `use bevy::prelude::*;\nuse crate::prelude::*;\npub fn f${i}(app: App) {\n    f${(i + 1) % n}(app);\n}\n`,
      ]),
    }),
    commands: () => ["callers f1"],
  },
  subpackages: {
    size: 100,
    files: (n) => ({
      "lib/__init__.py": lines(n, (i) => `from .p${i} import *`),
      ...each(n, (i) => [`lib/p${i}/__init__.py`, "from .own import *\n"]),
      ...each(n, (i) => [`lib/p${i}/own.py`, `def f${i}(): ...\n`]),
      ...each(n, (i) => [`u${i}.py`, `from lib import f${i}\nfrom lib import *\nprint(f${i}())\n`]),
    }),
    commands: () => ["callers f1", "rename f1 g1 --dry-run", "unused"],
    change: () => ({ "lib/p1/own.py": "def g1(): ...\n" }),
  },
  impls: {
    size: 100,
    files: (n) => ({
      "Cargo.toml": '[package]\nname = "app"\n',
      "src/lib.rs": `pub trait Run {\n    fn run(&self);\n}\n${lines(n, (i) => `mod m${i};`)}`,
      ...each(n, (i) => [
        `src/m${i}.rs`,
        `use crate::Run;\npub struct Args;\nimpl Args {\n    pub fn new() -> Self { Args }\n}\nimpl Run for Args {\n    fn run(&self) {}\n}\npub enum Error { Lost }\npub fn start(e: std::io::Error) { Args::new().run(); e.kind(); }\n`,
      ]),
    }),
    commands: () => ["callers src/m1.rs#Args.new", "impact src/m1.rs", "unused"],
    change: () => ({ "src/m1.rs": "pub struct Args;\npub fn start() { Args::new(); }\n" }),
  },
  package: {
    size: 100,
    files: (n) => ({
      "go.mod": "module example.com/app\n",
      ...each(n, (i) => [`model/m${i}.go`, `package model\nfunc F${i}() {}\n`]),
      ...each(n, (i) => [
        `api/u${i}.go`,
        `package api\nimport "example.com/app/model"\nfunc U${i}() { model.F${i}(); print(len("")) }\n`,
      ]),
    }),
    commands: () => ["callers F1", "impact F1", "impact model/m1.go", "deps model/m1.go", ...surveys],
    change: () => ({ "model/m1.go": "package model\nfunc G1() {}\n" }),
  },
  namesakes: {
    size: 150,
    files: (n) => ({
      "base.py": "class Base:\n    def run(self): ...\n",
      ...each(n, (i) => [
        `jobs/j${i}.py`,
        `from base import Base\nclass Job(Base):\n    def run(self): ...\ndef main(job: Base, other):\n    job.run()\n    other.run()\n`,
      ]),
    }),
    commands: () => [
      "callers run",
      "refs Job",
      "impact Base.run",
      "trace main run",
      "rename Base.run start --dry-run",
      "rename base.py core.py --dry-run",
      "context run",
      "unused",
    ],
    change: () => ({ "base.py": "class Base:\n    def run(self, now): ...\n" }),
  },
  long: {
    size: 600,
    files: (n) => longFile(n, ""),
    commands: (n) => [
      "callers base",
      "impact base",
      `trace f${n - 1} f0`,
      "rename base root --dry-run",
      "edit f1 --delete --dry-run",
      "context base",
      ...surveys,
    ],
    change: (n) => longFile(n, "needed: number"),
  },
  signals: {
    size: 80,
    files: (n) => ({
      "requirements.txt": "django\n",
      ...each(n, (i) => [
        `a${i}/models.py`,
        `from django.db import models\nclass M${i}(models.Model): ...\ndef keep(m: M${i}):\n    m.save()\n`,
      ]),
      ...each(n, (i) => [
        `a${i}/signals.py`,
        `from django.db.models.signals import post_save\nfrom django.dispatch import receiver\nfrom .models import M${i}\n@receiver(post_save, sender=M${i})\ndef saved${i}(sender): ...\n`,
      ]),
    }),
    commands: () => ["callers saved1"],
  },
  routes: {
    size: 400,
    files: (n) => ({
      "package.json": '{ "dependencies": { "express": "5" } }',
      "server.ts": `import express from "express";\nconst app = express();\n${lines(n, (i) => `function h${i}() {}\napp.get("/r${i}/items${i}/:id", h${i});`)}`,
      "client.ts": lines(n, (i) => `export const get${i} = (id) => fetch(\`\${process.env.API}/items${i}/\${id}\`);`),
    }),
    commands: () => ["routes", "callers h1", "trace get1 h1", "impact server.ts", "unused", "context"],
  },
};

/** Each command's CPU seconds and peak megabytes, and the megabytes of the index. */
function measure(shape: Shape, n: number): Map<string, number[]> {
  const scratch = mkdtempSync(join(tmpdir(), "sextant-growth-"));
  const [cwd, home] = [join(scratch, "project"), join(scratch, "home")];
  const env = { PATH: process.env.PATH, HOME: home, SEXTANT_HOME: home };
  const write = (files: Files): void => {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
  };
  const costs = new Map<string, number[]>();
  const run = (command: string): void => {
    const args = ["-qf", "%U %S %M", BINARY, ...command.split(" ")];
    const { status, stderr } = spawnSync("time", args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
    if (status !== (command === "check" ? 1 : 0)) throw new Error(`sextant ${command} gave ${status}: ${stderr}`);
    const [user, system, kilobytes] = String(stderr).trim().split("\n").at(-1)!.split(" ").map(Number);
    costs.set(command, [user! + system!, kilobytes! / 1000]);
  };
  try {
    write(shape.files(n));
    run("index");
    const stored = readdirSync(home, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".db"));
    costs.get("index")!.push(stored.reduce((sum, name) => sum + statSync(join(home, name)).size, 0) / 1e6);
    shape.commands(n).forEach(run);
    if (shape.change) {
      for (const step of ["init -q", "add .", "-c user.name=bench -c user.email=bench@example.com commit -qm start"])
        execFileSync("git", step.split(" "), { cwd, env });
      write(shape.change(n));
      ["update", "check", "impact"].forEach(run);
    }
    return costs;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) {
  const shape = SHAPES[name];
  if (!shape) throw new Error(`Unknown shape "${name}": choose from ${Object.keys(SHAPES).join(", ")}`);
  console.log(`${name}, ${shape.size} and ${shape.size * 10}`);
  const small = [...measure(shape, shape.size).values()];
  for (const [row, [command, costs]] of [...measure(shape, shape.size * 10)].entries()) {
    const cells = costs.map((cost, i) => {
      const growth = cost / small[row]![i]!;
      if (growth > MOST_GROWTH) process.exitCode = 1;
      return `${cost.toFixed(2)} ${["s", "MB", "MB stored"][i]} (${growth.toFixed(1)}x)`.padEnd(20);
    });
    console.log(`  ${command.padEnd(46)}${cells.join("").trimEnd()}`);
  }
}
