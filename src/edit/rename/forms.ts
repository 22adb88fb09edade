/** The other spellings of a name, such as `<cart-row>` for `CartRow`. No site spells them, so they are found as text. */

import type { Form } from "../../facts/naming.ts";
import { offersOf } from "../../languages/offers.ts";
import { namesRoute } from "../../query/check/mentions.ts";
import { usesOf } from "../../query/check/offers.ts";
import { startsOfForm } from "../../query/search/words.ts";
import type { Replacement } from "../plan.ts";
import type { Holder, Occurrence } from "./holders.ts";
import type { Place } from "./leftovers.ts";
import type { Definition } from "./obstacles.ts";
import type { Snapshot } from "./plan-rename.ts";

export interface Spelling {
  start: number;
  line: number;
  form: Form;
}

export interface ProvenLines {
  /** Those that use the symbol. */
  using: Set<number>;
  /** Where a form means something else, as `line text`. */
  namesakes: Set<string>;
}

/**
 * `forms` and `successors` are those of the old name and of the new. A form is rewritten where its line is proven to
 * use the symbol, and nothing else there could be that use.
 */
export function placeForms(
  { original, lines }: Holder,
  [forms, successors]: [Form[], Form[]],
  { using, namesakes }: ProvenLines,
  replaced: Replacement[],
): { written: Replacement[]; left: Spelling[] } {
  const edited = Map.groupBy(replaced, ({ start }) => lines.lineAt(start));
  const found = forms
    .flatMap((form) => startsOfForm(form, original).map((start) => ({ start, line: lines.lineAt(start), form })))
    .filter(
      ({ start, line, form }) =>
        !edited.get(line)?.some((one) => one.start < start + form.text.length && start < one.end),
    );
  const isTag = ({ start }: Spelling, opener: string) => original.text.endsWith(opener, start);
  const [closing, others] = [found.filter((one) => isTag(one, "</")), found.filter((one) => !isTag(one, "</"))];
  const byLine = Map.groupBy(others, ({ line }) => line);
  const successorOf = ({ form }: Spelling) => successors[forms.indexOf(form)]?.text;
  const sure = new Set(
    others.filter(
      (one) =>
        one.form.follows &&
        successorOf(one) &&
        using.has(one.line) &&
        (isTag(one, "<") || (!edited.has(one.line) && byLine.get(one.line)!.length === 1)),
    ),
  );
  const opening = others.filter((one) => isTag(one, "<"));
  if (opening.length > 0 && opening.every((one) => sure.has(one))) for (const one of closing) sure.add(one);
  return {
    written: [...sure].map((one) => ({
      start: one.start,
      end: one.start + one.form.text.length,
      text: successorOf(one)!,
    })),
    left: found.filter((one) => !sure.has(one) && !namesakes.has(`${one.line} ${one.form.text}`)),
  };
}

/** Where texts take up what the definitions offer under their old name. An alias stays as it is. */
export function offeredUses(definitions: Definition[], holders: Holder[], from: string): Map<Holder, Place[]> {
  const texts = holders.map(({ original }) => original);
  const uses = definitions.flatMap(({ holder: { original, parsed }, symbol }) =>
    offersOf({ ...original, symbols: parsed!.symbols })
      .filter(({ subject, words }) => subject === symbol.qualified && String(words).includes(from))
      .flatMap((offer) => usesOf(offer, (word) => texts.filter(({ text }) => text.includes(word)))),
  );
  const byPath = Map.groupBy(uses, ({ path }) => path);
  return new Map(
    holders.map((holder) => [
      holder,
      (byPath.get(holder.original.path) ?? []).map(({ start }) => ({
        occurrence: { start, line: holder.lines.lineAt(start) },
        kind: "use",
      })),
    ]),
  );
}

/** The strings that are a route's name, or its end, where that is asked for. A call may start on the line above. */
export function routeNamesIn(
  { original: { path }, lines, occurrences }: Holder,
  from: string,
  { names, lines: asking }: ReturnType<Snapshot["namingRoutes"]>,
): Occurrence[] {
  return occurrences.filter(({ start, line }) => {
    const [, before = "", quote, prefix] =
      /^(.*)(["'])([\w.:-]*)$/.exec(lines.text.slice(lines.startOf(line), start)) ?? [];
    if (!quote || lines.text[start + from.length] !== quote) return false;
    const isWhole = names.includes(prefix + from);
    const isFirst = before.trim() === "";
    const isAsked = /\(\s*(\w+=)?$/.test(before) || isFirst;
    if (isAsked && asking.get(path)?.includes(line - Number(isFirst))) return isWhole || prefix === ".";
    // A bare name may be any application's.
    return isWhole && prefix !== "" && namesRoute(before);
  });
}
