/** Which of the places that a change reaches are tests that a runner can be given. */
import { languageNamed } from "../extract/detect.ts";
import { isCallable } from "../extract/facts.ts";
import { compareText, type GraphView } from "../graph/view.ts";
import { allFiles } from "../store/catalog.ts";
import type { FileRow } from "../store/rows.ts";
import type { Reached, Walk } from "./walk.ts";

export interface TestFile {
  file: string;
  distance: number;
  possible: boolean;
}

const TEST_NAME = /(?:^|\/)(?:test[_-][^/]*|tests?\.\w+)$|[._-](?:tests?|spec|cy|SUITE)\.\w+$|\.t$/;
const TEST_CLASS =
  /(?:[a-z\d](?:Tests?|TestCase|IT)|(?:^|\/)Test[A-Z]\w*)\.(?:java|kt|scala|groovy|cs|php|swift|mm?|cpp|cc)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|[^/]+\.tests?)\//i;
const SUPPORT =
  /(?:^|\/)_*(?:fixtures?|testdata|support|helpers?|utils?|common|mocks?|snapshots|setup|test[_-]helper)_*[/.]/i;
/** Their runners go by a file's name alone. */
const NAMED_ONLY = /\.(?:py|go|rb|exs?|java|php|dart)$/;
/** Its fixtures and hooks reach the tests below it without an import. */
const IMPLICIT_SETUP = /(?<=^|\/)conftest\.py$/;

function isTestFile({ path, language, skip }: FileRow): boolean {
  const definition = languageNamed(language);
  if (skip || !definition || definition.data || /(?:^|\/)(?:testdata|_*fixtures_*)\/|test_helper\.\w+$/.test(path))
    return false;
  if (TEST_NAME.test(path) || TEST_CLASS.test(path)) return true;
  const folder = TEST_FOLDER.exec(path);
  return folder !== null && !NAMED_ONLY.test(path) && !SUPPORT.test(path.slice(folder.index));
}

/** The proven first, then the nearest. */
export function testsAmong(graph: GraphView, walk: Walk, reached: Reached[]): TestFile[] {
  const tests: TestFile[] = [];
  const setups = new Set<string>();
  for (const item of reached) {
    const { file, distance, possible } = item;
    if (isTestFile(file) || isInlineTest(walk, item)) tests.push({ file: file.path, distance, possible });
    else if (IMPLICIT_SETUP.test(file.path) && item.spreads && !setups.has(file.path)) {
      setups.add(file.path);
      const folder = file.path.replace(IMPLICIT_SETUP, "");
      for (const other of allFiles(graph.db)) {
        if (other.path.startsWith(folder) && other.language === file.language && isTestFile(other)) {
          tests.push({ file: other.path, distance: distance + 1, possible: true });
        }
      }
    }
  }
  tests.sort(
    (a, b) => Number(a.possible) - Number(b.possible) || a.distance - b.distance || compareText(a.file, b.file),
  );
  return [...Map.groupBy(tests, ({ file }) => file).values()].map(([first]) => first!);
}

/** A function in a module called `tests`, beside the code that it tests. */
function isInlineTest(walk: Walk, { file, symbol }: Reached): boolean {
  const parent = symbol && isCallable(symbol.kind) ? walk.symbolsOf(file)[symbol.parent] : undefined;
  return parent?.kind === "module" && /^tests?$/.test(parent.name);
}
