/** What still names a removed symbol or file. The graph has no edges to what is gone, so the text is searched. */
import { posix } from "node:path";
import { type GraphView, linkingOf } from "../graph/view.ts";
import { hash32 } from "../hash.ts";
import { allFiles, fileAt, symbolsNamed } from "../store/catalog.ts";
import { importsOf, importsOfFile, shareScope } from "../store/edges.ts";
import { looseImports } from "../store/loose-imports.ts";
import type { FileRow } from "../store/rows.ts";
import { findMentions, lineReader } from "../tools/mentions.ts";
import type { FileChange } from "./changes.ts";

export interface Leftover {
  /** The removed symbol's qualified name, or the removed file. */
  of: string;
  file: FileRow;
  line: number;
  code: string;
  /** Nothing but the name ties it to what was removed. */
  possible: boolean;
}

const COMMENT = /^\s*(\/\/|\/\*|\*\s|#\s|--\s)/;

export function leftoversOf(
  graph: GraphView,
  root: string,
  changes: FileChange[],
): { found: Leftover[]; note?: string | undefined } {
  const { db } = graph;
  const found: Leftover[] = [];
  const read = lineReader(root);
  const removals = changes.flatMap((change) => {
    const family = linkingOf(change.language)?.family;
    const symbols = change.symbols.flatMap(({ state, symbol }) => (state === "removed" ? symbol : []));
    if (!linkingOf(change.language) || (symbols.length === 0 && change.state !== "removed")) return [];
    const home = fileAt(db, change.path);
    const near = new Set(home ? [home.id, ...importsOfFile(db, home.id).map(({ file }) => file)] : []);
    for (const { file: id, line } of home ? [] : importsOfRemoved(graph, change.path)) {
      const file = graph.file(id);
      if (!file || linkingOf(file.language)?.family !== family) continue;
      near.add(id);
      found.push({ of: change.path, file, line, code: read(file.path, line).trim(), possible: false });
    }
    const isNear = ({ id }: FileRow) => near.has(id) || (home !== undefined && shareScope(db, home.id, id));
    return symbols.map((symbol) => ({ symbol, family, isNear, path: change.path }));
  });
  if (removals.length === 0) return { found };

  const families = new Set(removals.map(({ family }) => family));
  const files = allFiles(db).filter(({ language }) => linkingOf(language) && families.has(linkingOf(language)!.family));
  const byName = Map.groupBy(removals, ({ symbol }) => symbol.name);
  const names = [...byName.keys()];
  const { matches, note } = findMentions(
    root,
    files,
    names,
    names.flatMap((name) => symbolsNamed(db, name)),
  );
  const listed = new Set(found.map(({ file, line }) => `${file.id} ${line}`));
  for (const { file, line } of matches) {
    const code = read(file.path, line).trim();
    if (COMMENT.test(code) || listed.has(`${file.id} ${line}`)) continue;
    const edges = graph.edges(file.id).filter((edge) => edge.line === line);
    const words = new Set(code.split(/[^\p{L}\p{N}_$]+/u));
    for (const name of names.filter((name) => words.has(name) || (/[^\w$]/.test(name) && code.includes(name)))) {
      const called = edges.some((edge) => edge.file === 0 && edge.key === hash32(name));
      if (!called && edges.some((edge) => graph.symbol(edge.file, edge.key)?.name === name)) continue;
      const candidates = byName.get(name)!.filter(({ family }) => family === linkingOf(file.language)?.family);
      const removal = candidates.find(({ isNear }) => isNear(file)) ?? candidates[0];
      if (!removal) continue;
      const near = removal.isNear(file);
      const imported = importsOf(db, file.id).some((row) => row.line === line && row.package === undefined);
      const isMember = removal.symbol.qualified !== name;
      // Far from its file, only a call, an import or a member's selection is worth a look.
      const selected = [".", "::", "->"].some((mark) => code.includes(mark + name));
      if (!called && !(isMember ? near && selected : near || imported)) continue;
      const invoked = called || code.includes(`${name}(`);
      found.push({ of: removal.symbol.qualified, file, line, code, possible: !near || !(invoked || imported) });
    }
  }
  return { found, note };
}

/** Imports that lead nowhere in the project, and whose specifier spells the end of the removed path. */
function importsOfRemoved(graph: GraphView, path: string): { file: number; line: number }[] {
  const stemOf = (name: string) => name.replace(/(?<=[^/.])\.\w+$/, "").replace(/\/(index|__init__|mod)$/, "");
  const stem = stemOf(path);
  return looseImports(graph.db, posix.basename(stem)).filter(({ file, module }) => {
    if (/^\.\.?\//.test(module)) {
      const named = posix.join(posix.dirname(graph.file(file)?.path ?? ""), module);
      return named === stem || stemOf(named) === stem;
    }
    const dotted = module
      .replace(/^(crate|self|super|[@~])(::|\/)/, "")
      .split(/[./\\:]+/)
      .filter(Boolean)
      .join("/");
    return [dotted, stemOf(module)].some((spelled) => `/${stem}`.endsWith(`/${spelled}`));
  });
}
