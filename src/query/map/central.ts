/** The files that the rest depends on most, with their main symbols. */

import { compareText } from "../../base/collections.ts";
import { parentOf } from "../../base/folders.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import { symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { usersOf } from "../../store/edges.ts";
import { edgesOf } from "../../store/links.ts";
import { linkCounts } from "../../store/overview.ts";
import type { FileRow } from "../../store/rows.ts";
import { type InlineTests, inlineTests } from "../impact/inline-tests.ts";
import { placeOf } from "./survey.ts";

const MAX_NAMES = 4;
const NAME_CHARS = 50;
/** Each further file of a folder, of its neighbours and of its branch counts for less, so that the map covers the project. */
const SAME_FOLDER = 0.85;
const SAME_BRANCH = 0.96;

export interface CentralFile {
  file: string;
  usedBy: number;
  symbols: string[];
}

/** Files that define no type or function, such as lists of exports, come last. */
export function* centralFiles(db: Database, root: string, files: FileRow[]): Generator<CentralFile> {
  const users = linkCounts(db, "in");
  const isTest = inlineTests(root);
  const bare: CentralFile[] = [];
  for (const file of byCentrality(files, users, linkCounts(db, "out"))) {
    // A component is used by its file's name, and its functions are its own business.
    const isComponent = /\.(vue|svelte|astro|razor)$/i.test(file.path);
    const symbols = isComponent ? [] : mainSymbols(db, file, isTest);
    const central = { file: file.path, usedBy: users.get(file.id) ?? 0, symbols };
    if (isComponent || symbols.length > 0) yield central;
    else bare.push(central);
  }
  yield* bare;
}

/** Being used counts most. Using others counts too, or small helpers would push out the code that does the work. */
function byCentrality(files: FileRow[], users: Map<number, number>, used: Map<number, number>): FileRow[] {
  const repeats = new Map<string, number>();
  const countOf = (key: string): number => repeats.set(key, (repeats.get(key) ?? -1) + 1).get(key)!;
  const order = (a: { file: FileRow; score: number }, b: typeof a) =>
    b.score - a.score || compareText(a.file.path, b.file.path);
  const scored = files
    .map((file) => ({
      file,
      score:
        Math.sqrt(1 + (users.get(file.id) ?? 0)) *
        Math.log(3 + (used.get(file.id) ?? 0)) *
        Math.log(2 + file.size / 1000),
    }))
    .sort(order);
  const shared = placeOf(files.map(({ path }) => path));
  for (const entry of scored) {
    const { path } = entry.file;
    const [folder, top] = [parentOf(path), path.slice(0, path.indexOf("/", shared.length) + 1)];
    const lessened = [
      countOf(`in ${folder}`) * Math.log(SAME_FOLDER),
      countOf(`beside ${parentOf(folder)}`) * Math.log(SAME_BRANCH),
      countOf(`under ${top}`) * Math.log(SAME_BRANCH),
    ];
    entry.score = lessened.reduce((sum, part) => sum + part, Math.log(entry.score));
  }
  return scored.sort(order).map(({ file }) => file);
}

/** Its outermost types and functions, by how many other files use them or their members, and then by length. */
function mainSymbols(db: Database, file: FileRow, isTest: InlineTests): string[] {
  const symbols = symbolsIn(db, file.id);
  const types = new Set(symbols.filter(({ kind }) => isType(kind)).map(({ qualified }) => qualified));
  const outermost = new Map<number, string>();
  const lengths = new Map<string, number>();
  for (const symbol of symbols) {
    const { key, parent, kind, qualified, start, end } = symbol;
    const inherited = outermost.get(symbols[parent]?.key ?? 0);
    if (inherited === undefined && !isType(kind) && !isCallable(kind)) continue;
    if (inherited === undefined && isTest(symbol, symbols)) continue;
    // A type that is spread over many files would give each of them the same name.
    const owner = qualified.replace(/\.[^.]*$/, "");
    const name = inherited ?? (kind === "method" && types.has(owner) ? owner : qualified);
    outermost.set(key, name);
    if (inherited === undefined) lengths.set(name, (lengths.get(name) ?? 0) + end - start + 1);
  }
  const counts = new Map<string | undefined, number>();
  for (const user of usersOf(db, file.id).filter((id) => id !== file.id)) {
    const names = edgesOf(db, user, (target) => target === file.id).map(({ key }) => outermost.get(key));
    for (const name of new Set(names)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  let chars = 0;
  return [...lengths]
    .filter(([name]) => !name.includes("/"))
    .sort(([a, x], [b, y]) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || y - x)
    .slice(0, MAX_NAMES)
    .map(([name]) => name)
    .filter((name, at) => {
      chars += name.length;
      return at === 0 || chars <= NAME_CHARS;
    });
}
