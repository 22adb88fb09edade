import { afterAll, describe, expect, test } from "bun:test";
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

const numbered = (first, text) =>
  text
    .split("\n")
    .map((line, at) => `${first + at}\t${line}`)
    .join("\n");

test("a name gets its whole body, its callers and its tests, and no more", async () => {
  expect((await context({ task: "send_upload", budget: 4000 })).split("\n\n")).toEqual([
    `app/upload.py:3-5 send_upload\n${numbered(3, SEND)}`,
    "Tests that reach send_upload:\ntests/test_sync.py:3 def test_folder()",
    "Callers of send_upload:\napp/sync.py:3 def sync_folder(folder)",
  ]);
});

test("a description that fits one function gets that function alone, and its callers if it asks", async () => {
  const body = `app/upload.py:3-5 send_upload\n${numbered(3, SEND)}`;
  expect(await context({ task: "where is a failed upload retried" })).toBe(body);
  expect(await context({ task: "who calls send_upload" })).toContain("Callers of send_upload:\napp/sync.py:3");
});

test("a task gets each symbol that it names, and a report repeats nothing", async () => {
  for (const task of ["sync_folder and send_upload", "send_upload is slow when sync_folder has many empty files"]) {
    const answer = await context({ task });
    expect(answer).toContain(numbered(3, SEND));
    expect(answer).toContain("app/sync.py:3-4 sync_folder\n3\tdef sync_folder(folder):\n4\t    send_upload(folder)");
  }
  const report = await context({
    task: `sync_folder gives up\n${"send_upload should call backoff again. ".repeat(8)}`,
  });
  for (const name of ["send_upload", "sync_folder", "backoff"]) expect(report.split(`def ${name}(`)).toHaveLength(2);
});

describe("excerpts", () => {
  const filler = (count) => many(count, (i) => `        ledger.advance(${i})`);
  const settle = `import coupon_codes\n\nclass Till:\n    def settle(self, ledger):\n${filler(90)}
        if coupon.expired:\n            discount = round(discount)\n${filler(90)}
        log("${"x".repeat(300)} coupon discount expired ${"y".repeat(300)}")\n${filler(5)}\n`;
  const files = {
    "shop/till.py": settle,
    "shop/page.html": `${many(30, () => "<p>Nothing to see here</p>")}\n<b>Your coupon expired: no discount</b>\n`,
  };
  const task = "fix(shop): expired coupon still gives a discount";
  const { run } = project(files);

  test("show the lines that matter, numbered, under the symbol's whole span, with gaps marked", () => {
    const { stdout } = run("context", task);
    const block = stdout.split("\n\n").find((text) => text.startsWith("shop/till.py:4-192 Till.settle\n"));
    expect(block).toMatch(/^95\tif coupon.expired:\n96\t {4}discount = round\(discount\)$/m);
    expect(block).toMatch(/^…\n\d+\t/m);
    expect(block).toMatch(/^187\t….*coupon discount expired.*…$/m);
    expect(stdout).toMatch(/^shop\/page.html:\d+-31\n(.*\n)*31\t<b>Your coupon expired/m);
    expect(stdout).not.toContain("import coupon_codes");
    expect(stdout.length).toBeLessThan(2600);
  });

  test("are the same for CRLF, and exact in JSON", () => {
    const saved = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    expect(project(Object.fromEntries(saved)).run("context", task).stdout).toBe(run("context", task).stdout);
    const { bodies } = JSON.parse(run("context", task, "--json").stdout);
    expect(bodies.length).toBeGreaterThan(2);
    for (const { file, start, end, source, span } of bodies) {
      expect(source).toBe(
        files[file]
          .split("\n")
          .slice(start - 1, end)
          .join("\n"),
      );
      expect([start >= span[0], end <= span[1]]).toEqual([true, true]);
    }
  });
});

test("a cut body says which lines are missing, and a large class lists its members", async () => {
  const text = await context({ task: "tally", budget: 300 });
  expect(text).toStartWith("app/long.py:1-3001 tally\n");
  const last = Number(text.match(/(\d+)\t.*\n\[cut/)[1]);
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
  expect(await context({ task: "novel" })).toBe("app/fresh.py:1-2 novel\n1\tdef novel():\n2\t    return 1");
  fixture.write("app/fresh.py", "\n\ndef novel():\n    return 22\n");
  expect(await context({ task: "novel" })).toBe("app/fresh.py:3-4 novel\n3\tdef novel():\n4\t    return 22");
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

test("a task that quotes a doc gets the functions that have it, though a namesake has the same words", () => {
  const documented = (name, doc) => `def ${name}(a, b):\n    """${doc}"""\n    return a\n\n`;
  const p = project({
    "a.py":
      documented("pull", "Copy the remote files to the local folder.") +
      documented("push", "Copy the local files to the remote folder."),
    "b.py":
      documented("upload", "Copy the local files to the remote folder, as push_all does.") +
      documented("push_all", "Push."),
  });
  const shown = (task) =>
    p
      .run("context", task)
      .stdout.match(/(?<=^\S+:\d+-\d+ )\w+/gm)
      .sort();
  expect(shown("copy the remote files to the local folder")).toEqual(["pull"]);
  expect(shown("copy the local files to the remote folder")).toEqual(["push", "upload"]);
  expect(shown("local files to the remote folder, as push_all does")).toEqual(["upload"]);
});

test("a described overload comes with the code that implements it", () => {
  const source =
    "/** Whether one key starts with another key. */\nfunction begins(a: Key, b: Key): boolean;\nfunction begins(a: any, b: any) {\n  return a.startsWith(b);\n}\n";
  expect(project({ "a.ts": source }).run("context", "whether one key starts with another").stdout).toContain(
    "return a.startsWith(b)",
  );
});
