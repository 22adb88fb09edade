import { expect, test } from "bun:test";
import { Parsers } from "../src/index/parsers.ts";

test("several workers give each file of a large project its own symbols", async () => {
  const sources = [(name) => ["py", `def ${name}(): pass\n`], (name) => ["go", `package a\nfunc ${name}() {}\n`]];
  const names = Array.from({ length: 120 }, (_, at) => `f${at}`);
  // Only the stated sizes decide how many workers start. Go's few files go to one of them.
  const jobs = names.map((name, at) => {
    const [ending, text] = sources[Number(at % 20 === 0)](name);
    const language = ending === "py" ? "python" : "go";
    return { type: "outline", path: `${name}.${ending}`, size: 250_000, extensions: {}, language, text };
  });
  const parsers = new Parsers(true, 3);
  const results = await Array.fromAsync(parsers.run(jobs));
  await parsers.close();
  expect(results.flatMap(({ symbols }) => symbols.map(({ name }) => name)).sort()).toEqual(names.sort());
});
