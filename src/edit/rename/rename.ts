/** Renames a symbol or moves a file, in the project on the disk. */

import { distinct } from "../../base/collections.ts";
import { childOf, parentOf } from "../../base/folders.ts";
import { echo, few } from "../../base/format.ts";
import { isType } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import type { Route } from "../../facts/routing.ts";
import { partsOf } from "../../index/terms/terms.ts";
import { namingOf } from "../../languages/naming.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { sniff } from "../../project/read.ts";
import type { Call } from "../../query/call.ts";
import { affectedFiles } from "../../query/check/affected.ts";
import { checkChanges } from "../../query/check/check.ts";
import { implementedBy, silentImplementations } from "../../query/graph/implementations.ts";
import { addressOf, subjectsAmong, twinsOf } from "../../query/graph/references.ts";
import { GraphView, linkingOf } from "../../query/graph/view.ts";
import { QueryError } from "../../query/notes.ts";
import { isBulky, unindexed } from "../../query/search/blind-spots.ts";
import { bulkyText } from "../../query/search/bulky.ts";
import { generatedFiles } from "../../query/search/files.ts";
import { filesThatMayHold } from "../../query/search/holders.ts";
import { startsOf } from "../../query/search/words.ts";
import { missOf } from "../../query/symbols/misses.ts";
import { lookUpSymbols, parseSymbolQuery, type SymbolQuery } from "../../query/symbols/symbol-lookup.ts";
import { routesOf } from "../../resolve/routing/table.ts";
import { allFiles } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { usersOf } from "../../store/edges.ts";
import { routingFiles, servingFiles } from "../../store/routing.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { storedFacts } from "../../store/stored-facts.ts";
import { readOriginal } from "../originals.ts";
import { Refusal } from "../plan.ts";
import type { Renaming, Unproven } from "../renaming.ts";
import { idOf } from "./aliases.ts";
import { wordOf } from "./holders.ts";
import { planRename, type Snapshot, type Surroundings } from "./plan-rename.ts";

export async function planSymbolRename(call: Call, given: string, name: string, file?: string): Promise<Renaming> {
  const { workspace, notes } = call;
  const { root } = workspace;
  const query = parseSymbolQuery(call, given, file);
  const { row, holders, unread } = await workspace.query(notes, (db) => {
    const row = subjectOf(new GraphView(db), query);
    return { row, ...holdersOf(db, root, row) };
  });
  if (row.kind === "component") {
    const { planMove } = await import("../move/plan-move.ts");
    if (/[/\\.]/.test(name))
      throw new Refusal(`Cannot rename ${row.name} to "${echo(name)}": to move its file, name the file`);
    return planMove(
      call,
      row.file,
      childOf(
        parentOf(row.file),
        baseName(row.file).replace(/^[^.]*/, () => name),
      ),
    );
  }
  const { unproven, ...renaming } = await planRename({ path: row.file, language: row.language, symbol: row }, name, {
    holders,
    parse: (path, text, language, detail) => workspace.parse(path, text, language, detail),
    snapshot: (body) => workspace.query(notes, (db) => body(snapshotOf(db, root))),
  });
  return { ...renaming, unproven: [...unproven, ...unread] };
}

function subjectOf(graph: GraphView, query: SymbolQuery): SymbolRow {
  // Where a module shares its address with a function, only the function can be meant.
  const found = subjectsAmong(graph, lookUpSymbols(graph.db, query));
  const rows = distinct(
    found.toSorted((a, b) => +(a.kind === "module") - +(b.kind === "module")),
    addressOf,
  );
  if (rows.length === 0) throw new QueryError(missOf(graph.db, query));
  if (rows.length > 1) {
    throw new Refusal(
      `Cannot rename "${echo(query.name)}": it may mean ${few(rows.map(addressOf))}; give one of those`,
    );
  }
  const [row] = rows as [SymbolRow];
  // A look-up forgives a wrong case and takes a route for its handler, but an edit must be sure.
  if (!query.name.includes(wordOf(row.name))) {
    throw new Refusal(
      `Cannot rename "${echo(query.name)}": no symbol has just that name; did you mean ${addressOf(row)}?`,
    );
  }
  return row;
}

function holdersOf(
  db: Database,
  root: string,
  row: SymbolRow,
): { holders: Surroundings["holders"]; unread: Unproven[] } {
  const word = wordOf(row.name);
  const family = linkingOf(row.language)?.family;
  const isWrittenByTool = toolsFiles(db);
  const users = new Set(usersOf(db, row.fileId));
  const spots = new Map(unindexed(db).map(({ path, reason }) => [path, reason]));
  // A form may be a part of a longer word, of which the index has only the parts.
  const forms =
    namingOf(row.language)?.forms?.(word, { symbol: row, path: row.file, text: readOriginal(root, row.file).text }) ??
    [];
  const files = filesThatMayHold(db, [word, ...forms.flatMap(({ text }) => partsOf(text).join(" ") || [])]);
  const holders = files.flatMap(({ id, path, language, skip }) => {
    const mayUse = linkingOf(language)?.family === family || users.has(id);
    // A database is indexed by its tables.
    if (skip || (!mayUse && sniff(root, path).isBinary)) return [];
    const isGenerated = isWrittenByTool({ id, path, language });
    return { original: readOriginal(root, path), language, mayUse, isGenerated };
  });
  const unread = files.flatMap((file): Unproven | [] => {
    const reason = file.skip && spots.get(file.path);
    const text = reason && isBulky(file) ? bulkyText(root, file.path, [word]) : undefined;
    if (!reason || (text !== undefined && startsOf(word, text).length === 0)) return [];
    return { file: file.path, line: 1, symbol: undefined, kind: "unread", code: reason };
  });
  return { holders, unread };
}

function snapshotOf(db: Database, root: string): Snapshot {
  const graph = new GraphView(db);
  const files = new Map(allFiles(db).map((file) => [file.path, file]));
  const isWrittenByTool = toolsFiles(db);
  return {
    facts: storedFacts(db, root, files),
    usersOf(path) {
      const users = new Set(usersOf(db, files.get(path)!.id));
      return [...files.values()].flatMap(({ id, path }) => (users.has(id) ? path : []));
    },
    related({ file, key }) {
      const symbol = graph.symbol(file, key);
      if (!symbol) return [];
      const isImplicit = symbol.kind === "method" && linkingOf(symbol.language)?.structural;
      const implicit = isImplicit ? [implementedBy(graph, symbol), silentImplementations(graph, symbol)] : [];
      return [...implicit, twinsOf(graph, [symbol])];
    },
    affected: (comparison) => affectedFiles(graph, comparison).filter((path) => !isWrittenByTool(files.get(path)!)),
    linesUsing(definitions) {
      const symbols = definitions.flatMap(({ file, key }) => graph.symbol(file, key) ?? []);
      if (symbols.some((symbol) => isType(symbol.kind) || graph.served.runnersOf(symbol).length > 0))
        return () => undefined;
      const ids = new Set(definitions.map(idOf));
      return (path) =>
        new Set(graph.edges(files.get(path)!.id).flatMap((edge) => (ids.has(idOf(edge)) ? edge.line : [])));
    },
    namingRoutes(handlers) {
      const ids = new Set(handlers.map(idOf));
      const symbols = handlers.flatMap(({ file, key }) => graph.symbol(file, key) ?? []);
      const isServing = symbols.some((symbol) => graph.served.runnersOf(symbol).length > 0);
      const routes = isServing ? routesOf(servingFiles(db)) : [];
      const follows = ({ handler, isNamedForHandler }: Route) => isNamedForHandler && handler && ids.has(idOf(handler));
      const shared = new Set(routes.flatMap((route) => (follows(route) ? [] : route.name)));
      const names = routes.flatMap(({ name }) => (name && !shared.has(name) ? name : []));
      const lines = (names.length > 0 ? routingFiles(db) : []).map(({ path, facts }): [string, number[]] => [
        path,
        facts.flatMap((fact) => (fact.type === "request" && names.includes(fact.name ?? "") ? fact.line : [])),
      ]);
      return { names, lines: new Map(lines) };
    },
    hidden: (changes) =>
      checkChanges(graph, root, changes, { onDisk: [] }).faults.flatMap(({ isProven, file, line }) =>
        isProven ? `${file}:${line}` : [],
      ),
  };
}

function toolsFiles(db: Database): (file: Pick<FileRow, "id" | "path" | "language">) => boolean {
  const marked = generatedFiles(db);
  return ({ id, path, language }) =>
    marked.has(id) || purposesOf(path, language).some((purpose) => purpose === "generated" || purpose === "vendored");
}
