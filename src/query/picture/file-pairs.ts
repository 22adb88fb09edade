/** Which files really use which, in the whole project. */
import type { Edge } from "../../facts/links.ts";
import { languageNamed } from "../../languages/detect.ts";
import { isTestOrSupport } from "../../languages/purposes.ts";
import { allFiles } from "../../store/catalog.ts";
import { importSets } from "../../store/edges.ts";
import { importRows } from "../../store/file-links.ts";
import { edgesOf } from "../../store/links.ts";
import type { GraphView } from "../graph/view.ts";
import { linksInCycles } from "./cycles.ts";
import type { Link } from "./picture.ts";

export interface FilePair extends Omit<Link, "from" | "to"> {
  from: string;
  to: string;
}

export function filePairs({ db }: GraphView): FilePair[] {
  const files = allFiles(db).filter(({ skip }) => !skip);
  const paths = new Map(files.map(({ id, path }) => [id, path]));
  const imports = Map.groupBy(importRows(db), ({ file }) => file);
  const sets = new Map([...importSets(db)].map(([id, set]) => [id, new Set(set.files)]));
  const links: Link[] = [];
  const resolved: Link[] = [];
  for (const { id: from, path, language } of files) {
    const edges = edgesOf(db, from, (file) => file !== from && paths.has(file));
    const used = new Set(edges.flatMap(({ file, role }) => (role === "request" ? [] : file)));
    const imported = new Map<number, boolean>();
    for (const rows of Map.groupBy(imports.get(from) ?? [], ({ line, module }) => `${line} ${module}`).values()) {
      // One import may bring a whole package. It counts for the files that are used, or else once.
      const set = sets.get(rows[0]!.target);
      const members = set && [set.values().next().value!, ...[...used.intersection(set)].sort((a, b) => a - b)];
      const all = members?.map((target) => ({ ...rows[0]!, target })) ?? rows;
      const real = all.filter(({ target }) => used.has(target));
      for (const { target, isResolved } of real.length > 0 ? real : all.slice(0, 1)) {
        if (paths.has(target)) imported.set(target, isResolved || imported.get(target) === true);
      }
    }
    for (const [to, isResolved] of imported) {
      links.push({ from, to });
      // Files that share a scope use each other freely, which is no import cycle.
      if (isResolved) resolved.push(links.at(-1)!);
    }
    const targets = (keep: (edge: Edge) => boolean) => new Set(edges.filter(keep).map(({ file }) => file));
    for (const to of targets(isDependence)) if (!imported.has(to)) links.push({ from, to, implicit: true });
    // A server that names its own route makes a link, and sends nothing.
    const isLinking = languageNamed(language)?.tests?.linksToRoutes && !isTestOrSupport(path, language);
    const isOwn = (file: number) => paths.get(file)!.split("/")[0] === path.split("/")[0];
    for (const to of targets(({ role, file }) => role === "request" && !(isLinking && isOwn(file))))
      links.push({ from, to, request: true });
  }
  for (const link of linksInCycles(resolved)) link.cyclic = true;
  return links.map((link) => ({ ...link, from: paths.get(link.from)!, to: paths.get(link.to)! }));
}

/** A call on a value that a file was merely handed does not make it depend on that value's file. */
function isDependence({ role, inferred }: Edge): boolean {
  return role !== "request" && role !== "overrides" && !(role === "call" && inferred);
}
