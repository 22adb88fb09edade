/** Links a project as a rename would leave it, and finds the lines that would no longer mean what they meant. */

import { compareText, distinct } from "../../base/collections.ts";
import { counted, few } from "../../base/format.ts";
import { Lines } from "../../base/lines.ts";
import type { SymbolFact } from "../../facts/facts.ts";
import type { SymbolAt } from "../../facts/routing.ts";
import { Comparison } from "../../query/check/comparison.ts";
import type { FileChange } from "../../query/impact/changes.ts";
import { namedBy } from "../../resolve/faults/lacks.ts";
import { linkFile, referentsAt } from "../../resolve/link-file.ts";
import { implicitUses } from "../../resolve/program.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { Units } from "../../resolve/units.ts";
import { editedText, type FileEdit } from "../plan.ts";
import { targetsOf } from "../targets.ts";
import { spelled, symbolOf } from "./aliases.ts";
import { type Holder, wordOf } from "./holders.ts";
import type { Surroundings } from "./plan-rename.ts";
import type { Change } from "./replacements.ts";

interface Shift {
  path: string;
  line: number;
  /** It would lose a target, or else gain one. */
  isLost: boolean;
  isRoute: boolean;
  /** The line's number, then the path and the place of its target. */
  use: string;
}

const ROUTE = "route ";

export async function whatBreaks(
  edited: Map<Holder, FileEdit>,
  change: Change,
  subject: SymbolFact,
  { parse, snapshot }: Surroundings,
): Promise<string | undefined> {
  const changes: FileChange[] = [];
  const moves = new Map<string, string>();
  for (const [{ language, lines, parsed }, edit] of edited) {
    const { path } = edit.original;
    const text = editedText(edit);
    const outline = await parse(edit.movedTo ?? path, text, language, { words: [] });
    if (outline.problem && !parsed!.problem) return `${path} would have a ${outline.problem}`;
    const [before, after] = [
      { lines, outline: parsed! },
      { lines: new Lines(text), outline },
    ];
    const common = { language, symbols: [], topLevel: false, users: [] };
    if (edit.movedTo) {
      moves.set(path, edit.movedTo);
      changes.push(
        { ...common, path, state: "removed", before },
        { ...common, path: edit.movedTo, state: "added", after },
      );
    } else changes.push({ ...common, path, state: "changed", before, after });
  }
  return snapshot(({ facts, affected, linesUsing, hidden }) => {
    const taken = [...moves.values()].find((path) => facts.files.has(path));
    if (taken) return `its file would become ${taken}, which exists`;
    const comparison = new Comparison(facts, changes, () => new Lines(""));
    const paths = [...new Set([...comparison.changes.keys(), ...affected(comparison)])].filter((path) =>
      facts.files.has(path),
    );
    const all = shiftsIn(
      comparison,
      paths.sort(compareText),
      moves,
      change,
      linesUsing([...change.family].flatMap((id) => symbolOf(id) ?? [])),
    );
    // A file that goes by the definition's name may have been moved ahead of it.
    const shifts = all.filter(
      ({ isLost, line, use }) => isLost || line !== subject.start || !use.includes(`/${change.to}.`),
    );
    const route = shifts.find(({ isRoute }) => isRoute);
    if (route) return `the route at ${route.path}:${route.line} goes by that name, and its URL would change or be lost`;
    const entry = shifts.find(({ line, isLost }) => line === 0 && isLost);
    if (entry) return `a framework finds it in ${entry.path} by that name`;
    const places = (isLost: boolean) =>
      distinct(
        shifts.flatMap(({ path, line, isLost: own }) => (own === isLost ? (line ? `${path}:${line}` : path) : [])),
        String,
      );
    const [gained, lost] = [places(false), places(true)];
    if (gained.length > 0)
      return `the name would be captured, or would capture another, at ${few(gained)}; choose another`;
    // In some languages, how a name starts says who may use it.
    const unreachable = lost.length === 0 && classOf(change.from) !== classOf(change.to) ? hidden(changes) : lost;
    if (unreachable.length === 0) return undefined;
    const loss = `${counted(unreachable.length, "use")} would be lost, at ${few(unreachable)}`;
    const derived = conventionAt(comparison.old, shifts);
    if (derived) return `${loss}; ${derived}`;
    const convention = change.naming.conventionFor?.(subject);
    if (convention) return `${loss}; ${convention}, and rename again`;
    const spellsIt = ({ path, line }: Shift) =>
      comparison.changes.get(path)?.before?.lines.slice(line).includes(change.from);
    return lost.length === 0 || shifts.some(spellsIt)
      ? `${loss}; the new name is shadowed or out of reach there, or a framework derives something from the old one; choose another, or spell that out first`
      : `${loss}; a framework derives a type or a file there from the old name, so spell that out first`;
  });
}

function conventionAt(units: Units, shifts: Shift[]): string | undefined {
  for (const [path, own] of Map.groupBy(shifts, ({ path }) => path)) {
    const unit = units.begin(units.idOf(path)!)!;
    const uses = implicitUses(new Resolver(units), unit);
    const lost = uses.find(({ line, convention }) => convention && own.some((shift) => shift.line === line));
    if (lost) return lost.convention;
  }
  return undefined;
}

function classOf(name: string): string {
  return name.startsWith("_") ? "_" : /^\p{Lu}/u.test(name) ? "A" : "a";
}

/**
 * A rename keeps every line where it is, so a use is known by its line, and a renamed symbol by its own. Where the lines
 * of an edited file's uses are known, only those and the two names are linked, since all else follows from them.
 */
function shiftsIn(
  comparison: Comparison,
  paths: string[],
  moves: Map<string, string>,
  { from, to }: Change,
  linesOfUses: (path: string) => Set<number> | undefined,
): Shift[] {
  const origins = new Map([...moves].map(([old, now]) => [now, old]));
  const reader = (side: "before" | "after", units: Units) => {
    const pathsById = new Map([...comparison[side].files.values()].map(({ id, path }) => [id, path]));
    const placesIn = new Map<string, Map<number, string>>();
    const identity = ({ file, key }: SymbolAt): string => {
      const path = pathsById.get(file)!;
      const symbols = comparison.changes.get(path)?.[side]?.outline.symbols;
      if (symbols && !placesIn.has(path)) {
        const placeOf = (name: string, start: number) =>
          `${start} ${[from, to].includes(wordOf(name)) ? "" : name.replaceAll(to, from).replaceAll(from, "")}`;
        placesIn.set(path, new Map(symbols.map(({ key, name, start }) => [key, placeOf(name, start)])));
      }
      return `${(side === "after" && origins.get(path)) || path} ${placesIn.get(path)?.get(key) ?? key}`;
    };
    return (path: string, lines: Set<number> | undefined): Map<string, number> => {
      const id = units.idOf(path);
      const unit = id === undefined ? undefined : units.begin(id);
      const uses = new Map<string, number>();
      if (!unit) return uses;
      const r = new Resolver(units);
      const linked = lines
        ? {
            edges: implicitUses(r, unit).map(({ line, target: { file, key } }) => ({ line, file, key })),
            imports: [],
            routing: [],
          }
        : linkFile(units, unit);
      for (const fact of linked.routing) {
        if (fact.type === "endpoint") uses.set(`${ROUTE}${fact.line} ${fact.method} ${fact.path}`, fact.line);
      }
      for (const { line, target } of targetsOf(linked)) uses.set(`${line} ${identity(target)}`, line);
      // A line has one edge to each target, which would hide a name that is captured beside a renamed one.
      for (const site of unit.code.sites.filter(
        (one) => lines?.has(one.line) || [from, to].includes(spelled(r, namedBy(one))),
      )) {
        for (const { declaration } of referentsAt(r, site).referents) {
          if (declaration.file <= 0 || declaration.key === 0) continue;
          let use = `${site.line} ${identity(declaration)} +`;
          while (uses.has(use)) use += "+";
          uses.set(use, site.line);
        }
      }
      return uses;
    };
  };
  const [earlier, later] = [reader("before", comparison.old), reader("after", comparison.now)];
  return paths.flatMap((path) => {
    const lines = comparison.changes.has(path) ? linesOfUses(path) : undefined;
    const [was, is] = [earlier(path, lines), later(moves.get(path) ?? path, lines)];
    const only = (one: Map<string, number>, other: Map<string, number>, isLost: boolean): Shift[] =>
      [...one].flatMap(([use, line]) =>
        other.has(use) ? [] : { path, line, isLost, isRoute: use.startsWith(ROUTE), use },
      );
    return [...only(was, is, true), ...only(is, was, false)];
  });
}
