/** Plans a file's move: rewrites what names it, links the result, and lists what could not be proven. */

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { compareText, remember } from "../../base/collections.ts";
import { parentOf } from "../../base/folders.ts";
import { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import { hasGeneratedHeader } from "../../index/terms/chunks.ts";
import { movingOf } from "../../languages/moving.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { DATA_LINKING } from "../../languages/settings.ts";
import type { Call } from "../../query/call.ts";
import { affectedFiles } from "../../query/check/affected.ts";
import { checkChanges } from "../../query/check/check.ts";
import { GraphView, linkingOf } from "../../query/graph/view.ts";
import { holdersOf } from "../../query/search/holders.ts";
import { fileAt } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { readOriginal } from "../originals.ts";
import { type FileEdit, type Original, Refusal } from "../plan.ts";
import type { Renaming, Unproven } from "../renaming.ts";
import { changesOf } from "../trial.ts";
import { leftovers } from "./leftovers.ts";
import { moveIn, patchesFor } from "./mend.ts";
import { wordsFor } from "./mentions.ts";
import { manifestPatches } from "./paths.ts";
import { lossesIn } from "./verify.ts";
import { Versions } from "./versions.ts";

/** An import could not spell these without escapes, which differ by language. */
const NEEDS_ESCAPE = /["'`\\#?!<>*%\p{Cc}]|\$\{/u;

/** Both paths are relative to the root. */
export async function planMove({ workspace, notes }: Call, from: string, to: string): Promise<Renaming> {
  const { root } = workspace;
  const originals = new Map<string, Original>();
  const read = (path: string): Original => remember(originals, path, () => readOriginal(root, path));
  const compared = async <T>(edits: FileEdit[], body: (versions: Versions, db: Database) => T): Promise<T> => {
    const changes = await changesOf(workspace, edits);
    return workspace.query(notes, (db) => body(new Versions(db, root, changes, from, to), db));
  };

  const bare = await workspace.query(notes, (db) => bareMove(db, root, from, to, read));
  const edits = await compared(bare, (versions, db) => mended(bare, versions, db, read));
  for (const { original, replacements } of edits) {
    const isGenerated = purposesOf(original.path).includes("generated") || hasGeneratedHeader(new Lines(original.text));
    if (isGenerated && replacements.length > 0)
      throw cannotMove(from, `"${original.path}" would have to change, and it is generated; change its source first`);
  }
  const unproven = await compared(edits, (versions, db) => judged(edits, versions, db, root));
  return { edits, unproven, definitions: [] };
}

function cannotMove(from: string, reason: string): Refusal {
  return new Refusal(`Cannot move "${from}": ${reason}`);
}

/** The move itself, and the manifests that name the file, since imports resolve through those. */
function bareMove(db: Database, root: string, from: string, to: string, read: (path: string) => Original): FileEdit[] {
  const row = fileAt(db, from);
  if (!row) throw cannotMove(from, "it is not in the index, so its imports are not known");
  if (row.skip) throw cannotMove(from, `the index leaves it out (${row.skip}); move it by hand`);
  if (from === to) throw cannotMove(from, "it is there already");
  const [own, other] = [from, to].map((path) => statOf(join(root, path)));
  const differsInCase = from.toLowerCase() === to.toLowerCase() && own?.ino === other?.ino;
  if (other && !differsInCase) throw cannotMove(from, `"${to}" exists; give a path that is free, with the file's name`);
  const fresh = to.split("/").filter((name) => !from.split("/").includes(name));
  if (fresh.some((name) => NEEDS_ESCAPE.test(name)))
    throw cannotMove(from, `an import could not spell "${to}" as it is; choose a plainer name`);

  const { manifests } = movingOf(row.language);
  const named = holdersOf(db, wordsFor(from, row.language)).flatMap((path) => {
    if (path === from || !manifests?.test(baseName(path))) return [];
    const replacements = manifestPatches(path, read(path).text, { from, to });
    return replacements.length > 0 ? { original: read(path), replacements } : [];
  });
  return [{ original: read(from), replacements: [], movedTo: to }, ...named];
}

function statOf(path: string): { ino: number } | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function mended(bare: FileEdit[], versions: Versions, db: Database, read: (path: string) => Original): FileEdit[] {
  const { from, to, before, after } = versions;
  const { language } = before.files.get(from)!;
  const [linking = DATA_LINKING, later] = [language, after.files.get(to)?.language ?? ""].map(linkingOf);
  if (linking !== DATA_LINKING && linking.family !== later?.family)
    throw cannotMove(from, `"${to}" would not be read as ${language}; keep its extension`);
  const [rules, move] = [movingOf(language), moveIn(versions, { linking })];
  const reason = rules.refusal?.(move);
  if (reason) throw cannotMove(from, reason);

  const graph = new GraphView(db);
  const neighbours = versions.old.project(linking).list(parentOf(from));
  const paths = new Set([
    from,
    ...affectedFiles(graph, versions),
    ...holdersOf(db, wordsFor(from, language)),
    ...neighbours,
  ]);
  const edits = [...paths].flatMap((path): FileEdit | [] => {
    const replacements = patchesFor(path, versions, graph, () => read(path).text);
    if (path === from) return { original: read(path), replacements, movedTo: to, markers: rules.markers?.(move) };
    return replacements.length > 0 ? { original: read(path), replacements } : [];
  });
  return [...edits, ...bare.slice(1)].sort((a, b) => compareText(a.original.path, b.original.path));
}

/** Refuses what is proven broken, and gives what may be. */
function judged(edits: FileEdit[], versions: Versions, db: Database, root: string): Unproven[] {
  const { from, to } = versions;
  const editOf = new Map(edits.map((edit) => [edit.original.path, edit]));
  const affected = [...new Set([...editOf.keys(), ...affectedFiles(new GraphView(db), versions)])].sort(compareText);
  const losses = affected.flatMap((path) => lossesIn(path, versions, editOf.get(path)));
  const broken = losses.find(({ isInferred }) => !isInferred);
  if (broken)
    throw cannotMove(
      from,
      `${broken.path}:${broken.line} would no longer lead to "${broken.subject}"; choose another place, or change that line first`,
    );
  for (const { original } of edits) {
    const [old, now] = [
      versions.changes.get(original.path)?.before,
      versions.changes.get(versions.later(original.path))?.after,
    ];
    const problem = old && !old.outline.problem && (now ? now.outline.problem : "no text that can be read");
    if (problem) throw cannotMove(from, `"${versions.later(original.path)}" would have ${now ? "a " : ""}${problem}`);
  }

  // The resolver finds a member whether or not its package may use it.
  if (versions.old.at(from)?.linking.spelledScopes && versions.old.at(from)!.scope !== versions.now.at(to)?.scope) {
    const { faults } = checkChanges(new GraphView(db), root, [...versions.changes.values()], { onDisk: [] });
    const hidden = faults.find((fault) => fault.kind === "hidden" && fault.how === "private");
    if (hidden)
      throw cannotMove(
        from,
        `${hidden.file}:${hidden.line} could no longer use ${hidden.subject} from another package; make it public first`,
      );
  }
  return leftovers({ versions, db, root, editOf, affected, losses });
}
