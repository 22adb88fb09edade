/** The lines that a rename leaves, though they may mean what it renames. */

import { distinct } from "../../base/collections.ts";
import { isCallable } from "../../facts/facts.ts";
import { BOUND_ATTRIBUTE, isCommentLine, isInPackageName } from "../../languages/conventions.ts";
import { namingOf } from "../../languages/naming.ts";
import { isDistinctive } from "../../query/check/mentions.ts";
import { linkingOf } from "../../query/graph/view.ts";
import { clip } from "../../query/search/preview.ts";
import { nameAround } from "../../query/symbols/around.ts";
import type { Unproven } from "../renaming.ts";
import { type Holder, isInString, isUnclaimed, type Occurrence, shownName } from "./holders.ts";
import type { Nature } from "./nature.ts";
import type { Change } from "./replacements.ts";

export interface Place {
  occurrence: Pick<Occurrence, "line" | "start">;
  kind: Unproven["kind"];
}

const MERE_TEXT = new Set<Unproven["kind"]>(["string", "text", "comment"]);

export function leftoversIn(holder: Holder, left: Occurrence[], change: Change, nature: Nature): Place[] {
  // Only a line's first can be what binds a local name.
  const firsts = new Set(distinct(left.filter(isUnclaimed), ({ line }) => line));
  return left.flatMap((occurrence) => {
    const kind = kindOf(holder, occurrence, change, nature, firsts.has(occurrence));
    return kind ? { occurrence, kind } : [];
  });
}

export function listed(holder: Holder, places: Place[]): Unproven[] {
  const { original, lines, parsed, masked } = holder;
  // A line is listed once, for what is likeliest to break.
  const ranked = places.toSorted((a, b) => +MERE_TEXT.has(a.kind) - +MERE_TEXT.has(b.kind));
  return distinct(ranked, ({ occurrence }) => occurrence.line).map(({ occurrence: { line, start }, kind }) => {
    const name = nameAround(parsed?.symbols ?? [], line);
    const code = clip(masked().slice(line), start - lines.startOf(line));
    return { file: original.path, line, symbol: name && shownName(holder, name), kind, code };
  });
}

function kindOf(
  holder: Holder,
  occurrence: Occurrence,
  change: Change,
  nature: Nature,
  isFirst: boolean,
): Unproven["kind"] | undefined {
  const { start, line, token, defines, verdict, follows, asKey } = occurrence;
  const { from, naming, family } = change;
  const { lines, parsed, language } = holder;
  const meant = follows.union(asKey);
  // Only generated code is left with its proven uses.
  if (!meant.isDisjointFrom(family)) return "generated";
  const before = lines.text.slice(Math.max(lines.startOf(line), start - REACH), start);
  const after = lines.text.slice(start + from.length, start + from.length + 2);
  if (nature.isMember && token && !isInString(occurrence) && isInPackageName(before, after)) return undefined;
  const mayStandIn = naming.isDuckTyped && nature.isMember;
  if (defines && verdict !== "unknown") {
    const owner = parsed!.symbols[defines.parent];
    const isLoose = !defines.qualified.includes(".") || /^(interface|type|function|method)$/.test(owner?.kind ?? "");
    const isMember = defines.kind === "method" || defines.kind === "field";
    return mayStandIn && isMember && (nature.isContract || isLoose) ? "definition" : undefined;
  }
  // A variable that is also the key of something unknown.
  const isBare = token && !defines && asKey.size === 0 && !occurrence.importedBeside && !occurrence.isExport;
  const mayBeKey = isBare && (naming.longhand?.(token, holder.original) || naming.mayBeKey?.(token, lines.text));
  if (mayBeKey && (nature.isField || nature.isContract)) return "use";
  // A member of a type that has no name.
  if (meant.size > 0 && !defines)
    return mayStandIn && [...meant].some((id) => id.includes("@")) && (asKey.size === 0 || nature.isContract)
      ? "definition"
      : undefined;
  if (verdict) return verdict === "unknown" ? "use" : undefined;

  const isTelling = isDistinctive(from) || isLikeCode(before, from, after, nature);
  if (token?.isComment ?? isCommentLine(lines.slice(line), language)) return isTelling ? "comment" : undefined;
  if (isInString(occurrence)) return isTelling ? "string" : undefined;
  // A selector, or a call in another language.
  const isForeign = /^(s?css|sass|less)$/.test(language)
    ? nature.isMember
    : !parsed && !nature.isMember && !isDistinctive(from) && after.startsWith("(") && namingOf(language);
  if (!token && (!isTelling || isForeign)) return undefined;
  if (!token) return linkingOf(language) && IN_EXPRESSION.test(before) ? "use" : "text";
  const [own] = token.nodes;
  const isPartOfName =
    own &&
    /identifier|name|variable|constant/.test(own.type) &&
    !/\s/.test(lines.text.slice(own.start, own.end)) &&
    own.end - own.start > from.length + 1;
  const isBinding =
    isParameter(occurrence) ||
    isParameterValue(holder, occurrence) ||
    (isFirst && parsed!.spellings!.bindings.includes(line) && !/^(property|field)_/.test(own?.type ?? ""));
  return isPartOfName || isBinding || /[$@]$/.test(before) ? undefined : "use";
}

function isParameter({ token }: Occurrence): boolean {
  const [own, around] = token?.nodes ?? [];
  return own?.type === "identifier" && /parameter/.test(around?.type ?? "") && !/type|value/.test(own.field ?? "");
}

/** As in `@size = size`, in a language whose variables have no sites. */
function isParameterValue({ parsed, occurrences }: Holder, { token, line }: Occurrence): boolean {
  const [own] = token!.nodes;
  if (own?.type !== "identifier" || own.field !== "right") return false;
  const around = parsed!.symbols.findLast(({ kind, start, end }) => isCallable(kind) && start <= line && line <= end);
  return around !== undefined && occurrences.some((one) => one.line === around.start && isParameter(one));
}

const REACH = 200;
/** `{{ … }}`, `{% … %}`, `${ … }` and `{Binding … }`. */
const IN_PLACEHOLDER = /(\{[{%]|[$#*]\{|\{(x:Bind|\w*Binding) )[^}]*$/;
/** The same, `<%= … %>`, `@Model.` and a bound attribute, outside their strings. */
const IN_EXPRESSION = new RegExp(
  `(${IN_PLACEHOLDER.source}|<%(?!#)[^%]*$|@\\(?[\\w.?]+\\.$|${BOUND_ATTRIBUTE.source}"[^"]*$)(?<!['"])`,
);

/** An ordinary word counts only where it is written like code. */
function isLikeCode(before: string, word: string, after: string, { isMember }: Nature): boolean {
  if (/\bclass(Name)?=["'][\w -]*$/.test(before)) return false;
  // The second is a form's action.
  if (after.startsWith("(") || before.endsWith("?/") || /^\p{Lu}[\p{Lu}\d]+$/u.test(word)) return true;
  if (/(\p{ID_Continue}[.#@]|::|->|[`'"[{:])$/u.test(before) && !/^[ \w]/.test(after)) return true;
  if (!isMember) return /\|\s*$|\{%-?\s*$/.test(before) && IN_PLACEHOLDER.test(before);
  // `a.size > 1`, `"-size"`, `%(size)s` and `"id,size"`.
  if (
    /([\p{ID_Continue})\]][?!&]?\.|->|['"]-|%\()$/u.test(before) ||
    (/['"][\w,]+,$/.test(before) && /^[,'"]/.test(after))
  )
    return true;
  return /(\.|Bind(ing)? |Path=)$/.test(before) && IN_PLACEHOLDER.test(before);
}
