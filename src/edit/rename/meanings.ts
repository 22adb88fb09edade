/** Asks the resolver what each occurrence of a name means, and which definitions can only be renamed together. */
import { spelledName, unapplied } from "../../facts/expr.ts";
import { type Declaration, Flag, type Site } from "../../facts/facts.ts";
import type { Naming } from "../../facts/naming.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import { applicableCallee, meansLibrary } from "../../resolve/callees.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { memberMeanings } from "../../resolve/members.ts";
import { freeMeanings } from "../../resolve/modules.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import { instance } from "../../resolve/values.ts";
import { declaredIn, idOf, ownersOf, passesOn, spelled, Tracer } from "./aliases.ts";
import { tiesAmongHeirs } from "./heirs.ts";
import { type Holder, type Id, isInString, isUnclaimed, type Occurrence, wordOf } from "./holders.ts";
import { headOf } from "./obstacles.ts";
import { type Shape, shapeAround, tiesAmong } from "./shapes.ts";
import {
  readAttributes,
  readDefinitions,
  readDocumentedTypes,
  readImportPaths,
  readLines,
  readNamedArguments,
  readOwnFields,
  readRepeats,
} from "./unsited.ts";

export class Meanings {
  /** Groups of definitions that share their name by necessity. */
  readonly ties: Id[][];
  /** Ties from a definition to one that takes its name from it, and cannot be renamed itself. */
  readonly echoes: [Id, Id][] = [];
  readonly #word: string;
  readonly #groups: Id[][] = [];
  /** Of every symbol that has the name. */
  readonly #qualified = new Map<Id, string>();

  /** Where each implementation says which trait it is of: that trait, for its methods. Namesakes of two are strangers. */
  readonly #traits = new Map<Id, string>();

  /** `users` are files that may extend the types that have the name, without spelling it. */
  constructor(units: Units, word: string, naming: Naming, holders: Holder[], users: number[]) {
    this.#word = word;
    const parsed = holders.flatMap((holder) => {
      const file = units.idOf(holder.original.path);
      return holder.parsed && file !== undefined ? { holder, file } : [];
    });
    const marked = new Set<Id>();
    const fieldParameters = new Set<string>();
    const inModules = new Map<string, SymbolAt>();
    for (const { holder, file } of parsed) {
      const { symbols } = holder.parsed!;
      const named = symbols.filter(({ name }) => wordOf(name) === word);
      for (const { key, qualified } of named) this.#qualified.set(idOf({ file, key }), qualified);
      for (const symbol of named)
        if (naming.override?.test(headOf(holder, symbol))) marked.add(idOf({ file, key: symbol.key }));
      for (const { token, line } of holder.occurrences)
        if (token && naming.namesOwnField?.(token)) fieldParameters.add(`${file} ${line}`);
      // Overloads, accessors and repeated assignments. The members of objects without a name are strangers.
      const groups = Map.groupBy(named, ({ qualified, name, parent, kind, key }) => {
        const owner = symbols[parent];
        const isStray =
          kind === "method" && (owner ? owner.kind === "function" || owner.kind === "method" : qualified === name);
        const isApart =
          isStray || (kind === "module" && !naming.isDuckTyped && named.some((one) => one.kind === "function"));
        return isApart ? key : `${owner?.key} ${qualified.replace(/=$/, "")}`;
      });
      const module = naming.moduleOf?.(holder.original.path);
      for (const { key, qualified } of module ? named : []) {
        const address = `${module}#${qualified}`;
        const first = inModules.get(address) ?? { file, key };
        inModules.set(address, first);
        if (first.file !== file) this.#groups.push([idOf(first), idOf({ file, key })]);
      }
      for (const group of groups.values()) this.#groups.push(group.map(({ key }) => idOf({ file, key })));
      for (const { defines, follows } of holder.occurrences) if (defines) follows.add(idOf({ file, key: defines.key }));
    }
    const shapes: Shape[] = [];
    for (const { holder, file } of parsed) {
      const unit = units.begin(file);
      if (!unit) continue;
      const r = new Resolver(units);
      const bound = this.#readSites(r, holder);
      for (const declaration of unit.code.declarations) {
        r.startSite();
        this.#readHead(r, holder, declaration);
        if (wordOf(declaration.name) !== word) continue;
        this.#readDeclaration(r, holder, declaration);
        const mayFit =
          naming.isDuckTyped &&
          !unit.linking.structural &&
          declaration.form !== "alias" &&
          !declaration.is(Flag.static);
        const shape = mayFit && declaration.container && shapeAround(r, declaration);
        if (shape) shapes.push(shape);
      }
      const reading = { r, holder, word, naming };
      readDefinitions(reading);
      readOwnFields(reading);
      readNamedArguments(reading, fieldParameters);
      readAttributes(reading);
      readRepeats(reading);
      readImportPaths(reading);
      readDocumentedTypes(reading);
      readLines(reading, (line, id) => this.#qualified.has(id) && !bound.has(`${line} ${id}`));
    }
    for (const file of new Set([...parsed.map(({ file }) => file), ...users])) {
      if (units.begin(file)) this.#groups.push(...tiesAmongHeirs(new Resolver(units), word, naming, marked));
    }
    const groups = [...this.#groups, ...tiesAmong(shapes)];
    this.ties = groups.flatMap((group) => [...Map.groupBy(group, (id) => this.#traits.get(id)).values()]);
  }

  /** Gives each line's definitions that its sites account for, as `line id`. */
  #readSites(r: Resolver, { parsed, occurrences }: Holder): Set<string> {
    const unit = r.units.current;
    const { sites } = unit.code;
    const bound = new Set<string>();
    const byStart = new Map(occurrences.map((occurrence) => [occurrence.start, occurrence]));
    const imported = new Set(sites.flatMap(({ role, expr }) => (role === "import" ? spelled(r, expr) : [])));
    const lines = new Set(occurrences.map(({ line }) => line));
    for (const site of sites.filter(({ line }) => lines.has(line))) {
      if (site.role === "overrides" || spelled(r, namedBy(site)) === this.#word) continue;
      for (const { declaration } of referentsAt(r, site).referents) bound.add(`${site.line} ${idOf(declaration)}`);
    }
    for (const site of sites) {
      const method = site.role === "overrides" ? site.expr.declarations[0]! : undefined;
      if (!method || wordOf(method.name) !== this.#word) continue;
      const bases = referentsAt(r, site).referents.map(({ declaration }) => declaration);
      this.#groups.push([method, ...bases.filter(({ file }) => file > 0)].map(idOf));
      for (const base of bases) bound.add(`${site.line} ${idOf(base)}`);
    }
    for (const { position, start } of parsed!.spellings?.sites ?? []) {
      const [site, occurrence] = [sites[position]!, byStart.get(start)];
      if (!occurrence || site.role === "overrides") continue;
      const { referents, guess } = referentsAt(r, site);
      for (const { declaration } of referents) bound.add(`${site.line} ${idOf(declaration)}`);
      const { ids: meant, verdict } = this.#followedBy(r.units, site, guess);
      const chosen = unit.linking.closed?.duties ? referents.map(({ declaration }) => idOf(declaration)) : [];
      const ids = meant.some((id) => chosen.includes(id)) ? meant.filter((id) => chosen.includes(id)) : meant;
      const isKey = namedBy(site).op === "member" && site.role !== "import";
      for (const id of ids) (isKey ? occurrence.asKey : occurrence.follows).add(id);
      const { defines } = occurrence;
      this.#groups.push(isKey && defines ? [...ids, idOf({ file: unit.id, key: defines.key })] : ids);
      if (ids.length === 0 && occurrence.verdict !== "unknown") occurrence.verdict = verdict;
      if (site.role === "import") occurrence.importedBeside = imported;
      occurrence.isExport ||= unit.named(this.#word).some((own) => own.line === site.line && passesOn(r, own));
    }
    return bound;
  }

  /** `guess` is not empty if the site is a call that may run something unseen. */
  #followedBy(units: Units, site: Site, guess: string): { ids: Id[]; verdict: Occurrence["verdict"] } {
    const r = new Tracer(units);
    r.startSite(site.build);
    const isCall = site.role === "call" && site.expr.of !== undefined;
    const callee = isCall ? unapplied(applicableCallee(r, site.expr)) : undefined;
    // A call of a type may go on to its factory.
    const named = callee && spelled(r, callee) === this.#word ? callee : namedBy(site);
    if (spelled(r, namedBy(site)) !== this.#word) return { ids: [], verdict: "other" };
    if (isCall && meansLibrary(r, named, site.expr)) return { ids: [], verdict: "unknown" };
    const meanings = r.meanings(named);
    const declarations = declaredIn(meanings);
    const own = declarations.filter(
      ({ name, key, container }) => wordOf(name) === this.#word && (key !== 0 || container),
    );
    const isKnown = isCall
      ? guess === "" || declarations.length > 0
      : meanings.some((meaning) => meaning.kind !== "external" || !/^un/.test(meaning.origin ?? ""));
    return { ids: r.isChosen(this.#word) ? [] : [...new Set(own.map(idOf))], verdict: isKnown ? "other" : "unknown" };
  }

  /** A type's name is repeated in the heads of its constructors, and of the members that are defined outside it. */
  #readHead(r: Resolver, { parsed, occurrences, lines }: Holder, member: Declaration): void {
    if (wordOf(member.container?.name ?? "") !== this.#word) return;
    const owners = ownersOf(r, member).flatMap((owner) => (owner.file > 0 ? idOf(owner) : []));
    const { span, name } = parsed!.symbols.find(({ key }) => key === member.key)?.offsets ?? {};
    if (!span || !name) return;
    const end = name.end + lines.text.slice(name.end, span.end).search(/[^\w:.~]|$/);
    for (const occurrence of occurrences) {
      if (occurrence.start < span.start || occurrence.start >= end || isInString(occurrence)) continue;
      if (occurrence.defines && member.is(Flag.constructor)) this.#groups.push([idOf(member), ...owners]);
      else if (isUnclaimed(occurrence)) occurrence.follows = new Set(owners);
    }
  }

  #readDeclaration(r: Resolver, { occurrences, lines }: Holder, declaration: Declaration): void {
    const unit = r.units.current;
    const { name, container, key, line, form, space } = declaration;
    const id = idOf(declaration);
    if (container && unit.linking.closed?.duties) {
      const trait = container.is(Flag.interface) ? instance(container) : r.typed(container.value);
      if (trait.kind !== "unknown")
        this.#traits.set(id, trait.kind === "instance" ? idOf(trait.declaration) : spelledName(container.value));
    }
    const onLine = occurrences.filter((occurrence) => occurrence.line === line && !occurrence.token?.isComment);
    if (form === "alias") {
      // As in `exports.pay = pay`.
      const [target, source] = passesOn(r, declaration) ? onLine.slice(-2) : [];
      const isAssigned =
        source && /^\s*[=:][\s\w.]*$/.test(lines.text.slice(target!.start + name.length, source.start));
      if (isAssigned) target!.follows = source.follows.union(source.asKey);
      return;
    }

    // A prototype and its body, or the parts of a type.
    const others = container
      ? ownersOf(r, declaration).flatMap((owner) => memberMeanings(r, instance(owner), name, space))
      : unit.scope !== undefined && declaration.is(Flag.exported)
        ? freeMeanings(r, unit, name, space)
        : [];
    const alike = declaredIn(others).filter((other) => this.#qualified.get(idOf(other)) === this.#qualified.get(id));
    if (key !== 0) this.#groups.push([id, ...alike.map(idOf)]);

    const [only] = onLine;
    if (!container || onLine.length !== 1 || only!.defines) return;
    // Its first line may be an annotation's, which names a column or a JSON key.
    if (isUnclaimed(only!) && occurrences.some(({ defines }) => defines?.key === key)) return;
    // An embedded field has no name but its type's.
    if (spelledName(declaration.type) === name) {
      for (const type of only!.follows.union(only!.asKey)) this.echoes.push([type, id]);
    } else if (key === 0 || isUnclaimed(only!)) {
      this.#groups.push([id, ...only!.asKey]);
      only!.follows.add(id);
    }
  }
}
