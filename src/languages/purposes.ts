/** The one answer to what a file is for, when it is not the project's own working code. It goes by the path alone. */

import type { Language } from "../extract/language.ts";
import { detectLanguage, languageNamed } from "./detect.ts";

/** A `test` is a file that a runner can be given. Fixtures, helpers and whatever else stands among tests are `support`. */
export type Purpose = "test" | "support" | "example" | "vendored" | "generated" | "guide" | "lock";

const TEST_NAME = /(?:^|\/)(?:test[_-][^/]*|tests?\.\w+)$|[._-](?:tests?|spec)\.\w+$/;
/** `UserDAOTest` and `KeysIT`, but not `AUDIT`. */
const TEST_CLASS = /(?:^|\/)(?:[^/]+Test(?:s|Case)?|[^/a-z]*[a-z][^/]*IT(?:Case)?)\.\w+$/;
/** `TestKeys`, unless it stands deep in working code, as a `TestEmailNotification` does. */
const TEST_PREFIX = /(?:^(?:[^/]+\/)?|(?:^|[/._-])(?:it|[Tt]est[^/]*)\/(?:.*\/)?|Tests?\/(?:.*\/)?)Test[A-Z]\w*\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|[^/]+\.tests?)\//i;
const NEVER_RUN =
  /(?:^|\/)(?:testdata|_*fixtures_*)\/|test_helper\.\w+$|(?:^|\/)(?:config|environments|settings)\/test\.\w+$/;
const HELPER =
  /(?:^|\/)_*(?:fixtures?|testdata|support|helpers?|utils?|common|mocks?|snapshots|setup|test[_-]helper)_*[/.]/i;
const AMONG_TESTS = [
  TEST_FOLDER,
  /(?:^|\/)(?:__mocks__|__snapshots__|__fixtures__|testdata|fixtures?|e2e|cypress)\//i,
  new RegExp(TEST_NAME, "i"),
  /[a-z\d]Tests?\.\w+$/,
];

const OTHER_PURPOSES: [Purpose, RegExp][] = [
  // `com/example/` is a package's name.
  ["example", /(?:^|\/)(?<!(?:^|\/)(?:com|org|net)\/)_?(?:examples?|samples?|demos?|bench(?:es|marks?)?)\//i],
  ["vendored", /(?:^|\/)(?:_?vendor(?:ed)?|third[_-]?party|3rdparty|bower_components)\//i],
  [
    "generated",
    /(?:^|\/)(?:generated|__generated__|dist)\/|[._](?:pb|pb2|pb2_grpc|g|gen|generated|designer|min)\.\w+$/i,
  ],
  // What `sextant build` writes.
  ["guide", /(?:^|\/)(?:\.(?:claude|agents)\/skills\/sextant\/|\.aider\.sextant\.md$)/],
  ["lock", /\.lock$|[.-]lock\.(?:json|ya?ml)$|(?:^|\/)(?:go\.sum|npm-shrinkwrap\.json)$/i],
];

/** `de`, `pt-BR`, `zh_Hans_CN` or `sr@latin`, but not `lib` or `src`. */
const LOCALE =
  "(?:[a-z]{2}|ast|ckb|fil|yue|[a-z]{3}(?=[_-][A-Z]))(?:[_@-](?:[A-Za-z]{2}|[A-Z][a-z]{3}|[Ll]atin|\\d{3})){0,2}";
const TRANSLATIONS = "_?[Ll]ocales?|[Ll]angs?|[iI]18n|l10n|[Tt]ranslations?|[Ll]ocali[sz]ations?";
const TRANSLATION = [
  /\.(?:pot?|xlf|xliff|arb|ftl|strings|stringsdict|xcstrings)$|(?:^|\/)res\/values[^/]*\/strings\.xml$/i,
  new RegExp(`[._]${LOCALE}\\.resx$|(?:^|/)[Mm]essages(?:_${LOCALE})?\\.properties$`),
  localeUnder(`${TRANSLATIONS}|[Ll]anguages|messages|intl`, "json5?|ya?ml|toml|ini|properties|xml"),
  localeUnder(TRANSLATIONS, "php|[cm]?[jt]s|lua|dart"),
];

/** A locale names the file, or a folder above it, somewhere under one of the folders. */
function localeUnder(folders: string, extensions: string): RegExp {
  return new RegExp(`(?:^|/)(?:${folders})/(?:[^/]+/)*(?:${LOCALE}/.+|(?:[^/]*[._])?${LOCALE})\\.(?:${extensions})$`);
}

/** Whether a file holds the messages of one human language, the project's first among them. */
export function isTranslation(path: string): boolean {
  return TRANSLATION.some((pattern) => pattern.test(path));
}

/** A numbered migration tells how the data once changed, and is not edited again. */
export function isMigration(path: string): boolean {
  return /(?:^|[/_])(?:migrat(?:e|ions?)|alembic)\/(?:[^/]+\/)*(?:V|Version)?\d[^/]*$/i.test(path);
}

/** None for working code. A vendored test has two. `language` is the one that the index found, where that is at hand. */
export function purposesOf(path: string, language?: string): Purpose[] {
  const testing = testPurpose(path, language === undefined ? detectLanguage(path, {}) : languageNamed(language));
  const others = OTHER_PURPOSES.filter(([, pattern]) => pattern.test(path)).map(([purpose]) => purpose);
  return testing ? [testing, ...others] : others;
}

export function isWorkingCode(path: string, language?: string): boolean {
  return purposesOf(path, language).length === 0;
}

export function isTestOrSupport(path: string, language?: string): boolean {
  return purposesOf(path, language).some((purpose) => purpose === "test" || purpose === "support");
}

function testPurpose(path: string, language: Language | undefined): "test" | "support" | undefined {
  const { names, classes, folders, byNameOnly, support, production } = language?.tests ?? {};
  if (support?.test(path)) return "support";
  // A package in the production folder may be called `spec`, but a whole project may be a test's input.
  const shipped = production?.exec(path);
  if (shipped && !isAmongTests(path.slice(0, shipped.index + 1))) return undefined;
  const folder = TEST_FOLDER.exec(path) ?? folders?.exec(path);
  const isNamed =
    TEST_NAME.test(path) || names?.test(path) || (classes && (TEST_CLASS.test(path) || TEST_PREFIX.test(path)));
  const isPlaced = folder && !byNameOnly && !HELPER.test(path.slice(folder.index));
  if ((isNamed || isPlaced) && language && !language.data && !NEVER_RUN.test(path)) return "test";
  return isNamed || folder || isAmongTests(path) ? "support" : undefined;
}

function isAmongTests(path: string): boolean {
  return AMONG_TESTS.some((pattern) => pattern.test(path));
}
