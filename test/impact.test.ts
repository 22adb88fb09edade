import { expect, test } from "bun:test";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./support/repository.ts";
import { project } from "./support/sextant.ts";

const PRICES = "def net(x):\n    return x\n\n\ndef gross(x):\n    return net(x) * 2\n\n\ndef other():\n    return 1\n";
const FILES = {
  "shop/__init__.py": "",
  "shop/prices.py": PRICES,
  "shop/cart.py":
    "from shop.prices import gross\n\n\nclass Cart:\n    def total(self):\n        return gross(1)\n\n    def __len__(self):\n        return 0\n",
  "shop/gift.py":
    "from shop.cart import Cart\n\n\nclass Gift(Cart):\n    def total(self):\n        return 0\n\n\ndef bill(thing):\n    return thing.total()\n",
  "tests/test_cart.py": "from shop.cart import Cart\n\n\ndef test_total():\n    assert Cart().total()\n",
  "tests/test_other.py": "from shop.prices import other\n\n\ndef test_other():\n    assert other()\n",
};

test("an edit gives its symbol, dependents by distance and tests", async () => {
  const p = repository(FILES);
  p.write("shop/prices.py", PRICES.replace("return x", "return -x"));
  const server = await p.connect();
  const { text } = await server.call("get_impact");
  const method = await server.call("get_impact", { target: "Cart.total" });
  const type = await server.call("get_impact", { target: "Cart" });
  await server.close();
  expect(text).toStartWith("Nothing is broken in ");
  expect(text).toContain(
    "\nUncommitted changes:\n  shop/prices.py net:1 (changed)\nDistance 1, calls:\n  shop/prices.py gross:6\nDistance 2, calls:\n  shop/cart.py Cart.total:6\n",
  );
  expect(method.text).toContain("Distance 1, overrides:\n  shop/gift.py Gift.total:5");
  expect(method.text).toContain("Possible dependents, not proven:\n  shop/gift.py bill:10 (same name)");
  expect(type.text).toContain("Distance 1, subclasses:\n  shop/gift.py Gift:4");
  expect(p.run("impact", "--tests").stdout).toBe("tests/test_cart.py\n");
  expect(p.runIn("tests", "impact", "--tests", "Cart.__len__").stdout).toBe("test_cart.py\n");
});

test("what still uses a renamed symbol or a removed file comes first", () => {
  const p = repository(FILES);
  p.write("shop/prices.py", PRICES.replace("gross", "taxed"));
  const { stdout } = p.run("impact");
  expect(stdout).toStartWith("2 lines broken.\nBroken, as gross is now taxed:\n");
  expect(stdout).toContain("shop/cart.py:6 return gross(1)");
  expect(stdout).toContain("gross (renamed to taxed)");
  p.remove("shop/prices.py");
  const { remaining, tests } = p.impact();
  expect(remaining).toContainEqual(expect.objectContaining({ of: "shop/prices.py", file: "shop/cart.py", line: 1 }));
  expect(tests.map(({ file }) => file).sort()).toEqual(["tests/test_cart.py", "tests/test_other.py"]);
});

test("a base counts from the fork, in a project below the git top too", () => {
  const p = repository(FILES);
  p.git("branch", "work");
  p.write("shop/later.py", "x = 1\n");
  p.commit();
  p.git("switch", "work");
  p.write("shop/prices.py", PRICES.replace("return 1", "return 2"));
  p.commit();
  expect(p.impact("--base", "main", "--project", "shop").changed).toEqual([
    { file: "prices.py", symbol: "other", line: 9, state: "changed" },
  ]);
});

test("line ends are no change, a secret file is only named, and no configured helper runs", () => {
  const p = repository({ ...FILES, ".env": "TOKEN=old\n", ".gitattributes": "* diff=x\n.env filter=x\n" });
  const helper = join(p.root, ".git/helper");
  p.write(".git/helper", '#!/bin/sh\ntouch "$0.ran"\n');
  chmodSync(helper, 0o755);
  for (const key of ["core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv", "filter.x.clean"]) {
    p.git("config", key, helper);
  }
  p.write("shop/prices.py", PRICES.replaceAll("\n", "\r\n"));
  p.write(".env", "TOKEN=new\n");
  p.remove("shop/gift.py");
  expect(p.impact().changed).toEqual([
    { file: ".env", state: "changed" },
    { file: "shop/gift.py", state: "removed" },
  ]);
  expect(existsSync(`${helper}.ran`)).toBe(false);
});

test("it says so outside git, and for a bad ref", () => {
  const outside = project(FILES).run("impact");
  expect([outside.status, outside.stderr]).toEqual([1, expect.stringContaining("not in a git repository")]);
  const p = repository(FILES);
  for (const ref of ["nope", "--all"]) {
    const { status, stderr } = p.run("impact", `--base=${ref}`);
    expect([status, stderr]).toEqual([1, expect.stringContaining(`"${ref}": that git ref names no commit`)]);
  }
  expect(p.run("impact", "net", "--base", "main").status).toBe(2);
});

test("tests are reached through the fixtures that they name", () => {
  const p = project({
    ...FILES,
    "tests/conftest.py":
      "import pytest\nfrom shop.prices import net\n\n\n@pytest.fixture\ndef price():\n    return net(1)\n\n\n@pytest.fixture\ndef order(price):\n    return [price]\n",
    "tests/test_order.py": "def test_order(order):\n    assert order\n",
  });
  expect(p.run("impact", "net", "--tests").stdout).toBe("tests/test_cart.py\ntests/test_order.py\n");
});

test("a Rust test is known by its attribute, outside a module of tests too", () => {
  const user = (attribute) => `use crate::net;\n\n${attribute}\nfn check() {\n    net();\n}\n`;
  const p = project({
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": "mod plain;\nmod timed;\nmod helper;\n\npub fn net() {}\n",
    "src/plain.rs": user("#[test]"),
    "src/timed.rs": user("#[ignore]\n#[tokio::test(start_paused = true)]"),
    "src/helper.rs": user("#[cfg(test)]"),
  });
  expect(p.run("impact", "net", "--tests").stdout).toBe("src/plain.rs\nsrc/timed.rs\n");
});

test.each([
  [
    "a.ts",
    "export function old() {}\n",
    "b.ts",
    'import {\n  x, // why\n\n  old,\n  y\n} from "./a";\nx([\n  old,\n]);\n',
    4,
    8,
  ],
  ["a.js", "export function old() {}\n", "b.js", 'const {\n  old,\n} = require("./a");\nx([\n  old,\n]);\n', 2, 5],
  ["a.py", "def old():\n    pass\n", "b.py", "from a import (\n    x,\n    old,\n)\nx(\n    old,\n)\n", 3, 6],
  ["a.py", "def old():\n    pass\n", "b.py", "from a import x, \\\n    old\nx(\n    old,\n)\n", 2, 4],
])("an import over several lines surely uses a renamed symbol of %s", (home, text, user, code, imported, passed) => {
  const p = repository({ [home]: text, [user]: code });
  p.write(home, text.replace("old", "fresh"));
  const possible = Object.fromEntries(p.impact().remaining.map(({ line, possible }) => [line, possible]));
  expect(possible).toEqual({ [imported]: false, [passed]: false });
});

test("line ends are no change in UTF-16 either", () => {
  const wide = (end) => Buffer.from(`\ufeffdef f():${end}    pass${end}`, "utf16le");
  const p = repository({ "a.py": wide("\n") });
  p.write("a.py", wide("\r\n"));
  expect(p.impact().changed).toEqual([]);
});
