/** Runs one call for any way in, so that whatever is noted during it reaches its reply or its error. */
import { SextantError, UsageError } from "../base/errors.ts";
import { MASK, UNDECODED } from "../base/placeholders.ts";
import { isHalfEdited } from "../project/journals.ts";
import type { Call } from "../query/call.ts";
import { type Note, type Notes, QueryError } from "../query/notes.ts";
import type { Advise } from "./remedies.ts";
import { wordsFor, wordsForError } from "./wording.ts";

/** What a way in gives each call. */
export interface Setting extends Omit<Call, "notes"> {
  /** The most that a reply's text and notes may hold together. */
  maxChars: number;
  advise: Advise;
}

export interface Context extends Setting {
  notes: ReplyNotes;
}

export interface Rendered<Data = unknown> {
  text: string;
  /** The part of the query's answer that the text shows, as `--json` prints it. */
  data?: Data;
}

export interface Reply extends Rendered {
  notes: string[];
}

/** A call's notes in words, each once. The most useful come first, since a reply's limit cuts the last. */
class ReplyNotes implements Notes {
  readonly #advise: Advise;
  readonly #alterations = new Set<string>();
  readonly #leading = new Set<string>();
  readonly #others = new Map<string, Note["type"] | undefined>();

  constructor(advise: Advise) {
    this.#advise = advise;
  }

  get all(): string[] {
    return [...new Set([...this.#alterations, ...this.#leading, ...this.#others.keys()])];
  }

  add(note: Note): void {
    this.#others.set(wordsFor(note, this.#advise), note.type);
  }

  /** Adds a remark on how the answer is shown. */
  say(remark: string): void {
    this.#others.set(remark, undefined);
  }

  /** The same, ahead of the query's notes: for what the reply leaves out. */
  lead(remark: string): void {
    this.#leading.add(remark);
  }

  /** Moves the notes of some types up behind the leading ones. */
  bringForward(...types: Note["type"][]): void {
    for (const [words, type] of this.#others) if (type && types.includes(type)) this.lead(words);
  }

  has(...types: Note["type"][]): boolean {
    return [...this.#others.values()].some((type) => type && types.includes(type));
  }

  /** Says so if text that is to be shown is not as its file has it. */
  inspect(shown: string): void {
    if (shown.includes(MASK)) this.#alterations.add(`${MASK} hides a secret that is in the file; never write it back.`);
    if (shown.includes(UNDECODED)) {
      this.#alterations.add(
        `${UNDECODED} stands for bytes that are not valid UTF-8; convert the file before you write it back.`,
      );
    }
  }
}

export async function answer(setting: Setting, render: (context: Context) => Promise<Rendered>): Promise<Reply> {
  const notes = new ReplyNotes(setting.advise);
  try {
    const rendered = await render({ ...setting, notes }).finally(() => {
      // Afterwards, since a call that edits mends it.
      if (isHalfEdited(setting.workspace.root)) notes.add({ type: "half-edited" });
      notes.bringForward("half-edited", "edit-recovered", "edit-unrecovered", "journal-untrusted", "diff-masked");
    });
    notes.inspect(rendered.text);
    return { ...rendered, notes: notes.all };
  } catch (error) {
    if (!(error instanceof SextantError)) throw error;
    const cause = wordsForError(error, setting.advise);
    // Only a query's failure quotes the project's text.
    if (error instanceof QueryError) notes.inspect(cause);
    const isUsage = error instanceof UsageError || (error instanceof QueryError && error.isUsage);
    throw new (isUsage ? UsageError : SextantError)([cause, ...notes.all].join(" "), { cause: error });
  }
}
