/** The index as plain records, each once, in an order that only the project's content decides. */
import { compareText } from "../../base/collections.ts";
import { shownPath } from "../../facts/routing.ts";
import { routesOf } from "../../resolve/routing/table.ts";
import { allFiles, symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { importsOf, qualifiedNames } from "../../store/edges.ts";
import { edgesOf } from "../../store/links.ts";
import { servingFiles } from "../../store/routing.ts";

/** Keeps memory flat in the project's size. */
const CACHED_FILES = 4000;

export function* records(db: Database): Generator<object> {
  const files = allFiles(db).filter(({ skip }) => !skip);
  const paths = new Map(files.map(({ id, path }) => [id, path]));
  const nameOf = namer(db, paths);
  const routes = Map.groupBy(routesOf(servingFiles(db)), ({ file }) => file);
  for (const { id, path: file, language } of files) {
    yield { type: "file", file, language };
    for (const { name, qualified, kind, start, end, signature } of symbolsIn(db, id)) {
      yield { type: "symbol", file, name, qualified, kind, start, end, signature };
    }
    const imported = importsOf(db, id).flatMap(({ target, package: name }) =>
      name === undefined ? (paths.get(target ?? 0) ?? []) : `pkg:${name}`,
    );
    for (const to of [...new Set(imported)].sort()) yield { type: "import", from: file, to, confidence: "EXTRACTED" };
    yield* edgeRecords(db, id, nameOf);
    for (const { method, path, handler: at, line } of routes.get(id) ?? []) {
      const handler = (at && nameOf(at.file, at.key)) ?? nameOf(id, 0);
      yield { type: "route", method, path: shownPath(path), handler, file, line };
    }
  }
}

type Namer = (file: number, key: number) => string | undefined;

function namer(db: Database, paths: Map<number, string>): Namer {
  const cache = new Map<number, Map<number, string>>();
  return (file, key) => {
    const path = paths.get(file);
    if (path === undefined) return undefined;
    if (key === 0) return `${path}#`;
    if (!cache.has(file)) {
      if (cache.size >= CACHED_FILES) cache.clear();
      cache.set(file, qualifiedNames(db, file));
    }
    const qualified = cache.get(file)!.get(key);
    return qualified === undefined ? undefined : `${path}#${qualified}`;
  };
}

function* edgeRecords(db: Database, id: number, nameOf: Namer): Generator<object> {
  const edges = edgesOf(db, id).flatMap(({ owner, line, file, key, role, inferred }) => {
    const [from, to] = [nameOf(id, owner) ?? nameOf(id, 0), nameOf(file, key)];
    return to === undefined ? [] : { from, to, line, role, inferred, identity: `${from}\n${to}\n${role}` };
  });
  // Of two edges that differ only in confidence, the surer comes first and is kept.
  edges.sort(
    (a, b) => a.line - b.line || compareText(a.identity, b.identity) || Number(a.inferred) - Number(b.inferred),
  );
  for (const [i, { from, to, line, role, inferred, identity }] of edges.entries()) {
    if (edges[i - 1]?.line === line && edges[i - 1]!.identity === identity) continue;
    const confidence = inferred ? "INFERRED" : "EXTRACTED";
    yield role === "call"
      ? { type: "call", from, to, line, confidence }
      : { type: "reference", from, to, line, role, confidence };
  }
}
