/** A rename and its reverse give back the same bytes, in every language with calls and however a file is saved. */
import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../../src/edit/plan.ts";
import { wordOf } from "../../src/edit/rename/holders.ts";
import { editedBytes } from "../../src/edit/writing/bytes.ts";
import { namingOf } from "../../src/languages/naming.ts";
import { plainText } from "../../src/project/decode.ts";
import { ENCODINGS } from "../support/editing.ts";
import { extractAll } from "../support/memory.ts";
import { planned } from "../support/renames.ts";
import { REPOSITORY } from "../support/sextant.ts";

const GRAMMARS = join(REPOSITORY, "grammars");
const DRAWS = 3;

const samples = [];
for (const path of readdirSync(GRAMMARS, { recursive: true }).sort()) {
  if (!/^\w+\/sample\b/.test(path) || path.endsWith(".outline") || !namingOf(path.split("/")[0])) continue;
  const text = readFileSync(join(GRAMMARS, path), "utf8").replaceAll("\r\n", "\n");
  const { symbols } = (await extractAll({ [path]: text })).facts.get(path);
  const code = symbols.filter(({ kind }) => !/^(component|section|rule)$/.test(kind));
  if (code.length > 0) samples.push([path, text, code]);
}

async function renamedBytes(path, bytes, pick, name) {
  const { edits } = await planned({ [path]: plainText(bytes) }, path, pick, name);
  return editedBytes({ ...edits[0], original: { ...edits[0].original, bytes } });
}

test.each(samples)("%s", async (path, text, symbols) => {
  let seed = text.length;
  let accepted = 0;
  for (const encode of Object.values(ENCODINGS)) {
    for (let draw = 0; draw < DRAWS; draw++) {
      seed = (seed * 48271) % 2147483647;
      const { name, start } = symbols[seed % symbols.length];
      const [old, fresh] = [wordOf(name), wordOf(name).replace(/(?=[?!]?$)/, "Anew")];
      const bytes = encode(text);
      const named = (word) => (symbol) => symbol.start === start && wordOf(symbol.name) === word;
      try {
        const there = await renamedBytes(path, bytes, named(old), fresh);
        expect(plainText(there)).toContain(fresh);
        expect([name, (await renamedBytes(path, there, named(fresh), old)).equals(bytes)]).toEqual([name, true]);
        accepted++;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
  }
  expect(accepted).toBeGreaterThan(0);
});
