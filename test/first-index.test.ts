/** A first index builds its sorted trees last. Cut short anywhere, it answers truly, and the next update ends it. */
import { expect, spyOn, test } from "bun:test";
import { readdirSync } from "node:fs";
import { dirname } from "node:path";
import { Workspace } from "../src/index/workspace.ts";
import { buildTrees, NAME_TREES, takeDownTrees } from "../src/store/bulk.ts";
import { Database } from "../src/store/database.ts";
import { Vfs } from "../src/store/vfs.ts";
import { project } from "./support/sextant.ts";

const SMALL = {
  "go.mod": "module example.com/m\n",
  "a/a.go": "package a\n\nfunc Alpha() { beta() }\n",
  "a/b.go": "package a\n\nfunc beta() { missing() }\n",
  "main.go": 'package main\n\nimport "example.com/m/a"\n\nfunc main() { a.Alpha() }\n',
};
const keys = JSON.stringify(Object.fromEntries(Array.from({ length: 1500 }, (_, n) => [`key${n}`, n])), null, 1);
const LARGE = { ...SMALL, ...Object.fromEntries(Array.from({ length: 8 }, (_, n) => [`z/${n}.json`, keys])) };

const schemaOf = (db) => db.all("SELECT name, sql FROM sqlite_schema ORDER BY name");
const rowsOf = (db) => ["published", "uses"].map((table) => db.all(`SELECT * FROM ${table} ORDER BY 1, 2`));

function indexed(files) {
  const disk = project(files);
  const { indexPath } = JSON.parse(disk.run("index", "--json").stdout);
  const look = (body) => {
    const db = Database.open(indexPath);
    try {
      return body(db);
    } finally {
      db.close();
    }
  };
  return { ...disk, look };
}

test.each([
  ["before linking", () => {}],
  ["after linking", (db) => buildTrees(db, NAME_TREES)],
])(
  "trees that a crash left down %s hold the same rows, and are built by an update with nothing else to do",
  (_, go) => {
    const { look, run } = indexed(SMALL);
    const [schema, rows] = [look(schemaOf), look(rowsOf)];
    expect(rows.map(({ length }) => length > 0)).toEqual([true, true]);
    look(takeDownTrees);
    look(go);
    expect(look(schemaOf)).not.toEqual(schema);
    expect(look(rowsOf)).toEqual(rows);
    run("update");
    expect([look(schemaOf), look(rowsOf)]).toEqual([schema, rows]);
  },
);

test("a sort that outgrows the cache goes through a file, and leaves none behind", () => {
  const { look } = indexed(SMALL);
  look((db) => {
    takeDownTrees(db);
    db.exec(`PRAGMA cache_size=10;
      WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 40000)
      INSERT INTO symbols SELECT (99 << 20) + n, n, -1, hex(zeroblob(60)) || (n * 7919 % 40000), '', 'key', 1, 1, '', '' FROM c`);
    const before = readdirSync(dirname(db.path));
    const opened = spyOn(Vfs.prototype, "openScratch");
    try {
      buildTrees(db, NAME_TREES);
      expect(opened).toHaveBeenCalled();
    } finally {
      opened.mockRestore();
    }
    expect(db.value("PRAGMA integrity_check")).toBe("ok");
    expect(readdirSync(dirname(db.path))).toEqual(before);
  });
});

test("an index of several transactions is filled without its trees, and ends as one of a single transaction does", async () => {
  const workspace = new Workspace(project(LARGE).root, { inProject: true });
  const seen = [];
  const { indexPath } = await workspace.update({ pruneOnly: true });
  const reader = Database.open(indexPath);
  try {
    await workspace.update({
      onProgress: () =>
        seen.push([
          reader.value("SELECT count(*) FROM sqlite_schema WHERE name = 'symbols_by_name'"),
          reader.value("SELECT count(*) > 0 FROM symbols WHERE name = 'KEY7'"),
        ]),
    });
    expect(seen).toContainEqual([0, 1]);
    const small = indexed(SMALL);
    expect(schemaOf(reader)).toEqual(small.look(schemaOf));
    expect(rowsOf(reader).map(({ length }) => length)).toEqual(small.look(rowsOf).map(({ length }) => length));
  } finally {
    reader.close();
    await workspace.close();
  }
});
