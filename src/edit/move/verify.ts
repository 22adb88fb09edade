/** Links a file before and after a move, and finds where it no longer means what it meant. */
import { Lines } from "../../base/lines.ts";
import type { Edge } from "../../facts/links.ts";
import { linkFile } from "../../resolve/link-file.ts";
import type { Unit, Units } from "../../resolve/units.ts";
import { editedText, type FileEdit } from "../plan.ts";
import { filesOf, type Versions } from "./versions.ts";

export interface Loss {
  /** As they are before the move. */
  path: string;
  line: number;
  /** What the line led to. */
  subject: string;
  /** A framework's convention or a value's type gave the link, so it may hold in some other way. */
  isInferred: boolean;
}

type Link = Omit<Loss, "path"> & { identity: string };

export function lossesIn(path: string, versions: Versions, edit: FileEdit | undefined): Loss[] {
  const [was, is] = (["before", "after"] as const).map((side) => linksOf(path, versions, side)) as [Link[], Link[]];
  const [old, now] = [was, is].map((links) => Map.groupBy(links, ({ identity }) => identity));
  return [...old!].flatMap(([identity, links]) => {
    const kept = now!.get(identity) ?? [];
    if (kept.length >= links.length) return [];
    const lost = links.filter(({ line }) => !kept.some((link) => link.line === lineAfter(edit, line)));
    return (lost.length > 0 ? lost : links).map((link) => ({ ...link, path }));
  });
}

export function lineAfter(edit: FileEdit | undefined, line: number): number {
  if (!edit) return line;
  const start = new Lines(edit.original.text).startOf(line);
  const original = { ...edit.original, text: edit.original.text.slice(0, start) };
  return editedText({ original, replacements: edit.replacements.filter(({ end }) => end <= start) }).split("\n").length;
}

function linksOf(path: string, versions: Versions, side: "before" | "after"): Link[] {
  const units = side === "before" ? versions.old : versions.now;
  const id = versions[side].files.get(side === "before" ? path : versions.later(path))?.id;
  const unit = id === undefined ? undefined : units.begin(id);
  if (!unit) return [];
  const edges = linkFile(units, unit).edges.flatMap((edge): Link | [] => {
    const target = versions.paths.get(edge.file);
    if (target === undefined || edge.role === "import") return [];
    const identity = `${versions.later(target)} ${symbolOf(edge, target, versions, side)}`;
    return { identity, line: edge.line, subject: target, isInferred: edge.inferred };
  });
  // Within a package, a file needs no import of another.
  const isIdle = ({ subject }: Link): boolean =>
    unit.linking.spelledScopes === true && versions.isShared(path, subject);
  return [...importsOf(unit, units, versions).filter((link) => !isIdle(link)), ...edges];
}

function importsOf(unit: Unit, units: Units, versions: Versions): Link[] {
  return unit.code.imports.flatMap(({ line }, index) => {
    const resolution = line > 0 ? units.resolveImport(unit, index) : undefined;
    const subjects = resolution && "package" in resolution ? [resolution.package] : [...filesOf(resolution, units)];
    if (resolution && "files" in resolution && resolution.scope && subjects.length === 0)
      subjects.push(resolution.scope);
    const kind = resolution && "package" in resolution ? "package" : "file";
    return subjects.map((subject) => ({
      identity: `${kind} ${versions.later(subject)}`,
      line,
      subject,
      isInferred: false,
    }));
  });
}

/** A symbol that is named after its file has another key after the move, but the same place among the others. */
function symbolOf({ key }: Edge, path: string, { changes }: Versions, side: "before" | "after"): number {
  return changes.get(path)?.[side]?.outline.symbols.findIndex((symbol) => symbol.key === key) ?? key;
}
