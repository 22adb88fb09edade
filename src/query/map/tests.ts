/** How a project's tests are run. */

import { childOf, foldersAbove } from "../../base/folders.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import { fromRoot, suitesOf } from "../impact/runners.ts";
import { placeOf, type Survey, tally } from "./survey.ts";

export interface TestRun {
  /** A line for a POSIX shell at the root. Undefined if the project does not show one. */
  command: string | undefined;
  files: number;
  /** The folder that holds them all, if that is not where the command starts. */
  place: string;
  /** In how many other folders the same runner has tests of its own. */
  alike: number;
}

const STRAYS = 2;
const STRAY_SHARE = 0.2;

/** The project's own ways to start its tests, for those whose runner is not known. */
const SCRIPTS: [file: string, holds: RegExp, line: string, takes: RegExp][] = [
  ["package.json", /"test"\s*:\s*"(?!echo )/, "npm test", /\.[cm]?[jt]sx?$/],
  ["pubspec.yaml", /\bsdk:\s*flutter\b/, "flutter test", /\.dart$/],
  ["pubspec.yaml", /\btest:/, "dart test", /\.dart$/],
  ["Package.swift", /\.testTarget\b/, "swift test", /\.swift$/],
  ["build.sbt", /\S/, "sbt test", /\.scala$/],
  ["Makefile", /^test\s*:/m, "make test", /./],
];

/** Those with the most files first. */
export function testRuns({ db, files, textOf }: Survey): TestRun[] {
  const inline = symbolsNamed(db, "tests").filter(
    ({ kind, language, file }) => kind === "module" && language === "rust" && files.get(file)?.isCode,
  );
  const apart = [...files.values()].filter(({ purpose }) => purpose === "test").map(({ path }) => path);
  const tests = [...new Set([...apart, ...inline.map(({ file }) => file)])];
  const suites = suitesOf(tests, { paths: [...files.keys()], textOf });
  const homes = new Map(
    suites.flatMap(({ folder, files, all }) => {
      const home = { folder, line: all() };
      return files.map((path) => [path, home] as const);
    }),
  );
  const verdicts = new Map<string, boolean>();
  const scriptFor = (path: string): { folder: string; line: string } | undefined => {
    for (const [name, holds, line, takes] of SCRIPTS) {
      const folder = foldersAbove(path).find((above) => {
        const key = `${above} ${line}`;
        return verdicts.get(key) ?? verdicts.set(key, holds.test(textOf(childOf(above, name)))).get(key);
      });
      if (folder !== undefined && takes.test(path)) return { folder, line };
    }
    return undefined;
  };
  const placed = tests.map((path) => ({ path, ...(homes.get(path) ?? scriptFor(path)) }));
  // A few files beside a suite are its helpers more often than another suite.
  const runs = tally(placed, ({ line = "" }) => line).filter(
    ([line, { length }]) => (line && length > STRAYS) || length > tests.length * STRAY_SHARE,
  );
  return runs.map(([line, all]) => {
    const [[folder, main] = ["", []], ...others] = tally(all, ({ folder = "" }) => folder);
    const command = line ? fromRoot(folder, line) : undefined;
    const place = placeOf(main.map(({ path }) => path.slice(0, path.lastIndexOf("/") + 1)));
    return { command, files: main.length, place: place === `${folder}/` ? "" : place, alike: others.length };
  });
}
