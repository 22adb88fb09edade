/** What a file records, and so what is stored and linked again, does not grow with the project. bench/growth.ts has times. */
import { expect, test } from "bun:test";
import { ANY_NAME } from "../src/facts/keys.ts";
import { changedNames } from "../src/facts/shapes.ts";
import { unpackCode } from "../src/facts/unpack.ts";
import { extractAll, linked } from "./support/memory.ts";

const each = (n, file) => Object.fromEntries(Array.from({ length: n }, (_, i) => file(i)));

const SHAPES = {
  "an importer of a barrel": (n) => ({
    ...each(n, (i) => [`m${i}/index.ts`, 'export * from "./own";']),
    ...each(n, (i) => [`m${i}/own.ts`, `export function f${i}() {}`]),
    "index.ts": Array.from({ length: n }, (_, i) => `export * from "./m${i}";`).join("\n"),
    "main.ts": `import { f${n - 1} } from "./index";\nf${n - 1}();`,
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
    return { edges: edges.length, lookups: lookups.length };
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
