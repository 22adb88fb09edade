/** Which files depend on a file or a package, and what a file depends on. */

import { compareText, distinct } from "../../base/collections.ts";
import type { Edge } from "../../facts/links.ts";
import { importsOf, importsOfFile, importsOfPackage, shareScope, usersOf } from "../../store/edges.ts";
import { edgesOf } from "../../store/links.ts";
import type { FileRow } from "../../store/rows.ts";
import { type Confidence, confidenceOf, type GraphView } from "./view.ts";

export interface FileLink {
  /** A path, or `pkg:<name>`. */
  path: string;
  confidence: Confidence;
  /** False where the two files share a scope, and so need no import. */
  imported: boolean;
}

export function dependentsOf(graph: GraphView, file: FileRow): { links: FileLink[]; indirect: string[] } {
  const importers = new Set(importsOfFile(graph.db, file.id).map((row) => row.file));
  const links = [...importers].flatMap((id) => importLink(graph.file(id)?.path));
  // These use its symbols through another file, which re-exports or returns them.
  const indirect: string[] = [];
  for (const user of usersOf(graph.db, file.id)) {
    const path = user === file.id || importers.has(user) ? undefined : graph.file(user)?.path;
    if (path === undefined) continue;
    const edges = edgesOf(graph.db, user, (target) => target === file.id);
    // Its only edges may be guesses.
    if (edges.length === 0) continue;
    if (shareScope(graph.db, file.id, user)) links.push(scopeLink(path, edges));
    else indirect.push(path);
  }
  return { links: ordered(links), indirect: indirect.sort() };
}

export function dependenciesOf(graph: GraphView, file: FileRow): { links: FileLink[]; unresolved: string[] } {
  const imports = importsOf(graph.db, file.id);
  const links = imports.flatMap(({ target, package: name }) =>
    importLink(name === undefined ? graph.file(target ?? 0)?.path : `pkg:${name}`),
  );
  for (const [target, edges] of Map.groupBy(graph.edges(file.id), (edge) => edge.file)) {
    const path = target === file.id ? undefined : graph.file(target)?.path;
    if (path !== undefined && shareScope(graph.db, file.id, target)) links.push(scopeLink(path, edges));
  }
  const unresolved = imports.flatMap(({ state, module }) => (state === "unresolved" ? module : []));
  return { links: ordered(links), unresolved: [...new Set(unresolved)] };
}

export function importersOfPackage(graph: GraphView, name: string): FileLink[] {
  return ordered(importsOfPackage(graph.db, name).flatMap(({ file }) => importLink(graph.file(file)?.path)));
}

function importLink(path: string | undefined): FileLink[] {
  return path === undefined ? [] : [{ path, confidence: "EXTRACTED", imported: true }];
}

function scopeLink(path: string, edges: Edge[]): FileLink {
  return { path, confidence: confidenceOf(edges.every(({ inferred }) => inferred)), imported: false };
}

/** The surest first, and the project's files before packages. */
function ordered(links: FileLink[]): FileLink[] {
  const rank = ({ path, confidence }: FileLink) => (confidence === "INFERRED" ? 2 : Number(path.startsWith("pkg:")));
  return distinct(links, ({ path }) => path).sort((a, b) => rank(a) - rank(b) || compareText(a.path, b.path));
}
