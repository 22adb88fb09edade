/** Names the place of a line that a check or an edit reports. */
import type { SymbolFact } from "../../facts/facts.ts";

/** The innermost symbol's qualified name. A component is its whole file, and so says nothing. */
export function nameAround(symbols: SymbolFact[], line: number): string | undefined {
  return symbols.findLast(({ start, end, kind }) => start <= line && line <= end && kind !== "component")?.qualified;
}
