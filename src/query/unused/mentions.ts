/** What a file's text may mean without an edge to prove it: words, paths, and names that are put together as it runs. */

import { foldersAbove, followPath, parentOf } from "../../base/folders.ts";
import { baseName } from "../../facts/keys.ts";
import { isCommentLine, moduleStem } from "../../languages/conventions.ts";
import type { Definition, Source } from "./sources.ts";
import type { Knot, Web } from "./web.ts";

/** The keys of a `Web`, other than plain words. */
export const Key = {
  /** The members of that name, whichever type they are in. */
  member: (word: string): string => `.${word}`,
  loose: (word: string): string => `~${word.toLowerCase().replace(/[-_]/g, "")}`,
  /** All that a type or a module of that name holds. */
  contents: (word: string): string => `*${word.toLowerCase().replaceAll("_", "")}`,
  /** The same file, named in passing: it stays, and what it defines is still judged. */
  file: (tail: string): string => `?${tail}`,
  path: (tail: string): string => `/${tail}`,
  /** All under the folders of that name. */
  folder: (name: string): string => `>${name.toLowerCase().replaceAll("_", "")}`,
  /** All under the folder at that path. */
  place: (folder: string): string => `@${folder}`,
};

const WORD = /[\p{L}\p{N}\p{M}_]+/gu;
const PROSE = /\.(mdx?|rst|adoc)$/i;
const KEBAB = /(?<![\w-])[a-z]\w*(?:-\w+)+/gi;
const PATH = /(?<![\w./-])[\w-]*(?:[./]+[\w-]+)+/g;
/** It is tried beside `PATH`, since in some scripts no space parts a path from the words around it. */
const WIDE_PATH = /(?<![\w\u00c0-\uffff./-])[\w\u00c0-\uffff-]*(?:[./]+[\w\u00c0-\uffff-]+)+/g;
/** A whole string, whose names may hold spaces, brackets or anything else. */
const QUOTED_PATH = /(?<=["'`])[^"'`]{1,200}\.\w+(?=["'`])|(?<=["'`])\.\.?\/[^"'`]{1,200}(?=["'`])/g;
/** A character of a name, in any script. */
const LETTER = String.raw`[\w\u00c0-\uffff]`;
/** Interpolations and the places of a format. A variable takes its whole word, or each way to split that is tried. */
const HOLE = String.raw`(?:[#$]?\{[^{}\n]{0,80}\}|\$\w+\b|%(?:\(\w+\))?[sv@]|\\\([^()\n]{0,80}\))`;
const FILLED = new RegExp(
  String.raw`["'\x60.:](${LETTER}*)${HOLE}(?:${LETTER}*${HOLE}){0,4}(${LETTER}*)[?!=]?["'\x60]`,
  "g",
);
const JOINED_AFTER = new RegExp(String.raw`["'.:](${LETTER}+)["']\s*(?:\+|\.\.?|<>|~)\s*(?:${LETTER}|[$@(])`, "g");
const JOINED_BEFORE = new RegExp(String.raw`(?:${LETTER}|[)\]])\s*(?:\+|\.\.?|<>|~)\s*["'](${LETTER}+)[?!=]?["']`, "g");
const TESTED = new RegExp(
  String.raw`\b(?:starts?_?with\??|HasPrefix)\((?:\w+, )?["'](${LETTER}+)["']|\b(\w+) ?## ?\w|\w ?## ?(\w+)`,
  "gi",
);
const LOADED_FOLDER = new RegExp(
  String.raw`(${LETTER}+)(?:[./\\:]+(?:[#$]?\{|\*|%|["'\x60]|$)|\.__path__)|/(${LETTER}+)["']`,
);

/** Gives a file the keys by which a string may name it. */
export function offerPath(web: Web, { file, rules, knot, whole }: Source): void {
  for (const folder of foldersAbove(file.path)) {
    web.at(Key.folder(baseName(folder))).keeps(whole);
    web.at(Key.place(folder)).keeps(whole);
  }
  const module = moduleStem(file.path, file.language);
  web.at(Key.contents(baseName(module))).keeps(whole);
  if (!rules?.loadsByPath) return;
  const stems = [module, file.path.replace(/\.\w+$/, "")];
  const tails = stems.flatMap((stem) => [stem.split("/").slice(-2).join("/"), `./${stem}`]);
  // The name that every package's own file has picks out none of them.
  if (!rules.loadedFiles?.test(file.path)) tails.push(baseName(file.path));
  for (const tail of new Set(tails)) {
    web.at(Key.path(tail)).keeps(whole);
    web.at(Key.file(tail)).keeps(knot);
  }
}

/** `proven` has, by line, the words whose meaning an edge gives. */
export function addMentions(web: Web, source: Source, proven: Map<number, string[]>): void {
  const { lines, owners, knot } = source;
  const resolved = source.imports.filter(({ target }) => target !== undefined);
  const imports = new Set(resolved.map(({ line }) => line));
  const modules = new Set(resolved.map(({ module }) => module));
  const named = Map.groupBy(
    source.definitions.filter(({ isSeparable }) => isSeparable),
    ({ nameLine }) => nameLine,
  );
  let user = knot;
  let said = new Set<string>();
  for (const [index, text] of lines.text.split("\n").entries()) {
    const line = index + 1;
    const owner = owners[line];
    if ((owner?.knot ?? knot) !== user) [user, said] = [owner?.knot ?? knot, new Set()];
    const explained = [...(proven.get(line) ?? []), ...(named.get(line) ?? []).map(({ word }) => word)];
    for (const word of text.match(WORD) ?? []) {
      const at = explained.indexOf(word);
      if (at >= 0) explained.splice(at, 1);
      // The comment above a definition says nothing of its namesakes.
      else if (!said.has(word) && !(owner?.word === word && line < owner.nameLine)) {
        said.add(word);
        user.keeps(web.find(word));
        user.keeps(web.find(Key.loose(word)));
      }
    }
    if (text.includes("-")) for (const word of text.match(KEBAB) ?? []) user.keeps(web.find(Key.loose(word)));
    // The last line of an import has its module.
    const isImport = imports.has(line) || modules.has(/\bfrom ["']([^"']*)["'];?\s*$/.exec(text)?.[1] ?? "\n");
    if (!isImport) for (const key of pathsIn(source, text)) user.keeps(web.find(key));
  }
  addLookups(web, source);
}

/** The keys of the files that a line may name, by a path or by a dotted name. */
function pathsIn({ file, rules }: Source, text: string): string[] {
  if (rules && !/["'`/]/.test(text)) return [];
  const isProse = PROSE.test(file.path) || isCommentLine(text, file.language);
  const keyOf = isProse || (rules?.loadsByPath && !/["'`]/.test(text)) ? Key.file : Key.path;
  const patterns = /[\u00c0-\uffff]/.test(text) ? [PATH, QUOTED_PATH, WIDE_PATH] : [PATH, QUOTED_PATH];
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(({ 0: path, index }) => {
      if (rules && !path.includes("/") && !/["'`\s]/.test(text[index - 1] ?? " ")) return [];
      return tailsOf(path, parentOf(file.path)).map(keyOf);
    });
}

function tailsOf(path: string, folder: string): string[] {
  const stem = path.replace(/(?<=[^./])\.\w+$/, "");
  const steps = stem.split("/").filter((step) => !/^\.*$/.test(step));
  const near = `./${followPath(folder, stem) ?? steps.join("/")}`;
  if (steps.length > 1) return [steps.slice(-2).join("/"), near];
  if (path.includes("/")) return [baseName(path), near];
  return [path, path.split(".").slice(-2).join("/"), `./${path.replaceAll(".", "/")}`];
}

function userAt({ lines, owners, knot }: Source, offset: number): Knot {
  return owners[lines.lineAt(offset)]?.knot ?? knot;
}

/** Reflection, and loading by a computed name. */
function addLookups(web: Web, source: Source): void {
  const { rules, lines, file } = source;
  for (const match of rules?.reflection ? lines.text.matchAll(rules.reflection) : []) {
    if (isCommentLine(lines.slice(lines.lineAt(match.index)), file.language)) continue;
    const holder = match.slice(1).find(Boolean);
    userAt(source, match.index).keeps(holder ? web.find(Key.contents(holder)) : web.at(ownContents(source)));
  }
  for (const { 1: written = "", index } of rules?.loading ? lines.text.matchAll(rules.loading) : []) {
    const folder = LOADED_FOLDER.exec(written)?.slice(1).find(Boolean);
    const named = folder === undefined ? undefined : web.find(Key.folder(folder));
    const isNear = /["'`]\.|__(path|name|package|file)__/.test(written);
    userAt(source, index).keeps(named ?? (isNear ? web.find(Key.place(parentOf(file.path))) : undefined));
  }
}

/** The key of all that a file's code can find by looking at itself. */
export function ownContents({ file }: Source): string {
  return `**${file.path}`;
}

/** Links each name that is built from parts, as in `do_{x}`, to the definitions of its family that it may spell. */
export function addBuiltNames(web: Web, sources: Source[], offer: (key: Knot, definition: Definition) => void): void {
  const keyOf = (family: string, start: string, end: string): string => `${family} ${start}*${end}`;
  const starts = new Set<string>();
  for (const source of sources.filter(({ family }) => family)) {
    for (const [start, end, offset] of builtNames(source.lines.text)) {
      if (!/[a-z\u00c0-\uffff]{2}/i.test(start + end)) continue;
      starts.add(start);
      userAt(source, offset).keeps(web.at(keyOf(source.family, start, end)));
    }
  }
  for (const definition of sources.flatMap(({ definitions }) => definitions)) {
    const { word, source, isSeparable } = definition;
    for (let length = 0; isSeparable && length < word.length; length++) {
      const start = word.slice(0, length);
      for (let from = length + 1; starts.has(start) && from <= word.length; from++) {
        const built = web.find(keyOf(source.family, start, word.slice(from)));
        if (built) offer(built, definition);
      }
    }
  }
}

function* builtNames(text: string): Generator<[start: string, end: string, offset: number]> {
  for (const match of text.matchAll(FILLED)) yield [match[1]!, match[2]!, match.index];
  for (const match of text.matchAll(JOINED_AFTER)) yield [match[1]!, "", match.index];
  for (const match of text.matchAll(JOINED_BEFORE)) yield ["", match[1]!, match.index];
  for (const match of text.matchAll(TESTED)) yield [match[1] ?? match[2] ?? "", match[3] ?? "", match.index];
}
