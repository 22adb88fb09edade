/** The `graph` command through the real binary: what it draws, as Mermaid, DOT and JSON. */
import { describe, expect, test } from "bun:test";
import { linksInCycles } from "../src/query/picture/cycles.ts";
import { dot, mermaid } from "../src/tools/picture/diagrams.ts";
import { project } from "./support/sextant.ts";

const shop = project({
  "app/main.ts": 'import { pay } from "../core/pay";\nexport function main() { pay(); }\n',
  "core/pay.ts": 'import { tax } from "./tax";\nexport function pay() { tax(); }\n',
  "core/tax.ts": 'import { rate } from "./rate";\nexport function tax() { rate(); }\n',
  "core/rate.ts": 'import { pay } from "./pay";\nexport function rate() { return pay; }\n',
  ...Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`plugins/set${n % 4}/p${n}.ts`, 'import "../../app/main";\n']),
  ),
});

function arrowsOf(...args) {
  const { stdout } = shop.run("graph", ...args);
  const names = Object.fromEntries([...stdout.matchAll(/(n\d+)\[+"([^"<]*)/g)].map(([, id, name]) => [id, name]));
  return [...stdout.matchAll(/(n\d+) (\S+) (n\d+)/g)]
    .map(([, a, arrow, b]) => `${names[a]} ${arrow} ${names[b]}`)
    .sort();
}

describe("diagrams", () => {
  test("the project is folded by folder, and only imports in a cycle are marked", () => {
    const arrows = arrowsOf();
    expect(arrows).toEqual([
      "app/main.ts --> core/",
      ...[0, 1, 2, 3].map((set) => `plugins/set${set}/ -->|15| app/main.ts`),
    ]);
    expect(arrowsOf("core").filter((arrow) => arrow.includes("-.->"))).toHaveLength(3);
  });

  test("a file has its neighbours, and the cycle through them", () => {
    expect(arrowsOf("core/tax.ts")).toEqual([
      "core/pay.ts -.-> core/tax.ts",
      "core/rate.ts -.-> core/pay.ts",
      "core/tax.ts -.-> core/rate.ts",
    ]);
  });

  test("many neighbours are parted into those that use it and those that it uses", () => {
    expect(arrowsOf("app/main.ts")).toEqual([
      "app/main.ts --> core/pay.ts",
      ...[0, 1, 2, 3].map((set) => `plugins/set${set}/ -->|15| app/main.ts`),
    ]);
    expect(shop.run("graph", "app/main.ts").stdout).toMatch(/subgraph n\d+\["What uses it"\]/);
  });

  test("a symbol has its users and its callees", () => {
    expect(arrowsOf("pay")).toEqual(["main --> pay", "pay --> tax", "rate --> pay"]);
  });

  test("DOT marks the same cycle", () => {
    expect(shop.run("graph", "core", "--format", "dot").stdout.match(/n\d+ -> n\d+ .*dashed/g)).toHaveLength(3);
  });

  test("an open folder is a frame, and an arrow may end at one", () => {
    expect(shop.run("graph").stdout).toMatch(/subgraph n\d+\["plugins\/"\]\n {4}n\d+\[\["plugins\/set0\//);
    const items = [
      { label: "a/", parent: -1, group: true },
      { label: "a/x", parent: 0 },
      { label: "b", parent: -1 },
    ];
    const drawn = dot({ items }, { boxes: [1, 2], frames: [0], arrows: [{ from: 2, to: 0, count: 1 }] });
    expect(drawn).toMatch(/subgraph cluster0 \{\s+label="a\/";\s+n1 .*\s+\}/);
    expect(drawn).toContain("n2 -> n1 [lhead=cluster0];");
  });

  test("names stay text", () => {
    const picture = { items: [{ label: '__a__"]<b>&lt;\\N\n', parent: -1 }] };
    const view = { boxes: [0], frames: [], arrows: [] };
    expect(mermaid(picture, view)).toContain('n0["#95;#95;a#95;#95;#34;#93;#60;b#62;#38;lt#59;#92;N#65533;"]');
    expect(dot(picture, view)).toContain('n0 [label="__a__\\"]<b>&amp;lt;\\\\N\ufffd"];');
  });

  test("a very long cycle is found, without the link that leads into it", () => {
    const ring = Array.from({ length: 50_000 }, (_, n) => ({ from: n, to: (n + 1) % 50_000 }));
    expect(linksInCycles([{ from: -1, to: 0 }, ...ring]).size).toBe(ring.length);
  });

  test.each([
    [["--format", "svg"], 2, "mermaid, dot or html"],
    [["noSuchName"], 1, "noSuchName"],
    [["--output", "missing/folder/a.dot"], 1, "writable folder"],
  ])("%j is refused", (args, status, message) => {
    expect(shop.run("graph", ...args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
  });
});
