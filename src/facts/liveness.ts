/** What a language's or a framework's folder says about the code that runs though nothing in the project names it. */
import type { SymbolFact } from "./facts.ts";

/** A framework gives only this part. The parts of one family add up. */
export interface Conventions {
  /** Paths of files that are run or loaded for where they stand, with all that they define. */
  entryFiles?: RegExp;
  /** Paths of files in which nothing is judged: a tool writes them, or they describe code that is elsewhere. */
  keptFiles?: RegExp;
  /** Names of definitions outside any type that are run by their name. */
  entryNames?: RegExp;
  /** Names of members that are called on whatever type has them. */
  hooks?: RegExp;
  /** Names of members that cause their type to be run. */
  starters?: RegExp;
  /** Annotations that make nothing run. Any other keeps a definition alive, and a type's members too. */
  inertAnnotations?: RegExp;
  /** Annotations that keep a type alive, and say nothing of its members. */
  typeAnnotations?: RegExp;
  /** Libraries' types about which more is known than that they may call any member of a subtype. */
  bases?: readonly KnownBase[];
  /**
   * Captures the name of a call in a type's body that may mix a library's code into it. Unless the project defines it,
   * it counts as a base of that name. One that is not among `bases` may call any member, but of that type alone.
   */
  macro?: RegExp;
  /** What else code may call a definition. These match in any case, and with or without `_` and `-`. */
  spellings?(symbol: SymbolFact): string[];
}

export interface KnownBase {
  /** Matches its name as it is written, or the last part of that. */
  name: RegExp;
  /** The members that it calls on a subtype. */
  calls?: RegExp;
  /** Its subtypes are found without being named. */
  isScanned?: boolean;
}

export interface Liveness extends Conventions {
  /** How much of a file other projects may use: all that is public, or the public members of the types that are alive. */
  exposure(path: string, project: Surroundings): "all" | "members" | undefined;
  /** The files that a manifest offers to other programs. */
  declaredEntries?(path: string, project: Surroundings): string[];
  /** `head` is a definition's text up to the end of its signature. */
  isPublic(symbol: SymbolFact, head: string): boolean;
  /** Whether no library can call a member through a base. By default, if it is not public. */
  isSealed?(symbol: SymbolFact, head: string): boolean;
  /** Global. Captures the name of each annotation before a definition's name. */
  annotation?: RegExp;
  /** The head of a definition that stays as long as its type or its file does. */
  bound?: RegExp;
  /** The head of a module that describes, or adds to, what is declared elsewhere. Nothing in it is judged. */
  ambient?: RegExp;
  /** The head of a definition that is run from outside. */
  exported?: RegExp;
  /** The text of a file that takes on a library's contract without a base, so that all that is public may be called. */
  opening?: RegExp;
  /** The text of a type whose members are used on other types' values, so that no code need name it. */
  extending?: RegExp;
  /** Paths of files that are loaded though nothing imports them. What they define is still judged. */
  loadedFiles?: RegExp;
  /** Global. What a file may have outside its definitions and still do nothing when it is run. */
  preamble: RegExp;
  /** The whole text of a constant that can go without changing anything else. */
  plainValue?: RegExp;
  /** Global. A look-up by a computed name. It captures the type or module that is searched, unless that is its own. */
  reflection?: RegExp;
  /** Global. Loading by a computed name. It captures what is written of that name, which may have a folder. */
  loading?: RegExp;
  /** The line of an import that hands over a whole module as a value. */
  wholeImport?: RegExp;
  /** The line of an import that offers all of a module's names again. */
  reexport?: RegExp;
  /** A path or a dotted name in a string can load a file. */
  loadsByPath?: boolean;
  /** Whether the program may list a type's subtypes as it runs. */
  findsSubtypes?(project: Surroundings): boolean;
  /** The text of a member that calls the one that it overrides. */
  overriding?: RegExp;
  /** Where a name has a proven edge, it can mean no namesake in another module. */
  hasExactNames?: boolean;
  /** Other files can reach only what a file exports, and a computed name only if they take the module whole. */
  hasClosedModules?: boolean;
  /** A module is declared and used like a class, and is not only a namespace. */
  modulesAreTypes?: boolean;
  /** A block cannot be empty. */
  needsBodies?: boolean;
}

/** What the rules may ask about the project. Answers are remembered. */
export interface Surroundings {
  has(path: string): boolean;
  /** Empty if there is no such file. */
  read(path: string): string;
  /** The nearest file above `path` whose name matches. */
  nearest(path: string, name: RegExp): string | undefined;
  /** Whether any working file's path matches, and its text too if a pattern is given for that. */
  some(path: RegExp, text?: RegExp): boolean;
  /** Whether working code in another folder imports a file. */
  isImported(path: string): boolean;
  cached<T>(key: string, compute: () => T): T;
}
