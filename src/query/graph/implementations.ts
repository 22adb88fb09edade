/** The other symbols through which a call can reach a method: those that it implements, or a constructor's classes. */

import { remember } from "../../base/collections.ts";
import { parentOf } from "../../base/folders.ts";
import { isType } from "../../facts/facts.ts";
import { constructorKey } from "../../facts/keys.ts";
import { symbolsNamed } from "../../store/catalog.ts";
import { symbolsQualified, usersOf } from "../../store/edges.ts";
import { edgesOf, publishes } from "../../store/links.ts";
import { ROWS_PER_FILE, type SymbolRow } from "../../store/rows.ts";
import { closure, type GraphView, linkingOf } from "./view.ts";

/** For a constructor: its class, then the subclasses that declare none. For any other method, nothing. */
export function constructedBy(graph: GraphView, method: SymbolRow): SymbolRow[] {
  const type = isConstructor(graph, method) && typeOf(graph, method);
  if (!type) return [];
  const declaresOne = ({ qualified, name, fileId }: SymbolRow) =>
    graph.members(qualified, method.name === type.name ? name : method.name).some((own) => own.fileId === fileId);
  return closure(type, (base) => subtypesOf(graph, base).filter((subtype) => !declaresOne(subtype)));
}

/**
 * The base and interface methods that a method stands in for, however far up. Methods with the same answer share one
 * list, so that work on it can be done once. A silent contract is thus in its own.
 */
export function implementedBy(graph: GraphView, method: SymbolRow): SymbolRow[] {
  const { name, language } = method;
  // Embedding in a structural language hides a method and never replaces it: only interfaces dispatch.
  if (linkingOf(language)?.structural) {
    const { contracts, demands } = namesakes(graph, method);
    const met = demands.filter((wanted) => hasAll(graph, method, wanted));
    return graph.once(`meeting ${language} ${name} ${met.join(" ")}`, () => {
      const isMet = new Set(met);
      return [...contracts.values()].flatMap(({ contract, wanted }) => (isMet.has(wanted) ? contract : []));
    });
  }
  const bases = closure(method, (symbol) => graph.targets(symbol, "overrides")).slice(1);
  return graph.once(`bases ${bases.map(({ id }) => id)}`, () => bases);
}

/** The methods that implement an interface's method without saying so. Like contracts share one list. */
export function silentImplementations(graph: GraphView, contract: SymbolRow): SymbolRow[] {
  if (!isSilentContract(graph, contract)) return [];
  const { contracts, concrete } = namesakes(graph, contract);
  const wanted = contracts.get(contract.id)?.wanted;
  if (!wanted) return [];
  return graph.once(`implementing ${contract.language} ${contract.name} ${wanted}`, () =>
    concrete.filter((method) => hasAll(graph, method, wanted)),
  );
}

export function isSilentContract(graph: GraphView, method: SymbolRow): boolean {
  return linkingOf(method.language)?.structural === true && typeOf(graph, method)?.kind === "interface";
}

export function isConstructor(graph: GraphView, { file, fileId, key }: SymbolRow): boolean {
  return publishes(graph.db, fileId, constructorKey(file, key));
}

interface Namesakes {
  /** Interfaces' methods. Interfaces that ask for the same names share one list of them. */
  contracts: Map<number, { contract: SymbolRow; wanted: string[] }>;
  /** Those lists. */
  demands: string[][];
  /** The methods of other types. */
  concrete: SymbolRow[];
}

function namesakes(graph: GraphView, { name, language }: SymbolRow): Namesakes {
  return graph.once(`namesakes ${language} ${name}`, () => {
    const found: Omit<Namesakes, "demands"> = { contracts: new Map(), concrete: [] };
    const lists = new Map<string, string[]>();
    for (const method of symbolsNamed(graph.db, name)) {
      const type =
        method.name === name && method.kind === "method" && method.language === language && typeOf(graph, method);
      if (!type) continue;
      if (type.kind !== "interface") found.concrete.push(method);
      else if (method.parent >= 0) {
        const names = withBases(graph, type).flatMap((one) => methodNames(graph, one));
        found.contracts.set(method.id, { contract: method, wanted: remember(lists, names.join(), () => names) });
      }
    }
    return { ...found, demands: [...lists.values()] };
  });
}

function methodNames(graph: GraphView, { id, fileId }: SymbolRow): string[] {
  const methods = graph.once(`methods ${fileId}`, () =>
    Map.groupBy(
      graph.outline(fileId).filter(({ kind }) => kind === "method"),
      ({ parent }) => parent,
    ),
  );
  return (methods.get(id % ROWS_PER_FILE) ?? []).map(({ name }) => name);
}

function withBases(graph: GraphView, type: SymbolRow): SymbolRow[] {
  return closure(type, (symbol) => graph.targets(symbol, "extends"));
}

/** Whether the type of `method` has methods of all these names. */
function hasAll(graph: GraphView, method: SymbolRow, wanted: string[]): boolean {
  const type = typeOf(graph, method);
  if (!type) return false;
  const holders = graph.once(`with bases ${type.id}`, () => withBases(graph, type));
  const folders = (owner: string, name: string): Set<string> =>
    graph.once(`folders ${owner} ${name}`, () => new Set(graph.members(owner, name).map(({ file }) => parentOf(file))));
  return wanted.every((name) => holders.some(({ qualified, file }) => folders(qualified, name).has(parentOf(file))));
}

/** A method that is declared outside its type names it in its qualified name. */
function typeOf(graph: GraphView, method: SymbolRow): SymbolRow | undefined {
  const qualified = method.qualified.slice(0, -method.name.length - 1);
  const family = linkingOf(method.language)?.family;
  const { only, byFolder } = graph.once(`types ${family} ${qualified}`, () => {
    const types = symbolsQualified(graph.db, qualified.slice(qualified.lastIndexOf(".") + 1), qualified).filter(
      ({ kind, language }) => isType(kind) && linkingOf(language)?.family === family,
    );
    return {
      only: types.length === 1 ? types[0] : undefined,
      byFolder: Map.groupBy(types, ({ file }) => parentOf(file)),
    };
  });
  const beside = byFolder.get(parentOf(method.file)) ?? [];
  return (
    beside.find(({ id }) => id === method.fileId * ROWS_PER_FILE + method.parent) ??
    beside.find(({ fileId }) => fileId === method.fileId) ??
    beside[0] ??
    only
  );
}

function subtypesOf(graph: GraphView, base: SymbolRow): SymbolRow[] {
  return usersOf(graph.db, base.fileId).flatMap((user) =>
    edgesOf(graph.db, user, (file, key) => file === base.fileId && key === base.key).flatMap(({ role, owner }) =>
      role === "extends" ? (graph.symbol(user, owner) ?? []) : [],
    ),
  );
}
