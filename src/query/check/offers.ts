/** The lines that still take up an offer which a change withdrew. */
import { remember } from "../../base/collections.ts";
import type { Offer, TextsWith } from "../../facts/offers.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { offersOf } from "../../languages/offers.ts";
import { startsOf } from "../search/words.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { isInert } from "./removals.ts";
import { mayComeBack } from "./weigh.ts";

const REACH = 600;

export function usesOf(offer: Offer, textsWith: TextsWith): { path: string; start: number }[] {
  const words = Array.isArray(offer.words) ? offer.words : offer.words(textsWith);
  return words.flatMap((word) =>
    textsWith(word).flatMap(({ path, text }) =>
      startsOf(word, text).flatMap((start) => {
        const end = start + word.length;
        const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
        return offer.isUse({ path, text, word, start, before, after }, textsWith) ? { path, start } : [];
      }),
    ),
  );
}

export function usesOfWithdrawn(comparison: Comparison, holders: (words: string[]) => string[]): Fault[] {
  const { changes, after } = comparison;
  const [old, now] = (["before", "after"] as const).map((side) => {
    const offers = [...changes.values()].flatMap(({ path, unread, [side]: version }) =>
      version && !unread ? offersOf({ path, text: version.lines.text, symbols: version.outline.symbols }) : [],
    );
    return Map.groupBy(offers, ({ id }) => id);
  });
  const withdrawn = [...old!].flatMap(([id, offers]) => {
    const kept = now!.get(id) ?? [];
    return kept.length < offers.length
      ? offers.filter((one) => !kept.some(({ subject }) => subject === one.subject))
      : [];
  });
  const known = new Map<string, ReturnType<TextsWith>>();
  const textsWith: TextsWith = (word) =>
    remember(known, word, () =>
      [...new Set([...holders([word]), ...changes.keys()])].flatMap((path) => {
        const file = after.files.get(path);
        const text = file && !isInert(path, file.language) && !mayComeBack(path) ? comparison.linesOf(path).text : "";
        return text.includes(word) ? { path, text } : [];
      }),
    );
  const successors = new Map(
    [...changes.values()].flatMap(({ symbols }) =>
      symbols.map(({ symbol, renamedTo }) => [symbol.qualified, renamedTo]),
    ),
  );
  const ids = new Set(withdrawn.map(({ id }) => id));
  return withdrawn
    .filter(({ partOf = "" }) => !ids.has(partOf))
    .flatMap((offer) =>
      usesOf(offer, textsWith).flatMap(({ path: file, start }): Fault | [] => {
        const lines = comparison.linesOf(file);
        const [line, { subject }] = [lines.lineAt(start), offer];
        if (isCommentLine(lines.slice(line), after.files.get(file)!.language)) return [];
        return { kind: "mention", file, line, subject, successor: successors.get(subject), isProven: false };
      }),
    );
}
