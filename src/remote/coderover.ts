/**
 * The three tools that Sextant shares with CodeRover. Arguments are translated; results keep CodeRover's own fields.
 *
 * @module
 */
import { posix } from "node:path";
import { UsageError } from "../errors.ts";
import { globMatcher, literalMatcher } from "../project/glob.ts";
import { findDependencies } from "../tools/find-dependencies.ts";
import { findSymbol } from "../tools/find-symbol.ts";
import { searchCode } from "../tools/search-code.ts";
import { notesOf, parseArgs, type Tool } from "../tools/tool.ts";

/** A call in CodeRover's terms, and what is left to do on its answer. */
export interface Translated {
  args: Record<string, unknown>;
  /** The answer's field that holds the entries. */
  list: string;
  keep?: ((filePath: string) => boolean) | undefined;
  limit: number | undefined;
  offset: number | undefined;
  notes: string[];
}

export interface Translation {
  tool: Tool;
  remoteName: string;
  /** Where the local one would promise what CodeRover does not do. */
  description: string;
  translate(rawArgs: unknown): Translated;
}

const MAX_TOP_K = 20;
const DEFAULT_TOP_K = 8;
const SOURCE_ENDING = /\.([cm]?[jt]sx?|py|go|java|kt|rs|php|rb|vue|svelte|cs)$/;

/** CodeRover marks no tool as a read, so any other is taken to have effects. */
export const CODEROVER_READS: string[] = [
  "search_codebase",
  "find_symbol",
  "find_dependencies",
  "get_module_summary",
  "get_api_endpoints",
  "graph_analysis",
];

export const TRANSLATIONS: Translation[] = [
  {
    tool: searchCode,
    remoteName: "search_codebase",
    description: "Ranked search of the team's indexed code by a question or an identifier.",
    translate(rawArgs) {
      const { query, kind, language, path, limit, offset } = parseArgs(searchCode, rawArgs);
      const wanted = (offset ?? 0) + (limit ?? DEFAULT_TOP_K);
      return {
        args: { query, language, topK: path ? MAX_TOP_K : Math.min(wanted, MAX_TOP_K) },
        list: "results",
        keep: path ? pathMatcher(path) : undefined,
        limit: limit ?? DEFAULT_TOP_K,
        offset,
        notes: notesOf(
          kind && 'CodeRover cannot search by kind, so "kind" was not applied.',
          path && `"path" was applied to CodeRover's best ${MAX_TOP_K} results only.`,
          wanted > MAX_TOP_K ? `CodeRover gives at most ${MAX_TOP_K} results.` : undefined,
        ),
      };
    },
  },
  {
    tool: findSymbol,
    remoteName: "find_symbol",
    description: "Where a name is defined in the team's indexed code. The name must be exact.",
    translate(rawArgs) {
      const { symbolName, kind, limit, offset } = parseArgs(findSymbol, rawArgs);
      return { args: { symbolName, kind }, list: "results", limit, offset, notes: [] };
    },
  },
  {
    tool: findDependencies,
    remoteName: "find_dependencies",
    description: "The files that import a file or a package, matched by the import's text. No callers, no downstream.",
    translate(rawArgs) {
      const { target, direction, limit, offset } = parseArgs(findDependencies, rawArgs);
      if (direction === "downstream") {
        throw new UsageError('CodeRover knows only importers; use direction "upstream", or read the file\'s imports');
      }
      const importPath = importPathOf(target);
      const note = `These files have an import that contains "${importPath}". CodeRover gives no callers and no downstream, so an empty list does not mean unused.`;
      return { args: { importPath }, list: "dependentFiles", limit, offset, notes: [note] };
    },
  },
];

function pathMatcher(given: string): (path: string) => boolean {
  const path = posix.normalize(given.replaceAll("\\", "/")).replace(/^\.$|\/$/, "");
  const matchers = [literalMatcher(path), globMatcher(path, !path.includes("/"))];
  return (filePath) => matchers.some((matches) => matches(filePath));
}

/** CodeRover matches the text of imports, and of a file's path only the stem is in every way to import it. */
function importPathOf(target: string): string {
  if (target.startsWith("pkg:")) return target.slice("pkg:".length);
  const file = target.replace(/(?<=.)#.*/, "").replaceAll("\\", "/");
  if (!SOURCE_ENDING.test(file)) return file;
  const { dir, name } = posix.parse(file);
  const importedAsFolder = /^(index|__init__|mod)$/.test(name) || file.endsWith(".go");
  return (importedAsFolder && posix.basename(dir)) || name;
}
