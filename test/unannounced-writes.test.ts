import { afterAll, beforeAll, expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { linkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { project } from "./support/sextant.ts";

// A folder's watch hears of neither write. The project is large enough to make a sweep worth sparing.
const padding = Object.fromEntries(Array.from({ length: 3000 }, (_, at) => [`pad/d${at % 30}/n${at}.txt`, ""]));
const disk = project({ ...padding, "linked.py": "def linked_1(): pass\n", "mapped.py": "def mapped_1(): pass\n" });
let server: Awaited<ReturnType<typeof disk.connect>>;

beforeAll(async () => {
  server = await disk.connect(".");
});
afterAll(() => server.close());

async function namesAfter(query, write) {
  const names = async () => (await server.json("find_by_keyword", { query })).map(({ name }) => name);
  for (let call = 0; call < 4; call++) {
    await sleep(100);
    expect(await names()).toContain(`${query}1`);
  }
  write();
  return names();
}

test("a server sees a write through a hard link that was made outside the project", async () => {
  const outside = join(disk.env.HOME, "other.py");
  const names = await namesAfter("linked_", () => {
    linkSync(join(disk.root, "linked.py"), outside);
    writeFileSync(outside, "def linked_2(): pass\n");
  });
  expect(names).toContain("linked_2");
});

test.skipIf(process.platform !== "linux")("a server sees a write through a memory mapping", async () => {
  const script = 'Bun.mmap("mapped.py").set(Buffer.from("def mapped_2"))';
  const names = await namesAfter("mapped_", () => execFileSync(process.execPath, ["-e", script], { cwd: disk.root }));
  expect(names).toContain("mapped_2");
});
