/** Plans the rename of a symbol. It reads only through its `Surroundings`, so a test needs no index. */

import { compareText } from "../../base/collections.ts";
import { childOf, parentOf } from "../../base/folders.ts";
import { echo } from "../../base/format.ts";
import { isType, type SymbolFact } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import type { Form } from "../../facts/naming.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import type { FactSource } from "../../facts/source.ts";
import type { Detail, Parsed } from "../../index/jobs.ts";
import { namingOf } from "../../languages/naming.ts";
import type { Comparison } from "../../query/check/comparison.ts";
import { namesakesIn } from "../../query/check/fields.ts";
import type { FileChange } from "../../query/impact/changes.ts";
import { startsOfForm } from "../../query/search/words.ts";
import { overlay } from "../../resolve/overlay.ts";
import { Units } from "../../resolve/units.ts";
import { type FileEdit, type Original, Refusal, type Replacement } from "../plan.ts";
import type { Renaming, Unproven } from "../renaming.ts";
import { targetsIn } from "../targets.ts";
import { idOf, symbolOf } from "./aliases.ts";
import { offeredUses, type ProvenLines, placeForms, routeNamesIn } from "./forms.ts";
import { type Holder, holderOf, type Id, type Occurrence, shownName, wordOf } from "./holders.ts";
import { leftoversIn, listed, type Place } from "./leftovers.ts";
import { Meanings } from "./meanings.ts";
import { isExposed, natureOf } from "./nature.ts";
import { type Definition, obstacleIn, weigh, whyInvalid } from "./obstacles.ts";
import { type Change, replacementsIn } from "./replacements.ts";
import { whatBreaks } from "./verify.ts";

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

/** Many symbols may share one such list. */
type Related = { fileId: number; key: number }[];

export interface Snapshot {
  facts: FactSource;
  /** What no file's text ties to a symbol: the interfaces that it happens to implement, and its twins in other builds. */
  related(symbol: SymbolAt): Related[];
  /** The files that use something of a file. */
  usersOf(path: string): string[];
  /** The files whose links may differ between two versions, less those that a tool writes. */
  affected(comparison: Comparison): string[];
  /** By path, the lines that use some definitions. Undefined if that is not known, or if a route may rest on one of them. */
  linesUsing(definitions: SymbolAt[]): (path: string) => Set<number> | undefined;
  /** By path, the lines that ask for a route by a name which it has from one of these handlers. */
  namingRoutes(handlers: SymbolAt[]): { names: string[]; lines: Map<string, number[]> };
  /** The lines that could no longer reach a definition, as `path:line`. */
  hidden(changes: FileChange[]): string[];
}

export async function planRename(subject: Subject, name: string, surroundings: Surroundings): Promise<Renaming> {
  const refuse = (reason: string): never => {
    throw new Refusal(`Cannot rename ${echo(subject.symbol.qualified)} to "${echo(name)}": ${reason}`);
  };
  const from = wordOf(subject.symbol.name);
  // The new name may come as the old one is shown: with its modules, or with its arity.
  const modules = subject.symbol.name.slice(0, subject.symbol.name.lastIndexOf(from));
  const to = (name.startsWith(modules) ? name.slice(modules.length) : name).replace(/\/\d+$/, "");
  const naming = namingOf(subject.language) ?? refuse(`uses in ${subject.language} are not followed; edit it by hand`);
  const invalid = from === to ? "that is its name already" : whyInvalid(naming, subject.symbol, to);
  if (invalid) refuse(invalid);

  const text = surroundings.holders.find(({ original }) => original.path === subject.path)?.original.text ?? "";
  const forms = [from, to].map((word) => naming.forms?.(word, { ...subject, text }) ?? []) as [Form[], Form[]];
  const holders: Holder[] = [];
  const withForms = new Set<Holder>();
  for (const { original, language, mayUse, isGenerated } of surroundings.holders) {
    const hasForms = forms[0].some((form) => startsOfForm(form, original).length > 0);
    if (!hasForms && !original.text.includes(from)) continue;
    const parsed = mayUse
      ? await surroundings.parse(original.path, original.text, language, { offsets: true, words: [from] })
      : undefined;
    holders.push(holderOf(original, from, { language, parsed, isGenerated }));
    if (hasForms) withForms.add(holders.at(-1)!);
  }

  const { change, definitions, unseen, provenLines, routes } = await surroundings.snapshot((snapshot) => {
    const { facts, related, usersOf, namingRoutes } = snapshot;
    const versions = holders.flatMap(({ original: { path, text }, language, parsed }) =>
      parsed ? [[path, { text, language, code: parsed.packed }] as const] : [],
    );
    const units = new Units(overlay(facts, new Map(versions)));
    const start = idOf({ file: units.idOf(subject.path)!, key: subject.symbol.key });
    const users = subject.symbol.parent < 0 ? [] : usersOf(subject.path).flatMap((path) => units.idOf(path) ?? []);
    const change = {
      from,
      to,
      naming,
      family: familyOf(start, new Meanings(units, from, naming, holders, users), related),
    };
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
    const provenLines = new Map(
      [...withForms].map((holder) => [holder, linesOfForms(units, holder, forms[0], change.family)]),
    );
    const routes = namingRoutes([...change.family].flatMap((id) => symbolOf(id) ?? []));
    return { change, definitions, unseen: new Set(unseen), provenLines, routes };
  });
  if (definitions.length === 0) refuse(`${subject.path} does not spell that name`);

  const edited = new Map<Holder, FileEdit>();
  const byHolder = Map.groupBy(definitions, ({ holder }) => holder);
  const nature = natureOf(subject.symbol, definitions, holders, change);
  const offered = offeredUses(definitions, holders, from);
  const unproven = holders.flatMap((holder): Unproven[] => {
    const { original, isGenerated, occurrences } = holder;
    const replaced = isGenerated ? new Map<Occurrence, Replacement>() : replacementsIn(holder, change);
    for (const one of isGenerated ? [] : routeNamesIn(holder, from, routes))
      replaced.set(one, { start: one.start, end: one.start + from.length, text: to });
    const own = byHolder.get(holder) ?? [];
    const obstacle = obstacleIn(holder, own, [...replaced.keys()], change);
    if (obstacle) refuse(obstacle);
    const proven = provenLines.get(holder);
    const { written = [], left = [] } = proven ? placeForms(holder, forms, proven, [...replaced.values()]) : {};
    const replacements = [...replaced.values(), ...written];
    const movedTo = own.flatMap((definition) => homeOf(definition, change) ?? [])[0];
    if (replacements.length > 0) edited.set(holder, { original, replacements, movedTo });
    const doubts = own.flatMap((definition): Place | [] => {
      const kind = isExposed(definition, change, nature) ? "exposed" : unseen.has(definition) && "inherited";
      const first = [...replaced.keys()]
        .sort((a, b) => a.start - b.start)
        .find(({ line }) => line >= definition.symbol.start);
      return kind ? { occurrence: first!, kind } : [];
    });
    const unchanged = occurrences.filter((occurrence) => !replaced.has(occurrence));
    const places = [
      ...(offered.get(holder) ?? []),
      ...leftoversIn(holder, unchanged, change, nature),
      ...left.map((occurrence): Place => ({ occurrence, kind: isGenerated ? "generated" : "use" })),
    ];
    return listed(holder, [...doubts, ...places]).map((entry) => ({ ...entry, file: movedTo ?? entry.file }));
  });

  const problem = await whatBreaks(edited, change, subject.symbol, surroundings);
  if (problem) refuse(problem);
  const addresses = definitions.map(
    ({ holder, symbol }) => `${holder.original.path}#${shownName(holder, symbol.qualified)}`,
  );
  unproven.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return { edits: [...edited.values()], unproven, definitions: [...new Set(addresses)] };
}

function linesOfForms(
  units: Units,
  { original, parsed, isGenerated }: Holder,
  forms: Form[],
  family: Set<Id>,
): ProvenLines {
  const file = parsed && !isGenerated ? units.idOf(original.path) : undefined;
  const unit = file === undefined ? undefined : units.begin(file);
  const targets = unit ? targetsIn(units, unit) : [];
  return {
    using: new Set(targets.flatMap(({ line, target }) => (family.has(idOf(target)) ? line : []))),
    namesakes: unit ? namesakesIn(units, forms, (declaration) => family.has(idOf(declaration))) : new Set(),
  };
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
  const taken = new Set<Related>();
  for (const id of family) {
    for (const other of next.get(id) ?? []) family.add(other);
    const symbol = symbolOf(id);
    for (const list of symbol ? related(symbol) : []) {
      if (!taken.has(list)) for (const { fileId: file, key } of list) family.add(idOf({ file, key }));
      taken.add(list);
    }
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
