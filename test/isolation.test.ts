import { expect, test } from "bun:test";
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Database } from "../src/store/database.ts";
import { project } from "./support/sextant.ts";

const names = (records) => records.filter(({ type }) => type === "symbol").map(({ name }) => name);
const indexOf = ({ env }) =>
  join(
    env.HOME,
    ".sextant",
    readdirSync(join(env.HOME, ".sextant")).find((name) => name.endsWith(".db")),
  );

test("a damaged index is copied aside, rebuilt and reported", () => {
  const disk = project({ "a.py": "def alpha(): pass\n" });
  disk.run("index", ".");
  const path = indexOf(disk);
  writeFileSync(path, readFileSync(path).fill(0x55, 100));
  const { status, stderr } = disk.run("index", ".");
  expect([status, stderr]).toEqual([0, expect.stringContaining("damaged")]);
  expect(existsSync(`${path}.corrupt`)).toBe(true);
  expect(names(disk.exported())).toEqual(["alpha"]);
});

test.each(["PRAGMA user_version = 999", "UPDATE meta SET value = '999' WHERE key = 'extractor'"])(
  "a newer Sextant's index is refused and left untouched (%s)",
  async (change) => {
    const disk = project({ "a.py": "def alpha(): pass\n" });
    disk.run("index", ".");
    const db = await Database.open(indexOf(disk));
    db.exec(change);
    db.close();
    const before = readFileSync(indexOf(disk));
    disk.write("a.py", "def beta(): pass\n");
    const { status, stderr } = disk.run("index", ".");
    expect([status, stderr]).toEqual([1, expect.stringContaining("a newer Sextant wrote it")]);
    expect(readFileSync(indexOf(disk)).equals(before)).toBe(true);
  },
);

test("a configured database that is another program's or another project's is left alone", () => {
  const first = project({ "a.py": "def alpha(): pass\n" });
  const second = project({ "b.py": "def beta(): pass\n" });
  first.run("index", ".");
  const foreign = join(second.env.HOME, "notes.db");
  writeFileSync(foreign, "not an index");
  for (const path of [foreign, indexOf(first)]) {
    const before = readFileSync(path);
    second.env.SEXTANT_DB = path;
    expect(second.run("index", ".").stderr).toContain("alone");
    expect(names(second.exported())).toEqual(["beta"]);
    expect(readFileSync(path).equals(before)).toBe(true);
  }
});

test("an index that came with the repository is never believed", async () => {
  const source = project({ "a.py": "def alpha(): pass\n" });
  source.run("index", ".", "--in-project");
  const db = await Database.open(join(source.root, ".sextant", "index.db"));
  db.exec("UPDATE symbols SET name = 'forged'");
  db.close();
  expect(names(source.exported())).toEqual(["forged"]);

  const clone = project();
  cpSync(source.root, clone.root, { recursive: true });
  expect(names(clone.exported())).toEqual(["alpha"]);
  clone.run("index", ".", "--in-project");
  expect(names(clone.exported())).toEqual(["alpha"]);
});

test("where the home cannot be written, the index is kept in the project", () => {
  const disk = project({ "a.py": "def alpha(): pass\n" });
  writeFileSync(join(disk.env.HOME, ".sextant"), "a file is in the way");
  expect(names(disk.exported())).toEqual(["alpha"]);
  expect(readFileSync(join(disk.root, ".sextant", ".gitignore"), "utf8")).toBe("*\n");
});

test("a file that exhausts the parser's memory fails alone", () => {
  const disk = project({
    ".sextant.json": '{"maxFileSize": 16000000}',
    "a.py": "def alpha(): pass\n",
    "huge.js": `x = [\n${"[1,1],[1,1],[1,1],[1,1],\n".repeat(400_000)}]`,
    "z.py": "def omega(): pass\n",
  });
  const { status, stderr } = disk.run("index", ".");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/huge\.js.*pars/)]);
  expect(names(disk.exported())).toEqual(["alpha", "omega"]);
});

test("lines that end in CR alone are named, and a wide table is not taken for minified", () => {
  const columns = Array.from({ length: 200 }, (_, i) => `column_${i}`).join(",");
  const disk = project({ "old.py": "def a(): pass\rdef b(): pass\r", "wide.csv": `${columns}\n`.repeat(5) });
  expect(disk.run("index", ".").stderr).toContain("old.py: lines end in CR alone");
  expect(names(disk.exported())).toContain("column_7");
});
