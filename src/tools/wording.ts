/** Puts the notes of the index and of queries into words. */
import { counted, echo, few } from "../base/format.ts";
import { MAX_TEXT_SEARCH_MS } from "../base/limits.ts";
import { HALF_EDITED } from "../project/journals.ts";
import {
  type ChangeDoubt,
  type NoRoute,
  type NoSymbol,
  type Note,
  type NotInPackage,
  QueryError,
  type Sought,
} from "../query/notes.ts";
import type { BlindSpot } from "../query/search/blind-spots.ts";
import type { Tally } from "../query/search/text.ts";
import type { Advise } from "./remedies.ts";

const MAX_WORDS = 8;

const MAX_NAMED = 3;
const INCOMPLETE = "so this may be incomplete; ask again shortly.";
const TIME_LIMIT = `the limit of ${MAX_TEXT_SEARCH_MS / 1000} s`;

const CHANGE_DOUBTS: Record<ChangeDoubt, string> = {
  lineEnds: "Only the line ends differ in",
  unreadable: "Could not be compared",
  lacking: "This clone lacks the earlier version, so what was removed is unknown; fetch it for",
  ignored: "Ignored by git, so not compared",
  onlyStaged: "Changed only in git's index, not on the disk",
  overlooked: "Edited, but marked skip-worktree, so not counted",
  unsure: "Counted as changed, though perhaps only touched, since it takes git to convert or read them",
  unlinked: "Only imports of these can be followed, so more may depend on them",
};

export function wordsFor(note: Note, advise: Advise): string {
  switch (note.type) {
    case "building": {
      const read = note.progress ? ` (${note.progress.done} of ${note.progress.total} files read)` : "";
      return `The index is still being built${read}, ${INCOMPLETE}`;
    }
    case "large-files": {
      const [first, ...others] = note.paths;
      const files = others.length > 0 ? ` and ${others.length} more large files are` : " is large and";
      return `${first}${files} still being indexed, ${INCOMPLETE}`;
    }
    case "not-embedded": {
      const remedy = note.isUnderWay ? "that is under way" : 'run "sextant update"';
      return `${note.files} files are not embedded yet, and are ranked by keywords alone; ${remedy}.`;
    }
    case "keywords-only":
      return `${note.cause}. Ranked by keywords alone.`;

    case "half-edited":
      return HALF_EDITED;
    case "edit-recovered": {
      const kept = note.kept.length > 0 ? ` Later changes were kept, in ${few(note.kept, MAX_NAMED)}.` : "";
      return `An interrupted edit of ${counted(note.files, "file")} was ${note.outcome} first.${kept}`;
    }
    case "edit-unrecovered":
      return `Changed since an edit was interrupted, and may still hold part of it: ${few(note.paths, MAX_NAMED)}. Compare with the copies from before it, in ${note.copies}.`;
    case "journal-untrusted":
      return `The journal of an interrupted edit is damaged or was copied here, so it was not followed. Check the project's changes; it is now ${note.path}.`;
    case "diff-masked":
      return `This diff cannot be applied, since it hides a secret in ${few(note.paths, MAX_NAMED)}; the edit itself keeps the secret.`;

    case "problem":
      return `${note.path}: ${note.problem}; symbols may be incomplete.`;
    case "not-searched":
      return blindSpots("Not searched", note.spots);
    case "not-decoded":
      return blindSpots("Not fully searched", note.spots);
    case "search-stopped":
      return `Stopped at ${TIME_LIMIT}, in ${echo(note.path)}; simplify the pattern or narrow the path.`;
    case "mentions-stopped":
      return `The search for mentions stopped at ${TIME_LIMIT}, in ${echo(note.path)}${advise`; go on with ${"search-text-by-path"}`}.`;
    case "no-call-edges":
      return `There are no call edges for ${note.languages.join(", ")}, so no use can be proven.`;
    case "no-edges":
      return `There are no import or call edges from ${note.language} files.`;

    case "no-symbol":
      return noSymbol(note, advise);
    case "not-in-package":
      return notInPackage(note, advise);
    case "no-route":
      return noRoute(note, advise);
    case "no-routes": {
      const scope =
        note.frameworks.length > 0
          ? `In this project's languages, only those of ${note.frameworks.join(", ")} are read.`
          : "No web framework is known for this project's languages.";
      return sentences("No routes were found.", scope, blindSpots("Not indexed", note.unindexed));
    }
    case "no-symbol-at":
      return `No symbol at line ${note.line} of ${note.path} (${note.lines} lines)${advise`; use ${["outline", "read-lines"]}` || advise`; use ${"outline-api"}`}.`;
    case "no-match":
      return sentences(noMatch(note.cause ?? note.sought, advise), blindSpots("Not indexed", note.unindexed));
    case "words-lacking": {
      const listed = (label: string, words: string[]) =>
        words.length > 0 ? `${label}: ${few(words, MAX_WORDS)}.` : "";
      const words = sentences(listed("The project lacks", note.lacking), listed("Its code lacks", note.outsideCode));
      return sentences(
        note.hasGuesses ? "No good match, only guesses." : "",
        words || "No code has these words together.",
      );
    }
    case "other-kinds":
      return `That name has no ${note.kind}, only: ${note.kinds.join(", ")}. ${advise`Omit ${{ argument: "kind" }}.`}`;
    case "not-in-index":
      return `"${echo(note.path)}" is not in the index${note.skip ? ` (${note.skip})` : ""}, so its dependencies are unknown${advise`; search for its name with ${"search-text"}`}`;
    case "nothing-to-search":
      return "No text file of the project is there; ignored, secret and binary files are not searched.";
    case "failed":
      return wordsForError(note.error, advise);

    case "read-as-basic":
      return "The pattern was read as grep's basic syntax, in which \\| and \\( are operators.";
    case "read-as-escaped":
      return "\\< and \\> matched nothing as word bounds, so they were read as those characters.";
    case "literal-bar":
      return "\\| matched a bar itself; for either of two things, write | alone.";
    case "spans-lines":
      return "A regular expression matches within one line; only plain text can span lines.";
    case "matches-as-plain":
      return `As plain text the pattern has ${matchingLines(note.tally)}${advise`; leave out ${{ argument: "regex" }} to see them`}.`;
    case "matches-as-regex":
      return `The pattern was taken as plain text; ${advise`${{ turnOn: "regex" }}`} if it is a regular expression, which has ${matchingLines(note.tally)}.`;
    case "bad-pattern":
      return `${note.cause.slice(0, 300)}; mend the pattern${advise`, or leave out ${{ argument: "regex" }} to find it as written`}`;

    case "several-symbols":
      return `The lists cover ${note.addresses.length} symbols; for one, pass it as the target: ${few(note.addresses)}.`;
    case "run-by-framework":
      return sentences(
        note.routes.length > 0
          ? `It serves ${few(note.routes)}, which clients outside the project may also request.`
          : "",
        note.kinds.length > 0 ? `Its framework runs it (${few(note.kinds)}).` : "",
      );
    case "twins":
      return `Another build defines it as ${few(note.addresses)}; the uses proven for that are listed here as ${note.listedAs}.`;
    case "near-packages":
      return `Near packages: ${few(note.names)}.`;
    case "unresolved-imports":
      return `Unresolved imports: ${few(note.names)}.`;
    case "indirect-users":
      return `Its symbols are also used, without importing it, by ${counted(note.names.length, "file")}: ${few(note.names)}.`;
    case "vague-callees":
      return `It also calls, on values of unknown type: ${few(note.names, 10)}.`;

    case "changed-files":
      return `${CHANGE_DOUBTS[note.doubt]}: ${few(note.paths)}.`;
    case "excluded":
      return `Not counted: ${counted(note.files, "changed file")} that .sextantignore or a glob leaves out.`;
  }
}

export function wordsForError(error: Error, advise: Advise): string {
  if (!(error instanceof QueryError)) return error.message;
  return [...new Set(error.reasons.map((reason) => wordsFor(reason, advise)))].join("\n");
}

export function matchingLines({ total, files, stoppedIn }: Tally): string {
  return `${stoppedIn ? "At least " : ""}${counted(total, "matching line")} in ${counted(files, "file")}`;
}

function noSymbol({ name, file, isFile, near, unindexed = [], problem }: NoSymbol, advise: Advise): string {
  const caveats = sentences(
    blindSpots("Not indexed", unindexed),
    file && problem ? wordsFor({ type: "problem", path: file, problem }, advise) : "",
  );
  if (isFile) {
    const remedy = advise`; ${"outline"} shows its symbols` || advise`; ${"outline-api"} shows its symbols`;
    return sentences(`"${echo(name)}" is a file, not a symbol${remedy}.`, caveats);
  }
  const inFile = advise`See ${"outline"}` || advise`See ${"outline-api"}` || "Check the name";
  return sentences(
    `No symbol named "${echo(name)}"${file === undefined ? "" : ` in ${file}`}.`,
    near.length > 0 ? `Near names: ${near.map(echo).join(", ")}.` : "",
    file === undefined ? advise`Search with ${["search-names", "search-text"]}.` : inFile + advise`, or ${"any-file"}.`,
    caveats,
  );
}

function notInPackage({ name, module, cause, entry, release }: NotInPackage, advise: Advise): string {
  const lead = `"${echo(name)}" comes from "${echo(module)}"`;
  if (cause === "standard") return `${lead}, a part of the standard library, which lies outside the root.`;
  if (cause === "absent") return `${lead}, which is not installed, or lies outside the root; install it inside.`;
  if (!entry) return `${lead}, which is installed without source or stubs for it.`;
  const remedy = advise`; give ${"search-text"} a path in that package`;
  return `No definition of "${echo(name)}" was found in ${release ?? echo(module)}, starting from ${entry}${remedy}.`;
}

function noRoute({ name, file, total, near, declaredAt }: NoRoute, advise: Advise): string {
  if (declaredAt) {
    return `"${echo(name)}" is declared at ${declaredAt}, but its handler is not a symbol of the project${advise`; read it with ${"read-lines"}`}.`;
  }
  const among = total > 0 ? `, among the project's ${counted(total, "route")}` : "; none was found in the project";
  return sentences(
    `No route matches "${echo(name)}"${file === undefined ? among : ` in ${file}`}.`,
    near.length > 0 ? `Near routes: ${few(near)}.` : advise`Search for a part of its path with ${"search-text"}.`,
  );
}

/** Other words are no remedy where there was no file to search. */
function noMatch(cause: Sought | "no-files" | "filter", advise: Advise): string {
  switch (cause) {
    case "no-files":
      return "The project has no indexed files.";
    case "filter":
      return "No indexed file has that path or language; change the filter, or leave it out.";
    case "name":
      return `No name matches. Try a shorter part of it${advise`, or ${"search-symbols"}`}.`;
    case "symbol": {
      const search = advise`${"search-ranked-text"}` || advise`${"search-text"}`;
      return `No symbol matches. Try other words${search && `, or ${search}, which covers all text`}.`;
    }
    case "text":
      return `Nothing matches. Try other words${advise`, fewer filters, or ${"search-text"} for exact text` || " or fewer filters"}.`;
  }
}

/** `lead` says what was not done to them. */
function blindSpots(lead: string, spots: BlindSpot[]): string {
  const groups = [...Map.groupBy(spots, ({ reason }) => reason)].map(([reason, group]) => {
    const paths = group.map(({ path }) => path.slice(-200));
    return `${few(paths, MAX_NAMED)} (${reason})`;
  });
  return groups.length > 0 ? `${lead}: ${groups.join("; ")}.` : "";
}

function sentences(...all: string[]): string {
  return all.filter(Boolean).join(" ");
}
