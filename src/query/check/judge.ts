/** Says what a change broke. It reads only through its arguments, so a test needs no index. */

import { compareText, distinct } from "../../base/collections.ts";
import { isCallable, isType } from "../../facts/facts.ts";
import type { RoutingFact } from "../../facts/routing.ts";
import { languageNamed } from "../../languages/detect.ts";
import { suspectsIn } from "../../resolve/faults/suspects.ts";
import type { FileChange } from "../impact/changes.ts";
import { builtNames } from "./built-names.ts";
import type { Comparison } from "./comparison.ts";
import { doubtfulCalls } from "./doubtful-calls.ts";
import type { Fault, Verdict } from "./faults.ts";
import { mentionsOfFields } from "./fields.ts";
import { brokenImports, type Lookups, lostImplicitUses } from "./links.ts";
import { mentionsOfRemoved, mentionsOfRoutes } from "./mentions.ts";
import { misfiledTypes } from "./misfiled.ts";
import { usesOfWithdrawn } from "./offers.ts";
import { misfitHandlers, misfitRequests } from "./parameters.ts";
import { removalsIn } from "./removals.ts";
import { brokenRequests } from "./requests.ts";
import { changedActions, lostHandlers, newRoutes, routeChange } from "./routes.ts";
import { leftScans } from "./scans.ts";
import { spelledUrls } from "./spelled-urls.ts";
import { strayNames } from "./strays.ts";
import { lostTranslations } from "./translations.ts";
import { mayComeBack, Weigher } from "./weigh.ts";

/** What only an index knows of the files that have not changed. */
export interface Surroundings extends Lookups {
  /** The files whose links may differ between the two versions. */
  affected: string[];
  /** Undefined where both versions are known to have the same routes. */
  routing: (() => { path: string; facts: RoutingFact[] }[]) | undefined;
}

/** A line says that it is wrong on purpose. */
const EXPECTED = /@ts-(expect-error|ignore)|type: ignore|@phpstan-ignore|toThrow|[rR]aises\(|raise_error|assert_raise/;
/** It says so of the next: by a directive, or by opening what must raise. */
const EXPECTS_NEXT =
  /@ts-(expect-error|ignore)|^\W*@phpstan-ignore|@phpstan-ignore-next|([rR]aises(?=\()|assert_raise).*([:{(,>]|\bdo)\s*(#.*)?$/;

export function judge(comparison: Comparison, surroundings: Surroundings): Verdict {
  const { affected, holders, routing } = surroundings;
  const changes = [...comparison.changes.values()];
  const weigher = new Weigher(comparison, holders);
  const paths = [...new Set([...comparison.changes.keys(), ...affected])].sort(compareText);
  const routes = routing && routeChange(comparison, paths, routing);
  const actions = changedActions(comparison, paths);
  const removals = removalsIn(comparison);
  const faults = [
    ...changes.flatMap((change) => syntaxFault(change, comparison) ?? []),
    ...paths.flatMap((path) => faultsIn(path, comparison, weigher, surroundings)),
    ...strayNames(comparison, surroundings).filter((fault) => !isMeant(fault, comparison)),
    ...(routes
      ? [
          ...lostHandlers(comparison, routes),
          ...brokenRequests(comparison, routes),
          ...misfitHandlers(comparison, routes),
          ...misfitRequests(routes),
          ...mentionsOfRoutes(comparison, routes, holders),
        ]
      : []),
    ...doubtfulCalls(comparison, holders).filter(({ subject }) => !actions.has(subject)),
    ...builtNames(comparison, holders),
    ...leftScans(comparison, holders),
    ...(routes ? spelledUrls(comparison, routes, holders) : []),
    ...lostTranslations(comparison, holders),
    ...usesOfWithdrawn(comparison, holders),
    ...mentionsOfRemoved(comparison, removals, holders, actions),
    ...mentionsOfFields(comparison, removals, holders),
  ].sort((a, b) => compareText(a.file, b.file) || a.line - b.line || Number(b.isProven) - Number(a.isProven));
  const unchecked = changes.flatMap((change) => {
    const reason = whyUnchecked(change, comparison);
    return reason ? { path: change.path, reason } : [];
  });
  return {
    faults: distinct(faults, ({ file, line }) => `${line} ${file}`),
    unchecked,
    rerouted: routes ? newRoutes(routes) : [],
  };
}

function faultsIn(file: string, comparison: Comparison, weigher: Weigher, surroundings: Surroundings): Fault[] {
  const { before, after, old, now } = comparison;
  const change = comparison.changes.get(file);
  const id = after.files.get(file)?.id;
  if (id === undefined || change?.unread || !now.begin(id)) return [];
  const earlierId = before.files.get(comparison.moves.get(file) ?? file)?.id;
  const hasEarlier = earlierId !== undefined && old.begin(earlierId) !== undefined;
  const was = comparison.earlier(file)?.lines;
  const later = { units: now, lines: () => comparison.linesOf(file), isChanged: !!was };
  const earlier = hasEarlier ? { ...later, units: old, lines: () => was ?? later.lines() } : undefined;
  const found = suspectsIn(earlier, later).flatMap((suspect): Fault | [] => {
    const weighed = weigher.weigh(suspect);
    return weighed
      ? { ...weighed, isProven: weighed.isProven && !suspect.isConditional, file, line: suspect.line }
      : [];
  });
  found.push(
    ...brokenImports(comparison, hasEarlier, surroundings),
    ...(change ? misfiledTypes(comparison, hasEarlier) : []),
    ...(hasEarlier ? lostImplicitUses(comparison) : []),
  );
  // What a parser made of a broken file proves little.
  return found.filter(
    (fault) => fault.kind === "removed" || !(change?.after?.outline.problem || isMeant(fault, comparison)),
  );
}

function isMeant({ file, line }: Fault, comparison: Comparison): boolean {
  const lines = comparison.linesOf(file);
  return EXPECTED.test(lines.slice(line)) || (line > 1 && EXPECTS_NEXT.test(lines.slice(line - 1)));
}

function syntaxFault({ path, language, after, unread }: FileChange, comparison: Comparison): Fault | undefined {
  const line = /^syntax error at line (\d+)/.exec(after?.outline.problem ?? "")?.[1];
  const earlier = comparison.earlier(path);
  if (!line || unread || earlier?.outline.problem) return undefined;
  // A new data file may be a template, or a test's bad input; and a macro may stand anywhere in C.
  const { data, linking } = languageNamed(language) ?? {};
  const isProven = earlier !== undefined || !(data || linking?.includes || mayComeBack(path));
  return { kind: "syntax", file: path, line: Number(line), subject: path, isProven };
}

function whyUnchecked(change: FileChange, comparison: Comparison): string | undefined {
  const { language, after, unread, symbols } = change;
  const known = languageNamed(language);
  if (unread) return known && !known.describe ? unread : undefined;
  if (after?.outline.problem && !syntaxFault(change, comparison)) return after.outline.problem;
  const isFollowed = known?.linking && known.linking.calls !== false;
  const touchesCode = symbols.some(({ symbol: { kind } }) => isCallable(kind) || isType(kind));
  return !isFollowed && touchesCode ? `calls in ${language} are not followed` : undefined;
}
