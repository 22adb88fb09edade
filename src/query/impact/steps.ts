/**
 * One step outward from a piece of code: the places that use it, each with how unlikely it is to run it.
 *
 * @module
 */

import { remember } from "../../base/collections.ts";
import { isCallable, isType, type Role } from "../../facts/facts.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import { importersOf, importsOfFile, usersOf } from "../../store/edges.ts";
import type { FileRow, SymbolRow } from "../../store/rows.ts";
import { implementedBy, silentImplementations } from "../graph/implementations.ts";
import {
  basesOf,
  dispatchedUses,
  guessedRequests,
  ownUses,
  plausibleCalls,
  silentOverrides,
  twinsOf,
  type Use,
  usesOfTwins,
} from "../graph/references.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";
import { loadedWith } from "./loading.ts";
import { isMiddleware, requestsInTests } from "./middleware.ts";

/** A symbol, or a file's top level. */
export interface Place {
  file: FileRow;
  symbol: SymbolRow | undefined;
}

export interface Step extends Place {
  line: number | undefined;
  /** `holds`: the type or function around affected code that may run without being named. */
  role: Role | "holds";
  /** 0 for a proven step, and more the wilder the guess. Doubts add up along a path. */
  doubt: number;
  /** Whether what depends on this place is affected in turn. */
  spreads: boolean;
  /** It calls a base method, of which this is one implementation. */
  isDispatched?: boolean;
  /** It links or redirects to a route, which runs only if someone follows. */
  isLink?: boolean;
  /** It runs the other without naming it: it is loaded with that file, or sends a request through that middleware. */
  isCompanion?: boolean;
}

/** Some of a place's steps. Namesakes that have them in common share the array, so that a walk can take it once for all. */
export type Fan = readonly Step[];

/** A path whose doubts are `wild` in all selects no test. */
export const Doubt = { slight: 1, fair: 2, grave: 4, wild: 8 } as const;

const SPECIAL_NAME = /^__\w+__$|^operator\b|^\W/;
/** A library's method is seldom called the same as one of several words. */
const COMPOUND_NAME = /[a-z\d](_[a-z]|[A-Z])|^_[a-z]/;

const DOUBT_BY_SIGNS = [Doubt.wild, Doubt.grave, Doubt.fair, Doubt.slight];

export function idOf({ file, symbol }: Place): string {
  return `${file.id} ${symbol?.key ?? 0}`;
}

export class Steps {
  readonly #graph: GraphView;

  readonly #steps = new Map<string, Fan[]>();
  readonly #shared = new Map<SymbolRow[], Map<string, Fan>>();
  readonly #loaded = new Map<FileRow[], Fan>();

  constructor(graph: GraphView) {
    this.#graph = graph;
  }

  symbolsOf(file: FileRow): SymbolRow[] {
    return this.#graph.outline(file.id);
  }

  /** The innermost symbol around a line, but never a function's local value or a part of a page. */
  placeAt(file: FileRow, line: number): Place {
    return { file, symbol: this.#graph.once(`places ${file.id}`, () => byLine(this.symbolsOf(file)))[line] };
  }

  /** The steps from each place. Asking for many at once reads each user's edges once. */
  from(places: Place[]): Fan[][] {
    const fresh = new Map(places.flatMap((place) => (this.#steps.has(idOf(place)) ? [] : [[idOf(place), place]])));
    const symbols = [...fresh.values()].flatMap(({ symbol }) => symbol ?? []);
    const uses = Map.groupBy(
      [...apart(symbols).flatMap((some) => ownUses(this.#graph, some)), ...guessedRequests(this.#graph, symbols)],
      ({ target }) => target!.id,
    );
    for (const [id, { file, symbol }] of fresh) {
      this.#steps.set(
        id,
        symbol
          ? this.#fromSymbol(file, symbol, uses.get(symbol.id) ?? [])
          : [...this.#importers(file.id, 0), this.#companions(file)],
      );
    }
    return places.map((place) => this.#steps.get(idOf(place))!);
  }

  #fromSymbol(file: FileRow, symbol: SymbolRow, uses: Use[]): Fan[] {
    const graph = this.#graph;
    const isHandler = graph.served.runnersOf(symbol).some(({ route }) => route);
    const stepsTo = (some: Use[]): Fan =>
      some.map((use) => {
        const step = this.#stepTo(use, use.confidence === "AMBIGUOUS" ? Doubt.fair : 0);
        return isHandler && isLink(step, file) ? { ...step, isLink: true } : step;
      });
    const shared = (methods: SymbolRow[], find: () => Use[]): Fan => {
      if (methods.length === 0) return [];
      const fans = remember(this.#shared, methods, () => new Map<string, Fan>());
      return remember(fans, `${isHandler} ${file.language}`, () => stepsTo(find()));
    };
    const { calls = [], others = [] } = Object.groupBy(uses, ({ role }) => (role === "call" ? "calls" : "others"));
    const bases = basesOf(graph, symbol);
    const dispatched = shared(bases, () => dispatchedUses(graph, bases));
    const silent = symbol.kind === "method" ? silentImplementations(graph, symbol) : [];
    const isNamed = isHandler || calls.length + dispatched.length > 0 || others.some(({ role }) => role === "use");
    // Its own test may be all that calls a middleware.
    const isCalled =
      isHandler || [...calls, ...dispatched].some(({ file }) => !isTestOrSupport(file.path, file.language));
    const hasCalls = linkingOf(file.language)?.calls !== false;
    return [
      stepsTo(calls),
      dispatched,
      stepsTo(others),
      shared(silent, () => silentOverrides(graph, [symbol])),
      stepsTo(usesOfTwins(graph, twinsOf(graph, [symbol]), [symbol])),
      ...this.#byName(symbol, isHandler ? Doubt.grave : 0),
      isNamed && !SPECIAL_NAME.test(symbol.name) ? [] : this.#holders(file, symbol),
      isMiddleware(graph, symbol, isCalled) ? this.#requests() : [],
      // Without call edges, any importer may be a user.
      ...(hasCalls ? [] : this.#importers(file.id, Doubt.slight)),
    ];
  }

  #stepTo({ file, line, owner, role, via }: Omit<Use, "confidence">, doubt: number): Step {
    const around = this.placeAt(file, line).symbol;
    const own = this.#graph.symbol(file.id, owner);
    // An edge's owner is a type or a function, but a field or a constant has users of its own.
    const symbol =
      around && !isCallable(around.kind) && !isType(around.kind) && role !== "extends" && !(own && isCallable(own.kind))
        ? around
        : own;
    // Uses of an imported name have edges of their own, and an override runs its base only through a call.
    const spreads = role !== "import" && role !== "overrides";
    return { file, symbol, line, role, doubt, spreads, isDispatched: via?.kind === "method" };
  }

  /** `client.post()` is hardly a call of each `post`: it takes a telling name, or a caller that knows the symbol's file. */
  #byName(symbol: SymbolRow, added: number): Fan[] {
    const graph = this.#graph;
    const { db } = graph;
    const { name, language, kind, fileId } = symbol;
    const id = graph.served.isLookedUp(symbol) ? symbol.id : `${language} ${kind} ${name}`;
    const calls = graph.once(`calls ${id}`, () => Map.groupBy(plausibleCalls(graph, [symbol]), ({ file }) => file.id));
    if (calls.size === 0) return [];
    const isOnlyOne = graph.once(
      `only ${name}`,
      () => symbolsNamed(db, name).filter((other) => other.name === name && isCallable(other.kind)).length <= 1,
    );
    const isCompound = COMPOUND_NAME.test(name);
    const stepsFrom = (users: Iterable<number>, isAcquainted: boolean): Fan => {
      const doubt = DOUBT_BY_SIGNS[Number(isCompound) + Number(isOnlyOne) + Number(isAcquainted)]!;
      return [...users].flatMap((user) => {
        const sent = new Set(graph.edgesAndGuesses(user).flatMap(({ role, line }) => (role === "request" ? line : [])));
        return calls
          .get(user)!
          .map((use) => this.#stepTo(use, added + (sent.has(use.line) && !isCompound ? Doubt.wild : doubt)));
      });
    };
    const acquainted = graph.once(`acquainted ${id} ${fileId}`, () => {
      const users = usersOf(db, fileId).filter(
        (user) =>
          calls.has(user) &&
          graph.edgesAndGuesses(user).some(({ file, role }) => file === fileId && role !== "request"),
      );
      const importers = importsOfFile(db, fileId).map(({ file }) => file);
      return new Set([fileId, ...importers, ...users].filter((user) => calls.has(user)));
    });
    return [graph.once(`by name ${id} ${added}`, () => stepsFrom(calls.keys(), false)), stepsFrom(acquainted, true)];
  }

  /** Operators, closures and a framework's callbacks run for whoever has the thing that holds them. */
  #holders(file: FileRow, symbol: SymbolRow): Step[] {
    const step = (holder: SymbolRow): Step => ({
      file: this.#graph.file(holder.fileId)!,
      symbol: holder,
      line: holder.start,
      role: "holds",
      doubt: isCallable(holder.kind) || !isCallable(symbol.kind) ? Doubt.slight : Doubt.fair,
      spreads: true,
    });
    if (symbol.kind === "section") return [this.placeAt(file, symbol.start).symbol ?? []].flat().map(step);
    const parent = this.symbolsOf(file)[symbol.parent];
    if (parent && parent.kind !== "module") return [step(parent)];
    if (symbol.kind !== "method") return [];
    // A method that is declared outside its type.
    const owner = symbol.qualified.slice(0, -symbol.name.length - 1);
    const types = this.symbolsOf(file).filter(({ kind, qualified }) => isType(kind) && qualified === owner);
    return [...types, ...implementedBy(this.#graph, symbol).filter(({ id }) => id !== symbol.id)].map(step);
  }

  #requests(): Fan {
    return this.#graph.once("requests in tests", () =>
      requestsInTests(this.#graph).map((use) => ({ ...this.#stepTo(use, Doubt.slight), isCompanion: true })),
    );
  }

  #companions(loaded: FileRow): Fan {
    const files = loadedWith(this.#graph, loaded);
    return remember(this.#loaded, files, () =>
      files.map((file) => ({
        file,
        symbol: undefined,
        line: undefined,
        role: "import",
        doubt: 0,
        spreads: true,
        isCompanion: true,
      })),
    );
  }

  /** The files of a package share the fan of those who import it whole. */
  #importers(loaded: number, doubt: number): Fan[] {
    return this.#graph.once(`importers ${loaded} ${doubt}`, () => {
      const importers = importersOf(this.#graph.db, loaded);
      const own = importers.flatMap((importer): Step | [] => {
        const file = importer > 0 ? this.#graph.file(importer) : undefined;
        return file ? { file, symbol: undefined, line: undefined, role: "import", doubt, spreads: true } : [];
      });
      return [own, ...importers.flatMap((set) => (set < 0 ? this.#importers(set, doubt) : []))];
    });
  }
}

function byLine(symbols: SymbolRow[]): (SymbolRow | undefined)[] {
  const isLocal = ({ kind, parent }: SymbolRow) =>
    kind === "section" || (!isCallable(kind) && !isType(kind) && parent >= 0 && isCallable(symbols[parent]!.kind));
  const places = new Array<SymbolRow | undefined>(symbols.reduce((last, { end }) => Math.max(last, end), 0) + 1);
  for (const symbol of symbols) if (!isLocal(symbol)) places.fill(symbol, symbol.start, symbol.end + 1);
  return places;
}

/** For a step from a route's handler. A test that names a route is taken to request it, and a class serves by its methods. */
function isLink({ file, symbol, role }: Step, served: FileRow): boolean {
  if (isTestOrSupport(file.path, file.language)) return false;
  const isServer = file.language === served.language && !!languageNamed(file.language)?.tests?.linksToRoutes;
  return role === "request"
    ? isServer || symbol?.kind === "component"
    : role === "use" && !(symbol && isType(symbol.kind));
}

/** `ownUses` gives a use to one of the symbols asked about: to a class before its constructor, and to one of its overloads. */
function apart(symbols: SymbolRow[]): SymbolRow[][] {
  const { types = [], others = [] } = Object.groupBy(symbols, ({ kind }) => (isType(kind) ? "types" : "others"));
  const rounds: SymbolRow[][] = [];
  for (const namesakes of Map.groupBy(others, ({ name }) => name).values()) {
    for (const [at, symbol] of namesakes.entries()) {
      rounds[at] ??= [];
      rounds[at].push(symbol);
    }
  }
  return [types, ...rounds];
}
