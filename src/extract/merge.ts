/** Joins the facts of a file's parts: a host's own, and each guest's. */

import { emptyCode, type Facts, type Site } from "../facts/facts.ts";

/** `later` must have been read as a sequel to `earlier`, so that it has all the imports, and keys of its own. */
export function mergeFacts(earlier: Facts, later: Facts): Facts {
  const offset = earlier.symbols.length;
  const all = [
    ...earlier.symbols,
    ...later.symbols.map((symbol) => (symbol.parent < 0 ? symbol : { ...symbol, parent: symbol.parent + offset })),
  ];
  const sorted = all.toSorted((a, b) => a.start - b.start);
  const positions = new Map(sorted.map((symbol, index) => [symbol, index]));
  const [first, second] = [earlier.code, later.code];
  const code =
    first && second
      ? {
          ...second,
          package: first.package || second.package,
          condition: first.condition || second.condition,
          declarations: [...first.declarations, ...second.declarations],
          opened: [...first.opened, ...second.opened],
          reexported: [...first.reexported, ...second.reexported],
          sites: [...first.sites, ...second.sites],
          ...(first.flows && { flows: [...first.flows, ...(second.flows ?? [])] }),
          ...(first.conversions && { conversions: [...first.conversions, ...(second.conversions ?? [])] }),
        }
      : (first ?? second);
  const problem = earlier.problem ?? later.problem;
  return {
    symbols: sorted.map((symbol) => ({ ...symbol, parent: positions.get(all[symbol.parent]!) ?? -1 })),
    header: [...earlier.header, ...later.header].sort((a, b) => a[0] - b[0]),
    ...(code && { code }),
    ...(problem && { problem }),
    ...((earlier.tokens ?? later.tokens) && { tokens: [...(earlier.tokens ?? []), ...(later.tokens ?? [])] }),
  };
}

/** Only a guest's symbols, its imports and the uses of those: its free names are not in its host's scopes. */
export function sketchOf({ symbols, tokens, code = emptyCode() }: Facts): Facts {
  const isOwn = ({ expr }: Site): boolean => {
    const named = expr.op === "call" ? expr.of! : expr;
    return named.op === "local" && named.declarations.every(({ form }) => form === "function" || form === "alias");
  };
  return {
    symbols,
    header: [],
    ...(tokens && { tokens }),
    code: { ...emptyCode(), imports: code.imports, sites: code.sites.filter(isOwn) },
  };
}
