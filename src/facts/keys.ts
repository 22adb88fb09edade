/**
 * Keys for everything that linking a file can ask about. A file's links record the keys that they looked up, misses
 * included, and an edit lists the keys whose answers it changed. Two questions may share a key, which costs a
 * needless relink and nothing more.
 *
 * @module
 */

import { parentOf } from "../base/folders.ts";
import { hash32 } from "../base/hash.ts";
import type { Code, Declaration } from "./facts.ts";
import { Flag } from "./facts.ts";
import type { Linking } from "./linking.ts";

export const pathKey = (path: string): number => hash32(path, 1);
export const folderKey = (folder: string): number => hash32(folder, 2);
export const listingKey = (folder: string): number => hash32(folder, 3);
export const subfoldersKey = (folder: string): number => hash32(folder, 15);
export const baseNameKey = (name: string): number => hash32(name, 4);
export const manifestKey = (path: string): number => hash32(path, 5);
/** What changes when a path comes or goes. `goesToo` says whether a folder above it does so with it. */
export function placeKeys(path: string, goesToo: (folder: string) => boolean): number[] {
  const keys = [pathKey(path), baseNameKey(baseName(path)), listingKey(parentOf(path))];
  for (let folder = parentOf(path); folder && goesToo(folder); folder = parentOf(folder))
    keys.push(folderKey(folder), subfoldersKey(parentOf(folder)));
  return keys;
}
/** Where the project's symbolic links lead. Any path may pass through one and they seldom change, so every file asks. */
export const SYMLINKS_KEY: number = hash32("", 8);

/** The declarations called `name` in a file, whatever they are members of. */
export const nameKey = (file: number, name: string): number => hash32(name, file + 16);
/** The same in any file. */
export const anywhereKey = (name: string): number => hash32(name, 12);
/** What an edit of them changes. A language that ignores case also asks in lower case. */
export function changedKeys(file: number, name: string): number[] {
  const folded = name.toLowerCase();
  return [nameKey(file, name), anywhereKey(name), ...(folded === name ? [] : [nameKey(file, folded)])];
}
/** Stand for a file's package and wildcards, and for its list of imports, where a name would. */
export const MODULE = "*";
export const IMPORTS = "*imports";
/** The same for all that a file declares. */
export const ANY_NAME = "*any";

/** Tells an answer that many files share from any other, and from a file. Its low 32 bits are the key that they record. */
export const sharedId = (name: string): number =>
  -(2 ** 32 * (1 + (hash32(name, 13) >>> 13)) + (hash32(name, 14) >>> 0));
export const sharedKey = (id: number): number => id | 0;

/** The root folder's name. */
export const ROOT_NAME_KEY: number = hash32("", 6);

/** The files that register a name or, given a registry's own name, anything in it. */
export const registeredKey = (name: string): number => hash32(name, 11);

/** The files that show a framework to be in use. */
export const frameworkKey = (name: string): number => hash32(name, 9);
/** Whether there is any such file. Linking asks only this, so that a second one relinks nothing. */
export const inUseKey = (name: string): number => hash32(name, 10);

/** The files that declare `name` in a shared scope; with no name, those that are in it. */
export function scopeKey(family: string, scope: string, name = ""): number {
  // A file asks about one scope many times in a row.
  if (last.family !== family || last.scope !== scope) last = { family, scope, seed: hash32(`${family} ${scope}`) };
  return hash32(name, last.seed);
}
let last = { family: "", scope: "", seed: hash32(" ") };

/** The files that declare something in a scope whose dotted path ends as this one does. */
export const scopeEndKey = (family: string, scope: string): number =>
  scopeKey(family, ".", scope.slice(scope.lastIndexOf(".") + 1));

/** The files that add `member` to a type called `type`; with no member, those that add bases to it. */
export const extensionKey = (family: string, type: string, member = ""): number => scopeKey(family, `+${type}`, member);

/** The files that extend a type called `type` at all. Most types have none, which this tells in one lookup. */
export const extendedKey = (family: string, type: string): number => extensionKey(family, type, MODULE);

/** The files that add `member` to a type that they do not declare. */
export const addedKey = (family: string, member: string): number => extensionKey(family, MODULE, member);

/** The files that declare a class called `name`, in whatever scope. */
export const typeKey = (family: string, name: string): number => scopeKey(family, "+", name);

/** What a class or a function is also published as, where case is ignored. The two may share a name. */
export const foldedName = (name: string, form: string): string => `${form} ${name.toLowerCase()}`;

/** The keys of a call that is known only by its name. */
export function guessKeys(called: string, linking: Linking | undefined): number[] {
  const name = linking?.namesArity ? called.replace(/\/\d+$/, "") : called;
  const folded = linking?.ignoresCase ? name.toLowerCase() : name;
  return folded === name ? [hash32(name)] : [hash32(name), hash32(folded)];
}

/** Marks a constructor, so that a query need not unpack its file to tell one. */
export const constructorKey = (path: string, symbol: number): number => hash32(`${symbol} ${path}`, 7);

/** The keys under which other files, and queries, find this one without an import. */
export function publishedKeys(
  path: string,
  code: Code,
  { family, sharedScope, structural, ignoresCase, relativeScopes }: Linking,
): number[] {
  const scope = sharedScope?.(path, code.package);
  const keys = new Set(scope === undefined ? [] : [scopeKey(family, scope)]);
  const extended = (declaration: Declaration | undefined): string | undefined =>
    declaration?.form === "extension" ? declaration.name : undefined;
  const classes = new Set(code.declarations.filter(({ form }) => form === "class").map(({ name }) => name));
  for (const name of classes) keys.add(typeKey(family, name));
  for (const declaration of code.declarations) {
    if (declaration.is(Flag.registered)) {
      keys.add(registeredKey(declaration.name));
      keys.add(registeredKey(declaration.name.split(":")[0]!));
    }
    if (declaration.is(Flag.constructor)) keys.add(constructorKey(path, declaration.key));
    const type = extended(declaration.container);
    if (type !== undefined) keys.add(extensionKey(family, type, declaration.name));
    if (type !== undefined && !structural && !classes.has(type)) keys.add(addedKey(family, declaration.name));
    if (extended(declaration)) keys.add(extendedKey(family, declaration.name));
    if (extended(declaration) && declaration.bases.length > 0) keys.add(extensionKey(family, declaration.name));
    const own = declaration.is(Flag.exported) ? declaration.scopeIn(scope) : undefined;
    if (own !== undefined) keys.add(scopeKey(family, own, declaration.name));
    if (own && relativeScopes) keys.add(scopeEndKey(family, own));
    if (own !== undefined && own !== scope) keys.add(scopeKey(family, own));
    if (ignoresCase && scope !== undefined && declaration.is(Flag.exported) && declaration.form !== "variable")
      keys.add(scopeKey(family, scope, foldedName(declaration.name, declaration.form)));
  }
  return [...keys];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
