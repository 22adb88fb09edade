/** Checks the files and packages that a project's files import. */
import { expect } from "bun:test";
import { project } from "./sextant.ts";

/** Each file in `expected` must import exactly the targets listed for it. */
export function checkImports(files, expected) {
  const imports = project(files)
    .exported()
    .filter(({ type }) => type === "import");
  const targetsOf = (file) => imports.filter(({ from }) => from === file).map(({ to }) => to);
  expect(Object.fromEntries(Object.keys(expected).map((file) => [file, targetsOf(file).sort()]))).toEqual(
    Object.fromEntries(Object.keys(expected).map((file) => [file, expected[file].toSorted()])),
  );
}
