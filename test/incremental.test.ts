/** An updated index, and an overlay on an index, equal a fresh index. support/families.ts has the projects. */
import { expect, test } from "bun:test";
import { join } from "node:path";
import fc from "fast-check";
import { Workspace } from "../src/index/workspace.ts";
import { detectLanguage } from "../src/languages/detect.ts";
import { languages } from "../src/languages/registry.ts";
import { records } from "../src/query/graph/export.ts";
import { allFiles } from "../src/store/catalog.ts";
import { importsOf } from "../src/store/edges.ts";
import { edgesOf } from "../src/store/links.ts";
import { storedFacts } from "../src/store/stored-facts.ts";
import { FAMILIES } from "./support/families.ts";
import { extractAll, linked } from "./support/memory.ts";
import { changesBetween, history } from "./support/projects.ts";
import { project } from "./support/sextant.ts";

/** More runs go on from the same seed, so they search further. */
const RUNS = Number(process.env.SEXTANT_TEST_RUNS ?? 4);
const EDITS = 10;

/** In this process, since a property needs hundreds of indexes. */
function indexOf(disk, name) {
  const workspace = new Workspace(disk.root);
  async function query(body) {
    process.env.SEXTANT_HOME = join(disk.env.HOME, name);
    try {
      return await workspace.query(new Set(), body);
    } finally {
      delete process.env.SEXTANT_HOME;
    }
  }
  return { query, close: () => workspace.close() };
}

/** Each file's links as text, free of ids. Unlike an export, this has unresolved imports and calls known by name. */
function linksByPath(files, linksOf) {
  const paths = new Map(files.map(({ id, path }) => [id, path]));
  const entries = files.flatMap((source) => {
    const { imports, edges } = linksOf(source);
    const rows = [
      ...imports.map((row) => `${row.line} ${row.module} ${row.state} ${row.package ?? paths.get(row.target) ?? ""}`),
      ...edges.map(({ line, owner, role, file, key, inferred }) => {
        return `${line} ${owner} ${role} ${file === 0 ? "by name" : paths.get(file)} ${key} ${inferred}`;
      }),
    ];
    return source.skip ? [] : [[source.path, rows.sort()]];
  });
  return Object.fromEntries(entries);
}

function contents(db) {
  const links = linksByPath(allFiles(db), ({ id }) => ({ imports: importsOf(db, id), edges: edgesOf(db, id) }));
  return { records: [...records(db)], links };
}

/** The links that the index would have after `changes`. */
async function overlaid(index, root, changes) {
  const extracted = await extractAll(changes);
  return index.query((db) => {
    const files = new Map(allFiles(db).map((file) => [file.path, file]));
    const { source, links } = linked(extracted, storedFacts(db, root, files));
    const kept = [...source.files.values()];
    return linksByPath(kept, ({ path }) => links(path));
  });
}

/** An overlay is told which files count, so it cannot stand for a change in what is ignored, or to an ignored file. */
function canOverlay(...sides) {
  const changed = Object.keys(changesBetween(sides[0].files, sides[1].files));
  const isIgnored = (path) => sides.some(({ files, links }) => path in files && !(path in links));
  return !changed.some((path) => path === ".gitignore" || isIgnored(path));
}

/**
 * Takes a project through `states`. At each, the updated index must equal a fresh one. So must the overlay of the edit
 * before it is written, and the overlay that leads from there back to the first state. Gives each state's contents.
 */
async function checkHistory(states) {
  const disk = project(states[0]);
  const live = indexOf(disk, "live");
  const seen = [{ files: states[0], ...(await live.query(contents)) }];
  try {
    for (const files of states.slice(1)) {
      const [first, last] = [seen[0], seen.at(-1)];
      const changes = changesBetween(last.files, files);
      const foreseen = await overlaid(live, disk.root, changes);
      for (const [path, text] of Object.entries(changes)) {
        if (text === undefined) disk.remove(path);
        else disk.write(path, text);
      }
      const fresh = indexOf(disk, `fresh-${seen.length}`);
      const expected = await fresh.query(contents).finally(fresh.close);
      const now = { files, ...expected };
      const edit = `edit ${seen.length}, of ${Object.keys(changes)}`;
      expect(await live.query(contents), `the index after ${edit}`).toEqual(expected);
      if (canOverlay(last, now)) expect(foreseen, `the overlay of ${edit}`).toEqual(now.links);
      if (canOverlay(now, first)) {
        const undone = await overlaid(live, disk.root, changesBetween(files, first.files));
        expect(undone, `the overlay that undoes all up to ${edit}`).toEqual(first.links);
      }
      seen.push(now);
    }
  } finally {
    await live.close();
  }
  return seen;
}

/** Whether an edit moved a proven edge of a file that it did not touch. Only such an edit tests the linker. */
function reachesOtherFiles(before, after) {
  const isUntouched = (path) => before.files[path] === after.files[path] && path in before.links && path in after.links;
  const edges = ({ records }) =>
    records.filter(
      ({ from, handler }) => (from ?? handler)?.includes("#") && isUntouched((from ?? handler).split("#")[0]),
    );
  return !Bun.deepEquals(edges(before), edges(after));
}

test.each(Object.keys(FAMILIES))(
  "after any edits, an updated or overlaid %s index equals a fresh one",
  async (name) => {
    let reaching = 0;
    const property = fc.asyncProperty(history(FAMILIES[name], EDITS), async (states) => {
      const seen = await checkHistory(states);
      reaching += seen.slice(1).filter((after, i) => reachesOtherFiles(seen[i], after)).length;
    });
    await fc.assert(property, { seed: 20261225, numRuns: RUNS, unbiased: true, endOnFailure: true });
    expect(reaching, "Too few edits changed another file's edges: give the family fewer names").toBeGreaterThanOrEqual(
      RUNS,
    );
  },
);

test("every language with calls has a family", () => {
  const covered = Object.values(FAMILIES).flatMap(({ paths }) => paths.map((path) => detectLanguage(path, {}, "")));
  // Some dialects are known by their text alone.
  for (const { manifests = {} } of Object.values(FAMILIES))
    covered.push(...Object.entries(manifests).map(([path, text]) => detectLanguage(path, {}, text)));
  const missing = languages.filter((one) => one.linking && one.linking.calls !== false && !covered.includes(one));
  expect(
    missing.map(({ name }) => name),
    "Add an entry to test/support/families.ts",
  ).toEqual([]);
});

/** Each step is the files to change, and all that `path` then imports or uses. */
async function checkSteps(path, steps) {
  const states = [];
  for (const [changes] of steps) {
    const entries = Object.entries({ ...states.at(-1), ...changes });
    states.push(Object.fromEntries(entries.filter(([, text]) => text !== undefined)));
  }
  const targets = ({ records }) => records.flatMap(({ from, to }) => (from?.split("#")[0] === path ? to : []));
  expect((await checkHistory(states)).map(targets)).toEqual(steps.map(([, expected]) => expected));
}

const fixture = (name, options = "") => `import pytest\n@pytest.fixture${options}\ndef ${name}(): pass\n`;
const TEST = { "a/test_a.py": "def test_a(db): pass\n" };

test("a test follows a conftest that comes and goes", () =>
  checkSteps("a/test_a.py", [
    [TEST, []],
    [{ "conftest.py": fixture("db") }, ["conftest.py#db"]],
    [{ "a/conftest.py": fixture("db") }, ["a/conftest.py#db"]],
    [{ "a/conftest.py": undefined }, ["conftest.py#db"]],
    [{ "conftest.py": undefined }, []],
  ]));

test("a test follows a fixture that is renamed", () =>
  checkSteps("a/test_a.py", [
    [{ ...TEST, "conftest.py": fixture("db") }, ["conftest.py#db"]],
    [{ "conftest.py": fixture("store") }, []],
    [{ "conftest.py": fixture("store", '(name="db")') }, ["conftest.py#store"]],
    [{ "conftest.py": fixture("store", '(name="other")') }, []],
  ]));

test("a test uses a fixture for as long as it has autouse", () =>
  checkSteps("a/test_a.py", [
    [{ ...TEST, "conftest.py": fixture("clean") }, []],
    [{ "conftest.py": fixture("clean", "(autouse=True)") }, ["conftest.py#clean"]],
    [{ "conftest.py": fixture("clean", "(autouse=False)") }, []],
  ]));

test("an import follows a module that moves to another file", () => {
  const module = (name, body = "") => `defmodule ${name} do\n${body}\nend\n`;
  return checkSteps("a.ex", [
    [{ "a.ex": module("A", "import B"), "b.ex": module("B"), "c.ex": module("C") }, ["b.ex", "b.ex#B"]],
    [{ "b.ex": module("Other"), "c.ex": module("B") }, ["c.ex", "c.ex#B"]],
  ]);
});

test("an import follows a submodule that comes to a package in a barrel", () => {
  const names = [..."abcdefghij"];
  const start = {
    ...Object.fromEntries(names.map((name) => [`lib/${name}/__init__.py`, ""])),
    "lib/__init__.py": names.map((name) => `from .${name} import *`).join("\n"),
    "main.py": "import lib\nlib.till.cash.pay()",
  };
  return checkSteps("main.py", [
    [start, ["lib/__init__.py"]],
    [{ "lib/c/till/cash.py": "def pay(): pass" }, ["lib/__init__.py", "lib/c/till/cash.py#pay"]],
    [{ "lib/c/till/cash.py": undefined }, ["lib/__init__.py"]],
  ]);
});

test("a call follows an impl that turns to another of many namesakes", () => {
  const names = [..."abcdefghij"];
  const impl = (name) => `use crate::${name}::Args;\nimpl Args { pub fn new() {} }`;
  const start = {
    ...Object.fromEntries(names.map((name) => [`src/${name}.rs`, "pub struct Args;"])),
    ...Object.fromEntries(names.map((name) => [`src/${name}_new.rs`, impl("b")])),
    "src/lib.rs": names.map((name) => `mod ${name}; mod ${name}_new;`).join("\n"),
    "src/user.rs": "fn go() { crate::a::Args::new(); }",
  };
  return checkSteps("src/user.rs", [
    [start, ["src/a.rs#Args"]],
    [{ "src/c_new.rs": impl("a") }, ["src/a.rs#Args", "src/c_new.rs#Args.new"]],
    [{ "src/c_new.rs": impl("c") }, ["src/a.rs#Args"]],
  ]);
});

test("an import follows the files of a Go package", () => {
  const files = (names) => [...names].map((name) => `p/${name}.go`);
  const start = {
    "go.mod": "module app\n",
    ...Object.fromEntries(files("abc").map((path) => [path, "package p\n"])),
    "main.go": 'package main\nimport _ "app/p"\n',
  };
  return checkSteps("main.go", [
    [start, files("abc")],
    [{ "p/d.go": "package p\n" }, files("abcd")],
    [{ "p/a.go": undefined }, files("bcd")],
    [{ "p/b.go": "package main\n" }, files("cd")],
  ]);
});

test("an import follows a name through a barrel of many files", () => {
  const names = [..."abcdefghij"];
  const start = {
    ...Object.fromEntries(names.map((name) => [`${name}.ts`, `export function ${name}() {}`])),
    "index.ts": [...names, "late"].map((name) => `export * from "./${name}";`).join("\n"),
    "first.ts": 'import { a } from "./index";\na();',
    "main.ts": 'import * as all from "./index";\nall.pay();',
  };
  const pay = "export function pay() {}";
  const to = (...targets) => ["index.ts", ...targets];
  return checkSteps("main.ts", [
    [start, to()],
    [{ "late.ts": pay }, to("late.ts#pay")],
    [{ "e.ts": pay }, to("e.ts#pay")],
    [{ "deep.ts": pay }, to("e.ts#pay")],
    [{ "c.ts": 'export * from "./deep";\nexport * from "./index";' }, to("deep.ts#pay")],
    [{ "deep.ts": undefined }, to("e.ts#pay")],
    [{ "b.ts": 'export { a as pay } from "./a";' }, to("a.ts#a")],
  ]);
});

test("a save follows a receiver whose sender is imported under another name", () => {
  const model = (name) => `class ${name}(models.Model): pass\n`;
  const start = {
    "models.py": `from django.db import models\n${model("Book")}${model("Shelf")}`,
    "a.py": "from models import Shelf\nShelf().save()\n",
    "main.py": "import models\ndef keep(book):\n    models.Book().save()\n",
    "hooks.py":
      "from django.db.models.signals import post_save\nfrom names import Sender\ndef saved(): pass\npost_save.connect(saved, sender=Sender)\n",
  };
  const sender = (name) => ({ "names.py": `from models import ${name} as Sender\n` });
  const to = (...targets) => ["models.py", ...targets, "models.py#Book"];
  return checkSteps("main.py", [
    [{ ...start, ...sender("Shelf") }, to()],
    [sender("Book"), to("hooks.py#saved")],
    [sender("Shelf"), to()],
  ]);
});

test("a new or changed pyproject.toml moves the imports of unchanged files", () => {
  const config = (folder) => ({ "pyproject.toml": `[tool.pytest.ini_options]\npythonpath = ["${folder}"]\n` });
  return checkSteps("main.py", [
    [{ "one/core.py": "x = 1\n", "two/core.py": "x = 2\n", "main.py": "import core\n" }, ["pkg:core"]],
    [config("one"), ["one/core.py"]],
    [config("two"), ["two/core.py"]],
  ]);
});

test("a new or changed tsconfig.json moves the imports of unchanged files", () => {
  const config = (folder) => ({ "tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./${folder}/*"]}}}` });
  return checkSteps("main.ts", [
    [{ "main.ts": 'import "@/a";\n', "one/a.ts": "export {};\n", "two/a.ts": "export {};\n" }, []],
    [config("one"), ["one/a.ts"]],
    [config("two"), ["two/a.ts"]],
  ]);
});

test("an unrelated function of the same name changes no edge", () => {
  const { exported, write } = project({
    "a.ts": 'import { pay } from "./b";\nfunction run(thing) { pay(); thing.refund(); }',
    "b.ts": "export function pay() {}",
    "a.py": "from b import pay\ndef run(thing):\n    pay()\n    thing.refund()\n",
    "b.py": "def pay(): pass\n",
  });
  const edges = () => exported().filter(({ to }) => to);
  const before = edges();
  expect(before.filter(({ type }) => type === "call").map(({ to }) => to)).toEqual(["b.py#pay", "b.ts#pay"]);
  write("c.ts", "export function pay() {}\nexport class Till { refund() {} }");
  write("c.py", "def pay(): pass\nclass Till:\n    def refund(self): pass\n");
  expect(edges()).toEqual(before);
});
