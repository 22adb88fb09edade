/** The `kind`, `language` and `path` arguments that narrow a search. */
import { UsageError } from "../errors.ts";
import { languageNames } from "../extract/detect.ts";
import { KINDS } from "../extract/facts.ts";
import { pathFilter } from "../project/paths.ts";

export interface Scope {
  kind?: string;
  /** Absent when every file counts. */
  hasFile?: (path: string, language: string) => boolean;
}

interface Filters {
  kind?: string | undefined;
  language?: string | undefined;
  path?: string | undefined;
}

/** An empty argument narrows nothing, since some clients fill in every optional one. */
export function scopeOf(root: string, filters: Filters): Scope {
  const scope: Scope = {};
  if (filters.kind) scope.kind = oneOf("kind", filters.kind, KINDS);
  const wanted = filters.language && oneOf("language", filters.language, languageNames());
  const hasPath = filters.path ? pathFilter(root, filters.path) : undefined;
  if (wanted || hasPath)
    scope.hasFile = (path, language) => (!wanted || language === wanted) && (hasPath?.(path) ?? true);
  return scope;
}

function oneOf(what: string, given: string, valid: readonly string[]): string {
  if (valid.includes(given.toLowerCase())) return given.toLowerCase();
  throw new UsageError(`Unknown ${what} "${given.slice(0, 50)}"; use one of: ${valid.join(", ")}`);
}
