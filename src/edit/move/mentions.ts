/** The lines that may still depend on where the moved file was. */
import { foldersAbove, followPath, isLockFile, parentOf } from "../../base/folders.ts";

import { baseName } from "../../facts/keys.ts";
import type { Project } from "../../facts/linking.ts";
import { BOUND_ATTRIBUTE, isCommentLine, isLoadedByTag, moduleStem } from "../../languages/conventions.ts";
import { languageNamed } from "../../languages/detect.ts";
import { movingOf } from "../../languages/moving.ts";
import { purposesOf } from "../../languages/purposes.ts";
import { DATA_LINKING } from "../../languages/settings.ts";
import { globMatcher } from "../../project/glob.ts";
import type { Unproven } from "../renaming.ts";
import type { Versions } from "./versions.ts";

export type Mention = Pick<Unproven, "file" | "line" | "kind"> & { column?: number };

const PATH_CHARACTER = /[\p{L}\p{N}_./\\@~:-]/u;
const COMPUTED =
  /["'`](?!\/)([\p{ID_Continue}@~./-]{1,200}[./])([\p{ID_Continue}-]{0,80})(?:[$#]?\{|\$\w|%s|["']\s*[+.~]\s*[$\p{ID_Continue}.])/gu;
const GLOB = /(?<=["'\s=])!?[\p{ID_Continue}./{},@-]*\*[\p{ID_Continue}./{},*@-]*/gu;
/** Before a string that is an expression, or an element's own name. */
const NAMES_NO_FILE = new RegExp(`(${BOUND_ATTRIBUTE.source}|(^|\\s)(class|className|id|for|type)=)["']$`);
/** What a partial's file has before the name by which code knows it. */
const UNDERSCORE = /^_(?=[^_.])/;

export function isTemplate(language: string): boolean {
  return movingOf(language).isTemplate === true;
}

/** The words, one of which a file must hold to name this one. */
export function wordsFor(path: string, language: string): string[] {
  const stem = (name: string): string =>
    baseName(name)
      .replace(UNDERSCORE, "")
      .replace(/(?<=.)\..*/s, "");
  return [...new Set([stem(path), stem(moduleStem(path, language))])];
}

/** `path` is as it is called after the move. */
export function mentionsIn(path: string, versions: Versions): Mention[] {
  const { from, now } = versions;
  const language = versions.after.files.get(path)?.language ?? "";
  const lines = versions.linesOf(path);
  const unit = now.at(path);
  const imports = unit?.code.imports ?? [];
  const resolved = new Set(imports.flatMap(({ module }, at) => (now.resolveImport(unit!, at) ? module : [])));
  const bound = new Set(imports.flatMap(({ module, name }) => [name, module.split(".")[0]]));
  const isProse = !unit || purposesOf(path, language).includes("guide") || language === "markdown";
  const project = now.project(DATA_LINKING);
  const { text } = lines;
  return wordsFor(from, versions.rows.get(from)!.language).flatMap((word) => {
    const found: Mention[] = [];
    for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1)) {
      let [start, end] = [at, at + word.length];
      while (at - start < 300 && PATH_CHARACTER.test(text[start - 1] ?? "")) start--;
      while (end - at < 300 && PATH_CHARACTER.test(text[end] ?? "")) end++;
      const token = text.slice(start, end);
      if (resolved.has(token)) continue;
      const line = lines.lineAt(at);
      const column = at - lines.startOf(line);
      const isQuoted = /^(["'`])\1$/.test((text[start - 1] ?? "") + (text[end] ?? ""));
      const how = naming(text.slice(start, at), word, text.slice(at + word.length, end), path, versions, project);
      const source = lines.slice(line);
      const isInString = isQuoted || (source.slice(0, column).match(/["'`]/g)?.length ?? 0) % 2 === 1;
      const kind = isProse ? "text" : isCommentLine(source, language) ? "comment" : isInString ? "string" : "use";
      const counts =
        how === "path" ||
        (how === "dotted" && (kind !== "use" || token.split(".").length > 2 || bound.has(token.split(".")[0]))) ||
        (how === "name" && kind !== "comment" && !/\.(md|rst|txt)$/i.test(path)) ||
        (how === "word" && isQuoted && kind === "string" && !NAMES_NO_FILE.test(source.slice(0, column))) ||
        (token === word && kind !== "comment" && isLoadedByTag(source.slice(0, column)));
      if (counts) found.push({ file: path, line, kind, column });
    }
    return found;
  });
}

/** How the text around the file's stem may name it: by a path, a dotted path, a name that it still has, or the stem alone. */
function naming(
  head: string,
  stem: string,
  tail: string,
  holder: string,
  { from, to, rows }: Versions,
  project: Project,
): "path" | "dotted" | "name" | "word" | undefined {
  if (/^[\p{L}\p{N}_-]/u.test(tail) || /[\p{L}\p{N}-]_?$/u.test(head)) return undefined;
  const name = baseName(from);
  const isFolder = !name.replace(UNDERSCORE, "").startsWith(stem);
  const ending = name.slice(name.indexOf(stem) + stem.length);
  const endings = isFolder ? [] : [ending, ending.replace(/ts(x?)$/, "js$1")].filter(Boolean);
  const written = endings.find((one) => tail.startsWith(one) && !/^\.?\w/.test(tail.slice(one.length)));
  const folders = (isFolder ? parentOf(parentOf(from)) : parentOf(from)).split("/").filter(Boolean);
  const before = head
    .replace(/_$/, "")
    .split(/[./\\:]+/)
    .filter(Boolean);
  const isSlashed = /[/\\]_?$/.test(head);
  const isBeside = isSlashed && followPath(parentOf(holder), head.replace(/_$/, "")) === folders.join("/");
  const isUnder = before.length > 0 && before.at(-1) === folders.at(-1);

  if (from.endsWith(".rs") && holder.endsWith(".rs") && /^::[\w{*]|^::$/.test(tail) && !head.endsWith("."))
    return baseName(to).startsWith(`${stem}.`) || to.endsWith(`${stem}/mod.rs`) ? undefined : "path";
  if (written) {
    const path = head.replace(/^.*:/, "") + stem + written;
    if (project.has(followPath(parentOf(holder), path) ?? "") || project.has(path)) return undefined;
    if (!isSlashed) return name !== baseName(to) ? "path" : "name";
    const end = [...before.slice(-1), stem + written].join("/");
    return isUnder || isBeside || project.endingWith(end).length === 0 ? "path" : undefined;
  }
  if (isSlashed) {
    const other = (isUnder || isBeside) && /^([./]\w)/.test(tail) && [...folders, stem + tail].join("/");
    // What is below a folder, or has another extension, is another file.
    const isOther = other && (tail[0] === "/" || rows.has(other));
    return (isUnder || isBeside) &&
      !isOther &&
      !(tail === "" && project.hasFolder([...folders, stem].join("/")) && !isFolder)
      ? "path"
      : undefined;
  }
  if (isUnder) return before.every((part, at) => part === folders.at(at - before.length)) ? "dotted" : undefined;
  if (head !== "" && !/^\.+$/.test(head)) return undefined;
  // A module at the top has no folder to tell it by, as in `app:create_app`.
  if (folders.length === 0 && head === "" && /^:\w/.test(tail)) return "dotted";
  const isNear =
    isTemplate(rows.get(from)!.language) ||
    [parentOf(holder), "", "src"].includes(folders.join("/")) ||
    baseName(parentOf(holder)) === folders.at(-1);
  return isNear && (tail === "" || (folders.length === 0 && /^\.\w/.test(tail))) ? "word" : undefined;
}

/** What a file too bulky for the index would have to hold, where a bare stem would match by chance. */
export function phrasesFor(path: string, language: string): string[] {
  const module = moduleStem(path, language);
  const [folder, stem] = [baseName(parentOf(module)), baseName(module)];
  return [baseName(path), `./${stem}`, `${folder}/${stem}`, `${folder}.${stem}`, `import ${stem}`, `from ${stem}`];
}

/** The strings that name the file's folder and compute the rest, as `./locales/${name}` does. */
export function computedIn(path: string, versions: Versions): Mention[] {
  const { from } = versions;
  const folder = baseName(parentOf(from));
  const lines = versions.linesOf(path);
  if (!folder || !versions.now.at(path)) return [];
  return [...lines.text.matchAll(COMPUTED)].flatMap(({ 1: head = "", 2: start = "", index }): Mention | [] => {
    const names = head.split(/[./]/).filter((name) => /^\p{ID_Continue}/u.test(name));
    const isThere = head.startsWith(".")
      ? followPath(parentOf(path), head) === parentOf(from)
      : names.length > 0 && `/${parentOf(from)}`.endsWith(`/${names.join("/")}`);
    const line = lines.lineAt(index);
    const column = index - lines.startOf(line);
    return isThere && baseName(from).replace(/^_/, "").startsWith(start)
      ? { file: path, line, kind: "string", column }
      : [];
  });
}

/** The lines of the moved file that work out paths from its own. */
export function ownPlaceIn(versions: Versions, rewritten: Set<number>): Mention[] {
  const { from, to } = versions;
  const pattern = movingOf(versions.rows.get(from)!.language).ownPlace;
  if (parentOf(from) === parentOf(to)) return [];
  const lines = versions.linesOf(to);
  const unit = versions.now.at(to);
  const modules = unit?.code.imports.flatMap(({ module, line }) => (line ? module.replace(/^\.\/+/, "") : [])) ?? [];
  return lines.text.split("\n").flatMap((text, at): Mention | [] => {
    if (rewritten.has(at + 1)) return [];
    const isPlaced = pattern?.test(text) || /["'`(]\.\.?\/[\w.*$]/.test(text);
    const isImport = isPlaced && modules.some((module) => text.includes(module) && module.includes("/"));
    return isPlaced && !isImport ? { file: to, line: at + 1, kind: unit ? "string" : "text" } : [];
  });
}

/** The configs above the file, whose patterns may choose it. */
export function configsAbove({ from, after }: Versions): string[] {
  const above = new Set(foldersAbove(from));
  return [...after.files.values()].flatMap(({ path, language }) => {
    const isConfig = languageNamed(language)?.data || /\.config\.\w+$|(^|\/)Makefile$/.test(path);
    return above.has(parentOf(path)) && isConfig && !isLockFile(path) && !/\.(md|csv)$/i.test(path) ? path : [];
  });
}

/** The patterns that matched the file, and no longer do. */
export function globsIn(path: string, versions: Versions): Mention[] {
  const lines = versions.linesOf(path);
  return [...lines.text.matchAll(GLOB)].flatMap(({ 0: written, index }): Mention | [] => {
    // The target of an alias is the resolver's business.
    if (/\*[^"\n]*"\s*:[^*]*$/.test(lines.quote(Math.max(0, index - 80), index)) && !written.includes("**")) return [];
    const glob = /\p{ID_Continue}/u.test(written) && followPath(parentOf(path), written.replace(/^!/, ""));
    const matches = glob ? matcherOf(glob) : undefined;
    return matches?.(versions.from) && !matches(versions.to)
      ? { file: path, line: lines.lineAt(index), kind: "string" }
      : [];
  });
}

function matcherOf(glob: string): ((path: string) => boolean) | undefined {
  try {
    return globMatcher(glob);
  } catch {
    // It only looked like a glob.
    return undefined;
  }
}
