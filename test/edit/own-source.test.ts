/** Replacing any symbol with its own source, as `read` gives it, gives back the same bytes. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Lines } from "../../src/base/lines.ts";
import { plainText } from "../../src/project/decode.ts";
import { numbered } from "../../src/tools/replies/excerpt.ts";
import { ENCODINGS, editable } from "../support/editing.ts";
import { REPOSITORY } from "../support/sextant.ts";

const GRAMMARS = join(REPOSITORY, "grammars");
const SAMPLES = readdirSync(GRAMMARS, { recursive: true }).filter(
  (path) => /^\w+\/sample\b/.test(path) && !path.endsWith(".outline"),
);

/** The ways in which an agent may send it back. */
const SENDINGS = [
  (source) => source,
  (source) => `${source}\n`,
  (source) => source.trimStart(),
  (source, start) =>
    source
      .split(/\r?\n/)
      .map((line, at) => numbered(start + at, line))
      .join("\n"),
];

test("every language has a sample here", () => {
  expect(new Set(SAMPLES.map((path) => path.split("/")[0])).size).toBe(readdirSync(GRAMMARS).length);
});

// A database is binary, and is never edited.
test.each(SAMPLES.filter((path) => !path.endsWith(".db")))("%s", async (path) => {
  const sample = plainText(readFileSync(join(GRAMMARS, path))).replaceAll("\r\n", "\n");
  let seed = sample.length;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  for (const encode of Object.values(ENCODINGS)) {
    const text = plainText(encode(sample));
    const lines = new Lines(text);
    const { symbols, edit } = await editable(path, text);
    for (const symbol of symbols) {
      const source = pick(SENDINGS)(lines.slice(symbol.start, symbol.end), symbol.start);
      const { edits } = await edit(symbol, "replace", source);
      expect([symbol.qualified, edits.flatMap(({ replacements }) => replacements)]).toEqual([symbol.qualified, []]);
    }
  }
});
