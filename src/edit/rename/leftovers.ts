/** The lines that a rename leaves, though they may mean what it renames. */
import { Lines } from "../../base/lines.ts";
import { isCommentLine } from "../../languages/conventions.ts";
import { maskSecrets } from "../../project/masking/mask.ts";
import { isDistinctive } from "../../query/check/mentions.ts";
import { distinct } from "../../query/graph/view.ts";
import { clip } from "../../query/search/preview.ts";
import type { Unproven } from "../renaming.ts";
import { type Holder, isInString, type Occurrence } from "./holders.ts";
import type { Change } from "./replacements.ts";

/** What the renamed definitions are. */
export interface Nature {
  isMember: boolean;
  /** One of them belongs to an interface, which a namesake may implement without saying so. */
  isContract: boolean;
}

export function leftoversIn(holder: Holder, left: Occurrence[], change: Change, nature: Nature): Unproven[] {
  const kinds = left.flatMap((occurrence) => {
    const kind = kindOf(holder, occurrence, change, nature);
    return kind ? { occurrence, kind } : [];
  });
  return listed(holder, kinds);
}

export function listed(
  { original: { path, text }, lines, parsed }: Holder,
  places: { occurrence: Pick<Occurrence, "line" | "start">; kind: Unproven["kind"] }[],
): Unproven[] {
  const masked = places.length > 0 ? new Lines(maskSecrets(text, path)) : lines;
  return distinct(places, ({ occurrence }) => occurrence.line).map(({ occurrence: { line, start }, kind }) => {
    const symbol = parsed?.symbols.findLast((one) => one.start <= line && line <= one.end && one.kind !== "component");
    const code = clip(masked.slice(line), start - lines.startOf(line));
    return { file: path, line, symbol: symbol?.qualified, kind, code };
  });
}

function kindOf(holder: Holder, occurrence: Occurrence, change: Change, nature: Nature): Unproven["kind"] | undefined {
  const { start, line, token, defines, verdict, follows, asKey } = occurrence;
  const { from, naming, family } = change;
  const { lines, parsed, language } = holder;
  const meant = follows.union(asKey);
  // Only generated code is left with its proven uses.
  if (!meant.isDisjointFrom(family)) return "generated";
  const mayStandIn = naming.isDuckTyped && nature.isMember;
  if (defines && verdict !== "unknown") {
    const owner = parsed!.symbols[defines.parent];
    const isLoose = !defines.qualified.includes(".") || /^(interface|type|function|method)$/.test(owner?.kind ?? "");
    const isMember = defines.kind === "method" || defines.kind === "field";
    return mayStandIn && isMember && (nature.isContract || isLoose) ? "definition" : undefined;
  }
  // A member of a type that has no name.
  if (meant.size > 0 && !defines)
    return mayStandIn && [...meant].some((id) => id.includes("@")) && (asKey.size === 0 || nature.isContract)
      ? "definition"
      : undefined;
  if (verdict) return verdict === "unknown" ? "use" : undefined;

  const [before, after] = [
    lines.text.slice(Math.max(0, start - 2), start),
    lines.text.slice(start + from.length, start + from.length + 1),
  ];
  // An ordinary word counts only where it is written like code.
  const isTelling =
    isDistinctive(from) || (/(\w[.#@]|::|->|[`'"[{:])$/.test(before) && !/^[ \w]/.test(after)) || after === "(";
  if (token?.isComment ?? isCommentLine(lines.slice(line), language)) return isTelling ? "comment" : undefined;
  if (isInString(occurrence)) return isTelling ? "string" : undefined;
  if (!token) return isTelling ? "text" : undefined;
  const [own] = token.nodes;
  const isPartOfName =
    own &&
    /identifier|name|variable|constant/.test(own.type) &&
    !/\s/.test(lines.text.slice(own.start, own.end)) &&
    own.end - own.start > from.length + 1;
  const isParameter =
    own?.type === "identifier" && /parameter/.test(token.nodes[1]?.type ?? "") && !/type|value/.test(own.field ?? "");
  const isBinding = isParameter || (parsed!.spellings!.bindings.includes(line) && own?.type !== "property_identifier");
  return isPartOfName || isBinding || /[$@]$/.test(before) ? undefined : "use";
}
