/** What a language's folder says about moving a file. It proposes, and the resolver decides. */
import type { Lines } from "../base/lines.ts";
import type { Code, Import, Range } from "./facts.ts";
import type { Project } from "./linking.ts";

export interface Patch extends Range {
  text: string;
}

export interface Move {
  from: string;
  to: string;
  /** The moved file's facts. */
  code: Code | undefined;
  before: Project;
  /** With the file at its new place, and no import rewritten yet. */
  after: Project;
}

export interface Imported {
  request: Import;
  /** The file that it led to before the move. */
  target: string | undefined;
  /** It led neither to a file nor to a package. */
  isUnresolved: boolean;
}

/** A file that may have to change: the moved one, or one that may name it. */
export interface Mending {
  move: Move;
  path: string;
  newPath: string;
  /** Not masked. */
  lines: Lines;
  code: Code;
  imports: Imported[];
  /** Where it uses what other files declare, in the order of its lines. */
  uses: { line: number; file: string }[];
  /** Whether an import in this file would lead to what was at `target`, after the move. */
  reaches(request: Import, target: string): boolean;
}

/** A path as an import spells it, and where its two ends are before and after the move. */
export interface Respelling {
  written: string;
  importer: string;
  newImporter: string;
  target: string;
  newTarget: string;
}

export interface Moving {
  /** A line with one of the `words` has a framework search some packages, or else its own, for the files that it `finds`. */
  scans?: { finds: RegExp; words: string[] }[];
  /** Why this file cannot go there. */
  refusal?(move: Move): string | undefined;
  /** Whether an import spells a path, which the engine then rewrites. By default, all do. */
  isPath?(request: Import): boolean;
  /** Whether a path without leading dots starts from the importer's folder. By default, it may. */
  startsBeside?(request: Import): boolean;
  /** What stands between folders, if not a slash. */
  separator?(request: Import): string | undefined;
  /** Starts a path, and computes the importer's folder. */
  here?: RegExp;
  /** What else to try when the file has left the folder that a path starts from. */
  fallbacks?(respelling: Respelling, move: Move): string[];
  /** Finds the paths that the facts do not record as imports, as the group `path`. It has the flags `dg`. */
  unrecorded?: RegExp;
  /** Rewrites what is not a path. */
  mend?(file: Mending): Patch[];
  /** The names of manifests, in which a string that is a file's path follows the file. */
  manifests?: RegExp;
  /** Code that depends on where its own file is. */
  ownPlace?: RegExp;
  /** The files that a tool would find by this one's path, if they exist. */
  companions?(path: string): string[];
  /** Code anywhere may name such a file by its stem alone, or compute its name. */
  isTemplate?: boolean;
  /** The empty files that the new place needs. */
  markers?(move: Move): string[];
}
