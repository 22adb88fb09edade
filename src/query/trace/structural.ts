/** Which methods implement which interfaces' methods, where no declaration says so. Each name is worked out once. */
import { symbolsNamed } from "../../store/catalog.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { silentImplementations } from "../graph/implementations.ts";
import { type GraphView, remember } from "../graph/view.ts";

type Pair = { contract: SymbolRow; method: SymbolRow };

export class StructuralPairs {
  readonly #graph: GraphView;
  readonly #byName = new Map<string, Record<keyof Pair, Map<number, Pair[]>>>();

  constructor(graph: GraphView) {
    this.#graph = graph;
  }

  implementationsOf(contract: SymbolRow): SymbolRow[] {
    return this.#pairs(contract, "contract").map(({ method }) => method);
  }

  contractsOf(method: SymbolRow): SymbolRow[] {
    return this.#pairs(method, "method").map(({ contract }) => contract);
  }

  #pairs({ id, name }: SymbolRow, side: keyof Pair): Pair[] {
    const sides = remember(this.#byName, name, () => {
      const pairs = symbolsNamed(this.#graph.db, name)
        .filter((contract) => contract.name === name && contract.kind === "method" && contract.parent >= 0)
        .flatMap((contract) => silentImplementations(this.#graph, contract).map((method) => ({ contract, method })))
        .filter(({ contract, method }) => mayAgree(shapeOf(contract), shapeOf(method)));
      return {
        contract: Map.groupBy(pairs, ({ contract }) => contract.id),
        method: Map.groupBy(pairs, ({ method }) => method.id),
      };
    });
    return sides[side].get(id) ?? [];
  }
}

function mayAgree(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}

/** How many parameters it has, and whether it has a result. Undefined if its signature is cut short. */
function shapeOf({ name, signature }: SymbolRow): string | undefined {
  const start = signature.indexOf(`${name}(`);
  let depth = 0;
  let own = "";
  for (let at = start + name.length; start >= 0 && at < signature.length; at++) {
    const char = signature[at]!;
    if ("([{".includes(char)) depth++;
    else if (")]}".includes(char)) depth--;
    else if (depth === 1) own += char;
    if (depth === 0) return `${own.split(",").filter((part) => part.trim()).length} ${/\w/.test(signature.slice(at))}`;
  }
  return undefined;
}
