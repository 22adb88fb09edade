/** Finds the files that give a value to a type without naming it. Their links never read that type, so no lookup shows them. */
import type { SymbolAt } from "../../facts/routing.ts";
import { usersOf } from "../../store/edges.ts";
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

/** The files that name one of `types` or an alias of it, and those that use a field, variable or function which does. */
export function takersOf(graph: GraphView, types: SymbolAt[]): Set<number> {
  const pending = new Map(types.map((type) => [`${type.file} ${type.key}`, { ...type, isType: true }]));
  const takers = new Set<number>();
  for (const { file, key, isType } of pending.values()) {
    for (const { user, line, owner } of usesIn(graph, file).get(key) ?? []) {
      takers.add(user);
      if (!isType) continue;
      for (const { start, end, key, kind } of graph.outline(user)) {
        if (key === owner || (start <= line && line <= end))
          pending.set(`${user} ${key}`, pending.get(`${user} ${key}`) ?? { file: user, key, isType: kind === "type" });
      }
    }
  }
  return takers;
}

/** By the key of what they lead to. */
function usesIn(graph: GraphView, file: number): Map<number, { user: number; line: number; owner: number }[]> {
  return graph.once(`uses in ${file}`, () => {
    const uses = [...new Set([file, ...usersOf(graph.db, file)])].flatMap((user) =>
      graph.edges(user).flatMap((edge) => (edge.file === file ? { ...edge, user } : [])),
    );
    return Map.groupBy(uses, ({ key }) => key);
  });
}
