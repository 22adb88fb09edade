/** Turns what is known of a file's occurrences into its replacements. */
import { isType, type Range, type SymbolFact, type Token } from "../../facts/facts.ts";
import type { Naming } from "../../facts/naming.ts";
import type { Replacement } from "../plan.ts";
import { type Holder, type Id, isUnclaimed, type Occurrence } from "./holders.ts";

export interface Change {
  from: string;
  to: string;
  naming: Naming;
  /** The definitions that get the new name. */
  family: Set<Id>;
}

/** The occurrences that change, each with what is written in its place. */
export function replacementsIn(holder: Holder, change: Change): Map<Occurrence, Replacement> {
  const { from, to, family } = change;
  const { occurrences } = holder;
  const { text } = holder.original;
  const replaced = new Map<Occurrence, Replacement>();
  const put = (occurrence: Occurrence): void => {
    replaced.set(occurrence, { start: occurrence.start, end: occurrence.start + from.length, text: to });
  };
  for (const occurrence of occurrences) {
    const [isValue, isKey] = [occurrence.follows, occurrence.asKey].map((ids) => !ids.isDisjointFrom(family));
    if (isValue || isKey) replaced.set(occurrence, written(holder, occurrence, change, isKey!));
  }

  // `import a as a` says only that the name is passed on.
  for (const [at, occurrence] of occurrences.entries()) {
    const before = occurrences[at - 1];
    if (before && replaced.has(before) && /^\s+as\s+$/.test(text.slice(before.start + from.length, occurrence.start)))
      put(occurrence);
  }

  // A parameter may be a field or a framework's use too, and is then renamed with its own uses.
  const byLine = Map.groupBy(occurrences, ({ line }) => line);
  for (const occurrence of occurrences) {
    const binders = byLine.get(occurrence.local?.line ?? 0)?.filter(({ local, token }) => !local && !token?.isComment);
    const [binder] = binders ?? [];
    const isBound =
      binders?.length === 1 && replaced.get(binder!)?.text === to && binder!.token?.nodes.some(isParameter);
    if (isBound && !replaced.has(occurrence)) replaced.set(occurrence, written(holder, occurrence, change, false));
  }

  for (const declaring of [...replaced.keys()]) {
    const scope = scopeDeclaredBy(holder, declaring, change.naming);
    for (const one of scope ? occurrences : []) {
      const isInside = one.start >= scope!.start && one.start < scope!.end;
      if (isInside && one.token && scope!.isUse(one.token) && typeAround(holder, one) === typeAround(holder, declaring))
        put(one);
    }
  }

  const tags = Object.groupBy(
    occurrences,
    ({ start }) =>
      /<\/?(?=(?:\p{ID_Continue}+\.)*$)/u.exec(text.slice(Math.max(0, start - TAG_REACH), start))?.[0] ?? "",
  );
  const opening = (tags["<"] ?? []).filter(({ token }) => !token?.isComment);
  if (opening.length > 0 && opening.every((tag) => replaced.has(tag))) {
    for (const tag of tags["</"] ?? []) if (isUnclaimed(tag)) put(tag);
  }
  return replaced;
}

const TAG_REACH = 60;

/** Where an occurrence declares a variable that the facts do not tie to it, as `attr_reader :size` does `@size`. */
export function scopeDeclaredBy(
  { parsed, original }: Holder,
  { token, start }: Occurrence,
  naming: Naming,
): (Range & { sigil: string; isUse(other: Token): boolean }) | undefined {
  const declared = token && naming.declares?.(token, original.text);
  const around = declared && parsed!.symbols.findLast((symbol) => symbol.kind !== "field" && holds(symbol, start));
  return around && { ...around.offsets!.span, ...declared };
}

function typeAround({ parsed }: Holder, { start }: Occurrence): SymbolFact | undefined {
  return parsed!.symbols.findLast((symbol) => isType(symbol.kind) && holds(symbol, start));
}

function holds({ offsets }: SymbolFact, offset: number): boolean {
  return offsets !== undefined && offsets.span.start <= offset && offset < offsets.span.end;
}

function isParameter({ type }: { type: string }, depth: number): boolean {
  return depth <= 2 && /parameter/.test(type);
}

/** A key that stands for its own value is written out when the two part, and short again when they meet. */
function written(
  { original }: Holder,
  occurrence: Occurrence,
  { from, to, naming }: Change,
  isKey: boolean,
): Replacement {
  const { start, token, isExport, importedBeside, defines } = occurrence;
  const end = start + from.length;
  const longhand = token && !isExport && !importedBeside && naming.longhand?.(token, original);
  if (longhand) {
    const takesKey = isKey || (defines !== undefined && defines.kind !== "variable" && defines.kind !== "constant");
    return { ...longhand, text: takesKey ? longhand.write(to, from) : longhand.write(from, to) };
  }
  const short = token && naming.shorthand?.(token, original);
  if (short?.halves.length === 2 && short.halves.includes(to)) return { ...short, text: short.write(to) };
  return { start, end, text: to };
}
