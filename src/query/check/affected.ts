/** The files whose links may differ between two versions of a project, by the lookups that the index has recorded. */
import { type Code, type Declaration, Flag } from "../../facts/facts.ts";
import { changedKeys, manifestKey, placeKeys } from "../../facts/keys.ts";
import { changedNames } from "../../facts/shapes.ts";
import { unpackCode } from "../../facts/unpack.ts";
import { usersOf } from "../../store/edges.ts";
import { filesThatLookedUp } from "../../store/links.ts";
import { type GraphView, linkingOf } from "../graph/view.ts";
import { filesThatMayHold } from "../search/holders.ts";
import type { Comparison } from "./comparison.ts";
import { interfacesWith, tagFiles, takersOf } from "./takers.ts";

export function affectedFiles(graph: GraphView, comparison: Comparison): string[] {
  const keys = new Set<number>();
  const goesToo = (folder: string): boolean => comparison.old.hasFolder(folder) !== comparison.now.hasFolder(folder);
  /** Types that may have stopped implementing an interface that they never name. */
  const converted = new Set<string>();
  const heirs = new Set<number>();
  const methods = new Set<string>();
  const types = new Map<string, { file: number; key: number; name: string }>();
  for (const { path, state, language, before, after, symbols } of comparison.changes.values()) {
    const packed = [before, after].map((version) => version?.outline.packed);
    keys.add(manifestKey(path));
    for (const key of new Set(packed[0]?.published).symmetricDifference(new Set(packed[1]?.published))) keys.add(key);
    if (state !== "changed") for (const key of placeKeys(path, goesToo)) keys.add(key);

    const file = (comparison.after.files.get(path) ?? comparison.before.files.get(path))?.id;
    if (file === undefined) continue;
    const [old, now] = packed.map((code) => code && unpackCode(code.bytes, file, false));
    const names = new Set(changedNames(old, now));
    for (const name of names) for (const key of changedKeys(file, name)) keys.add(key);
    for (const { state, symbol } of linkingOf(language)?.structural ? symbols : []) {
      const owner = symbol.qualified.split(".").at(-2);
      if (!owner || state === "changed") continue;
      converted.add(owner);
      if (state !== "added") methods.add(symbol.name);
    }
    if (now && linkingOf(language)?.closed?.components) {
      const changed = [...(old?.declarations ?? []), ...now.declarations].filter(({ name }) => names.has(name));
      for (const id of tagFiles(graph, file, now, changed)) heirs.add(id);
    }
    for (const own of now?.declarations ?? []) {
      // A class's own shape holds its bases and its constructors.
      const type = own.form === "class" ? own : own.is(Flag.abstract) ? own.container : undefined;
      if (type?.key && names.has(own.name)) types.set(`${file} ${type.key}`, type);
    }
    // Any member of an interface that comes or goes may be a duty, or discharge one.
    const [had, has] = [old, now].map(interfaceMembers) as [Members, Members];
    for (const [id, type] of [...had, ...has]) if (had.has(id) !== has.has(id)) types.set(`${file} ${type.key}`, type);
  }

  for (const { fileId: file, key, name } of interfacesWith(graph, methods))
    types.set(`${file} ${key}`, { file, key, name });

  // A link to a class asks nothing of what it inherits, though its constructor and its duties come from there.
  for (const { file, key, name } of types.values()) {
    for (const changed of changedKeys(file, name)) keys.add(changed);
    for (const user of usersOf(graph.db, file)) {
      for (const edge of graph.edges(user)) {
        const heir =
          edge.role === "extends" && edge.file === file && edge.key === key && graph.symbol(user, edge.owner);
        if (!heir) continue;
        heirs.add(user);
        types.set(`${user} ${heir.key}`, { file: user, key: heir.key, name: heir.name });
      }
    }
  }
  for (const { id } of converted.size > 0 ? filesThatMayHold(graph.db, [...converted]) : []) heirs.add(id);
  const contracts = [...types.values()].filter(({ file, key }) => {
    const symbol = graph.symbol(file, key);
    return symbol && linkingOf(symbol.language)?.structural && (symbol.kind === "interface" || methods.size > 0);
  });
  for (const id of takersOf(graph, contracts)) heirs.add(id);
  return [...heirs.union(new Set(filesThatLookedUp(graph.db, keys)))].flatMap((id) => graph.file(id)?.path ?? []);
}

/** The interface that holds each member. */
type Members = Map<string, Declaration>;

function interfaceMembers(code: Code | undefined): Members {
  const members = (code?.declarations ?? []).filter(({ container }) => container?.key && container.is(Flag.interface));
  return new Map(members.map(({ container, name, key }) => [`${container!.key} ${name} ${key}`, container!]));
}
