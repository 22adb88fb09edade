/** Gathers what a move leaves as it is, though it may depend on where the file was. */
import { compareText, distinct } from "../../base/collections.ts";
import { foldersAbove, parentOf } from "../../base/folders.ts";
import { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import { livenessOf } from "../../languages/liveness.ts";
import { movingOf } from "../../languages/moving.ts";
import { brokenRequests } from "../../query/check/requests.ts";
import { routeChange } from "../../query/check/routes.ts";
import { leftScans } from "../../query/check/scans.ts";
import { GraphView } from "../../query/graph/view.ts";
import { isBulky, unindexed } from "../../query/search/blind-spots.ts";
import { bulkyText } from "../../query/search/bulky.ts";
import { holdersOf } from "../../query/search/holders.ts";
import { clip } from "../../query/search/preview.ts";
import { nameAround } from "../../query/symbols/around.ts";
import type { Database } from "../../store/database.ts";
import { usersOf } from "../../store/edges.ts";
import { routingFiles } from "../../store/routing.ts";
import type { FileEdit } from "../plan.ts";
import type { Unproven } from "../renaming.ts";
import {
  computedIn,
  configsAbove,
  globsIn,
  isTemplate,
  type Mention,
  mentionsIn,
  ownPlaceIn,
  phrasesFor,
  wordsFor,
} from "./mentions.ts";
import { type Loss, lineAfter } from "./verify.ts";
import type { Versions } from "./versions.ts";

interface Outcome {
  versions: Versions;
  db: Database;
  root: string;
  /** These three are by the paths before the move. */
  editOf: Map<string, FileEdit>;
  affected: string[];
  losses: Loss[];
}

export function leftovers(outcome: Outcome): Unproven[] {
  const { versions, db, root } = outcome;
  const { from, to, rows } = versions;
  const { id, language } = rows.get(from)!;
  const graph = new GraphView(db);
  const lines = distinct(mentionsOf(outcome), ({ file, line }) => `${line} ${file}`).map(
    ({ file, line, kind, column = 0 }) => {
      const symbols = versions.changes.get(file)?.after?.outline.symbols ?? graph.outline(rows.get(file)?.id ?? 0);
      return {
        file,
        line,
        kind,
        symbol: nameAround(symbols, line),
        code: clip(versions.linesOf(file).slice(line), column),
      };
    },
  );

  const phrases = phrasesFor(from, language);
  const unread = unindexed(db).filter(({ path }) => {
    const row = rows.get(path)!;
    const text = isBulky(row) || !row.skip ? bulkyText(root, path, phrases) : undefined;
    return text === undefined || phrases.some((phrase) => text.includes(phrase));
  });
  // A template that nothing is seen to use is most likely found by a name that is computed.
  const isUnclaimed = isTemplate(language) && usersOf(db, id).every((user) => user === id);
  const isLoadedByPlace = isUnclaimed || livenessOf(language)?.entryFiles?.test(from);
  const companions =
    movingOf(language)
      .companions?.(from)
      .filter((path) => rows.has(path)) ?? [];
  return [
    ...(isLoadedByPlace
      ? [wholeFile(to, "definition", `a tool or a framework may load this file by its path, ${from}`)]
      : []),
    ...companions.map((path) => wholeFile(path, "definition", `it is found by the path ${from}; move it too`)),
    ...lines.sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    ...unread.map(({ path, reason }) => wholeFile(path, "unread", reason)),
  ];
}

function wholeFile(file: string, kind: Unproven["kind"], reason: string): Unproven {
  return { file, line: 1, symbol: undefined, kind, code: `(${reason})` };
}

function mentionsOf({ versions, db, editOf, affected, losses }: Outcome): Mention[] {
  const { from, to, rows } = versions;
  const holding = (words: string[]): string[] => holdersOf(db, words).map((path) => versions.later(path));
  const moved = editOf.get(from)!;
  const lines = new Lines(moved.original.text);
  const rewritten = new Set(moved.replacements.map(({ start }) => lineAfter(moved, lines.lineAt(start))));
  const globbers = holding(["glob"]).filter(
    (path) => path !== to && foldersAbove(from).includes(parentOf(parentOf(path))),
  );
  const routes = routeChange(versions, [...affected, to], () => routingFiles(db));
  const uses = [
    ...losses.map(({ path, line }) => ({ file: versions.later(path), line: lineAfter(editOf.get(path), line) })),
    ...(routes ? brokenRequests(versions, routes) : []),
    ...leftScans(versions, holding),
  ];
  return [
    ...uses.map(({ file, line }): Mention => ({ file, line, kind: "use" })),
    ...[...new Set([to, ...holding(wordsFor(from, rows.get(from)!.language))])].flatMap((path) =>
      mentionsIn(path, versions),
    ),
    ...[...configsAbove(versions), ...globbers].flatMap((path) => globsIn(path, versions)),
    ...ownPlaceIn(versions, rewritten),
    ...(parentOf(from) ? holding([baseName(parentOf(from))]) : []).flatMap((path) => computedIn(path, versions)),
  ];
}
