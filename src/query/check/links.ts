/** Breaks in the links that no site stands for: whole imports, and the uses that a framework makes. */
import { posix } from "node:path";
import { foldersAbove, tailsOf } from "../../base/folders.ts";
import type { Lines } from "../../base/lines.ts";
import type { Declaration } from "../../facts/facts.ts";
import type { ImplicitUse } from "../../facts/framework.ts";
import { baseName } from "../../facts/keys.ts";
import { placeOf } from "../../resolve/faults/suspects.ts";
import { referentsAt } from "../../resolve/link-file.ts";
import { implicitUses } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import type { Comparison } from "./comparison.ts";
import type { Fault } from "./faults.ts";
import { mayComeBack } from "./weigh.ts";

/** An import that is always run: no page's link, and none that a test or a handler of errors stands around. */
const IMPORT = /^(import|from|\S.*\brequire\(["'])|^\s*(import|export|\}).*["']/;

/** Its `require` is a loader's, which looks among the modules that it was given. */
const BUNDLE = /\bdefine\(\s*["'[f]|\bfunction\s*\(require\b/;

export interface Lookups {
  /** The indexed files that may have some of these words. */
  holders(words: string[]): string[];
  /** Whether something that the index leaves out may answer an import of this path. */
  mayExist(path: string): boolean;
}

/** For the file that both versions are begun on. */
export function brokenImports(comparison: Comparison, hasEarlier: boolean, { holders, mayExist }: Lookups): Fault[] {
  const { old, now } = comparison;
  const unit = now.current;
  let bundle: boolean | undefined;
  const isBundle = (): boolean =>
    (bundle ??= mayComeBack(unit.path) || BUNDLE.test(comparison.linesOf(unit.path).text));
  return unit.code.imports.flatMap(({ module, name, line }, index): Fault | [] => {
    const target = line > 0 ? now.resolveImport(unit, index) : { files: [] };
    if (target && "files" in target) return [];
    const place = { file: unit.path, line };
    const at = hasEarlier
      ? old.current.code.imports.findIndex((one) => one.module === module && one.name === name)
      : -1;
    if (at < 0) {
      const isMissing =
        !target && !isBundle() && isNowhere(now, index, comparison.linesOf(unit.path).slice(line), mayExist);
      return isMissing ? { ...place, kind: "missing", subject: module, isProven: true } : [];
    }
    const was = old.resolveImport(old.current, at);
    const path = was && "files" in was ? was.files[0] : undefined;
    if (path === undefined) {
      const scope = was && "files" in was ? was.scope : undefined;
      return scope && isEmptied(comparison, scope, holders)
        ? { ...place, kind: "removed", subject: scope, isProven: true }
        : [];
    }
    const { state, successor } = comparison.fateOf({ path, key: 0, name: "", container: undefined });
    if (state === "removed")
      return { ...place, kind: "removed", subject: path, successor, isProven: !mayComeBack(path) };
    const hasMoved = comparison.moves.has(unit.path) && !target;
    return {
      ...place,
      kind: "hidden",
      how: "unreachable",
      subject: path,
      isProven: hasMoved || comparison.isRepackaged(path),
    };
  });
}

/** Whether a namespace is gone, with all inside it. One that the project only added to is still a library's. */
function isEmptied({ now }: Comparison, scope: string, holders: Lookups["holders"]): boolean {
  const names = scope.split(".");
  const isInside = (path: string): boolean => `${now.at(path)?.code.package}.`.startsWith(`${scope}.`);
  return now.current.code.package.split(".")[0] === names[0] && !holders(names.slice(-1)).some(isInside);
}

function isNowhere(units: Units, index: number, text: string, mayExist: (path: string) => boolean): boolean {
  const { code, linking, folder, path } = units.current;
  const request = code.imports[index]!;
  const { module } = request;
  const { ownImport, generated } = linking.closed ?? {};
  const resolves = (specifier: string): boolean => {
    const found = linking.resolveImport({ ...request, module: specifier, name: "" }, path, units.project(linking));
    return found !== undefined && "files" in found && found.files.length > 0;
  };
  // An alias is understood if the file can name itself by it.
  const isAliased =
    /^[@~]\//.test(module) && IMPORT.test(text) && tailsOf(path).some((tail) => resolves(`${module[0]}/${tail}`));
  if (isAliased || ownImport?.test(text)) {
    // The index leaves out what git ignores, wherever the specifier starts from.
    const tails = tailsOf(module.replace(/[?#].*/, ""));
    const places = module.startsWith(".")
      ? [posix.join(folder, module)]
      : foldersAbove(path).flatMap((above) => tails.map((tail) => posix.join(above, tail)));
    return !generated?.test(module) && !places.some(mayExist);
  }
  if (!IMPORT.test(text)) return false;
  if (/^\.\.?\//.test(module)) return !mayExist(posix.join(folder, module.replace(/[?#].*/, "")));
  if (generated?.test(module) !== false) return false;
  if (linking.spelledScopes || module.startsWith(".")) return true;
  // A folder may share its name with a library.
  return resolves(module.replace(/\.[^.]*$/, ""));
}

/** For the file that both versions are begun on. It is proven if a string on the line names a template that is gone. */
export function lostImplicitUses(comparison: Comparison): Fault[] {
  const { old, now } = comparison;
  const [earlierResolver, resolver] = [new Resolver(old), new Resolver(now)];
  const uses = implicitUses(earlierResolver, old.current);
  const atRisk = uses.flatMap((use) => {
    const place = use.target.file > 0 ? placeOf(earlierResolver, use.target) : undefined;
    const fate = place && comparison.fateOf(place);
    // What is still there may have left the registry in which the line looks.
    const mayBeLost = fate?.state === "removed" || (use.needs && fate?.subject !== place?.path);
    return fate && mayBeLost ? { use, fate, path: place.path } : [];
  });
  if (atRisk.length === 0) return [];
  const file = now.current.path;
  const lines = comparison.linesOf(file);
  const earlier = comparison.earlier(file)?.lines;
  const kept = earlier && keptLines(earlier, lines);
  const later = implicitUses(resolver, now.current);
  const linked = Map.groupBy(later, ({ line }) => line);
  const sites = Map.groupBy(now.current.code.sites, ({ line }) => line);
  const targetsAt = (line: number): Declaration[] =>
    [
      ...(linked.get(line) ?? []).map(({ target }) => target),
      ...(sites.get(line) ?? []).flatMap((site) =>
        referentsAt(resolver, site).referents.map(({ declaration }) => declaration),
      ),
    ].filter(({ file }) => file > 0);
  return atRisk.flatMap(({ use, fate: { subject, successor, symbol, state }, path }): Fault | [] => {
    const { line: was, needs, owner } = use;
    const { name, key } = use.target;
    const respelled = use.convention && kept && !kept.get(was) ? respelledLine(earlier, lines, was, kept) : undefined;
    const line = kept ? (kept.get(was) ?? respelled) : was;
    if (line === undefined) return [];
    const isTemplate = symbol?.kind === "component";
    if (needs) {
      // Another line of the same symbol may now name a template.
      const beside = (r: Resolver, all: ImplicitUse[], at: number): string[] =>
        all
          .filter((one) => (isTemplate ? one.owner === owner : one.line === at && one.needs))
          .map(({ target }) => `${r.unit(target).path} ${target.key}`);
      const [had, has] = [new Set(beside(earlierResolver, uses, was)), new Set(beside(resolver, later, line))];
      const enough = isTemplate ? 1 : had.difference(has).size;
      if (has.has(`${path} ${key}`) || has.difference(had).size >= enough || (respelled && has.size > 0)) return [];
      if (state === "kept" || state === "untouched") {
        if (targetsAt(line).some((target) => target.key === key && resolver.unit(target).path === path)) return [];
        // A new annotation may have spelled the convention out.
        const isMeant = use.convention && earlier && earlier.slice(was - 1).trim() !== lines.slice(line - 1).trim();
        return isMeant ? [] : { kind: "hidden", how: "unreachable", file, line, subject, isProven: false };
      }
      const isProven = needs === "certain";
      if (isProven && !lines.text.includes(baseName(path).replace(/\..*/, ""))) return [];
      const lost = comparison.changes.get(path)?.after
        ? { subject, successor }
        : { subject: path, successor: comparison.movedTo(path) };
      return { kind: "removed", file, line, ...lost, isProven };
    }
    const text = lines.slice(line);
    const word = isTemplate ? baseName(subject).replace(/^_|\..*/g, "") : name;
    if (!text.includes(word)) return [];
    const isReplaced = linked
      .get(line)
      ?.some(({ target }) => `${resolver.unit(target).path} ${target.name}`.includes(word));
    const isProven = isTemplate && /["']/.test(text.slice(0, text.lastIndexOf(word)));
    return isReplaced ? [] : { kind: "removed", file, line, subject, successor, isProven };
  });
}

/** Where each line of the earlier version still stands, whatever its indentation. Equal lines keep their order. */
function keptLines(earlier: Lines, later: Lines): Map<number, number | undefined> {
  const [old, now] = [earlier, later].map((lines) => {
    const numbers = Array.from({ length: lines.count }, (_, at) => at + 1);
    return Map.groupBy(numbers, (line) => lines.slice(line).trim());
  });
  return new Map([...old!].flatMap(([text, numbers]) => numbers.map((line, at) => [line, now!.get(text)?.[at]])));
}

/** Where a line now stands with one word changed, still right below the line that was above it. */
function respelledLine(
  earlier: Lines,
  later: Lines,
  was: number,
  kept: Map<number, number | undefined>,
): number | undefined {
  const wordsAt = (lines: Lines, line: number): string[] => lines.slice(line).trim().split(/\b/);
  const [old, taken] = [wordsAt(earlier, was), new Set(kept.values())];
  return Array.from({ length: later.count }, (_, at) => at + 1).find((line) => {
    if (taken.has(line) || wordsAt(later, line - 1).join() !== wordsAt(earlier, was - 1).join()) return false;
    const words = wordsAt(later, line);
    return words.length === old.length && words.filter((word, at) => word !== old[at]).length === 1;
  });
}
