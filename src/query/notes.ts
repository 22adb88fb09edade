/**
 * What a query says beside its answer, or instead of one. All of it is data, which `tools/wording.ts` puts into words.
 *
 * A note is added to the call where it arises and is never returned, so it reaches the reply or the error whatever
 * the code in between does.
 *
 * @module
 */
import { SextantError } from "../base/errors.ts";
import type { IndexNote } from "../index/notes.ts";
import type { BlindSpot } from "./search/blind-spots.ts";
import type { Tally } from "./search/text.ts";

export type Note = IndexNote | Gap | Miss | PatternNote | GraphNote | ChangeNote | EditNote;

/** What could not be looked at. */
type Gap =
  | { type: "problem"; path: string; problem: string }
  | { type: "not-searched" | "not-decoded"; spots: BlindSpot[] }
  | { type: "search-stopped" | "mentions-stopped"; path: string }
  | { type: "no-call-edges"; languages: string[] }
  | { type: "no-edges"; language: string };

/** Why there is nothing to show. */
type Miss =
  | NoSymbol
  | NoRoute
  | NotInPackage
  | { type: "no-routes"; frameworks: string[]; unindexed: BlindSpot[] }
  | { type: "no-symbol-at"; path: string; line: number; lines: number }
  | { type: "no-match"; sought: Sought; cause?: "no-files" | "filter" | undefined; unindexed: BlindSpot[] }
  | { type: "words-lacking"; lacking: string[]; outsideCode: string[]; hasGuesses: boolean }
  | { type: "other-kinds"; kind: string; kinds: string[] }
  | { type: "not-in-index"; path: string; skip: string | undefined }
  | { type: "nothing-to-search" }
  /** One of several things that were asked for together. */
  | { type: "failed"; error: SextantError };

export type Sought = "name" | "symbol" | "text";

export interface NoSymbol {
  type: "no-symbol";
  name: string;
  file?: string | undefined;
  /** The name is a file's. */
  isFile?: boolean | undefined;
  near: string[];
  unindexed?: BlindSpot[];
  /** What is wrong with the file, if it was parsed. */
  problem?: string | undefined;
}

/** The project imports the name, but there is no definition to show. */
export interface NotInPackage {
  type: "not-in-package";
  name: string;
  module: string;
  cause: "standard" | "absent" | "lacking";
  /** Where the import leads, and the package that holds that. */
  entry?: string | undefined;
  release?: string | undefined;
}

export interface NoRoute {
  type: "no-route";
  name: string;
  file?: string | undefined;
  /** How many the project has. */
  total: number;
  near: string[];
  /** Where it is declared, if it is a route whose handler is not a symbol. */
  declaredAt?: string | undefined;
}

/** How a text search read its pattern. */
type PatternNote =
  | { type: "read-as-basic" | "read-as-escaped" | "literal-bar" | "spans-lines" }
  | { type: "matches-as-plain" | "matches-as-regex"; tally: Tally }
  | { type: "bad-pattern"; cause: string };

/** What a list of uses covers, and what it leaves out. */
type GraphNote =
  | { type: "several-symbols"; addresses: string[] }
  | { type: "run-by-framework"; routes: string[]; kinds: string[] }
  | { type: "twins"; addresses: string[]; listedAs: "AMBIGUOUS" | "mentions" }
  | { type: "near-packages" | "unresolved-imports" | "indirect-users" | "vague-callees"; names: string[] };

/** What differs, or may, and is not among the changes, not for certain, or not followed. */
type ChangeNote = { type: "changed-files"; doubt: ChangeDoubt; paths: string[] } | { type: "excluded"; files: number };

export type ChangeDoubt =
  "lineEnds" | "unreadable" | "lacking" | "ignored" | "onlyStaged" | "overlooked" | "unsure" | "unlinked";

/** What became of an edit that was interrupted, and what a diff cannot show. */
type EditNote =
  | { type: "half-edited" }
  | { type: "edit-recovered"; outcome: "completed" | "undone"; files: number; kept: string[] }
  | { type: "edit-unrecovered"; paths: string[]; copies: string }
  | { type: "journal-untrusted"; path: string }
  | { type: "diff-masked"; paths: string[] };

export interface Notes {
  add(note: Note): void;
  has?(type: Note["type"]): boolean;
}

/** A failure whose remedy depends on the way in. */
export class QueryError extends SextantError {
  readonly reasons: Note[];

  constructor(...reasons: Note[]) {
    super(JSON.stringify(reasons));
    this.reasons = reasons;
  }

  /** Whether the arguments are wrong in any project. */
  get isUsage(): boolean {
    return this.reasons.some(({ type }) => type === "bad-pattern");
  }
}

/** For a file whose symbols are part of the answer. */
export function noteProblem(notes: Notes, path: string, problem: string | undefined): void {
  if (problem) notes.add({ type: "problem", path, problem });
}
