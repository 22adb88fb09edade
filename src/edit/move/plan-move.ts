/** Plans a file's move: rewrites what names it, links the result, and lists what could not be proven. */
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { foldersAbove, parentOf } from "../../base/folders.ts";
import { Lines } from "../../base/lines.ts";
import { baseName } from "../../facts/keys.ts";
import { hasGeneratedHeader } from "../../index/terms/chunks.ts";
import { livenessOf } from "../../languages/liveness.ts";
import { movingOf } from "../../languages/moving.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { DATA_LINKING } from "../../languages/settings.ts";
import type { Call } from "../../query/call.ts";
import { affectedFiles } from "../../query/check/affected.ts";
import { checkChanges } from "../../query/check/check.ts";
import { brokenRequests } from "../../query/check/requests.ts";
import { compareText, distinct, GraphView, linkingOf, remember } from "../../query/graph/view.ts";
import { isBulky, unindexed } from "../../query/search/blind-spots.ts";
import { bulkyText } from "../../query/search/bulky.ts";
import { filesThatMayHold } from "../../query/search/holders.ts";
import { clip } from "../../query/search/preview.ts";
import { fileAt, symbolsIn } from "../../store/catalog.ts";
import type { Database } from "../../store/database.ts";
import { routingFiles } from "../../store/routing.ts";
import { readOriginal } from "../originals.ts";
import { type FileEdit, type Original, Refusal } from "../plan.ts";
import type { Renaming, Unproven } from "../renaming.ts";
import { changesOf } from "../trial.ts";
import { moveIn, patchesFor } from "./mend.ts";
import { configsAbove, globsIn, type Mention, mentionsIn, ownPlaceIn, wordsFor } from "./mentions.ts";
import { manifestPatches } from "./paths.ts";
import { lineAfter, lossesIn } from "./verify.ts";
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
  if (row.skip && linkingOf(row.language)) throw cannotMove(from, `its imports are not known (${row.skip})`);
  if (from === to) throw cannotMove(from, "it is there already");
  const [own, other] = [from, to].map((path) => statOf(join(root, path)));
  const differsInCase = from.toLowerCase() === to.toLowerCase() && own?.ino === other?.ino;
  if (other && !differsInCase) throw cannotMove(from, `"${to}" exists; give a path that is free, with the file's name`);
  const fresh = to.split("/").filter((name) => !from.split("/").includes(name));
  if (fresh.some((name) => NEEDS_ESCAPE.test(name)))
    throw cannotMove(from, `an import could not spell "${to}" as it is; choose a plainer name`);

  const { manifests } = movingOf(row.language);
  const named = filesThatMayHold(db, wordsFor(from, row.language)).flatMap(({ path, skip }) => {
    if (skip || path === from || !manifests?.test(baseName(path))) return [];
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

function holdersOf({ from, rows }: Versions, db: Database): string[] {
  const words = wordsFor(from, rows.get(from)!.language);
  return filesThatMayHold(db, words).flatMap(({ path, skip }) => (skip ? [] : path));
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
  const paths = new Set([from, ...affectedFiles(graph, versions), ...holdersOf(versions, db), ...neighbours]);
  const edits = [...paths].flatMap((path): FileEdit | [] => {
    const replacements = patchesFor(path, versions, graph, () => read(path).text);
    if (path === from) return { original: read(path), replacements, movedTo: to, markers: rules.markers?.(move) };
    return replacements.length > 0 ? { original: read(path), replacements } : [];
  });
  return [...edits, ...bare.slice(1)].sort((a, b) => compareText(a.original.path, b.original.path));
}

/** Refuses what is proven broken, and gives what may be. */
function judged(edits: FileEdit[], versions: Versions, db: Database, root: string): Unproven[] {
  const { from, to, rows } = versions;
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

  const { language } = rows.get(from)!;
  const moved = editOf.get(from)!;
  const lines = new Lines(moved.original.text);
  const rewritten = new Set(moved.replacements.map(({ start }) => lineAfter(moved, lines.lineAt(start))));
  const holders = new Set([to, ...holdersOf(versions, db).map((path) => versions.later(path))]);
  const globbers = filesThatMayHold(db, ["glob"]).flatMap(({ path, skip }) =>
    !skip && path !== from && foldersAbove(from).includes(parentOf(parentOf(path))) ? path : [],
  );
  const words = wordsFor(from, language);
  const unread = unindexed(db).filter(({ path }) => {
    const row = rows.get(path)!;
    const text = isBulky(row) || !row.skip ? bulkyText(root, path, words) : undefined;
    return text === undefined || words.some((word) => text.includes(word));
  });

  const isLoadedByPlace = livenessOf(language)?.entryFiles?.test(from);
  const found: Mention[] = [
    ...losses.map(
      ({ path, line }): Mention => ({
        file: versions.later(path),
        line: lineAfter(editOf.get(path), line),
        kind: "use",
      }),
    ),
    ...brokenRequests(versions, [...affected, to], () => routingFiles(db)).map(
      ({ file, line }): Mention => ({ file, line, kind: "use" }),
    ),
    ...[...holders].flatMap((path) => mentionsIn(path, versions)),
    ...[...configsAbove(versions), ...globbers].flatMap((path) => globsIn(path, versions)),
    ...ownPlaceIn(versions, rewritten),
  ];
  const listed = distinct(found, ({ file, line }) => `${line} ${file}`).map(({ file, line, kind, column = 0 }) => {
    const symbols = versions.changes.get(file)?.after?.outline.symbols ?? symbolsIn(db, rows.get(file)?.id ?? 0);
    const symbol = symbols.findLast(({ start, end, kind }) => start <= line && line <= end && kind !== "component");
    return { file, line, kind, symbol: symbol?.qualified, code: clip(versions.linesOf(file).slice(line), column) };
  });
  const whole = (file: string, kind: Unproven["kind"], code: string): Unproven => ({
    file,
    line: 1,
    symbol: undefined,
    kind,
    code,
  });
  return [
    ...(isLoadedByPlace
      ? [whole(to, "definition", `(a tool or a framework may load this file by its path, ${from})`)]
      : []),

    ...listed.sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    ...unread.map(({ path, reason }) => whole(path, "unread", `(${reason})`)),
  ];
}
