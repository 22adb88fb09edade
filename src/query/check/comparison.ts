/** Two versions of a project, each an overlay on the same facts, and what the text of the change says. */
import { remember } from "../../base/collections.ts";
import { tailsOf } from "../../base/folders.ts";
import type { Lines } from "../../base/lines.ts";
import { COMPONENT, type SymbolFact } from "../../facts/facts.ts";

import type { FactSource } from "../../facts/source.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import type { Place } from "../../resolve/faults/suspects.ts";
import { type OverlaidFile, overlay } from "../../resolve/overlay.ts";
import { Units } from "../../resolve/units.ts";
import type { FileChange } from "../impact/changes.ts";
import { mostAlike, pairsIn } from "../impact/renames.ts";
import type { Version } from "../impact/versions.ts";

/** What became of a definition. */
export interface Fate {
  /** Its qualified name, or its file's path. */
  subject: string;
  /** `untouched` is in a file that did not change. `with-parent` went with the type that held it. */
  state: "untouched" | "kept" | "removed" | "with-parent";
  /** Its new qualified name, or its file's new path. */
  successor?: string | undefined;
  symbol?: SymbolFact | undefined;
}

/** A changed file's symbols, for look-up. */
interface Symbols {
  /** The earlier ones. */
  byKey: Map<number, SymbolFact[]>;
  /** These two go by qualified names. */
  remaining: Set<string>;
  successors: Map<string, string | undefined>;
}

/** Past this many removed files, a moved one is recognised only if it keeps its text, or enough of the end of its path. */
const MAX_RIVALS = 20;

export class Comparison {
  readonly changes: Map<string, FileChange>;
  readonly before: FactSource;
  readonly after: FactSource;
  readonly old: Units;
  readonly now: Units;
  /** The earlier path of each file that has moved. */
  readonly moves: Map<string, string>;
  readonly #destinations: Map<string, string>;
  readonly #read: (path: string) => Lines;
  readonly #symbols = new Map<FileChange, Symbols>();
  readonly #added = new Map<FileChange, number[]>();

  /** `read` gives the text of a file that has not changed. */
  constructor(base: FactSource, changes: FileChange[], read: (path: string) => Lines) {
    this.changes = new Map(changes.map((change) => [change.path, change]));
    this.before = overlay(base, versionsOf(changes, "before"));
    this.after = overlay(base, versionsOf(changes, "after"));
    this.old = new Units(this.before);
    this.now = new Units(this.after);
    this.moves = movesAmong(changes);
    this.#destinations = new Map([...this.moves].reverse().map(([to, from]) => [from, to]));
    this.#read = read;
  }

  linesOf(path: string): Lines {
    return this.changes.get(path)?.after?.lines ?? this.#read(path);
  }

  /** The earlier version of a changed or a moved file. */
  earlier(path: string): Version | undefined {
    return this.changes.get(this.moves.get(path) ?? path)?.before;
  }

  movedTo(path: string): string | undefined {
    return this.#destinations.get(path);
  }

  /** Whether a file now says that it is in another package. */
  isRepackaged(path: string): boolean {
    const [was, is] = [this.old, this.now].map((units) => units.at(path));
    return !!was && !!is && was.linking.implicitImports === true && was.code.package !== is.code.package;
  }

  fateOf({ path, key, name, container }: Place): Fate {
    const change = this.changes.get(path);
    const known = change && remember(this.#symbols, change, () => symbolsOf(change));
    const symbol = known?.byKey.get(key)?.[0];
    const isFile = name === "" || name === COMPONENT || symbol?.kind === "component";
    const subject = isFile ? path : (symbol?.qualified ?? (container ? `${container}.${name}` : name));
    if (!change || !known) return { subject, state: "untouched" };
    if (change.state === "removed") {
      const state = symbol && symbol.parent >= 0 && container ? "with-parent" : "removed";
      return { subject, symbol, successor: isFile ? this.movedTo(path) : undefined, state };
    }
    const { after } = change;
    if (!after || isFile) return { subject, symbol, state: "kept" };
    if (!symbol) return { subject, state: after.lines.text.includes(name) ? "kept" : "removed" };
    const remains = (old: SymbolFact): boolean => known.remaining.has(old.qualified);
    const parent = change.before!.outline.symbols[symbol.parent];
    if (remains(symbol)) return { subject, symbol, state: "kept" };
    if (parent && container && !remains(parent)) return { subject, symbol, state: "with-parent" };
    return { subject, symbol, state: "removed", successor: known.successors.get(subject) };
  }

  /** The lines of a changed file that its earlier version does not have, less comments. */
  addedLines(change: FileChange): number[] {
    return remember(this.#added, change, () => {
      const split = (version: Version | undefined): string[] =>
        Array.from({ length: version?.lines.count ?? 0 }, (_, at) => version!.lines.slice(at + 1).trim());
      const old = new Set(split(this.earlier(change.path)));
      return split(change.after).flatMap((text, at) =>
        old.has(text) || isCommentLine(text, change.language) ? [] : at + 1,
      );
    });
  }
}

function symbolsOf({ before, after, symbols }: FileChange): Symbols {
  return {
    byKey: Map.groupBy(before?.outline.symbols ?? [], ({ key }) => key),
    remaining: new Set(after?.outline.symbols.map(({ qualified }) => qualified)),
    successors: new Map(symbols.map(({ symbol, renamedTo }) => [symbol.qualified, renamedTo])),
  };
}

/** A version that could not be read is left as the facts below have it. */
function versionsOf(changes: FileChange[], side: "before" | "after"): Map<string, OverlaidFile | undefined> {
  const versions = new Map<string, OverlaidFile | undefined>();
  for (const { path, state, language, [side]: version } of changes) {
    if (version) versions.set(path, { text: version.lines.text, language, code: version.outline.packed });
    else if (state === (side === "before" ? "added" : "removed")) versions.set(path, undefined);
    // An import may have led to a file that is no text.
    else if (state === "removed") versions.set(path, { text: "", language, code: undefined });
  }
  return versions;
}

function movesAmong(changes: FileChange[]): Map<string, string> {
  const moves = new Map<string, string>();
  const removed = changes.flatMap(({ state, path, before }) =>
    state === "removed" && before ? { path, text: before.lines.text, shape: pairsIn(before.lines.text) } : [],
  );
  const byText = Map.groupBy(removed, ({ text }) => text);
  const byEnd = new Map<string, typeof removed>();
  for (const file of removed) for (const end of endsOf(file.path)) remember(byEnd, end, () => []).push(file);
  for (const { path, state, after } of removed.length > 0 ? changes : []) {
    if (state !== "added" || !after) continue;
    const near = endsOf(path)
      .map((end) => byEnd.get(end) ?? [])
      .find(({ length }) => length <= MAX_RIVALS);
    const rivals = [...(near ?? []), ...(byText.get(after.lines.text)?.slice(0, 1) ?? [])];
    const from = mostAlike(pairsIn(after.lines.text), rivals, ({ shape }) => shape);
    if (from) moves.set(path, from.path);
  }
  return moves;
}

/** From the empty one to the whole path. */
function endsOf(path: string): string[] {
  return ["", ...tailsOf(path).reverse()];
}
