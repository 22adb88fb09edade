/** The `kind`, `language` and `path` arguments that narrow a search. */
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { closest, distance } from "fastest-levenshtein";
import { UsageError } from "../../base/errors.ts";
import { KINDS } from "../../facts/facts.ts";
import { kindCalled, languageCalled } from "../../languages/conventions.ts";
import { detectLanguage, languageNames } from "../../languages/detect.ts";
import { globMatcher } from "../../project/glob.ts";
import { pathFilter } from "../../project/paths.ts";

/** Other common words for each kind. */
const KIND_ALIASES = {
  method: "constructor",
  module: "namespace package",
  type: "alias",
  field: "property prop attribute",
  constant: "const",
  variable: "var let",
};

export interface Scope {
  root: string;
  kind?: string;
  /** Absent when every file counts. */
  hasFile?: (path: string, language: string) => boolean;
}

export interface Filters {
  kind?: string | undefined;
  language?: string | undefined;
  path?: string | string[] | undefined;
}

/** An empty argument narrows nothing, since some clients fill in every optional one. */
export function scopeOf(root: string, filters: Filters): Scope {
  const scope: Scope = { root };
  if (filters.kind) scope.kind = kindMeant(filters.kind);
  const wanted = filters.language && languageMeant(filters.language);
  const hasPath = filters.path?.length ? pathsFilter(root, filters.path) : undefined;
  if (wanted || hasPath)
    scope.hasFile = (path, language) => (!wanted || language === wanted) && (hasPath?.(path) ?? true);
  return scope;
}

/** In one string, each `!glob` follows a space or a comma, or stands first. */
export function splitPaths(root: string, given: Filters["path"] = []): { included: string[]; excluded: string[] } {
  const isLiteral = (path: string) => !path.includes("!") || existsSync(resolve(root, path));
  const parts = [given].flat().flatMap((path) => (isLiteral(path) ? path : path.split(/[\s,]+(?=!)/)));
  const { included = [], excluded = [] } = Object.groupBy(parts.filter(Boolean), (part) =>
    part.startsWith("!") && !isLiteral(part) ? "excluded" : "included",
  );
  return { included, excluded: excluded.map((glob) => glob.slice(1)).filter(Boolean) };
}

function pathsFilter(root: string, given: Filters["path"]): (path: string) => boolean {
  const { included, excluded } = splitPaths(root, given);
  const wanted = included.map((path) => pathFilter(root, path));
  // As in an ignore file, a bare name is left out at any depth.
  const unwanted = excluded.map((glob) => (isAbsolute(glob) ? pathFilter(root, glob) : globMatcher(glob)));
  return (path) => (wanted.length === 0 || wanted.some((has) => has(path))) && !unwanted.some((has) => has(path));
}

function kindMeant(given: string): string {
  const word = given.toLowerCase();
  const aliased = Object.entries(KIND_ALIASES).find(([, words]) => words.split(" ").includes(word))?.[0];
  return KINDS.find((kind) => kind === word) ?? aliased ?? kindCalled(word) ?? refuse("kind", given, KINDS);
}

/** A language also goes by its extensions, such as `js` and `.rs`. */
function languageMeant(given: string): string {
  const word = given.toLowerCase();
  const names = languageNames();
  if (names.includes(word)) return word;
  const meant = languageCalled(word) ?? detectLanguage(`file.${word.replace(/^\./, "")}`, {})?.name;
  return meant ?? refuse("language", given, names);
}

function refuse(what: string, given: string, valid: readonly string[]): never {
  const shown = given.slice(0, 50);
  const near = closest(shown.toLowerCase(), valid);
  const isSlip = shown.length > 3 && distance(shown.toLowerCase(), near) <= shown.length / 3;
  throw new UsageError(
    `Unknown ${what} "${shown}"; ${isSlip ? `did you mean ${near}?` : `use one of: ${valid.join(", ")}`}`,
  );
}
