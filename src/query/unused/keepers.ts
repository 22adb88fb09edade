/** Ties each definition and file to whatever keeps it alive. */

import { parentOf } from "../../base/folders.ts";
import { Flag, isType } from "../../facts/facts.ts";
import { baseName } from "../../facts/keys.ts";
import type { ImportSet } from "../../facts/links.ts";
import type { Liveness, Surroundings } from "../../facts/liveness.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { linkingOf } from "../graph/view.ts";
import { holdsMembers, Lineage } from "./lineage.ts";
import { addBuiltNames, addMentions, Key, offerPath, ownContents } from "./mentions.ts";
import type { Definition, Source } from "./sources.ts";
import { both, type Knot, type Web } from "./web.ts";

/** What is known from outside the code. */
export interface Outside {
  project: Surroundings;
  exposureOf(source: Source): ReturnType<Liveness["exposure"]>;
  /** A route, a framework's entry point, or one that the project declares. */
  isEntry(definition: Definition): boolean;
  isTest(definition: Definition): boolean;
}

export class Keepers {
  readonly #web: Web;
  readonly #outside: Outside;
  readonly #sources: Map<number, Source>;
  readonly #definitions = new Map<string, Definition>();
  readonly #lineage: Lineage;
  /** The types whose members are used on other types' values. */
  readonly #extending = new Set<Definition>();

  constructor(web: Web, sources: Source[], outside: Outside) {
    this.#web = web;
    this.#outside = outside;
    this.#sources = new Map(sources.map((source) => [source.file.id, source]));
    for (const definition of sources.flatMap(({ definitions }) => definitions)) {
      this.#definitions.set(`${definition.symbol.fileId} ${definition.symbol.key}`, definition);
      const { symbol, source } = definition;
      if (isType(symbol.kind) && source.rules?.extending?.test(source.lines.slice(symbol.start, symbol.end))) {
        this.#extending.add(definition);
      }
    }
    this.#lineage = new Lineage(sources, (file, key) => this.#at(file, key));
  }

  tie(): void {
    const sources = [...this.#sources.values()];
    for (const source of sources) {
      if (source.rules) this.#offer(source, source.rules);
    }
    for (const source of sources) {
      this.#addImports(source);
      addMentions(this.#web, source, this.#addEdges(source));
    }
    addBuiltNames(this.#web, sources, (key, definition) => {
      const { source, symbol, head, parent } = definition;
      // Such an export can be looked up only on a module that is taken whole.
      if (!parent && source.rules?.hasClosedModules && source.rules.isPublic(symbol, head)) return;
      this.#keepWithType(key, definition);
    });
  }

  #at(file: number, key: number): Definition | undefined {
    return this.#definitions.get(`${file} ${key}`);
  }

  /** A name alone keeps a member only if its type is alive, unless it is called without naming or having that type. */
  #keepWithType(key: Knot, definition: Definition): void {
    const type = this.#lineage.typeOf(definition);
    const isFree = !type || type.symbol.kind === "module" || this.#extending.has(type);
    (isFree ? key : both(key, type.knot)).keeps(definition.knot);
  }

  #offer(source: Source, rules: Liveness): void {
    const web = this.#web;
    offerPath(web, source);
    const exposure = source.definitions.length > 0 ? this.#outside.exposureOf(source) : undefined;
    const isOpen = rules.opening?.test(source.lines.text);
    const namingOurs = this.#linesNamingTypes(source);
    for (const definition of source.definitions) {
      const { knot, symbol, word } = definition;
      if (this.#outside.isTest(definition)) web.roots.tests.keeps(knot);
      else if (this.#outside.isEntry(definition)) web.roots.working.keeps(knot);
      if (!definition.isSeparable) {
        // Its file, or its type, may be needed for it alone.
        const { parent } = definition;
        if (parent ? this.#extending.has(parent) : symbol.kind !== "module") web.at(word).keeps(knot);
        continue;
      }
      const type = this.#lineage.typeOf(definition);
      const isMember = type !== undefined || symbol.kind === "method";
      const holder = type?.knot ?? source.knot;
      knot.keeps(holder);
      knot.keeps(source.knot);
      this.#offerNames(definition, isMember, rules);
      if (this.#outside.isTest(definition)) continue;
      const isPublic = rules.isPublic(symbol, definition.head);
      if (isPublic || !rules.hasClosedModules) (type ? both(source.whole, type.knot) : source.whole).keeps(knot);
      if (isPublic && isOpen) web.roots.working.keeps(knot);
      if (isPublic && exposure === "all") (type?.knot ?? web.roots.working).keeps(knot);
      if (isPublic && exposure === "members" && definition.parent) holder.keeps(knot);
      if (this.#isRun(definition, isMember, rules)) web.roots.working.keeps(knot);
      const isBound = rules.bound?.test(definition.head);
      if (isBound || (isMember && this.#isCalledOnType(definition, type, rules, namingOurs))) {
        (isMember && (!type || this.#extending.has(type)) ? web.roots.working : holder).keeps(knot);
      }
      if (holdsMembers(definition)) this.#offerSubtypes(definition, rules);
    }
  }

  #offerNames(definition: Definition, isMember: boolean, rules: Liveness): void {
    const web = this.#web;
    const { knot, symbol, word, source } = definition;
    const type = this.#lineage.typeOf(definition);
    if (isMember) {
      // One member may stand in for any other of its name, through a contract or without one.
      web.at(word).keeps(web.at(Key.member(word)));
      this.#keepWithType(web.at(Key.member(word)), definition);
    } else web.at(word).keeps(knot);
    for (const spelling of rules.spellings?.(symbol) ?? []) this.#keepWithType(web.at(Key.loose(spelling)), definition);
    if (type) this.#keepWithType(this.#membersOf(type), definition);
    else web.at(ownContents(source)).keeps(knot);
    // Overloads, a type's parts, and the same definition for another platform.
    const { path, language } = source.file;
    const scope = linkingOf(language)?.sharedScope ? parentOf(path) : path.replace(/\.[^/]*$/, "");
    const twins = web.at(`=${scope}#${symbol.qualified}`);
    twins.keeps(knot);
    knot.keeps(twins);
  }

  #membersOf({ symbol }: Definition): Knot {
    return this.#web.at(`members ${symbol.id}`);
  }

  /** A look-up on a type may find what it inherits, and what a subtype adds, but nothing of a sibling's. */
  #offerSubtypes(type: Definition, rules: Liveness): void {
    const web = this.#web;
    const towards = (way: string, one: Definition): Knot => web.at(`${way} ${one.symbol.id}`);
    for (const way of ["bases", "subtypes"]) {
      web.at(Key.contents(type.word)).keeps(towards(way, type));
      web.at(ownContents(type.source)).keeps(towards(way, type));
      towards(way, type).keeps(this.#membersOf(type));
    }
    for (const subtype of this.#lineage.subtypes.get(type) ?? []) {
      if (rules.findsSubtypes?.(this.#outside.project)) type.knot.keeps(subtype.knot);
      towards("subtypes", type).keeps(towards("subtypes", subtype));
      towards("bases", subtype).keeps(towards("bases", type));
    }
  }

  #isRun(definition: Definition, isMember: boolean, rules: Liveness): boolean {
    const { symbol, lead, head } = definition;
    if ((isMember ? rules.starters : rules.entryNames)?.test(symbol.name)) return true;
    if (rules.exported?.test(head) || (lead.includes("//") && rules.exported?.test(lead.replace(/^\/\/ .*/gm, ""))))
      return true;
    return (
      activeAnnotations(definition, rules).length > 0 || (isType(symbol.kind) && this.#lineage.isScanned(definition))
    );
  }

  /** Whether the language, a framework or a type that we cannot see may call a member. */
  #isCalledOnType(
    member: Definition,
    type: Definition | undefined,
    rules: Liveness,
    namingOurs: Map<number, Definition[]>,
  ): boolean {
    const { symbol, declaration, head, source } = member;
    if (rules.hooks?.test(symbol.name) || declaration?.is(Flag.constructor) || symbol.name === type?.symbol.name)
      return true;
    if (rules.overriding?.test(source.lines.slice(symbol.start, symbol.end))) return true;
    const extension = declaration?.container?.form === "extension" ? declaration.container : undefined;
    if (extension?.value) return true;
    if (type && activeAnnotations(type, rules).some((name) => !rules.typeAnnotations?.test(name))) return true;
    if (rules.isSealed?.(symbol, head) ?? !rules.isPublic(symbol, head)) return false;
    // Any library's interface may ask for it, unless its signature has one of the project's own types.
    if (linkingOf(source.file.language)?.structural)
      return !namingOurs.get(symbol.start)?.some((other) => other !== type);
    if (extension && (extension.bases.length > 0 || !type)) return true;
    return type !== undefined && this.#lineage.mayBeCalled(type, symbol.name);
  }

  #linesNamingTypes({ edges, file }: Source): Map<number, Definition[]> {
    const found = new Map<number, Definition[]>();
    for (const { line, file: target, key } of linkingOf(file.language)?.structural ? edges : []) {
      const type = this.#at(target, key);
      const isOurs = type && isType(type.symbol.kind) && !type.symbol.signature.includes("=");
      if (isOurs) found.set(line, [...(found.get(line) ?? []), type]);
    }
    return found;
  }

  /** Returns, by line, the words that the edges leave in no doubt. */
  #addEdges({ edges, owners, knot, rules }: Source): Map<number, string[]> {
    const proven = new Map<number, string[]>();
    for (const { line, file, key, role, inferred } of edges) {
      const target = this.#at(file, key);
      const user = owners[line]?.knot ?? knot;
      user.keeps(target?.knot ?? this.#sources.get(file)?.knot);
      if (!target || !rules?.hasExactNames || inferred || role === "overrides") continue;
      if (target.symbol.name === target.symbol.qualified)
        (proven.get(line) ?? proven.set(line, []).get(line)!).push(target.word);
    }
    return proven;
  }

  /** Those that stand for all of a package's files. */
  #knotsOf({ id, files }: ImportSet): Pick<Source, "knot" | "whole"> {
    const [knot, whole] = [this.#web.at(`\0package ${id}`), this.#web.at(`\0whole ${id}`)];
    for (const file of knot.next.length === 0 ? files : []) {
      knot.keeps(this.#sources.get(file)?.knot);
      whole.keeps(this.#sources.get(file)?.whole);
    }
    return { knot, whole };
  }

  /** An import keeps its file even if nothing uses it, since it would fail without. */
  #addImports(source: Source): void {
    const { rules, lines, owners, knot, whole } = source;
    for (const { target, set, line, state, module } of source.imports) {
      const imported = set ? this.#knotsOf(set) : this.#sources.get(target ?? 0);
      const user = owners[line]?.knot ?? knot;
      // An alias that we cannot follow may lead to any module of that name. Markup spells its paths out.
      if (rules && state === "unresolved")
        user.keeps(this.#web.find(Key.contents(baseName(module).replace(/\.\w+$/, ""))));
      if (!imported || state === "implied") continue;
      const text = lines.slice(line);
      user.keeps(rules?.wholeImport?.test(text) ? imported.whole : imported.knot);
      if (rules?.reexport?.test(text)) whole.keeps(imported.whole);
    }
  }
}

/** The annotations that may make something run. */
function activeAnnotations({ lead, source }: Definition, { annotation, inertAnnotations }: Liveness): string[] {
  // In most languages, what looks like one in a comment is only documentation.
  const isDoc = (line: string): boolean => isCommentLine(line, source.file.language) && !/\*\s+@[A-Z]|#\[/.test(line);
  const text = lead.split("\n").filter((line) => !isDoc(line));
  const names = annotation ? [...text.join("\n").matchAll(annotation)].map((match) => match[1]!) : [];
  return names.filter((name) => !inertAnnotations?.test(name));
}
