/** Finds the files that give a value to a type without naming it. Their links never read that type, so no lookup shows them. */
import { COMPONENT, type Code, type Declaration, Flag, PROPS } from "../../facts/facts.ts";
import type { Edge } from "../../facts/links.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import { importersOf, usersOf } from "../../store/edges.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";
import { filesThatMayHold } from "../search/holders.ts";

/** Where types implement interfaces unasked, the interfaces that have a method of one of these names. */
export function interfacesWith(graph: GraphView, methods: Set<string>): SymbolRow[] {
  return (methods.size > 0 ? filesThatMayHold(graph.db, [...methods]) : []).flatMap(({ id, language }) => {
    const outline = linkingOf(language)?.structural ? graph.outline(id) : [];
    return outline.flatMap(
      ({ name, kind, parent }) => (kind === "method" && methods.has(name) && outline[parent]) || [],
    );
  });
}

/** The files whose tags may name a component that takes what has `changed` in a file. */
export function tagFiles(graph: GraphView, file: number, { declarations }: Code, changed: Declaration[]): number[] {
  const mayHoldTags = (id: number): boolean => {
    const { path = "", language = "" } = graph.file(id) ?? {};
    return linkingOf(language)?.closed?.components?.files.test(path) === true;
  };
  const component = declarations.find(({ name }) => name === COMPONENT);
  const types = changed.flatMap((own) => {
    const type = own.container ?? own;
    return type.form === "typeAlias" || type.is(Flag.interface) ? (own.name === PROPS ? (component ?? []) : type) : [];
  });
  const importersOfAll = (ids: number[]): number[] => ids.flatMap((id) => importersOf(graph.db, id));
  // A component that is loaded late is only imported, and a script's options may be mixed into other components.
  const isMixin = !component && declarations.some(({ name }) => name === PROPS);
  const importers = changed.length > 0 && (isMixin || mayHoldTags(file)) ? importersOfAll([file]) : [];
  return [...takersOf(graph, types), ...importers, ...(isMixin ? importersOfAll(importers) : [])].filter(mayHoldTags);
}

/** The files that name one of `types` or an alias of it, and those that use a field, variable or function which does. */
export function takersOf(graph: GraphView, types: SymbolAt[]): Set<number> {
  const pending = new Map(types.map((type) => [`${type.file} ${type.key} true`, { ...type, isType: true }]));
  const takers = new Set<number>();
  for (const { file, key, isType } of pending.values()) {
    for (const { user, line, owner, role } of usesIn(graph, file).get(key) ?? []) {
      takers.add(user);
      if (!isType) continue;
      for (const { start, end, key, kind } of graph.outline(user)) {
        const handsOn = kind === "type" || (role === "extends" && kind === "interface");
        if (key === owner || (start <= line && line <= end))
          pending.set(`${user} ${key} ${handsOn}`, { file: user, key, isType: handsOn });
      }
    }
  }
  return takers;
}

/** By the key of what they lead to. */
function usesIn(graph: GraphView, file: number): Map<number, (Edge & { user: number })[]> {
  return graph.once(`uses in ${file}`, () => {
    const uses = [...new Set([file, ...usersOf(graph.db, file)])].flatMap((user) =>
      graph.edges(user).flatMap((edge) => (edge.file === file ? { ...edge, user } : [])),
    );
    return Map.groupBy(uses, ({ key }) => key);
  });
}
