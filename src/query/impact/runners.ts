/** The commands that run some test files, worked out from the project's manifests. Nothing here is ever run. */

import { childOf, foldersAbove, followPath, parentOf } from "../../base/folders.ts";
import { shellWord } from "../../base/shell.ts";
import { baseName } from "../../facts/keys.ts";

/** What the project shows. A file that is not there has no text. */
export interface Manifests {
  paths: string[];
  textOf(path: string): string;
}

/** Tests that one runner takes, started in one folder. */
export interface Suite {
  folder: string;
  files: string[];
  /** The line that runs those files from the folder. */
  some(): string;
  /** The line that runs all of its tests. */
  all(): string;
}

export interface TestCommand {
  command: string;
  files: string[];
}

/** The folder in which a runner starts. Names are relative to it. */
interface Home {
  folder: string;
  has(name: string): boolean;
  textOf(name: string): string;
}

interface Runner {
  files: RegExp;
  /** The nearest folder above a test with such a file is its home. */
  manifest: RegExp;
  /** The runner works without one too, from the root. */
  needsNone?: boolean;
  /** Whether a home is this runner's. Otherwise the search goes on upward. */
  fits?(home: Home): boolean;
  command(files: string[], home: Home): string[];
  /** What runs every test, if `command` without files does not. */
  whole?(home: Home): string[] | undefined;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const JVM = /\.(java|kt|groovy|scala)$/;
const PYTEST_SETTINGS = ["pyproject.toml", "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt"];

const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, "");
const unique = (words: string[]): string[] => [...new Set(words)];
/** So that no path is read as an option. */
const asPaths = (files: string[]): string[] => files.map((file) => (/^[-@]/.test(file) ? `./${file}` : file));

function forScripts(dependency: string, words: string[], files = SCRIPT): Runner {
  return {
    files,
    manifest: /^package\.json$/,
    fits: (home) => home.textOf("package.json").includes(`"${dependency}"`),
    command: (paths) => ["npx", ...words, ...asPaths(paths)],
  };
}

function usesPytest(home: Home): boolean {
  return (
    home.has("pytest.ini") ||
    home.has("conftest.py") ||
    PYTEST_SETTINGS.some((name) => /pytest/.test(home.textOf(name)))
  );
}

/** The first that finds a home for a file takes it. */
const RUNNERS: Runner[] = [
  {
    files: /\.py$/,
    manifest: /^manage\.py$/,
    fits: (home) => /django/i.test(home.textOf("manage.py")) && !usesPytest(home),
    command: (files) => [
      "python",
      "manage.py",
      "test",
      ...asPaths(files.map((file) => file.slice(0, -3).replaceAll("/", "."))),
    ],
  },
  {
    files: /\.py$/,
    manifest: /^(pytest\.ini|pyproject\.toml|setup\.(cfg|py)|tox\.ini)$/,
    needsNone: true,
    command: (files) => ["pytest", ...asPaths(files)],
  },
  forScripts("@playwright/test", ["playwright", "test"], /(^|\/)(e2e|playwright)\/.*\.[cm]?[jt]s$/),
  forScripts("vitest", ["vitest", "run"]),
  { ...forScripts("jest", ["jest", "--runTestsByPath"]), whole: () => ["npx", "jest"] },
  forScripts("mocha", ["mocha"]),
  {
    files: SCRIPT,
    manifest: /^package\.json$/,
    fits: (home) => /\b(bun test|node [^"]*--test)\b/.test(home.textOf("package.json")),
    command: (files, home) => [
      ...(/\bbun test\b/.test(home.textOf("package.json")) ? ["bun", "test"] : ["node", "--test"]),
      ...files.map((file) => `./${file}`),
    ],
    // Their flags and folders are in the script.
    whole: (home) => (/"test"\s*:/.test(home.textOf("package.json")) ? ["npm", "test"] : undefined),
  },
  {
    files: /\.go$/,
    manifest: /^go\.mod$/,
    command: (files) => ["go", "test", ...unique(files.map((file) => `./${parentOf(file)}`))],
    whole: () => ["go", "test", "./..."],
  },
  { files: /\.rs$/, manifest: /^Cargo\.toml$/, command: cargoTest },
  {
    files: /_spec\.rb$/,
    manifest: /^Gemfile$/,
    command: (files) => ["bundle", "exec", "rspec", ...asPaths(files)],
  },
  {
    files: /\.rb$/,
    manifest: /^Gemfile$/,
    fits: (home) => home.has("config/application.rb"),
    command: (files) => ["bin/rails", "test", ...asPaths(files)],
  },
  {
    files: /\.php$/,
    manifest: /^composer\.json$/,
    fits: (home) => /phpunit|pestphp/.test(home.textOf("composer.json")),
    command: (files, home) => [
      `vendor/bin/${home.textOf("composer.json").includes('"pestphp/pest"') ? "pest" : "phpunit"}`,
      ...asPaths(files),
    ],
  },
  {
    files: JVM,
    manifest: /^pom\.xml$/,
    command: (files, home) => [...mavenTest(home), `-Dtest=${unique(files.map(stemOf)).join(",")}`],
    whole: mavenTest,
  },
  {
    files: JVM,
    manifest: /^build\.gradle(\.kts)?$/,
    command(files, { folder, has }) {
      const wrapper = ["./", ...foldersAbove(folder).map((_, up) => "../".repeat(up + 1))].find((up) =>
        has(`${up}gradlew`),
      );
      return [
        wrapper ? `${wrapper}gradlew` : "gradle",
        "test",
        ...unique(files.map(stemOf)).flatMap((name) => ["--tests", `*${name}`]),
      ];
    },
  },
  {
    files: /\.(cs|fs|vb)$/,
    manifest: /\.(cs|fs|vb)proj$/,
    command: (files) => [
      "dotnet",
      "test",
      "--filter",
      unique(files.map((file) => `FullyQualifiedName~${stemOf(file).split(".")[0]}`)).join("|"),
    ],
    whole: () => ["dotnet", "test"],
  },
  { files: /\.exs$/, manifest: /^mix\.exs$/, command: (files) => ["mix", "test", ...asPaths(files)] },
];

/** Each is a line for a POSIX shell at the root. A file whose runner the project does not show is in none. */
export function testCommands(tests: string[], manifests: Manifests): TestCommand[] {
  return suitesOf(tests, manifests).map(({ folder, files, some }) => ({ command: fromRoot(folder, some()), files }));
}

export function fromRoot(folder: string, line: string): string {
  return folder ? `(cd ${shellWord(`./${folder}`)} && ${line})` : line;
}

export function suitesOf(tests: string[], { paths, textOf }: Manifests): Suite[] {
  const known = new Set(paths);
  const names = Map.groupBy(paths, parentOf);
  const homeAt = (folder: string): Home => ({
    folder,
    has: (name) => known.has(followPath(folder, name) ?? ""),
    textOf: (name) => (known.has(childOf(folder, name)) ? textOf(childOf(folder, name)) : ""),
  });
  // A control character would break the line.
  let left = tests.filter((path) => !/\p{Cc}/u.test(path));
  return RUNNERS.flatMap(({ files: pattern, manifest, needsNone, fits, command, whole }) => {
    const verdicts = new Map<string, boolean>();
    const isHome = (folder: string): boolean => {
      if (!verdicts.has(folder)) {
        const hasManifest = names.get(folder)?.some((path) => manifest.test(baseName(path)));
        verdicts.set(folder, !!hasManifest && (fits?.(homeAt(folder)) ?? true));
      }
      return verdicts.get(folder)!;
    };
    const byHome = Map.groupBy(left, (path) =>
      pattern.test(path) ? (foldersAbove(path).find(isHome) ?? (needsNone ? "" : undefined)) : undefined,
    );
    left = byHome.get(undefined) ?? [];
    return [...byHome].flatMap(([folder, files]) => {
      if (folder === undefined) return [];
      const relative = files.map((path) => (folder ? path.slice(folder.length + 1) : path));
      const home = homeAt(folder);
      const lineOf = (words: string[]): string => words.map(shellWord).join(" ");
      const all = (): string => lineOf(whole?.(home) ?? command([], home));
      return { folder, files, some: () => lineOf(command(relative, home)), all };
    });
  });
}

function mavenTest(home: Home): string[] {
  return [home.has("mvnw") ? "./mvnw" : "mvn", "test"];
}

/** A file directly in `tests` is a target of its own. Other tests have no file name that Cargo takes. */
function cargoTest(files: string[]): string[] {
  const areTargets = files.every((file) => /^tests\/\w[^/]*\.rs$/.test(file));
  return ["cargo", "test", ...(areTargets ? files.flatMap((file) => ["--test", stemOf(file)]) : [])];
}
