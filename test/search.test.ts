import { afterAll, describe, expect, spyOn, test } from "bun:test";
import { Lines } from "../src/base/lines.ts";
import { chunksOf, documentsOf, GENERATED_MARK } from "../src/index/terms/chunks.ts";
import { termsOf } from "../src/index/terms/terms.ts";
import { wordMatcher } from "../src/query/search/text.ts";
import { project } from "./support/sextant.ts";

const FILES = {
  "shop/cart.py": `import decimal

MAX_BASKET_WEIGHT = 30


class Cart:
    coupon_code = None

    def total(self):
        """Adds up the prices of the entries."""
        return sum(self.prices)  # TODO rounding

    def add_entry(self, price):
        self.prices.append(price)  # TODO limits
        return price  # TODO log


def 计算运费(重量):
    # 根据重量计算快递费用
    return 重量 * 2


def résumé():
    return "Проверка заказа"
`,
  "web/session.ts": `// Throws away logins that have been idle for an hour.
export function sweep(): void {}

export function parseHTTPDate(text: string): number {
  return Date.parse(text);
}
export function parse(): void {}
export function parser(): void {}
export function reparsed(): void {}
export function tryParse(): void {}
`,
  "web/client.ts": `import { parseHTTPDate } from "./session.ts";
export function expiry(a: string, b: string) {
  return parseHTTPDate(a) + parseHTTPDate(b) + parseHTTPDate(a + b);
}
`,
  "tests/test_cart.py": `def test_total():
    """Adds up the prices of the entries."""
    assert total(prices) == sum(prices)
`,
  "NOTES.txt": "Deploys go through the canary cluster.\r\nTODO (soon) [a+b]\r\n",
  "big.log": `${"filler line\n".repeat(50_000)}needle in a large file\n`,
  "bundle.js": `${"var a=function(b){return b+1};".repeat(2000)}needle();${"var c=1;".repeat(500)}`,
  ".env": "TOKEN=needle\n",
  "key.txt": `-----BEGIN ${"PRIVATE"} KEY-----\n${"needleAB".repeat(8)}\n-----END ${"PRIVATE"} KEY-----\n`,
  "large.bin": `\0needle${"x".repeat(600_000)}`,
};

const shop = project(FILES);
const server = await shop.connect();
afterAll(() => server.close());

const names = (entries) => entries.map(({ name }) => name);
const resolve = async (description, rest = {}) =>
  names(await server.json("resolve_edit_target", { description, ...rest }));
const search = async (query, rest = {}) => (await server.json("search_code", { query, ...rest })).results;
const byName = async (query, rest = {}) => names(await server.json("find_by_keyword", { query, ...rest }));

describe("documents", () => {
  test("spellings of one identifier give the same terms", () => {
    expect(termsOf("parseHTTPDate")).toBe(termsOf("parse_http_date"));
    expect(termsOf("adding")).toBe(termsOf("add"));
    expect(termsOf("userIDs")).toBe(termsOf("user_ids"));
  });

  test("long text is split, and no line is lost", () => {
    const chunks = chunksOf(new Lines("word\n".repeat(170)), []);
    expect(chunks.map(({ start, end }) => `${start}-${end}`)).toEqual(["1-80", "81-160", "161-170"]);
  });

  test("symbols whose lines look like comments are not each read back to the first", () => {
    const count = 1000;
    const lines = new Lines(`:root {\n${"  --colour: red;\n".repeat(count)}}\n`);
    const slices = spyOn(lines, "slice");
    const members = Array.from({ length: count }, (_, at) => ({
      kind: "variable",
      start: at + 2,
      end: at + 2,
      parent: 0,
    }));
    chunksOf(lines, [{ kind: "rule", start: 1, end: count + 2, parent: -1 }, ...members]);
    expect(slices.mock.calls.length).toBeLessThan(count);
  });
});

describe("ranking", () => {
  test.each([
    ["summing a price", "Cart.total"],
    ["throw away idle logins", "sweep"],
    ["parseHTTPDate", "parseHTTPDate"],
    ["parse_http_date", "parseHTTPDate"],
    ["Cart::add_entry", "Cart.add_entry"],
    ["max basket weight", "MAX_BASKET_WEIGHT"],
    ["coupon code", "Cart.coupon_code"],
    ["快递", "计算运费"],
    ["快", "计算运费"],
    ["проверка", "résumé"],
    ["resume", "résumé"],
    ['Crash when appending\nFile "shop/cart.py", line 14, in add_entry\nAttributeError: prices', "Cart.add_entry"],
  ])("%j resolves to %s", async (description, expected) => {
    expect((await resolve(description))[0]).toBe(expected);
  });

  test("a test comes first only when asked for", async () => {
    expect((await resolve("sum the total of prices"))[0]).toBe("Cart.total");
    expect((await resolve("test the sum total of prices"))[0]).toBe("test_total");
  });

  test("search_code covers plain text and previews the best line", async () => {
    const hit = { filePath: "NOTES.txt", lineStart: 1, lineEnd: 2, symbol: null, confidence: "EXTRACTED" };
    expect(await server.json("search_code", { query: "canary" })).toEqual({
      query: "canary",
      results: [{ ...hit, preview: "Deploys go through the canary cluster.", confidence_score: 1 }],
      meta: { embedder: "none" },
    });
    expect((await search("rounding"))[0].preview).toBe("return sum(self.prices)  # TODO rounding");
  });

  test("filters and pages", async () => {
    expect(await resolve("prices", { path: "tests" })).toEqual(["test_total"]);
    expect(await resolve("prices", { language: "typescript" })).toEqual([]);
    expect(await resolve("cart coupon", { kind: "field" })).toEqual(["Cart.coupon_code"]);
    expect(await search("parse", { offset: 1, limit: 2 })).toEqual((await search("parse")).slice(1, 3));
  });

  test("an edit shows in the next answer", async () => {
    shop.write("extra.py", "def marmalade(): pass\n");
    expect(await resolve("marmalade")).toEqual(["marmalade"]);
    shop.remove("extra.py");
    expect(await resolve("marmalade")).toEqual([]);
  });

  test("find_by_keyword goes from exact to prefix, part and substring", async () => {
    expect(await byName("parse")).toEqual(["parse", "parser", "parseHTTPDate", "tryParse", "reparsed"]);
    expect(await byName("add entries")).toEqual(["Cart.add_entry"]);
    expect(await byName("Cart#total")).toEqual(["Cart.total"]);
    expect(await byName("RÉSUMÉ")).toEqual(["résumé"]);
    expect(await byName("%")).toEqual([]);
    expect((await server.call("find_by_keyword", { query: "parse", limit: 2 })).note).toContain("of 5 symbols");
  });
});

describe("stack traces", () => {
  test.each([
    [
      'Traceback (most recent call last):\n  File "/srv/shop/cart.py", line 14, in add_entry\n    self.prices.append(price)\n' +
        '  File "/srv/shop/cart.py", line 90, in total\n    go()\n  File "/usr/lib/decimal.py", line 3, in add\nKeyError: 1',
      ["Cart.total", "Cart.add_entry"],
    ],
    [
      "TypeError: x\n    at expiry (C:\\app\\web\\client.ts:3:10)\n    at sweep (C:\\app\\web\\session.ts:2:1)",
      ["expiry", "sweep"],
    ],
    ["cart.py:20", ["计算运费"]],
  ])("%j leads to its innermost functions", async (trace, expected) => {
    expect((await resolve(trace)).slice(0, expected.length)).toEqual(expected);
  });

  test("frames obey filters", async () => {
    expect(await resolve("shop/cart.py:20", { path: "web" })).toEqual([]);
  });

  test("frames do not drown what a long report says", async () => {
    const story = "Idle logins are never thrown away, even after an hour. ".repeat(7);
    const frames = '  File "/srv/shop/cart.py", line 11, in total\n    return sum(self.prices)\n'.repeat(8);
    expect((await resolve(`Something is wrong\n${story}\n${frames}`))[0]).toBe("sweep");
  });
});

describe("files", () => {
  const many = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");
  const stubs = many(700, (index) => `func RenewLease${index}() { renew(lease) }`);
  const leases = project({
    "api/stubs.go": `// Code generated by a tool. DO NOT EDIT.\n\npackage api\n${stubs}\n`,
    "Cargo.lock": many(4000, () => 'name = "renew-lease"'),
    "keeper.go": `package main\n\nfunc Keep() {\n\tprintln("// Code generated. DO NOT EDIT.")\n\trenew(lease)\n}\n`,
    "a.py": "def frobnicate(): pass\n",
    "b.py": "def frobnicate(): pass\n",
    "c.py": "from b import frobnicate\n\ndef run():\n    frobnicate()\n",
  });
  const files = async (query) => {
    const { json, close } = await leases.connect();
    const { results } = await json("search_code", { query });
    await close();
    return results.map(({ filePath }) => filePath);
  };

  test("generated code and lock files leave room for source, unless they are asked for", async () => {
    expect((await files("renew the lease"))[0]).toBe("keeper.go");
    expect((await files("generated code to renew the lease stubs"))[0]).toBe("api/stubs.go");
  });

  test("only a header marks a file as generated", () => {
    const marked = (text) => documentsOf("a.go", new Lines(text), []).terms.terms.includes(GENERATED_MARK);
    expect(marked("// Code generated by a tool.\n// DO NOT EDIT.\npackage a\n")).toBe(true);
    expect(marked("<?php\n/* @generated */\n")).toBe(true);
    expect(marked("package a\n// Code generated by a tool. DO NOT EDIT.\n")).toBe(false);
    expect(marked("// Cleans up generated files.\npackage a\n")).toBe(false);
  });

  test("of two namesakes, the one in use comes first", async () => {
    expect((await files("frobnicate"))[0]).toBe("b.py");
  });
});

describe("bad input", () => {
  const TOOLS = {
    search_code: "query",
    resolve_edit_target: "description",
    find_by_keyword: "query",
    find_text: "pattern",
  };

  test.each(Object.entries(TOOLS))("%s takes any text, up to the limit", async (tool, key) => {
    const distinct = Array.from({ length: 5000 }, (_, index) => `w${index}`).join(" ");
    for (const text of [
      '"',
      "a AND NOT (",
      "name:x*",
      "NEAR(a b)",
      "'; --",
      "[",
      "\\",
      "\0",
      "😀",
      distinct,
      "a.".repeat(16_000),
    ]) {
      expect(await server.call(tool, { [key]: text })).toMatchObject({ isError: false });
    }
    const long = await server.call(tool, { [key]: "x".repeat(32_001) });
    expect(long).toMatchObject({ isError: true, text: expect.stringContaining("32,000") });
    expect(await server.call(tool, { [key]: "" })).toMatchObject({ isError: true });
  });

  test("a wrong filter or expression says what to do", async () => {
    expect((await server.call("search_code", { query: "a", language: "klingon" })).text).toContain("python");
    expect((await server.call("find_by_keyword", { query: "a", kind: "gadget" })).text).toContain("function");
    expect((await server.call("find_text", { pattern: "a", path: ".." })).text).toContain("outside");
    expect((await server.call("find_text", { pattern: "(", regex: true })).text).toContain("leave out regex");
  });
});

describe("find_text", () => {
  test("groups lines by file and symbol, after the total", async () => {
    expect((await server.call("find_text", { pattern: "TODO" })).text).toBe(`4 matching lines in 2 files
shop/cart.py
 Cart.total
  11: return sum(self.prices)  # TODO rounding
 Cart.add_entry
  14: self.prices.append(price)  # TODO limits
  15: return price  # TODO log
NOTES.txt
 2: TODO (soon) [a+b]`);
  });

  test.each([
    [{ pattern: "[a+b]" }, 1],
    [{ pattern: "todo" }, 0],
    [{ pattern: "todo", ignoreCase: true }, 4],
    [{ pattern: "cluster.\nTODO" }, 1],
    [{ pattern: "TODO l(imits|og)$", regex: true }, 2],
    [{ pattern: "^TODO.*\\]$", regex: true }, 1],
    [{ pattern: "(?i)CANARY\\ ", regex: true }, 1],
    [{ pattern: "^filler", regex: true }, 50_000],
  ])("%j matches %d lines", async (args, total) => {
    expect((await server.call("find_text", args)).text).toStartWith(`${total} matching`);
  });

  test("reads large and minified files, but no secret or binary one", async () => {
    const { text } = await server.call("find_text", { pattern: "needle" });
    expect(text).toStartWith("2 matching lines in 2 files\nbig.log\n 50001: needle in a large file\nbundle.js\n");
    expect(text).toMatch(/….{1,60}needle\(\).{1,120}…$/);
  });

  test("a long result keeps its total and says how to go on", async () => {
    const { text, note } = await server.call("find_text", { pattern: "filler", offset: 10 });
    expect(text).toStartWith("50000 matching lines in 1 file\nbig.log\n 11: filler line\n");
    expect(text.length + note.length).toBeLessThanOrEqual(24_000);
    expect(note).toContain(`offset=${10 + text.split("\n").length - 2} `);
  });

  test("whole-word mode knows letters beyond ASCII", () => {
    const matcher = wordMatcher(["caf"]);
    expect(matcher(["café\n_caf\nx.caf()\n"], 1000)).toEqual([[[3, 2]]]);
  });

  test("an expression that backtracks without end is stopped, and earlier matches are kept", async () => {
    const slow = await project({ "a.txt": "x1\n", "b.txt": "a".repeat(100_000) }).connect();
    const { text, note } = await slow.call("find_text", { pattern: ".*.*.*.*x\\d", regex: true });
    await slow.close();
    expect(text).toContain("a.txt\n 1: x1");
    expect(note).toContain("b.txt");
  });
});

describe("what ranks lower, and what a filter may be called", () => {
  const body = '{ assert!(outliers(&[1]), "outlier detection"); }';
  const p = project({
    "src/stats.rs": `pub trait Scale {}
pub fn outliers(xs: &[u8]) -> bool { xs.len() > 1 }
#[test]
fn outlier_detection_works() ${body}
#[cfg(test)]
mod tests {
    fn outlier_detection_helper() ${body}
}
`,
    "retry.ts": "export const retryCount = 1;\nexport const retryLimit = 2;\nexport function retryAfterRetry() {}\n",
    "client.ts": "export class Client {\n  #retry() {}\n}\n",
    "jobs.py": "def resume_resume():\n    resume, resume\n\n\nclass Job:\n    def _resume(self):\n        pass\n",
    ".claude/skills/sextant/SKILL.md": "# Callers\nList the callers, and the callers of callers.\n",
    "notes.md": "# Callers\nWho the callers are.\n",
  });
  const search = (...args) => JSON.parse(p.run("search", "--json", ...args).stdout);

  test("inline Rust tests follow the code, unless tests are asked for", () => {
    expect(search("outlier detection")[0].name).toBe("outliers");
    expect(search("outlier detection test")[0].name).toStartWith("outlier_detection_");
  });

  test("a private name is found without its mark", () => {
    for (const query of ["retry", "#retry", "Client.retry"]) expect(search(query)[0].name).toBe("Client.#retry");
    expect(search("resume")[0].name).toBe("Job._resume");
  });

  test("Sextant's own skill follows the project's text, unless it is asked for", () => {
    expect(search("who are the callers")[0].file).toBe("notes.md");
    expect(search("callers skill")[0].file).toEndWith("SKILL.md");
  });

  test("kinds and languages go by their common names", () => {
    expect(search("scale", "--kind", "trait", "--language", "rs")).toMatchObject([{ name: "Scale" }]);
    expect(search("retry", "--kind", "fn", "--language", ".TS")).toMatchObject([{ name: "retryAfterRetry" }]);
    for (const language of ["golang", "js", "c++", "yml"]) expect(search("retry", "--language", language)).toEqual([]);
    expect(p.run("search", "retry", "--language", "pyhton").stderr).toContain("did you mean python?");
    expect(p.run("search", "retry", "--language", "constructor").status).toBe(2);
  });
});
