/** What is upstream and downstream of each kind of target. */

import { distinct } from "../../base/collections.ts";
import { echo, few } from "../../base/format.ts";
import type { Role } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import { moduleStem } from "../../languages/conventions.ts";
import { packageNames } from "../../store/edges.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import type { Call } from "../call.ts";
import { calleesOf } from "../graph/callees.ts";
import { dependenciesOf, dependentsOf, type FileLink, importersOfPackage } from "../graph/dependents.ts";
import { addressOf, guessedRequests, plausibleCalls, provenUses, twinsOf, usesOfTwins } from "../graph/references.ts";
import { type Confidence, type GraphView, linkingOf } from "../graph/view.ts";
import type { Notes } from "../notes.ts";
import { lineReader } from "../search/line-reader.ts";
import { clip } from "../search/preview.ts";
import type { Target } from "../symbols/dependency-target.ts";
import { nearest } from "../symbols/symbol-lookup.ts";
import { noteNoCalls, noteRunners, noteTwins } from "./gaps.ts";

export interface Dependency {
  filePath: string;
  symbol?: string | undefined;
  line?: number;
  code?: string;
  /** Absent for a call, or for a file's import. */
  role?: Role | undefined;
  /** For a request that the target sends: the routes of the handler. */
  route?: string | undefined;
  /** The base method or the subclass that the code names instead of the target. */
  via?: string | undefined;
  /** Which symbol it concerns, where the name has several. */
  target?: string | undefined;
  confidence: Confidence;
}

export interface List {
  /** An entry is built only if it is shown, since that reads its file. */
  entries: (() => Dependency)[];
  /** How many of them, from the start, are not `AMBIGUOUS`. */
  proven: number;
  /** Set where the list alone could pass for every use: what to count in the text, and whether any use is proven. */
  unproven?: {
    words: string[];
    definitions: SymbolRow[];
    listed(file: FileRow, line: number): boolean;
    isUsed?: boolean;
  };
}

export const EMPTY: List = { entries: [], proven: 0 };

export function upstreamOf(call: Call, graph: GraphView, target: Target): List {
  if (target.kind === "symbol") return callers(call, graph, target.symbols);
  if (target.kind === "file") return importers(call, graph, target.file);
  const list = fileList(importersOfPackage(graph, target.name));
  if (list.proven > 0) return list;
  const names = nearest(packageNames(graph.db), target.name);
  if (names.length > 0) call.notes.add({ type: "near-packages", names });
  return { ...list, unproven: { words: [target.name], definitions: [], listed: () => false } };
}

export function downstreamOf(call: Call, graph: GraphView, target: Target): List {
  if (target.kind === "symbol") return callees(call, graph, target.symbols);
  if (target.kind === "package") return EMPTY;
  const { links, unresolved } = dependenciesOf(graph, target.file);
  noteNoEdges(call.notes, target.file);
  if (unresolved.length > 0) call.notes.add({ type: "unresolved-imports", names: unresolved });
  return fileList(links);
}

function importers({ notes }: Call, graph: GraphView, file: FileRow): List {
  const { links, indirect } = dependentsOf(graph, file);
  noteNoEdges(notes, file);
  if (indirect.length > 0) notes.add({ type: "indirect-users", names: indirect });
  const list = fileList(links);
  if (links.length > 0) return list;
  const word = baseName(moduleStem(file.path, file.language));
  return { ...list, unproven: { words: [word], definitions: [], listed: ({ id }) => id === file.id } };
}

function callers({ workspace, notes }: Call, graph: GraphView, symbols: SymbolRow[]): List {
  const all = provenUses(graph, symbols);
  // An import says nothing new about a file whose uses are listed.
  const using = new Set(all.flatMap(({ file, role }) => (role === "import" ? [] : file.id)));
  const proven = all.filter(({ file, role }) => role !== "import" || !using.has(file.id));
  const place = (file: FileRow, line: number) => `${file.id} ${line}`;
  const listed = new Set(all.map(({ file, line }) => place(file, line)));
  const possible = [
    ...guessedRequests(graph, symbols),
    ...usesOfTwins(graph, twinsOf(graph, symbols), symbols),
    ...plausibleCalls(graph, symbols),
  ];
  const unlisted = possible.filter(({ file, line }) => !listed.has(place(file, line)));
  const guesses = distinct(unlisted, ({ file, line, owner }) => `${place(file, line)} ${owner}`);
  for (const { file, line } of guesses) listed.add(place(file, line));

  const lineOf = lineReader(workspace.root);
  const nameOf = namer(symbols);
  const entries = [...proven, ...guesses].map(
    ({ file, line, owner, role, via, target, confidence }) =>
      (): Dependency => {
        const text = lineOf(file.path, line);
        return {
          filePath: file.path,
          symbol: graph.symbol(file.id, owner)?.qualified ?? "",
          line,
          code: clip(text, text.indexOf((target ?? symbols[0]!).name)),
          role: role === "call" ? undefined : role,
          via: via?.qualified,
          target: target && target !== via ? nameOf(target) : undefined,
          confidence,
        };
      },
  );
  noteNoCalls(notes, symbols);
  noteTwins(notes, graph, symbols, "AMBIGUOUS");
  const isRun = noteRunners(notes, graph, symbols);
  const unproven: List["unproven"] = {
    words: symbols.map(({ name }) => name),
    definitions: symbols,
    listed: (file, line) => listed.has(place(file, line)),
    isUsed: isRun || proven.some(({ role }) => role !== "import" && role !== "overrides"),
  };
  return { entries, proven: proven.length, unproven };
}

function callees({ workspace, notes }: Call, graph: GraphView, symbols: SymbolRow[]): List {
  const found = calleesOf(graph, symbols, lineReader(workspace.root));
  const nameOf = namer(symbols);
  noteNoCalls(notes, symbols);
  if (found.vague.length > 0) notes.add({ type: "vague-callees", names: found.vague });
  return {
    entries: found.callees.map(({ symbol, role, user, confidence }) => () => ({
      filePath: symbol.file,
      symbol: symbol.qualified,
      line: symbol.start,
      role: role === "call" ? undefined : role,
      route:
        role === "request"
          ? few(
              graph.served.runnersOf(symbol).flatMap(({ route }) => route ?? []),
              3,
            )
          : undefined,
      target: nameOf(user),
      confidence,
    })),
    proven: found.callees.filter(({ confidence }) => confidence !== "AMBIGUOUS").length,
  };
}

/** The shortest name that tells one of the symbols from the rest; none if there is only one. */
function namer(symbols: SymbolRow[]): (symbol: SymbolRow) => string | undefined {
  const definitions = distinct(symbols, addressOf);
  const byName = Map.groupBy(definitions, ({ qualified }) => qualified);
  return (symbol) => {
    if (definitions.length === 1) return undefined;
    return echo(byName.get(symbol.qualified)!.length === 1 ? symbol.qualified : addressOf(symbol));
  };
}

function fileList(links: FileLink[]): List {
  const entries = links.map(
    ({ path, imported, confidence }) =>
      (): Dependency => ({ filePath: path, role: imported ? undefined : "use", confidence }),
  );
  return { entries, proven: links.length };
}

function noteNoEdges(notes: Notes, { language }: FileRow): void {
  if (!linkingOf(language)) notes.add({ type: "no-edges", language });
}
