/**
 * The definitions and files that nothing reaches or mentions.
 *
 * People delete what this lists, so any word that spells a name counts as a use of it, unless an edge proves that it
 * means something else. What is left when all that the entry points lead to has been marked is unused.
 *
 * @module
 */

import type { Kind } from "../../facts/facts.ts";
import type { Surroundings } from "../../facts/liveness.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { languageNamed, PLAIN_TEXT } from "../../languages/detect.ts";
import { livenessByFamily, livenessOf } from "../../languages/liveness.ts";
import { isTestOrSupport, isTranslation, isWorkingCode, purposesOf } from "../../languages/purposes.ts";
import { globMatcher } from "../../project/glob.ts";
import { currentText } from "../../project/recent-texts.ts";
import { loadSettings } from "../../project/settings.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { importSets } from "../../store/edges.ts";
import type { FileRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { inlineTests } from "../impact/inline-tests.ts";
import { QueryError } from "../notes.ts";
import { Served } from "../routes/served.ts";
import { type BlindSpot, isBulky, unreadable, whyUnread } from "../search/blind-spots.ts";
import { generatedFiles } from "../search/files.ts";
import { scopeOf } from "../search/scope.ts";
import { Keepers } from "./keepers.ts";
import { type Definition, type Source, sourceOf } from "./sources.ts";
import { surroundingsOf } from "./surroundings.ts";
import { type Knot, type Life, mark, Web } from "./web.ts";

export interface UnusedDefinition {
  symbol: string;
  kind: Kind;
  file: string;
  line: number;
  /** The lines to delete, with the comments above it. */
  start: number;
  end: number;
  /** Some of the other unused definitions and files that use it, and must go with it. */
  usedBy: string[];
}

export interface Unused {
  unused: UnusedDefinition[];
  /** Those that can go whole. Their definitions are in `unused` too. */
  files: string[];
  testOnly: UnusedDefinition[];
  /** How many files were judged, and how many of those have a library's public interface, which was taken as used. */
  judged: number;
  published: number;
  /** The languages of the code that was not judged, for want of call edges. */
  unjudged: string[];
  /** Files that may hold a use, and could not be read. */
  unread: BlindSpot[];
}

const MAX_USERS = 3;

export async function findUnused({ workspace, notes }: Call, path: string | undefined): Promise<Unused> {
  const { root } = workspace;
  const { hasFile = () => true } = scopeOf(root, { path });
  const isWanted = ({ path, language }: FileRow): boolean => hasFile(path, language);
  return workspace.query(notes, (db) => {
    const files = allFiles(db);
    if (path && !files.some(isWanted)) throw new QueryError({ type: "not-in-index", path, skip: undefined });
    const unread = unreadable(root, files);
    const generated = generatedFiles(db);
    const isJudged = (file: FileRow): boolean =>
      !file.skip &&
      !file.problem &&
      !generated.has(file.id) &&
      !livenessOf(file.language)?.keptFiles?.test(file.path) &&
      isWorkingCode(file.path, file.language);
    const sets = importSets(db);
    const sources = files.filter(mayHoldUses).flatMap((file) => {
      const text = currentText(root, file.path);
      if (text === undefined) unread.push(...whyUnread(root, file.path));
      return text === undefined ? [] : sourceOf(db, file, text, isJudged(file), sets);
    });
    const published = markAlive(db, root, sources, isJudged);
    const wanted = sources.filter(({ file }) => isWanted(file));
    const working = wanted.filter(({ file }) => isJudged(file));
    const users = unusedUsers(sources);
    const listed = (life: Life | undefined): UnusedDefinition[] =>
      working.flatMap(({ definitions }) =>
        definitions.filter((one) => isOutermost(one, life)).map((one) => described(one, users.get(one.knot))),
      );
    const languages = [...new Set(working.map(({ file }) => file.language))];
    return {
      unused: listed(undefined),
      files: working.filter(({ knot }) => !knot.life).map(({ file }) => file.path),
      testOnly: listed("tests").filter(({ file, line }) => !published.tests.has(`${file}:${line}`)),
      judged: working.filter(({ definitions }) => definitions.length > 0).length,
      published: working.filter((source) => published.sources.has(source)).length,
      unjudged: languages
        .filter((name) => name !== PLAIN_TEXT && !languageNamed(name)?.data && !livenessOf(name))
        .sort(),
      unread,
    };
  });
}

function mayHoldUses(file: FileRow): boolean {
  const { path, skip, language } = file;
  if (skip && !isBulky(file)) return false;
  return !(isTranslation(path) && languageNamed(language)?.data) && !purposesOf(path, language).includes("lock");
}

/** Returns the files of libraries, and the places of the tests that stand among working code. */
function markAlive(
  db: Database,
  root: string,
  sources: Source[],
  isJudged: (file: FileRow) => boolean,
): { sources: Set<Source>; tests: Set<string> } {
  const web = new Web();
  const project = surroundingsOf(sources);
  const served = Served.of(db);
  const declared = declaredEntries(root, sources, project);
  const isInlineTest = inlineTests(root);
  const found = { sources: new Set<Source>(), tests: new Set<string>() };
  for (const source of sources) {
    const { file, rules, definitions } = source;
    const symbols = definitions.map(({ symbol }) => symbol);
    for (const symbol of languageNamed(file.language)?.tests?.isMarked ? symbols : []) {
      const isInTest = found.tests.has(`${file.path}:${symbols[symbol.parent]?.start}`);
      if (isInTest || isInlineTest(symbol, symbols)) found.tests.add(`${file.path}:${symbol.start}`);
    }
    if (declared.hasFile(file.path) || rules?.entryFiles?.test(file.path)) {
      web.roots[isTestOrSupport(file.path, file.language) ? "tests" : "working"].keeps(source.whole);
    } else if (isTestOrSupport(file.path, file.language)) web.roots.tests.keeps(source.knot);
    else if (!isJudged(file) || runsByItself(source)) web.roots.working.keeps(source.knot);
  }
  new Keepers(web, sources, {
    project,
    exposureOf(source) {
      const exposure = source.rules?.exposure(source.file.path, project);
      if (exposure) found.sources.add(source);
      return exposure;
    },
    isEntry: ({ symbol }) => served.runnersOf(symbol).length > 0 || declared.hasSymbol(symbol.file, symbol.qualified),
    isTest: ({ symbol }) => found.tests.has(`${symbol.file}:${symbol.start}`),
  }).tie();
  for (const life of ["working", "tests"] as const) mark(web.roots[life], life);
  for (const source of sources) keepBodies(source);
  return found;
}

/** From manifests, and from the setting `entryPoints`: a glob for files, or `GLOB#NAME` for definitions. */
function declaredEntries(
  root: string,
  sources: Source[],
  project: Surroundings,
): { hasFile(path: string): boolean; hasSymbol(path: string, qualified: string): boolean } {
  const rules = [...livenessByFamily.values()];
  const offered = new Set(
    sources.flatMap(({ file }) => rules.flatMap((one) => one.declaredEntries?.(file.path, project) ?? [])),
  );
  const entries = loadSettings(root, {}).entryPoints.map((entry) => {
    const [files = "", name] = entry.split("#");
    return { hasFile: globMatcher(files), hasName: name ? globMatcher(name.replaceAll(".", "/"), true) : undefined };
  });
  return {
    hasFile: (path) => offered.has(path) || entries.some(({ hasFile, hasName }) => !hasName && hasFile(path)),
    hasSymbol: (path, qualified) =>
      entries.some(({ hasFile, hasName }) => hasFile(path) && (hasName?.(qualified.replaceAll(".", "/")) ?? true)),
  };
}

/** Whether a file may be a script, having more than definitions, or nothing that could be judged. */
function runsByItself({ rules, lines, definitions, file }: Source): boolean {
  if (
    !rules ||
    rules.loadedFiles?.test(file.path) ||
    lines.text.startsWith("#!") ||
    !definitions.some(({ isSeparable }) => isSeparable)
  )
    return true;
  const rest = lines.text.split("\n");
  for (const { symbol, first, isSeparable, parent } of definitions) {
    // A value that calls something may be there for that alone, if its file is loaded without being imported.
    const isValue = rules.loadsByPath && !parent && symbol.kind !== "module";
    if (isSeparable || isValue) rest.fill("", first - 1, symbol.end);
  }
  const code = rest.filter((line) => line.trim() && !isCommentLine(line, file.language)).join("\n");
  return /\p{L}/u.test(code.replaceAll("\r", "").replace(rules.preamble, ""));
}

/** Where a block cannot be empty, a type that stays keeps one of its members. */
function keepBodies({ rules, definitions }: Source): void {
  for (const [type, members] of rules?.needsBodies ? Map.groupBy(definitions, ({ parent }) => parent) : []) {
    const life = type?.knot.life;
    if (life && !type.symbol.doc && members.every(({ knot }) => !knot.life)) mark(members[0]!.knot, life);
  }
}

function isOutermost({ isSeparable, knot, parent }: Definition, life: Life | undefined): boolean {
  return isSeparable && knot.life === life && !(parent?.isSeparable && parent.knot.life === life);
}

function described({ symbol, first }: Definition, users: string[] = []): UnusedDefinition {
  const { qualified, kind, file, start, end } = symbol;
  const others = users.filter((user) => user !== `${file}#${qualified}` && user !== file);
  const usedBy = others.filter((user) => !others.some((whole) => user.startsWith(`${whole}#`)));
  return { symbol: qualified, kind, file, line: start, start: first, end, usedBy };
}

/** A few of the unused definitions and files that lead to each knot, directly or through names. */
function unusedUsers(sources: Source[]): Map<Knot, string[]> {
  const addresses = new Map<Knot, string>();
  for (const { knot, file, definitions } of sources) {
    addresses.set(knot, file.path);
    for (const { knot: own, parent, symbol, isSeparable } of definitions) {
      const outer = parent?.isSeparable && !parent.knot.life ? addresses.get(parent.knot) : undefined;
      if (isSeparable) addresses.set(own, outer ?? `${file.path}#${symbol.qualified}`);
    }
  }
  const users = new Map<Knot, string[]>();
  for (const [start, address] of addresses) {
    const pending = start.life ? [] : [...start.next];
    for (let knot = pending.pop(); knot; knot = pending.pop()) {
      const known = users.get(knot) ?? [];
      // A joint is passed only for the name that it waits for, and not for its type.
      if (knot.life || knot.lacking > 1 || known.length > MAX_USERS || known.includes(address)) continue;
      users.set(knot, [...known, address]);
      if (!addresses.has(knot)) for (const other of knot.next) pending.push(other);
    }
  }
  return users;
}
