/** What an edit means to do to the project's files. Nothing here touches the disk. */
import { SextantError } from "../base/errors.ts";
import type { Range } from "../facts/facts.ts";

/** A file as it was read. Offsets count in its `text`, which is not masked, and so is never shown as it is. */
export interface Original {
  path: string;
  bytes: Uint8Array;
  text: string;
}

export interface Replacement extends Range {
  text: string;
}

export interface FileEdit {
  original: Original;
  /** They do not overlap. */
  replacements: Replacement[];
  movedTo?: string | undefined;
  /** The empty files that the folders which the move makes must have. */
  markers?: string[] | undefined;
}

/** An edit that would lose or break something. Nothing has been written. */
export class Refusal extends SextantError {}

export function editedText({ original: { text }, replacements }: FileEdit): string {
  let edited = "";
  let from = 0;
  for (const { start, end, text: put } of replacements.toSorted((a, b) => a.start - b.start)) {
    edited += text.slice(from, start) + put;
    from = end;
  }
  return edited + text.slice(from);
}
