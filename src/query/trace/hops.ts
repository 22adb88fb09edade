/**
 * The graph as code runs through it: the hops out of a stop, and the same hops into one. A file's edges are read once,
 * when a search first comes near it.
 *
 * @module
 */
import { remember } from "../../base/collections.ts";
import { isCallable, isType, type Role } from "../../facts/facts.ts";
import { guessKeys } from "../../facts/keys.ts";
import type { Edge } from "../../facts/links.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";
import { symbolNames } from "../../store/catalog.ts";
import { usersOf } from "../../store/edges.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { candidatesFor, MAX_CANDIDATES } from "../graph/callees.ts";
import { constructedBy, implementedBy, isConstructor } from "../graph/implementations.ts";
import { superCallsIn } from "../graph/references.ts";
import { closure, type GraphView, linkingOf } from "../graph/view.ts";
import { StructuralPairs } from "./structural.ts";

/** How little a hop says about what runs: a call, what is only named, a link that someone must follow, or a guess. */
export const Doubt = { none: 0, reference: 1, link: 2, guess: 3 } as const;

/** A symbol, or a file's top level. There is one object for each, so stops compare by identity. */
export interface Stop {
  file: FileRow;
  symbol: SymbolRow | undefined;
  /** The symbol as code names it, and not its body: a method that leads on to its overrides, or a type. */
  isName: boolean;
}

export interface Hop {
  from: Stop;
  to: Stop;
  /** In the file of `from`. */
  line: number;
  role: Role;
  doubt: number;
  inferred: boolean;
}

const VALUE = /^(field|constant|variable|component)$/;

interface Contents {
  symbols: SymbolRow[];
  byKey: Map<number, SymbolRow>;
}

export class Hops {
  readonly graph: GraphView;
  readonly #structural: StructuralPairs;
  readonly #stops = new Map<string, Stop | undefined>();
  readonly #contents = new Map<number, Contents>();
  readonly #read = new Set<number>();
  readonly #usersRead = new Set<number>();
  readonly #out = new Map<Stop, Hop[]>();
  readonly #into = new Map<Stop, Hop[]>();
  readonly #overriders = new Map<number, SymbolRow[]>();
  readonly #unknownOut = new Map<Stop, Edge[]>();
  readonly #unknownByName = new Map<number, { from: Stop; edge: Edge }[]>();
  readonly #names = new Map<string, Map<number, string>>();
  readonly #candidates = new Map<string, SymbolRow[]>();
  readonly #isTest = new Map<number, boolean>();

  constructor(graph: GraphView) {
    this.graph = graph;
    this.#structural = new StructuralPairs(graph);
  }

  stopAt({ fileId, key }: SymbolRow, isName = false): Stop {
    return this.#stop(fileId, key, isName)!;
  }

  isTest({ file }: Stop): boolean {
    return remember(this.#isTest, file.id, () => isTestOrSupport(file.path, file.language));
  }

  outOf(stop: Stop, doubt: number): Hop[] {
    const { file, symbol, isName } = stop;
    if (isName) {
      if (this.#isContract(symbol)) this.#readUsers(file.id);
      const overrides = this.#overridersOf(symbol!).map((method) => this.#implied(stop, method, "overrides"));
      return [...overrides, ...(this.#out.get(stop) ?? [])];
    }
    this.#readFile(file.id);
    const constructors = symbol && isType(symbol.kind) ? this.#constructorsOf(symbol) : [];
    return [
      ...(this.#out.get(stop) ?? []),
      ...constructors.map((method) => this.#implied(stop, method, "call")),
      ...(doubt < Doubt.guess ? [] : this.unknownCalls(stop).flatMap((edge) => this.#guesses(stop, edge))),
    ].filter((hop) => hop.doubt <= doubt);
  }

  into(stop: Stop, doubt: number): Hop[] {
    const { file, symbol, isName } = stop;
    this.#readFile(file.id);
    this.#readUsers(file.id);
    const method = symbol?.kind === "method" && !isName ? symbol : undefined;
    const bases = method ? this.#basesOf(method) : [];
    const classes = method ? constructedBy(this.graph, method) : [];
    const guesses = doubt < Doubt.guess || !symbol ? [] : this.#guessesAt(symbol).filter(({ to }) => to === stop);
    return [
      ...(this.#into.get(stop) ?? []),
      ...bases.map((base) => this.#implied(this.stopAt(base, true), method!, "overrides")),
      ...classes.map((type) => this.#implied(this.stopAt(type), method!, "call")),
      ...guesses,
    ].filter((hop) => hop.doubt <= doubt);
  }

  /** Its calls whose callee is unknown. */
  unknownCalls(stop: Stop): Edge[] {
    this.#readFile(stop.file.id);
    return this.#unknownOut.get(stop) ?? [];
  }

  /** The project's definitions that bear the name of such a call. */
  namesakesOf({ file: { language } }: Stop, { key }: Edge): SymbolRow[] {
    return remember(this.#candidates, `${language} ${key}`, () => {
      const names = remember(this.#names, language, () => {
        const linking = linkingOf(language);
        return new Map(symbolNames(this.graph.db).flatMap((name) => guessKeys(name, linking).map((at) => [at, name])));
      });
      return names.has(key) ? candidatesFor(this.graph, names.get(key)!, language) : [];
    });
  }

  #stop(fileId: number, key: number, isName: boolean): Stop | undefined {
    return remember(this.#stops, `${fileId} ${key} ${isName}`, () => {
      const file = this.graph.file(fileId);
      const symbol = file && this.#contentsOf(fileId).byKey.get(key);
      return file && (symbol || key === 0) ? { file, symbol, isName } : undefined;
    });
  }

  #contentsOf(file: number): Contents {
    return remember(this.#contents, file, () => {
      const symbols = this.graph.outline(file);
      return { symbols, byKey: new Map(symbols.map((symbol) => [symbol.key, symbol])) };
    });
  }

  #readUsers(target: number): void {
    if (this.#usersRead.has(target)) return;
    this.#usersRead.add(target);
    for (const user of usersOf(this.graph.db, target)) this.#readFile(user);
  }

  #readFile(id: number): void {
    if (this.#read.has(id)) return;
    this.#read.add(id);
    const values = valuesByLine(this.#contentsOf(id).symbols);
    let superCalls: Set<string> | undefined;
    for (const edge of this.graph.edgesAndGuesses(id)) {
      const { line, role } = edge;
      const owner = this.#stop(id, edge.owner, false);
      if (!owner || role === "import" || role === "extends") continue;
      const target = edge.file === 0 ? undefined : this.#stop(edge.file, edge.key, false);
      if (role === "overrides") {
        if (target?.symbol && owner.symbol) add(this.#overriders, target.symbol.id, owner.symbol);
        continue;
      }
      // A key that is bound to an interface's method implements it, as a mapper's SQL statement does.
      if (
        owner.symbol?.kind === "key" &&
        owner.symbol.name === target?.symbol?.name &&
        this.#isContract(target.symbol)
      ) {
        this.#add(this.#implied(this.stopAt(target.symbol, true), owner.symbol, "overrides"));
        continue;
      }
      // An edge's owner is never a value, but a table of handlers or a wrapped function leads on to what it names.
      const value = owner.symbol && isCallable(owner.symbol.kind) ? undefined : values.get(line);
      for (const from of value && value !== owner.symbol ? [owner, this.stopAt(value)] : [owner]) {
        if (edge.file === 0) {
          add(this.#unknownOut, from, edge);
          add(this.#unknownByName, edge.key, { from, edge });
        } else if (target) {
          // Only a method that calls its namesake is worth the unpacking.
          const name = target.symbol?.kind === "method" && target.symbol.name;
          if (name === from.symbol?.name) superCalls ??= superCallsIn(this.graph, id);
          const doubt = doubtOf(from, edge, target);
          for (const to of this.#arrivals(
            target,
            role,
            superCalls?.has(`${line} ${name}`) && name === from.symbol?.name,
          )) {
            this.#add({ from, to, line, role, doubt, inferred: edge.inferred });
          }
        }
      }
    }
    this.#addUnnamed(id);
  }

  /** A function that stands in another or in a value, and that its file never names, is handed on where it is written. */
  #addUnnamed(file: number): void {
    const { symbols } = this.#contentsOf(file);
    const named = new Set(this.graph.edgesAndGuesses(file).flatMap((edge) => (edge.file === file ? edge.key : [])));
    for (const symbol of symbols) {
      const parent = symbols[symbol.parent];
      if (!parent || !isCallable(symbol.kind) || named.has(symbol.key)) continue;
      const doubt = isCallable(parent.kind) ? Doubt.reference : VALUE.test(parent.kind) ? Doubt.guess : undefined;
      if (doubt === undefined) continue;
      const [from, to] = [this.stopAt(parent), this.stopAt(symbol)];
      this.#add({ from, to, line: symbol.start, role: "use", doubt, inferred: true });
    }
  }

  #add(hop: Hop): void {
    add(this.#out, hop.from, hop);
    add(this.#into, hop.to, hop);
  }

  /** Naming a type runs none of it, and a call on `super` runs no override. */
  #arrivals(target: Stop, role: Role, isOnSuper = false): Stop[] {
    const { symbol } = target;
    if (symbol && isType(symbol.kind) && role === "use") return [this.stopAt(symbol, true)];
    return symbol?.kind === "method" && !isOnSuper ? [target, this.stopAt(symbol, true)] : [target];
  }

  /** A hop that no line spells. It is placed at the declaration from which it starts. */
  #implied(from: Stop, method: SymbolRow, role: Role): Hop {
    return { from, to: this.stopAt(method), line: from.symbol!.start, role, doubt: Doubt.none, inferred: true };
  }

  #isContract(symbol: SymbolRow | undefined): boolean {
    return symbol?.kind === "method" && this.#contentsOf(symbol.fileId).symbols[symbol.parent]?.kind === "interface";
  }

  #overridersOf(method: SymbolRow): SymbolRow[] {
    if (method.kind !== "method" || isConstructor(this.graph, method)) return [];
    if (linkingOf(method.language)?.structural) return this.#structural.implementationsOf(method);
    return closure(method, ({ id, fileId }) => {
      this.#readUsers(fileId);
      return this.#overriders.get(id) ?? [];
    }).slice(1);
  }

  #basesOf(method: SymbolRow): SymbolRow[] {
    if (linkingOf(method.language)?.structural) return this.#structural.contractsOf(method);
    return implementedBy(this.graph, method).filter(
      (base) => base.kind === "method" && !isConstructor(this.graph, base),
    );
  }

  /** Its own, or else those that it inherits. */
  #constructorsOf(type: SymbolRow): SymbolRow[] {
    const own = ({ id, fileId }: SymbolRow) => {
      const { symbols } = this.#contentsOf(fileId);
      const members = symbols.filter(({ kind, parent }) => kind === "method" && symbols[parent]?.id === id);
      return members.filter((member) => isConstructor(this.graph, member));
    };
    return closure(type, (each) => (own(each).length > 0 ? [] : this.graph.targets(each, "extends"))).flatMap(own);
  }

  #guesses(from: Stop, edge: Edge): Hop[] {
    const namesakes = this.namesakesOf(from, edge);
    return (namesakes.length > MAX_CANDIDATES ? [] : namesakes)
      .flatMap((symbol) => this.#arrivals(this.stopAt(symbol), "call"))
      .filter((to) => this.isTest(from) || !this.isTest(to))
      .map((to) => ({ from, to, line: edge.line, role: "call", doubt: Doubt.guess, inferred: true }));
  }

  #guessesAt({ name, language }: SymbolRow): Hop[] {
    if (candidatesFor(this.graph, name, language).length > MAX_CANDIDATES) return [];
    return guessKeys(name, linkingOf(language)).flatMap((key) => {
      this.#readUsers(-key);
      return (this.#unknownByName.get(key) ?? []).flatMap(({ from, edge }) => this.#guesses(from, edge));
    });
  }
}

function doubtOf(from: Stop, { role, isGuess }: Edge, to: Stop): number {
  if (isGuess) return Doubt.guess;
  if (role !== "request") return role === "use" ? Doubt.reference : Doubt.none;
  const isServer = linkingOf(from.file.language)?.family === linkingOf(to.file.language)?.family;
  const linksToRoutes = isServer && languageNamed(to.file.language)?.tests?.linksToRoutes;
  return linksToRoutes && !isTestOrSupport(from.file.path, from.file.language) ? Doubt.link : Doubt.none;
}

/** The outermost field, constant, variable or component on each line. */
function valuesByLine(symbols: SymbolRow[]): Map<number, SymbolRow> {
  const values = new Map<number, SymbolRow>();
  for (const symbol of symbols) {
    if (!VALUE.test(symbol.kind) || values.has(symbol.start)) continue;
    for (let line = symbol.start; line <= symbol.end; line++) values.set(line, symbol);
  }
  return values;
}

export function add<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  remember(lists, key, () => []).push(item);
}
