/** The same source under `deno run`. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project, REPOSITORY } from "./support/sextant.ts";

const DENO = [
  join(REPOSITORY, "node_modules", ".bin", "deno"),
  "run",
  "--allow-all",
  `--config=${join(REPOSITORY, "deno.json")}`,
  join(REPOSITORY, "src", "main.ts"),
];

function underDeno(files) {
  const app = project(files, DENO);
  app.env.DENO_NO_UPDATE_CHECK = "1";
  return app;
}

test("indexes in workers, with the binary's result", () => {
  const files = {
    "a.ts": "export class A {\n  run(): void {}\n}\n",
    "b.go": "package b\n\nfunc Run() {}\n",
    "C.java": "class C {\n  void run() {}\n}\n",
  };
  // Too much to parse on the main thread.
  for (let file = 0; file < 40; file++) {
    const body = "    total = total + 1  # one more for the count\n".repeat(600);
    files[`many/m${file}.py`] = `def count${file}(total):\n${body}`;
  }
  const app = underDeno(files);
  const { status, stdout, stderr } = app.run("index", "--workers", "2", "--json");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(stdout)).toMatchObject({ files: 43, errors: 0 });
  expect(app.exported()).toEqual(project(files).exported());
});

test("serves, and sees an edit", async () => {
  const app = underDeno({ "cart.py": "def checkout(cart):\n    return sum(cart)\n" });
  const server = await app.connect();
  try {
    const [hit] = await server.json("resolve_edit_target", { description: "checkout" });
    expect(hit).toMatchObject({ name: "checkout", file: "cart.py", start: 1, end: 2 });
    app.write("cart.py", "\n\ndef pay(cart):\n    return 0\n");
    expect((await server.call("read_symbol_body", { name: "pay" })).text).toStartWith("cart.py:3-4\ndef pay");
    expect((await server.call("list_outline", { file: "cart.py" })).text).toContain("3-4 function pay");
    expect((await server.call("find_text", { pattern: "ret.rn", regex: true })).text).toContain("return 0");
  } finally {
    await server.close();
  }
});

test("renames and edits", () => {
  const app = underDeno({ "a.py": "def pay():\n    return 1\n", "b.py": "from a import pay\npay()\n" });
  expect(app.run("rename", "pay", "remit")).toMatchObject({ status: 0, stderr: "" });
  expect(app.run("rename", "a.py", "till.py")).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(app.root, "b.py"), "utf8")).toBe("from till import remit\nremit()\n");
  expect(app.run("edit", "remit", "--delete")).toMatchObject({ status: 0, stdout: expect.stringContaining("b.py") });
  expect(readFileSync(join(app.root, "till.py"), "utf8")).not.toContain("remit");
});

test("the task runs on the project in the caller's folder", () => {
  const app = project({ "a.py": "def alpha(): pass\n" }, [DENO[0], "task", "--quiet", DENO[3], "sextant"]);
  app.env.DENO_NO_UPDATE_CHECK = "1";
  expect(app.run("outline", "a.py")).toMatchObject({ status: 0, stdout: expect.stringContaining("alpha") });
});
