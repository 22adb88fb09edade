/**
 * The lines that may mean a removed model, or a field or a relation of one. A library takes those by their names, in a
 * query or a list of columns, so the name counts even where it is common or has namesakes.
 *
 * @module
 */
import { uncapitalized } from "../../base/cases.ts";
import { type Declaration, isCallable, type SymbolFact } from "../../facts/facts.ts";
import type { Form } from "../../facts/naming.ts";
import { partsOf } from "../../index/terms/terms.ts";
import { isCommentLine, isInPackageName } from "../../languages/conventions.ts";
import { namingOf } from "../../languages/naming.ts";
import { isMigration } from "../../languages/purposes.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { implicitUses } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import { linkingOf } from "../graph/view.ts";
import type { FileChange } from "../impact/changes.ts";
import { startsOf, startsOfForm } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { isDistinctive, isOpen } from "./mentions.ts";
import type { Removal } from "./removals.ts";

interface Field extends Pick<Removal, "word" | "subject" | "successor" | "home"> {
  owner: string;
  forms: Form[];
  /** It is no field, and so is sought by its forms alone. */
  isLookedUp?: boolean;
}

/** The head of a class with an annotation or a base. */
const IS_MODEL = /^[@#[]|\(\w|\bextends\b| : /;

export function mentionsOfFields(
  comparison: Comparison,
  removals: Removal[],
  holders: (words: string[]) => string[],
): Fault[] {
  const lost = new Set(removals.flatMap(({ subject, lostBy }) => (lostBy ? `${lostBy} ${subject}` : [])));
  const fields = [...comparison.changes.values()].flatMap((change) =>
    change.symbols.flatMap(({ symbol, state, renamedTo }) => {
      const isLost =
        state === "removed" ? lost.has(`${change.path} ${symbol.qualified}`) : isOnlyAssigned(symbol, change);
      if (!isLost) return [];
      return (
        (symbol.kind === "field"
          ? fieldOf(symbol.qualified, renamedTo, change)
          : lookedUp(symbol, renamedTo, change)) ?? []
      );
    }),
  );
  return fields.flatMap((field) => {
    const { word, forms, subject, successor } = field;
    const words = [word, ...forms.flatMap(({ text }) => partsOf(text).join(" ") || [])];
    return [...new Set([...holders(words), ...comparison.changes.keys()])].flatMap((file) =>
      linesMeaning(field, file, comparison).map(
        (line): Fault => ({ kind: "mention", file, line, subject, successor, isProven: false }),
      ),
    );
  });
}

/** A method's assignment keeps the symbol, though its declaration is gone. */
function isOnlyAssigned({ kind, qualified }: SymbolFact, { before, after }: FileChange): boolean {
  const isDeclared = (symbols: SymbolFact[] = []): boolean =>
    symbols.some(
      ({ qualified: own, start }) =>
        own === qualified && !symbols.some((one) => isCallable(one.kind) && one.start <= start && start <= one.end),
    );
  return kind === "field" && isDeclared(before?.outline.symbols) && !isDeclared(after?.outline.symbols);
}

function fieldOf(subject: string, successor: string | undefined, change: FileChange): Field | undefined {
  const { path, language: home, before, after } = change;
  const { outline, lines } = before!;
  const symbol = outline.symbols.find(({ qualified }) => qualified === subject);
  const owner = symbol && outline.symbols[symbol.parent];
  const naming = namingOf(home);
  if (owner?.kind !== "class" || !symbol || !naming) return undefined;
  const headOf = ({ start, signature }: SymbolFact): string => `${lines.slice(start).trim()} ${signature}`;
  const exposure = { symbol, owner, head: headOf(symbol), ownerHead: headOf(owner), isUsed: true, text: lines.text };
  if (!IS_MODEL.test(exposure.ownerHead) || !naming.isExposed?.(exposure)) return undefined;
  // A form may be declared in its own right, as a getter is.
  const kept = new Set(
    after?.outline.symbols.flatMap(({ name, qualified }) =>
      qualified === `${owner.qualified}.${name}` && name !== symbol.name ? name : [],
    ),
  );
  const forms =
    naming.forms?.(symbol.name, { symbol, path, text: lines.text }).filter(({ text }) => !kept.has(text)) ?? [];
  return { word: symbol.name, subject, successor, home, owner: owner.name, forms };
}

function lookedUp(symbol: SymbolFact, successor: string | undefined, change: FileChange): Field | undefined {
  const { path, language: home, before } = change;
  const { name: word, qualified: subject } = symbol;
  const all = namingOf(home)?.forms?.(word, { symbol, path, text: before!.lines.text }) ?? [];
  const forms = all.filter(({ isLookedUp }) => isLookedUp);
  const owner = subject.split(".").at(-2) ?? word;
  return forms.length > 0 ? { word, subject, successor, home, owner, forms, isLookedUp: true } : undefined;
}

/** As `line text`, where every use of a form's text in the file that `units` has begun leads to another definition. */
export function namesakesIn(units: Units, forms: Form[], isMeant: (declaration: Declaration) => boolean): Set<string> {
  const r = new Resolver(units);
  const texts = new Set(forms.map(({ text }) => text));
  const isOther = (declaration: Declaration): boolean => declaration.file > 0 && !isMeant(declaration);
  const uses = [
    ...units.current.code.sites.flatMap((site) => {
      const { name } = namedBy(site);
      if (!name || !texts.has(name)) return [];
      return {
        place: `${site.line} ${name}`,
        targets: referentsAt(r, site).referents.map(({ declaration }) => declaration),
      };
    }),
    ...implicitUses(r, units.current).map(({ line, target }) => ({
      place: `${line} ${target.name}`,
      targets: [target],
    })),
  ];
  const places = [...Map.groupBy(uses, ({ place }) => place)];
  return new Set(
    places.flatMap(([place, own]) =>
      own.every(({ targets }) => targets.length > 0 && targets.every(isOther)) ? place : [],
    ),
  );
}

function linesMeaning({ word, owner, forms, home, isLookedUp }: Field, path: string, comparison: Comparison): number[] {
  const file = comparison.after.files.get(path);
  if (!file || isMigration(path) || linkingOf(file.language)?.family !== linkingOf(home)?.family) return [];
  const lines = comparison.linesOf(path);
  const { text } = lines;
  const knowsOwner = text.includes(owner);
  const unit =
    (knowsOwner || isDistinctive(word) || (isLookedUp && text.includes(uncapitalized(owner)))) &&
    comparison.now.begin(file.id);
  if (!unit) return [];

  const spelled = [
    ...forms,
    ...(knowsOwner && !isLookedUp && file.language === home ? [{ text: word, before: /["']-?$/, after: /^["']/ }] : []),
  ];
  const places = spelled.flatMap((form) =>
    startsOfForm(form, { path, text }).map((at) => ({ line: lines.lineAt(at), form })),
  );
  // A comment's tag may still declare it.
  const isMeant = ({ container }: Declaration): boolean => container?.name.split(/\W/).at(-1) === owner;
  const namesakes = places.length > 0 ? namesakesIn(comparison.now, forms, isMeant) : undefined;
  const found = places.flatMap(({ line, form }) => (namesakes!.has(`${line} ${form.text}`) ? [] : line));
  const isCode = (line: number): boolean => !isCommentLine(lines.slice(line), file.language);
  if (isLookedUp) return found.filter(isCode);
  const keywords = startsOf(word, text).filter((at) => /^\s*(=(?!=)|:)/.test(text.slice(at + word.length).slice(0, 9)));
  const r = new Resolver(comparison.now);
  const sites = Map.groupBy(
    unit.code.sites.filter((site) => namedBy(site).name === word),
    ({ line }) => line,
  );
  for (const at of knowsOwner ? startsOfForm({ text: word, before: /(\.|->)$/ }, { path, text }) : []) {
    // A member of what is plainly unknown has no site.
    const line = lines.lineAt(at);
    if (isInPackageName(text.slice(lines.startOf(line), at), text.slice(at + word.length, at + word.length + 1)))
      continue;
    if (sites.get(line)?.some((site) => isOpen(r, site, true, true)) ?? true) found.push(line);
  }
  for (const site of unit.code.sites) {
    if (!site.expr.args.some(({ op, name }) => op === "named" && name === word)) continue;
    // What the project's own function or another class takes is not the field.
    const callees = referentsAt(r, site).referents.map(({ declaration }) => declaration);
    if (callees.some(({ file, name }) => file > 0 && name !== owner)) continue;
    const at = keywords.find((start) => start >= lines.startOf(site.line));
    found.push(at === undefined ? site.line : lines.lineAt(at));
  }
  return found.filter(isCode);
}
