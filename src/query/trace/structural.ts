/** Which methods implement which interfaces' methods, where no declaration says so and their signatures agree. */
import { remember } from "../../base/collections.ts";
import type { SymbolRow } from "../../store/rows.ts";
import { implementedBy, isSilentContract, silentImplementations } from "../graph/implementations.ts";
import type { GraphView } from "../graph/view.ts";

export class StructuralPairs {
  readonly #graph: GraphView;
  readonly #shapes = new Map<number, string | undefined>();

  constructor(graph: GraphView) {
    this.#graph = graph;
  }

  implementationsOf(contract: SymbolRow): SymbolRow[] {
    return this.#agreeing(contract, silentImplementations(this.#graph, contract));
  }

  contractsOf(method: SymbolRow): SymbolRow[] {
    return isSilentContract(this.#graph, method) ? [] : this.#agreeing(method, implementedBy(this.#graph, method));
  }

  #agreeing(method: SymbolRow, others: SymbolRow[]): SymbolRow[] {
    const shape = (symbol: SymbolRow) => remember(this.#shapes, symbol.id, () => shapeOf(symbol));
    return others.filter((other) => mayAgree(shape(method), shape(other)));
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
