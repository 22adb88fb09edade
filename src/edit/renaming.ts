/** What renaming a symbol and moving a file both give. */
import type { FileEdit } from "./plan.ts";

/** A line that may mean what was renamed, and was left as it is. `inherited` and `exposed` are renamed definitions. */
export interface Unproven {
  /** As it is called after the edit. */
  file: string;
  line: number;
  /** The qualified name of the symbol around the line. */
  symbol: string | undefined;
  kind: "use" | "generated" | "inherited" | "exposed" | "definition" | "string" | "comment" | "text" | "unread";
  /** Masked, and clipped. */
  code: string;
}

export interface Renaming {
  edits: FileEdit[];
  unproven: Unproven[];
  /** The definitions that get the new name, as `file#qualified`. */
  definitions: string[];
}
