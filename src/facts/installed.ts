/** What a language's folder knows about where its packages are installed. None of it is asked while indexing. */
import type { Import } from "./facts.ts";
import type { Project, Resolution } from "./linking.ts";

export interface Installed {
  /** Matches the path of a folder, with its last `/`, that holds packages or is in one. */
  place: RegExp;
  /**
   * Where an import leads among the installed packages, from the project or from one of them. A package may have both
   * code and declarations: `isSecondTry` asks for whichever is not shown by preference.
   */
  resolve(request: Import, from: string, disk: Disk, isSecondTry: boolean): Resolution;
  /** The package that holds a file. */
  releaseOf(path: string, disk: Disk): Release | undefined;
  /** Whether a module comes with the language. */
  isStandard?(module: string): boolean;
  /** Matches the text of a file that may export a name which it does not spell. */
  passesOn?: RegExp;
  /** Rewrites a file for the parser, keeping every line in its place. `module` is the import that led to it. */
  prepare?(text: string, path: string, module: string): string;
}

export interface Release {
  name: string;
  version: string | undefined;
}

/** All that is inside the root, ignored or not. It is never walked, so it finds no file by its name alone. */
export type Disk = Project;
