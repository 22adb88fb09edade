/** One snapshot of the graph, for the length of a query. It remembers the rows that it has read. */

import { remember } from "../../base/collections.ts";
import type { Role } from "../../facts/facts.ts";
import type { Linking } from "../../facts/linking.ts";
import type { Edge } from "../../facts/links.ts";
import { languageNamed } from "../../languages/detect.ts";
import { fileWithId, symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { symbolsQualified, symbolWithKey } from "../../store/edges.ts";
import { edgesAndGuessesOf, edgesOf } from "../../store/links.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { Served } from "../routes/served.ts";

/** The surest first. */
export const CONFIDENCES = ["EXTRACTED", "INFERRED", "AMBIGUOUS"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** Finding a symbol by its key scans its file, so past this many the file is read whole. */
const FEW_SYMBOLS = 16;

export class GraphView {
  readonly db: Database;
  readonly #files = new Map<number, FileRow | undefined>();
  readonly #symbols = new Map<number, Map<number, SymbolRow | undefined>>();
  readonly #outlines = new Map<number, SymbolRow[]>();
  readonly #edges = new Map<number, Edge[]>();
  readonly #edgesAndGuesses = new Map<number, Edge[]>();
  readonly #byOwner = new Map<number, Map<number, Edge[]>>();
  readonly #answers = new Map<string, unknown>();
  #served: Served | undefined;

  constructor(db: Database) {
    this.db = db;
  }

  get served(): Served {
    this.#served ??= Served.of(this.db);
    return this.#served;
  }

  /** Undefined for a file that is gone or skipped. */
  file(id: number): FileRow | undefined {
    const file = remember(this.#files, id, () => fileWithId(this.db, id));
    return file?.skip ? undefined : file;
  }

  /** All of a file's symbols, in order. */
  outline(file: number): SymbolRow[] {
    return remember(this.#outlines, file, () => symbolsIn(this.db, file));
  }

  symbol(file: number, key: number): SymbolRow | undefined {
    const known = remember(this.#symbols, file, () => new Map());
    return remember(known, key, () => {
      if (known.size < FEW_SYMBOLS) return symbolWithKey(this.db, file, key);
      return this.once(`keys ${file}`, () => Map.groupBy(this.outline(file), (symbol) => symbol.key)).get(key)?.[0];
    });
  }

  edges(file: number): Edge[] {
    return remember(this.#edges, file, () => edgesOf(this.db, file));
  }

  /** The same with the requests that may mean another route. */
  edgesAndGuesses(file: number): Edge[] {
    return remember(this.#edgesAndGuesses, file, () => edgesAndGuessesOf(this.db, file));
  }

  /** What a symbol's own edges of one role lead to, such as its bases. */
  targets(symbol: SymbolRow, role: Role): SymbolRow[] {
    const { fileId, key } = symbol;
    const byOwner = remember(this.#byOwner, fileId, () => Map.groupBy(this.edges(fileId), ({ owner }) => owner));
    return (byOwner.get(key) ?? []).flatMap((edge) =>
      edge.role === role ? (this.symbol(edge.file, edge.key) ?? []) : [],
    );
  }

  /** Works something out once for this snapshot. */
  once<T>(question: string, compute: () => T): T {
    return remember(this.#answers, question, compute) as T;
  }

  /** Every symbol called `name` whose qualified name puts it in a type called `owner`, in any file. */
  members(owner: string, name: string): SymbolRow[] {
    return symbolsQualified(this.db, name, `${owner}.${name}`);
  }
}

export function linkingOf(language: string): Linking | undefined {
  return languageNamed(language)?.linking;
}

export function confidenceOf(inferred: boolean): Confidence {
  return inferred ? "INFERRED" : "EXTRACTED";
}

/** `start` and all that `next` leads to from there, nearest first. Cycles end. */
export function closure(start: SymbolRow, next: (symbol: SymbolRow) => SymbolRow[]): SymbolRow[] {
  const found = new Map([[start.id, start]]);
  for (const symbol of found.values()) {
    for (const other of next(symbol)) if (!found.has(other.id)) found.set(other.id, other);
  }
  return [...found.values()];
}
