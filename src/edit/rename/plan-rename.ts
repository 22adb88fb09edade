/** Plans the rename of a symbol. It reads only through its `Surroundings`, so a test needs no index. */
import { childOf, parentOf } from "../../base/folders.ts";
import { counted, echo, few } from "../../base/format.ts";
import { Lines } from "../../base/lines.ts";
import { isType, type SymbolFact } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import type { FactSource } from "../../facts/source.ts";
import type { Detail, Parsed } from "../../index/jobs.ts";
import { namingOf } from "../../languages/naming.ts";
import { Comparison } from "../../query/check/comparison.ts";
import { compareText, distinct } from "../../query/graph/view.ts";
import type { FileChange } from "../../query/impact/changes.ts";
import { overlay } from "../../resolve/overlay.ts";
import { Units } from "../../resolve/units.ts";
import { editedText, type FileEdit, type Original, Refusal, type Replacement } from "../plan.ts";
import type { Renaming, Unproven } from "../renaming.ts";
import { idOf } from "./aliases.ts";
import { type Holder, holderOf, type Id, type Occurrence, wordOf } from "./holders.ts";
import { leftoversIn, listed } from "./leftovers.ts";
import { Meanings } from "./meanings.ts";
import { clashes, type Definition, weigh, whyInvalid } from "./obstacles.ts";
import { type Change, replacementsIn } from "./replacements.ts";
import { shiftsIn } from "./verify.ts";

export interface Subject {
  path: string;
  language: string;
  symbol: SymbolFact;
}

export interface Surroundings {
  /** Every file that may spell the name. `mayUse` says that its code could mean the symbol by it. */
  holders: { original: Original; language: string; mayUse: boolean; isGenerated: boolean }[];
  parse(path: string, text: string, language: string, detail?: Detail): Promise<Parsed>;
  snapshot<T>(body: (snapshot: Snapshot) => T): Promise<T>;
}

export interface Snapshot {
  facts: FactSource;
  /** What no file's text ties to a symbol: the interfaces that it happens to implement, and its twins in other builds. */
  related(symbol: SymbolAt): SymbolAt[];
  /** The files whose links may differ between two versions, less those that a tool writes. */
  affected(comparison: Comparison): string[];
  /** The lines that could no longer reach a definition, as `path:line`. */
  hidden(changes: FileChange[]): string[];
}

export async function planRename(subject: Subject, name: string, surroundings: Surroundings): Promise<Renaming> {
  const refuse = (reason: string): never => {
    throw new Refusal(`Cannot rename ${echo(subject.symbol.qualified)} to "${echo(name)}": ${reason}`);
  };
  const [from, to] = [wordOf(subject.symbol.name), name.replace(/\/\d+$/, "")];
  const naming = namingOf(subject.language) ?? refuse(`uses in ${subject.language} are not followed; edit it by hand`);
  const invalid = from === to ? "that is its name already" : whyInvalid(naming, subject.symbol, to);
  if (invalid) refuse(invalid);

  const holders: Holder[] = [];
  for (const { original, language, mayUse, isGenerated } of surroundings.holders) {
    if (!original.text.includes(from)) continue;
    const parsed = mayUse
      ? await surroundings.parse(original.path, original.text, language, { offsets: true, words: [from] })
      : undefined;
    holders.push(holderOf(original, from, { language, parsed, isGenerated }));
  }

  const { change, definitions, unseen } = await surroundings.snapshot(({ facts, related }) => {
    const versions = holders.flatMap(({ original: { path, text }, language, parsed }) =>
      parsed ? [[path, { text, language, code: parsed.packed }] as const] : [],
    );
    const units = new Units(overlay(facts, new Map(versions)));
    const start = idOf({ file: units.idOf(subject.path)!, key: subject.symbol.key });
    const change = { from, to, naming, family: familyOf(start, new Meanings(units, from, naming, holders), related) };
    const definitions = holders.flatMap((holder) => {
      const file = units.idOf(holder.original.path)!;
      return (holder.parsed?.symbols ?? []).flatMap((symbol) =>
        change.family.has(idOf({ file, key: symbol.key })) ? { holder, symbol } : [],
      );
    });
    const unseen = definitions.filter((definition) => {
      const { obstacle, unseenBase } = weigh(units, definition, change);
      return obstacle ? refuse(obstacle) : unseenBase !== undefined;
    });
    return { change, definitions, unseen };
  });

  const edited = new Map<Holder, FileEdit>();
  const nature = {
    isMember: subject.symbol.qualified !== subject.symbol.name && !isType(subject.symbol.kind),
    isContract: definitions.some(({ holder, symbol }) =>
      /^(interface|type)$/.test(holder.parsed!.symbols[symbol.parent]?.kind ?? ""),
    ),
  };
  const unproven = holders.flatMap((holder): Unproven[] => {
    const replaced = holder.isGenerated ? new Map<Occurrence, Replacement>() : replacementsIn(holder, change);
    const own = definitions.filter((definition) => definition.holder === holder).map(({ symbol }) => symbol);
    const unspelled = own.find(
      ({ start, end }) => ![...replaced.keys()].some(({ line }) => start <= line && line <= end),
    );
    if (unspelled) refuse(`${holder.original.path}:${unspelled.start} defines it without spelling its name`);
    const clash = [...replaced.keys()].find((occurrence) => clashes(holder, occurrence, change));
    if (clash) refuse(`${holder.original.path}:${clash.line} imports it into a file that has that name already`);
    const movedTo = own.flatMap((symbol) => homeOf({ holder, symbol }, change) ?? [])[0];
    if (replaced.size > 0)
      edited.set(holder, { original: holder.original, replacements: [...replaced.values()], movedTo });
    const inherited = unseen.flatMap(({ holder: other, symbol: { start } }) =>
      other === holder
        ? { occurrence: [...replaced.keys()].find(({ line }) => line >= start)!, kind: "inherited" as const }
        : [],
    );
    const left = holder.occurrences.filter((occurrence) => !replaced.has(occurrence));
    return [...listed(holder, inherited), ...leftoversIn(holder, left, change, nature)].map((entry) => ({
      ...entry,
      file: movedTo ?? entry.file,
    }));
  });
  if (definitions.length === 0) refuse(`${subject.path} does not spell that name`);

  const problem = await whatBreaks(edited, change, surroundings);
  if (problem) refuse(problem);
  const addresses = definitions.map(({ holder, symbol }) => `${holder.original.path}#${symbol.qualified}`);
  unproven.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return { edits: [...edited.values()], unproven, definitions: [...new Set(addresses)] };
}

function familyOf(start: Id, { ties, echoes }: Meanings, related: Snapshot["related"]): Set<Id> {
  const next = new Map<Id, Id[]>();
  const link = (a: Id, b: Id) => next.get(a)?.push(b) ?? next.set(a, [b]);
  for (const [first, ...others] of ties) {
    for (const other of others) {
      link(first!, other);
      link(other, first!);
    }
  }
  for (const [source, echo] of echoes) link(source, echo);
  const family = new Set([start]);
  for (const id of family) {
    const [file, key] = id.split(" ").map(Number) as [number, number];
    for (const other of [...(next.get(id) ?? []), ...(key ? related({ file, key }).map(idOf) : [])]) family.add(other);
  }
  return family;
}

/** A type's file moves with it, if it is named as the language requires. */
function homeOf(
  { holder: { original, parsed }, symbol }: Definition,
  { from, to, naming }: Change,
): string | undefined {
  const { path } = original;
  const isOutermost =
    (isType(symbol.kind) || symbol.kind === "module") &&
    (symbol.parent < 0 || naming.stemFor?.(from, path) !== from || parsed!.symbols[symbol.parent]!.kind === "module");
  const [, stem, extension] = /^([^.]*)(.*)$/s.exec(baseName(path))!;
  if (!isOutermost || naming.stemFor?.(from, path) !== stem) return undefined;
  return childOf(parentOf(path), naming.stemFor!(to, path)! + extension);
}

async function whatBreaks(
  edited: Map<Holder, FileEdit>,
  change: Change,
  { parse, snapshot }: Surroundings,
): Promise<string | undefined> {
  const changes: FileChange[] = [];
  const moves = new Map<string, string>();
  for (const [
    {
      original: { path },
      language,
      lines,
      parsed,
    },
    edit,
  ] of edited) {
    const text = editedText(edit);
    const outline = await parse(edit.movedTo ?? path, text, language, { words: [] });
    if (outline.problem && !parsed!.problem) return `${path} would have a ${outline.problem}`;
    const [before, after] = [
      { lines, outline: parsed! },
      { lines: new Lines(text), outline },
    ];
    const common = { language, symbols: [], topLevel: false, users: [] };
    if (edit.movedTo) {
      moves.set(path, edit.movedTo);
      changes.push(
        { ...common, path, state: "removed", before },
        { ...common, path: edit.movedTo, state: "added", after },
      );
    } else changes.push({ ...common, path, state: "changed", before, after });
  }
  return snapshot(({ facts, affected, hidden }) => {
    const taken = [...moves.values()].find((path) => facts.files.has(path));
    if (taken) return `its file would become ${taken}, which exists`;
    const comparison = new Comparison(facts, changes, () => new Lines(""));
    const paths = [...new Set([...comparison.changes.keys(), ...affected(comparison)])].filter((path) =>
      facts.files.has(path),
    );
    const shifts = shiftsIn(comparison, paths.sort(compareText), moves, change);
    const places = (isLost: boolean) =>
      distinct(
        shifts.flatMap(({ path, line, isLost: own }) => (own === isLost ? (line ? `${path}:${line}` : path) : [])),
        String,
      );
    const [gained, lost] = [places(false), places(true)];
    if (gained.length > 0)
      return `the name would be captured, or would capture another, at ${few(gained)}; choose another`;
    // In some languages, how a name starts says who may use it.
    const unreachable = lost.length === 0 && classOf(change.from) !== classOf(change.to) ? hidden(changes) : lost;
    if (unreachable.length === 0) return undefined;
    return `${counted(unreachable.length, "use")} would be lost, as the name is shadowed or out of reach there, or is not spelled out: ${few(unreachable)}`;
  });
}

function classOf(name: string): string {
  return name.startsWith("_") ? "_" : /^\p{Lu}/u.test(name) ? "A" : "a";
}
