/** The reasons for which a definition cannot take a name, whatever its uses are. */
import { spelledName } from "../../facts/expr.ts";
import { Build, buildOf, type Declaration, Flag, Space, type SymbolFact } from "../../facts/facts.ts";
import type { Naming } from "../../facts/naming.ts";
import { startsOf } from "../../query/search/words.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { ancestry, memberMeanings } from "../../resolve/members.ts";
import { freeMeanings } from "../../resolve/modules.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import { instance } from "../../resolve/values.ts";
import { declaredIn, ownersOf } from "./aliases.ts";
import { membersMeetingIn } from "./heirs.ts";
import { type Holder, type Occurrence, shownName, wordOf } from "./holders.ts";
import { type Change, scopeDeclaredBy } from "./replacements.ts";

export interface Definition {
  holder: Holder;
  symbol: SymbolFact;
}

const NAME = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

export function whyInvalid(naming: Naming, symbol: SymbolFact, name: string): string | undefined {
  const isWord = (word: string) => (naming.name ?? NAME).test(word);
  const isKeyword = (word: string) => naming.keywords.split(/\s+/).includes(word);
  if (!isWord(wordOf(symbol.name)) || isKeyword(wordOf(symbol.name)))
    return "its name is no word that code could change";
  if (!isWord(name)) return "it is not a valid name";
  return isKeyword(name) ? "it is a keyword" : naming.whyUnfit?.(symbol, name);
}

/** What stands in the way of changing these occurrences in a file that holds these definitions. */
export function obstacleIn(
  holder: Holder,
  own: Definition[],
  changed: Occurrence[],
  change: Change,
): string | undefined {
  const { path, text } = holder.original;
  const unspelled = own.find(({ symbol: { start, end } }) => !changed.some(({ line }) => start <= line && line <= end));
  if (unspelled) return `${path}:${unspelled.symbol.start} defines it without spelling its name`;
  const clash = changed.find((occurrence) => clashes(holder, occurrence, change));
  if (clash) return `${path}:${clash.line} imports it into a file that has that name already`;
  // Linking knows nothing of these variables.
  for (const { sigil, start, end } of changed.flatMap((one) => scopeDeclaredBy(holder, one, change.naming) ?? [])) {
    const [taken] = startsOf(sigil + change.to, text.slice(start, end));
    if (taken !== undefined) return `${path}:${holder.lines.lineAt(start + taken)} has that name already`;
  }
  return undefined;
}

/** With its annotations, and up to its body. */
export function headOf({ lines }: Holder, { offsets }: SymbolFact): string {
  return lines.text.slice(offsets?.span.start, offsets?.body?.start ?? offsets?.span.end ?? 0);
}

/** Whether an import would bring the new name into a file that has it. Such a clash changes no use, so linking misses it. */
function clashes({ parsed, lines }: Holder, { importedBeside, start }: Occurrence, { from, to }: Change): boolean {
  if (!importedBeside || /^\s*(as\b|:)/.test(lines.text.slice(start + from.length, start + from.length + 20)))
    return false;
  return importedBeside.has(to) || parsed!.symbols.some(({ qualified }) => qualified === to);
}

/** `unseenBase` names a library's type that may yet require the old name. */
export function weigh(
  units: Units,
  { holder, symbol }: Definition,
  { from, to, naming }: Change,
): { obstacle?: string; unseenBase?: string | undefined } {
  const { path } = holder.original;
  const unit = units.begin(units.idOf(path)!)!;
  const r = new Resolver(units);
  const at = `${shownName(holder, symbol.qualified)} (${path}:${symbol.start})`;
  if (holder.isGenerated) return { obstacle: `${at} is generated code; rename it in what it is generated from` };
  if (naming.protocol?.test(symbol.signature))
    return { obstacle: `the language or its library knows ${at} by that name` };

  const { symbols } = holder.parsed!;
  const sibling = symbols.find(
    ({ name, kind, parent, qualified }) =>
      wordOf(name) === to &&
      kind !== "section" &&
      parent === symbol.parent &&
      qualified.startsWith(symbol.qualified.slice(0, -symbol.name.length)),
  );
  if (sibling)
    return { obstacle: `${shownName(holder, sibling.qualified)} (${path}:${sibling.start}) has that name already` };
  const overriding = unit.code.sites.find(
    ({ role, expr }) => role === "overrides" && expr.declarations[0]!.key === symbol.key,
  );
  const declaration = unit.code.declarations.find(({ key }) => key === symbol.key) ?? overriding?.expr.declarations[0];
  if (!declaration) return {};
  r.startSite();
  const cut = declaration.name.lastIndexOf(from);
  const rival = rivalOf(
    r,
    declaration,
    `${declaration.name.slice(0, cut)}${to}${declaration.name.slice(cut + from.length)}`,
  );
  if (rival) return { obstacle: `${rival} has that name already` };
  const { container } = declaration;
  if (!container || declaration.is(Flag.constructor) || declaration.form === "class") return {};

  const { closed, commonMembers } = unit.linking;
  const owners = ownersOf(r, declaration).filter(({ file }) => file > 0);
  // A type's own member goes before an extension's, and one that only some builds have is likely to stand in for it.
  const mayBeShadowed = buildOf(declaration) !== Build.ordinary || (commonMembers ?? closed?.supplied)?.test(from);
  if (container.form === "extension" && owners.length === 0 && mayBeShadowed) {
    return { obstacle: `${at} extends a library's type, whose own member of that name its callers may mean` };
  }

  const bases = overriding ? referentsAt(r, overriding).referents.map((referent) => referent.declaration) : [];

  const contract = container.form === "extension" && closed?.duties ? spelledName(container.value) : "";
  const trait = contract ? r.typed(container.value) : undefined;
  if (trait ? trait.kind === "instance" && trait.declaration.file > 0 : bases.some(({ file }) => file > 0)) return {};
  if (symbol.kind === "field" && membersMeetingIn(r, container, from).some((one) => one.container !== container))
    return {};
  const unseen = owners.flatMap((owner) => ancestry(r, owner).externalBases);
  const unseenBase = contract || unseen.find((base) => !closed?.plain?.test(base));
  const callsBase = unit.code.sites.some(
    (site) => site.owner === symbol.key && namedBy(site).name === from && namedBy(site).of?.op === "super",
  );
  const isRequired =
    (bases.length > 0 && !closed?.duties) ||
    contract !== "" ||
    naming.override?.test(headOf(holder, symbol)) ||
    (unseenBase !== undefined && (callsBase || naming.inherited?.test(symbol.signature)));
  if (isRequired)
    return { obstacle: `a library's base or interface${unseenBase ? ` (${unseenBase})` : ""} requires ${at}` };
  const isHidden =
    closed?.duties !== undefined ||
    declaration.visibility === "private" ||
    (declaration.is(Flag.static) && !naming.isDuckTyped);
  return { unseenBase: isHidden ? undefined : unseenBase };
}

/** What the new name already means where a declaration stands. */
function rivalOf(r: Resolver, declaration: Declaration, name: string): string | undefined {
  const unit = r.units.current;
  const isFunction = declaration.form === "function" && unit.linking.inheritedOverloads;
  const space = isFunction ? declaration.space : Space.any;
  const own = declaration.container
    ? undefined
    : unit.named(name).find(({ container, form }) => !container && form === "alias");
  const meanings = declaration.container
    ? ownersOf(r, declaration).flatMap((owner) => memberMeanings(r, instance(owner), name, space))
    : freeMeanings(r, unit, name, space);
  const found = declaredIn(meanings);
  const rival = own ?? found.find((other) => other.name === name && other.key !== declaration.key);
  return rival && `${[rival.container?.name, name].filter(Boolean).join(".")} (${r.unit(rival).path}:${rival.line})`;
}
