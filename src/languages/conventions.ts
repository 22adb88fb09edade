/** Small questions about how a language is written, answered from its folder. */

import { parentOf } from "../base/folders.ts";
import type { Kind } from "../facts/facts.ts";
import { baseName } from "../facts/keys.ts";
import { languageNamed, PLAIN_TEXT } from "./detect.ts";
import { languages } from "./registry.ts";

const C_COMMENT_LINE = /^\s*(\/[/*]|\*\s)/;

export function isCommentLine(line: string, language: string): boolean {
  return (languageNamed(language)?.commentLine ?? C_COMMENT_LINE).test(line);
}

/** A path as an import spells it: without its extension, and a folder's entry file as the folder. */
export function moduleStem(path: string, language: string): string {
  const stem = path.replace(/(?<=[^/.])\.\w+$/, "");
  return (languageNamed(language)?.linking?.folderEntries?.includes(baseName(stem)) && parentOf(stem)) || stem;
}

/** The name of the language that people also call `word`. */
export function languageCalled(word: string): string | undefined {
  if (word === "txt" || word === "plaintext") return PLAIN_TEXT;
  return languages.find(({ aliases }) => aliases?.includes(word))?.name;
}

/** The kind that some language calls `word`. */
export function kindCalled(word: string): Kind | undefined {
  return languages.find(({ kindWords = {} }) => Object.hasOwn(kindWords, word))?.kindWords?.[word];
}

/** If the line is a frame of a trace that ends with the innermost one, the pattern of the source printed below it. */
export function tracebackSource(line: string): RegExp | undefined {
  return languages.find(({ traceback }) => traceback?.frame.test(line))?.traceback?.source;
}

/** The start of an attribute whose value is an expression: `:key=`, `@click=`, `v-if=`, `[value]=` or `*ngIf=`. */
export const BOUND_ATTRIBUTE: RegExp = /(?:^|\s)(?:[:@#*]|[vx]-|[[(])[\w:.()[\]-]+=/;

/** Whether the word after this text is a module that a template's tag loads by its bare name. */
export function isLoadedByTag(before: string): boolean {
  return /\{%-?\s*load\s[\w\s]*$/.test(before);
}

/** Whether the word between a line's `before` and `after` is a step in the dotted name of a package. */
export function isInPackageName(before: string, after: string): boolean {
  const keyword = /^\s*(package|namespace|from|import|using) +(static +)?[\w.]*$/.exec(before)?.[1];
  return keyword !== undefined && (after.startsWith(".") || !/import|using/.test(keyword));
}
