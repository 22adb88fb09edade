/** What a file records, and so what is stored and linked again, does not grow with the project. bench/growth.ts has times. */
import { expect, test } from "bun:test";
import { ANY_NAME } from "../src/facts/keys.ts";
import { changedNames } from "../src/facts/shapes.ts";
import { unpackCode } from "../src/facts/unpack.ts";
import { extractAll, linked } from "./support/memory.ts";

const each = (n, file) => Object.fromEntries(Array.from({ length: n }, (_, i) => file(i)));

const lines = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
const crate = (n, module, more = "") => ({
  "Cargo.toml": '[package]\nname = "app"\n',
  "src/lib.rs": `${lines(n, (i) => `mod m${i};`)}\nmod user;\n${more}`,
  ...each(n, (i) => [`src/m${i}.rs`, module(i)]),
});

const SHAPES = {
  "an importer of a barrel": (n) => ({
    ...each(n, (i) => [`m${i}/index.ts`, 'export * from "./own";']),
    ...each(n, (i) => [`m${i}/own.ts`, `export function f${i}() {}`]),
    "index.ts": lines(n, (i) => `export * from "./m${i}";`),
    "main.ts": `import { f${n - 1} } from "./index";\nf${n - 1}();`,
  }),
  "an importer of a Python package of packages": (n) => ({
    ...each(n, (i) => [`lib/p${i}/__init__.py`, "from .own import *"]),
    ...each(n, (i) => [`lib/p${i}/own.py`, `def f${i}(): pass`]),
    "lib/__init__.py": lines(n, (i) => `from .p${i} import *`),
    "main.py": "from lib import *\nprint(f1(), f2())\n",
  }),
  "a user of a Rust prelude": (n) => ({
    ...crate(n, (i) => `use std::io::prelude::*;\nuse crate::prelude::*;\npub fn f${i}() {}`, "mod prelude;"),
    "src/prelude.rs": lines(n, (i) => `pub use crate::m${i}::*;`),
    "src/user.rs": "use crate::prelude::*;\nfn go() { drop(f1()); f2(); }",
  }),
  "a user of an inline Rust prelude": (n) => ({
    ...crate(
      n,
      (i) => `use std::io::prelude::*;\nuse crate::prelude::*;\npub fn f${i}() {}`,
      `mod prelude {\n${lines(n, (i) => `pub use crate::m${i}::*;`)}\n}`,
    ),
    "src/user.rs": "use crate::prelude::*;\nfn go() { drop(f1()); f2(); }",
  }),
  "a caller of a Rust method with namesakes": (n) => ({
    ...crate(n, () => "pub struct Args;\nmod make;"),
    ...each(n, (i) => [`src/m${i}/make.rs`, "use super::*;\nimpl Args { pub fn new() {} }"]),
    "src/user.rs": "fn go() { crate::m1::Args::new(); String::new(); }",
  }),
  "a caller of a library's Rust type with namesakes": (n) => ({
    ...crate(n, (i) => `pub enum Error { Lost }\npub fn f${i}() {}`),
    "src/user.rs": "fn go(e: std::io::Error) { e.kind(); crate::m1::f1(); crate::m2::f2(); }",
  }),
  "an importer of a Go package": (n) => ({
    "go.mod": "module app\n",
    ...each(n, (i) => [`p/f${i}.go`, `package p\nfunc F${i}() {}\n`]),
    "main.go": 'package main\nimport "app/p"\nfunc main() { p.F1(); p.F2() }\n',
  }),
  "a caller of a Go method with namesakes": (n) => ({
    "go.mod": "module app\n",
    ...each(n, (i) => [`p${i}/p.go`, `package p${i}\ntype Server struct{}\nfunc (s *Server) Run() {}\n`]),
    "p1/main.go": "package p1\nfunc start(s *Server) { s.Run() }\n",
  }),
  "a file that saves a Django model": (n) => ({
    ...each(n, (i) => [`m${i}.py`, `from django.db import models\nclass M${i}(models.Model): pass\n`]),
    ...each(n, (i) => [
      `s${i}.py`,
      `from django.db.models.signals import post_save\nfrom m${i} import M${i}\ndef saved(): pass\npost_save.connect(saved, sender=M${i})\n`,
    ]),
    "main.py": "from m1 import M1\nM1().save()\n",
  }),
};

test.each(Object.keys(SHAPES))("%s records as many lookups in a larger project", async (name) => {
  async function counts(n) {
    const files = SHAPES[name](n);
    const { edges, lookups } = linked(await extractAll(files)).links(Object.keys(files).at(-1));
    return { edges: edges.filter(({ file }) => file > 0).length, lookups: lookups.length };
  }
  const small = await counts(10);
  expect(small.edges).toBeGreaterThan(1);
  expect(await counts(40)).toEqual(small);
});

test("a method that is added to a Ruby module changes no other name", async () => {
  const [before, after] = await Promise.all(
    ["", "  def two; end\n"].map(async (more) => {
      const { source } = linked(
        await extractAll({ "helper.rb": `module Helper\n  include Base\n  def one; end\n${more}end\n` }),
      );
      const { id } = source.files.get("helper.rb");
      return unpackCode(source.code(id), id, false);
    }),
  );
  expect(changedNames(before, after)).toEqual(["two", ANY_NAME]);
});
