/** What linking a file takes and gives. */
import type { Role } from "./facts.ts";
import type { RoutingFact } from "./routing.ts";

export interface PackedCode {
  bytes: Uint8Array;
  /** The keys under which other files find it without an import. */
  published: number[];
}

export interface Edge {
  /** The key of the symbol that holds the use, or 0 for the file. */
  owner: number;
  line: number;
  /** The target's file and key. For a call known only by its name: 0, and the name's `hash32`. */
  file: number;
  key: number;
  role: Role;
  inferred: boolean;
  /** A request that may as well mean another route. It proves nothing, and is read only by those who ask. */
  isGuess?: boolean;
}

/** The files of a package that is imported whole. They are stored once, however many files import it. */
export interface ImportSet {
  /** Negative. */
  id: number;
  files: number[];
}

export interface ImportRow {
  line: number;
  module: string;
  /** The imported file's id. A resolved import with neither this nor a package names a scope. */
  target?: number | undefined;
  /** All that it imports, of which `target` is the first. */
  set?: ImportSet | undefined;
  package?: string | undefined;
  /** An `implied` one is a use of a file that needs no import, as within a Java package. */
  state: "resolved" | "unresolved" | "implied";
}

export interface Links {
  imports: ImportRow[];
  edges: Edge[];
  /** Its requests become edges once every file has given its routes. */
  routing: RoutingFact[];
  lookups: number[];
}
