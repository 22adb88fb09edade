import { afterAll, expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { project } from "./support/sextant.ts";

const SEND = 'def send_upload(data):\n    """Retry a failed upload."""\n    return backoff(len(data))';
const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
const noise = (i) => createHash("sha256").update(String(i)).digest("base64");
const fixture = project({
  "app/wait.py": "def backoff(attempt):\n    return 2 ** attempt\n",
  "app/upload.py": `from app.wait import backoff\n\n${SEND}\n`,
  "app/sync.py": "from app.upload import send_upload\n\ndef sync_folder(folder):\n    send_upload(folder)\n",
  "app/long.py": `def tally():\n${many(3000, (i) => `    total += step(${i})`)}\n`,
  "app/shelf.py": `class Shelf:\n${many(40, (i) => `    def slot${i}(self):\n${many(9, (j) => `        mark(${j})`)}`)}\n`,
  "app/dense.py": `def keys():\n${many(200, (i) => `    add("${noise(i)}")`)}\n\ndef greet():\n${many(200, () => '    say("ሰላም ለዓለም እንኳን")')}\n`,
  "tests/test_sync.py": "from app.sync import sync_folder\n\ndef test_folder():\n    sync_folder([])\n",
});
const server = await fixture.connect();
afterAll(() => server.close());
const context = async (args) => (await server.call("get_context", args)).text;

test("a name gets its body, its neighbours' signatures and its tests, and no more", async () => {
  expect((await context({ task: "send_upload", budget: 4000 })).split("\n\n")).toEqual([
    `app/upload.py:3-5 send_upload\n${SEND}`,
    "Tests that reach send_upload:\ntests/test_sync.py:3 def test_folder()",
    "Callers of send_upload:\napp/sync.py:3 def sync_folder(folder)",
    "Callees of send_upload:\napp/wait.py:1 def backoff(attempt)",
  ]);
});

test("a question stops early, and a report repeats nothing", async () => {
  const answer = await context({ task: "where is a failed upload retried" });
  expect(answer).toContain(SEND);
  expect(answer).not.toContain("send_upload(folder)");
  const report = await context({
    task: `sync_folder gives up\n${"send_upload should call backoff again. ".repeat(8)}`,
  });
  for (const name of ["send_upload", "sync_folder", "backoff"]) expect(report.split(`def ${name}(`)).toHaveLength(2);
});

test("a cut body says which lines are missing, and a large class lists its members", async () => {
  const text = await context({ task: "tally", budget: 300 });
  const last = Number(text.match(/^app\/long\.py:1-(\d+) tally\n/)[1]);
  expect(text).toEndWith(`step(${last - 2})\n[cut: lines ${last + 1}-3001 are not shown]`);
  expect(await context({ task: "Shelf", budget: 300 })).toMatch(
    /\[cut: .*\n\nMembers of Shelf \(\d+ of 40\):\n.*slot0/,
  );
});

test("dense text costs more of the budget, and no budget passes the reply limit", async () => {
  // Real tokenizers spend a token on about 1.4 characters of base64, and up to one on each byte of Amharic.
  expect((await context({ task: "keys", budget: 500 })).length).toBeWithin(300, 850);
  expect(Buffer.byteLength((await context({ task: "greet", budget: 500 })).replace(/[ -~\n]/g, ""))).toBeWithin(
    200,
    500,
  );
  expect((await context({ task: "tally", budget: 1_000_000 })).length).toBeWithin(15_000, 24_000);
});

test("the source follows the disk", async () => {
  fixture.write("app/fresh.py", "def novel():\n    return 1\n");
  expect(await context({ task: "novel" })).toBe("app/fresh.py:1-2 novel\ndef novel():\n    return 1");
  fixture.write("app/fresh.py", "\n\ndef novel():\n    return 22\n");
  expect(await context({ task: "novel" })).toBe("app/fresh.py:3-4 novel\ndef novel():\n    return 22");
});

test("with no task, the map puts what others depend on first", () => {
  const user = (i) => [`lib/a${i}.py`, `from lib.zone import Zone\n\ndef use${i}():\n    Zone()\n`];
  const { run } = project({
    ...Object.fromEntries([1, 2, 3].map(user)),
    "lib/zone.py": "def spare():\n    pass\n\nclass Zone:\n    pass\n",
    "tests/test_zone.py": "def test_zone():\n    pass\n",
  });
  const { stdout } = run("context");
  expect(stdout).toContain("lib/ 4\ntests/ 1\n");
  expect(stdout).toContain("symbols:\nlib/zone.py: Zone, spare\n");
  expect(stdout).not.toContain("test_zone");
});

test("the command prints JSON, and explains a miss and a bad budget", () => {
  const { bodies } = JSON.parse(fixture.run("context", "send_upload", "--json").stdout);
  expect(bodies).toEqual([{ name: "send_upload", file: "app/upload.py", start: 3, end: 5, source: SEND }]);
  expect(fixture.run("context", "zzqqxx")).toMatchObject({ stdout: "", stderr: expect.stringContaining("No symbol") });
  expect(fixture.run("context", "--budget", "5")).toMatchObject({ status: 2, stderr: expect.stringContaining("100") });
});

test("--tools core offers six tools in 4,000 bytes, and advises only those", async () => {
  const { client, close } = await fixture.connect("--tools", "core");
  const { tools } = await client.listTools();
  const instructions = client.getInstructions();
  expect(tools).toHaveLength(6);
  expect(Buffer.byteLength(JSON.stringify(tools) + instructions)).toBeLessThanOrEqual(4000);
  const advised = instructions.match(/\w+_\w+/g);
  expect(advised[0]).toBe("get_context");
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(advised));
  await close();
});

test("reading a symbol costs its source, its path and at most 20 bytes", async () => {
  const { text, note } = await server.call("read_symbol_body", { name: "send_upload" });
  expect(text).toContain(SEND);
  expect(Buffer.byteLength(text + (note ?? ""))).toBeLessThanOrEqual(SEND.length + "app/upload.py".length + 20);
});

test("tests beside the code are listed as tests, and kept off the map", () => {
  const { run } = project({
    "src/lib.rs": "pub fn net() {}\n#[test]\nfn bare() { net(); }\nmod tests {\n    fn held() { super::net(); }\n}\n",
  });
  expect(run("context", "net").stdout).toEndWith("Tests that reach net:\nsrc/lib.rs:2 fn bare()\n 5 fn held()\n");
  expect(run("context").stdout).toEndWith("src/lib.rs: net\n");
});

test("the map names the methods of a type that another file declares", () => {
  const { stdout } = project({
    "shelf.go": "package a\n\ntype Shelf struct{}\n\nfunc (s Shelf) Size() {}\n",
    "sort.go": "package a\n\nfunc (s Shelf) Sort() {}\n",
  }).run("context");
  expect(stdout).toContain("shelf.go: Shelf\n");
  expect(stdout).toContain("sort.go: Shelf.Sort\n");
});
