/** What is being renamed, as far as that decides which lines are worth listing. */
import { opensDecorator } from "../../base/decorators.ts";
import { isType, type SymbolFact } from "../../facts/facts.ts";
import type { Holder, Occurrence } from "./holders.ts";
import { type Definition, headOf } from "./obstacles.ts";
import type { Change } from "./replacements.ts";

export interface Nature {
  isMember: boolean;
  isField: boolean;
  isUsed: boolean;
  /** One of them belongs to an interface, which a namesake may implement without saying so. */
  isContract: boolean;
}

export function natureOf(
  subject: SymbolFact,
  definitions: Definition[],
  holders: Holder[],
  { family }: Change,
): Nature {
  const isUse = ({ defines, follows, asKey }: Occurrence) => !defines && !follows.union(asKey).isDisjointFrom(family);
  return {
    isMember: subject.qualified !== subject.name && !isType(subject.kind),
    isField: subject.kind === "field",
    isUsed: holders.some(({ occurrences }) => occurrences.some(isUse)),
    isContract: definitions.some(({ holder, symbol }) =>
      /^(interface|type)$/.test(holder.parsed!.symbols[symbol.parent]?.kind ?? ""),
    ),
  };
}

/** An annotated function that nothing calls is there for a framework, which is apt to take its name. */
export function isExposed({ holder, symbol }: Definition, { naming }: Change, { isUsed }: Nature): boolean {
  const owner = holder.parsed!.symbols[symbol.parent];
  const head = headOf(holder, symbol);
  if (!isUsed && /^(function|method)$/.test(symbol.kind) && opensDecorator(head) && !INERT.test(head)) return true;
  const ownerHead = owner ? headOf(holder, owner) : "";
  return naming.isExposed?.({ symbol, head, owner, ownerHead, isUsed, text: holder.lines.text }) ?? false;
}

/** The annotations for which a name means nothing. */
const INERT =
  /^\W{1,2}(Override|Test|Fact|Theory|Suppress\w*|Deprecated|(static|class|abstract)method|property|test|inline|cfg|allow|must_use)\b/;
