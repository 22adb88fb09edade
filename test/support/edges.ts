/** Checks a project's calls against the marks in its own source. */
import { expect } from "bun:test";
import { project } from "./sextant.ts";

/**
 * A line that ends in `=> A.b, c` (inside a comment) must call exactly those symbols; `=> none` must call nothing.
 * A target is a qualified name, or `file#qualified` where the file matters. Unmarked lines are not judged.
 */
export function checkCalls(files) {
  const calls = project(files)
    .exported()
    .filter(({ type }) => type === "call");
  const wanted = {};
  const found = {};
  for (const [file, text] of Object.entries(files)) {
    text.split("\n").forEach((written, index) => {
      const mark = /(?:\/\/|#) => (.+)$/.exec(written)?.[1];
      if (!mark) return;
      const place = `${file}:${index + 1} ${written.trim()}`;
      wanted[place] = mark === "none" ? [] : mark.split(", ").sort();
      found[place] = calls
        .filter(({ from, line }) => from.startsWith(`${file}#`) && line === index + 1)
        .map(({ to }) => (mark.includes("#") ? to : to.split("#")[1]))
        .sort();
    });
  }
  expect(Object.keys(wanted).length).toBeGreaterThan(0);
  expect(found).toEqual(wanted);
}
